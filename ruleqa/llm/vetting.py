"""Sets a draft against our ruling. Whatever the draft says, the status and the answer stay ours."""

import re
from dataclasses import replace

from ruleqa.chain import Hearing
from ruleqa.claims import Hear
from ruleqa.corpus import load_corpus
from ruleqa.engine.table import BadInput
from ruleqa.llm.drafting import Draft, numbers_in, opening_of
from ruleqa.llm.failures import Failure, malformed
from ruleqa.ruling import Ruling, Verification
from ruleqa.verification import verify

UNCHECKED = "Unchecked, from the language model:"
_QUOTATION = re.compile(r'["“]([^"“”]{20,})["”]')


def vet(draft: Draft, ours: Ruling, hearing: Hearing, hear: Hear) -> Ruling:
    """Raises Failure for a draft that is discarded whole."""
    _check_sources(draft, hearing)
    ours = replace(ours, explanation=[*ours.explanation, f"the model's draft, as written: {draft.text}"])
    if draft.status == "unsure":
        return ours
    if ours.status == "unsure":
        return _beside_no_ruling(draft, ours, hearing, hear)
    if _contradicts(draft, ours):
        return replace(ours, check="corrected")
    reasons = _check_reasons(draft, ours, hearing, hear)
    if reasons.verdict == "refuted":
        return replace(ours, check="corrected")
    if draft.status is None and (ours.status, ours.answer) != ("answered", None):
        raise malformed("it gave no verdict")
    if not reasons.claims:
        return ours
    if reasons.verdict != "confirmed" or not _numbers_are_known(draft, ours, hearing):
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


def _check_sources(draft: Draft, hearing: Hearing) -> None:
    given = [load_corpus().passages[id] for id in draft.given]
    known = {*draft.given, *(passage.rule for passage in given)}
    if invented := [id for id in draft.cited if id not in known]:
        raise Failure(
            f"cited a passage that it was not given ({invented[0]:.20}), so its draft was discarded"
        )
    sources = _letters(" ".join([hearing.message.text, *(passage.text for passage in given)]))
    if any(_letters(quote) not in sources for quote in _QUOTATION.findall(draft.text)):
        raise Failure("made up a quotation, so its draft was discarded")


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


def _numbers_are_known(draft: Draft, ours: Ruling, hearing: Hearing) -> bool:
    """The reader may uphold a sentence for its gist and pass over a made-up figure in it."""
    texts = [hearing.message.text, *hearing.message.earlier, ours.ruling, *(c.quote for c in ours.citations)]
    return set(numbers_in(draft.reasons)) <= set(numbers_in(" ".join(texts)))


def _letters(text: str) -> str:
    return " ".join(re.findall(r"\w+", text.casefold()))
