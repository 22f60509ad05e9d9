import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
import typer
from typer.testing import CliRunner

from ruleqa.cli.position_commands import check, moves, setup
from ruleqa.corpus import load_corpus
from ruleqa.engine.position_format import read_position
from ruleqa.engine.table import BadInput

app = typer.Typer()
for command in (check, moves, setup):
    app.command()(command)

GUIDE = (Path(__file__).parents[2] / "docs" / "positions.md").read_text(encoding="utf-8")
POSITION = re.findall(r"```json\n(.*?)```", GUIDE, re.DOTALL)[0]


def run(*arguments, stdin=None):
    return CliRunner().invoke(app, list(arguments), input=stdin, catch_exceptions=False).stdout


@pytest.fixture
def game(tmp_path):
    path = tmp_path / "game.json"
    path.write_text(POSITION, encoding="utf-8")
    return str(path)


def test_check_gives_the_verdict_the_working_and_the_rule(game):
    lines = run("check", "buy", "5U", "--position", game).splitlines()
    assert lines[0] == "Illegal."
    assert "  lacking      5 blue" in lines
    assert any("ruling B50" in line for line in lines)


def test_check_as_json_quotes_the_corpus():
    result = json.loads(run("check", "take red red", "--json"))
    assert (result["verdict"], result["needs"]) == ("depends", ["whether the red pile has 4 or more"])
    assert result["citations"][0]["quote"] == load_corpus().passages["B18"].text


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_position_saved_by_windows(tmp_path, encoding):
    path = tmp_path / "game.json"
    path.write_text(POSITION, encoding=encoding, newline="\r\n")
    assert run("check", "buy 4K", "--position", str(path)).startswith("Legal.")


def test_a_batch_goes_on_past_bad_lines():
    lines = [
        {"id": 1, "position": {"supply": {"red": 6}}, "move": "take red red"},
        {"id": 2, "position": {}, "move": "take pink"},
        {"id": 3, "move": "pass"},
        {"id": 4, "position": {"supply": {"red": 6}}, "move": "take red red", "players": 2},
    ]
    output = run("check", "--batch", "-", stdin="\n".join(map(json.dumps, lines)))
    results = [json.loads(line) for line in output.splitlines()]
    assert [result.get("verdict") for result in results] == ["legal", None, None, "impossible"]
    assert "'pink'" in results[1]["error"] and '"position"' in results[2]["error"]


@pytest.mark.parametrize(
    ("arguments", "stdin", "message"),
    [
        (["check"], None, "Give a move"),
        (["moves"], None, "Give a position"),
        (["check", "pass", "--batch", "-"], "", "leave out"),
        (["check", "pass", "--position", "-"], '{\n"players": 2,}', "line 2"),
        (["check", "pass", "--position", "-"], '{"points": 2, "points": 3}', "'points' twice"),
        (["check", "pass", "--position", "-"], "[" * 50_000, "nested too deeply"),
    ],
    ids=range(6),
)
def test_bad_input_is_never_called_illegal(arguments, stdin, message):
    with pytest.raises(BadInput, match=message):
        run(*arguments, stdin=stdin)


def test_moves(game):
    listed = run("moves", "--position", game).splitlines()
    assert {"take blue green red", "buy 4K", "reserve deck 2"} <= set(listed)
    assert not {"pass", "take blue blue", "buy 5U"} & set(listed)
    vague = run("moves", "--position", "-", stdin="{}")
    assert "take red red  (depends: Only if the red pile has 4 or more.)" in vague
    assert run("moves", "--position", "-", stdin='{"reserved": 4}').startswith("Impossible.")


def test_setup_has_only_this_tables_numbers():
    base = run("setup", "--players", "3")
    assert "5 tokens of each" in base and "4 nobles" in base
    assert "7" not in base and "Orient" not in base
    mixed = " ".join(
        json.loads(run("setup", "--players=2", "--with=cities,trading_posts", "--json"))["steps"]
    )
    assert "3 cities" in mixed and "Below the cities" in mixed and "2 tiles" in mixed and "Deal" not in mixed
    old = run("setup", "--with", "trading_posts,strongholds", "--edition", "2017")
    assert "house rule" in old and "coats of arms" in old and "7 for 4 players" in old


def test_the_guide_shows_what_the_command_prints(game):
    move, shown = re.search(
        r'\$ ruleqa check "(.*?)" --position game.json\n(.*?)\n\nRule', GUIDE, re.DOTALL
    ).groups()
    assert run("check", move, "--position", game).startswith(shown)
    assert [key for key in vars(read_position({})) if key != "table" and f"`{key}`" not in GUIDE] == []


def test_no_model_or_store_is_loaded():
    script = (
        "import sys; from ruleqa.cli.position_commands import check; check(['pass']);"
        "sys.exit(len({'torch', 'chromadb', 'onnxruntime', 'langchain_core', 'numpy'} & set(sys.modules)))"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (done.returncode, done.stdout.split()[0]) == (0, "Depends.")
