"""Process-wide measures, which the command may take and a library may not."""

import atexit
import gc
import os
import signal
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from pathlib import Path

# Settings that other projects leave about. LangChain refuses to run under its old tracing names, and
# Chroma fails to import over a value that it cannot parse, even under the names that have no prefix.
_FOREIGN = (
    *("LANGCHAIN_", "LANGSMITH_", "CHROMA_"),
    *("ALLOW_RESET", "ANONYMIZED_TELEMETRY", "IS_PERSISTENT", "MIGRATIONS"),
)


def prepare_process() -> None:
    for name in [name for name in os.environ if name.upper().startswith(_FOREIGN)]:
        del os.environ[name]
    # Python's last search for garbage would only free what the system is about to.
    atexit.register(gc.freeze)


def ignore_dotenv() -> None:
    """Chroma parses the working folder's .env as it is imported, and fails over what it cannot use."""
    if os.path.isfile(".env"):  # noqa: PTH113  (Path.is_file raises in a folder that cannot be read.)
        with chdir(Path(__file__).parent):
            import chromadb  # noqa: F401


@contextmanager
def loading_libraries() -> Iterator[None]:
    """For the heavy imports. They make many objects and no garbage, so the collector can rest."""
    gc.disable()
    try:
        with _ctrl_c_kills():
            ignore_dotenv()
            yield
    finally:
        gc.freeze()
        gc.enable()


@contextmanager
def _ctrl_c_kills() -> Iterator[None]:
    """Native modules turn a KeyboardInterrupt into an ImportError, and there is nothing to tidy yet."""
    if signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
        yield
        return
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, signal.default_int_handler)
