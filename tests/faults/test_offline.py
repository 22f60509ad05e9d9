"""Nothing is sent anywhere, whatever settings other projects have left about."""

import json
import select
import shutil
import socket
import subprocess
import sys

import pytest


@pytest.fixture
def stray_settings(tmp_path, monkeypatch):
    """Every setting leads to a listener of ours, which nothing may call."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
        address = f"http://127.0.0.1:{port}"
        settings = {
            "LANGSMITH_TRACING": "true",
            "LANGCHAIN_TRACING_V2": "true",
            "LANGSMITH_API_KEY": "made-up",
            "LANGSMITH_ENDPOINT": address,
            "HF_ENDPOINT": address,
            "CHROMA_API_IMPL": "chromadb.api.fastapi.FastAPI",
            "CHROMA_SERVER_HOST": "127.0.0.1",
            "CHROMA_SERVER_HTTP_PORT": port,
            "CHROMA_OTEL_COLLECTION_ENDPOINT": address,
            "CHROMA_OTEL_GRANULARITY": "all",
            "ANONYMIZED_TELEMETRY": "true",
        }
        (tmp_path / ".env").write_text("".join(f"{name}={value}\n" for name, value in settings.items()))
        for name, value in settings.items():
            monkeypatch.setenv(name, str(value))
        yield
        assert not select.select([listener], [], [], 0)[0], "A connection was made."


@pytest.fixture
def bare_user(tmp_path, monkeypatch):
    """A user with no cached model. ONNX Runtime's telemetry would leave a device id in this folder."""
    (folder := tmp_path / "user").mkdir()
    for name in ("HOME", "USERPROFILE", "XDG_CACHE_HOME", "HF_HOME"):
        monkeypatch.setenv(name, str(folder))
    # Either would switch that telemetry off, and so hide a fault of ours.
    for name in ("CI", "ORT_DISABLE_TELEMETRY"):
        monkeypatch.delenv(name, raising=False)
    return folder


def test_a_first_run_opens_no_network_socket(start, question, tmp_path, stray_settings, bare_user):
    if not shutil.which("strace") or subprocess.run(["strace", "true"], capture_output=True).returncode:
        pytest.skip("Only a working strace sees the sockets of native code.")
    log = tmp_path / "calls"
    # Each socket is refused as well as logged, so that not even a failing run sends anything.
    strace = ["strace", "-f", "--seccomp-bpf", "-o", log, "-e", "socket", "-e", "inject=socket:error=EACCES"]
    out, error = start("ask", question, "--json", before=strace, RULEQA_HOME=tmp_path / "home").communicate()
    assert out and json.loads(out)["answer"] == "no", error
    opened = [line for line in log.read_text().splitlines() if "AF_INET" in line]
    # urllib3 opens one as it is imported, to learn whether the system has IPv6.
    assert len(opened) <= 1 and all("AF_INET6, SOCK_STREAM" in line for line in opened), opened
    assert not [path for path in bare_user.rglob("*") if path.is_file()]


@pytest.mark.parametrize("command", ["ask", "eval"])
def test_settings_that_break_the_libraries_are_ignored(
    referee, start, question, tmp_path, stray_settings, command
):
    with (tmp_path / ".env").open("ab") as file:
        file.write(b"ALLOW_RESET=perhaps\nOWNER=Jos\xe9\n")
    (tmp_path / "one.jsonl").write_text(json.dumps({"question": question, "expect": "no"}))
    argument = question if command == "ask" else "one.jsonl"
    run = start(command, argument, "--json", LANGCHAIN_TRACING="true", MIGRATIONS="db/migrations")
    _, error = run.communicate()
    assert (run.returncode, error) == (0, b"")


def test_the_library_answers_without_torch_or_tracing(referee, question, tmp_path, stray_settings):
    script = f"""
import sys
from ruleqa import Referee
referee = Referee()
assert referee.ask({question!r}).answer == "no"
referee.verify({question!r}, "No, the pile needs four.")
referee.dispute("Bo has three cards reserved.", ["Bo: I can reserve another."])
assert not {{"torch", "transformers", "sentence_transformers"}} & set(sys.modules)
"""
    done = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
