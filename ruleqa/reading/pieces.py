"""Lays words out as the word pieces that the model takes, the same way in training and in use."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import lru_cache

from tokenizers import Tokenizer

from ruleqa.engine.table import MODULES, Module
from ruleqa.reading.words import Word

MOST_PIECES = 384


@dataclass(frozen=True)
class Layout:
    """`context` is 1 for the pieces before the message. `starts` gives each word's first piece."""

    ids: list[int]
    context: list[int]
    starts: list[int]


class Piecer:
    def __init__(self, tokenizer: Tokenizer) -> None:
        tokenizer.no_padding()
        tokenizer.no_truncation()
        self._tokenizer = tokenizer
        self._open, self._close, self._unknown = (
            tokenizer.token_to_id(mark) or 0 for mark in ("[CLS]", "[SEP]", "[UNK]")
        )
        self.pieces = lru_cache(20_000)(self._pieces)

    def _pieces(self, word: str) -> list[int]:
        return self._tokenizer.encode(word, add_special_tokens=False).ids or [self._unknown]

    def lay_out(self, words: Sequence[Word], modules: Collection[Module] = ()) -> Layout:
        """The modules in play, the earlier lines and then the message, each closed by a separator."""
        names = [module.split("_")[-1] for module in MODULES if module in modules]
        ids = [self._open, *(piece for name in names for piece in self.pieces(name))]
        starts, line, message = [], None, 1
        for word in words:
            if word.line != line:
                ids += [self._close] * (len(ids) > 1)
                line, message = word.line, len(ids)
            starts.append(len(ids))
            ids += self.pieces(word.text)
        ids.append(self._close)
        return Layout(ids, [int(0 < at < message) for at in range(len(ids))], starts)
