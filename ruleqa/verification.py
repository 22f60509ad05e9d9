"""Checks someone's answer: its verdict against ours, and then each sentence that it gives as a reason."""

import re
from dataclasses import replace
from itertools import pairwise

from ruleqa.checker.weighing import BEYOND_DOUBT
from ruleqa.claims import Hear, rule_on_claim
from ruleqa.engine.table import Table
from ruleqa.limits import MOST_CLAIMS
from ruleqa.reading.words import split_words
from ruleqa.ruling import AnswerVerdict, ClaimRuling, ClaimVerdict, Ruling, Verification

# A false reason is often the true one with a condition added, so confirming a condition takes more.
_CONDITION = re.compile(
    r"\b(?:only|always|unless|except|but|provided|regardless|as long as)\b", re.IGNORECASE
)
_OPENING = re.compile(
    r"\W*(?:(?P<yes>yes|yep|yeah|yup|sure|absolutely|correct|definitely|certainly|of course)"
    r"|(?P<no>no|nope|nah|not quite|not yet"
    r"|(?:absolutely|definitely|certainly|unfortunately|sadly|afraid) not)"
    r"|(?P<number>[0-9]{1,3}))\s*(?:[,.!:;—–-]+|$)\s*",
    re.IGNORECASE,
)
# These only say the verdict again.
_ECHO = re.compile(
    r"\W*(?:you|it|they|he|she|that)(?:'s)? ?(?:can|may|do|does|is|are)?(?:n['’]?t|['’]t| ?not)?\W*",
    re.IGNORECASE,
)


def verify(hear: Hear, ours: Ruling, question: str, answer: str, table: Table) -> Verification:
    opening = _OPENING.match(answer)
    sentences = re.split(r"(?<=[.!?])\s+|\n+", answer[opening.end() :] if opening else answer)
    reasons = [sentence for sentence in sentences if re.search(r"\w", sentence)]
    reasons = [sentence for sentence in reasons if not (opening and _ECHO.fullmatch(sentence))]
    claims = [_rule_on_verdict(opening, ours)] if opening else []
    claims += [_rule_on_reason(hear, sentence, question, table) for sentence in reasons[:MOST_CLAIMS]]
    unread = reasons[MOST_CLAIMS:]
    false = [claim for claim in claims if claim.verdict == "rejected"]
    open_ = [claim.claim for claim in claims if claim.verdict != "upheld"] + unread
    verdict: AnswerVerdict = "refuted" if false else "unchecked" if open_ or not claims else "confirmed"
    if false:
        right_verdict = opening and claims[0].verdict == "upheld"
        lead = "Refuted: the verdict is right, but its reason is not." if right_verdict else "Refuted."
        text = f"{lead} {' '.join(dict.fromkeys(claim.ruling for claim in false[-2:]))}"
    elif verdict == "unchecked":
        text = f'Unchecked: I could not decide "{open_[0] if open_ else answer}"'
        text += f" My own ruling: {ours.ruling}" * (ours.status != "unsure")
    else:
        text = f"Confirmed. {claims[-1].ruling}"
    cited = {citation.id: citation for claim in false or claims for citation in claim.citations[:1]}
    return Verification(verdict, text, list(cited.values()), claims)


def _rule_on_reason(hear: Hear, sentence: str, question: str, table: Table) -> ClaimRuling:
    """A figure that nothing in the question or the ruling accounts for is not confirmed."""
    ruled = rule_on_claim(
        hear, sentence, [question], table, BEYOND_DOUBT if _CONDITION.search(sentence) else 0
    )
    grounds = " . ".join([ruled.ruling, *(citation.quote for citation in ruled.citations)])
    stray = _figures(sentence) - _figures(grounds) - _figures(question, with_colours=True)
    if ruled.verdict != "upheld" or not stray or ruled.sums:
        return ruled
    return replace(ruled, verdict="unsure", ruling=f"I could not check the {min(stray)}. {ruled.ruling}")


def _figures(text: str, with_colours: bool = False) -> set[int]:
    """The numbers above one, since "one" is as often a pronoun. Those of a colour mostly name a piece."""
    words = split_words(f"{text} .")
    return {
        int(word.text[:5])
        for word, after in pairwise(words)
        if word.text.isdecimal() and word.text not in ("0", "1") and (with_colours or not after.colour)
    }


def _rule_on_verdict(opening: re.Match[str], ours: Ruling) -> ClaimRuling:
    theirs = int(opening["number"]) if opening["number"] else "yes" if opening["yes"] else "no"
    verdict: ClaimVerdict = "unsure"
    if ours.status == "depends" or ours.status == "unsettled":
        verdict = ours.status
    elif type(ours.answer) is type(theirs):
        verdict = "upheld" if ours.answer == theirs else "rejected"
    text = ours.ruling if verdict != "rejected" else f"The answer is: {ours.ruling}"
    return ClaimRuling(opening[0].strip(" ,:;—–-"), verdict, text, ours.citations[:1], ours.sums, ours.check)
