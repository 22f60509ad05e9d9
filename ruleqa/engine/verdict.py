"""The engine's answer about a move."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from ruleqa.engine.gems import Gems
from ruleqa.engine.payment import Payment
from ruleqa.engine.spans import NONE, Span

Word = Literal["legal", "illegal", "depends", "unsettled", "impossible"]

# One broken rule decides a move whatever else is unknown, and a dispute only matters once the facts are in.
_PRECEDENCE: tuple[Word, ...] = ("impossible", "illegal", "depends", "unsettled", "legal")


class Finding(NamedTuple):
    """What one rule says about the move. `need` is the fact that would settle a `depends`."""

    word: Word
    reason: str
    passages: tuple[str, ...]
    need: str = ""


class Line(NamedTuple):
    """One line of the working, by colour."""

    label: str
    gems: Gems


@dataclass(frozen=True)
class Verdict:
    """`passages` are ruling ids, the deciding one first."""

    verdict: Word
    reasons: tuple[str, ...]
    needs: tuple[str, ...] = ()
    passages: tuple[str, ...] = ()
    working: tuple[Line, ...] = ()
    payment: Payment | None = None
    to_return: Span = NONE


def weigh(
    findings: Sequence[Finding],
    working: Sequence[Line] = (),
    payment: Payment | None = None,
    to_return: Span = NONE,
) -> Verdict:
    """The verdict that the findings add up to, with the reasons that decide it."""
    found = {finding.word for finding in findings}
    word = next(word for word in _PRECEDENCE if word in found or word == "legal")
    deciding = [finding for finding in findings if finding.word == word]
    if word == "depends":
        deciding += [finding for finding in findings if finding.word == "unsettled"]
    return Verdict(
        word,
        _distinct(finding.reason for finding in deciding),
        _distinct(finding.need for finding in deciding),
        _distinct(passage for finding in deciding for passage in finding.passages),
        tuple(working),
        payment,
        to_return,
    )


def _distinct(texts: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, texts)))
