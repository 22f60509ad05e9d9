"""First runs that go wrong, as real processes with the whole corpus."""

import json
import signal
import time
from concurrent.futures import ThreadPoolExecutor

from ruleqa import Referee


def wait_for(process, home, pattern):
    while not any(home.glob(pattern)):
        assert process.poll() is None, process.communicate()
        time.sleep(0.01)


def test_three_first_runs_at_once_share_one_index(start, question, tmp_path):
    home = tmp_path / "höme [of] three"
    runs = [start("ask", question, "--json", RULEQA_HOME=home, PYTHONPROFILEIMPORTTIME=1) for _ in range(3)]
    # All are read at once, since a builder with a full pipe would keep the others waiting.
    with ThreadPoolExecutor(3) as pool:
        outs, errors = zip(*pool.map(lambda run: run.communicate(), runs), strict=True)
    assert [run.returncode for run in runs] == [0, 0, 0]
    assert [json.loads(out)["answer"] for out in outs] == ["no"] * 3
    assert any(b"Indexing the rules" in error for error in errors)
    assert sum(b" sentence_transformers\n" in error for error in errors) == 1
    assert len(list((home / "index").iterdir())) == 1
    assert not any((home / "in-use").iterdir())


def test_a_kill_in_the_middle_of_indexing_leaves_nothing_in_the_way(start, question, tmp_path, monkeypatch):
    monkeypatch.setenv("RULEQA_HOME", str(tmp_path))
    run = start("ask", question)
    wait_for(run, tmp_path, "in-use/*/encoder-*/*.safetensors")
    run.kill()
    run.wait()
    assert not any(tmp_path.glob("index/*"))
    assert Referee().ask(question).answer == "no"
    assert not any(tmp_path.glob("in-use/*/encoder-*"))


def test_ctrl_c_during_indexing_ends_quietly(start, question, tmp_path):
    run = start("ask", question, RULEQA_HOME=tmp_path)
    assert run.stderr.readline().startswith(b"Indexing")
    run.send_signal(signal.SIGINT)
    assert run.communicate() == (b"", b"")
    assert run.returncode in (130, -signal.SIGINT)


def test_an_unwritable_home_gets_one_message(start, question, tmp_path):
    (tmp_path / "file").touch()  # Permissions would not stop a test that runs as root.
    run = start("ask", question, RULEQA_HOME=tmp_path / "file" / "home")
    out, error = run.communicate()
    assert (run.returncode, out, error.count(b"\n")) == (1, b"", 1)
    assert b"Set RULEQA_HOME" in error
