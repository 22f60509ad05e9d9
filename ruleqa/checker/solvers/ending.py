"""Scores, the last round and the winner."""

from dataclasses import replace
from itertools import pairwise

from ruleqa.checker.finding import Finding, impossible, missing
from ruleqa.checker.solvers.cities import city
from ruleqa.engine import scoring
from ruleqa.engine.gems import counted
from ruleqa.engine.limits import TARGET_POINTS
from ruleqa.engine.table import PLAYER_COUNTS
from ruleqa.reading.facts import YOU, Facts
from ruleqa.reading.reader import Question

_ROUND = "The round is finished, so only those seated after the player who triggered the end still move."
_STARTER = ("start", "began", "begin", "open", "lead", "led")


def score(question: Question) -> Finding:
    facts = question.facts
    points, nobles = facts.points("points"), facts.number("nobles", 1) or 0
    if points is None and not nobles:
        return missing("the points on your cards", "Those and 3 for each noble make the score.", "B64")
    posts = facts.number("posts", 1) or 0
    points = (points or 0) - (facts.points("lost") or 0)
    count = scoring.score(points, nobles, ["point_per_post"] * bool(posts), posts)
    parts = [
        f"{points} points",
        *[f"{nobles} x 3 for nobles"] * bool(nobles),
        *[f"{posts} for posts"] * bool(posts),
    ]
    text = f"{' + '.join(parts)} = {count}." if len(parts) > 1 else f"That makes {counted(count, 'point')}."
    if question.stance != "open" and question.matter.usual.solver == "score":
        text += " Reserved cards and leftover tokens score nothing."
    return Finding(text, ["B64", *["B58"] * bool(nobles)], None, count)


def reached_target(question: Question) -> Finding:
    facts = question.facts
    if "cities" in question.table.modules:
        if facts.has("city", "nocity"):
            text = "With the Cities, only meeting a city starts the final round; 15 points does not."
            return Finding(text, ["C8", "C11"], scoring.triggers_end(0, question.table, facts.has("city")))
        return city(question)
    finding = score(question)
    if finding.count is None:
        return finding
    short, ends = max(0, TARGET_POINTS - finding.count), scoring.triggers_end(finding.count, question.table)
    if ends:
        text = f"With {TARGET_POINTS} or more at the end of the turn, this is the final round."
    else:
        text = f"That is {short} short of the {TARGET_POINTS} that trigger the end."
    return Finding(f"{finding.text} {text}", ["B65", "B64"], ends, short)


def still_moves(question: Question) -> Finding:
    facts = question.facts
    order = list(dict.fromkeys(facts.name(at) for at in facts.places("order")))
    players = question.table.players or (len(order) if len(order) in PLAYER_COUNTS else None)
    # Every seating that fits what was said is tried, and the answer stands if they all agree.
    seatings = [
        (scoring.seats_still_to_move(count, trigger), seat)
        for count in ([players] if players else PLAYER_COUNTS)
        for trigger in _seats(facts, "trigger", order, count)
        for seat in _seats(facts, "seat", order, count)
        if seat != trigger
        or len(_seats(facts, "seat", order, count)) == 1 == len(_seats(facts, "trigger", order, count))
    ]
    if not seatings:
        return impossible("Those seats do not fit the number of players.", "B1", "B66")
    moves, counts = {seat in left for left, seat in seatings}, {len(left) for left, _ in seatings}
    holds, count = (moves.pop() if len(moves) == 1 else None), (counts.pop() if len(counts) == 1 else None)
    if question.stance == "open" and count is not None and len(order) == players:
        names = " and ".join(order[len(order) - count :]) or "Nobody"
        return Finding(f"Still to move: {names}. {_ROUND} All then have the same number of turns.", ["B66"])
    if question.stance == "open" and holds is None and count is None:
        return Finding(f"{_ROUND} All then have the same number of turns, and the most points wins.", ["B66"])
    asks_count = question.stance in ("count", "proposes", "doubts")
    if (count if asks_count else holds) is None and question.stance != "open":
        return missing("the turn order, and who started", _ROUND, "B66")
    if asks_count or holds is None:
        return Finding(f"{_ROUND} That leaves {counted(count or 0, 'turn')}.", ["B66"], holds, count)
    lead = "That player still gets a turn." if holds else "That player has had their last turn."
    return Finding(f"{lead} {_ROUND}", ["B66"], holds, count)


