"""What is true of a matter at this table, before it is turned into a yes, a no or a number."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ruleqa.engine.gems import Gems, listed
from ruleqa.engine.verdict import Verdict
from ruleqa.ruling import Check, Status, Sum


@dataclass(frozen=True)
class Finding:
    """`holds` is the matter's proposition and `count` its number; None when there is none to give."""

    text: str
    cite: Sequence[str] = ()
    holds: bool | None = None
    count: int | None = None
    status: Status = "answered"
    check: Check = "verified"
    lead: str = ""  # Says the verdict outright, for when a bare yes or no could be misread.
    needs: Sequence[str] = ()
    replies: Sequence[str] = ()
    assumed: Sequence[str] = ()
    sums: Sequence[Sum] = ()
    gems: Gems | None = None  # The count by colour, for a claim that lists several.

    def assuming(self, *assumed: str) -> "Finding":
        return replace(self, assumed=[*self.assumed, *assumed])


def missing(need: str, rule: str, *cite: str, replies: Sequence[str] = ()) -> Finding:
    """The answer turns on `need`, in the way that `rule` says."""
    return Finding(f"I need to know {need}. {rule}", cite, status="depends", needs=[need], replies=replies)


def impossible(text: str, *cite: str) -> Finding:
    return Finding(text, cite, status="impossible")


def from_verdict(verdict: Verdict, most_reasons: int = 2) -> Finding:
    text = " ".join(verdict.reasons[:most_reasons])
    sums = [Sum(line.label, dict(line.gems)) for line in verdict.working]
    if verdict.verdict == "legal" or verdict.verdict == "illegal":
        legal = verdict.verdict == "legal"
        lead = "That is allowed." if legal else "That is not allowed."
        return Finding(text, verdict.passages, legal, lead=lead, sums=sums)
    if verdict.verdict == "depends":
        text = f"Only if {listed(need.removeprefix('whether ') for need in verdict.needs)}."
    return Finding(text, verdict.passages, status=verdict.verdict, needs=verdict.needs, sums=sums)
