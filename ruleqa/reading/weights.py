"""The trained model's files. Matrices are stored as small integers with a scale for each row."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

FOLDER = Path(__file__).parent / "model"
SCALE = ".scale"

Floats = NDArray[np.float32]


class ModelError(Exception):
    """A file of the model cannot be used."""


@contextmanager
def model_file(path: Path) -> Iterator[Path]:
    """Each library fails in its own way on a damaged file, and the remedy is the same."""
    try:
        yield path
    except MemoryError:
        raise
    except Exception as error:
        raise ModelError(f"The model's file {path} is missing or damaged. Install ruleqa again.") from error


@dataclass(frozen=True)
class Card:
    """What the model was trained to tell apart, and the words that it met."""

    fingerprint: str
    config: dict[str, Any]
    classes: list[list[str]]
    roles: list[str]
    known: list[str]
    common: list[str]


def load_card(folder: Path = FOLDER) -> Card:
    with model_file(folder / "card.json") as path:
        return Card(**json.loads(path.read_text("utf-8")))


def load_stored(folder: Path = FOLDER) -> dict[str, NDArray[Any]]:
    with (
        model_file(folder / "weights.npz") as path,
        path.open("rb") as file,
        np.load(file, allow_pickle=False) as arrays,
    ):
        return dict(arrays)


def restored(stored: dict[str, NDArray[Any]], prefix: str) -> dict[str, Floats]:
    """The weights whose names start with `prefix`, as floats, by the rest of their names."""
    return {
        name.removeprefix(prefix): (array * stored.get(name + SCALE, 1)).astype(np.float32)
        for name, array in stored.items()
        if name.startswith(prefix) and not name.endswith(SCALE)
    }
