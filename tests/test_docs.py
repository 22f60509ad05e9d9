"""The examples in the README and the docs print what they are shown printing."""

import doctest
import re
import shlex
from pathlib import Path

import pytest
from typer.testing import CliRunner

from ruleqa.cli import referee_commands
from ruleqa.cli.app import app

PAGES = [Path("README.md"), *sorted(Path("docs").glob("*.md"))]
TRANSCRIPTS = [
    match
    for page in PAGES
    for match in re.findall(r"```console\n\$ ruleqa ((?:.*\\\n)*.*)\n([^`]*)```", page.read_text("utf-8"))
]


def test_the_readme_shows_a_ruling():
    assert TRANSCRIPTS[0][0].startswith("ask ")


@pytest.mark.parametrize(("command", "shown"), TRANSCRIPTS, ids=[each[0][:30] for each in TRANSCRIPTS])
def test_a_transcript(referee, monkeypatch, tmp_path, command, shown):
    position = re.search(r"```json\n(.*?)```", Path("docs/positions.md").read_text("utf-8"), re.DOTALL)
    (tmp_path / "game.json").write_text(position[1], "utf-8")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(referee_commands, "referee", lambda llm: referee)
    printed = CliRunner().invoke(app, shlex.split(command.replace("\\\n", " "))).stdout
    assert printed.split() == shown.split()


def test_the_python_examples(referee):
    results = doctest.testfile("docs/formats.md", module_relative=False, encoding="utf-8")
    assert results.attempted and not results.failed


@pytest.mark.parametrize("page", PAGES, ids=str)
def test_links_lead_somewhere(page):
    for target in re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8")):
        assert (page.parent / target).exists(), target
