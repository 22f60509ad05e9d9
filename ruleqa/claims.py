"""Rules on statements: the claims in a dispute, and the sentences of someone's answer."""

import re
from collections.abc import Sequence
from dataclasses import replace

from ruleqa.chain import Hear, Message
from ruleqa.checker.checking import check, draft, literal_answer
from ruleqa.checker.weighing import CLAIM_LEAD
from ruleqa.checker.wording import citations
from ruleqa.corpus import load_corpus
from ruleqa.cross_examination import cross_examine
from ruleqa.engine.table import EDITIONS, Table
from ruleqa.reading.roles import POLAR
from ruleqa.ruling import ClaimRuling, ClaimVerdict

_DUEL = re.compile(
    r"\b(?:pearls?|privileges?|scrolls?|crowns?|royal cards?|20 (?:prestige|points))\b", re.IGNORECASE
)
_UNSURE = "I could not make out this claim well enough to rule on it."


def rule_on_claim(
    hear: Hear,
    claim: str,
    earlier: Sequence[str],
    table: Table,
    to_uphold: float = 0,
    sum_odds: float = 0,
) -> ClaimRuling:
    """Each claim is heard without the others, so their order cannot change a verdict.

    `to_uphold` is any further confidence that upholding it takes, and `sum_odds` what a verdict that
    rests on a sum needs of that reading.
    """
    hearing = hear(Message(claim, table, earlier, POLAR, CLAIM_LEAD))
    decision, corpus = cross_examine(hear, hearing, sum_odds), load_corpus()
    too_weak = decision and decision.best.answer == "yes" and decision.confidence < to_uphold
    if decision is None or not decision.sure or too_weak:
        return ClaimRuling(
            claim, "unsure", _UNSURE, citations([hearing.retrieved[0][0]], hearing.table, corpus)
        )
    question, finding, answer = decision.best.question, decision.best.finding, decision.best.answer
    verdict: ClaimVerdict = "upheld" if answer == "yes" else "rejected" if answer == "no" else "unsure"
    text = finding.text
    if finding.status == "depends" or finding.status == "unsettled":
        verdict = finding.status
    elif finding.status == "impossible":
        text = f"That position cannot arise. {text}"
    elif verdict == "unsure" and finding.status == "answered":
        text = f"I could not tell which way this claim goes, so set it against this. {text}"
    elif verdict == "rejected":
        edition = next(edition for edition in EDITIONS if edition != question.table.edition)
        there = replace(question, table=replace(question.table, edition=edition))
        if literal_answer(there, check(there, draft(there))) == "yes":
            text += f" The claim is true only of the {edition} edition."
        elif _DUEL.search(claim):
            text += " The claim sounds like Splendor Duel, which is a separate game."
    cited = citations(finding.cite[:2], question.table, corpus)
    return ClaimRuling(claim, verdict, text, cited, list(finding.sums), finding.check)
