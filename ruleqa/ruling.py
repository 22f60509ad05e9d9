"""The results that every surface renders."""

from dataclasses import asdict, dataclass, field
from typing import Any, Literal

Status = Literal["answered", "depends", "unsettled", "impossible", "unsure", "out_of_scope"]
Check = Literal["verified", "corrected", "unchecked"]
Answer = Literal["yes", "no"] | int | None
ClaimVerdict = Literal["upheld", "rejected", "depends", "unsettled", "unsure"]
AnswerVerdict = Literal["confirmed", "refuted", "unchecked"]


@dataclass(frozen=True)
class Citation:
    """A quote that stands word for word in the passage `id`. `label` names it for people."""

    id: str
    quote: str
    label: str = ""


@dataclass(frozen=True)
class Sum:
    """One line of the working, such as "cost", by colour."""

    label: str
    gems: dict[str, int]


class _Result:
    def to_dict(self) -> dict[str, Any]:
        """The result as `--json` prints it."""
        return asdict(self)  # type: ignore[call-overload,no-any-return]


@dataclass(frozen=True)
class Ruling(_Result):
    """The answer to a question. docs/formats.md describes the fields."""

    status: Status
    answer: Answer
    ruling: str
    check: Check = "unchecked"
    reading: list[str] = field(default_factory=list)
    assumed: list[str] = field(default_factory=list)
    needs: list[str] = field(default_factory=list)
    citations: list[Citation] = field(default_factory=list)
    retrieved: list[str] = field(default_factory=list)
    sums: list[Sum] = field(default_factory=list)
    replies: list[str] = field(default_factory=list)
    confidence: float = 0.0
    explanation: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class ClaimRuling(_Result):
    """The verdict on one claim."""

    claim: str
    verdict: ClaimVerdict
    ruling: str
    citations: list[Citation] = field(default_factory=list)
    sums: list[Sum] = field(default_factory=list)
    check: Check = "unchecked"


@dataclass(frozen=True)
class Settlement(_Result):
    """A dispute settled: each claim's verdict, who is right, and advice on what to do now."""

    claims: list[ClaimRuling]
    ruling: str
    advice: str
    warnings: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Verification(_Result):
    """Someone's answer, checked claim by claim."""

    verdict: AnswerVerdict
    ruling: str
    citations: list[Citation] = field(default_factory=list)
    claims: list[ClaimRuling] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
