"""`ruleqa check`, `moves` and `setup`: the engine alone, with no model or store."""

import json
from typing import Annotated, Any

import typer
from rich.text import Text

from ruleqa.cli import screen
from ruleqa.cli.batch import Record, run_batch, text_field
from ruleqa.cli.options import Batch, EditionOption, Json, Players, With, table_from
from ruleqa.engine.gems import in_words
from ruleqa.engine.table import BadInput, Table
from ruleqa.textfiles import read_text

PositionFile = Annotated[
    str | None,
    typer.Option(
        "--position",
        metavar="FILE",
        help="The position as JSON (- for standard input). What it leaves out is unknown.",
    ),
]

_POSITION_BYTES = 100_000
_STYLES = {"legal": "bold green", "illegal": "bold red", "impossible": "bold red"}


def check(
    move: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="MOVE", help="Such as: take red red, reserve deck 2, buy 4K pay 3 black 1 gold."
        ),
    ] = None,
    position: PositionFile = None,
    as_json: Json = False,
    batch: Batch = None,
    players: Players = None,
    modules: With = None,
    edition: EditionOption = None,
) -> None:
    """Say whether a move is legal in a position.

    Examples:
      ruleqa check "take red red" --position game.json
      ruleqa check "take red red blue"
      ruleqa check --batch moves.jsonl
    """
    from ruleqa.positions import check_move

    table = table_from(players, modules, edition)
    if batch is not None:
        if move or position is not None:
            raise BadInput("With --batch, each line has its own move and position: leave out the others.")
        run_batch(batch, table, _check_line)
        return
    if not move:
        raise BadInput('Give a move, such as: ruleqa check "take red red" --position game.json')
    result = check_move({} if position is None else _load(position), " ".join(move), table)
    if as_json:
        screen.print_json(result)
    else:
        screen.stdout().print(_verdict_text(result))


def moves(
    position: PositionFile = None,
    as_json: Json = False,
    players: Players = None,
    modules: With = None,
    edition: EditionOption = None,
) -> None:
    """List the actions that are legal in a position, and those that may be.

    Examples:
      ruleqa moves --position game.json
    """
    from ruleqa.positions import list_moves

    table = table_from(players, modules, edition)
    if position is None:
        raise BadInput("Give a position, such as: ruleqa moves --position game.json")
    result = list_moves(_load(position), table)
    if as_json:
        screen.print_json(result)
    elif result["impossible"]:
        screen.stdout().print(_verdict_text({"verdict": "impossible", "reasons": result["impossible"]}))
    else:
        screen.stdout().print(Text("\n").join(map(_move_text, result["moves"])))
        for key in result["unlisted"]:
            screen.stderr().print(f'The position lists no "{key}" cards, so moves on them are not shown.')


def setup(
    as_json: Json = False, players: Players = None, modules: With = None, edition: EditionOption = None
) -> None:
    """List what to set out for this table.

    Examples:
      ruleqa setup --players 3
      ruleqa setup --players 2 --with cities,orient
    """
    from ruleqa.positions import setup_checklist

    table = table_from(players, modules, edition)
    steps = setup_checklist(table)
    if as_json:
        screen.print_json({"table": str(table), "steps": steps})
        return
    lines = [Text(f"{number}. {step}") for number, step in enumerate(steps, 1)]
    screen.stdout().print(Text("\n").join([Text(f"Setup: {table}", style="bold"), *lines]))


def _check_line(record: Record, table: Table) -> Record:
    from ruleqa.positions import check_move

    if not isinstance(record.get("position"), dict):
        raise BadInput('The line needs "position", as an object; {} means that nothing is known.')
    return check_move(record["position"], text_field(record, "move"), table)


def _load(source: str) -> Any:
    name = "Standard input" if source == "-" else source
    if not (text := read_text(source, _POSITION_BYTES)).strip():
        raise BadInput(f"{name} is empty: write {{}} if nothing is known.")
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        raise BadInput(
            f"{name} is not JSON: {error.msg} (line {error.lineno}, column {error.colno})."
        ) from None
    except BadInput:
        raise
    except (ValueError, RecursionError):
        raise BadInput(f"{name} has a number out of range, or is nested too deeply.") from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    # JSON would keep the last silently, and the verdict would rest on half of what was written.
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise BadInput(f"The position gives {key!r:.40} twice.")
        found[key] = value
    return found


def _verdict_text(result: Record) -> Text:
    word = result["verdict"]
    lines = [Text(f"{word.capitalize()}.", style=_STYLES.get(word, "bold yellow"))]
    lines += [screen.plain(reason) for reason in result["reasons"]]
    if working := result.get("working"):
        width = max(len(line["label"]) for line in working)
        lines += [Text(), *(Text(f"  {line['label']:{width}}  {in_words(line['gems'])}") for line in working)]
    if citations := result.get("citations"):
        lines += [Text(), *(Text(f"{each['label']}: {each['quote']}", style="dim") for each in citations)]
    return Text("\n").join(lines)


def _move_text(entry: Record) -> Text:
    if entry["verdict"] == "legal":
        return Text(entry["move"])
    return Text.assemble(entry["move"], (f"  ({entry['verdict']}: {' '.join(entry['reasons'])})", "dim"))
