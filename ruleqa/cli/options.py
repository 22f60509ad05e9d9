"""The options that several commands share. Each defaults to None, or False for a flag."""

from typing import Annotated

import typer

from ruleqa.engine.table import MODULES, Table

_TABLE = "Table settings"

# The settings arrive as text so that flags and batch lines get the same checks and messages.
Players = Annotated[
    str | None,
    typer.Option("--players", metavar="2..4", help="How many are playing.", rich_help_panel=_TABLE),
]
With = Annotated[
    list[str] | None,
    typer.Option(
        "--with",
        metavar="MODULE",
        help=f"A module in play: {', '.join(MODULES)}. Repeat it, or use commas.",
        autocompletion=lambda: list(MODULES),
        rich_help_panel=_TABLE,
    ),
]
EditionOption = Annotated[
    str | None,
    typer.Option(
        "--edition",
        metavar="2025|2017",
        help="2025, the default: the 2024 rulebook with The Silk Road and The Sun Never Sets. "
        "2017: the 2014 rulebook with Cities of Splendor.",
        rich_help_panel=_TABLE,
    ),
]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]
Batch = Annotated[
    str | None,
    typer.Option(
        "--batch",
        metavar="FILE",
        help="Read JSON Lines (- for standard input) and write a JSON line for each.",
    ),
]
Llm = Annotated[
    str | None,
    typer.Option(
        "--llm",
        envvar="RULEQA_LLM",
        metavar="PROVIDER:MODEL",
        help="Let a language model draft the answer, for the engine to check.",
    ),
]


def table_from(players: str | None, modules: list[str] | None, edition: str | None) -> Table:
    """The table that the flags describe. A bad one raises BadInput."""
    return Table.of(players, modules, edition)
