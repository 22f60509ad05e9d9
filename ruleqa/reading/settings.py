"""The modules and edition that a player's words name."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from ruleqa.engine.table import Edition, Module, Table
from ruleqa.reading.words import Word

_MODULE_NAMES: dict[Module, str] = {
    "cities": r"city|citys|cities(?! of splendou?r)",
    "trading_posts": r"trading ?posts?|posts?(?! (?:on|online|game|said|says))"
    r"|coats? of arms|route to the orient",
    "orient": r"(?<!route to the )orient(?:al)?|(?:copy|bag|clone) cards?|double bonus",
    "strongholds": r"strong ?holds?|towers?|castles?|forts?|fortress(?:es)?|conquer(?:s|ed|ing)?|conquests?",
}
_BOX = (
    r"(?:box|boxes|edition|ed|version|rule ?book|rules|rule ?sheets?|printing|set|copy(?! card)|expansions?)"
)
_EDITION_NAMES: dict[Edition, str] = {
    2017: rf"201[4-7]|(?:old|older|original|first|earlier|classic) (?:\w+ )?{_BOX}|cities of splendou?r"
    r"|(?:old|older|original) (?:orient|board|modules?|cities|strongholds|trading ?posts)"
    r"|coats? of arms|route to the orient|venice|florence|lisbon|bruges|lyon|seville|pisa",
    2025: rf"202[45]|(?:new|newer|latest|current|refreshed|anniversary) (?:\w+ )?{_BOX}|silk road"
    r"|newer (?:orient|modules?|cities|strongholds|trading ?posts)"
    r"|sun never sets|seoul|delhi|samarkand|timbuktu|amboise|krakow|madrid",
}
# Once an edition has been named, "the new one" is the other, and not a card.
_THAT_ONE: dict[Edition, str] = {
    2017: r"\b(?:in|with|about|and) the (?:old|older|original) one\b",
    2025: r"\b(?:in|with|about|and) the (?:new|newer|current) one\b",
}
_ELSEWHERE = r"(?:thats|that is|that was|thinking of) (?:only |just )?(?:in |from )?(?:the )?"
_NOT_OURS = re.compile(r"\b(?:not (?:ours|this|here|in)|in this one|ours|here|thinking of|only|now)\b")
_LEFT_OUT = r"(?:without|not using|not playing(?: with)?|dropped|drop|took out|leave out|turn off) (?:the )?"
# "No cities" may be said of a player or of the game, so it turns nothing on and nothing off.
_ABSENT = re.compile(r"\bno (?:cities|orient(?! cards?))\b")
_BASE_ONLY = re.compile(
    r"\b(?:(?:just|only) (?:the )?base|base game only|(?:no|without) (?:expansions?|modules))\b"
)


def modules_named(words: Sequence[Word]) -> frozenset[Module]:
    text = _ABSENT.sub("", _text(words))
    return frozenset(module for module, name in _MODULE_NAMES.items() if re.search(rf"\b(?:{name})\b", text))


def table_named(table: Table, words: Sequence[Word]) -> Table:
    """The table as the words describe it. They win over the settings, and a later line over an earlier."""
    editions_compared = False
    for _, group in groupby(words, lambda word: word.line):
        line = list(group)
        text = _text(line)
        kept = frozenset() if _BASE_ONLY.search(text) else table.modules
        left_out = {
            module
            for module, name in _MODULE_NAMES.items()
            if re.search(rf"\b{_LEFT_OUT}(?:{name})\b|\b(?:put|puts|packed) (?:the )?(?:{name}) away\b", text)
        }
        editions = [edition for edition, name in _EDITION_NAMES.items() if _is_chosen(name, text)]
        if editions_compared and not editions:
            editions = [edition for edition, name in _THAT_ONE.items() if re.search(name, text)]
        editions_compared = editions_compared or bool(editions)
        edition = editions[0] if len(editions) == 1 else table.edition
        table = replace(table, modules=(kept | modules_named(line)) - left_out, edition=edition)
    return table


def _is_chosen(edition_name: str, text: str) -> bool:
    """In "that is the old rulebook, not ours", the edition is named only to be set aside."""
    set_aside = re.search(rf"\b{_ELSEWHERE}(?:{edition_name})\b", text) and _NOT_OURS.search(text)
    return bool(re.search(rf"\b(?:{edition_name})\b", text)) and not set_aside


def _text(words: Sequence[Word]) -> str:
    return " ".join(word.text for word in words)
