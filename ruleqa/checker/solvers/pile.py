"""How many tokens of a colour are in the supply now."""

from ruleqa.checker.finding import Finding, impossible, missing
from ruleqa.checker.solvers.figures import is_range
from ruleqa.checker.solvers.hands import Hands, hands, nobody_else, tally
from ruleqa.checker.solvers.supply import pile_counts
from ruleqa.engine.gems import COLOURS, GOLD, counted
from ruleqa.engine.limits import pile_size
from ruleqa.engine.spans import summed
from ruleqa.engine.table import PLAYER_COUNTS
from ruleqa.reading.facts import Facts
from ruleqa.reading.reader import Question
from ruleqa.reading.roles import NO_ROLE

_RULE = "A pile holds what it started with (4, 5 or 7 gems, or 5 gold), less what the players hold."
_OUT, _IN = ("drawn", "take", "same"), ("restocked", "return", "pay", "spent")
_HELD = ("tokens", "theirs")
_CITE = ("B3", "B4", "B47")


def pile_now(question: Question) -> Finding:
    facts, players = question.facts, question.table.players
    colours = _asked(facts)
    if len(colours) > 1:
        return missing("which colour you mean", _RULE, *_CITE)
    colour = colours[0] if colours else COLOURS[0]
    name = f"{colour} " * bool(colours)
    sizes = {pile_size(count, colour) for count in PLAYER_COUNTS if players in (None, count)}
    start = _before(question, colour, sizes)
    if isinstance(start, Finding):
        return start
    out, back = (summed(tally(facts, role, colour, players).tokens for role in way) for way in (_OUT, _IN))
    out = out.plus(int(colour == GOLD and facts.has("reserving") and not out.low and bool(start[0])))
    out = out.plus(2 * (facts.has("same") and not facts.amounts("same")))
    # "Three different" need not include this colour.
    spread = sum(facts.bare("take")) > 2 or (bool(facts.bare("take")) and facts.says("different"))
    uncounted = any(facts.has(role) and not facts.amounts(role) for role in ("take", *_IN[1:]))
    if not (out.exact and back.exact) or spread or uncounted:
        return missing(f"how many {name}tokens were taken or put back", _RULE, *_CITE)
    before, held = start
    count = before - held - out.low + back.low
    if count < 0:
        return impossible(f"That is {counted(-count, name + 'token')} more than the pile had.", *_CITE[:2])
    if count > max(sizes):
        return impossible(
            f"The pile starts with {max(sizes)} at most, so it cannot hold {count}.", "B3", "B4"
        )
    moves = (("-", held, "in hands"), ("-", out.low, "taken"), ("+", back.low, "put back"))
    steps = "".join(f" {sign} {number} {label}" for sign, number, label in moves if number)
    text = f"The {name}pile has {counted(count, 'token')}" + (f": {before}{steps}." if steps else ".")
    unsaid = facts.has("theirs") and not facts.has("tokens") and not facts.says("we", "us", "nobody")
    assumed = ["you hold none yourself"] * bool(held and unsaid)
    assumed += ["nobody else holds any"] * bool(held and not players and not nobody_else(facts))
    return Finding(text, _CITE, count > 0, count, assumed=assumed)


def _all_listed(question: Question, held: Hands) -> bool:
    """With no count of players to say otherwise, "I have 2 gold and Bo has 1" is the whole table."""
    return not question.table.players and held.own is not None and held.others.exact and held.others.low > 0


def _asked(facts: Facts) -> list[str]:
    """The colours that the question may be about."""
    figures = facts.colours(*_HELD, *_OUT, *_IN, "pile", "left", "empty", "full")
    loose = [
        word for word, role in zip(facts.words, facts.roles, strict=True) if word.colour and role == NO_ROLE
    ]
    latest = [word.colour for word in loose if word.colour and word.line == 0]
    named = list(dict.fromkeys(word.colour for word in loose if word.colour))
    piles = facts.colours("pile", "left", "empty", "full")
    return facts.colours("which")[-1:] or facts.colours("claim") or latest[-1:] or piles or figures or named


def _before(question: Question, colour: str, sizes: set[int]) -> tuple[int, int] | Finding:
    """The pile when it was last counted, and what has gone from that into hands."""
    facts, players = question.facts, question.table.players

    def about_it(role: str) -> bool:
        return facts.has(role) and colour in (facts.colours(role) or [colour])

    if is_range(facts, "pile") or facts.has("left"):
        return missing("how many were in the pile before", _RULE, *_CITE)
    if colour in (counts := pile_counts(facts, "pile", [colour])):
        return counts[colour], 0
    if about_it("empty"):
        return 0, 0
    if len(sizes) > 1:
        replies = [f"{count} players" for count in PLAYER_COUNTS]
        return missing("how many are playing", _RULE, *_CITE, replies=replies)
    # "I hold 9" is a whole hand, and not this colour.
    own_total = sum(facts.bare("tokens")) > max(sizes) or bool(facts.gems("tokens"))
    held = hands(facts, colour, players, _HELD[own_total:])
    moved = facts.places(*_OUT, *_IN)
    if about_it("full") and (moved or not held.least):
        return max(sizes), 0
    if held.least > max(sizes):
        return impossible(f"Only {max(sizes)} of that colour are in the game, not {held.least}.", "B3", "B4")
    if not facts.has(*_HELD) and (nobody_else(facts) or facts.says("start", "first", "opening", "setup")):
        return max(sizes), 0
    # A move told before the hands were counted may be in that count already.
    in_order = not moved or not facts.has(*_HELD) or moved[0] > facts.places(*_HELD)[-1]
    known = held.exact or held.least == max(sizes) or (about_it("full") and held.others.exact)
    if facts.has(*_HELD) and (known or _all_listed(question, held)) and in_order:
        return max(sizes), held.least
    return missing(
        "how many of that colour each player holds", _RULE, *_CITE, replies=["nobody else has any"]
    )
