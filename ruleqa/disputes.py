"""Settles a dispute: each claim's verdict, who is right, and what to do now."""

from collections.abc import Sequence

from ruleqa.chain import Hear
from ruleqa.claims import rule_on_claim
from ruleqa.corpus import load_corpus
from ruleqa.cross_examination import speaker
from ruleqa.engine.gems import listed
from ruleqa.engine.table import Table
from ruleqa.ruling import ClaimRuling, Settlement

# How to put a position right, by the numbered rule that was got wrong.
_REMEDIES = {
    ("R7",): "undo everything after the first action",
    ("R8", "R9", "R15"): "put back any tokens wrongly taken and choose a legal action",
    ("R10", "R21"): "put back any card wrongly reserved, with its gold, and choose again",
    ("R11", "R12", "R13"): "correct the payment, or put the card back and return the tokens",
    ("R20",): "bring the hand to what the limit of 10 requires",
    ("R22", "R23"): "put each noble where the rule says that it belongs",
    ("R24", "R25", "R26"): "play any turns still owed, then count the points again",
}


def settle(hear: Hear, situation: str, claims: Sequence[str], table: Table) -> Settlement:
    rulings = [rule_on_claim(hear, claim, [situation], table) for claim in claims]
    return Settlement(rulings, _who_is_right(rulings), _advice(rulings))


def _who_is_right(rulings: Sequence[ClaimRuling]) -> str:
    verdicts = {ruling.verdict for ruling in rulings}
    if len(rulings) > 1 and verdicts in ({"upheld"}, {"rejected"}):
        everyone = "Both are" if len(rulings) == 2 else "Everyone is"
        return f"{everyone} {'right' if 'upheld' in verdicts else 'wrong'}."
    wordings = {
        "upheld": "{} {} right.",
        "rejected": "{} {} wrong.",
        "depends": "Whether {} {} right depends on a fact not given.",
        "unsettled": "No official ruling says whether {} {} right.",
        "unsure": "I cannot tell whether {} {} right.",
    }
    names = [speaker(ruling.claim) or f"claim {number}" for number, ruling in enumerate(rulings, 1)]
    names = [name if names.count(name) == 1 else f"{name} (claim {n})" for n, name in enumerate(names, 1)]
    sentences = []
    for verdict, wording in wordings.items():
        who = [name for name, ruling in zip(names, rulings, strict=True) if ruling.verdict == verdict]
        if who:
            sentence = wording.format(listed(who), "is" if len(who) == 1 else "are")
            sentences.append(sentence[0].upper() + sentence[1:])
    return " ".join(sentences)


def _advice(rulings: Sequence[ClaimRuling]) -> str:
    verdicts = {ruling.verdict for ruling in rulings}
    if "depends" in verdicts:
        return "Check the missing fact on the table, add it to what happened, and ask again."
    if "unsettled" in verdicts:
        return "Agree on one reading, the usual one if nobody minds, and keep to it for the whole game."
    if "unsure" in verdicts:
        return "Put the open claim in other words, or read the closest rule together."
    if "rejected" not in verdicts:
        return "Nothing needs putting right: play on."
    passages = load_corpus().passages
    rules = [passages[ruling.citations[0].id].rule for ruling in rulings if ruling.verdict == "rejected"]
    remedies = (remedy for ids, remedy in _REMEDIES.items() if set(ids) & set(rules))
    remedy = next(remedies, "take that step back and play it by the rule")
    return (
        f"If a wrong claim was already acted on, {remedy}. If others have moved since, play on by the rule."
    )
