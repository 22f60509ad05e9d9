"""Has the model draft an answer from the passages, and takes the draft apart."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from ruleqa.chain import Hearing
from ruleqa.corpus import load_corpus
from ruleqa.llm.failures import malformed
from ruleqa.llm.model import Model
from ruleqa.llm.prompts import DRAFT, said
from ruleqa.reading.words import split_words
from ruleqa.ruling import Answer, Ruling, Status

_MOST_PASSAGES = 6
_MOST_CHARACTERS = 1200
_RAMBLING = 300
_END = r"\s*(?:[,.!:;—–]+|-\s|$)\s*"
_OPENINGS: list[tuple[str, Status, Answer]] = [
    (rf"(?:yes|yep|yeah|correct){_END}|yes\b\s*", "answered", "yes"),
    (rf"(?:no|nope|not yet|(?:absolutely|certainly) not){_END}|no (?=you\b|it\b)", "answered", "no"),
    (rf"(?:it |that )?depends(?:{_END}|(?= on))", "depends", None),
    (rf"(?:there is )?no official ruling{_END}", "unsettled", None),
    (rf"that cannot happen{_END}", "impossible", None),
    (rf"(?:unknown|i do(?: not|n['’]t) know){_END}", "unsure", None),
]
_LABEL = re.compile(r"^\W*(?:the )?(?:verdict|answer|ruling)(?: is)?\s*:\s*", re.IGNORECASE)
_BRACKETS = re.compile(r"\s*\[([^\[\]]*)\]")
_NAMED = re.compile(r"\b[A-Z][0-9]+\b|\b[GK]-[a-z][\w-]*|\b[Rr]ule #?([0-9]+)")
_COUNTING = re.compile(r"\bhow (?:many|much)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Draft:
    """`text` is all the prose and `reasons` what follows the verdict. With no verdict, `status` is None."""

    status: Status | None
    answer: Answer
    text: str
    reasons: str
    cited: list[str]
    given: Sequence[str]


def draft_answer(model: Model, hearing: Hearing, ours: Ruling) -> Draft:
    """The model sees the passages but not our ruling, so that its agreeing means something."""
    passages = load_corpus().passages
    given = list(dict.fromkeys([*(each.id for each in ours.citations), *ours.retrieved]))[:_MOST_PASSAGES]
    listing = "\n".join(f"[{id}] {passages[id].text}" for id in given)
    reply = model.reply(DRAFT, said(hearing) | {"passages": listing})
    return read_draft(reply, hearing.message.text, given)


def read_draft(reply: str, question: str, given: Sequence[str]) -> Draft:
    cited = [id.strip() for ids in _BRACKETS.findall(reply) for id in re.split(r"[,;]| and ", ids)]
    text = _LABEL.sub("", _BRACKETS.sub("", reply).replace("*", "")).strip()
    cited = [*map(_as_id, cited), *(_as_id(match[0]) for match in _NAMED.finditer(text))]
    if not re.search(r"\w", text) or text.startswith(("{", "`", "<")):
        raise malformed("not prose")
    # A reply cut off by the token limit, or a rambling one, ends at its last whole sentence.
    whole = re.match(r".*[.!?][\"”')]*(?=\s|$)", text[:_MOST_CHARACTERS])
    text = whole[0] if whole and len(text) > _RAMBLING else text[:_MOST_CHARACTERS]
    status, answer, reasons = opening_of(text)
    if status is None and _COUNTING.search(question):
        answer = _count(_NAMED.sub("", text), question)
        status = None if answer is None else "answered"
    return Draft(status, answer, text, reasons, list(dict.fromkeys(filter(None, cited))), given)


def opening_of(text: str) -> tuple[Status | None, Answer, str]:
    """The verdict that the text opens with, and the rest of the text."""
    for pattern, status, answer in _OPENINGS:
        if match := re.match(pattern, text, re.IGNORECASE):
            rest = text[match.end() :]
            return status, answer, text if rest.startswith(" on") else rest[:1].upper() + rest[1:]
    match = re.match(rf"(\w+){_END}", text)
    if match and len(numbers := numbers_in(match[1])) == 1:
        return "answered", numbers[0], text[match.end() :]
    return None, None, text


def numbers_in(text: str) -> list[int]:
    words = split_words(text)
    return [word.amount or 0 for word in words if word.text.isdecimal() or word.text in ("one", "none")]


def _count(text: str, question: str) -> int | None:
    """In "With 3 players you reveal 4", the answer is the number that the question did not supply."""
    numbers = numbers_in(re.split(r"(?<=[.!?])\s", text)[0])
    new = [number for number in numbers if number not in numbers_in(question)]
    return new[0] if new else numbers[-1] if numbers else None


def _as_id(name: str) -> str:
    name = re.sub(r"^(?:passage|ruling|id):? ", "", name, flags=re.IGNORECASE)
    return re.sub(r"^rule #?(?=[0-9])", "R", name, flags=re.IGNORECASE)
