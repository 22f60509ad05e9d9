"""`--batch`: JSON Lines in, one JSON line out for each."""

import json
import math
from collections.abc import Callable
from typing import Any

from ruleqa.cli.screen import print_json
from ruleqa.engine.table import BadInput, Table
from ruleqa.textfiles import read_lines

Record = dict[str, Any]


def run_batch(source: str, table: Table, handle: Callable[[Record, Table], Record]) -> None:
    """Print `handle`'s result for each line, given the line and `table` with the line's own settings.

    BadInput from `handle` spoils only its line. Any other failure is the program's, and stops the run.
    """
    for number, line in enumerate(read_lines(source), 1):
        if isinstance(line, str) and not line.strip():
            continue
        record: Record = {}
        try:
            record = _parse(line)
            settings = table.updated(record.get("players"), record.get("modules"), record.get("edition"))
            result = handle(record, settings)
        except BadInput as error:
            print_json({"id": record.get("id"), "error": str(error), "line": number})
        else:
            print_json({"id": record["id"], **result} if "id" in record else result)


def text_field(record: Record, name: str) -> str:
    """A field that has to be there, as text."""
    value = record.get(name)
    if not isinstance(value, str):
        raise BadInput(f'The line needs "{name}", as a string.')
    return value


def _parse(line: str | BadInput) -> Record:
    if isinstance(line, BadInput):
        raise line
    try:
        record = json.loads(line, parse_float=_finite, parse_constant=_finite)
    except json.JSONDecodeError as error:
        raise BadInput(f"The line is not JSON: {error.msg} (column {error.colno}).") from None
    except (ValueError, RecursionError):
        raise BadInput("The line has a number out of range, or is nested too deeply.") from None
    if not isinstance(record, dict):
        raise BadInput("The line must be a JSON object, in braces.")
    return record


def _finite(text: str) -> float:
    # An id of NaN or Infinity could not be echoed as valid JSON.
    if not math.isfinite(number := float(text)):
        raise ValueError(text)
    return number
