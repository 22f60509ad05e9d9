"""Process-wide measures, which the command may take and a library may not."""

import atexit
import gc
import os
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


@contextmanager
def loading_libraries() -> Iterator[None]:
    """For the heavy imports. They make many objects and no garbage, so the collector can rest."""
    gc.disable()
    try:
        if os.path.isfile(".env"):  # noqa: PTH113  (Path.is_file raises in a folder that cannot be read.)
            with chdir(Path(__file__).parent):
                import chromadb  # noqa: F401  (It parses the working folder's .env as it is imported.)
        yield
    finally:
        gc.freeze()
        gc.enable()
