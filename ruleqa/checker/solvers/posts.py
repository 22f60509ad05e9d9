"""Which trading posts a player means, and what those held add to a score."""

import re

from ruleqa.checker import holdings
from ruleqa.engine import scoring
from ruleqa.engine.components import components
from ruleqa.engine.limits import POSTS
from ruleqa.engine.pieces import Post, Power
from ruleqa.engine.spans import Span
from ruleqa.reading.lexicon import ORDINALS
from ruleqa.reading.reader import Question

_POST_COUNTS = ("posts", "otherposts")
# The posts that have no role of their own.
_POST_NAMES: dict[Power, str] = {
    "five_points": r"\b5 (points?|pts?|pointer|vp|prestige) (post|power|space|one|tile|trading)",
    "point_per_post": r"\b(points?|pts?) (per|for each|for every) (trading )?post\b",
    "draw_two": r"\b(draw|look at|see) 2\b",
}


def posts_meant(question: Question) -> list[Post]:
    colours, powers = set(question.facts.colours("need")), holdings.posts(question.facts)
    powers = powers or [power for power, name in _POST_NAMES.items() if re.search(name, question.facts.text)]
    posts = components(question.table.edition).posts.values()
    if not colours:
        return [each for each in posts if each.power in powers]
    exact = [each for each in posts if set(each.needs) == colours]
    needs = question.facts.gems("need").items()
    return exact or [each for each in posts if each.needs.items() <= needs]


def posts_listed(question: Question) -> list[Power]:
    """Every post that is named, by its colours or by what it does."""
    return list(
        dict.fromkeys([*(each.power for each in posts_meant(question)), *holdings.posts(question.facts)])
    )


def posts_held(question: Question, named: int) -> int | None:
    """All the player's posts, of which `named` are the ones asked about. None when they are not counted."""
    facts = question.facts
    if not facts.has(*_POST_COUNTS) and len(listed := posts_listed(question)) > 1:
        return len(listed)
    if any(facts.vague(role) and not facts.bare(role) for role in _POST_COUNTS):
        return None
    others = facts.number("otherposts", 1)
    lines = [max((facts.words[at].line for at in facts.places(role)), default=None) for role in _POST_COUNTS]
    restated = lines[0] is not None and lines[1] is not None and lines[0] > lines[1]
    held = facts.number("posts", 1) if others is None or restated else others + named
    for at in facts.places(*_POST_COUNTS)[-1:]:
        held = ORDINALS.get(facts.words[at].text, held)  # "And now a third" counts them all.
    return held


def points_from_posts(question: Question) -> Span:
    """Posts counted beside a score, with none named, are counted because the scoring one is among them."""
    facts = question.facts
    named = (
        [each.power for each in posts_meant(question)] if "trading_posts" in question.table.modules else []
    )
    scorers = [power for power in named if scoring.post_points([power])]
    scorers = scorers or ["point_per_post"] * facts.has(*_POST_COUNTS)
    held = posts_held(question, len(scorers))
    fewest, most = (len(named) or 1, POSTS) if held is None else (held, held)
    return Span(scoring.post_points(scorers, fewest), scoring.post_points(scorers, most))
