"""Each player's figures at the end, with the player asked about first."""

from bisect import bisect_right

from ruleqa.checker.solvers.figures import corrected, stated_points, whole_scores
from ruleqa.checker.solvers.people import PRONOUNS, called, heads, key
from ruleqa.engine import scoring
from ruleqa.engine.limits import TARGET_POINTS
from ruleqa.reading.facts import YOU, Facts
from ruleqa.reading.roles import NO_ROLE

_SEVERAL = frozenset(("others", "rest", "2", "3"))
_HAS = frozenset(("bought", "has", "had", "have", "with"))
_Side = tuple[Facts, str]


def standings(facts: Facts) -> list[scoring.Standing] | None:
    """None when a score that matters is unsaid."""
    facts = _as_named(facts)
    sides = [(facts, ""), *((rival, "r") for rival in _rivals(facts))]
    if facts.number("tied") and all(side.has("rpoints") for side, _ in sides[1:]) and not facts.has("points"):
        # In "two are on 15 and a third on 13", the other player on 15 has no figure of their own.
        lower = all((_points(*side) or 0) < (facts.number("tied") or 0) for side in sides[1:])
        sides += [(facts.only(0, 0), "r")] * lower
    scores = [_points(*side) for side in sides]
    cities = _cities(facts, sides)
    stated = [points for points in scores if points is not None]
    tie = facts.number("tied") or max(stated, default=TARGET_POINTS)
    unscored = [city for points, city in zip(scores, cities, strict=True) if points is None]
    lone_city = cities.count(True) == 1 and None not in cities
    if not (lone_city or all(city is False for city in unscored)):
        # "We are level, and Bo has 12" does not say level on what.
        unanchored = stated and len(unscored) > 1 and facts.number("tied") is None
        muddled = any(
            side.has(f"{prefix}points") and points is None
            for (side, prefix), points in zip(sides, scores, strict=True)
        )
        if unanchored or muddled or not is_level(facts):
            return None
    found: list[scoring.Standing] = []
    for (side, prefix), points, city in zip(sides, scores, cities, strict=True):
        name = _name(side, prefix, [standing.name for standing in found])
        cards = _cards(facts, side, prefix, len(sides))
        if facts.has("unowned") and side is _overcounted(facts, sides):
            less = facts.total("unowned") or 1
            cards = cards - less if cards and cards > less and not facts.vague("unowned") else None
        found.append(scoring.Standing(name, tie if points is None else points, cards, city))
    return found


def is_level(facts: Facts) -> bool:
    """Counts of cards with no scores are asked about only in a tie."""
    return facts.has("tied") or (
        not facts.has("points", "rpoints") and facts.has("cards", "rcards", "tiedcards")
    )


def has_city(facts: Facts, prefix: str = "") -> bool | None:
    """Whichever was said last."""
    places = facts.places(f"{prefix}city", f"{prefix}nocity", "bothcity")
    return facts.roles[places[-1]] != f"{prefix}nocity" if places else None


def _as_named(facts: Facts) -> Facts:
    """In "Kit bought 16" the cards are Kit's, whichever side the model gave them to."""
    sides = {key(facts, at): prefix for prefix in ("r", "") for at in heads(facts, f"{prefix}who")}
    roles = list(facts.roles)
    for at in facts.places("cards", "rcards"):
        name = at - 1 - (at > 1 and facts.words[at - 1].text in _HAS)
        if at and key(facts, name) in sides and facts.words[name].text not in PRONOUNS:
            roles[at] = f"{sides[key(facts, name)]}cards"
    return Facts(facts.words, roles)


