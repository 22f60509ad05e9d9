"""Finds test questions that the system could have learned by heart."""

import re
from collections import defaultdict
from collections.abc import Iterable

from rapidfuzz import fuzz, process

SIMILARITY = 90
# A shorter question turns up inside longer texts by chance.
_LONG_ENOUGH_TO_CONTAIN = 40


def near_copies(
    questions: Iterable[str], texts: Iterable[str], similarity: float = SIMILARITY
) -> dict[str, str]:
    """Each question that has a near copy among the texts, with that text.

    Case and punctuation aside, a near copy is `similarity` percent the same, in its own word order or
    another; or, for a question of some length, it has a stretch that is.
    """
    originals = {_bare(text): text for text in texts}
    holding: dict[str, list[str]] = defaultdict(list)
    for text in originals:
        for word in set(text.split()):
            holding[word].append(text)
    found = {}
    for question in questions:
        bare = _bare(question)
        # So close a copy keeps at least one of the question's rarest words, which spares most comparisons.
        words = sorted({word for word in bare.split() if word in holding}, key=lambda w: (len(holding[w]), w))
        known = sorted({text for word in words[: 3 + len(words) // 8] for text in holding[word]})
        match = process.extractOne(bare, known, scorer=fuzz.ratio, score_cutoff=similarity)
        match = match or process.extractOne(
            bare, known, scorer=fuzz.token_sort_ratio, score_cutoff=similarity
        )
        if not match and len(bare) >= _LONG_ENOUGH_TO_CONTAIN:
            longer = [text for text in known if len(text) > len(bare)]
            match = process.extractOne(bare, longer, scorer=fuzz.partial_ratio, score_cutoff=similarity)
        if match:
            found[question] = originals[match[0]]
    return found


def _bare(text: str) -> str:
    return " ".join(re.findall(r"\w+", re.sub("['’]", "", text.casefold())))
