"""Finds the colour of cards that are counted without one, from the words around them."""

from collections.abc import Sequence
from dataclasses import replace

from ruleqa.reading.amounts import Amount
from ruleqa.reading.words import Word

_IS = frozenset(("are", "r", "is", "were", "was", "consist", ":"))
_PLAIN = frozenset("single singles plain ordinary regular regulars normal simple basic usual".split())
_PAIRED = frozenset(("on", "onto", "paired", "beneath", "under", "attached"))
_STOPS = (".", "?", "!", ";")
_HEADING_REACH = 12
_NEAR = 7


def colour_understood(words: Sequence[Word], roles: Sequence[str], at: int) -> str | None:
    """As in "my reds are the double and two more", "the red double and two singles" or "a copy on it"."""
    if colour := _heading(words, at):
        return colour
    beside = {word.text for word in words[at : at + 3]}
    if roles[at] == "bonus" and beside & _PLAIN:
        return _nearest(words, roles, at, ("double",), ahead=_NEAR)
    if roles[at] in ("copy", "copydouble") and beside & _PAIRED:
        return _nearest(words, roles, at, ("double", "bonus"))
    return None


def in_the_order_of(colours: Sequence[str], amounts: list[Amount]) -> list[Amount]:
    """In "it wants 4 red and 4 green, and I have 4 and 3", the figures follow the requirement."""
    run = len(amounts) == len(colours) > 1 and amounts[-1].at - amounts[0].at < 2 * len(amounts)
    if not run or any(each.colour or each.count is None for each in amounts):
        return amounts
    return [replace(each, colour=colour) for each, colour in zip(amounts, colours, strict=True)]


def _heading(words: Sequence[Word], at: int) -> str | None:
    """The colour that is the subject of this word's clause, as in "my reds are…" or "for red I have…"."""
    for place in range(at - 1, max(0, at - _HEADING_REACH), -1):
        word = words[place]
        if word.line != words[at].line or word.text in (*_STOPS, ","):
            break
        if word.colour:
            verbs = [each.text for each in words[place + 1 : place + 3] if each.text != "cards"][:1]
            counted = words[place - 1].amount is not None
            topic = set(verbs) & _IS or words[place - 1].text in ("for", "in")
            return word.colour if not counted and topic else None
    return None


def _nearest(
    words: Sequence[Word], roles: Sequence[str], at: int, sources: Sequence[str], ahead: int = 0
) -> str | None:
    """The colour of the nearest cards of those roles in the same sentence, looking back first."""
    for places in (range(at - 1, max(0, at - _NEAR) - 1, -1), range(at + 1, min(len(words), at + ahead))):
        for place in places:
            if words[place].text in _STOPS or words[place].line != words[at].line:
                break
            if roles[place] in sources and words[place].colour:
                return words[place].colour
    return None
