"""The results as tables of text, which the terminal and the HTML report both show."""

import math
from dataclasses import dataclass

from ruleqa.evaluation.items import Record

_TASKS = {"question": "Questions", "dispute": "Disputes", "answer": "Answers to verify", "move": "Moves"}
_COLUMNS = ["lines", "right (95%)", "wrong (95%)", "missed", "declined"]
_CHECKS = {
    "wrong_when_verified": "Wrong among answers marked verified",
    "illegal_called_legal": "Illegal moves called legal",
    "pairs_right": "Near-miss pairs with both halves right",
    "true_quotes": "Quotes true to the corpus",
    "cited_first": "Deciding passage cited first",
    "first": "Deciding passage retrieved first",
    "top_five": "Deciding passage in the top five",
    "store_first": "From the store alone: first",
    "store_top_five": "From the store alone: top five",
}


@dataclass(frozen=True)
class Grid:
    """The first column holds names, and the rest figures."""

    header: list[str]
    rows: list[list[str]]


def systems_of(results: Record) -> dict[str, Record]:
    return {results["system"]: results, **results["baselines"]}


def headline(results: Record) -> str:
    counts = ", ".join(f"{results[name]:,} {name}" for name in ("right", "wrong", "missed", "declined"))
    crashes = f" Crashes, counted as wrong: {results['crashed']:,}." if results["crashed"] else ""
    return f"{results['system']}, of {results['total']:,}: {counts}.{crashes}"


def comparison_line(comparison: Record) -> str:
    return (
        "Against the earlier run, of {shared:,} in common: {changed:,} changed, {fixed:,} fixed, "
        "{broken:,} broken (p = {p_value:.2g})."
    ).format(**comparison)


def grids(results: Record) -> list[Grid]:
    """The systems side by side for each task, the breakdowns that say something, and the other checks."""
    systems, found = systems_of(results), []
    for task, title in _TASKS.items():
        tallies = {name: s["by"]["task"][task] for name, s in systems.items() if task in s["by"]["task"]}
        if tallies:
            found.append(Grid([title, *_COLUMNS], [_row(name, tally) for name, tally in tallies.items()]))
    for grouping in ("set", "kind", "module", "edition"):
        if len(groups := results["by"][grouping]) > 1:
            found.append(Grid([f"By {grouping}", *_COLUMNS], [_row(*group) for group in groups.items()]))
    shares = results | results["retrieval"]
    checks = [
        [title, f"{shares[key]['count']:,} of {shares[key]['of']:,}", _percent(shares[key])]
        for key, title in _CHECKS.items()
        if shares[key]["of"]
    ]
    times = [
        [f"{name}: {task}", *(f"{tally['seconds'][key] * 1000:,.1f} ms" for key in ("median", "p95"))]
        for name, system in systems.items()
        for task, tally in system["by"]["task"].items()
    ]
    stages = [[stage, f"{count:,}"] for stage, count in results["stages"].items()]
    found += [
        Grid(["Checks", "count", "share (95%)"], checks),
        Grid(["Time", "median", "95th percentile"], times),
        Grid(["Where failures arose", "lines"], stages),
    ]
    return [grid for grid in found if grid.rows]


def _percent(share: Record) -> str:
    # Rounded outward, or 1,000 of 1,000 would claim an interval of no width.
    low, high = math.floor(round(share["low"] * 100, 2)), math.ceil(round(share["high"] * 100, 2))
    return f"{share['rate']:.1%} ({low}-{high})"


def _row(name: str, tally: Record) -> list[str]:
    rates = [_percent(tally["rates"][outcome]) for outcome in ("right", "wrong")]
    return [name, f"{tally['total']:,}", *rates, f"{tally['missed']:,}", f"{tally['declined']:,}"]
