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

# Steps per standard deviation. Coarser steps compress better; these keep the files under 25 MB.
_STEPS = 13
_WORD_STEPS = 6


def save_model(folder: Path, weights: Mapping[str, Floats], tokenizer: Tokenizer, card: Card) -> None:
    stored: dict[str, Any] = {}
    for name, array in weights.items():
        if array.ndim == 2:
            steps = _WORD_STEPS if "word_embeddings" in name else _STEPS
            stored[name], stored[name + SCALE] = _rounded(
                array, steps if len(array) > 512 or "layer" in name else 127
            )
        else:
            stored[name] = array
    folder.mkdir(parents=True, exist_ok=True)
    np.savez_compressed(folder / "weights.npz", **stored)
    (folder / "graph.onnx").write_bytes(build_graph(card.config, stored).SerializeToString())
    tokenizer.save(str(folder / "tokenizer.json"), pretty=False)
    fingerprint = hashlib.sha256((folder / "weights.npz").read_bytes()).hexdigest()
    (folder / "card.json").write_text(json.dumps(asdict(replace(card, fingerprint=fingerprint))), "utf-8")


def _rounded(matrix: Floats, steps: int) -> tuple[NDArray[np.int8], Floats]:
    spread = matrix.std(1, keepdims=True) / steps
    scale = np.maximum(spread, np.abs(matrix).max(1, keepdims=True) / 127 + 1e-12).astype(np.float32)
    return np.round(matrix / scale).astype(np.int8), scale
