"""Removing a stronghold, conquering a card, and where a player's strongholds are."""

import re
from dataclasses import replace

from ruleqa.checker.finding import Finding, from_verdict, impossible, missing
from ruleqa.checker.holdings import strongholds_elsewhere
from ruleqa.checker.solvers.buying import afford
from ruleqa.checker.solvers.taking import take
from ruleqa.engine.judge import judge_step
from ruleqa.engine.limits import STRONGHOLDS
from ruleqa.engine.pieces import Card
from ruleqa.engine.position import Position
from ruleqa.engine.spans import Span
from ruleqa.engine.steps import Conquer, Remove
from ruleqa.reading.facts import Facts
from ruleqa.reading.lexicon import ORDINALS
from ruleqa.reading.reader import Question

# Its price is judged apart, so this card costs nothing.
_CARD = Card("this card", {})
_CAN_PAY = re.compile(
    r"(?<!cant )(?<!cannot )(?<!can i )afford|(?<!not )enough"
    r"|(?:can|could|able to) (?:(?!not|i )\w+ )?(?:pay|cover)|within \w+ means"
    r"|(?<!dont )(?<!not )(?:have|has|got|ive) the (?:tokens|chips|gems|counters|coins)"
)


def stronghold_remove(question: Question) -> Finding:
    count = _on_the_card(question.facts, "enemy")
    opposing = {_CARD: Span(1, STRONGHOLDS) if count is None else count}
    position = Position(question.table, display=[_CARD], opposing_strongholds=opposing)
    finding = _plainly(from_verdict(judge_step(position, Remove(_CARD))))
    if finding.status == "impossible" or count == 0:
        return finding
    # The rule is given whole, since "how?" and "which?" are asked as often as "may I?".
    if question.table.edition == 2017:
        rule = "After a purchase you may remove one opposing stronghold, even from a stack"
    else:
        rule = "After a purchase you may remove an opposing stronghold if it stands alone on its card"
    rule += ", instead of placing or moving your own. It goes back to its owner."
    if finding.needs:
        return replace(
            finding, text=f"{finding.text} {rule}", replies=["just one", "two of them", "all three"]
        )
    there = f" This card has {count}{'' if finding.holds else ', so they are safe'}." if count else ""
    return replace(finding, text=rule + there, lead="" if question.stance == "open" else finding.lead)


def conquest(question: Question) -> Finding:
    facts = question.facts
    own, priced = _on_the_card(facts, "mine"), facts.has("cost", "short")
    added = [ORDINALS[text] for at in facts.places("adding") if (text := facts.words[at].text) in ORDINALS]
    if own is None and added:  # "I add my third" says how many were there.
        own = added[-1] - 1
    adding = 1 if added else facts.number("adding", 1) or 0
    if own is not None and own < STRONGHOLDS < own + adding:
        return _too_many(own + adding)
    presumed = own is None and priced and not facts.has("mine", "adding", "elsewhere")
    assumed = ["all three strongholds are on the card"] * presumed
    if own is None:
        away = 0 if adding else strongholds_elsewhere(facts)
        count = Span(STRONGHOLDS if presumed else 0, max(0, STRONGHOLDS - away))
    else:
        # A purchase brings one stronghold step, however many are wished for.
        own = min(STRONGHOLDS, own + min(1, adding))
        count = Span(own, own)
    position = Position(
        question.table, display=[_CARD], own_strongholds={_CARD: count}, opposing_strongholds={}
    )
    finding = _plainly(from_verdict(judge_step(position.without_unstated_extras(), Conquer(_CARD)), 1))
    finding = replace(finding, sums=(), cite=["S11", "S12"], count=None if own is None else STRONGHOLDS - own)
    if adding > 1:
        finding = replace(finding, text=f"{finding.text} A purchase places only one.", cite=["S11", "S2"])
    if not finding.holds:
        return finding
    if facts.has("pile") and facts.has("take", "same") and (taking := take(question)).holds is False:
        return taking
    if not priced:
        if _CAN_PAY.search(facts.text):
            return finding.assuming("you can pay for the card")
        return missing(
            "whether you can pay for the card", finding.text, "S11", "S12", replies=["I can afford it"]
        )
    paying = afford(question)
    text = (
        f"{finding.text} {paying.text}" if paying.holds else f"A conquest is paid for as usual. {paying.text}"
    )
    return replace(paying, text=text, cite=["S12", "S11", *paying.cite]).assuming(*assumed)


def strongholds_unplaced(question: Question) -> Finding:
    facts, rule = question.facts, f"Each player has {STRONGHOLDS}."
    if not facts.has("mine", "elsewhere") or facts.vague("mine") or facts.vague("elsewhere"):
        return missing("how many of your strongholds stand on cards", rule, "S1")
    placed = (facts.number("mine", 1) or 0) + strongholds_elsewhere(facts) + (facts.number("adding", 1) or 0)
    left = max(0, STRONGHOLDS - placed)
    return Finding(
        f"{rule} With {STRONGHOLDS - left} on cards, you have {left} in front of you.", ["S1"], left > 0, left
    )


def strongholds_back(question: Question) -> Finding:
    rule = "Buying or reserving a card brings back all of yours that are on it"
    if (own := _on_the_card(question.facts, "mine")) is None:
        return missing("how many of your strongholds are on that card", f"{rule}.", "S9")
    return Finding(f"{rule}: here {own}.", ["S9"], None, own)


def _on_the_card(facts: Facts, role: str) -> int | None:
    """None when it is unsaid, or only "some"."""
    return facts.number(role, None if facts.vague(role) else 1)


def _too_many(count: int) -> Finding:
    return impossible(f"Each player has only {STRONGHOLDS} strongholds, not {count}.", "S1")


def _plainly(finding: Finding) -> Finding:
    def reworded(text: str) -> str:
        return text.replace("the this card card", "the card").replace("the this card", "the card")

    return replace(finding, text=reworded(finding.text), needs=list(map(reworded, finding.needs)))
