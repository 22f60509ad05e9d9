"""Which city a player means, and whether they meet it."""

import re
from collections.abc import Sequence
from itertools import pairwise

from ruleqa.checker import holdings
from ruleqa.checker.finding import Finding, missing
from ruleqa.checker.solvers.figures import stated_points
from ruleqa.checker.solvers.posts import posts_held
from ruleqa.checker.solvers.requirements import counting_rules
from ruleqa.engine.components import components
from ruleqa.engine.gems import COLOURS, counted, in_words, listed, tidy, total
from ruleqa.engine.pieces import City
from ruleqa.engine.requirements import grey_short, meets_city, still_needed
from ruleqa.engine.spans import MANY, Truth, any_of, between
from ruleqa.reading.facts import Facts
from ruleqa.reading.reader import Question

_HAS_THE_CARDS = re.compile(
    r"(?<!nt )(?<!not )(?<!if i )\b(?:have|has|got|ive) (?:all )?the (?:right )?(?:cards|colou?rs)\b"
)
_RULE = "A city needs both its points and its colours, at the end of your turn."


def city(question: Question) -> Finding:
    facts, points = question.facts, stated_points(question.facts)
    if points is not None:
        counted_up = facts.has("posts", "otherposts")
        points += ((counted_up and posts_held(question, 1)) or 0) - (facts.points("lost") or 0)
    parts = _descriptions(facts)
    described = [_faces(question, part) for part in parts]
    cards, unsaid = _cards(question)
    most = cards | dict.fromkeys(unsaid, MANY)

    def met(face: City, whole: bool) -> Truth:
        worst = whole and meets_city(face, cards, points or 0)
        return between(worst, meets_city(face, most, MANY if points is None else points))

    # A part of a description that fits no printed city can rule it out, but never in.
    wholes = [_is_whole(part) or bool(_printed(question, part)) for part in parts]
    results = [{met(face, whole) for face in faces} for faces, whole in zip(described, wholes, strict=True)]
    truths = [each.pop() if len(each) == 1 else None for each in results]
    truth = any_of(truths)
    thresholds = {face.points for faces in described for face in faces}
    if question.stance in ("count", "proposes", "doubts"):
        if points is None or len(thresholds) > 1 or thresholds == {0}:
            return missing("your points" if points is None else "the city's points", _RULE, "C3")
        gap = max(0, min(thresholds) - points)
        return Finding(
            f"The city asks for {min(thresholds)} points, and you lack {gap}. {_RULE}", ["C3"], None, gap
        )
    if truth is None:
        vague = any(len(faces) > 1 for faces in described) or not all(wholes)
        unknown = {"your points": points is None, "your cards": bool(unsaid), "what the city asks for": vague}
        return missing(listed(need for need, open_ in unknown.items() if open_), _RULE, "C3", "C8")
    faces = [face for faces, each in zip(described, truths, strict=True) if each == truth for face in faces]
    cite = [*counting_rules(question), "C3", *["C6"] * any(face.grey for face in faces[:1])]
    if truth:
        return Finding(f"The city asks for {_asks(faces[0])}, and you have all of that.", cite, True)
    if len(faces) > 1:
        which = "none of those cities" if len(parts) > 1 else "no city that fits what you say"
        return Finding(f"You meet {which}. {_RULE}", [*cite, "C8"], False)
    named = facts.colours(*holdings.CARD_ROLES)
    absent = [colour for colour in faces[0].needs if named and colour not in (*named, *unsaid)]
    assumed = [f"you have no {listed(absent, 'or')} cards"] if absent else []
    if named and not unsaid and grey_short(faces[0], most):
        assumed = ["you have no other cards"]
    short = _short(faces[0], most, points)
    return Finding(
        f"The city asks for {_asks(faces[0])}, and you lack {short}.", cite, False, assumed=assumed
    )


def city_cards(question: Question) -> Finding:
    """The colours alone, for a player who has the points or leaves them aside."""
    facts = question.facts
    if not (facts.has("need", "any", "needpts") or any(_names(facts, each) for each in _all(question))):
        return missing("what the city asks for", _RULE, "C3")
    faces = [City(0, tidy(facts.gems("need")), facts.number("any") or 0)]
    if facts.bare("need") or not (faces[0].needs or faces[0].grey):
        faces = [City(0, face.needs, face.grey) for face in _printed(question, facts)]
    cards, unsaid = _cards(question)
    most = cards | dict.fromkeys(unsaid, MANY)
    gaps = {
        total(still_needed(face.needs, held)) + grey_short(face, held)
        for face in faces
        for held in (cards, most)
    }
    if len(faces) != 1 or len(gaps) > 1:
        return missing(
            "how many cards you own in each colour" if len(faces) == 1 else "what the city asks for",
            _RULE,
            "C3",
        )
    face, gap = faces[0], gaps.pop()
    have = f"you lack {_short(face, cards, None)}" if gap else "you have that"
    text = f"In cards the city asks for {_asks(face) or 'nothing'}, and {have}. It needs its points too."
    cite = [*counting_rules(question), "C3", *["C6"] * bool(face.grey)]
    which = facts.colours("which")
    count = still_needed(face.needs, cards).get(which[0], gap) if which else gap
    points, asked = stated_points(facts), facts.number("needpts")
    # With the points given and short, "yes" would be taken to mean that the city is met.
    holds = None if not gap and points is not None and points < (asked or 0) else not gap
    return Finding(text, cite, holds, count)


