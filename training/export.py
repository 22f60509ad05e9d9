"""Saves a trained network as the files that ship in ruleqa/reading/model/."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from ruleqa.reading.weights import SCALE, Card, Floats
from training.graph import build_graph

# Steps per standard deviation. Coarser steps compress better, so the finest that fit are used.
_STEPS = (12.5, 12, 11, 10)
_WORD_STEPS = 6
_MOST_BYTES = 24_300_000  # Leaves room under 25 MB for the other files.


def save_model(folder: Path, weights: Mapping[str, Floats], tokenizer: Tokenizer, card: Card) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for steps in _STEPS:
        stored = _stored(weights, steps)
        np.savez_compressed(folder / "weights.npz", **stored)
        if (folder / "weights.npz").stat().st_size <= _MOST_BYTES:
            break
    (folder / "graph.onnx").write_bytes(build_graph(card.config, stored).SerializeToString())
    tokenizer.save(str(folder / "tokenizer.json"), pretty=False)
    fingerprint = hashlib.sha256((folder / "weights.npz").read_bytes()).hexdigest()
    (folder / "card.json").write_text(json.dumps(asdict(replace(card, fingerprint=fingerprint))), "utf-8")


def _stored(weights: Mapping[str, Floats], steps: float) -> dict[str, Any]:
    stored: dict[str, Any] = {}
    for name, array in weights.items():
        if array.ndim == 2:
            is_large = len(array) > 512 or "layer" in name
            own_steps = _WORD_STEPS if "word_embeddings" in name else steps if is_large else 127
            stored[name], stored[name + SCALE] = _rounded(array, own_steps)
        else:
            stored[name] = array
    return stored


def _rounded(matrix: Floats, steps: float) -> tuple[NDArray[np.int8], Floats]:
    spread = matrix.std(1, keepdims=True) / steps
    scale = np.maximum(spread, np.abs(matrix).max(1, keepdims=True) / 127 + 1e-12).astype(np.float32)
    return np.round(matrix / scale).astype(np.int8), scale
