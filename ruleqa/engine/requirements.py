"""Counting a player's cards, and meeting a noble, a city or a trading post."""

from ruleqa.engine.gems import COLOURS, Gems, minus
from ruleqa.engine.pieces import City, Noble, Post
from ruleqa.engine.table import Edition


def discount(singles: int, doubles: int = 0, copies: int = 0) -> int:
    """The bonuses that cards of one colour give when paying (B50, O8, O12)."""
    return singles + 2 * doubles + copies


def discount_readings(
    singles: int, doubles: int = 0, copies: int = 0, copied_doubles: int = 0, edition: Edition = 2025
) -> tuple[int, int]:
    """The lower and the higher discount, when `copied_doubles` of the `copies` are paired with a double.

    They differ only in 2025, where sources disagree on such a copy (O10, O11).
    """
    lower = discount(singles, doubles, copies)
    return lower, lower + (copied_doubles if edition == 2025 else 0)


def double_counts_as(edition: Edition) -> int:
    """2025 counts cards and 2017 counts bonuses, for nobles, cities, posts and discards (O13, O14)."""
    return 1 if edition == 2025 else 2


def requirement_count(singles: int, doubles: int = 0, copies: int = 0, edition: Edition = 2025) -> int:
    """What cards of one colour count for toward a requirement."""
    return singles + double_counts_as(edition) * doubles + copies


def still_needed(needs: Gems, counts: Gems) -> dict[str, int]:
    """The part of a requirement not yet met. Requirements are minimums, and tokens never count (B57)."""
    return minus(needs, counts)


def meets_noble(noble: Noble, counts: Gems) -> bool:
    return not still_needed(noble.needs, counts)


def grey_short(city: City, counts: Gems) -> int:
    """How far the best colour is from the grey number. A colour that the city names cannot serve (C6)."""
    best = max((counts.get(colour, 0) for colour in COLOURS if colour not in city.needs), default=0)
    return max(0, city.grey - best)


def meets_city(city: City, counts: Gems, points: int) -> bool:
    """C3."""
    return points >= city.points and not still_needed(city.needs, counts) and not grey_short(city, counts)


def meets_post(post: Post, counts: Gems, nobles: int = 0) -> bool:
    """T3, T13."""
    return nobles >= post.nobles and not still_needed(post.needs, counts)
