"""Hears a claim whole, without its situation, and clause by clause, and weighs the three together."""

import math
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean

from ruleqa.chain import Hear, Hearing
from ruleqa.checker.weighing import SURE_OF_THE_MATTER, Decision, Outcome

_ENOUGH_EVIDENCE = 1.1  # Log-odds. Set on the development sets, like the rest.
_CLAUSE_ALLOWANCE = 1.0  # The weakest of several true clauses is weak by chance alone.
_CLAUSE_WEIGHT = 2
_TELLING = 1.0
_CONSIDERED = 0.1
_NEVER_CERTAIN = 0.01
_NEEDS_NO_SECOND_HEARING = 0.98
_NO_CONTEXT = ["Is that the rule?"]  # The model knows statements only as replies to something.
_SPEAKER = re.compile(r"\s*([^:.!?]{1,30}):\s")
_CUT = re.compile(
    r"(?<=[.!?;:])\s+|\s+(?=(?:because|but)\b)"
    r"|,\s+(?=(?:and|but|so|then|though|since|because|you|it|i|they|he|she|we|there|that|the|only)\b)",
    re.IGNORECASE,
)
_JOINT = re.compile(r"^(?:and|but|so|because|since)\s+", re.IGNORECASE)
_CONDITION = re.compile(r"(?:if|when|with|once|after)\b", re.IGNORECASE)
_MOST_CLAUSES = 6


def speaker(claim: str) -> str | None:
    match = _SPEAKER.match(claim)
    return match[1].strip() if match else None


def clauses(claim: str) -> list[str]:
    """The parts of a claim that can each be true or false. A simple claim has none."""
    name = match[0] if (match := _SPEAKER.match(claim)) else ""
    parts: list[str] = []
    for part in _CUT.split(claim[len(name) :].strip()):
        if parts and (len(part.split()) < 4 or len(parts[-1].split()) < 3):
            parts[-1] += f" {part}"
        else:
            parts.append(part)
    if not 1 < len(parts) <= _MOST_CLAUSES:
        return []
    bare = (_JOINT.sub("", part).rstrip(".,;:!") for part in parts)
    return [f"{name}{part}." for part in bare if not _CONDITION.match(part)]


def cross_examine(hear: Hear, whole: Hearing, sum_odds: float) -> Decision | None:
    """The situation can pull a general claim off course, and a true clause can carry a false one."""
    decision = whole.decision
    if decision is None or (decision.sure and decision.best.finding.status != "answered"):
        return decision
    if decision.sure and not decision.confidence:  # A language model's reading has no odds to weigh.
        return decision
    again = replace(whole.message, table=whole.table, probe=True)
    alone = whole
    if not _is_computed(whole) and decision.confidence < _NEEDS_NO_SECOND_HEARING:
        second = hear(replace(again, earlier=_NO_CONTEXT))
        alone = second if _bears_on(second, whole) else whole
    parts = [hear(replace(again, text=part)) for part in clauses(again.text)]
    weakest = sorted(_lean(part) + _CLAUSE_ALLOWANCE for part in parts)[:1]
    evidence = fmean([_lean(whole), _lean(alone), *weakest * _CLAUSE_WEIGHT])
    ground = _ground("yes" if evidence > 0 else "no", whole, [alone, *parts], sum_odds)
    if abs(evidence) < _ENOUGH_EVIDENCE or ground is None:
        return decision if decision.best.answer is None else replace(decision, sure=False)
    return Decision(ground, 1 / (1 + math.exp(-abs(evidence))), True)


def _bears_on(alone: Hearing, whole: Hearing) -> bool:
    """Without its situation a claim may mean nothing, or something else, and that is no evidence."""
    if alone.decision is None or _is_computed(alone) or abs(_lean(alone)) < _TELLING:
        return False
    matter = alone.decision.best.question.matter
    return sum(each.odds for each in whole.questions if each.matter is matter) >= _CONSIDERED


def _lean(hearing: Hearing) -> float:
    """The log-odds that the claim is true. Readings that end in neither count half for each side."""
    lead = sum(
        each.question.odds * ((each.answer == "yes") - (each.answer == "no")) for each in hearing.outcomes
    )
    return math.log((1 + lead + _NEVER_CERTAIN) / (1 - lead + _NEVER_CERTAIN))


def _ground(answer: str, whole: Hearing, others: Sequence[Hearing], sum_odds: float) -> Outcome | None:
    """The finding to give as the reason: that of the whole claim if it can be, and never a mere guess."""
    grounds = [_likeliest(answer, hearing) for hearing in (whole, *others)]
    odds, outcome = grounds[0] if grounds[0][0] >= SURE_OF_THE_MATTER else max(grounds, key=lambda g: g[0])
    doubtful_sum = outcome and outcome.question.matter.computed and odds < sum_odds
    return outcome if odds >= SURE_OF_THE_MATTER and not doubtful_sum else None


def _likeliest(answer: str, hearing: Hearing) -> tuple[float, Outcome | None]:
    """The likeliest matter that ends in this answer: its odds, and its likeliest outcome."""
    agreeing = [each for each in hearing.outcomes if each.answer == answer]
    odds: dict[str, float] = defaultdict(float)
    for each in agreeing:
        odds[each.question.matter.id] += each.question.odds
    best = max(agreeing, key=lambda each: odds[each.question.matter.id], default=None)
    return (odds[best.question.matter.id] if best else 0), best


def _is_computed(hearing: Hearing) -> bool:
    return bool(hearing.decision and hearing.decision.best.question.matter.computed)
