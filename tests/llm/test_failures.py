import json
import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path

import pytest
from typer.testing import CliRunner

from ruleqa import BadInput, Referee
from ruleqa.cli.app import app
from ruleqa.llm import Model
from ruleqa.llm.providers import PROVIDERS
from tests.llm.server import KEY, LLM, Server, Step, form, stall, trickle

PAIR = "Can I take two red gems if there are 3 left in the pile?"


@pytest.mark.parametrize(
    ("step", "cause", "requests"),
    [
        (401, "refused the API key", 1),
        (404, "not found", 1),
        (400, "rejected the request", 1),
        (429, "rate limit", 3),
        (503, "server error", 3),
        ("  \n", "empty", 1),
        (None, "empty", 1),
        ("<think>Yes, surely", "empty", 1),
        ("No. " * 2000, "far too long", 1),
        (lambda handler: handler.send("{not json"), "malformed", 1),
        (lambda handler: handler.send('{"choices": []}'), "malformed", 1),
        (lambda handler: handler.send(json.dumps({"error": KEY})), "malformed", 1),
        (lambda handler: handler.send(f"<p>{KEY}", kind="text/html"), "malformed", 1),
        (lambda handler: None, "connection failed", 1),
    ],
    ids=lambda value: str(value)[:20] if not callable(value) else "raw",
)
def test_a_failure_gives_one_warning_and_the_offline_answer(
    referee: Referee, assisted: Referee, server: Server, step: Step, cause: str, requests: int
) -> None:
    server.says(step)
    ruling = assisted.ask(PAIR)
    assert replace(ruling, warnings=[]) == referee.ask(PAIR)
    assert len(ruling.warnings) == 1 and cause in ruling.warnings[0] and KEY not in ruling.warnings[0]
    assert server.keys == [f"Bearer {KEY}"] * requests


@pytest.mark.usefixtures("assisted")
@pytest.mark.parametrize("step", [stall, trickle])
def test_a_slow_server_is_left_and_then_rested(
    server: Server, monkeypatch: pytest.MonkeyPatch, step: Step
) -> None:
    monkeypatch.setenv("RULEQA_LLM_TIMEOUT", "1")
    server.says(step)
    referee, start = Referee(LLM), time.monotonic()
    assert all("timed out after 1 s" in referee.ask(PAIR).warnings[0] for _ in range(5))
    assert time.monotonic() - start < 15 and len(server.prompts) == 2


def test_a_refused_connection_is_named(assisted: Referee, server: Server) -> None:
    server.stop()
    assert "connection refused" in assisted.ask(PAIR).warnings[0]


@pytest.mark.usefixtures("baffled")
def test_a_passing_failure_is_retried(assisted: Referee, server: Server) -> None:
    server.says(429, 500, form("take", take="two red", pile="3"))
    ruling = assisted.ask(PAIR)
    assert (ruling.answer, ruling.warnings) == ("no", [])


def test_a_bad_key_is_tried_again_only_after_a_rest(
    assisted: Referee, server: Server, monkeypatch: pytest.MonkeyPatch
) -> None:
    server.says(401)
    assert all("refused the API key" in assisted.ask(PAIR).warnings[0] for _ in range(3))
    assert len(server.prompts) == 1
    monkeypatch.setattr("ruleqa.llm.model.REST_SECONDS", 0)
    assisted.ask(PAIR)
    assert len(server.prompts) == 2


def test_a_local_server_needs_no_key(
    assisted: Referee, server: Server, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.delenv("OPENAI_API_KEY")
    server.says(400)
    assisted.ask(PAIR)
    assert server.keys == ["Bearer none"]


@pytest.mark.usefixtures("assisted")
@pytest.mark.parametrize(
    "step", [401, f"No. The key is {KEY}.", f"No. [{KEY}]", form(KEY), f"No. \x1b[2J{KEY}"]
)
def test_keys_reach_no_output_and_no_saved_run(server: Server, tmp_path: Path, step: Step) -> None:
    server.says(step)
    questions, saved = tmp_path / "set.jsonl", tmp_path / "run.json"
    questions.write_text(json.dumps({"question": PAIR, "expect": "no"}))
    for command in (
        ["eval", str(questions), "--json", "--save", str(saved)],
        ["ask", PAIR, "--explain"],
        ["ask", "--batch", str(questions)],
    ):
        result = CliRunner().invoke(app, [*command, "--llm", LLM])
        assert result.exit_code == 0
        assert KEY[:16] not in result.output + saved.read_text() and "\x1b[2J" not in result.output
    assert len(server.keys) >= 2


@pytest.mark.parametrize("spec", ["gpt-4o", "openai:", "groq:llama", ":x"])
def test_a_bad_name_is_refused(spec: str) -> None:
    with pytest.raises(BadInput, match="PROVIDER:MODEL"):
        Referee(spec)


@pytest.mark.parametrize("provider", PROVIDERS)
def test_a_missing_extra_is_named(provider: str, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setitem(sys.modules, f"langchain_{provider}", None)
    with pytest.raises(BadInput, match=rf'pip install "\.\[{provider}\]"'):
        Referee(f"{provider}:some:model")


@pytest.mark.parametrize("seconds", ["soon", "0", "nan", "inf"])
def test_a_bad_time_limit_is_refused(seconds: str, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("RULEQA_LLM_TIMEOUT", seconds)
    with pytest.raises(BadInput, match="RULEQA_LLM_TIMEOUT"):
        Model(LLM)


@pytest.mark.usefixtures("referee")
def test_nothing_is_loaded_or_sent_unless_a_model_is_named(server: Server) -> None:
    code = f"import sys, ruleqa; ruleqa.Referee().ask({PAIR!r}); sys.exit('ruleqa.llm' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
    assert server.prompts == []
