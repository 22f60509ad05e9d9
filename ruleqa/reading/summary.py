"""Says back what was understood, so that a misreading is plain to see."""

from ruleqa.engine.gems import listed
from ruleqa.engine.table import Table
from ruleqa.reading.facts import Facts
from ruleqa.reading.reader import Question

_GEMS = {
    "cost": "cost",
    "short": "short of",
    "need": "requirement",
    "bonus": "bonuses",
    "unowned": "not bought cards after all",
    "double": "doubles",
    "copy": "copy cards",
    "copydouble": "copies of a double",
    "tokens": "tokens held",
    "spent": "spent or miscounted",
    "pay": "paying",
    "take": "taking",
    "same": "taking, of one colour",
    "return": "returning",
    "pile": "in the supply",
    "left": "left in the supply",
    "theirs": "with other players",
    "drawn": "taken from the supply since",
    "restocked": "put back since",
}
_NUMBERS = {
    "colours": "colours in the supply",
    "reserved": "cards reserved",
    "freed": "reserved cards bought since",
    "level": "level",
    "needpts": "city's points",
    "any": "city's grey number",
    "lost": "points lost",
    "nobles": "nobles",
    "cards": "cards bought",
    "tied": "tied on",
    "goldcard": "gold cards",
    "posts": "posts held",
    "otherposts": "other posts held",
    "mine": "own strongholds on the card",
    "adding": "strongholds added",
    "elsewhere": "own strongholds elsewhere",
    "enemy": "opposing strongholds on the card",
    "claim": "number proposed",
    "over": "more than",
    "least": "at least",
    "under": "fewer than",
}
_WORDS = {
    "leaving": "leaving",
    "joining": "joining",
    "empty": "empty pile",
    "full": "full pile",
    "costdouble": "card wanted, the double",
    "which": "colour asked about",
    "rpoints": "rival's points",
    "rnobles": "rival's nobles",
    "rcards": "rival's cards bought",
    "order": "turn order",
    "trigger": "end triggered by",
    "seat": "player asked about",
}
_FLAGS = {
    "rest": "the other piles are empty",
    "reserving": "reserving a card",
    "tiedcards": "tied on cards",
    "city": "has a city",
    "nocity": "has no city",
    "rcity": "the rival has a city",
    "rnocity": "the rival has no city",
    "bothcity": "both have a city",
    "postpair": "the 2 white post",
    "postgold": "the 3 blue and 1 black post",
    "postgem": "the 3 red and 1 white post",
}


def understood(question: Question) -> list[str]:
    """The facts that a worked-out answer rests on; for a general rule, the matter itself."""
    facts = question.facts
    lines = [] if question.table == Table() else [str(question.table)]
    if question.matter.at(question.table).solver is None:
        return [f"about: {question.matter.id.replace('-', ' ')}", *lines]
    lines += [f"{label}: {_amounts(facts, role)}" for role, label in _GEMS.items() if facts.has(role)]
    lines += [f"points: {facts.points('points')}"] * facts.has("points")
    for role, label in _NUMBERS.items():
        if facts.has(role):
            lines.append(
                f"{label}: {facts.number(role, 1)}" if role != "tied" or facts.number(role) else "tied"
            )
    for role, label in _WORDS.items():
        if facts.has(role):
            lines.append(f"{label}: {', '.join(facts.words[at].typed for at in facts.places(role))}")
    return lines + [label for role, label in _FLAGS.items() if facts.has(role)]


def _amounts(facts: Facts, role: str) -> str:
    parts = [
        *map(str, facts.bare(role)),
        *(f"{count} {colour}" for colour, count in facts.gems(role).items()),
    ]
    unnumbered = facts.vague(role) or role in ("unowned", "spent", "same")
    return listed(parts) or ("some" if unnumbered else "none")
