"""Checks someone's answer: its verdict against ours, and then each sentence that it gives as a reason."""

import re
from dataclasses import replace
from itertools import pairwise

from ruleqa.chain import Hear, Message
from ruleqa.checker.wording import ruling_of
from ruleqa.claims import rule_on_claim
from ruleqa.corpus import load_corpus
from ruleqa.engine.table import Table
from ruleqa.limits import MOST_CLAIMS
from ruleqa.reading.lexicon import SPELLINGS
from ruleqa.reading.words import split_words
from ruleqa.ruling import AnswerVerdict, ClaimRuling, ClaimVerdict, Ruling, Verification

_SURE_OF_A_CONDITION = 0.85
_SURE_OF_A_SUM = 0.8  # An idle sentence in an answer is easily taken for a yes to the question's sum.
_LEANING = 0.3
_SURE_OF_CHATTER = 0.95  # A claim taken for chatter would go unchecked in silence.
# A false reason is often the true one with a condition added, so confirming a condition takes more.
_CONDITION = re.compile(
    r"\b(?:only|always|unless|except|but|provided|regardless|as long as)\b", re.IGNORECASE
)
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|\n+")
_NUMBERS = {"one": "1", **{word: digits for word, digits in SPELLINGS.items() if digits.isdecimal()}}
_OPENING = re.compile(
    r"\W*(?:(?P<yes>yes|yep|yeah|yup|sure|absolutely|correct|definitely|certainly|of course|sure can"
    r"|spot on|exactly|that(?:'s| is) (?:right|correct))"
    r"|(?P<no>no|nope|nah|not (?:quite|yet|at all|really)"
    r"|(?:absolutely|definitely|certainly|unfortunately|sadly|afraid) not)"
    rf"|(?P<number>[0-9]{{1,3}}|{'|'.join(_NUMBERS)}))\s*(?:[,.!:;—–]+|-+(?!\w)|$)\s*",
    re.IGNORECASE,
)
# These only say the verdict again.
_ECHO = re.compile(
    r"\W*(?:you|it|they|he|she|that)(?:'s)? ?(?:can|may|do|does|is|are)?(?:n['’]?t|['’]t| ?not)?\W*",
    re.IGNORECASE,
)
# "It does." is a yes, but only to a question that opens with the same verb and has no "not" in it.
_SHORT_ANSWER = re.compile(
    r"\W*(?:you|it|they|he|she|there) (?:(?P<yes>can|may|do|does|is|are)"
    r"|(?P<no>can['’]?t|cannot|(?:do|does|is|are)(?:n['’]?t| not)))\s*(?:[,.!]+|$)\s*",
    re.IGNORECASE,
)
_VERB = re.compile(r"\W*(ca(?=n)|may|does|do|is|are)", re.IGNORECASE)
_NEGATION = re.compile(r"n['’]?t\b|not\b", re.IGNORECASE)


def verify(hear: Hear, ours: Ruling, question: str, answer: str, table: Table) -> Verification:
    opening = _OPENING.match(answer) or _short_answer(question, answer)
    sentences = _SENTENCE_END.split(answer[opening.end() :] if opening else answer)
    reasons = [sentence for sentence in sentences if re.search(r"\w", sentence)]
    reasons = [sentence for sentence in reasons if not (opening and _ECHO.fullmatch(sentence))]
    claims = [_rule_on_verdict(opening, ours)] if opening else []
    ruled = (_rule_on_reason(hear, sentence, question, ours, table) for sentence in reasons[:MOST_CLAIMS])
    claims += [
        each
        for each in ruled
        if each.verdict != "unsure" or not _is_chatter(hear, each.claim, question, table)
    ]
    if opening and claims[0].verdict == "unsure" and {each.verdict for each in claims[1:]} == {"upheld"}:
        # Sound reasons and our own leaning, each too weak alone, together bear a verdict out.
        leaning = _rule_on_verdict(opening, _leaning(hear, question, table))
        claims[0] = leaning if leaning.verdict == "upheld" else claims[0]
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


def _leaning(hear: Hear, question: str, table: Table) -> Ruling:
    hearing = hear(Message(question, table, lead=_LEANING, probe=True))
    return ruling_of(hearing.decision, [id for id, _ in hearing.retrieved], load_corpus())


def _short_answer(question: str, answer: str) -> re.Match[str] | None:
    asked, short = _SENTENCE_END.split(question)[-1], _SHORT_ANSWER.match(answer)
    verbs = [_VERB.match(text) for text in (asked, short["yes"] or short["no"])] if short else []
    same = len({verb and verb[1].lower() for verb in verbs}) == 1
    return short if same and not _NEGATION.search(asked) else None


def _rule_on_reason(hear: Hear, sentence: str, question: str, ours: Ruling, table: Table) -> ClaimRuling:
    """A figure that nothing in the question or the ruling accounts for is not confirmed."""
    ruled = rule_on_claim(
        hear,
        sentence,
        [question],
        table,
        _SURE_OF_A_CONDITION if _CONDITION.search(sentence) else 0,
        _SURE_OF_A_SUM,
    )
    grounds = " . ".join([ruled.ruling, ours.ruling, *(citation.quote for citation in ruled.citations)])
    stray = _figures(sentence) - _figures(grounds) - _figures(question, with_colours=True)
    if ruled.verdict != "upheld" or not stray or ruled.sums:
        return ruled
    return replace(ruled, verdict="unsure", ruling=f"I could not check the {min(stray)}. {ruled.ruling}")


def _is_chatter(hear: Hear, sentence: str, question: str, table: Table) -> bool:
    """Whether a sentence, such as "Hope that helps", claims nothing about the rules."""
    decision = hear(Message(sentence, table, [question], probe=True)).decision
    idle = decision and decision.best.question.matter.id == "not-rules"
    return bool(
        decision and idle and decision.confidence >= _SURE_OF_CHATTER and not _figures(sentence, True)
    )


def _figures(text: str, with_colours: bool = False) -> set[int]:
    """The numbers above one, since "one" is as often a pronoun. Those of a colour mostly name a piece."""
    words = split_words(f"{text} .")
    return {
        int(word.text[:5])
        for word, after in pairwise(words)
        if word.text.isdecimal() and word.text not in ("0", "1") and (with_colours or not after.colour)
    }


def _rule_on_verdict(opening: re.Match[str], ours: Ruling) -> ClaimRuling:
    number = (opening.groupdict().get("number") or "").lower()
    theirs = int(_NUMBERS.get(number, number)) if number else "yes" if opening["yes"] else "no"
    verdict: ClaimVerdict = "unsure"
    if ours.status == "depends" or ours.status == "unsettled":
        verdict = ours.status
    elif type(ours.answer) is type(theirs):
        verdict = "upheld" if ours.answer == theirs else "rejected"
    text = ours.ruling if verdict != "rejected" else f"The answer is: {ours.ruling}"
    return ClaimRuling(opening[0].strip(" ,:;—–-"), verdict, text, ours.citations[:1], ours.sums, ours.check)
