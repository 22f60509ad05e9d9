"""Terminal escape codes, which come along with text that is copied from a terminal or a log."""

import re

_ESCAPE = re.compile(
    r"""
      (?:\x1b\[|\x9b) [0-?]* [ -/]* [@-~]                   # colours and cursor moves
    | \x1b[\]PX^_] [^\x07\x1b]* (?:\x07|\x1b\\)             # window titles, links and the like
    """,
    re.VERBOSE,
)


def without_escapes(text: str) -> str:
    return _ESCAPE.sub("", text)
