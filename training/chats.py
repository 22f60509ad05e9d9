"""Splices positions and questions into chats, so that a fact is learned to outlast the question."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from random import Random

from ruleqa.reading.roles import NO_ROLE
from ruleqa.reading.words import split_words
from training.framing import SENTENCE_END
from training.phrasings import Phrasing, spans

# Matters that can all be asked of one position.
_FAMILIES = (
    ("afford", "owed", "gold-needed", "lacking", "tokens-left"),
    ("over-limit", "tokens-after", "token-room"),
    ("score", "reached-target"),
    ("noble",),
    ("city",),
    ("take",),
    ("winner", "shared-win"),
)
_FAMILY_OF = {matter: family for family in _FAMILIES for matter in family}
_GOING_ON = ("", "", "", "and ", "so ", "ok, ", "thanks. ", "also, ", "right. ")


class Chats:
    def __init__(self, phrasings: Sequence[Phrasing]) -> None:
        self._questions: dict[tuple[str, ...], list[Phrasing]] = defaultdict(list)
        for phrasing in phrasings:
            if len(sentences := _sentences(phrasing)) > 1 and _states_nothing(sentences[-1]):
                self._questions[_FAMILY_OF[phrasing.matter]].append(phrasing)

    def spliced(self, phrasing: Phrasing, random: Random) -> Phrasing:
        """Some of the facts come first, with another question that has since been answered."""
        sentences = _sentences(phrasing)
        others = self._questions[_FAMILY_OF[phrasing.matter]] if len(sentences) > 1 else []
        if not others or random.random() > 0.3:
            return phrasing
        cut = random.randrange(1, len(sentences))
        told, rest = " ".join(sentences[:cut]), " ".join(sentences[cut:])
        if not _roles(told) or not ("?" in rest or ("?" in told and _roles(rest))):
            return phrasing
        asked = "" if "?" in told else " " + _sentences(random.choice(others))[-1]
        return replace(phrasing, earlier=told + asked, text=random.choice(_GOING_ON) + rest)


def _sentences(phrasing: Phrasing) -> list[str]:
    """Empty, unless it is a whole question of one of the families."""
    whole = phrasing.matter in _FAMILY_OF and not phrasing.earlier
    return SENTENCE_END.split(phrasing.text) if whole else []


def _roles(text: str) -> set[str]:
    return {role for role, _ in spans(text)} - {NO_ROLE}


def _states_nothing(sentence: str) -> bool:
    figures = any(word.colour or word.amount is not None for word in split_words(sentence))
    return sentence.endswith("?") and not figures and not _roles(sentence)