def _all(question: Question) -> Sequence[City]:
    return components(question.table.edition).cities


def _cards(question: Question) -> tuple[dict[str, int], list[str]]:
    """The cards that are surely held, and the colours of which there may be more."""
    facts, needed = question.facts, question.facts.colours("need")
    named = facts.colours(*holdings.CARD_ROLES)
    cards = holdings.card_counts(question, needed if len(needed) == 1 and not named else ())
    if _HAS_THE_CARDS.search(facts.text) and not facts.has(*holdings.CARD_ROLES):
        return dict.fromkeys(COLOURS, MANY), []
    if facts.bare("bonus") == [0] and not named:
        return cards, []
    # Cards listed against a city's colours are all that count. With no colours to go by, they may be a few.
    partial = facts.bare("bonus") or holdings.speaks_to_one_colour(facts, facts.gems("need"))
    if named and facts.has("need", "any") and not partial:
        return cards, [each.colour for each in facts.amounts("bonus") if each.colour and each.vague]
    counted_colours = [each.colour for each in facts.amounts("bonus") if not each.vague]
    return cards, [colour for colour in COLOURS if colour not in counted_colours]


def _is_whole(facts: Facts) -> bool:
    colours = bool(tidy(facts.gems("need")) or facts.number("any"))
    return facts.number("needpts") is not None and colours and not facts.bare("need")


def city_exists(question: Question) -> Finding:
    edition = question.table.edition
    faces = _printed(question, question.facts)
    if not faces:
        return Finding(f"No city of the {edition} edition asks for that.", [f"K-cities-{edition}"], False)
    asks = listed(map(_asks, faces[:3]), "or")
    return Finding(
        f"The {edition} edition has a city that asks for {asks}.",
        [f"K-cities-{edition}"],
        True,
        _threshold(faces),
    )


def city_named(question: Question) -> Finding:
    facts, edition = question.facts, question.table.edition
    faces = [face for face in components(edition).cities if _names(facts, face)]
    if not faces and edition == 2017:
        text = "Which 2017 city goes with which figures is not known, so read them off the tile."
        return Finding(text, ["K-cities-2017"], status="unsettled", check="unchecked")
    if not faces:
        return missing("which city you mean", _RULE, "K-cities-2025")
    text = f"{faces[0].tile} asks for {_asks(faces[0])} on one side, and {_asks(faces[1])} on the other."
    holds = bool(_printed(question, facts)) if facts.has("need", "needpts", "any") else None
    return Finding(text, ["K-cities-2025"], holds, _threshold(_printed(question, facts)))


def _threshold(faces: list[City]) -> int | None:
    """The points that these faces ask for, if they all ask for the same."""
    return faces[0].points if len({face.points for face in faces}) == 1 else None


def _names(facts: Facts, face: City) -> bool:
    return facts.says(face.tile.lower(), f"{face.tile.lower()}s")


def _descriptions(facts: Facts) -> list[Facts]:
    """One for each city described. Each has its points once, at its start or at its end."""
    thresholds = [at for at in facts.places("needpts") if facts.words[at].amount is not None]
    if len(thresholds) < 2:
        return [facts]
    points_first = thresholds[0] == facts.places("needpts", "need", "any")[0]
    cuts = thresholds[1:] if points_first else [at + 1 for at in thresholds[:-1]]
    return [facts.only(start, end) for start, end in pairwise([0, *cuts, len(facts.words)])]


def _printed(question: Question, facts: Facts) -> list[City]:
    faces = _all(question)
    named = [face for face in faces if _names(facts, face)]
    points, grey, needs = facts.number("needpts"), facts.number("any"), tidy(facts.gems("need"))
    return [
        face
        for face in named or faces
        if points in (None, face.points) and grey in (None, face.grey) and needs in ({}, face.needs)
    ]


def _faces(question: Question, facts: Facts) -> list[City]:
    """The faces that fit the description. A whole description is taken as given, printed or not."""
    points, grey, needs = facts.number("needpts"), facts.number("any"), tidy(facts.gems("need"))
    given = City(points or 0, needs, grey or 0)
    if _is_whole(facts):
        return [given]
    return _printed(question, facts) or [given]


def _asks(face: City) -> str:
    grey = f"{face.grey} of any {'other' if face.needs else 'one'} colour"
    return listed(
        [
            *[f"{face.points} points"] * bool(face.points),
            *(f"{count} {colour}" for colour, count in face.needs.items()),
            *[grey] * bool(face.grey),
        ]
    )


def _short(face: City, cards: dict[str, int], points: int | None) -> str:
    gaps = []
    if points is not None and points < face.points:
        gaps.append(counted(face.points - points, "point"))
    if lack := still_needed(face.needs, cards):
        gaps += [in_words({colour: count}) for colour, count in lack.items()]
    if grey := grey_short(face, cards):
        gaps.append(f"{counted(grey, 'card')} for the grey number")
    return listed(gaps)
