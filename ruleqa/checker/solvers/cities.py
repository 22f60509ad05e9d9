"""Which city a player means, and whether they meet it."""

from itertools import pairwise

from ruleqa.checker import holdings
from ruleqa.checker.finding import Finding, missing
from ruleqa.checker.solvers.requirements import counting_rules
from ruleqa.engine.components import components
from ruleqa.engine.gems import COLOURS, counted, in_words, listed, tidy
from ruleqa.engine.pieces import City
from ruleqa.engine.requirements import grey_short, meets_city, still_needed
from ruleqa.engine.spans import MANY, Truth, any_of, between
from ruleqa.reading.facts import Facts
from ruleqa.reading.reader import Question

_RULE = "A city needs both its points and its colours, at the end of your turn."


def city(question: Question) -> Finding:
    facts, points = question.facts, question.facts.points("points")
    if points is not None:
        points += (facts.number("posts", 1) or 0) - (facts.points("lost") or 0)
    cards = holdings.card_counts(question) if facts.has(*holdings.CARD_ROLES) else None

    def met(face: City) -> Truth:
        worst = meets_city(face, cards or {}, points or 0)
        best = meets_city(face, cards or dict.fromkeys(COLOURS, MANY), MANY if points is None else points)
        return between(worst, best)

    described = [_faces(question, part) for part in _descriptions(facts)]
    truths = [{met(face) for face in faces} for faces in described]
    truth = any_of(each.pop() if len(each) == 1 else None for each in truths)
    thresholds = {face.points for faces in described for face in faces}
    if question.stance in ("count", "proposes", "doubts") and points is not None and len(thresholds) == 1:
        gap = max(0, min(thresholds) - points)
        return Finding(
            f"The city asks for {min(thresholds)} points, and you lack {gap}. {_RULE}", ["C3"], None, gap
        )
    if truth is None:
        unknown = {"your points": points is None, "your cards": cards is None}
        unknown["what the city asks for"] = any(len(faces) > 1 for faces in described)
        return missing(listed(need for need, open_ in unknown.items() if open_), _RULE, "C3", "C8")
    faces = [face for faces in described for face in faces if met(face) == truth]
    cite = [*counting_rules(question), "C3", *["C6"] * any(face.grey for face in faces[:1])]
    if truth:
        return Finding(f"The city asks for {_asks(faces[0])}, and you have all of that.", cite, True)
    if len(faces) > 1:
        return Finding(f"You meet none of those cities. {_RULE}", [*cite, "C8"], False)
    short = _short(faces[0], cards, points)
    return Finding(f"The city asks for {_asks(faces[0])}, and you lack {short}.", cite, False)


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
    faces = components(question.table.edition).cities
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
    if points is not None and (needs or grey):
        return [given]
    return _printed(question, facts) or [given]


def _asks(face: City) -> str:
    grey = f"{face.grey} of any {'other' if face.needs else 'one'} colour"
    return listed(
        [
            f"{face.points} points",
            *(f"{count} {colour}" for colour, count in face.needs.items()),
            *[grey] * bool(face.grey),
        ]
    )


def _short(face: City, cards: dict[str, int] | None, points: int | None) -> str:
    gaps = []
    if points is not None and points < face.points:
        gaps.append(counted(face.points - points, "point"))
    if cards and (lack := still_needed(face.needs, cards)):
        gaps.append(in_words(lack))
    if cards and (grey := grey_short(face, cards)):
        gaps.append(f"{counted(grey, 'card')} for the grey number")
    return listed(gaps)
