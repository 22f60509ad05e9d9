"""What people paste in, and the stated limits."""

import json
from typing import get_args

import pytest
from typer.testing import CliRunner

from ruleqa import BadInput
from ruleqa.cli import referee_commands
from ruleqa.cli.app import app
from ruleqa.limits import MOST_CHARACTERS, MOST_CLAIMS, MOST_HISTORY
from ruleqa.ruling import Status

ODD = [
    "[/bold] [link=x]<script>alert(1)</script> {question} %s",
    "\x1b[2J\x1b]0;title\x07\x08\u202e",
    "💎💎 ➡️ 🃏?",
    "???",
    "Puis-je prendre deux rubis s'il en reste trois ?",
    "赤いトークンを２枚取れますか？",
    "هل يمكنني أخذ ٢ red؟",
    "Can I take ² rubies from ½ a pile of ④?",
    "caf\udce9 gold \x00?",
    "a" * MOST_CHARACTERS,
]


@pytest.fixture
def run(referee, monkeypatch):
    monkeypatch.setattr(referee_commands, "referee", lambda llm: referee)
    return lambda *arguments, typed=None: CliRunner().invoke(app, arguments, typed, catch_exceptions=False)


@pytest.mark.parametrize("text", ODD, ids=range(len(ODD)))
def test_odd_text_gets_a_reply_that_is_safe_to_show(run, text):
    assert json.loads(run("ask", text, "--json").stdout)["status"] in get_args(Status)
    for arguments in (
        ["ask", text, "--explain"],
        ["dispute", text, "--claim", text],
        ["verify", text, "--answer", text],
    ):
        out = run(*arguments).stdout
        assert out and not set(out) & set("\x00\x07\x08\x1b\u202e")


@pytest.mark.parametrize("dress", ["**{}**", "“{}”", "💎 {} 🙏", "\ufeff{}\u200b", "\x1b[1;31m{}\x1b[0m"])
def test_dressing_changes_no_answer(referee, question, dress):
    dressed, bare = referee.ask(dress.format(question)), referee.ask(question)
    assert (dressed.answer, dressed.reading) == ("no", bare.reading)


@pytest.mark.parametrize(
    "number",
    [
        "-5",
        "−5",
        "99999999999999999999",
        "1,000,004",
        "9" * 1900,
    ],
    ids=range(5),
)
def test_a_pile_that_cannot_be_is_never_a_yes(referee, number):
    try:
        assert referee.ask(f"Can I take two rubies if there are {number} left?").answer != "yes"
    except BadInput as error:
        assert "too many words" in str(error)


def test_the_limits_themselves_are_allowed(referee, question):
    assert referee.ask(question.ljust(MOST_CHARACTERS)).answer == "no"
    assert referee.ask(question, history=["hello"] * MOST_HISTORY).ruling
    assert len(referee.dispute("Al passes.", ["Al: I may pass."] * MOST_CLAIMS).claims) == MOST_CLAIMS


def test_past_a_limit_the_refusal_names_it(referee, question):
    with pytest.raises(BadInput, match="limit is 2,000"):
        referee.ask(question.ljust(MOST_CHARACTERS + 1))
    with pytest.raises(BadInput, match="100 entries"):
        referee.ask(question, history=["hello"] * (MOST_HISTORY + 1))
    with pytest.raises(BadInput, match="12 entries"):
        referee.dispute("Al passes.", ["Al: I may pass."] * (MOST_CLAIMS + 1))
    with pytest.raises(BadInput, match="too many words"):
        referee.ask("a " * 900)


@pytest.mark.parametrize(
    "arguments",
    [
        ["ask", "a" * (MOST_CHARACTERS + 1)],
        ["verify", "Why?", "--answer", "a" * (MOST_CHARACTERS + 1)],
        ["dispute", "Al passes.", *["--claim", "Al: I may."] * (MOST_CLAIMS + 1)],
        ["check", "pass", "--position", "large"],
        ["eval", "large"],
    ],
    ids=lambda arguments: arguments[0],
)
def test_the_command_refuses_before_it_loads_the_model(start, tmp_path, arguments):
    (tmp_path / "large").write_bytes(b" " * 10_000_001)
    run = start(*arguments, PYTHONPROFILEIMPORTTIME=1)
    _, error = run.communicate()
    assert run.returncode == 2
    assert (b"limit" in error.splitlines()[-1] or b"at most" in error) and b"onnxruntime" not in error
