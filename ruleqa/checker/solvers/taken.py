"""Which gems a player takes, when the colours or the count are left to be understood."""

from ruleqa.checker.solvers.supply import named_piles
from ruleqa.engine.gems import COLOURS, GOLD, total
from ruleqa.reading.facts import Facts
from ruleqa.reading.roles import NO_ROLE

_AS_WELL = frozenset(("too", "also", "well", "plus", "add", "with"))


def latest_take(facts: Facts) -> Facts:
    """The facts without an earlier move, when "what about" or "instead" puts a whole new one in its place."""
    places = facts.places("take", "same", "reserving")
    if not places:
        return facts
    line = facts.words[places[-1]].line
    earlier = {at for at in places if facts.words[at].line != line}
    said = {word.text for word in facts.words if word.line == line}
    if not earlier or not said & {"about", "instead", "rather"} or said & (_AS_WELL - {"with"}):
        return facts
    latest = Facts(facts.words, [NO_ROLE if at in earlier else role for at, role in enumerate(facts.roles)])
    whole = latest.total("take") + latest.total("same") > 1 or latest.has("reserving")
    return latest if whole or (facts.has("reserving") and not latest.has("reserving")) else facts


def _same_again(facts: Facts) -> dict[str, int] | None:
    """The take meant by a follow-up that names only a colour: "two green?", and then "black?"."""
    places = facts.places("take", "same")
    latest = [at for at in places if facts.words[at].line == 0]
    if len(latest) != 1 or not (colour := facts.words[latest[0]].colour) or colour == GOLD:
        return None
    said = {word.text for word in facts.words if word.line == 0}
    if said & _AS_WELL or facts.words[latest[0] - 1].text in ("a", "an", "last"):
        return None
    before = facts.only(0, latest[0])
    if before.has("take", "same"):
        pair = list(taken(before).values()) == [2]
    else:
        pair = any(
            word.amount == 2 and word.line < 0 and facts.roles[at] == NO_ROLE
            for at, word in enumerate(facts.words)
        )
    return {colour: 2} if pair else None


def taken(facts: Facts) -> dict[str, int]:
    """The gems taken. Where no colour is named, the piles mentioned stand in, and then any others."""
    if again := _same_again(facts):
        return again
    facts = latest_take(facts)
    gems, bare = facts.gems("take") | facts.gems("same"), facts.bare("take")
    if len(gems) == len(COLOURS) and not all(_tagged(facts, colour) for colour in gems):
        gems = {colour: gems[colour] for colour in _each_of(facts) if colour in gems}
    same = facts.bare("same") or [2] * (facts.has("same") and not facts.gems("same"))
    piles = named_piles(facts)
    one_pile = len(piles) < 2 and facts.has("pile", "left", "full") and not facts.has("rest", "colours")
    if bare == [2] and not same and one_pile and not set(piles) & set(gems) and not facts.says("different"):
        same, bare = bare, []
    if list(gems.values()) == [1, 1] and not (same or bare or facts.has("rest", "colours")):
        # "One green is left; can I take it with a red and a blue?"
        meant = [colour for colour in _only(piles) if facts.says("it", "that", "last")]
        gems = dict.fromkeys(meant, 1) | gems
    if same and len(gems) == 1 and all(amount.count is None for amount in facts.amounts("take")):
        # "Two of the black ones" is one take, and "two the same and black" is not.
        places = facts.places("take", "same")
        joined = any(word.text in ("and", "plus", "+", "&") for word in facts.words[places[0] : places[-1]])
        return _with(facts, gems, same, piles) if joined else dict.fromkeys(gems, same[0])
    if gems and sum(bare) == total(gems) and not facts.says("another"):
        bare = []
    return _with(facts, gems, same + [1] * min(sum(bare), len(COLOURS)), piles)


def _each_of(facts: Facts) -> list[str]:
    """What "one of each" is of: the piles described, or else those that are left."""
    empty = [*facts.colours("empty"), *(c for c, count in facts.gems("pile").items() if not count)]
    named = [colour for colour in facts.colours("pile", "rest", "colours") if colour not in (GOLD, *empty)]
    left = list(dict.fromkeys([*named, *(colour for colour in COLOURS if colour not in empty)]))
    if (count := facts.number("colours")) is not None:
        return left[:count]
    return named if len(named) > 1 or facts.has("rest") else left


def _with(facts: Facts, gems: dict[str, int], counts: list[int], piles: list[str]) -> dict[str, int]:
    empty = facts.colours("empty")
    others = sorted(COLOURS, key=lambda colour: colour in empty)
    free = [
        c
        for c in dict.fromkeys(
            [
                *piles,
                *_only(facts.colours("drawn")),
                *_only(facts.colours("theirs", "tokens")),
                *_priced(facts),
                *others,
            ]
        )
        if c not in (*gems, GOLD)
    ]
    if counts.count(1) > 1:  # "Three different" are taken from the piles that have any.
        free.sort(key=lambda colour: facts.gems("pile").get(colour) == 0)
    if len(empty) == 1 and counts == [2] and not piles and empty[0] in free:
        free = empty
    return {
        colour: count for colour, count in {**gems, **dict(zip(free, counts, strict=False))}.items() if count
    }


def _only(colours: list[str]) -> list[str]:
    return colours if len(colours) == 1 else []


def _priced(facts: Facts) -> list[str]:
    """Gems taken toward a card of one colour are of that colour."""
    return _only(facts.colours("cost", "short"))


def _tagged(facts: Facts, colour: str) -> bool:
    return any(facts.words[at].colour == colour for at in facts.places("take", "same"))
