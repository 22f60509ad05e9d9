"""Counts the people in a list such as "me, my wife and the twins", which the model does poorly."""

import re
from collections.abc import Sequence
from itertools import groupby

from ruleqa.reading.lexicon import ORDINALS, VAGUE
from ruleqa.reading.words import Word

_JOINTS = frozenset((",", "and", "&", "+", "n", "plus", "v", "vs", "versus", "against", "with"))
_PAIRS = frozenset(("twins", "parents", "grandparents", "couple"))
_SEVERAL = frozenset(("we", "us", "kids", "children", "friends", "others", "folks", "family", "both"))


def heads_listed(words: Sequence[Word]) -> int | None:
    """None unless it is a list, and every item is plainly one person or two."""
    # Dictation has no commas: "me my dad and my uncle".
    texts = re.sub(r"(?<=\bme) (?=my\b)", " , ", " ".join(word.text for word in words)).split()
    items = [set(item) for joint, item in groupby(texts, _JOINTS.__contains__) if not joint]
    if len(items) < 2 or any(item & _SEVERAL or len(item) > 3 for item in items):
        return None
    if any(word.amount is not None for word in words):
        return None
    return sum(2 if item & _PAIRS else 1 for item in items)


def heads_named(words: Sequence[Word]) -> int | None:
    """The people in "two more", "Mum" or "Al and the twins". None for "some friends"."""
    count = 0
    for joint, group in groupby(words, lambda word: word.text in _JOINTS):
        item = [] if joint else list(group)
        texts = {word.text for word in item}
        numbers = [1 if word.text in ORDINALS else word.amount for word in item if word.amount is not None]
        if not numbers and texts & (_SEVERAL | VAGUE):
            return None
        if numbers:
            count += numbers[-1 if "another" in texts else 0]  # "Another two", but "one of the four".
        elif item:
            count += 2 if texts & _PAIRS else 1
    return count
