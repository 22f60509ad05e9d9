"""One labelled line of a set: what is asked, at which table, and the right result."""

import json
import re
from dataclasses import dataclass
from typing import Any, Literal

from ruleqa.engine.table import BadInput, Table

Record = dict[str, Any]
Task = Literal["question", "dispute", "answer", "move"]

STATUS_KINDS = ("depends", "unsettled", "impossible", "out_of_scope")
KINDS = ("yesno", "number", "open", *STATUS_KINDS)
# The first two of each are the decisive ones.
VERDICTS: dict[Task, tuple[str, ...]] = {
    "dispute": ("upheld", "rejected", "depends", "unsettled", "unsure"),
    "answer": ("confirmed", "refuted", "unchecked"),
    "move": ("legal", "illegal", "depends", "unsettled", "impossible"),
}
_YES_NO = {"yes": "yes", "y": "yes", "true": "yes", "no": "no", "n": "no", "false": "no"}
_WHOLE_NUMBER = re.compile(r"\+?(\d{1,9})(?:[.,]0{1,2})?")


@dataclass(frozen=True)
class Prompt:
    """All that a system is shown, so that none can read a label."""

    task: Task
    given: Record
    table: Table

    @property
    def text(self) -> str:
        """The line's words, for people."""
        given = self.given
        if self.task == "dispute":
            return " / ".join([given["situation"], *given["claims"]])
        if self.task == "answer":
            return f"{given['question']} / Answer: {given['answer']}"
        if self.task == "move":
            return f"{given['move']} in {json.dumps(given['position'])}"
        return " / ".join([*given["history"], given["question"]])

    @property
    def key(self) -> str:
        """Finds the same line in another run, though it was renumbered or relabelled."""
        return json.dumps([self.given, str(self.table)], sort_keys=True)


@dataclass(frozen=True)
class Item:
    """`kind` is one of KINDS for a question, and otherwise the task."""

    set_name: str
    id: str
    prompt: Prompt
    kind: str
    expect: str | int | list[str] | None
    must_mention: list[list[str]]
    facts: list[str]
    pair: str
    reference: str

    def to_record(self) -> Record:
        """A line that `parse_item` reads back as this item."""
        table = self.prompt.table
        settings = {"players": table.players, "modules": sorted(table.modules), "edition": table.edition}
        labels = ("id", "kind", "expect", "must_mention", "facts", "pair", "reference")
        return self.prompt.given | settings | {name: getattr(self, name) for name in labels}


def parse_item(record: Record, set_name: str, fallback_id: str, table: Table) -> Item:
    """The item that a line describes. `table` supplies the settings that the line leaves out."""
    record = {name: value for name, value in record.items() if value not in (None, "")}
    table = table.updated(_whole(record.get("players")), record.get("modules"), _whole(record.get("edition")))
    prompt = Prompt(*_given(record), table)
    groups = _groups(record.get("must_mention", []))
    kind: str = prompt.task
    expect: str | int | list[str] | None
    if prompt.task == "question":
        kind, expect = _question_label(record, groups)
    elif prompt.task == "dispute":
        expect = [_verdict(value, "dispute") for value in _texts(record, "expect")]
        if len(expect) != len(prompt.given["claims"]):
            raise BadInput('"expect" needs one verdict for each claim.')
    else:
        expect = _verdict(record.get("expect", ""), prompt.task)
    id, pair, reference = record.get("id", fallback_id), record.get("pair", ""), record.get("reference", "")
    facts = _texts(record, "facts")
    return Item(set_name, str(id), prompt, kind, expect, groups, facts, str(pair), str(reference))


def _given(record: Record) -> tuple[Task, Record]:
    if "move" in record or "position" in record:
        if not isinstance(record.get("position"), dict):
            raise BadInput('A move needs "position", as a JSON object.')
        return "move", {"position": record["position"], "move": _text(record, "move")}
    if "claims" in record or "situation" in record:
        if not (claims := _texts(record, "claims")):
            raise BadInput('A dispute needs "claims".')
        return "dispute", {"situation": _text(record, "situation"), "claims": claims}
    question = _text(record, "question")
    if "answer" in record and _word(record.get("kind", "answer")) == "answer":
        return "answer", {"question": question, "answer": _text(record, "answer")}
    return "question", {"question": question, "history": _texts(record, "history")}


def _question_label(record: Record, groups: list[list[str]]) -> tuple[str, str | int | None]:
    label = str(record.get("expect", "")).strip()
    word, number = _word(label), _WHOLE_NUMBER.fullmatch(label)
    implied = "number" if number else word if word in STATUS_KINDS else "yesno" if word else "open"
    kind = _word(record.get("kind", implied)).replace("yes_no", "yesno")
    if kind not in KINDS:
        raise BadInput(f'"kind" cannot be {record["kind"]!r:.40}: use {", ".join(KINDS)}.')
    if kind == "yesno":
        if (answer := (_YES_NO | {"1": "yes", "0": "no"}).get(word)) is None:
            advice = "yes or no" if "kind" in record else "yes, no, a whole number or a status"
            raise BadInput(f'"expect" must be {advice}, not {label!r:.40}.')
        return kind, answer
    if kind == "number":
        if number is None:
            raise BadInput(f'"expect" must be a whole number, not {label!r:.40}.')
        return kind, int(number[1])
    if kind == "open" and not groups:
        raise BadInput('The question has no label: give "expect", or "must_mention" for an open one.')
    if word not in ("", kind):
        raise BadInput(f'"expect" {label!r:.40} does not fit the kind {kind}.')
    return kind, None


def _verdict(value: object, task: Task) -> str:
    if _word(value) not in VERDICTS[task]:
        raise BadInput(f'"expect" cannot be {value!r:.40} here: use {", ".join(VERDICTS[task])}.')
    return _word(value)


def _groups(value: object) -> list[list[str]]:
    entries: list[Any] = value if isinstance(value, list) else [value]
    groups = [[entry] if isinstance(entry, str) else entry for entry in entries]
    if not all(isinstance(g, list) and g and all(isinstance(w, str) and w for w in g) for g in groups):
        raise BadInput('"must_mention" must be groups of words, such as [["buy", "pay"], ["gold"]].')
    return [[word.lower() for word in group] for group in groups]


def _whole(value: object) -> object:
    # Spreadsheets and data frames write 2025 as 2025.0 when a column has gaps.
    number = _WHOLE_NUMBER.fullmatch(str(value))
    return int(number[1]) if number else value


def _word(value: object) -> str:
    return re.sub(r"[\s/-]+", "_", str(value).strip().lower())


def _text(record: Record, name: str) -> str:
    value = record.get(name)
    if not isinstance(value, str) or not value.strip():
        raise BadInput(f'The line needs "{name}", as text.')
    return value


def _texts(record: Record, name: str) -> list[str]:
    value = record.get(name, [])
    values = [value] if isinstance(value, str) else value
    if not isinstance(values, list) or not all(isinstance(text, str) for text in values):
        raise BadInput(f'"{name}" must be a list of texts.')
    return values
