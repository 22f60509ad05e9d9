"""Where the players sit, as far as it was said."""

import re

from ruleqa.checker.clauses import text_of
from ruleqa.checker.solvers.people import PRONOUNS, called, heads, key
from ruleqa.engine.table import PLAYER_COUNTS
from ruleqa.reading.facts import Facts
from ruleqa.reading.lexicon import ORDINALS
from ruleqa.reading.roles import NO_ROLE

_STARTER = ("start", "began", "begin", "begun", "open", "lead", "led")
_SITS = ("is", "am", "was", "goes", "go", "went", "sits", "sit", "sat", "plays", "play", "played")
_BEGAN = re.compile(
    r"(?:start(?:ed|s)|began|begins|opened|led off|(?:went|goes|go|played|plays) first(?! to)"
    r"|(?:is|was|am|had|took) (?:the )?(?:first|start(?:ing)?) (?:player|turn|go))\b"
)
_FIRST = r"(?:the )?(?:starter|(?:first|start|starting) player)"
# Play goes to the left.
_AFTER_THE_STARTER = re.compile(
    rf"\b(?:(?:right|just|straight|directly) after|left of) {_FIRST}|{_FIRST}s left\b"
)
_BEFORE_THE_STARTER = re.compile(rf"\bright of {_FIRST}|{_FIRST}s right\b")
_LAST = ("last", "final", "closing")


def turn_order(facts: Facts) -> dict[str, str]:
    """Each listed player's key and name, the starter first."""
    listed = {key(facts, at): called(facts, at) for at in heads(facts, "order")}
    names = listed | {
        key(facts, at): called(facts, at) for at in heads(facts, "seat") + heads(facts, "trigger")
    }
    numbered = {seat: name for name, seat in _numbered(facts).items() if name in names}
    if (starter := _starter(facts)) in listed and set(numbered) <= {1}:
        # Seats listed round the table keep their order, whoever of them began.
        keys = list(listed)
        return {name: listed[name] for name in keys[keys.index(starter) :] + keys[: keys.index(starter)]}
    if not listed or not numbered:
        return listed
    unnumbered = [name for name in listed if name not in numbered.values()]
    order = [
        numbered.get(seat) or (unnumbered.pop(0) if unnumbered else f"seat {seat}")
        for seat in range(1, max(*numbered, len(unnumbered) + len(numbered)) + 1)
    ]
    return {name: names.get(name, name) for name in order}


def _starter(facts: Facts) -> str:
    """Who is said to have begun, as in "Lin started" or "Lin had the first turn"."""
    for at in reversed(range(len(facts.words))):
        if _BEGAN.match(text_of(facts, range(at + 1, min(at + 6, len(facts.words))))):
            return key(facts, at)
    return ""


def _numbered(facts: Facts) -> dict[str, int]:
    """The seat of everyone of whom it is said outright, as in "I'm third" or "Wen goes fourth"."""
    seats = {}
    for at, word in enumerate(facts.words):
        ends = all(
            not each.text.isalnum() or each.text in ("and", "then") for each in facts.words[at + 1 : at + 2]
        )
        if at and word.text in ORDINALS and ends:
            name = at - 1 - (at > 1 and facts.words[at - 1].text in _SITS)
            seats[key(facts, name)] = ORDINALS[word.text]
    return seats


def seatings(facts: Facts, players: int | None) -> list[tuple[int, int, int]]:
    """Each number of players, triggering seat and seat asked about that fits."""
    order = list(turn_order(facts))
    counts = [players] if players else [len(order)] if _is_everyone(facts, order) else PLAYER_COUNTS
    fits = [
        (count, trigger, seat)
        for count in counts
        if count >= len(order)
        for trigger in _seats(facts, "trigger", order, count)
        for seat in _seats(facts, "seat", order, count)
    ]
    same = [fit for fit in fits if fit[1] == fit[2]]
    names = [[key(facts, at) for at in _latest(facts, role)] for role in ("trigger", "seat")]
    if names[0] and names[0] == names[1] != ["one"]:
        return same
    # Two descriptions are of two players, unless they cannot be.
    return [fit for fit in fits if fit[1] != fit[2]] or same


def _is_everyone(facts: Facts, order: list[str]) -> bool:
    """A list is the whole table unless somebody outside it is named."""
    most = max(PLAYER_COUNTS)
    return len(order) in PLAYER_COUNTS and all(
        _stated_seats(facts, role, order, most) is not None
        or all(facts.words[at].text in PRONOUNS for at in _latest(facts, role))
        for role in ("trigger", "seat")
    )


def _latest(facts: Facts, role: str) -> list[int]:
    places = heads(facts, role)
    return [at for at in places if facts.words[at].line == facts.words[places[-1]].line]


def _seats(facts: Facts, role: str, order: list[str], players: int) -> list[int]:
    """The seats that the player in this role may have."""
    seats = _stated_seats(facts, role, order, players)
    if seats is not None:
        return [seat for seat in seats if 1 <= seat <= players]
    unlisted = any(facts.words[at].text not in PRONOUNS for at in _latest(facts, role))
    return list(range(len(order) + 1 if unlisted and len(order) < players else 1, players + 1))


def _stated_seats(facts: Facts, role: str, order: list[str], players: int) -> list[int] | None:
    places = _latest(facts, role)
    if not places:
        return None
    if listed := [order.index(key(facts, at)) + 1 for at in places if key(facts, at) in order]:
        return listed[:1]
    texts = [facts.words[at].text for at in places]
    pronoun = texts == ["one"] and bool({"the", "last", "final"} & set(_around(facts, role, places, 2, 0)))
    pronoun = pronoun and facts.words[places[0] - 1].text not in ("seat", "player", "number")
    if back := _from_the_end(" ".join(_around(facts, role, places, 2 * pronoun, 3))):
        return [players - back]
    near = " ".join(_around(facts, role, places, 3, 2))
    if _AFTER_THE_STARTER.search(near):
        return [2]
    if _BEFORE_THE_STARTER.search(near):
        return [players]
    # In "the last one" only the number carries the role, and it is not the seat.
    for text in reversed(_around(facts, role, places, 2, 3) if pronoun else texts):
        if text in ORDINALS:
            return [ORDINALS[text]]
        if text in _LAST:
            return [players]
        if text == "middle":
            return list(range(2, players))
        if text.startswith(_STARTER):
            return [1]
    numbers = [facts.words[at].amount for at in places if not at or facts.words[at - 1].text != "of"]
    return None if pronoun else [number for number in numbers if number is not None][-1:] or None


def _around(facts: Facts, role: str, places: list[int], before: int, after: int) -> list[str]:
    """The words at and beside these places, as far as the clause goes and no other role begins."""

    def free(at: int) -> bool:
        return (
            0 <= at < len(facts.words)
            and facts.roles[at] in (role, NO_ROLE)
            and facts.words[at].text.isalnum()
        )

    start, end = places[0], places[-1]
    while start > places[0] - before and free(start - 1):
        start -= 1
    while end < places[-1] + after and free(end + 1):
        end += 1
    return [word.text for word in facts.words[start : end + 1]]


def _from_the_end(phrase: str) -> int:
    """How many seats before the last, as in "second to last"; 0 when it is not counted that way."""
    phrase = re.sub(r"last (night|week|time|game|round|turn)", "", phrase)
    if counted := re.search(r"\b(next|second|third)( to| from)?( the)? last\b", phrase):
        return 2 if counted[1] == "third" else 1
    return int(bool(re.search(r"penultimate|last but one|before( the)? last", phrase)))
