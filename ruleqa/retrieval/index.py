"""Keeps the store in the home folder, as a cache.

Chroma writes even to a store that is only read, and is not safe across processes. So a store is built
under a lock, named after everything that went into it, published by renaming, and never opened where it
lies. Each reader opens a copy, which a checksum shows to be whole and which no rebuild can take away.
"""

import hashlib
import shutil
import sys
import tempfile
import weakref
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from filelock import FileLock

from ruleqa.corpus import Corpus
from ruleqa.engine.table import Table
from ruleqa.home import home
from ruleqa.reading.weights import Floats
from ruleqa.retrieval.store import Store, store_format, write_store
from ruleqa.retrieval.workspace import Workspace

_CHECKSUM = "checksum"
_NAME_LENGTH = 16


class HomeError(Exception):
    """The index cannot be written."""


class Index:
    def __init__(self, corpus: Corpus, model_fingerprint: str, rebuild: bool = False) -> None:
        inputs = f"{store_format()} {corpus.fingerprint} {model_fingerprint}"
        self.folder = home() / "index" / hashlib.sha256(inputs.encode()).hexdigest()[:_NAME_LENGTH]
        cleanup = ExitStack()
        weakref.finalize(self, cleanup.close)
        try:
            scratch = _scratch(cleanup)
            copy = scratch / "store"
            if rebuild or not self._copied(copy):
                self.folder.parent.mkdir(parents=True, exist_ok=True)
                lock = home() / "index.lock"
                lock.touch()  # An unwritable home fails here, before any progress is shown.
                with _progress(len(corpus.passages)) as advance, FileLock(lock):
                    # Another process may have built it while this one waited for the lock.
                    if rebuild or not self._copied(copy):
                        _build(corpus, copy, advance)
                        self._publish(copy)
        except OSError as error:
            raise HomeError(
                f"Cannot write the index in {home()}: {error.strerror or error}. "
                "Set RULEQA_HOME to a writable folder."
            ) from error
        self._store = Store(copy)
        cleanup.callback(self._store.close)

    def nearest(self, vector: Floats, table: Table, count: int) -> list[tuple[str, float]]:
        """The passages that apply at this table, nearest first, each with its cosine."""
        return self._store.nearest(vector, table, count)

    def _copied(self, copy: Path) -> bool:
        """False, with nothing left at `copy`, when the published store is missing or damaged."""
        try:
            _copy(self.folder, copy)
            if (copy / _CHECKSUM).read_bytes() == _checksum(copy):
                return True
        except OSError:
            pass
        shutil.rmtree(copy, ignore_errors=True)
        return False

    def _publish(self, built: Path) -> None:
        fresh = built.with_name("fresh")
        _copy(built, fresh)
        # Only names like ours: RULEQA_HOME may be a folder that holds other things.
        for stale in self.folder.parent.glob("[0-9a-f]" * _NAME_LENGTH):
            shutil.rmtree(stale, ignore_errors=True)
        self.folder.unlink(missing_ok=True)  # Fails, as it should, if a folder there could not be removed.
        shutil.move(fresh, self.folder)


def _scratch(cleanup: ExitStack) -> Path:
    try:
        workspace = Workspace(home() / "in-use")
    except OSError:  # A read-only home may still hold a good store.
        return Path(cleanup.enter_context(tempfile.TemporaryDirectory(prefix="ruleqa-")))
    cleanup.callback(workspace.remove)
    return workspace.folder


def _build(corpus: Corpus, folder: Path, advance: Callable[[int], None]) -> None:
    from ruleqa.retrieval.embedding import embed

    passages = list(corpus.passages.values())
    write_store(folder, passages, embed([passage.text for passage in passages], folder.parent, advance))
    (folder / _CHECKSUM).write_bytes(_checksum(folder))


def _copy(source: Path, target: Path) -> None:
    # shutil.copytree would carry over the permissions of a read-only home.
    target.mkdir()
    for path in source.iterdir():
        (_copy if path.is_dir() else shutil.copyfile)(path, target / path.name)


def _checksum(folder: Path) -> bytes:
    digest = hashlib.sha256()
    for path in sorted(folder.rglob("*")):
        if path.is_file() and path.name != _CHECKSUM:
            digest.update(path.relative_to(folder).as_posix().encode() + path.read_bytes())
    return digest.hexdigest().encode()


@contextmanager
def _progress(total: int) -> Iterator[Callable[[int], None]]:
    from rich.console import Console
    from rich.progress import Progress

    console = Console(file=sys.stderr)
    if not console.is_terminal:
        console.print("Indexing the rules (first run only)...")
    with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:
        task = progress.add_task("Indexing the rules (first run only)", total=total)
        yield lambda count: progress.advance(task, count)
