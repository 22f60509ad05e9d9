"""Recombines statements, so that each is judged by all of its own words and not by what surrounds it."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from random import Random

from ruleqa.corpus import load_corpus
from ruleqa.corpus.matters import load_matters
from training.phrasings import Phrasing, untagged

_JOINTS = (", and ", ", and ", ", but ", "; ", " and ", ". ")
_SPEAKER = re.compile(r"^[\w ]{1,14}: ")
_LEANING = re.compile(r"\b(?:it|that|this|they|them|those|these|so|too|one|there|then|instead)\b", re.I)


class Compounds:
    def __init__(self, phrasings: Sequence[Phrasing]) -> None:
        self._true: dict[str, list[Phrasing]] = defaultdict(list)
        self._situations: dict[str, list[str]] = defaultdict(list)
        for phrasing in filter(_is_general_statement, phrasings):
            self._situations[_topic(phrasing)].append(untagged(phrasing.earlier))
            if _is_true(phrasing) and _stands_alone(phrasing):
                self._true[_topic(phrasing)].append(phrasing)

    def recombined(self, phrasing: Phrasing, random: Random) -> Phrasing:
        luck = random.random()
        if luck > 0.2 or not _is_general_statement(phrasing):
            return phrasing
        if luck < 0.08 and _stands_alone(phrasing):
            return replace(phrasing, earlier=random.choice(self._situations[_topic(phrasing)]))
        true = self._true[_topic(phrasing)]
        return _joined(phrasing, random.choice(true), random) if true else phrasing


def _joined(phrasing: Phrasing, true: Phrasing, random: Random) -> Phrasing:
    """A true clause changes nothing: beside a false one, the whole is false for the false one's reason."""
    if _is_true(phrasing) and true.matter != phrasing.matter and random.random() < 0.5:
        return phrasing
    speaker = _SPEAKER.match(phrasing.text)
    clauses = [_SPEAKER.sub("", each.text).rstrip(".! ") for each in (phrasing, true)]
    if _stands_alone(phrasing):
        random.shuffle(clauses)
    return replace(phrasing, text=f"{speaker[0] if speaker else ''}{random.choice(_JOINTS).join(clauses)}.")


def _is_general_statement(phrasing: Phrasing) -> bool:
    return (
        bool(phrasing.earlier)
        and phrasing.text.endswith((".", "!"))
        and not set("?[") & set(phrasing.text)
        and phrasing.stance in ("affirms", "denies")
        and load_matters()[phrasing.matter].constant
    )


def _is_true(phrasing: Phrasing) -> bool:
    return (phrasing.stance == "affirms") == load_matters()[phrasing.matter].usual.holds


def _stands_alone(phrasing: Phrasing) -> bool:
    """Long, and with no word that points back. Most such statements mean the same in any situation."""
    return len(phrasing.text.split()) > 9 and not _LEANING.search(phrasing.text)


def _topic(phrasing: Phrasing) -> str:
    """The numbered rule that decides it."""
    cited = load_matters()[phrasing.matter].usual.cite[0]
    return load_corpus().passages[cited].rule or cited
