"""Cuts a player's text into words, in one spelling."""

import re
import unicodedata
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from rapidfuzz import process
from rapidfuzz.distance import OSA

from ruleqa.reading.lexicon import AMOUNT_OF, COLOUR_OF, EACH, ORDINALS, SPELLINGS, VAGUE
from ruleqa.reading.shorthand import spelled_out

_WORD = re.compile(r"(?<![\w-])-(?=[0-9])[0-9]+|\b[bB]4\b|[^\W\d_]+|[0-9]+|[.,?!:;+=/&%]")
_DIGIT_ORDINAL = re.compile(r"\b([1-7])(?:st|nd|rd|th)\b", re.IGNORECASE)
_HALF_DOZEN = re.compile(r"\bhalf[ -](?:a[ -])?dozen\b", re.IGNORECASE)
_TENS_AND_UNITS = re.compile(
    r"\b(twenty|thirty|forty)-(one|two|three|four|five|six|seven|eight|nine)\b", re.IGNORECASE
)
_LARGEST = 9999


@dataclass(frozen=True)
class Word:
    """`text` is what the model sees and `typed` what was written. Line 0 is the message; -1 came before."""

    text: str
    typed: str
    line: int = 0

    @property
    def colour(self) -> str | None:
        return COLOUR_OF.get(self.text)

    @property
    def amount(self) -> int | None:
        digits = self.text.removeprefix("-")
        if digits.isdecimal():
            return min(int(digits[:5]), _LARGEST) * (-1 if digits != self.text else 1)
        return AMOUNT_OF.get(self.text)

    @property
    def is_plural_colour(self) -> bool:
        return bool(self.colour) and self.typed.lower().endswith("s")

    @property
    def is_quantity(self) -> bool:
        return bool(self.colour) or self.amount is not None or self.text in EACH or self.text in VAGUE


class Speller:
    """Mends a word that is not `known` when one of the `common` game words is a slip away."""

    def __init__(self, known: Collection[str], common: Sequence[str]) -> None:
        self._known = {*known, *common, *SPELLINGS, *COLOUR_OF, *AMOUNT_OF}
        self._common = [*common, *SPELLINGS]

    def mend(self, word: str, counted: bool = False) -> str:
        """A word that is `counted` follows a number, and so is likelier a colour than anything as near."""
        if len(word) < 4 or word in self._known or not word.isalpha():
            return word
        if counted and (
            colour := process.extractOne(word, list(COLOUR_OF), scorer=OSA.distance, score_cutoff=1)
        ):
            return colour[0]
        slips = 1 if len(word) < 7 else 2
        match = process.extractOne(word, self._common, scorer=OSA.distance, score_cutoff=slips)
        return match[0] if match else word


def is_bare(line: Sequence[Word]) -> bool:
    """Whether a line is only figures, like the reply "3" or "no gold"."""
    return all(word.is_quantity or not word.text.isalpha() for word in line)


def _in_digits(match: re.Match[str]) -> str:
    return str(sum(int(SPELLINGS.get(word.lower(), 1)) for word in match.groups()))


def split_words(text: str, speller: Speller | None = None, line: int = 0) -> list[Word]:
    text = re.sub(r"['’‘`´]", "", text).replace("\N{MINUS SIGN}", "-")
    text = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    text = _HALF_DOZEN.sub("6", spelled_out(text))
    text = _TENS_AND_UNITS.sub(_in_digits, text)
    text = _DIGIT_ORDINAL.sub(lambda match: list(ORDINALS)[int(match[1]) - 1], text)
    words: list[Word] = []
    for typed in _WORD.findall(text):
        counted = bool(words) and words[-1].amount is not None
        word = speller.mend(typed.lower(), counted) if speller else typed.lower()
        words.append(Word(SPELLINGS.get(word, word), typed, line))
    return words
