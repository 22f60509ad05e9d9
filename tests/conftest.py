import pytest


@pytest.fixture(scope="session", autouse=True)
def home(tmp_path_factory):
    """Everything that ruleqa writes goes to a folder of this run's own."""
    folder = tmp_path_factory.mktemp("home")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("RULEQA_HOME", str(folder))
        patch.delenv("RULEQA_LLM", raising=False)
        yield folder


@pytest.fixture(scope="session")
def referee(home):
    """The real model and a real store, built once."""
    from ruleqa import Referee

    return Referee()
