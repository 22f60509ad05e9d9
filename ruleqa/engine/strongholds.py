"""The Strongholds module."""

from ruleqa.engine.buying import buy
from ruleqa.engine.limits import STRONGHOLDS
from ruleqa.engine.pieces import SOME_CARD, Card
from ruleqa.engine.reserving import require_face_up
from ruleqa.engine.spans import NONE, Span, Truth, all_of, any_of
from ruleqa.engine.steps import Conquer, Place, Remove, Shift, StrongholdStep
from ruleqa.engine.turn import Expansion, Turn, named


class Strongholds(Expansion):
    def guard(self, turn: Turn, card: Card, rule: str | None = None) -> Truth:
        clear = turn.known.opposing[card].at_most(0)
        if rule:
            name = named(card)
            otherwise = f"An opponent's stronghold stands on {name}, so only they can take it."
            turn.require(clear, f"no opposing stronghold stands on {name}", otherwise, rule, "S8")
        return clear

    def card_lifted(self, turn: Turn, card: Card) -> None:
        if turn.known.own[card].low:
            turn.note(f"Your strongholds on {named(card)} come back to you.", "S9", "S8")
        turn.known.own.on[card] = NONE

    def after_purchase(self, turn: Turn) -> None:
        match turn.next(StrongholdStep):
            case Place(card):
                _place(turn, card)
            case Shift(origin, card):
                _shift(turn, origin, card)
            case Remove(card):
                _remove(turn, card)
            case _ if _step_possible(turn):
                duty = "place or move one of your strongholds, or remove an opponent's"
                turn.owe(StrongholdStep, True, duty, "S2", *(["S15"] if turn.conquering else []))
            case _ if turn.finished:
                turn.dispute(
                    "No stronghold step is possible. No rule covers that; most tables skip it.", "S19"
                )

    def after_action(self, turn: Turn) -> None:
        step = turn.next(Conquer)
        if step is None:
            return
        name, own = named(step.card), turn.known.own[step.card]
        turn.require(
            own.at_least(STRONGHOLDS),
            f"all {STRONGHOLDS} of your strongholds stand on {name}",
            f"A conquest needs all {STRONGHOLDS} of your strongholds on {name}, and you have {own} there.",
            "S11",
            met=f"All {STRONGHOLDS} of your strongholds stand on {name}, so you may buy it as well.",
        )
        # If the conquest stands, these were all of the player's strongholds.
        turn.known.own.on, turn.known.own.elsewhere = {step.card: own}, NONE
        turn.known.opposing.on[step.card] = NONE
        turn.note("A conquest is paid for like any purchase, ahead of the token limit.", "S12", "S14")
        turn.conquering = True
        buy(turn, step.card, step.payment)


def _removable(turn: Turn, count: Span) -> Truth:
    return count.equals(1) if turn.edition == 2025 else count.at_least(1)


def _step_possible(turn: Turn) -> bool:
    """False only when the position rules every step out, which takes exhausted decks."""
    known = turn.known
    if known.display is None or any(left.high for left in known.decks.values()):
        return True
    room = [
        all_of([known.opposing[c].at_most(0), known.own[c].at_most(STRONGHOLDS - 1)]) for c in known.display
    ]
    return any_of([*room, *(_removable(turn, known.opposing[card]) for card in known.display)]) is not False


def _occupy(turn: Turn, card: Card) -> None:
    known, name = turn.known, named(card)
    require_face_up(turn, card, "S4", "S3")
    turn.require(
        known.opposing[card].at_most(0),
        f"no opposing stronghold stands on {name}",
        f"Your stronghold cannot join an opponent's on {name}.",
        "S4",
        met=f"Your stronghold can go on {name}, which no opponent holds.",
    )
    known.own.on[card] = known.own[card].plus(1)
    known.opposing.on[card] = NONE


def _place(turn: Turn, card: Card) -> None:
    turn.require(
        turn.known.own.placed().at_most(STRONGHOLDS - 1),
        "you have a stronghold left to place",
        f"All {STRONGHOLDS} of your strongholds are placed; you can move one instead.",
        "S1",
        "S5",
    )
    _occupy(turn, card)


def _shift(turn: Turn, origin: Card, card: Card) -> None:
    own, name = turn.known.own, named(origin)
    if origin == card != SOME_CARD:
        turn.forbid("A stronghold has to move to another card.", "S5")
    turn.require(
        own[origin].at_least(1),
        f"you have a stronghold on {name}",
        f"You have no stronghold on {name}.",
        "S5",
        met="You may move a stronghold instead of placing one.",
    )
    own.on[origin] = own[origin].minus(1)
    _occupy(turn, card)


def _remove(turn: Turn, card: Card) -> None:
    known, name = turn.known, named(card)
    count = known.opposing[card]
    require_face_up(turn, card, "S4")
    turn.require(
        _removable(turn, count),
        f"{'exactly one' if turn.edition == 2025 else 'an'} opposing stronghold stands on {name}",
        f"Only a lone stronghold can be removed, and {name} has {count}."
        if count.high
        else f"No opposing stronghold stands on {name}.",
        "S7" if turn.edition == 2025 else "S6",
        met=f"You can remove one opposing stronghold from {name}, which has {count}.",
    )
    known.opposing.on[card] = count.minus(1)
