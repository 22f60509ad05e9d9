"""The referee: ask, dispute and verify, all through the one chain."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import reduce
from typing import Any

from langchain_core.runnables import Runnable, RunnableLambda
from langsmith import tracing_context

from ruleqa.chain import Hearing, Message, Steps
from ruleqa.checker.weighing import CLAIM_LEAD
from ruleqa.disputes import settle
from ruleqa.engine.table import BadInput, Table
from ruleqa.follow_ups import changes_nothing, unchanged, without_stale_lines
from ruleqa.limits import MOST_CLAIMS, MOST_HISTORY, checked_lines, checked_text
from ruleqa.ruling import Ruling, Settlement, Verification
from ruleqa.verification import verify

_BASE_GAME = Table()
_QUESTION = re.compile(r"[^?]+\?+")


class Referee:
    """Loads the model and the index once, building the index if need be. Safe to share between threads."""

    def __init__(self, llm: str | None = None) -> None:
        """`llm` names an optional language model, as PROVIDER:MODEL."""
        if llm:
            from ruleqa.llm import Assistant, Model

            model = Model(llm)  # First, so that a bad name is refused before the index is built.
        self._steps = Steps()
        self._assistant = Assistant(model, self._steps, self._hear) if llm else None
        self._hearing = self._steps.hearing()
        self.chain: Runnable[str | Mapping[str, Any], Ruling] = RunnableLambda(
            self._from_input, name="ruleqa"
        )

    def ask(self, question: str, table: Table = _BASE_GAME, history: Sequence[str] = ()) -> Ruling:
        """`history` holds the lines typed earlier in the same chat."""
        with tracing_context(enabled=False):
            return self._ask(question, table, history)

    def dispute(self, situation: str, claims: Sequence[str], table: Table = _BASE_GAME) -> Settlement:
        """Each claim is best given as "Name: what they say"."""
        situation, claims = checked_text(situation, "situation"), checked_lines(claims, "claims", MOST_CLAIMS)
        if not claims:
            raise BadInput("A dispute needs at least one claim.")
        table = self._steps.table_after(table, situation)
        if self._assistant:
            return self._assistant.settle(situation, claims, table)
        return settle(self._hear, situation, claims, table)

    def verify(self, question: str, answer: str, table: Table = _BASE_GAME) -> Verification:
        """Checks anyone's answer to a question, claim by claim."""
        question, answer = checked_text(question, "question"), checked_text(answer, "answer")
        ours = self._steps.rule(self._hear(Message(question, table, lead=CLAIM_LEAD)))
        table = self._steps.table_after(table, question)
        if self._assistant:
            return self._assistant.verify(ours, question, answer, table)
        return verify(self._hear, ours, question, answer, table)

    def retrieve(self, question: str, table: Table = _BASE_GAME) -> list[str]:
        """The ids of the nearest passages that apply at the table, straight from the store."""
        return [
            id for id, _ in self._steps.retrieve(Message(checked_text(question, "question"), table)).retrieved
        ]

    def table_after(self, lines: Sequence[str], table: Table = _BASE_GAME) -> Table:
        """The table as these lines of a chat have set it."""
        return reduce(self._steps.table_after, lines, table)

    def _hear(self, message: Message) -> Hearing:
        with tracing_context(enabled=False):
            return self._hearing.invoke(message)

    def _from_input(self, given: str | Mapping[str, Any]) -> Ruling:
        line = {"question": given} if isinstance(given, str) else given
        table = Table.of(line.get("players"), line.get("modules"), line.get("edition"))
        return self._ask(line.get("question"), table, line.get("history") or ())

    def _ask(self, question: object, table: Table, history: object) -> Ruling:
        text, earlier = checked_text(question, "question"), checked_lines(history, "history", MOST_HISTORY)
        message = Message(text, self.table_after(earlier, table), earlier)
        judge = self._assistant or self._steps
        if both := self._two_questions(message):
            return both
        hear = self._hearing.invoke
        hearing = without_stale_lines(hear, hear(message))
        if earlier and changes_nothing(hear, hearing, self.table_after(earlier[:-1], table)):
            return unchanged(self._steps.rule(hearing))
        return judge.rule(hearing)

    def _two_questions(self, message: Message) -> Ruling | None:
        """Both rulings, when the message plainly asks two separate things."""
        parts = _QUESTION.findall(message.text + "?" * message.text.rstrip()[-1].isalnum())
        if len(parts) != 2 or min(len(part.split()) for part in parts) < 4 or message.text.count("?") < 2:
            return None
        first = self._hearing.invoke(replace(message, text=parts[0]))
        second = self._hearing.invoke(replace(message, text=parts[1], earlier=[*message.earlier, parts[0]]))
        if not (first.decision and second.decision):
            return None
        one, two = self._steps.rule(first), self._steps.rule(second)
        if (
            first.decision.best.question.matter is second.decision.best.question.matter
            and one.reading == two.reading
        ):
            return None
        if one.status == "unsure" or two.status == "unsure":
            return None
        # The literal answer is the last one asked for.
        main = one if two.answer is None and one.answer is not None and two.status == "answered" else two
        return replace(
            main,
            ruling=f"(1) {one.ruling} (2) {two.ruling}",
            check=one.check if one.check == two.check else "unchecked",
            reading=list(dict.fromkeys(one.reading + two.reading)),
            assumed=one.assumed + two.assumed,
            needs=one.needs + two.needs,
            citations=list(dict.fromkeys(one.citations[:1] + two.citations[:1])),
        )
