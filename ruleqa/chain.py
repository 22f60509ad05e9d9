"""The way of a question, as one LangChain runnable: retrieve, read, draft, check, rule."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache

from langchain_core.runnables import Runnable, RunnableLambda

from ruleqa.checker.checking import check, draft, literal_answer
from ruleqa.checker.finding import Finding
from ruleqa.checker.weighing import QUESTION_LEAD, Decision, Outcome, on_topic, weigh
from ruleqa.checker.wording import ruling_of
from ruleqa.corpus import load_corpus
from ruleqa.engine.table import Table
from ruleqa.reading.encoder import Encoded, Encoder
from ruleqa.reading.reader import Question, Reader
from ruleqa.reading.roles import NO_ROLE, STANCES, Stance
from ruleqa.reading.settings import table_named
from ruleqa.reading.words import is_bare
from ruleqa.retrieval.index import Index
from ruleqa.ruling import Ruling

_RETRIEVED = 20
_SHOWN = 8


@dataclass(frozen=True)
class Message:
    """What was typed, at which table, after which earlier lines. A claim allows only yes-or-no stances."""

    text: str
    table: Table = Table()
    earlier: Sequence[str] = ()
    stances: Collection[Stance] = STANCES
    lead: float = QUESTION_LEAD
    probe: bool = False  # It only tests another hearing, so no language model is asked to help.


@dataclass(frozen=True)
class Hearing:
    """A message on its way. Each step fills in its part."""

    message: Message
    table: Table
    encoded: Encoded
    retrieved: list[tuple[str, float]]
    questions: list[Question] = field(default_factory=list)
    drafts: list[Finding] = field(default_factory=list)
    outcomes: list[Outcome] = field(default_factory=list)
    decision: Decision | None = None


Hear = Callable[[Message], Hearing]


class Steps:
    """The steps, sharing one model and one store."""

    def __init__(self, rebuild: bool = False) -> None:
        self.corpus = load_corpus()
        self._encoder = Encoder()
        self._reader = Reader(self._encoder.card)
        self.index = Index(self.corpus, self._encoder.card.fingerprint, rebuild)
        self.table_after = lru_cache(256)(self._table_after)

    def hearing(self) -> Runnable[Message, Hearing]:
        retrieve = RunnableLambda(self.retrieve)
        return retrieve | RunnableLambda(self.read) | RunnableLambda(self.draft) | RunnableLambda(self.check)

    def retrieve(self, message: Message) -> Hearing:
        words = self._encoder.words(message.text, message.earlier)
        table = table_named(message.table, words)
        encoded = self._encoder.encode(words, table.modules)
        table = replace(table, modules=table.modules | self._reader.modules_meant(encoded))
        return Hearing(message, table, encoded, self.index.nearest(encoded.vector, table, _RETRIEVED))

    def read(self, hearing: Hearing) -> Hearing:
        """A reading stands only if retrieval, too, found one of its passages."""
        found = {id for id, _ in hearing.retrieved}
        readings = self._reader.readings(hearing.encoded, hearing.table, hearing.message.stances)
        return replace(
            hearing, questions=[question for question in readings if self._backed(question, found)]
        )

    def draft(self, hearing: Hearing) -> Hearing:
        return replace(hearing, drafts=[draft(question) for question in hearing.questions])

    def check(self, hearing: Hearing) -> Hearing:
        outcomes = []
        for question, drafted in zip(hearing.questions, hearing.drafts, strict=True):
            finding = check(question, drafted)
            outcomes.append(Outcome(question, finding, literal_answer(question, finding)))
        decision = weigh(outcomes, hearing.message.lead)
        return replace(hearing, outcomes=outcomes, decision=on_topic(decision, hearing.retrieved[0][1]))

    def rule(self, hearing: Hearing) -> Ruling:
        ruling = ruling_of(hearing.decision, [id for id, _ in hearing.retrieved], self.corpus)
        return replace(ruling, retrieved=ruling.retrieved[:_SHOWN], explanation=_explanation(hearing))

    def _table_after(self, table: Table, line: str) -> Table:
        """The settings once this line has been said."""
        words = self._encoder.words(line)
        if is_bare(words):
            return table  # A bare "4" answers whatever was asked, and is seldom the number of players.
        named = table_named(table, words)
        readings = self._reader.readings(self._encoder.encode(words, named.modules), named)
        # A castle in chess sets nothing at this table.
        if not readings or readings[0].matter.usual.status == "out_of_scope":
            return table
        return readings[0].table

    def _backed(self, question: Question, found: set[str]) -> bool:
        if not question.matter.modules <= question.table.modules:
            return False
        passages = [self.corpus.passages[id] for case in question.matter.cases for id in case.cite]
        here = [passage for passage in passages if passage.applies_to(question.table)]
        return not here or any(passage.id in found or passage.rule in found for passage in here)


def _explanation(hearing: Hearing) -> list[str]:
    lines = [f"table: {hearing.table}"]
    lines.append("retrieved: " + ", ".join(f"{id} ({cosine:.2f})" for id, cosine in hearing.retrieved[:5]))
    for outcome in hearing.outcomes[:4]:
        question, facts = outcome.question, outcome.question.facts
        tagged = (
            f"{word.typed}={role}"
            for word, role in zip(facts.words, facts.roles, strict=True)
            if role != NO_ROLE
        )
        ending = outcome.finding.status if outcome.answer is None else outcome.answer
        lines.append(
            f"{question.odds:.0%} {question.matter.id}, {question.stance} ({' '.join(tagged)}) -> {ending}"
        )
    lines.append(f"sure of the answer: {hearing.decision.confidence if hearing.decision else 0:.0%}")
    return lines
