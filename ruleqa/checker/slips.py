"""Tags that cannot all be true of a sensible question. They are a misreading, so nothing is ruled on them."""

from itertools import pairwise

from ruleqa.checker.finding import Finding, missing
from ruleqa.checker.holdings import POST_ROLES
from ruleqa.engine.components import components
from ruleqa.reading.facts import Facts
from ruleqa.reading.reader import Question
from ruleqa.reading.roles import CLAIM_ROLES, NO_ROLE

_JOINTS = ("", "and", ",", "+", "&", ", and")


def slip(question: Question) -> Finding | None:
    if _post_is_torn(question) or _list_is_torn(question.facts):
        return missing("what each of those figures counts", "Say which are a cost, cards and tokens.", "B50")
    return None


def _neighbours(facts: Facts) -> list[tuple[int, int]]:
    """The places of the colours of two tagged amounts, such as "3 blue and 1 black", that form one list."""
    words = facts.words
    colours = [
        at
        for at in range(1, len(words))
        if words[at].colour and words[at - 1].amount and facts.roles[at] not in (NO_ROLE, *CLAIM_ROLES)
    ]
    return [
        (first, second)
        for first, second in pairwise(colours)
        if " ".join(word.text for word in words[first + 1 : second - 1]) in _JOINTS
        and words[first].line == words[second].line
        and words[first].colour != words[second].colour
    ]


def _post_is_torn(question: Question) -> bool:
    """Whether half of "the post for 3 blue and 1 black" was taken for something else."""
    facts, posts = question.facts, components(question.table.edition).posts
    return any(
        facts.roles[first] != facts.roles[second]
        and {facts.words[at].colour: facts.words[at - 1].amount for at in (first, second)}
        == dict(posts[POST_ROLES[role]].needs)
        for first, second in _neighbours(facts)
        for role in {facts.roles[first], facts.roles[second]} & set(POST_ROLES)
    )


def _list_is_torn(facts: Facts) -> bool:
    """Whether the middle of a list differs in role from both its ends, with no word to say so."""
    return any(
        middle == same and facts.roles[first] == facts.roles[last] != facts.roles[middle]
        for (first, middle), (same, last) in pairwise(_neighbours(facts))
    )
