"""The gem piles, as far as they were described."""

import re
from dataclasses import replace
from typing import Literal

from ruleqa.checker.solvers.hands import hands, tally
from ruleqa.engine.gems import COLOURS
from ruleqa.engine.limits import pile_size
from ruleqa.engine.position import FULL
from ruleqa.engine.spans import NONE, Count, Span, at_least, span
from ruleqa.engine.table import PLAYER_COUNTS
from ruleqa.reading.amounts import Amount
from ruleqa.reading.facts import Facts
from ruleqa.reading.reader import Question
from ruleqa.reading.roles import NO_ROLE

Pile = Count | Literal["full"]

_NOT_A_PILE = frozenset(("card", "cards", "bonus", "bonuses", "mine", "mines", "post", "noble"))
_REACH = 4
_MOVES = ("drawn", "restocked")
_SUPPLY_ROLES = ("pile", "left", "empty", "full", "rest", "colours")
_COLOUR = f"(?:{'|'.join(COLOURS)})"
_ONLY_LEFT = re.compile(
    rf"\bonly (?:the )?({_COLOUR}(?: (?:and|&|,) {_COLOUR})?) "
    r"(?:(?:piles?|gems|tokens|chips|is|are|ha(?:s|ve)|any) )*(?:left|remains?)\b"
)
_PAST = ("was", "were", "started", "began", "took")


def supply_of(question: Question, gems: dict[str, int]) -> dict[str, Pile]:
    """The piles before `gems` are taken. A figure with no colour is of the pile taken from most."""
    facts = question.facts
    most_first = sorted(gems, key=lambda colour: -gems[colour])
    supply: dict[str, Pile] = {}
    if facts.has("full"):
        supply |= dict.fromkeys(facts.colours("full") or most_first, FULL)
    for role in ("pile", "left"):
        counts = pile_counts(facts, role, most_first)
        after = role == "left" and not _left_by_another(facts)
        if role == "left" and facts.has(role) and not counts and facts.says("empty", "gone", "emptied"):
            counts = dict.fromkeys(most_first[:1], 0)
        supply |= {colour: count + gems.get(colour, 0) * after for colour, count in counts.items()}
        supply |= {colour: at_least(1) for colour in facts.colours(role) if colour not in supply}
    if facts.has("empty"):
        supply |= dict.fromkeys(facts.colours("empty") or most_first[:1], 0)
    if only := _only_left(facts):
        supply = {colour: (supply.get(colour) or at_least(1)) if colour in only else 0 for colour in COLOURS}
    stocked = facts.number("colours")
    if stocked is None and facts.has("rest"):
        supply |= dict.fromkeys([c for c in facts.colours("rest") if c not in supply], at_least(1))
        stocked = 0 if any(supply.values()) else len(gems)
    if stocked is not None:
        for colour in dict.fromkeys([*most_first, *COLOURS]):
            found = sum(bool(supply.get(each)) for each in COLOURS)
            supply.setdefault(colour, at_least(1) if found < stocked else 0)
    # That somebody took from a pile nobody counted is no reason to doubt that it has one more.
    return supply | {
        colour: pile
        for colour, pile in _moved(question, supply, most_first).items()
        if colour in supply or gems.get(colour, 1) != 1 or span(pile).low or pile == 0
    }


def _only_left(facts: Facts) -> list[str]:
    """The colours in "only red and blue are left", which the model tags in many ways or not at all."""
    said = list(_ONLY_LEFT.finditer(facts.text))
    # A later line may have changed the supply, and then only the tags can say how.
    later = any(facts.words[at].line > facts.words[0].line for at in facts.places(*_SUPPLY_ROLES))
    return [] if later or len(said) != 1 else [colour for colour in COLOURS if colour in said[0][1].split()]


def _left_by_another(facts: Facts) -> bool:
    """In "she holds one, leaving three. May I take two?" the three are there before the take."""
    theirs, left, take = facts.places("theirs"), facts.places("left"), facts.places("take", "same")
    return bool(theirs and left and take) and theirs[0] < left[0] < take[0]


def named_piles(facts: Facts) -> list[str]:
    named = [each.colour for role in ("pile", "left") for each in _amounts(facts, role)]
    named += facts.colours("full") + _only_left(facts)
    return [colour for colour in dict.fromkeys(named) if colour in COLOURS]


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


def from_hands(question: Question, colours: list[str]) -> dict[str, Pile]:
    """The piles that follow from the number of players and what they hold."""
    facts, players = question.facts, question.table.players
    piles: dict[str, Pile] = {}
    for colour in colours if players else ():
        held = hands(facts, colour, players, ("theirs",) * (colour == colours[0]))
        if held.least or (held.exact and facts.has("tokens", "theirs")):
            most = max(0, pile_size(players or 0) - held.least)
            piles[colour] = most if held.exact or not most else Span(0, most)
    return piles


def _moved(question: Question, supply: dict[str, Pile], colours: list[str]) -> dict[str, Count]:
    """The piles that tokens have left or rejoined since they were counted."""
    facts, players = question.facts, question.table.players
    sizes = [pile_size(count) for count in PLAYER_COUNTS if players in (None, count)]
    # A number with no colour is of the one pile that was counted, or else of the pile taken from.
    named = named_piles(facts)
    main = named if len(named) == 1 else colours[:1]
    piles: dict[str, Count] = {}
    for colour in COLOURS:
        out, back = (tally(facts, role, colour, players, colour in main).tokens for role in _MOVES)
        # A pile that was full has since lost whatever is now in hands.
        if supply.get(colour) == FULL and facts.says(*_PAST) and not facts.has("drawn"):
            out = span(hands(facts, colour, players, ("theirs",) * (colour in main)).least)
        if out == back == NONE:
            continue
        # Whoever took from a pile that nobody counted left at most a full one, less that.
        before = supply.get(colour, Span(0, max(sizes)))
        was = Span(min(sizes), max(sizes)) if before == "full" else span(before)
        now = was.plus(back).minus(out)
        piles[colour] = now.low if now.exact else Span(now.low, max(now.low, min(now.high, max(sizes))))
    return piles
