"""The passages in an embedded Chroma store.

The store is a cache. Chroma is not safe with several writers, so it is built under a lock in a fresh
folder, published by renaming, and named after everything that went into it.
"""

import hashlib
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import chromadb
from chromadb.config import Settings
from filelock import FileLock

from ruleqa.corpus import Corpus, Passage
from ruleqa.engine.table import EDITIONS, MODULES, Table
from ruleqa.home import home
from ruleqa.reading.weights import Floats

_LAYOUT = 1
_COLLECTION = "passages"
_BATCH = 1000


class HomeError(Exception):
    """The index cannot be written."""


class Index:
    def __init__(self, corpus: Corpus, model_fingerprint: str, rebuild: bool = False) -> None:
        self._corpus = corpus
        inputs = f"{_LAYOUT} {corpus.fingerprint} {model_fingerprint} {chromadb.__version__}"
        self.folder = home() / "index" / hashlib.sha256(inputs.encode()).hexdigest()[:16]
        try:
            self.folder.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(home() / "index.lock"):
                collection = None if rebuild else self._open()
                self._collection = collection or self._build()
        except OSError as error:
            raise HomeError(
                f"Cannot write the index in {home()}: {error.strerror}. Set RULEQA_HOME to a writable folder."
            ) from error

    def nearest(self, vector: Floats, table: Table, count: int) -> list[tuple[str, float]]:
        """The passages that apply at this table, nearest first, each with its cosine."""
        clauses: list[Any] = [{module: False} for module in MODULES if module not in table.modules]
        clauses.append({str(table.edition): True})
        where: Any = {"$and": clauses} if len(clauses) > 1 else clauses[0]
        found = self._collection.query([vector], n_results=count, where=where, include=["distances"])
        distances = (found["distances"] or [[]])[0]
        return [(id, 1 - distance) for id, distance in zip(found["ids"][0], distances, strict=True)]

    def _open(self) -> chromadb.Collection | None:
        """None when the store is missing or damaged."""
        if not (self.folder / "chroma.sqlite3").is_file():
            return None
        client = None
        try:
            client = _client(self.folder)
            collection = client.get_collection(_COLLECTION, embedding_function=None)
            # Only a query shows whether the vectors are whole.
            vectors: Any = collection.get(limit=1, include=["embeddings"])["embeddings"]
            probe = collection.query(vectors, n_results=1, include=[])
            if probe["ids"][0] and collection.count() == len(self._corpus.passages):
                return collection
        except (KeyboardInterrupt, SystemExit):
            raise
        except BaseException:  # A damaged store can make Chroma's Rust core panic, which is no Exception.
            pass
        if client:
            client.close()
        return None

    def _build(self) -> chromadb.Collection:
        from ruleqa.retrieval.embedding import embed

        for stale in self.folder.parent.iterdir():
            shutil.rmtree(stale, ignore_errors=True)
        fresh = self.folder.with_name("building")
        fresh.mkdir(exist_ok=True)
        passages = list(self._corpus.passages.values())
        with _progress(len(passages)) as advance:
            vectors = embed([passage.text for passage in passages], fresh, advance)
        client = _client(fresh)
        space = {"hnsw": {"space": "cosine"}}
        collection = client.create_collection(_COLLECTION, configuration=space, embedding_function=None)
        for start in range(0, len(passages), _BATCH):
            some = passages[start : start + _BATCH]
            collection.add(
                ids=[passage.id for passage in some],
                embeddings=vectors[start : start + _BATCH],
                documents=[passage.text for passage in some],
                metadatas=[_metadata(passage) for passage in some],
            )
        client.close()
        fresh.rename(self.folder)
        opened: chromadb.Collection = _client(self.folder).get_collection(
            _COLLECTION, embedding_function=None
        )
        return opened


def _client(folder: Path) -> Any:
    # Chroma would otherwise take its settings from a .env in the working folder, or from the environment.
    settings = Settings(  # type: ignore[call-arg]
        _env_file=None, chroma_api_impl="chromadb.api.rust.RustBindingsAPI", anonymized_telemetry=False
    )
    return chromadb.PersistentClient(str(folder), settings)


def _metadata(passage: Passage) -> dict[str, str | bool]:
    return {
        "kind": passage.kind,
        **{module: module in passage.modules for module in MODULES},
        **{str(edition): edition in passage.editions for edition in EDITIONS},
    }


@contextmanager
def _progress(total: int) -> Iterator[Any]:
    from rich.console import Console
    from rich.progress import Progress

    console = Console(file=sys.stderr)
    if not console.is_terminal:
        console.print("Indexing the rules (first run only)...")
    with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:
        task = progress.add_task("Indexing the rules (first run only)", total=total)
        yield lambda count: progress.advance(task, count)
