"""Runs the trained model through ONNX Runtime, which keeps torch off the path of a question."""

import os
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from ruleqa.engine.table import BadInput, Module
from ruleqa.reading.pieces import MOST_PIECES, Piecer
from ruleqa.reading.weights import FOLDER, Floats, load_card, load_stored, model_file, restored
from ruleqa.reading.words import Speller, Word, is_bare, split_words

# ONNX Runtime reports to Microsoft from native code. Only this variable, set before it loads, stops it all.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
import onnxruntime  # noqa: E402

onnxruntime.disable_telemetry_events()  # For the Windows builds that ignore the variable.

# The model was trained on short chats, and older lines would only blur the message.
_MOST_EARLIER_LINES = 4
_MOST_EARLIER_WORDS = 110


@dataclass(frozen=True)
class Encoded:
    """A message's place in meaning, the odds of each matter and stance, and of each word's role."""

    words: list[Word]
    vector: Floats
    class_odds: Floats
    role_odds: Floats


class Network:
    """The weights, ready to run. Safe to share between threads."""

    def __init__(self, folder: Path) -> None:
        stored = load_stored(folder)
        self.heads = restored(stored, "heads.")
        names = [name for name in stored if name.startswith("encoder.")]
        # The session borrows these arrays, so they must live as long as it does.
        self._borrowed = [onnxruntime.OrtValue.ortvalue_from_numpy(stored[name]) for name in names]
        options = onnxruntime.SessionOptions()
        options.add_external_initializers(names, self._borrowed)
        # A question is too small to gain from a second thread, which only hinders a server's other questions.
        options.intra_op_num_threads = 1
        options.log_severity_level = 3
        with model_file(folder / "graph.onnx") as path:
            self.session = onnxruntime.InferenceSession(
                str(path), options, providers=["CPUExecutionProvider"]
            )


@lru_cache(1)
def load_network(folder: Path) -> Network:
    """Kept, so that a caller can load it ahead of the Encoder that will use it."""
    return Network(folder)


class Encoder:
    def __init__(self, folder: Path = FOLDER) -> None:
        self.card = load_card(folder)
        with model_file(folder / "tokenizer.json") as path:
            tokenizer = Tokenizer.from_file(str(path))
        self._piecer = Piecer(tokenizer)
        self._speller = Speller([*tokenizer.get_vocab(), *self.card.known], self.card.common)
        self._network = load_network(folder)

    def words(self, message: str, earlier: Sequence[str] = ()) -> list[Word]:
        """The message, after as many of the latest earlier lines as fit."""
        words = split_words(message, self._speller)
        if self._length(words) > MOST_PIECES:
            raise BadInput("That has too many words to read at once. Ask one thing at a time.")
        most = len(words) + _MOST_EARLIER_WORDS
        for back, line in enumerate(reversed(earlier[-_MOST_EARLIER_LINES:]), 1):
            longer = split_words(line, self._speller, -back) + words
            if (back > 1 and len(longer) > most) or self._length(longer) > MOST_PIECES:
                break
            words = longer
        oldest = [word for word in words if word.line == words[0].line]
        # A bare "5" whose question no longer fits would be taken for a fact of the new topic.
        if words and len(earlier) > -words[0].line > 1 and is_bare(oldest):
            return words[len(oldest) :]
        return words

    def encode(self, words: list[Word], modules: Collection[Module] = ()) -> Encoded:
        layout = self._piecer.lay_out(words, modules)
        ids, context = np.array(layout.ids, np.int64), np.array(layout.context, np.int64)
        states = self._network.session.run(None, {"ids": ids, "context": context})[0]
        mean = states[context == 0].mean(0)
        return Encoded(
            words,
            mean / np.linalg.norm(mean),
            self._odds("classes", mean),
            self._odds("roles", states[layout.starts]),
        )

    def _odds(self, head: str, states: Floats) -> Floats:
        weight, bias = (self._network.heads[f"{head}.{part}"] for part in ("weight", "bias"))
        # Not "@": that wakes the threads of BLAS, which then spin on every core for a good while.
        return _softmax(np.einsum("...w,cw->...c", states, weight) + bias)

    def _length(self, words: list[Word]) -> int:
        return sum(len(self._piecer.pieces(word.text)) for word in words)


def _softmax(scores: Floats) -> Floats:
    odds = np.exp(scores - scores.max(-1, keepdims=True))
    return np.asarray(odds / odds.sum(-1, keepdims=True), np.float32)
