"""The noble's visit at the end of a turn."""

from ruleqa.engine.components import components
from ruleqa.engine.gems import Gems, in_words, listed, tidy
from ruleqa.engine.knowledge import Knowledge
from ruleqa.engine.limits import NOBLE_POINTS
from ruleqa.engine.pieces import Noble
from ruleqa.engine.requirements import meets_noble, still_needed
from ruleqa.engine.spans import Span, Truth, all_of, any_of, between, highs, lows, one_if
from ruleqa.engine.steps import GainNoble
from ruleqa.engine.turn import Turn
from ruleqa.engine.verdict import Line


def counting_rules(known: Knowledge, needs: Gems) -> list[str]:
    """The ruling on how doubles count, when one bears on this requirement."""
    if any(known.doubles[colour].low for colour in needs):
        return ["O13" if known.table.edition == 2025 else "O14"]
    return []


def show_requirement(turn: Turn, needs: Gems) -> None:
    counts = lows(turn.known.counts)
    turn.working += [
        Line("required", tidy(needs)),
        Line("owned", tidy({colour: counts[colour] for colour in needs})),
        Line("lacking", still_needed(needs, counts)),
    ]


def visit(turn: Turn) -> None:
    known = turn.known
    step = turn.next(GainNoble)
    if step is not None:
        _receive(turn, step.noble)
        gained = Span(1, 1)
    else:
        due = {noble: all_of([_waiting(known, noble), _meets(known, noble)]) for noble in _possible(known)}
        sure = [noble.label for noble, truth in due.items() if truth]
        comes = any_of(due.values())
        passages = ("B60", "B59") if len(sure) > 1 else ("B59", "B57")
        turn.owe(GainNoble, comes, f"take {listed(sure, 'or') or 'a noble'}", *passages)
        gained = one_if(comes)
    known.nobles_held = known.nobles_held.plus(gained)
    known.points = known.points.plus(Span(NOBLE_POINTS * gained.low, NOBLE_POINTS * gained.high))


def _possible(known: Knowledge) -> list[Noble]:
    listed_nobles = [*(known.nobles or ()), *(known.reserved_nobles or ())]
    if known.nobles is None or known.reserved_nobles is None:
        return [*listed_nobles, *components(known.table.edition).nobles]
    return listed_nobles


def _waiting(known: Knowledge, noble: Noble) -> Truth:
    return any_of(
        None if place is None else noble in place for place in (known.nobles, known.reserved_nobles)
    )


def _meets(known: Knowledge, noble: Noble) -> Truth:
    return between(meets_noble(noble, lows(known.counts)), meets_noble(noble, highs(known.counts)))


def _receive(turn: Turn, noble: Noble) -> None:
    known = turn.known
    if "cities" in known.table.modules:
        turn.forbid("A game with Cities has no nobles.", "C1")
        return
    name = noble.label
    turn.require(
        _waiting(known, noble), f"{name} is available", f"T{name[1:]} is not available.", "B57", "B62"
    )
    show_requirement(turn, noble.needs)
    turn.require(
        _meets(known, noble),
        f"your cards come to {in_words(noble.needs)}",
        f"For {name} your cards are short by {in_words(still_needed(noble.needs, highs(known.counts)))}.",
        *counting_rules(known, noble.needs),
        "B57",
        met=f"Your cards meet {name}, worth {NOBLE_POINTS} points.",
    )
    for place in (known.nobles, known.reserved_nobles):
        if place and noble in place:
            place.remove(noble)
