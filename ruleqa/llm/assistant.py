"""Decides when the model is asked, and falls back on the offline result with one warning when it fails."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

from ruleqa.chain import Hear, Hearing, Message, Steps
from ruleqa.disputes import settle
from ruleqa.engine.table import Table
from ruleqa.llm.drafting import draft_answer
from ruleqa.llm.failures import Failure
from ruleqa.llm.model import Model
from ruleqa.llm.reading import needs_reading, read_again
from ruleqa.llm.vetting import vet
from ruleqa.ruling import ClaimRuling, Ruling, Settlement, Verification
from ruleqa.verification import verify

_Result = TypeVar("_Result", Settlement, Verification)


class Assistant:
    """`hear` is the offline hearing. Only it checks a draft, so the model never reads its own claims."""

    def __init__(self, model: Model, steps: Steps, hear: Hear) -> None:
        self._model, self._steps, self._hear = model, steps, hear

    def rule(self, hearing: Hearing) -> Ruling:
        ours = self._steps.rule(hearing)
        try:
            if needs_reading(hearing):
                if read := read_again(self._model, hearing):
                    return self._as_read(read)
            elif ours.status in ("unsure", "out_of_scope"):
                return ours  # The reader is sure that no passage settles it: there is nothing to draft from.
            return vet(draft_answer(self._model, hearing, ours), ours, hearing, self._hear)
        except Failure as failure:
            return replace(ours, warnings=[*ours.warnings, _warning(self._model, failure)])

    def settle(self, situation: str, claims: Sequence[str], table: Table) -> Settlement:
        helper = _ClaimReader(self._model, self._hear)
        return helper.credited(settle(helper.hear, situation, claims, table))

    def verify(self, ours: Ruling, question: str, answer: str, table: Table) -> Verification:
        helper = _ClaimReader(self._model, self._hear)
        return helper.credited(verify(helper.hear, ours, question, answer, table))

    def _as_read(self, hearing: Hearing) -> Ruling:
        ruling = self._steps.rule(hearing)
        return replace(
            ruling,
            ruling=f"{ruling.ruling} (A language model read the question: see that it understood you.)",
            reading=[f"read by the language model {self._model.label}", *ruling.reading],
        )


class _ClaimReader:
    """Hears the claims of one request, and remembers which of them the model read."""

    def __init__(self, model: Model, hear: Hear) -> None:
        self._model, self._hear = model, hear
        self._read: set[str] = set()
        self._warnings: list[str] = []

    def hear(self, message: Message) -> Hearing:
        hearing = self._hear(message)
        if message.probe or not needs_reading(hearing):
            return hearing
        try:
            read = read_again(self._model, hearing)
        except Failure as failure:
            # The later claims are still tried, so that their order cannot change a verdict.
            self._warnings.append(_warning(self._model, failure, "The claim is left undecided."))
            return hearing
        if read:
            self._read.add(message.text)
        return read or hearing

    def credited(self, result: _Result) -> _Result:
        note = " (A language model helped to read the claims.)" * bool(self._read)
        claims = [self._credited(claim) for claim in result.claims]
        return replace(result, ruling=result.ruling + note, claims=claims, warnings=self._warnings[:1])

    def _credited(self, claim: ClaimRuling) -> ClaimRuling:
        if claim.claim not in self._read:
            return claim
        return replace(claim, ruling=f"{claim.ruling} (Read by the language model {self._model.label}.)")


def _warning(model: Model, failure: Failure, result: str = "This is the offline answer.") -> str:
    return f"The language model {model.label} {failure}. {result}"
