"""Tells a figure that stands from one that was corrected, is a guess or is somebody else's."""

from itertools import pairwise

from ruleqa.reading.facts import Facts
from ruleqa.reading.roles import NO_ROLE

# Two figures this large are two scores, not two parts of one.
_WHOLE_SCORE = 10
_CORRECTIONS = frozenset(("no", "sorry", "actually", "mean", "meant", "wait", "oops", "now"))


def corrected(facts: Facts, role: str) -> Facts:
    """The facts without each score that a later one replaces."""
    replaced = {
        earlier
        for earlier, later in pairwise(whole_scores(facts, role))
        if facts.words[earlier].line != facts.words[later].line
        or any(word.text in _CORRECTIONS for word in facts.words[max(earlier, later - 3) : later])
    }
    return Facts(facts.words, [NO_ROLE if at in replaced else each for at, each in enumerate(facts.roles)])


def whole_scores(facts: Facts, role: str) -> list[int]:
    return [at for at in facts.places(role) if (facts.words[at].amount or 0) >= _WHOLE_SCORE]


def is_range(facts: Facts, role: str) -> bool:
    """Whether the figure is only "3 or 4"."""
    numbers = [at for at in facts.places(role) if facts.words[at].amount is not None]
    return any(at + 2 in numbers and facts.words[at + 1].text == "or" for at in numbers)


def stated_points(facts: Facts, role: str = "points") -> int | None:
    """None when they are unsaid, only "lots", or given as two scores."""
    facts = corrected(facts, role)
    vague = is_range(facts, role) or (facts.vague(role) and facts.number(role) is None)
    if vague or len(whole_scores(facts, role)) > 1:
        return None
    return facts.points(role)
