"""Closed pipes, Ctrl-C and terminals that are not UTF-8, with the real command."""

import json
import os
import signal

import pytest

pytestmark = pytest.mark.usefixtures("referee")  # The index is built.


@pytest.mark.parametrize("flags", [[], ["--json"]])
def test_a_closed_pipe_ends_quietly(start, question, flags):
    reader, writer = os.pipe()
    os.close(reader)
    run = start("ask", question, *flags, stdout=writer, PYTHONUNBUFFERED="")
    os.close(writer)
    assert run.communicate()[1] == b""


def test_ctrl_c_in_a_batch_ends_quietly(start, question):
    run = start("ask", "--batch", "-")
    run.stdin.write(json.dumps({"question": question}).encode() + b"\n")
    run.stdin.flush()
    assert json.loads(run.stdout.readline())["answer"] == "no"
    run.send_signal(signal.SIGINT)
    assert run.wait() in (130, -signal.SIGINT)
    assert run.communicate() == (b"", b"")


@pytest.mark.parametrize("library", [b"typer", b"numpy", b"chromadb"])
def test_ctrl_c_during_the_imports_ends_quietly(start, library):
    run = start("chat", PYTHONPROFILEIMPORTTIME=1)
    next(line for line in run.stderr if library + b"." in line)
    run.send_signal(signal.SIGINT)
    assert [line for line in run.stderr if not line.startswith(b"import time:")] == []
    assert run.wait() in (130, -signal.SIGINT)


@pytest.mark.parametrize(
    "arguments",
    [
        ["--help"],
        ["rules", "--all"],
        ["dispute", "Zoë took “two” rubies 💎 from a pile of 3.", "--claim", "Zoë: 我可以 take them."],
    ],
    ids=lambda arguments: arguments[0],
)
def test_an_ascii_terminal_gets_its_output(start, arguments):
    run = start(*arguments, PYTHONIOENCODING="ascii", LC_ALL="C", PYTHONUTF8=0, PYTHONCOERCECLOCALE=0)
    out, error = run.communicate()
    assert (run.returncode, error) == (0, b"")
    assert out and out.isascii()


def test_bytes_that_are_not_text_do_not_stop_a_chat(start, question):
    run = start("chat", "--json")
    out, error = run.communicate(b"caf\xe9 \x93gold\x94?\n\x00\x01\x02\n" + question.encode())
    assert (run.returncode, json.loads(out.splitlines()[-1])["answer"]) == (0, "no")
    assert b"Traceback" not in error
