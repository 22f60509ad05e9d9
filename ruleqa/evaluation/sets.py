"""Finds and reads sets of labelled lines."""

import json
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from ruleqa.engine.files import bundled
from ruleqa.engine.table import BadInput, Table
from ruleqa.evaluation.items import Item, Record, parse_item
from ruleqa.evaluation.spreadsheet import read_rows
from ruleqa.textfiles import read_text


def bundled_sets(blind: bool = False) -> list[Path]:
    """The development sets, or the blind ones."""
    return sorted((bundled("eval") / ("blind" if blind else "dev")).glob("*.jsonl"))


def is_blind(path: Path) -> bool:
    return path.resolve() in {known.resolve() for known in bundled_sets(blind=True)}


def load_sets(paths: Sequence[Path], table: Table | None = None) -> list[Item]:
    """Every line of the files. The first faulty one raises BadInput with its file and line."""
    paths = list(dict.fromkeys(paths))
    stems = [path.stem for path in paths]
    return [
        item
        for path in paths
        for item in _load(path, path.stem if stems.count(path.stem) == 1 else str(path), table or Table())
    ]


def _load(path: Path, set_name: str, table: Table) -> list[Item]:
    text = read_text(path)
    is_json = path.suffix.lower() in (".jsonl", ".ndjson", ".json") or re.match(r"\s*(\{|$)", text)
    items = []
    for line, record in (_json_lines if is_json else read_rows)(text, str(path)):
        try:
            items.append(parse_item(record, set_name, f"line {line}", table))
        except BadInput as error:
            raise BadInput(f"{path}, line {line}: {error}") from None
    if not items:
        raise BadInput(f"{path} holds no questions.")
    return items


def _json_lines(text: str, name: str) -> Iterator[tuple[int, Record]]:
    # Not splitlines, which also breaks at separators that JSON allows inside a string.
    for number, line in enumerate(text.split("\n"), 1):
        if not line.strip():
            continue
        try:
            record = json.loads(line.lstrip("\ufeff"))
        except (ValueError, RecursionError) as error:
            cause = error.msg if isinstance(error, json.JSONDecodeError) else "too long or too deeply nested"
            raise BadInput(f"{name}, line {number}: not JSON ({cause}). Write one object a line.") from None
        if not isinstance(record, dict):
            raise BadInput(f"{name}, line {number}: each line must be one JSON object, in braces.")
        yield number, record
