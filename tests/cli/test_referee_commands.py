import json

import pytest
from typer.testing import CliRunner

from ruleqa import BadInput
from ruleqa.cli import chat, referee_commands
from ruleqa.cli.app import app

RUBIES = "Can I take two rubies if there are three left?"


@pytest.fixture
def run(referee, monkeypatch):
    for module in (referee_commands, chat):
        monkeypatch.setattr(module, "referee", lambda llm: referee)
    return lambda *arguments, typed=None: CliRunner().invoke(app, arguments, input=typed)


def test_json_holds_the_fields_of_the_contract(run):
    result = json.loads(run("ask", RUBIES, "--json").stdout)
    assert {"status", "answer", "ruling", "check", "reading", "assumed", "needs", "retrieved"} <= set(result)
    assert (result["answer"], result["check"], result["citations"][0]["id"]) == ("no", "verified", "B18")


def test_explain_shows_retrieval_reading_and_sureness(run):
    out = run("ask", RUBIES, "--explain").stdout
    assert all(part in out for part in ("retrieved: ", "three=pile", "sure of the answer: "))


def test_a_bad_line_spoils_only_itself(run):
    lines = [{"id": 1, "question": ""}, {"id": 2, "question": "3 left", "history": ["can i take two reds"]}]
    out = run("ask", "--batch", "-", typed="\n".join(map(json.dumps, lines))).stdout
    bad, good = map(json.loads, out.splitlines())
    assert (bad["id"], bad["error"]) == (1, "The question is empty.")
    assert (good["id"], good["answer"]) == (2, "no")


@pytest.mark.parametrize(
    "arguments",
    [["ask"], ["ask", "why", "--players", "7"], ["ask", "why", "--with", "duel"], ["verify", "why"]],
)
def test_bad_input_is_refused(run, arguments):
    assert isinstance(run(*arguments).exception, BadInput)


def test_a_bare_dispute_prompts(run):
    typed = "Al has three cards reserved.\nAl: I can reserve a fourth.\nBo: Three is the limit.\n\n"
    out = run("dispute", typed=typed).stdout
    assert out.startswith("Bo is right. Al is wrong.")
    assert "advice, not a rule" in out


def test_markup_in_a_claim_stays_text(run):
    out = run("dispute", "Al passes.", "--claim", "[/bold]Al: \x1b[31mI may pass.").stdout
    assert "[/bold]Al: I may pass." in out


def test_a_piped_chat_keeps_the_table_and_drops_old_numbers(run):
    lines = [
        "three of us tonight",
        "can i take two reds",
        "3 left",
        "how many nobles do we deal?",
        "/players 9",
        "/players 2",
        "how many nobles do we deal?",
        "can i take two blues",
    ]
    result = run("chat", "--json", typed="\n".join(lines))
    rulings = [json.loads(line) for line in result.stdout.splitlines()][1:]
    assert [each["answer"] or each["status"] for each in rulings] == ["depends", "no", 4, 3, "depends"]
    assert "2 to 4 players" in result.stderr
