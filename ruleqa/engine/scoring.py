"""Points, the last round and the winner."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import Literal

from ruleqa.engine.gems import counted, listed
from ruleqa.engine.limits import NOBLE_POINTS, TARGET_POINTS
from ruleqa.engine.pieces import Power
from ruleqa.engine.table import BadInput, Table


def post_points(posts: Collection[Power], held: int | None = None) -> int:
    """Points from trading posts (T13, T14). `held` counts all posts, when `posts` names only some."""
    each = (len(posts) if held is None else held) if "point_per_post" in posts else 0
    return each + (5 if "five_points" in posts else 0)


def score(card_points: int, nobles: int = 0, posts: Collection[Power] = (), held: int | None = None) -> int:
    """Tokens, reserved cards, cities and strongholds add nothing (B64, B42, C7, S10)."""
    return card_points + NOBLE_POINTS * nobles + post_points(posts, held)


def triggers_end(points: int, table: Table, city: bool = False) -> bool:
    """Whether a turn that ends so makes this the last round (B65, C8)."""
    return city if "cities" in table.modules else points >= TARGET_POINTS


def seats_still_to_move(players: int, trigger_seat: int) -> list[int]:
    """Who moves after the end is triggered. Seat 1 began the game (B66)."""
    if not 1 <= trigger_seat <= players:
        raise BadInput(f"There is no seat {trigger_seat} among {players} players.")
    return list(range(trigger_seat + 1, players + 1))


@dataclass(frozen=True)
class Standing:
    """One player at the end. None is unknown.

    `cards` are the development cards in front of them. With the Orient, `free_cards` of those came
    free, and `boxed_cards` more were spent or discarded.
    """

    name: str
    points: int
    cards: int | None = None
    city: bool | None = None
    free_cards: int = 0
    boxed_cards: int = 0


@dataclass(frozen=True)
class Outcome:
    """Who wins, by name. When `unsettled`, the winners are those of the usual reading."""

    status: Literal["settled", "depends", "unsettled"]
    winners: tuple[str, ...]
    reason: str
    passages: tuple[str, ...]
    needs: tuple[str, ...] = ()


def winners(standings: Sequence[Standing], table: Table) -> Outcome:
    """The result once the last round is complete."""
    if not standings:
        raise BadInput("There are no players to compare.")
    cities = "cities" in table.modules
    runners = [player for player in standings if player.city is not False or not cities]
    if not runners:
        return Outcome("settled", (), "Nobody has a city, so nobody has won yet.", ("C8", "C12"))
    leaders = _fewest(runners, lambda player: -player.points)
    if cities and any(player.city is None for player in leaders):
        return Outcome("depends", (), "Only a player with a city can win.", ("C12",), ("who has a city",))
    if len(leaders) > 1:
        return _break_tie(leaders, table)
    name, points = leaders[0].name, leaders[0].points
    if not cities:
        return Outcome("settled", (name,), f"The highest score wins: {name}, with {points}.", ("B68",))
    if len(runners) == 1:
        return Outcome("settled", (name,), f"The only player with a city wins: {name}.", ("C12",))
    reason = f"Among the players with a city, the highest score wins: {name}, with {points}."
    return Outcome("settled", (name,), reason, ("C13", "C12"))


def _break_tie(leaders: list[Standing], table: Table) -> Outcome:
    cities = "cities" in table.modules
    tie = f"{listed(_names(leaders))} are level on {counted(leaders[0].points, 'point')}"
    tie = tie[0].upper() + tie[1:]
    cards_known = all(player.cards is not None for player in leaders)
    best = _fewest(leaders, lambda player: player.cards or 0) if cards_known else []
    names = _names(best)
    if cities and table.edition == 2017:
        reason = f"{tie}. The 2017 Cities sheet has no tie-break; most tables go by fewest cards."
        return Outcome("unsettled", names, reason, ("C15", "B69"))
    rule = "C14" if cities else "B69"
    if not cards_known:
        need = "how many cards each tied player bought"
        return Outcome("depends", (), f"{tie}, so the one with the fewest cards wins.", (rule,), (need,))
    if any(_names(_fewest(leaders, count)) != names for count in _OTHER_CARD_COUNTS):
        reason = f"{tie}, and it turns on whether free, spent and discarded cards count, which no rule says."
        return Outcome("unsettled", names, reason, ("O27", rule))
    cards = counted(best[0].cards or 0, "card")
    if len(best) == 1:
        return Outcome("settled", names, f"{tie}; the fewest cards wins: {names[0]}, with {cards}.", (rule,))
    if table.edition == 2017:
        reason = f"{tie} and on {cards}. The 2014 rulebook stops there; most tables share the win."
        return Outcome("unsettled", names, reason, ("B71", rule))
    return Outcome(
        "settled", names, f"{tie}; with {cards} each, {listed(names)} share the win.", ("B70", rule)
    )


_OTHER_CARD_COUNTS: tuple[Callable[[Standing], int], ...] = (
    lambda player: (player.cards or 0) + player.boxed_cards,
    lambda player: (player.cards or 0) - player.free_cards,
    lambda player: (player.cards or 0) + player.boxed_cards - player.free_cards,
)


def _fewest(players: list[Standing], count: Callable[[Standing], int]) -> list[Standing]:
    least = min(map(count, players))
    return [player for player in players if count(player) == least]


def _names(players: list[Standing]) -> tuple[str, ...]:
    return tuple(player.name for player in players)
