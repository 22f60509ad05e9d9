"""The command from end to end, with a scripted referee so that every figure is known."""

import json
import re
import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import pytest
from typer.testing import CliRunner, Result

from ruleqa.cli.app import app
from ruleqa.engine.table import BadInput, Table
from ruleqa.evaluation import sets
from ruleqa.evaluation.systems import RefereeSystem
from ruleqa.ruling import ClaimRuling, Ruling, Settlement, Verification

HOSTILE = "[/bold] <script>document.title='hacked'</script> \x1b[2J"
LINES = [
    {"id": "crash", "question": "Boom?", "expect": "yes"},
    {"id": "wrong", "question": f"Secret {HOSTILE}?", "expect": "yes"},
    {"id": "declined", "question": "Mumble?", "expect": "yes"},
    *({"question": f"Question {n}?", "expect": "no"} for n in range(7)),
]


class Scripted:
    def retrieve(self, question: str, table: Table) -> list[str]:
        return ["B18"]

    def ask(self, question: str, table: Table, history: Sequence[str] = ()) -> Ruling:
        if question == "Boom?":
            raise KeyError("fuse")
        if question == "Mumble?":
            return Ruling("unsure", None, "Pardon?")
        return Ruling("answered", "yes" if history else "no", "So it is.", reading=["a pile of 3"])

    def dispute(self, situation: str, claims: Sequence[str], table: Table) -> Settlement:
        return Settlement(
            [ClaimRuling(c, "upheld" if situation in c else "rejected", "") for c in claims], "", ""
        )

    def verify(self, question: str, answer: str, table: Table) -> Verification:
        return Verification("confirmed" if answer == str(table.edition) else "refuted", "")


