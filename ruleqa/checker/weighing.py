"""Weighs the readings of a message against each other. Those that end in one answer count together."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, replace

from ruleqa.checker.finding import Finding
from ruleqa.reading.reader import Question
from ruleqa.ruling import Answer

# Set on the development sets. A wrong yes, no or number costs far more than a rule that misses the point.
_LEAD = 0.75  # An answer's odds, less those of the answers that contradict it.
_SURE_OF_A_FINDING = 0.8
_SURE_OF_WORDS = 0.45
_SURE_OF_THE_MATTER = 0.3
_WORTH_A_MENTION = 0.12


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
        groups[outcome.finding.status, outcome.answer].append(outcome)
    if not groups:
        return None
    agreeing = max(groups.values(), key=_odds)
    best = agreeing[0]
    if best.finding.status != "answered":
        return Decision(best, _odds(agreeing), _odds(agreeing) >= _SURE_OF_WORDS)
    decision = _in_words(agreeing) if best.answer is None else _literally(agreeing, outcomes)
    return decision if decision.sure else _without_a_verdict(best, outcomes) or decision


def _literally(agreeing: list[Outcome], outcomes: Sequence[Outcome]) -> Decision:
    best = agreeing[0]
    # Someone who only wanted this matter explained is served by the same ruling.
    explained = (each for each in outcomes if each.answer is None and each.finding.text == best.finding.text)
    confidence = _odds(agreeing) + _odds(explained)
    against = _odds(each for each in outcomes if each.answer not in (None, best.answer))
    matter = _odds(each for each in agreeing if each.question.matter is best.question.matter)
    return Decision(best, confidence, confidence - against >= _LEAD and matter >= _SURE_OF_THE_MATTER)


def _in_words(agreeing: list[Outcome]) -> Decision:
    best = agreeing[0]
    other = next((each for each in agreeing if each.question.matter is not best.question.matter), None)
    also = other if other and other.question.odds > _WORTH_A_MENTION else None
    said = _odds(each for each in agreeing if each.finding.text == best.finding.text)
    enough = _SURE_OF_A_FINDING if best.finding.sums else _SURE_OF_WORDS
    return Decision(best, _odds(agreeing), said + (also.question.odds if also else 0) >= enough, also)


def _without_a_verdict(best: Outcome, outcomes: Sequence[Outcome]) -> Decision | None:
    """When only the way round of the question is in doubt, the finding is still true without a yes or no."""
    odds = _odds(each for each in outcomes if each.finding.text == best.finding.text)
    if odds < _SURE_OF_A_FINDING:
        return None
    return Decision(Outcome(replace(best.question, stance="open"), best.finding, None), odds, True)


def _odds(outcomes: Iterable[Outcome]) -> float:
    return sum(outcome.question.odds for outcome in outcomes)
