"""The passages taken together: look-up, citation and keyword search."""

import hashlib
import json
import re
import unicodedata
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from functools import cached_property

from ruleqa.corpus.passage import Passage
from ruleqa.ruling import Citation

# Players name gems and colours interchangeably, and spell in two ways.
_SYNONYMS = {
    "diamond": "white",
    "sapphire": "blue",
    "emerald": "green",
    "ruby": "red",
    "onyx": "black",
    "color": "colour",
    "gray": "grey",
    "joker": "gold",
    "chip": "token",
    "bought": "buy",
}
_FILLER = frozenset({"a", "an", "the", "of", "to", "i", "can", "do", "is", "my"})


@dataclass(frozen=True)
class Corpus:
    """Every passage by id, in the order of the files, and what each source key stands for."""

    passages: dict[str, Passage]
    sources: dict[str, str]

    @property
    def rules(self) -> list[Passage]:
        """The numbered rules, in order."""
        return [passage for passage in self.passages.values() if passage.kind == "rule"]

    def rulings_under(self, rule: str) -> list[Passage]:
        return [p for p in self.passages.values() if p.kind == "ruling" and p.rule == rule]

    def cite(self, id: str) -> Citation:
        """A citation that quotes the whole passage."""
        passage = self.passages[id]
        return Citation(passage.id, passage.text, passage.label)

    @cached_property
    def fingerprint(self) -> str:
        """A hash that changes when any passage does, for keying what is built from them."""
        content = json.dumps([asdict(passage) for passage in self.passages.values()], default=sorted)
        return hashlib.sha256(content.encode()).hexdigest()[:16]

    def search(self, words: str | Iterable[str]) -> list[Passage]:
        """The passages that have all the words, those with the words in their own title first."""
        wanted = _stems(words if isinstance(words, str) else " ".join(words))
        if not wanted:
            return []
        found = [p for p in self.passages.values() if wanted <= _stems(f"{_own_title(p)} {p.text}")]
        return sorted(found, key=lambda passage: -len(wanted & _stems(_own_title(passage))))


def _own_title(passage: Passage) -> str:
    return "" if passage.kind == "ruling" else passage.title


def _stems(text: str) -> set[str]:
    unaccented = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text.casefold()))
    return {_stem(word) for word in re.findall(r"\w+", unaccented) if word not in _FILLER}


def _stem(word: str) -> str:
    singular = re.sub(r"(?<=\w\w)ies$", "y", word)
    singular = re.sub(r"(?<=\w[^su])s$|(?<=us|ss)es$", "", singular)
    return re.sub(r"(?<=\w{3})(ing|ed|e)$", "", _SYNONYMS.get(singular, singular))
