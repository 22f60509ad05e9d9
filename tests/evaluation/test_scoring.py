from typing import Any

import pytest

from ruleqa.corpus import load_corpus
from ruleqa.engine.table import Table
from ruleqa.evaluation.items import parse_item
from ruleqa.evaluation.metrics import share, summarise
from ruleqa.evaluation.runs import Attempt
from ruleqa.evaluation.scoring import Mark

Fields = dict[str, Any]
YES = {"question": "Two reds from 4?", "expect": "yes", "facts": ["B18"]}
ZERO = {"question": "How many?", "expect": 0}
OPEN = {"question": "Gold?", "must_mention": [["buy", "Pay"], ["card"]], "facts": ["B18"]}
DISPUTE = {"situation": "s", "claims": ["A: a", "B: b"], "expect": ["upheld", "rejected"]}
ANSWER = {"question": "q", "answer": "a", "expect": "refuted"}
MOVE = {"position": {}, "move": "pass", "expect": "illegal"}


def mark(line: Fields, reply: Fields, seconds: float = 0.0, **attempt: Any) -> Mark:
    return Mark(parse_item(line, "set", "1", Table()), Attempt(reply, seconds, **attempt))


def said(answer: object = None, ruling: str = "", **more: Any) -> Fields:
    return {"status": "answered", "answer": answer, "ruling": ruling, **more}


def claims(*verdicts: str) -> Fields:
    return {"claims": [{"verdict": verdict} for verdict in verdicts]}


def citing(id: str, quote: str | None = None) -> list[Fields]:
    return [{"id": id, "quote": load_corpus().passages[id].text if quote is None else quote}]


@pytest.mark.parametrize(
    ("line", "reply", "outcome"),
    [
        (YES, said("yes"), "right"),
        (YES, said("no"), "wrong"),
        (YES, said(4), "wrong"),
        (YES, said(None, "Yes."), "missed"),
        (YES, {"status": "depends", "answer": "yes"}, "declined"),
        (ZERO, said(0), "right"),
        (ZERO, said("no"), "wrong"),
        (OPEN, said(None, "PAY for a card."), "right"),
        (OPEN, said(None, "Pay."), "missed"),
        (OPEN, said(None, "Pay " + "." * 600 + " card"), "missed"),
        (OPEN, {"status": "unsure", "ruling": "Pay for a card?"}, "declined"),
        ({"question": "q", "kind": "depends"}, {"status": "depends"}, "right"),
        ({"question": "q", "kind": "depends"}, {"status": "unsure"}, "declined"),
        ({"question": "q", "kind": "depends"}, said(), "wrong"),
        ({"question": "q", "kind": "out_of_scope"}, {"status": "unsure"}, "right"),
        (DISPUTE, claims("upheld", "rejected"), "right"),
        (DISPUTE, claims("unsure", "upheld"), "wrong"),
        (DISPUTE, claims("upheld", "depends"), "declined"),
        (DISPUTE, claims("upheld"), "declined"),
        (ANSWER, {"verdict": "confirmed"}, "wrong"),
        (ANSWER, {"verdict": "unchecked"}, "declined"),
        (MOVE, {"verdict": "illegal"}, "right"),
        (MOVE, {"verdict": "legal"}, "wrong"),
        (MOVE, {"verdict": "depends"}, "declined"),
    ],
)
def test_outcomes(line: Fields, reply: Fields, outcome: str) -> None:
    assert mark(line, reply).outcome == outcome


@pytest.mark.parametrize(
    ("line", "reply", "stage"),
    [
        (YES, said("no", retrieved=["B1", "B2", "B3", "B4", "B5", "B18"]), "retrieval"),
        (YES, said("no", retrieved=["B1", "B18"], citations=citing("B1")), "reading"),
        (YES, said("no", citations=citing("B18"), check="verified", reading=["taking 2"]), "reading"),
        (YES, said("no", citations=citing("B18"), check="verified", reading=["pile of 4"]), "engine"),
        (OPEN, said(None, "Pay.", citations=citing("B18")), "wording"),
        (MOVE, {"verdict": "legal"}, "engine"),
        (ZERO, said(1), "unknown"),
    ],
)
def test_stages(line: Fields, reply: Fields, stage: str) -> None:
    assert mark(line, reply).stage == stage


def test_a_rulings_rule_and_the_editions_components_decide_too() -> None:
    line = YES | {"facts": ["B18", "components#5"], "edition": 2017}
    assert mark(line, said()).deciding == {"B18", "R9", "K-cities-2017"}


@pytest.mark.parametrize(("count", "of", "low", "high"), [(81, 263, 0.2553, 0.3662), (0, 20, 0.0, 0.1611)])
def test_intervals_match_newcombes_worked_examples(count: int, of: int, low: float, high: float) -> None:
    assert (share(count, of)["low"], share(count, of)["high"]) == (low, high)


def test_each_measure_has_its_own_base() -> None:
    summary = summarise(
        [
            mark(
                YES | {"pair": "a"}, said("yes", check="verified", retrieved=["R9"], citations=citing("B18"))
            ),
            mark(YES | {"pair": "a"}, said("no", check="verified", retrieved=["B1", "B18"]), store=["B18"]),
            mark(ZERO | {"pair": "b"}, said(0, citations=citing("B18", "Take what you like."))),
            mark(ZERO | {"pair": "b", "modules": ["orient", "cities"]}, said(0)),
            mark(ZERO | {"pair": "half"}, {"status": "depends", "check": "verified"}),
            mark(MOVE, {"verdict": "legal"}),
            mark(MOVE | {"expect": "legal"}, {"verdict": "legal"}),
        ]
    )
    shares = summary | summary["retrieval"]
    expected = {
        "wrong_when_verified": (1, 2),
        "pairs_right": (1, 2),
        "true_quotes": (1, 2),
        "illegal_called_legal": (1, 1),
        "answered": (6, 7),
        "first": (1, 2),
        "top_five": (2, 2),
        "cited_first": (1, 2),
        "store_first": (1, 1),
    }
    assert {name: (shares[name]["count"], shares[name]["of"]) for name in expected} == expected
    assert {n: t["total"] for n, t in summary["by"]["module"].items()} == {
        "base": 4,
        "cities": 1,
        "orient": 1,
    }


def test_times() -> None:
    marks = [mark(YES, said(), seconds) for seconds in range(100, 0, -1)]
    assert summarise(marks)["seconds"] == {"median": 50.5, "p95": 95}
