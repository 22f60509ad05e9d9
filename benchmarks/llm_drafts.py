"""How many of a model's wrong drafts the checker catches. Run: python -m benchmarks.llm_drafts"""

import argparse
import sys
from collections import Counter
from collections.abc import Mapping
from pathlib import Path

from langchain_core.prompts import ChatPromptTemplate
from langsmith import tracing_context

from ruleqa.chain import Hearing, Message, Steps
from ruleqa.engine.files import bundled
from ruleqa.evaluation.items import Prompt, Record
from ruleqa.evaluation.runs import run_systems
from ruleqa.evaluation.scoring import OUTCOMES, Mark, mark_run
from ruleqa.evaluation.sets import load_sets
from ruleqa.evaluation.systems import System
from ruleqa.llm import Assistant, Model
from ruleqa.llm.drafting import draft_answer
from ruleqa.llm.failures import Failure
from ruleqa.ruling import Ruling

SMOL = "huggingface:HuggingFaceTB/SmolLM2-135M-Instruct"


class RememberingModel(Model):
    """Both systems get the very same draft, and it is generated once."""

    def __init__(self, spec: str) -> None:
        super().__init__(spec)
        self._replies: dict[str, str] = {}

    def reply(self, prompt: ChatPromptTemplate, variables: Mapping[str, str]) -> str:
        key = prompt.format(**variables)
        if key not in self._replies:
            self._replies[key] = super().reply(prompt, variables)
        return self._replies[key]


class Offline(System):
    name = "offline"

    def __init__(self, model: Model, steps: Steps) -> None:
        self.model, self.steps, self.hear = model, steps, steps.hearing().invoke

    def reply(self, prompt: Prompt) -> Record:
        return self.rule(self.hear(Message(prompt.given["question"], prompt.table))).to_dict()

    def rule(self, hearing: Hearing) -> Ruling:
        return self.steps.rule(hearing)


class Unchecked(Offline):
    """The draft, taken at its word."""

    name = "without the checker"

    def rule(self, hearing: Hearing) -> Ruling:
        try:
            draft = draft_answer(self.model, hearing, self.steps.rule(hearing))
        except Failure as failure:
            return Ruling("unsure", None, "", warnings=[str(failure)])
        return Ruling(draft.status or "answered", draft.answer, draft.text)


class Checked(Offline):
    """What `--llm` does."""

    name = "with the checker"

    def rule(self, hearing: Hearing) -> Ruling:
        return Assistant(self.model, self.steps, self.hear).rule(hearing)


def fate(mark: Mark) -> str:
    """What became of a draft."""
    reply = mark.attempt.reply
    if mark.attempt.error:
        return "crashed"
    if reply["check"] == "corrected":
        return "corrected"
    if reply["warnings"]:
        return "discarded" if reply["status"] != "unsure" else "withheld, with no ruling"
    return "shown as unchecked" if "Unchecked" in reply["ruling"] else "let stand"


def is_caught(mark: Mark) -> bool:
    """A wrong draft that is still shown, however it is marked, was not caught."""
    return mark.outcome != "wrong" and fate(mark) != "shown as unchecked"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", nargs="?", type=Path, default=bundled("eval") / "dev" / "summary.jsonl")
    parser.add_argument("--llm", default=SMOL)
    parser.add_argument("--first", type=int, help="only so many questions")
    parser.add_argument("--show", action="store_true", help="print every draft")
    options = parser.parse_args()
    questions = [item for item in load_sets([options.file]) if item.prompt.task == "question"]
    items = [item for item in questions if not item.prompt.given["history"]][: options.first]
    model, steps = RememberingModel(options.llm), Steps()
    systems = [system(model, steps) for system in (Unchecked, Checked, Offline)]
    with tracing_context(enabled=False):
        run = run_systems(systems, items, advance=lambda _: print(end=".", file=sys.stderr, flush=True))
    marks = mark_run(run)
    print(f"\n{model.label}, {len(items)} questions")
    for name, theirs in marks.items():
        counts = Counter(mark.outcome for mark in theirs)
        print(f"{name:<20}", *(f"{counts[outcome]:>3} {outcome}" for outcome in OUTCOMES))
    pairs = list(zip(marks[Unchecked.name], marks[Checked.name], strict=True))
    for outcome in OUTCOMES:
        if fates := Counter(fate(checked) for draft, checked in pairs if draft.outcome == outcome):
            print(f"{outcome} drafts:", "; ".join(f"{count} {name}" for name, count in fates.most_common()))
    wrong = [checked for draft, checked in pairs if draft.outcome == "wrong"]
    print(f"wrong drafts caught: {sum(map(is_caught, wrong))} of {len(wrong)}")
    for draft, checked in pairs:
        reply = draft.attempt.reply
        if options.show or not reply.get("ruling"):
            text = reply.get("ruling") or reply.get("warnings") or draft.attempt.error
            print(f"{draft.item.id} ({draft.outcome}, {fate(checked)}): {text}")


if __name__ == "__main__":
    main()
