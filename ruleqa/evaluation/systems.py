"""What can be measured: the referee, and the baselines that show what each of its parts earns."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection
from functools import cached_property
from typing import TYPE_CHECKING

from ruleqa.corpus import load_corpus
from ruleqa.corpus.matters import load_matters
from ruleqa.engine.table import BadInput, Table
from ruleqa.evaluation.items import VERDICTS, Prompt, Record, Task
from ruleqa.ruling import Answer, Ruling

if TYPE_CHECKING:
    from ruleqa.referee import Referee

EVERY_TASK: tuple[Task, ...] = ("question", "dispute", "answer", "move")
_WARM_UP = "How do I take gems?"


class System(ABC):
    """Replies to a prompt with the JSON that the matching command prints."""

    name: str
    tasks: tuple[Task, ...] = ("question",)

    def prepare(self, tasks: Collection[Task]) -> None:  # noqa: B027
        """Load models, untimed. A failure here stops the run instead of counting against every line."""

    @abstractmethod
    def reply(self, prompt: Prompt) -> Record: ...

    def search(self, prompt: Prompt) -> list[str] | None:
        """The store's own ranking, for a system whose reply may reorder it."""
        return None


class RefereeSystem(System):
    name = "ruleqa"
    tasks = EVERY_TASK

    def __init__(self, llm: str | None = None) -> None:
        self._llm = llm

    @cached_property
    def referee(self) -> "Referee":
        from ruleqa.referee import Referee

        return Referee(llm=self._llm)

    def prepare(self, tasks: Collection[Task]) -> None:
        if set(tasks) - {"move"}:
            self.referee.retrieve(_WARM_UP, Table())

    def reply(self, prompt: Prompt) -> Record:
        given, table = prompt.given, prompt.table
        if prompt.task == "move":
            from ruleqa.positions import check_move

            return check_move(given["position"], given["move"], table)
        if prompt.task == "dispute":
            return self.referee.dispute(given["situation"], given["claims"], table).to_dict()
        if prompt.task == "answer":
            return self.referee.verify(given["question"], given["answer"], table).to_dict()
        return self.referee.ask(given["question"], table, history=given["history"]).to_dict()

    def search(self, prompt: Prompt) -> list[str] | None:
        # "And with one gold?" means nothing to a store that is not shown the history.
        if prompt.task != "question" or prompt.given["history"]:
            return None
        return self.referee.retrieve(prompt.given["question"], prompt.table)


class AlwaysYes(System):
    """Agrees with everything: the score that the labels give away."""

    name = "always-yes"
    tasks = EVERY_TASK

    def reply(self, prompt: Prompt) -> Record:
        if prompt.task == "question":
            return Ruling("answered", "yes", "Yes.").to_dict()
        agreed = {"verdict": VERDICTS[prompt.task][0]}
        return {"claims": [agreed] * len(prompt.given["claims"])} if prompt.task == "dispute" else agreed


class RetrievalOnly(System):
    """The top passage's stock answer, with no reader and no checker."""

    name = "retrieval"

    def __init__(self, retrieve: Callable[[str, Table], list[str]]) -> None:
        self._retrieve = retrieve

    def prepare(self, tasks: Collection[Task]) -> None:
        self._retrieve(_WARM_UP, Table())

    def reply(self, prompt: Prompt) -> Record:
        found = self._retrieve(prompt.text, prompt.table)
        if not found:
            return Ruling("unsure", None, "No passage was found.").to_dict()
        citation = load_corpus().cite(found[0])
        cases = (matter.at(prompt.table) for matter in load_matters().values())
        # A case without `say` leaves the answer to the engine, which this baseline goes without.
        case = next((case for case in cases if case.say and citation.id in case.cite), None)
        if case is None:
            return Ruling("answered", None, citation.quote, citations=[citation], retrieved=found).to_dict()
        answer: Answer = "yes" if case.holds else "no"
        if case.count is not None and "how m" in prompt.given["question"].lower():
            answer = case.count
        answer = answer if case.status == "answered" else None
        return Ruling(case.status, answer, case.say, citations=[citation], retrieved=found).to_dict()


class PlainRagSystem(System):
    name = "plain-rag"

    def prepare(self, tasks: Collection[Task]) -> None:
        from ruleqa.evaluation.plain_rag import PlainRag

        self._rag = PlainRag()

    def reply(self, prompt: Prompt) -> Record:
        return self._rag.ask(prompt.text).to_dict()


def choose_systems(baselines: Collection[str], llm: str | None, referee: bool = True) -> list[System]:
    """The referee, then the named baselines. Nothing is loaded yet."""
    ours = RefereeSystem(llm)
    retrieval = RetrievalOnly(lambda question, table: ours.referee.retrieve(question, table))
    known = {system.name: system for system in (AlwaysYes(), retrieval, PlainRagSystem())}
    names = [name.strip().lower().replace("_", "-") for text in baselines for name in text.split(",")]
    for name in names:
        if name not in known:
            raise BadInput(f"Unknown baseline {name!r:.40}: use {', '.join(known)}.")
    if not (names or referee):
        raise BadInput("--baselines-only needs a --baseline.")
    return [*([ours] if referee else []), *(known[name] for name in dict.fromkeys(names))]
