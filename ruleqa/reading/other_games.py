"""Believes that a message is about another game only if one of its words could say so."""

from collections.abc import Collection

import numpy as np

from ruleqa.engine.table import Module
from ruleqa.reading.encoder import Encoded, Encoder
from ruleqa.reading.roles import OTHER_GAMES
from ruleqa.reading.words import Word

_NOTICEABLE = 0.05
_OURS = frozenset(("splendor", "splendour"))
# Another game's name usually stands beside one of these, and the model can take them for the name itself.
_INTRODUCING = _OURS | {"about", "playing", "question", "tonight", "this"}


class OtherGames:
    def __init__(self, encoder: Encoder) -> None:
        card, self._encoder = encoder.card, encoder
        self._foreign = set(card.foreign)
        self._met = {*card.known, *card.common}
        self._theirs = np.array([matter in OTHER_GAMES for matter, _ in card.classes])

    def doubted(self, encoded: Encoded, modules: Collection[Module]) -> Encoded:
        """The message read again without the introducing words, if it seems foreign for no other reason."""
        if encoded.class_odds[self._theirs].sum() < _NOTICEABLE or self._may_name_one(encoded.words):
            return encoded
        rest = [word for word in encoded.words if word.line or word.text not in _INTRODUCING]
        if len(rest) == len(encoded.words) or not any(word.line == 0 for word in rest):
            return encoded
        return self._encoder.encode(rest, modules)

    def _may_name_one(self, words: list[Word]) -> bool:
        """A word never met in training may be a game's name, unless the game is said to be ours."""
        typed = {word.typed.lower() for word in words if word.text.isalpha() and not word.is_quantity}
        never_met = any(len(word) > 3 for word in typed - self._met)
        return bool(typed & self._foreign) or (never_met and not typed & _OURS)
