"""The passages and their vectors in an embedded Chroma store."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import chromadb
from chromadb.config import Settings

from ruleqa.corpus import Passage
from ruleqa.engine.table import EDITIONS, MODULES, Table
from ruleqa.reading.weights import Floats

_COLLECTION = "passages"
_BATCH = 1000
# Chroma lays out its search graph anew at each start. A search this wide makes the result the same.
_SEARCH_WIDTH = 400


def store_format() -> str:
    """Changes when a store written earlier may no longer be read as it was."""
    return f"3 {chromadb.__version__}"


def write_store(folder: Path, passages: Sequence[Passage], vectors: Floats) -> None:
    with _client(folder) as client:
        search = {"hnsw": {"space": "cosine", "ef_search": _SEARCH_WIDTH}}
        collection = client.create_collection(_COLLECTION, configuration=search, embedding_function=None)
        for start in range(0, len(passages), _BATCH):
            some = passages[start : start + _BATCH]
            collection.add(
                ids=[passage.id for passage in some],
                embeddings=vectors[start : start + _BATCH],
                documents=[passage.text for passage in some],
                metadatas=[_metadata(passage) for passage in some],
            )


class Store:
    def __init__(self, folder: Path) -> None:
        self._client = _client(folder)
        self._collection = self._client.get_collection(_COLLECTION, embedding_function=None)

    def nearest(self, vector: Floats, table: Table, count: int) -> list[tuple[str, float]]:
        clauses: list[Any] = [{module: False} for module in MODULES if module not in table.modules]
        clauses.append({str(table.edition): True})
        where = {"$and": clauses} if len(clauses) > 1 else clauses[0]
        found = self._collection.query([vector], n_results=count, where=where, include=["distances"])
        distances = found["distances"][0]
        return [(id, 1 - distance) for id, distance in zip(found["ids"][0], distances, strict=True)]

    def close(self) -> None:
        self._client.close()


def _client(folder: Path) -> Any:
    # Settings() would read the environment and a .env in the working folder, which can name a server.
    return chromadb.PersistentClient(str(folder), Settings.model_construct(anonymized_telemetry=False))


def _metadata(passage: Passage) -> dict[str, str | bool]:
    return {
        "kind": passage.kind,
        **{module: module in passage.modules for module in MODULES},
        **{str(edition): edition in passage.editions for edition in EDITIONS},
    }
