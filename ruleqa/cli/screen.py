"""Writes to the terminal, or to whatever stands in for it."""

import io
import json
import os
import re
import sys
from typing import TextIO

from rich.console import Console
from rich.text import Text

from ruleqa.escapes import without_escapes

# Controls but for tab and newline, direction overrides, and undecodable bytes.
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def stdout() -> Console:
    """The console for results. It reads no markup: style with rich's Text."""
    return _console(sys.stdout)


def stderr() -> Console:
    """The console for progress, warnings and errors."""
    return _console(sys.stderr)


def plain(text: str, style: str = "") -> Text:
    """Someone's words, made safe to show: no control or escape codes, and never read as markup."""
    return Text(_UNPRINTABLE.sub("", without_escapes(text)), style=style)


def print_json(value: object) -> None:
    """One line of JSON, flushed. It is pure ASCII, so any terminal encoding carries it."""
    print(json.dumps(value), flush=True)


def _console(stream: TextIO) -> Console:
    if isinstance(stream, io.TextIOWrapper) and stream.errors != "replace":
        stream.reconfigure(errors="replace")
    return Console(
        file=stream,
        markup=False,
        emoji=False,
        highlight=False,
        # Line breaks of our own would split what a script greps for.
        soft_wrap=not (stream and stream.isatty()),
        color_system=None if os.environ.get("NO_COLOR") else "auto",
    )