def _seats(facts: Facts, role: str, order: list[str], players: int) -> list[int]:
    """The seats that the player in this role may have."""
    places = facts.places(role)
    texts = [facts.words[at].text for at in places]
    number = facts.number(role)
    near = [word.text for at in places for word in facts.words[at : at + 3]]
    seat = next((order.index(facts.name(at)) + 1 for at in places if facts.name(at) in order), None)
    if seat is None and (
        "penultimate" in texts or (number == 2 and "last" in near) or near[:3] == ["last", "but", "one"]
    ):
        seat = players - 1
    elif seat is None and number is not None:
        seat = number
    elif seat is None and ("last" in texts or "final" in texts):
        seat = players
    elif seat is None and "middle" in texts and players == 3:
        seat = 2
    elif seat is None and any(text.startswith(_STARTER) for text in texts):
        seat = 1
    if seat is None:
        return list(range(len(order) + 1 if places and len(order) < players else 1, players + 1))
    return [seat] if 1 <= seat <= players else []


def winner(question: Question) -> Finding:
    facts, table = question.facts, question.table
    named = [at for at in facts.places("rwho") if at - 1 not in facts.places("rwho")]
    named = list({facts.name(at): at for at in reversed(named)}.values())[::-1]
    spans = pairwise([0, *sorted(named)[1:], len(facts.words)])
    sides = [(facts, ""), *((facts.only(start, end), "r") for start, end in spans)]
    if any(side.has("city", "rcity", "bothcity") for side, _ in sides):
        table = replace(table, modules=table.modules | {"cities"})
    scores = [_points(side, prefix) for side, prefix in sides]
    stated = [points for points in scores if points is not None]
    level = facts.has("tied") or (not stated and facts.has("cards", "rcards", "tiedcards"))
    tie = facts.number("tied") or max(stated, default=TARGET_POINTS)
    standings: list[scoring.Standing] = []
    for (side, prefix), points in zip(sides, scores, strict=True):
        has_city = True if facts.has("bothcity") or side.has(f"{prefix}city") else None
        has_city = False if side.has(f"{prefix}nocity") else has_city
        lone_city = facts.has("city", "rcity") and facts.has("nocity", "rnocity") and len(sides) == 2
        if points is None and not (level or lone_city):
            return missing(
                "everyone's final score", "The most points wins, and then the fewest cards.", "B68", "B69"
            )
        cards = (facts.number("tiedcards") or 0) if facts.has("tiedcards") else side.number(f"{prefix}cards")
        name = _name(side, prefix, [standing.name for standing in standings])
        standings.append(scoring.Standing(name, tie if points is None else points, cards, has_city))
    outcome = scoring.winners(standings, table)
    text = outcome.reason.replace("with 0 cards each, ", "").replace("and on 0 cards", "and cards")
    if not stated and facts.number("tied") is None:
        text = text.replace(f"on {tie} points", "on points").replace(f", with {tie}.", ".")
    if (
        outcome.status == "depends"
        and question.stance == "open"
        and not facts.has("cards", "rcards")
        and level
    ):
        return Finding(f"{text} Only bought development cards count.", outcome.passages, check="unchecked")
    if outcome.status != "settled":
        return Finding(text, outcome.passages, status=outcome.status, needs=outcome.needs)
    wins = standings[0].name in outcome.winners
    assumed = ["the scores are level"] * (level and not facts.has("tied")) + ["nobody else is ahead"] * wins
    shared = len(outcome.winners) > 1
    return Finding(
        text, outcome.passages, None if wins and shared else wins, len(outcome.winners), assumed=assumed
    )


def shared_win(question: Question) -> Finding:
    finding = winner(question)
    return finding if finding.count is None else replace(finding, holds=finding.count > 1)


def _name(side: Facts, prefix: str, taken: list[str]) -> str:
    who = side.places(f"{prefix}who")
    last = next((at for at in who if at + 1 not in who), None)  # "my sister" is the sister.
    name = side.name(last) if last is not None else "" if prefix else YOU
    if name.lower() in ("he", "she", "they", "him", "her", "his", "them", "their", "hes", "shes"):
        name = "" if prefix else "that player"
    return (
        name
        if name and name not in taken
        else "the other player"
        if len(taken) < 2
        else f"player {len(taken) + 1}"
    )


def _points(facts: Facts, prefix: str) -> int | None:
    points = facts.points(f"{prefix}points")
    return None if points is None else scoring.score(points, facts.number(f"{prefix}nobles", 1) or 0)
