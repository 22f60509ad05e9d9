"""Weighs the readings of a message against each other. Those that end in one answer count together."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, replace

from ruleqa.checker.finding import Finding
from ruleqa.reading.reader import Question
from ruleqa.ruling import Answer

# Set on the development sets. A wrong yes, no or number costs far more than a rule that misses the point.
# A lead is an answer's odds, less those of the answers that contradict it.
QUESTION_LEAD = 0.8
CLAIM_LEAD = 0.65  # Lower, because the claims of a dispute or an answer are also cross-examined.
_UNVERIFIED_LEAD = 0.7  # An answer marked verified is trusted more, so only it needs the full lead.
_SURE_OF_A_FINDING = 0.8
_SURE_OF_WORDS = 0.45
SURE_OF_THE_MATTER = 0.3
_SURE_OF_A_RULE = 0.55
_ON_TOPIC = 1.2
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


def weigh(outcomes: Sequence[Outcome], lead: float = QUESTION_LEAD) -> Decision | None:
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
    decision = _in_words(agreeing) if best.answer is None else _literally(agreeing, outcomes, lead)
    return decision if decision.sure else _without_a_verdict(best, outcomes) or decision


def on_topic(decision: Decision | None, cosine: float) -> Decision | None:
    """A ruling in words needs little confidence, so the nearest passage must make up for what it lacks."""
    if decision is None or decision.best.answer is not None or decision.best.finding.status != "answered":
        return decision
    return replace(decision, sure=decision.sure and decision.confidence + cosine >= _ON_TOPIC)


def _literally(agreeing: list[Outcome], outcomes: Sequence[Outcome], lead: float) -> Decision:
    best = agreeing[0]
    # Someone who only wanted this matter explained is served by the same ruling.
    explained = (each for each in outcomes if each.answer is None and each.finding.text == best.finding.text)
    confidence = _odds(agreeing) + _odds(explained)
    against = _odds(each for each in outcomes if each.answer not in (None, best.answer))
    matter = _odds(each for each in agreeing if each.question.matter is best.question.matter)
    lead = min(lead, _UNVERIFIED_LEAD) if best.finding.check == "unchecked" else lead
    return Decision(best, confidence, confidence - against >= lead and matter >= SURE_OF_THE_MATTER)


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
    no_answer = _odds(each for each in outcomes if each.finding.status != "answered")
    if odds - no_answer < (_SURE_OF_A_FINDING if best.question.matter.computed else _SURE_OF_A_RULE):
        return None
    return Decision(Outcome(replace(best.question, stance="open"), best.finding, None), odds, True)


def _odds(outcomes: Iterable[Outcome]) -> float:
    return sum(outcome.question.odds for outcome in outcomes)