@pytest.fixture(autouse=True)
def folder(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(RefereeSystem, "referee", Scripted())
    write("set.jsonl", LINES)


def write(name: str, lines: Sequence[object]) -> None:
    Path(name).write_text("".join(json.dumps(line) + "\n" for line in lines))


def run(arguments: str) -> Result:
    return CliRunner().invoke(app, ["eval", *arguments.split()], catch_exceptions=False)


def results(arguments: str) -> Any:
    return json.loads(run(f"{arguments} --json").stdout)


def test_a_crash_counts_as_wrong_and_the_run_goes_on() -> None:
    found = results("set.jsonl --baseline always-yes,retrieval")
    counts = [found[name] for name in ("total", "right", "wrong", "missed", "declined", "crashed")]
    assert counts == [10, 7, 2, 0, 1, 1]
    assert (found["failures"][0]["stage"], found["failures"][0]["ruling"]) == ("crash", "KeyError: 'fuse'")
    assert list(found["baselines"]) == ["always-yes", "retrieval"]
    assert found["baselines"]["always-yes"]["right"] == 3


def test_every_task_reaches_its_part_of_the_referee() -> None:
    lines = [
        {"question": "And now?", "history": ["Earlier."], "expect": "yes"},
        {"situation": "red", "claims": ["A: blue", "B: red"], "expect": ["rejected", "upheld"]},
        {"question": "Which?", "answer": "2017", "edition": 2017, "expect": "confirmed"},
        {"position": {"supply": {"red": 3}}, "move": "take red red", "expect": "illegal"},
    ]
    write("mixed.jsonl", lines)
    found = results("mixed.jsonl --save run.json")
    assert (found["right"], len(found["by"]["task"])) == (4, 4)
    assert results("--rescore run.json") == found


def test_the_terminal_shows_failures_as_text_with_what_was_understood() -> None:
    shown = run("set.jsonl").stdout
    assert "[/bold] <script>" in shown and "\x1b" not in shown
    assert "understood: a pile of 3" in shown and "70.0% (39-90)" in shown


def test_a_saved_run_scores_the_same_without_a_referee(monkeypatch: pytest.MonkeyPatch) -> None:
    live = results("set.jsonl --save run.json --baseline always-yes")
    monkeypatch.setattr(RefereeSystem, "referee", None)
    assert results("--rescore run.json") == live
    write("mended.jsonl", [LINES[1] | {"expect": "no"}])
    mended = results("--rescore run.json mended.jsonl --compare run.json")
    assert (mended["total"], mended["right"], mended["comparison"]["fixed"]) == (1, 1, 0)


def test_runs_are_compared_line_by_line() -> None:
    run("set.jsonl --baselines-only --baseline always-yes --save yes.json")
    write("shuffled.jsonl", LINES[::-1])
    comparison = results("shuffled.jsonl --compare yes.json")["comparison"]
    assert (comparison["shared"], comparison["fixed"], comparison["broken"]) == (10, 7, 3)
    assert comparison["p_value"] == 352 / 1024
    assert {line["id"] for line in comparison["lines"][:3]} == {"crash", "wrong", "declined"}


@pytest.mark.parametrize("arguments", ["--blind", "eval/blind/set.jsonl", "--rescore run.json"])
def test_a_blind_run_never_shows_a_line(arguments: str, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(sets, "bundled", Path)
    Path("eval/blind").mkdir(parents=True)
    shutil.copy("set.jsonl", "eval/blind")
    run("--blind --save run.json")
    run("set.jsonl --baselines-only --baseline always-yes --save yes.json")
    arguments += " --compare yes.json --html page.html"
    for output in (
        run(arguments).output,
        run(f"{arguments} --json").output,
        Path("page.html").read_text("utf-8"),
    ):
        assert re.search('7 right|"right": 7', output) and not re.search("Secret|Boom|Mumble|fuse", output)


@pytest.mark.parametrize(
    ("gate", "status"),
    [
        *((f"--fail-under {rate}", 0) for rate in ("70", "70%", "0.7", "1%")),
        *((f"--fail-under {rate}", 1) for rate in ("71", "70.1%", ".71", "1")),
        *((f"--max-wrong {rate}", 0) for rate in ("20", "20%", "0.2")),
        *((f"--max-wrong {rate}", 1) for rate in ("19", "0.5%", "0", "1")),
    ],
)
def test_gates(gate: str, status: int) -> None:
    result = run(f"set.jsonl --json {gate}")
    assert (result.exit_code, len(json.loads(result.stdout)["breaches"])) == (status, status)


def test_easy_moves_do_not_carry_the_questions_through_a_gate() -> None:
    write("moves.jsonl", [{"position": {}, "move": "take red blue green", "expect": "legal"}] * 200)
    result = run("set.jsonl moves.jsonl --baselines-only --baseline always-yes --fail-under 90")
    assert result.exit_code == 1 and "3 of 10 (30.0%) worded lines" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("set.jsonl --fail-under 101", "takes a rate"),
        ("set.jsonl --max-wrong nan", "takes a rate"),
        ("set.jsonl --baseline oracle", "Unknown baseline"),
        ("set.jsonl --save set.jsonl", "overwrite"),
        ("set.jsonl --html nowhere/page.html", "no folder"),
        ("--rescore set.jsonl", "not a run"),
        ("--rescore future.json", "format 2"),
        ("--rescore damaged.json", "not a run"),
        ("--rescore run.json other.jsonl", "no reply"),
        ("other.jsonl --compare run.json", "no line in common"),
    ],
)
def test_bad_input_is_refused(arguments: str, message: str) -> None:
    run("set.jsonl --save run.json")
    write("future.json", [{"format": 2}])
    write("other.jsonl", [{"question": "New?", "expect": 1}])
    Path("damaged.json").write_text(Path("run.json").read_text().replace('"citations": []', '"citations": 1'))
    with pytest.raises(BadInput, match=message):
        run(arguments)


def test_the_report_filters_its_failures_and_fetches_nothing() -> None:
    if not (chromium := shutil.which("chromium")):
        pytest.skip("chromium is not installed")
    from playwright.sync_api import sync_playwright

    run("set.jsonl --baseline always-yes --html page.html")
    address, requests = Path("page.html").resolve().as_uri(), []
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page()
        page.on("request", lambda request: requests.append(request.url))
        page.goto(address)
        shown = page.locator(".failure:visible")
        assert (shown.count(), page.locator("svg circle").count()) == (3, 2)
        page.select_option("[name=outcome]", "wrong")
        assert shown.count() == 2
        page.fill("[type=search]", "SECRET")
        assert "<script>document.title" in shown.inner_text()
        assert page.title() == "ruleqa evaluation"
    assert requests == [address]
