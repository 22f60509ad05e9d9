"""The HTML report: one file that fetches nothing."""

from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from ruleqa.evaluation.items import Record
from ruleqa.evaluation.scoring import OUTCOMES
from ruleqa.evaluation.tables import comparison_line, grids, headline, systems_of


def write_report(results: Record, path: Path) -> None:
    environment = Environment(
        loader=PackageLoader("ruleqa.evaluation"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    # The charts set the systems side by side on the same lines, and every baseline takes questions.
    tasks = results["by"]["task"]
    task = "question" if "question" in tasks else next(iter(tasks))
    by_task = {name: system["by"]["task"] for name, system in systems_of(results).items()}
    page = environment.get_template("report.html").render(
        results=results,
        headline=headline(results),
        grids=grids(results),
        task=task,
        charted={name: tallies[task] for name, tallies in by_task.items() if task in tallies},
        outcomes=OUTCOMES,
        comparison_line=comparison_line,
    )
    path.write_text(page, encoding="utf-8", errors="replace")
