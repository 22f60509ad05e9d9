"""Colours, and tables of counts by colour."""

import re
from collections.abc import Iterable, Mapping

from ruleqa.engine.table import BadInput

COLOURS = ("white", "blue", "green", "red", "black")
GOLD = "gold"
TOKEN_COLOURS = (*COLOURS, GOLD)
LETTERS = dict(zip("WUGRK", COLOURS, strict=True))
GEM_NAMES = dict(zip(COLOURS, ("diamond", "sapphire", "emerald", "ruby", "onyx"), strict=True))

Gems = Mapping[str, int]

_COLOUR_WORDS = {
    **{colour: colour for colour in TOKEN_COLOURS},
    **{gem: colour for colour, gem in GEM_NAMES.items()},
    **{letter.lower(): colour for letter, colour in LETTERS.items()},
    "rubies": "red",
    "yellow": GOLD,
    "joker": GOLD,
}
_COST = re.compile(r"(?:\s*[0-9]{1,2}[WUGRK])*\s*")


def colour_named(word: str) -> str | None:
    """The colour meant by a colour, gem or letter, singular or plural."""
    word = word.strip().lower()
    return _COLOUR_WORDS.get(word) or (_COLOUR_WORDS.get(word.removesuffix("s")) if word[2:] else None)


def tidy(gems: Gems) -> dict[str, int]:
    """The counts above zero, in the usual colour order."""
    return {colour: gems[colour] for colour in TOKEN_COLOURS if gems.get(colour, 0) > 0}


def complete(gems: Gems, colours: Iterable[str] = TOKEN_COLOURS) -> dict[str, int]:
    """The same table with a zero for every colour left out."""
    return {colour: gems.get(colour, 0) for colour in colours}


def total(gems: Gems) -> int:
    return sum(gems.values())


def plus(gems: Gems, more: Gems) -> dict[str, int]:
    return tidy({colour: gems.get(colour, 0) + more.get(colour, 0) for colour in TOKEN_COLOURS})


def minus(gems: Gems, less: Gems) -> dict[str, int]:
    """Colour by colour, never below zero."""
    return tidy({colour: count - less.get(colour, 0) for colour, count in gems.items()})


def read_cost(text: str) -> dict[str, int]:
    """A cost in letters, such as "2U 1K"."""
    if not _COST.fullmatch(text.upper()):
        raise BadInput(f"Cannot read the cost {text!r:.40}: write it like 2U 1K, with W, U, G, R and K.")
    cost: dict[str, int] = {}
    for count, letter in re.findall(r"([0-9]+)(\w)", text.upper()):
        if LETTERS[letter] in cost:
            raise BadInput(f"The cost {text!r:.40} names {LETTERS[letter]} twice.")
        cost[LETTERS[letter]] = int(count)
    return tidy(cost)


def in_letters(gems: Gems) -> str:
    """Such as "2U 1K"."""
    return " ".join(f"{gems[colour]}{letter}" for letter, colour in LETTERS.items() if gems.get(colour))


def in_words(gems: Gems) -> str:
    """Such as "2 blue and 1 black", or "nothing"."""
    return listed(f"{count} {colour}" for colour, count in tidy(gems).items()) or "nothing"


def listed(items: Iterable[str], joint: str = "and") -> str:
    """Such as "a, b and c"."""
    words = list(items)
    return f"{', '.join(words[:-1])} {joint} {words[-1]}" if len(words) > 1 else "".join(words)


def counted(count: int, noun: str) -> str:
    """Such as "1 token" or "2 tokens"."""
    return f"{count} {noun}" if count == 1 else f"{count} {noun}{'es' if noun.endswith('s') else 's'}"
