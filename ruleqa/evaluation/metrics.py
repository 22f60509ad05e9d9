"""Figures over many marks. Each share carries its count, its base and its 95% interval."""

import math
import statistics
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence

from ruleqa.corpus import load_corpus
from ruleqa.evaluation.items import VERDICTS, Item, Record
from ruleqa.evaluation.scoring import OUTCOMES, TOP, Mark

_Z = 1.959964
_GROUPINGS: dict[str, Callable[[Item], list[str]]] = {
    "task": lambda item: [item.prompt.task],
    "set": lambda item: [item.set_name],
    "kind": lambda item: [item.kind],
    "module": lambda item: sorted(item.prompt.table.modules) or ["base"],
    "edition": lambda item: [str(item.prompt.table.edition)],
}


def share(count: int, of: int) -> Record:
    """Wilson's interval, which stays honest at 0 of 20 where the normal one has no width."""
    if not of:
        return {"count": 0, "of": 0, "rate": None, "low": None, "high": None}
    centre = (count + _Z**2 / 2) / (of + _Z**2)
    reach = _Z * math.sqrt(count * (of - count) / of + _Z**2 / 4) / (of + _Z**2)
    low, high = round(max(0.0, centre - reach), 4), round(min(1.0, centre + reach), 4)
    return {"count": count, "of": of, "rate": count / of, "low": low, "high": high}


def tally(marks: Sequence[Mark]) -> Record:
    counts = Counter(mark.outcome for mark in marks)
    return {
        "total": len(marks),
        **{outcome: counts[outcome] for outcome in OUTCOMES},
        "rates": {outcome: share(counts[outcome], len(marks)) for outcome in OUTCOMES},
        "answered": _share_of(_answered(mark) for mark in marks),
        "seconds": _times([mark.attempt.seconds for mark in marks]),
    }


def summarise(marks: Sequence[Mark]) -> Record:
    """Everything that is reported about one system, but for the failures themselves."""
    questions = [mark for mark in marks if mark.item.prompt.task == "question"]
    verified = [m for m in questions if _answered(m) and m.attempt.reply.get("check") == "verified"]
    illegal = [mark for mark in marks if mark.item.prompt.task == "move" and mark.item.expect == "illegal"]
    return tally(marks) | {
        "crashed": sum(bool(mark.attempt.error) for mark in marks),
        "wrong_when_verified": _share_of(mark.outcome == "wrong" for mark in verified),
        "illegal_called_legal": _share_of(mark.verdicts == ["legal"] for mark in illegal),
        "pairs_right": _pairs(marks),
        "true_quotes": _share_of(_is_true(citation) for mark in marks for citation in mark.citations),
        "retrieval": _retrieval([mark for mark in questions if mark.deciding]),
        "stages": dict(Counter(mark.stage for mark in marks if mark.outcome != "right").most_common()),
        "by": {name: _breakdown(marks, name) for name in _GROUPINGS},
    }


def _share_of(hits: Iterable[bool]) -> Record:
    counts = Counter(hits)
    return share(counts[True], counts.total())


def _answered(mark: Mark) -> bool:
    if mark.item.prompt.task == "question":
        return mark.attempt.reply.get("status") == "answered"
    return any(verdict in VERDICTS[mark.item.prompt.task][:2] for verdict in mark.verdicts)


def _times(seconds: list[float]) -> Record:
    ranked = sorted(seconds)
    return {"median": statistics.median(ranked), "p95": ranked[math.ceil(0.95 * len(ranked)) - 1]}


def _pairs(marks: Sequence[Mark]) -> Record:
    pairs = defaultdict(list)
    for mark in marks:
        if mark.item.pair:
            pairs[mark.item.set_name, mark.item.pair].append(mark.outcome == "right")
    return _share_of(all(halves) for halves in pairs.values() if len(halves) > 1)


def _is_true(citation: Record) -> bool:
    passage = load_corpus().passages.get(citation["id"])
    return bool(passage and citation["quote"].strip() and citation["quote"] in passage.text)


def _retrieval(marks: Sequence[Mark]) -> Record:
    stored = [(mark, mark.attempt.store) for mark in marks if mark.attempt.store is not None]
    return {
        "first": _share_of(_finds(mark, mark.retrieved[:1]) for mark in marks),
        "top_five": _share_of(_finds(mark, mark.retrieved[:TOP]) for mark in marks),
        "cited_first": _share_of(_finds(mark, mark.cited[:1]) for mark in marks),
        "store_first": _share_of(_finds(mark, ids[:1]) for mark, ids in stored),
        "store_top_five": _share_of(_finds(mark, ids[:TOP]) for mark, ids in stored),
    }


def _finds(mark: Mark, ids: list[str]) -> bool:
    return not mark.deciding.isdisjoint(ids)


def _breakdown(marks: Sequence[Mark], grouping: str) -> dict[str, Record]:
    groups = defaultdict(list)
    for mark in marks:
        # A thousand base-game moves would drown what the worded lines say about a module or edition.
        if mark.item.prompt.task != "move" or grouping not in ("module", "edition"):
            for name in _GROUPINGS[grouping](mark.item):
                groups[name].append(mark)
    return {name: tally(groups[name]) for name in sorted(groups)}
