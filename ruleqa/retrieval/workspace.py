"""A folder for one user of the store, which the next one clears away if its owner was killed."""

import shutil
import uuid
from contextlib import suppress
from pathlib import Path

from filelock import FileLock


class Workspace:
    """The owner holds a lock beside the folder, and the system frees that however the owner ends."""

    def __init__(self, parent: Path) -> None:
        parent.mkdir(parents=True, exist_ok=True)
        for other in parent.glob("[0-9a-f]" * 32):  # Only names like ours.
            if other.is_dir():
                with suppress(OSError):  # A lock that is held is a TimeoutError.
                    _remove(other, _locked(other))
        self.folder = parent / uuid.uuid4().hex
        self._lock = _locked(self.folder)  # Before the folder exists, or it would look abandoned.
        self.folder.mkdir()

    def remove(self) -> None:
        _remove(self.folder, self._lock)


def _locked(folder: Path) -> FileLock:
    lock = FileLock(folder.with_suffix(".lock"), thread_local=False)
    lock.acquire(blocking=False)
    return lock


def _remove(folder: Path, lock: FileLock) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    lock.release()
    with suppress(OSError):
        folder.with_suffix(".lock").unlink()
