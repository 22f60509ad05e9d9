"""`ruleqa chat`: the referee stays at the table for the evening."""

import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from ruleqa.cli import showing
from ruleqa.cli.options import EditionOption, Json, Llm, Players, With, table_from
from ruleqa.cli.referee_commands import referee
from ruleqa.cli.screen import plain, print_json, stderr, stdout
from ruleqa.engine.table import BadInput, Table
from ruleqa.limits import MOST_HISTORY
from ruleqa.ruling import Ruling
from ruleqa.textfiles import read_lines

if TYPE_CHECKING:
    from ruleqa.referee import Referee

_HELP = """Ask in your own words, follow up, or set the table: "three of us, with strongholds, the old box".
  /players 3   /with cities,orient (or /with none)   /edition 2017   /table   /setup
  /why  explains the last ruling    /new  forgets the last numbers    /quit  or Ctrl-D leaves"""
_QUIT = ("/quit", "/exit", "/q", "quit", "exit")


@dataclass
class _Chat:
    """`history` goes to the referee just as a batch line's does. `opening` is the table before it."""

    referee: "Referee"
    opening: Table
    as_json: bool
    history: list[str] = field(default_factory=list)
    last: Ruling | None = None

    @property
    def table(self) -> Table:
        return self.referee.table_after(self.history, self.opening)

    def hear(self, line: str) -> None:
        if line.startswith("/"):
            name, _, value = line[1:].partition(" ")
            self._say(self._command(name.lower(), value.strip()))
            return
        before = self.table
        self.last = ruling = self.referee.ask(line, self.opening, self.history)
        if len(self.history) == MOST_HISTORY:
            self.opening = self.referee.table_after([self.history.pop(0)], self.opening)
        self.history.append(line)
        if self.as_json:
            print_json(ruling.to_dict())
        elif ruling.status == "unsure" and "?" not in line and (self.table != before or not ruling.citations):
            self._say(f"Table: {self.table}.")
        else:
            showing.show_ruling(ruling)
            if ruling.needs:
                like = f' (say "{ruling.replies[-1]}", for example)' if ruling.replies else ""
                self._say(f"Tell me {ruling.needs[0]}{like}.")

    def _command(self, name: str, value: str) -> str:
        table = self.table
        if name in ("players", "edition"):
            self.opening, self.history = table.updated(**{name: value}), []
        elif name == "with":
            modules = "" if value.lower() in ("none", "base") else value
            self.opening, self.history = table.updated(modules=modules), []
        elif name == "new":
            self.opening, self.history = table, []
        elif name == "why":
            return "\n".join(self.last.explanation) if self.last else "Nothing has been asked yet."
        elif name == "setup":
            from ruleqa.positions import setup_checklist

            return "\n".join(f"{number}. {step}" for number, step in enumerate(setup_checklist(table), 1))
        elif name == "help":
            return _HELP
        elif name != "table":
            raise BadInput(f"There is no command /{name[:20]}. Try /help.")
        return f"Table: {self.table}."

    def _say(self, text: str) -> None:
        (stderr if self.as_json else stdout)().print(plain(text, "cyan"))


def chat(
    players: Players = None,
    modules: With = None,
    edition: EditionOption = None,
    as_json: Json = False,
    llm: Llm = None,
) -> None:
    """Keep the referee open, with follow-up questions. /help lists its commands."""
    table = table_from(players, modules, edition)
    evening = _Chat(referee(llm), table, as_json)
    typed = sys.stdin.isatty() and sys.stdout.isatty()
    if typed:
        evening.hear("/help")
    for line in _typed_lines(lambda: str(evening.table)) if typed else read_lines("-"):
        try:
            if isinstance(line, BadInput):
                raise line
            if line.strip().lower() in _QUIT:
                return
            if line.strip():
                evening.hear(line.strip())
        except BadInput as error:
            stderr().print(plain(f"Error: {error}", "red"))


def _typed_lines(toolbar: Callable[[], str]) -> Iterator[str]:
    from prompt_toolkit import PromptSession

    session: PromptSession[str] = PromptSession()
    while True:
        try:
            yield session.prompt("\n> ", bottom_toolbar=f" {toolbar()}   /help")
        except KeyboardInterrupt:
            continue
        except EOFError:
            return
