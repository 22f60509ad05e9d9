from collections.abc import Iterator

import pytest

from ruleqa import Referee
from ruleqa.chain import Steps
from ruleqa.cli import referee_commands
from tests.llm.server import KEY, LLM, Server


@pytest.fixture
def server(monkeypatch: pytest.MonkeyPatch) -> Iterator[Server]:
    server = Server()
    monkeypatch.setenv("OPENAI_BASE_URL", f"http://127.0.0.1:{server.server_port}/v1")
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    monkeypatch.delenv("RULEQA_LLM_TIMEOUT", raising=False)
    monkeypatch.setattr("ruleqa.llm.model._RETRY_WAITS", (0.01, 0.01))
    yield server
    server.stop()
    referee_commands.referee.cache_clear()


@pytest.fixture(scope="session")
def steps(referee: Referee) -> Steps:
    return referee._steps


@pytest.fixture
def assisted(server: Server, steps: Steps, monkeypatch: pytest.MonkeyPatch) -> Referee:
    """A referee with the scripted model. It shares the reader, which is slow to load."""
    monkeypatch.setattr("ruleqa.referee.Steps", lambda: steps)
    return Referee(LLM)


@pytest.fixture
def baffled(monkeypatch: pytest.MonkeyPatch) -> None:
    """Our own reader makes nothing of anything, however well it has been trained."""
    monkeypatch.setattr("ruleqa.chain.weigh", lambda outcomes, lead: None)
