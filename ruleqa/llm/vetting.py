"""Sets a draft against our ruling. Whatever the draft says, the status and the answer stay ours."""

import re
from dataclasses import replace

from ruleqa.chain import Hear, Hearing
from ruleqa.claims import rule_on_claim
from ruleqa.corpus import load_corpus
from ruleqa.engine.table import BadInput
from ruleqa.llm.drafting import Draft, numbers_in, opening_of
from ruleqa.llm.failures import Failure, malformed
from ruleqa.llm.grounding import check_sources, keeps_to
from ruleqa.ruling import Ruling, Verification
from ruleqa.verification import verify

UNCHECKED = "Unchecked, from the language model:"


def vet(draft: Draft, ours: Ruling, hearing: Hearing, hear: Hear) -> Ruling:
    """Raises Failure for a draft that is discarded whole."""
    check_sources(draft, hearing.message.text)
    ours = replace(ours, explanation=[*ours.explanation, f"the model's draft, as written: {draft.text}"])
    if draft.status == "unsure":
        return ours
    if ours.status == "unsure":
        return _beside_no_ruling(draft, ours, hearing, hear)
    if _contradicts(draft, ours):
        return replace(ours, check="corrected")
    reasons = _check_reasons(draft, ours, hearing, hear)
    grounded = _keeps_to_ours(draft, ours, hearing)
    lacks_verdict = draft.status is None and (ours.status, ours.answer) != ("answered", None)
    if lacks_verdict and not (grounded and reasons.verdict == "refuted"):
        raise malformed("it gave no verdict")
    if reasons.verdict == "refuted":
        return replace(ours, check="corrected")
    if not reasons.claims:
        return ours
    if not (reasons.verdict == "confirmed" and grounded and _stands_alone(reasons, hearing, hear)):
        # The mark covers all the text shown, so the part that was verified says so itself.
        kept = ours.ruling + " (The engine verified this much.)" * (ours.check != "unchecked")
        return replace(ours, ruling=f"{kept} {UNCHECKED} {draft.reasons}", check="unchecked")
    by_engine = all(claim.check != "unchecked" for claim in reasons.claims)
    check = ours.check if by_engine else "unchecked"
    # True reasons may still miss the point, and then they only follow ours.
    on_point = {each.id for each in ours.citations[:1]} & {each.id for each in reasons.citations}
    lead = f"{str(ours.answer).capitalize()}." if on_point and ours.answer is not None else ours.ruling
    return replace(ours, ruling=f"{lead} {draft.reasons}", check=check)


def _beside_no_ruling(draft: Draft, ours: Ruling, hearing: Hearing, hear: Hear) -> Ruling:
    """With no ruling to set it against, the draft is shown but never becomes the answer."""
    if not draft.cited:
        raise Failure("cited no passage, so its draft was discarded")
    if _check_reasons(draft, ours, hearing, hear).verdict == "refuted":
        raise Failure("gave a reason that the checker refuted, so its draft was discarded")
    cited = [load_corpus().cite(id) for id in draft.cited]
    return replace(ours, ruling=f"I cannot rule on that. {UNCHECKED} {draft.text}", citations=cited)


def _contradicts(draft: Draft, ours: Ruling) -> bool:
    """A draft may also take its verdict back in a later sentence."""
    later = [opening_of(sentence)[:2] for sentence in re.split(r"(?<=[.!?])\s+", draft.reasons)]
    verdicts = [(draft.status, draft.answer), *(each for each in later if not isinstance(each[1], int))]
    return any(
        status != ours.status or (ours.answer is not None and answer != ours.answer)
        for status, answer in verdicts
        if status is not None
    )


def _check_reasons(draft: Draft, ours: Ruling, hearing: Hearing, hear: Hear) -> Verification:
    """The same check as `ruleqa verify`, with the earlier lines of the chat in hearing."""
    asked = hearing.message
    try:
        return verify(
            lambda claim: hear(replace(claim, earlier=[*asked.earlier, *claim.earlier])),
            ours,
            asked.text,
            draft.reasons,
            hearing.table,
        )
    except BadInput:
        raise malformed("a sentence too long to check") from None


def _keeps_to_ours(draft: Draft, ours: Ruling, hearing: Hearing) -> bool:
    # Where the ruling turns on figures, a reason with none of them says too much: "You cannot take gems."
    figures = set(numbers_in(ours.ruling))
    if figures and not figures & set(numbers_in(draft.reasons)):
        return False
    asked, quotes = hearing.message, (citation.quote for citation in ours.citations)
    return keeps_to(draft.reasons, [asked.text, *asked.earlier, ours.ruling, *quotes])


def _stands_alone(reasons: Verification, hearing: Hearing, hear: Hear) -> bool:
    """After the question, the reader takes even an idle sentence for an answer to it."""
    alone = (rule_on_claim(hear, claim.claim, (), hearing.table) for claim in reasons.claims)
    return all(claim.verdict == "upheld" for claim in alone)
