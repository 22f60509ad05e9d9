"""A run's results as one JSON object, from which the terminal tables and the HTML report are drawn."""

import math
from collections.abc import Sequence

from ruleqa.corpus import load_corpus
from ruleqa.engine.table import BadInput
from ruleqa.evaluation.items import Record
from ruleqa.evaluation.metrics import summarise
from ruleqa.evaluation.runs import Run
from ruleqa.evaluation.scoring import TOP, Mark, mark_run

_WORST_FIRST = ("wrong", "missed", "declined", "right")


def results_of(run: Run, earlier: Run | None = None) -> Record:
    """The figures of the system under test, with its baselines. A blind run names no line."""
    (name, marks), *baselines = mark_run(run).items()
    results = summarise(marks) | {
        "system": name,
        "about": run.about,
        "blind": run.blind,
        "baselines": {baseline: summarise(theirs) for baseline, theirs in baselines},
        "warnings": _warnings(run),
    }
    if not run.blind:
        failed = [mark for mark in marks if mark.outcome != "right"]
        failed.sort(key=lambda mark: _WORST_FIRST.index(mark.outcome))
        results["failures"] = [_failure(mark) for mark in failed]
    if earlier:
        before = next(iter(mark_run(earlier).values()))
        results["comparison"] = _comparison(before, marks, run.blind or earlier.blind)
    return results


def _warnings(run: Run) -> list[str]:
    corpus, warnings = load_corpus(), []
    if run.about.get("corpus") != corpus.fingerprint:
        warnings.append("The corpus has changed since this run: its quotes are checked against the new text.")
    facts = {fact for item in run.items for fact in item.facts if not fact.startswith("components#")}
    if unknown := sorted(facts - corpus.passages.keys()):
        warnings.append(f"These facts name no passage, and are ignored: {', '.join(unknown[:10])}.")
    return warnings


def _line(mark: Mark) -> Record:
    item = mark.item
    return {
        "set": item.set_name,
        "id": item.id,
        "kind": item.kind,
        "text": item.prompt.text,
        "table": str(item.prompt.table),
        "outcome": mark.outcome,
        "expected": mark.expected,
        "got": mark.got,
    }


def _failure(mark: Mark) -> Record:
    reply = mark.attempt.reply
    words = [text for part in mark.parts for text in (part.get("ruling"), *part.get("reasons", [])) if text]
    return _line(mark) | {
        "stage": mark.stage,
        "ruling": mark.attempt.error or " ".join(map(str, words)),
        "reference": mark.item.reference,
        "facts": mark.item.facts,
        "cited": mark.cited,
        "retrieved": mark.retrieved[:TOP],
        "check": reply.get("check"),
        **{name: reply.get(name, []) for name in ("reading", "assumed", "needs")},
    }


def _comparison(before: Sequence[Mark], after: Sequence[Mark], blind: bool) -> Record:
    attempts = {mark.item.prompt.key: mark.attempt for mark in before}
    # Both replies are marked against today's label, so that mending a label does not pass for progress.
    pairs = [(Mark(m.item, attempts[m.item.prompt.key]), m) for m in after if m.item.prompt.key in attempts]
    if not pairs:
        raise BadInput("The run to compare with has no line in common with this one.")
    changed = [(old, new) for old, new in pairs if old.outcome != new.outcome]
    fixed = sum(new.outcome == "right" for _, new in changed)
    broken = sum(old.outcome == "right" for old, _ in changed)
    comparison: Record = {
        "shared": len(pairs),
        "changed": len(changed),
        "fixed": fixed,
        "broken": broken,
        "p_value": _sign_test(fixed, broken),
    }
    if not blind:
        changed.sort(key=lambda pair: _WORST_FIRST.index(pair[1].outcome))
        comparison["lines"] = [_line(new) | {"was": old.outcome, "had": old.got} for old, new in changed]
    return comparison


def _sign_test(fixed: int, broken: int) -> float:
    """McNemar's exact test: the chance of so uneven a split if neither run is the better."""
    tail = sum(math.comb(fixed + broken, k) for k in range(min(fixed, broken) + 1))
    return min(1.0, 2 * tail / (1 << (fixed + broken)))
