"""Where the tokens can be. Each one is in its pile, in the player's hand or in an opponent's."""

from dataclasses import dataclass

from ruleqa.engine.gems import GOLD, TOKEN_COLOURS, listed
from ruleqa.engine.limits import DIFFERENT_GEMS, TOKEN_LIMIT, pile_size
from ruleqa.engine.position import FULL, Position
from ruleqa.engine.spans import Span, hull, span, summed
from ruleqa.engine.table import PLAYER_COUNTS
from ruleqa.engine.verdict import Finding


@dataclass
class TokenCounts:
    supply: dict[str, Span]
    held: dict[str, Span]
    total: Span
    faults: list[Finding]


def count_tokens(position: Position, mid_turn: bool = False) -> TokenCounts:
    """The narrowest counts, over every number of players that the stated tokens allow."""
    limit = TOKEN_LIMIT + (DIFFERENT_GEMS if mid_turn else 0)
    players = position.table.players
    tries = [_with_players(position, count, limit) for count in ([players] if players else PLAYER_COUNTS)]
    sound = [counts for counts in tries if not counts.faults]
    if len(sound) < 2:
        return (sound or tries)[-1]
    return TokenCounts(
        {colour: hull(counts.supply[colour] for counts in sound) for colour in TOKEN_COLOURS},
        {colour: hull(counts.held[colour] for counts in sound) for colour in TOKEN_COLOURS},
        hull(counts.total for counts in sound),
        [],
    )


def _with_players(position: Position, players: int, limit: int) -> TokenCounts:
    faults = []
    supply, held, others = {}, {}, {}
    for colour in TOKEN_COLOURS:
        size, stated = pile_size(players, colour), position.supply.get(colour)
        places = (
            span(size if stated == FULL else stated),
            span(position.tokens.get(colour)),
            span(position.opponent_tokens.get(colour)),
        )
        found = summed(places)
        if not found.low <= size <= found.high:
            faults.append(_miscount(position, colour, players, places))
        supply[colour], held[colour], others[colour] = (_share(place, found, size, size) for place in places)

    stated_total = span(position.token_total)
    in_hand = summed(held.values())
    total = stated_total.within(*in_hand).within(0, limit)
    if (least := max(stated_total.low, in_hand.low)) > limit:
        reason = f"Nobody ends a turn with more than {TOKEN_LIMIT} tokens, so you cannot be holding {least}."
        faults.append(Finding("impossible", reason, ("B25",)))
    elif total.low > total.high and not faults:
        reason = f"Your tokens come to {in_hand} by colour, which does not fit a total of {stated_total}."
        faults.append(Finding("impossible", reason, ("B25",)))

    room = TOKEN_LIMIT * (players - 1)
    elsewhere = summed(others.values()).low
    if elsewhere > room and not faults:
        reason = f"That leaves {elsewhere} tokens with your opponents, who can hold {room} at most."
        faults.append(Finding("impossible", reason, ("B25", "B3")))

    for colour in TOKEN_COLOURS:
        held[colour] = _share(held[colour], in_hand, *total)
        left = span(pile_size(players, colour)).minus(held[colour].plus(others[colour]))
        supply[colour] = supply[colour].within(*left)
    return TokenCounts(supply, held, total, faults)


def _share(part: Span, parts: Span, low: int, high: int) -> Span:
    """Narrow one part of a sum, given that all `parts` together come to between `low` and `high`."""
    return part.within(low - (parts.high - part.high), high - (parts.low - part.low))


def _miscount(position: Position, colour: str, players: int, places: tuple[Span, Span, Span]) -> Finding:
    found, size = summed(places), pile_size(players, colour)
    names = ("in the pile", "in your hand", "with opponents")
    where = [f"{place.low} {name}" for place, name in zip(places, names, strict=True) if place.low]
    if position.supply.get(colour) == FULL:
        where[0] = "a full pile"
    game = f"A {players}-player game" if position.table.players else "Even a 4-player game"
    amount = f"only {size}" if found.low > size else size
    reason = (
        f"{'The game' if colour == GOLD else game} has {amount} {colour} tokens, "
        f"which does not fit {listed(where) or 'none anywhere'}."
    )
    return Finding("impossible", reason, ("B4" if colour == GOLD else "B3",))
