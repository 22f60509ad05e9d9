"""Weighs the readings of a message against each other. Those that end in one answer count together."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass

from ruleqa.checker.finding import Finding
from ruleqa.reading.reader import Question
from ruleqa.ruling import Answer

# Set on the development sets. A wrong yes, no or number costs far more than a rule that misses the point.
_LEAD = 0.75  # An answer's odds, less those of the answers that contradict it.
_SURE_OF_A_SUM = 0.8
_SURE_OF_WORDS = 0.45
_SURE_OF_THE_MATTER = 0.3


@dataclass(frozen=True)
class Outcome:
    """Where one reading ends."""

    question: Question
    finding: Finding
    answer: Answer


@dataclass(frozen=True)
class Decision:
    """The likeliest outcome of those that agree on the likeliest answer, and the odds of that answer."""

    best: Outcome
    confidence: float
    sure: bool
    also: Outcome | None = None  # A second matter that an open question may have meant.


def weigh(outcomes: Sequence[Outcome]) -> Decision | None:
    """`outcomes` come likeliest first."""
    groups: dict[Hashable, list[Outcome]] = defaultdict(list)
    for outcome in outcomes:
        groups[_ending(outcome)].append(outcome)
    if not groups:
        return None
    agreeing = max(groups.values(), key=_odds)
    best, confidence = agreeing[0], _odds(agreeing)
    matter = _odds([outcome for outcome in agreeing if outcome.question.matter is best.question.matter])
    if best.answer is not None:
        # Someone who only wanted this matter explained is served by the same ruling.
        confidence += _odds(
            [each for each in groups["answered", None] if each.question.matter is best.question.matter]
        )
        against = _odds([outcome for outcome in outcomes if outcome.answer not in (None, best.answer)])
        return Decision(best, confidence, confidence - against >= _LEAD and matter >= _SURE_OF_THE_MATTER)
    if best.finding.status != "answered":
        return Decision(best, confidence, confidence >= _SURE_OF_WORDS)
    other = next(
        (outcome for outcome in agreeing if outcome.question.matter is not best.question.matter), None
    )
    also = other if other and other.question.odds > 0.12 and other.finding.status == "answered" else None
    enough = _SURE_OF_A_SUM if best.finding.sums else _SURE_OF_WORDS
    said = _odds([outcome for outcome in agreeing if outcome.finding.text == best.finding.text])
    return Decision(best, confidence, said + (also.question.odds if also else 0) >= enough, also)


def _ending(outcome: Outcome) -> Hashable:
    return outcome.finding.status, outcome.answer


def _odds(outcomes: Sequence[Outcome]) -> float:
    return sum(outcome.question.odds for outcome in outcomes)
