"""Spells out colours written as letters: "7G3R", "w4 u2", "2 R", "WUG", "r+g"."""

import re

from ruleqa.reading.lexicon import LETTER_COLOURS

_LETTER = f"[{''.join(LETTER_COLOURS)}]"
_NUMBER_FIRST = re.compile(rf"\b(?:[0-9]{_LETTER})+\b(?!/o)", re.IGNORECASE)
_LETTER_FIRST = re.compile(rf"\b(?:{_LETTER}[:=]?[0-9])+\b", re.IGNORECASE)
_SPACED = re.compile(rf"\b[0-9] ?x? {_LETTER}\b(?!/)", re.IGNORECASE)
_LIST = re.compile(rf"\b(?!r u\b|u r\b|w u\b(?! g)){_LETTER}(?:(?:, ?| ?\+ ?| ){_LETTER}\b)+", re.IGNORECASE)
_RUN = re.compile(rf"\b(?!(?:BUG|RUB|GRUB|BRB|BGG|UK|RUG|UR|GRR+|WWW)\b){_LETTER.upper()}{{2,5}}\b")
_ALONE = re.compile(r"(?<!\b[aA] )\b[WUGRK]\b(?![/-])")


def spelled_out(text: str) -> str:
    # Alone, "b4" is "before" and "3 r left" has no red in it. Among others of their kind they are colours.
    several = sum(len(form.findall(text)) for form in (_NUMBER_FIRST, _LETTER_FIRST, _SPACED)) > 1

    def letter_first(match: re.Match[str]) -> str:
        if match[0].lower() == "b4" and len(_LETTER_FIRST.findall(text)) == 1:
            return match[0]
        return " ".join(
            f"{count} {_colour(letter)}" for letter, count in re.findall(r"(\D)\W?(\d)", match[0])
        )

    def spaced(match: re.Match[str]) -> str:
        letter = match[0][-1]
        return f"{match[0][0]} {_colour(letter)}" if several or letter.isupper() else match[0]

    text = _LETTER_FIRST.sub(letter_first, text)
    text = _SPACED.sub(spaced, _NUMBER_FIRST.sub(_number_first, text))
    text = _LIST.sub(lambda match: re.sub(r"\w", lambda letter: _colour(letter[0]), match[0]), text)
    text = _RUN.sub(lambda match: " ".join(map(_colour, match[0])), text)
    return _ALONE.sub(lambda match: _colour(match[0]), text) if several else text


def _number_first(match: re.Match[str]) -> str:
    return " ".join(f"{count} {_colour(letter)}" for count, letter in re.findall("(.)(.)", match[0]))


def _colour(letter: str) -> str:
    return LETTER_COLOURS[letter.lower()]
