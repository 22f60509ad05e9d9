"""Limits on input, far above real use, so that a mistake is refused at once."""

from collections.abc import Sequence

from ruleqa.engine.table import BadInput
from ruleqa.escapes import without_escapes

MOST_CHARACTERS = 2000
MOST_HISTORY = 100
MOST_CLAIMS = 12


def checked_text(text: object, name: str) -> str:
    if not isinstance(text, str):
        raise BadInput(f"The {name} must be text.")
    if len(text) > MOST_CHARACTERS:
        raise BadInput(f"The {name} has {len(text):,} characters, and the limit is {MOST_CHARACTERS:,}.")
    # The digits of a colour code would be read as counts.
    if not (text := without_escapes(text).strip()):
        raise BadInput(f"The {name} is empty.")
    return text


def checked_lines(lines: object, name: str, most: int) -> list[str]:
    """A list of texts, without the blank ones."""
    if isinstance(lines, str) or not isinstance(lines, Sequence):
        raise BadInput(f"The {name} must be a list of texts.")
    if len(lines) > most:
        raise BadInput(f"The {name} may have {most} entries at most, not {len(lines):,}.")
    return [
        checked_text(line, f"entry in the {name}")
        for line in lines
        if not isinstance(line, str) or without_escapes(line).strip()
    ]
