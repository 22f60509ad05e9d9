"""The gem piles, as far as they were described."""

from collections import Counter
from dataclasses import replace
from typing import Literal

from ruleqa.checker.holdings import coloured
from ruleqa.engine.gems import COLOURS
from ruleqa.engine.limits import pile_size
from ruleqa.engine.position import FULL
from ruleqa.engine.spans import Count, Span, at_least, span
from ruleqa.engine.table import PLAYER_COUNTS
from ruleqa.reading.amounts import Amount
from ruleqa.reading.facts import Facts
from ruleqa.reading.reader import Question
from ruleqa.reading.roles import NO_ROLE

Pile = Count | Literal["full"]

_NOT_A_PILE = frozenset(("card", "cards", "bonus", "bonuses", "mine", "mines", "post", "noble"))
_REACH = 4


def supply_of(question: Question, gems: dict[str, int]) -> dict[str, Pile]:
    """The piles before `gems` are taken. A figure with no colour is of the pile taken from most."""
    facts = question.facts
    most_first = sorted(gems, key=lambda colour: -gems[colour])
    supply: dict[str, Pile] = {}
    if facts.has("full"):
        supply |= dict.fromkeys(facts.colours("full") or most_first, FULL)
    for role in ("pile", "left"):
        counts = pile_counts(facts, role, most_first)
        supply |= {colour: count + gems.get(colour, 0) * (role == "left") for colour, count in counts.items()}
        supply |= {colour: at_least(1) for colour in facts.colours(role) if colour not in supply}
    if facts.has("empty"):
        supply |= dict.fromkeys(facts.colours("empty") or most_first[:1], 0)
    supply |= _moved(question, supply, most_first)
    stocked = facts.number("colours")
    if stocked is None and facts.has("rest"):
        supply |= dict.fromkeys([c for c in facts.colours("rest") if c not in supply], at_least(1))
        stocked = 0 if any(supply.values()) else len(gems)
    if stocked is not None:
        for colour in dict.fromkeys([*most_first, *COLOURS]):
            found = sum(bool(supply.get(each)) for each in COLOURS)
            supply.setdefault(colour, at_least(1) if found < stocked else 0)
    return supply


def named_piles(facts: Facts) -> list[str]:
    named = [each.colour for role in ("pile", "left") for each in _amounts(facts, role)]
    return [colour for colour in dict.fromkeys([*named, *facts.colours("full")]) if colour in COLOURS]


def pile_counts(facts: Facts, role: str, colours: list[str]) -> dict[str, int]:
    """A later line corrects an earlier one, or adds to it with "one more"."""
    counts: dict[str, int] = {}
    amounts = _amounts(facts, role)
    for line in sorted({facts.words[each.at].line for each in amounts}):
        said = [each for each in amounts if facts.words[each.at].line == line]
        named = {each.colour for each in said if each.count is not None}
        free = [colour for colour in colours if colour not in named]
        for each in said:
            if each.count is None:
                continue
            # Of two figures for one pile, the second corrects the first.
            colour = each.colour or (free.pop(0) if free else next(iter(colours), None))
            if colour and (each.colour or colour not in named):
                more = any(word.text == "more" for word in facts.words[each.at + 1 : each.at + 3])
                counts[colour] = each.count + counts.get(colour, 0) * more
    return counts


def _amounts(facts: Facts, role: str) -> list[Amount]:
    return [
        each if each.colour else replace(each, colour=_colour_before(facts, each.at))
        for each in facts.amounts(role)
    ]


def _colour_before(facts: Facts, place: int) -> str | None:
    """The colour that leads up to a bare figure, as in "the blue pile has 3"."""
    for at in range(place - 1, max(-1, place - 1 - _REACH), -1):
        word = facts.words[at]
        ends = not word.text.isalpha() and word.text not in (":", "=")
        if ends or word.text in _NOT_A_PILE or word.line != facts.words[place].line:
            break
        if word.colour:
            counted = at and facts.words[at - 1].amount is not None
            return word.colour if facts.roles[at] == NO_ROLE and not counted else None
    return None


def _moved(question: Question, supply: dict[str, Pile], colours: list[str]) -> dict[str, Count]:
    """The piles that tokens have left or rejoined since they were counted."""
    facts, changes = question.facts, Counter[str]()
    for role, sign in (("restocked", 1), ("drawn", -1)):
        moved = coloured(facts, role, facts.colours(role) or colours[:1])
        each = [at for at, word in enumerate(facts.words) if word.text == "each"]
        # "They took one each" is at least two.
        times = 2 if any(at + 1 in each for at in facts.places(role)) else 1
        changes.update({colour: sign * count * times for colour, count in moved.items()})
    if facts.says("was", "were", "started", "began", "took"):
        # A pile that was full has since lost whatever is now in hands.
        for role in ("theirs", "tokens"):
            held = coloured(facts, role, colours[:1] if role == "theirs" and not facts.colours(role) else [])
            for colour, count in held.items():
                if supply.get(colour) == FULL and not facts.has("drawn"):
                    changes[colour] -= count
    sizes = [pile_size(players) for players in PLAYER_COUNTS if question.table.players in (None, players)]
    piles: dict[str, Count] = {}
    for colour, change in changes.items():
        # Whoever took from a pile that nobody counted left at most a full one, less that.
        before = supply.get(colour, Span(0, max(sizes)))
        was = Span(min(sizes), max(sizes)) if before == "full" else span(before)
        low, high = max(0, was.low + change), max(0, was.high + change)
        piles[colour] = low if low == high else Span(low, high)
    return piles
