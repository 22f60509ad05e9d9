"""Tells a figure that stands from one that was corrected, is a guess or is somebody else's."""

import re
from itertools import pairwise

from ruleqa.checker.clauses import clause_of, text_of
from ruleqa.reading.facts import Facts
from ruleqa.reading.roles import NO_ROLE

# Two figures this large are two scores, not two parts of one.
_WHOLE_SCORE = 10
_CORRECTIONS = frozenset(("no", "sorry", "actually", "mean", "meant", "wait", "oops", "now"))
_MISTAKEN = frozenset(("sorry", "actually", "meant", "oops", "bad", "misread", "miscounted", "correction"))
_LEFT_OUT = frozenset(("forgot", "missed", "overlooked", "bought", "buy", "buying"))
_BEST_CARD = 5
_NEW_CARD = re.compile(r"\b(buy|buys|buying|bought|get|getting|take|grab|add)\b.*\b(card|pointer)\b")
_BEING_BOUGHT = re.compile(r"\b(buy|buys|buying) (an?|this|that|another|the|my)\b")
_WORTH_NOTHING = re.compile(r"\b(no|0|nothing|blank|pointless|without)\b")


def corrected(facts: Facts, role: str) -> Facts:
    """The facts without each score, or each card's points, that a later figure replaces."""
    replaced = {
        earlier
        for earlier, later in pairwise(whole_scores(facts, role))
        if facts.words[earlier].line != facts.words[later].line
        or facts.words[earlier].amount == facts.words[later].amount
        or any(word.text in _CORRECTIONS for word in facts.words[max(earlier, later - 3) : later])
    }
    replaced |= set(_put_right(facts, role)[:1])
    return Facts(facts.words, [NO_ROLE if at in replaced else each for at, each in enumerate(facts.roles)])


def _put_right(facts: Facts, role: str) -> list[int]:
    """The earlier figures that a small one may replace, as in "sorry, it is a 3-pointer"."""
    *earlier, last = _numbered(facts, role) or [0]
    if not earlier or facts.words[earlier[-1]].line == facts.words[last].line or facts.changes.is_more(last):
        return []
    said = {word.text for word in facts.words if word.line == facts.words[last].line}
    if last in whole_scores(facts, role) or not said & _MISTAKEN or said & _LEFT_OUT:
        return []
    return [at for at in earlier if _is_a_card(facts, at) == _is_a_card(facts, last)]


def _numbered(facts: Facts, role: str) -> list[int]:
    return [at for at in facts.places(role) if facts.words[at].amount is not None]


def _is_a_card(facts: Facts, at: int) -> bool:
    """Whether a figure can be the points on one card."""
    return (facts.words[at].amount or 0) <= _BEST_CARD


def only_a_new_card(facts: Facts) -> bool:
    """Whether the points are those of a card being bought, with no score for them to be added to."""
    places = _numbered(facts, "points")
    if len(places) != 1 or not _is_a_card(facts, places[0]) or facts.says("only", "first", "else"):
        return False
    return bool(_NEW_CARD.search(text_of(facts, clause_of(facts, places[0]))))


def buys_unsaid_points(facts: Facts) -> bool:
    """Whether a card is being bought on top of a score, and nobody says what it is worth."""
    figures = _numbered(facts, "points")
    if len(figures) != 1 or facts.has("nobles", "posts"):
        return False
    later = text_of(facts, range(clause_of(facts, figures[0]).stop, len(facts.words)))
    return bool(_BEING_BOUGHT.search(later)) and not _WORTH_NOTHING.search(later)


def whole_scores(facts: Facts, role: str) -> list[int]:
    return [at for at in facts.places(role) if (facts.words[at].amount or 0) >= _WHOLE_SCORE]


def is_range(facts: Facts, role: str) -> bool:
    """Whether the figure is only "3 or 4"."""
    numbers = _numbered(facts, role)
    return any(at + 2 in numbers and facts.words[at + 1].text == "or" for at in numbers)


def stated_points(facts: Facts, role: str = "points") -> int | None:
    """None when they are unsaid, only "lots", or given as two scores."""
    muddled, facts = len(_put_right(facts, role)) > 1, corrected(facts, role)
    vague = is_range(facts, role) or (facts.vague(role) and facts.number(role) is None)
    if vague or muddled or len(whole_scores(facts, role)) > 1:
        return None
    return facts.points(role)
