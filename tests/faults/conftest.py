import os
import signal
import subprocess
import sys
from contextlib import ExitStack

import pytest


@pytest.fixture
def start(tmp_path):
    """Starts the real command in an empty folder. Keywords in capitals are environment variables."""
    with ExitStack() as running:
        # A test run in the background ignores Ctrl-C, and its children would inherit that.
        handler = signal.signal(signal.SIGINT, signal.default_int_handler)
        running.callback(signal.signal, signal.SIGINT, handler)

        def started(*arguments, before=(), stdout=subprocess.PIPE, **variables):
            process = subprocess.Popen(
                [*before, sys.executable, "-m", "ruleqa", *arguments],
                cwd=tmp_path,
                env=os.environ | {name: str(value) for name, value in variables.items()},
                stdin=subprocess.PIPE,
                stdout=stdout,
                stderr=subprocess.PIPE,
            )
            running.enter_context(process)
            running.callback(process.kill)
            return process

        yield started


@pytest.fixture
def question():
    """One that any usable model answers with no."""
    return "Can I take two rubies if there are three left?"
