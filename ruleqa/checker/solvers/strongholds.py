"""Removing a stronghold, and conquering a card."""

from dataclasses import replace

from ruleqa.checker.finding import Finding, from_verdict
from ruleqa.checker.solvers.buying import afford
from ruleqa.checker.solvers.taking import take
from ruleqa.engine.judge import judge_step
from ruleqa.engine.limits import STRONGHOLDS
from ruleqa.engine.pieces import Card
from ruleqa.engine.position import Position
from ruleqa.engine.spans import Span
from ruleqa.engine.steps import Conquer, Remove
from ruleqa.reading.reader import Question

# Its price is judged apart, so this card costs nothing.
_CARD = Card("this card", {})


def stronghold_remove(question: Question) -> Finding:
    count = question.facts.number("enemy", 1)
    opposing = {_CARD: Span(1, STRONGHOLDS) if count is None else count}
    position = Position(question.table, display=[_CARD], opposing_strongholds=opposing)
    finding = _plainly(from_verdict(judge_step(position, Remove(_CARD))))
    return replace(finding, replies=["just one", "two of them", "all three"]) if finding.needs else finding


def conquest(question: Question) -> Finding:
    facts = question.facts
    own, priced = facts.number("mine", 1), facts.has("cost", "short")
    assumed = ["all three strongholds are on the card"] * (own is None and priced)
    if own is None:
        count = Span(STRONGHOLDS if priced else 0, STRONGHOLDS)
    else:
        own = min(STRONGHOLDS, own + min(1, facts.number("adding", 1) or 0))
        count = Span(own, own)
    position = Position(
        question.table, display=[_CARD], own_strongholds={_CARD: count}, opposing_strongholds={}
    )
    finding = _plainly(from_verdict(judge_step(position.without_unstated_extras(), Conquer(_CARD)), 1))
    finding = replace(finding, sums=(), cite=["S11", "S12"], count=None if own is None else STRONGHOLDS - own)
    if not finding.holds:
        return finding
    if facts.has("pile") and facts.has("take", "same") and (taking := take(question)).holds is False:
        return taking
    if not priced:
        return finding.assuming("you can pay for the card")
    paying = afford(question)
    text = (
        f"{finding.text} {paying.text}" if paying.holds else f"A conquest is paid for as usual. {paying.text}"
    )
    return replace(paying, text=text, cite=["S12", "S11", *paying.cite]).assuming(*assumed)


def _plainly(finding: Finding) -> Finding:
    def reworded(text: str) -> str:
        return text.replace("the this card card", "the card").replace("the this card", "the card")

    return replace(finding, text=reworded(finding.text), needs=list(map(reworded, finding.needs)))
