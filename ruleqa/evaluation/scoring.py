"""Marks one reply against its label, and says where a failure probably arose."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, get_args

from ruleqa.corpus import load_corpus
from ruleqa.evaluation.items import STATUS_KINDS, VERDICTS, Item, Record
from ruleqa.evaluation.runs import Attempt, Run

Outcome = Literal["right", "wrong", "missed", "declined"]
Stage = Literal["retrieval", "reading", "engine", "wording", "crash", "unknown"]
OUTCOMES: tuple[Outcome, ...] = get_args(Outcome)

# A ruling that recites the rulebook would otherwise mention everything.
MENTION_WITHIN = 600
TOP = 5

# The sets name the sections of a table of components; the corpus has passages for each.
_COMPONENTS = {
    "components#1": ("K-box", "K-boxes"),
    "components#2": ("K-cards",),
    "components#3": ("K-nobles",),
    "components#4": ("K-orient-2017", "K-orient-2025"),
    "components#5": ("K-cities-2017", "K-cities-2025"),
    "components#6": ("K-posts-2017", "K-posts-2025"),
}


@dataclass(frozen=True)
class Mark:
    """One system's attempt at one item."""

    item: Item
    attempt: Attempt

    @cached_property
    def outcome(self) -> Outcome:
        if self.attempt.error:
            return "wrong"
        if self.item.prompt.task == "question":
            return _question_outcome(self.item, self.attempt.reply)
        expected = self.item.expect if isinstance(self.item.expect, list) else [self.item.expect]
        if self.verdicts == expected:
            return "right"
        decisive = VERDICTS[self.item.prompt.task][:2]
        pairs = zip(self.verdicts, expected, strict=False)
        return "wrong" if any(got in decisive and got != wanted for got, wanted in pairs) else "declined"

    @property
    def parts(self) -> list[Record]:
        """The reply, or for a dispute its ruling on each claim."""
        reply = self.attempt.reply
        return list(reply.get("claims", [])) if self.item.prompt.task == "dispute" else [reply]

    @property
    def verdicts(self) -> list[str]:
        return [part.get("verdict", "") for part in self.parts]

    @property
    def citations(self) -> list[Record]:
        return [citation for part in self.parts for citation in part.get("citations", [])]

    @property
    def cited(self) -> list[str]:
        return [citation["id"] for citation in self.citations]

    @property
    def retrieved(self) -> list[str]:
        return list(self.attempt.reply.get("retrieved", []))

    @cached_property
    def deciding(self) -> set[str]:
        """The passages that settle the line: its facts, and the numbered rule of each."""
        passages = load_corpus().passages
        ids = {id for fact in self.item.facts for id in _COMPONENTS.get(fact, (fact,))}
        # A ruling of the other edition is not held against a label, but the other box's parts list is wrong.
        edition = self.item.prompt.table.edition
        known = [passages[id] for id in ids if id in passages]
        known = [p for p in known if p.kind != "component" or edition in p.editions]
        return {p.id for p in known} | {p.rule for p in known if p.rule}

    @property
    def stage(self) -> Stage:
        """Where a failure probably arose, judged from the reply alone."""
        reply, task = self.attempt.reply, self.item.prompt.task
        if self.attempt.error:
            return "crash"
        if task == "move":
            return "engine"
        if not self.deciding:
            return "reading" if self.item.kind == "out_of_scope" else "unknown"
        if task == "question" and not self.deciding & {*self.retrieved[:TOP], *self.cited}:
            return "retrieval"
        if not self.deciding & set(self.cited[:1]):
            return "reading"
        if self.outcome == "missed" and self.item.kind == "open":
            return "wording"
        # The right rule, and every figure taken in: what is left to blame is the calculation.
        figures = set(re.findall(r"\d+", self.item.prompt.text))
        understood = set(re.findall(r"\d+", " ".join(reply.get("reading", []))))
        computed = self.outcome == "wrong" and reply.get("check") in ("verified", "corrected")
        return "engine" if computed and figures and figures <= understood else "reading"

    @property
    def got(self) -> str:
        reply = self.attempt.reply
        if self.attempt.error:
            return "a crash"
        if self.item.prompt.task != "question":
            return ", ".join(self.verdicts)
        return str(reply.get("status") if reply.get("answer") is None else reply["answer"])

    @property
    def expected(self) -> str:
        item = self.item
        if item.kind == "open":
            return "mention of " + " and ".join("|".join(group) for group in item.must_mention)
        if isinstance(item.expect, list):
            return ", ".join(item.expect)
        return item.kind if item.expect is None else str(item.expect)


def mark_run(run: Run) -> dict[str, list[Mark]]:
    """Each system's marks, the system under test first."""
    return {
        name: [Mark(item, attempt) for item, attempt in zip(run.items, attempts, strict=True) if attempt]
        for name, attempts in run.attempts.items()
    }


def _question_outcome(item: Item, reply: Record) -> Outcome:
    status, answer = reply.get("status"), reply.get("answer")
    if status == item.kind or (status, item.kind) == ("unsure", "out_of_scope"):
        return "right"
    if status != "answered":
        return "declined"
    if item.kind in STATUS_KINDS:
        return "wrong"
    if item.kind == "open":
        opening = reply.get("ruling", "")[:MENTION_WITHIN].lower()
        return "right" if all(any(w in opening for w in group) for group in item.must_mention) else "missed"
    if answer is None:
        return "missed"
    return "right" if answer == item.expect else "wrong"
