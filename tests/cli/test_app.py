import os
import subprocess
import sys
from importlib.metadata import version

import pytest

from ruleqa.cli import app, rules_command
from ruleqa.corpus import CorpusError


def run_main(monkeypatch: pytest.MonkeyPatch, *arguments: str) -> object:
    monkeypatch.setattr(sys, "argv", ["ruleqa", *arguments])
    monkeypatch.delenv("RULEQA_DEBUG", raising=False)
    with pytest.raises(SystemExit) as stopped:
        app.main()
    return stopped.value.code


def test_version(monkeypatch: pytest.MonkeyPatch, capsys: pytest.CaptureFixture[str]) -> None:
    assert run_main(monkeypatch, "--version") == 0
    assert capsys.readouterr().out == f"ruleqa {version('ruleqa')}\n"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["44"], "from 1 to 43"),
        (["B999"], "no passage B999"),
        (["--players", "7"], "2 to 4 players"),
        (["--with", "[/castles]"], "Unknown module '[/castles]'"),
    ],
)
def test_bad_input_gets_one_line_and_exit_2(
    monkeypatch: pytest.MonkeyPatch, capsys: pytest.CaptureFixture[str], arguments: list[str], message: str
) -> None:
    assert run_main(monkeypatch, "rules", *arguments) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    assert message in err


@pytest.mark.parametrize(
    ("error", "status", "message"),
    [
        (PermissionError(13, "Permission denied", "index"), 1, "Error: Permission denied: index\n"),
        (CorpusError("rules.toml, R1: text missing."), 1, "Error: rules.toml, R1: text missing.\n"),
        (KeyError("x"), 1, "Error: KeyError: 'x' (set RULEQA_DEBUG=1 for the traceback)\n"),
        (KeyboardInterrupt(), 130, ""),
    ],
)
def test_failures_end_without_a_traceback(
    monkeypatch: pytest.MonkeyPatch,
    capsys: pytest.CaptureFixture[str],
    error: BaseException,
    status: int,
    message: str,
) -> None:
    def fail() -> None:
        raise error

    monkeypatch.setattr(rules_command, "load_corpus", fail)
    assert run_main(monkeypatch, "rules") == status
    assert capsys.readouterr().err == message


@pytest.mark.parametrize("arguments", [["rules"], ["rules", "--json"], ["--version"]])
def test_a_closed_pipe_is_quiet(arguments: list[str]) -> None:
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([sys.executable, "-m", "ruleqa", *arguments], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert done.stderr == b""


def test_the_command_line_loads_nothing_heavy() -> None:
    script = "import sys, ruleqa.cli.app; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert not {"numpy", "torch", "chromadb", "langchain_core", "onnxruntime", "fastapi"} & set(
        loaded.split()
    )
