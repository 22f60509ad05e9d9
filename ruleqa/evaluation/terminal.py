"""Shows a run's progress and results in the terminal."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich import box
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn
from rich.table import Table

from ruleqa.cli import screen
from ruleqa.evaluation.items import Record
from ruleqa.evaluation.tables import Grid, comparison_line, grids, headline

_COLOURS = {"right": "green", "wrong": "red", "missed": "yellow", "declined": "cyan"}


@contextmanager
def progress_bar(total: int) -> Iterator[Callable[[str], None]]:
    """Yields the function to call, with the system's name, after each line."""
    console = screen.stderr()
    columns = TextColumn("{task.description}"), BarColumn(), MofNCompleteColumn(), TimeRemainingColumn()
    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("loading", total=total)
        yield lambda name: bar.update(task, advance=1, description=name)


def show(results: Record, limit: int) -> None:
    """The failures come first, so that the figures are what stays on the screen."""
    console = screen.stdout()
    failures = results.get("failures", [])
    for failure in failures[:limit]:
        _show_failure(console, failure)
    if len(failures) > limit:
        console.print(f"Failures not shown: {len(failures) - limit:,}. See --failures, --json or --html.\n")
    for grid in grids(results):
        console.print(_table(grid), "")
    if comparison := results.get("comparison"):
        for line in comparison.get("lines", []):
            change = f"{line['was']} -> {line['outcome']}  {line['set']} {line['id']}: {line['text']:.200}"
            console.print(screen.plain(change, _COLOURS[line["outcome"]]))
        console.print(comparison_line(comparison))
    console.print(screen.plain(headline(results), "bold"))


def _show_failure(console: Console, failure: Record) -> None:
    title = "{outcome} ({stage})  {set} {id}: expected {expected}, got {got}".format(**failure)
    console.print(screen.plain(title, _COLOURS[failure["outcome"]]))
    details = {
        "asked": f"{failure['text']:.600} ({failure['table']})",
        "understood": "; ".join(failure["reading"]),
        "ruled": failure["ruling"],
        "cited": ", ".join(failure["cited"]),
        "deciding": ", ".join(failure["facts"]),
    }
    for name, text in details.items():
        if text:
            console.print(screen.plain(f"  {name}: {text}"))
    console.print()


def _table(grid: Grid) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for at, title in enumerate(grid.header):
        table.add_column(title, justify="right" if at else "left", overflow="fold", min_width=0 if at else 17)
    for row in grid.rows:
        table.add_row(*map(screen.plain, row))
    return table
