"""`ruleqa eval`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ruleqa.cli import options, screen
from ruleqa.cli.process import ignore_dotenv
from ruleqa.engine.table import BadInput, Table

if TYPE_CHECKING:
    from ruleqa.evaluation.runs import Run


def _option(flag: str, metavar: str, help: str) -> Any:
    return typer.Option(flag, metavar=metavar, help=help)


Files = Annotated[
    list[Path] | None,
    typer.Argument(metavar="FILE", help="JSON Lines or CSV. By default, the development sets."),
]
Blind = Annotated[bool, typer.Option("--blind", help="Run the blind sets, and show totals only.")]
Baselines = Annotated[
    list[str] | None,
    _option(
        "--baseline", "NAME", "Also run always-yes, retrieval or plain-rag (slow). Repeat or use commas."
    ),
]
BaselinesOnly = Annotated[bool, typer.Option("--baselines-only", help="Leave the referee out.")]
Save = Annotated[Path | None, _option("--save", "RUN", "Save the replies to this file.")]
Rescore = Annotated[
    Path | None,
    _option("--rescore", "RUN", "Score a saved run instead of running; against FILE's labels, if given."),
]
Compare = Annotated[Path | None, _option("--compare", "RUN", "List what has changed since a saved run.")]
Html = Annotated[Path | None, _option("--html", "FILE", "Write a report with charts and every failure.")]
Failures = Annotated[int, typer.Option("--failures", metavar="N", min=0, help="How many failures to print.")]
FailUnder = Annotated[
    str | None, _option("--fail-under", "RATE", "Exit with 1 if a smaller share is right: 90, 90% or 0.9.")
]
MaxWrong = Annotated[
    str | None, _option("--max-wrong", "RATE", "Exit with 1 if a larger share is wrong: 2, 2% or 0.02.")
]


def evaluate(
    files: Files = None,
    blind: Blind = False,
    baselines: Baselines = None,
    baselines_only: BaselinesOnly = False,
    save: Save = None,
    rescore: Rescore = None,
    compare: Compare = None,
    html: Html = None,
    failures: Failures = 10,
    fail_under: FailUnder = None,
    max_wrong: MaxWrong = None,
    llm: options.Llm = None,
    as_json: options.Json = False,
    players: options.Players = None,
    modules: options.With = None,
    edition: options.EditionOption = None,
) -> None:
    """Measure accuracy on labelled questions, disputes, answers and moves.

    Examples:
      ruleqa eval --baseline always-yes,retrieval --html report.html
      ruleqa eval mine.csv --fail-under 90% --max-wrong 2%
      ruleqa eval --compare before.json --save after.json
    """
    from ruleqa.evaluation import terminal
    from ruleqa.evaluation.gates import Gates
    from ruleqa.evaluation.results import results_of
    from ruleqa.evaluation.runs import load_run, save_run

    # Whatever can be refused is refused before the minutes that a run may take.
    gates = Gates.of(fail_under, max_wrong)
    table = options.table_from(players, modules, edition)
    files = files or []
    _check_output(save, files)
    _check_output(html, [path for path in (*files, save, rescore, compare) if path])
    earlier = load_run(compare) if compare else None
    if rescore and (baselines or baselines_only):
        raise BadInput("--rescore runs nothing, so it takes no baseline: it scores those that were saved.")
    if rescore:
        run = _rescored(rescore, files, blind, table)
    else:
        run = _run(files, blind, table, baselines or [], baselines_only, llm)
    if save:
        save_run(run, save)

    results = results_of(run, earlier)
    results["breaches"] = gates.breaches(results)
    if html:
        from ruleqa.evaluation.report import write_report

        write_report(results, html)
    if as_json:
        screen.print_json(results)
    else:
        terminal.show(results, failures)
    for warning in results["warnings"]:
        screen.stderr().print(screen.plain(f"Warning: {warning}", "yellow"))
    for breach in results["breaches"]:
        screen.stderr().print(screen.plain(f"Failed: {breach}", "red"))
    if results["breaches"]:
        raise typer.Exit(1)


def _run(
    files: list[Path], blind: bool, table: Table, baselines: list[str], baselines_only: bool, llm: str | None
) -> "Run":
    from ruleqa.evaluation.runs import run_systems
    from ruleqa.evaluation.sets import bundled_sets, is_blind, load_sets
    from ruleqa.evaluation.systems import choose_systems
    from ruleqa.evaluation.terminal import progress_bar

    systems = choose_systems(baselines, llm, referee=not baselines_only)
    if not (paths := files or bundled_sets(blind)):
        raise BadInput("This copy of ruleqa has no such sets: name a FILE.")
    items = load_sets(paths, table)
    ignore_dotenv()
    with progress_bar(len(items) * len(systems)) as advance:
        return run_systems(systems, items, blind or any(map(is_blind, paths)), llm, advance)


def _rescored(path: Path, files: list[Path], blind: bool, table: Table) -> "Run":
    from dataclasses import replace

    from ruleqa.evaluation.runs import load_run
    from ruleqa.evaluation.sets import load_sets

    run = load_run(path)
    run = replace(run, blind=run.blind or blind)
    return run.relabelled(load_sets(files, table)) if files else run


def _check_output(path: Path | None, others: list[Path]) -> None:
    if path is None:
        return
    if path.is_dir():
        raise BadInput(f"{path} is a folder: name a file to write.")
    if not path.parent.is_dir():
        raise BadInput(f"Cannot write {path}: there is no folder {path.parent}.")
    if path.resolve() in {other.resolve() for other in others}:
        raise BadInput(f"Writing {path} would overwrite another file of this command.")
