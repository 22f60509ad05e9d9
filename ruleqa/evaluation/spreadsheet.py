"""Turns a CSV file, as a spreadsheet saves it, into the records of a set."""

import csv
import io
import json
import re
from collections.abc import Iterator

from ruleqa.engine.table import BadInput
from ruleqa.evaluation.items import Record

_DELIMITERS = ",;\t|"
_SUBJECTS = {"question", "situation", "move"}
_LABELS = {"expect", "kind", "must_mention", "answer"}
_ALIASES = {"expected": "expect", "expected_answer": "expect", "module": "modules", "questions": "question"}
_HEADER_WITHIN = 30
# What parts the entries of a list in one cell. Sentences hold commas, so they take a bar or a line break.
_LISTS = {"history": r"[|\n]", "claims": r"[|\n]", "facts": r"[\s,;|]+", "modules": r"[,;|\n]"}


def read_rows(text: str, name: str) -> Iterator[tuple[int, Record]]:
    """Each row under the header, with its line number. Title rows and blank rows are skipped."""
    delimiter, header_line, header = _find_header(text, name)
    for column in header:
        if column and header.count(column) > 1:
            raise BadInput(f'{name}, line {header_line}: the column "{column}" is there twice.')
    for line, cells in _rows(text, delimiter, name, strict=True):
        if line <= header_line or not any(cells) or _columns(cells) == header:
            continue
        try:
            if any(cells[len(header) :]):
                raise BadInput(f"More cells than columns: put quotes round text that holds {delimiter!r}.")
            yield line, _record({c: cell for c, cell in zip(header, cells, strict=False) if c and cell})
        except BadInput as error:
            raise BadInput(f"{name}, line {line}: {error}") from None


def _find_header(text: str, name: str) -> tuple[str, int, list[str]]:
    # csv.Sniffer is misled by title rows and by commas in questions; the column names are not.
    for delimiter in _DELIMITERS:
        for _, (line, cells) in zip(range(_HEADER_WITHIN), _rows(text, delimiter, name), strict=False):
            columns = _columns(cells)
            if _SUBJECTS & set(columns) and _LABELS & set(columns):
                if "expect" not in columns:
                    # With no verdict to expect, "answer" can only be the label.
                    columns = ["expect" if column == "answer" else column for column in columns]
                return delimiter, line, columns
    raise BadInput(f'{name}, line 1: neither JSON Lines nor CSV with the columns "question" and "expect".')


def _rows(text: str, delimiter: str, name: str, strict: bool = False) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            if strict and reader.line_num > line and _never_closed(cells[-1], text):
                raise csv.Error("a quotation mark is never closed")
            yield line, [cell.strip() for cell in cells]
            line = reader.line_num + 1
    except csv.Error as error:
        raise BadInput(f"{name}, line {line}: not CSV: {error}.") from None


def _never_closed(cell: str, text: str) -> bool:
    # The reader's own strict mode would also refuse a harmless space after a closing quote.
    return bool(cell.strip()) and text.endswith('"' + cell.replace('"', '""'))


def _columns(cells: list[str]) -> list[str]:
    names = ["_".join(cell.lower().replace("-", " ").split()) for cell in cells]
    return [_ALIASES.get(name, name) for name in names]


def _record(cells: dict[str, str]) -> Record:
    lists = _LISTS | ({"expect": r"[\s,;|]+"} if "claims" in cells else {})
    record: Record = dict(cells)
    for column, cell in cells.items():
        if column == "position" or (column in (*lists, "must_mention") and cell.startswith("[")):
            try:
                record[column] = json.loads(cell)
            except (ValueError, RecursionError):
                raise BadInput(f'The "{column}" cell is not valid JSON.') from None
        elif column in lists:
            record[column] = _split(lists[column], cell)
        elif column == "must_mention":
            record[column] = [_split(r"\|", group) for group in _split(";", cell)]
    return record


def _split(pattern: str, cell: str) -> list[str]:
    return [part.strip() for part in re.split(pattern, cell) if part.strip()]