def _rivals(facts: Facts) -> list[Facts]:
    """A rival's figures follow their name, however often it comes up."""
    places = facts.places("rwho")
    named = [at for at in places if at + 1 not in places]
    owners: list[str] = []
    for at in named:
        refers_back = facts.words[at].text in PRONOUNS and any(
            facts.words[earlier].text not in PRONOUNS and facts.name(earlier) != YOU
            for earlier in named[: len(owners)][-1:]
        )
        owners.append(owners[-1] if refers_back else key(facts, at))
    starts = [at for at in places if at - 1 not in places][1:]
    owner = [(owners or [""])[bisect_right(starts, at)] for at in range(len(facts.words))]
    rivals: list[Facts] = []
    for name in dict.fromkeys(owners or [""]):
        roles = [role if each == name else NO_ROLE for each, role in zip(owner, facts.roles, strict=True)]
        rival = corrected(Facts(facts.words, roles), "rpoints")
        # "17 against 16 and 14" has two rivals, though neither is named.
        group = any(facts.words[at].text in _SEVERAL for at in rival.places("rwho"))
        group = group or _names_the_rest(rival)
        scores = rival.places("rpoints") if group else whole_scores(rival, "rpoints")
        cuts = [0, *scores[1:], len(roles)]
        rivals += map(rival.only, cuts, cuts[1:])
    return rivals


def _names_the_rest(rival: Facts) -> bool:
    """In "she has 15, and everyone else 9" the nine is no part of her score."""
    scores = rival.places("rpoints")
    between = rival.words[scores[0] : scores[-1]] if scores else []
    return any(word.text in ("else", "other", "others", "rest") for word in between)


def _cities(facts: Facts, sides: list[_Side]) -> list[bool | None]:
    both = set(facts.places("bothcity"))
    cities = [
        has_city(
            Facts(facts.words, ["bothcity" if at in both else role for at, role in enumerate(side.roles)]),
            prefix,
        )
        for side, prefix in sides
    ]
    if cities.count(True) == 1 and _says_only(facts, *sides[cities.index(True)]):
        return [bool(city) for city in cities]
    return cities


def _says_only(facts: Facts, side: Facts, prefix: str) -> bool:
    """Whether this player is said to be alone in having a city: "only Xia", "the only one with"."""
    names, city = side.places(f"{prefix}who"), side.places(f"{prefix}city", "bothcity")
    return any(
        word.text == "only"
        and (at + 1 in names or facts.words[at + 1].text in ("one", "player", "person", "city"))
        and any(at < place <= at + 6 for place in city)
        for at, word in enumerate(facts.words[:-1])
    )


def _cards(facts: Facts, side: Facts, prefix: str, players: int) -> int | None:
    own = side.places(f"{prefix}cards")
    if not facts.has("tiedcards") or (own and players > 2 and facts.number("tiedcards") is not None):
        return side.number(f"{prefix}cards")
    if facts.has("cards") and facts.has("rcards") and own and own[-1] > facts.places("tiedcards")[-1]:
        return side.number(f"{prefix}cards")
    return facts.number("tiedcards") or 0


def _overcounted(facts: Facts, sides: list[_Side]) -> Facts:
    """Whose count the `unowned` cards come off: the player's, unless it is "two of Lars's"."""
    at = facts.places("unowned")[0]
    after = [
        place for place in range(at + 1, min(at + 4, len(facts.words))) if facts.words[place - 1].text == "of"
    ]
    for side, prefix in sides:
        names = {key(facts, place) for place in side.places(f"{prefix}who")}
        if any(key(facts, place) in names for place in after):
            return side
    theirs = any(facts.words[place].text in ("his", "her", "hers") for place in after)
    speaker = all(facts.name(place) == YOU for place in facts.places("who"))
    return sides[-1 if theirs and speaker and len(sides) == 2 else 0][0]


def _name(side: Facts, prefix: str, taken: list[str]) -> str:
    who = side.places(f"{prefix}who")
    last = next((at for at in who if at + 1 not in who), None)
    name = called(side, last) if last is not None else "" if prefix else YOU
    if name.lower() in PRONOUNS:
        name = "" if prefix else "that player"
    if name and name not in taken:
        return name
    return "the other player" if len(taken) < 2 else f"player {len(taken) + 1}"


def _points(facts: Facts, prefix: str) -> int | None:
    points = stated_points(facts, f"{prefix}points")
    if points is None:
        return None
    if not prefix:
        points += (facts.number("posts", 1) or 0) - (facts.points("lost") or 0)
    return scoring.score(points, facts.number(f"{prefix}nobles", 1) or 0)
