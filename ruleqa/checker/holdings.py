"""The player's cards and posts, and the whole position, as the engine takes them."""

from collections.abc import Callable, Sequence
from functools import partial

from ruleqa.checker.finding import Finding, impossible
from ruleqa.engine.gems import COLOURS, GOLD, TOKEN_COLOURS, total
from ruleqa.engine.impossible import impossibilities
from ruleqa.engine.limits import POSTS, RESERVE_LIMIT
from ruleqa.engine.pieces import SOME_CARD, Card, Power
from ruleqa.engine.position import Position
from ruleqa.engine.requirements import discount, requirement_count
from ruleqa.engine.spans import Count, at_least
from ruleqa.engine.table import PLAYER_COUNTS
from ruleqa.reading.facts import Facts
from ruleqa.reading.lexicon import ORDINALS
from ruleqa.reading.reader import Question
from ruleqa.reading.roles import NO_ROLE

CARD_ROLES = ("bonus", "double", "copy", "copydouble")
POST_ROLES: dict[str, Power] = {"postpair": "third_gem", "postgold": "double_gold", "postgem": "purchase_gem"}
_OTHER_CARD = Card("another card", {})


def coloured(facts: Facts, role: str, colours: Sequence[str]) -> dict[str, int]:
    """The role's gems. When only one colour is in question, a number with no colour is of that colour."""
    gems = facts.gems(role)
    if len(colours) == 1 and facts.has(role):
        colour, bare = colours[0], facts.bare(role)
        if bare and colour not in gems:
            gems[colour] = sum(bare) if _is_more(facts, role) else bare[-1]
        elif bare and _said_last(facts, role):
            gems[colour] = sum(bare) + gems[colour] if _is_more(facts, role) else bare[-1]
        elif role != "bonus" and not gems and not facts.vague(role):
            gems[colour] = 1
    return gems


def unplaced(facts: Facts, role: str, colours: Sequence[str] = ()) -> int:
    """How many of the role have no colour, and are not just the total of those that have."""
    bare, placed = sum(facts.bare(role)), total(facts.gems(role))
    if len(colours) == 1 and (colours[0] not in facts.gems(role) or _said_last(facts, role)):
        return 0
    return 0 if bare == placed else facts.total(role) - placed


def doubtful_cards(facts: Facts, colours: Sequence[str]) -> tuple[list[str], int]:
    """The `colours` in which the player has "a few" cards, and the most that uncoloured cards could add."""
    vague = {amount.colour for role in CARD_ROLES for amount in facts.amounts(role) if amount.vague}
    counted = facts.gems("bonus")
    some = [c for c in colours if c in vague or (None in vague and c not in counted)]
    loose = sum(unplaced(facts, role, colours) * (1 + (role == "double")) for role in CARD_ROLES)
    if len(colours) > 1:
        loose += sum(2 for role in CARD_ROLES[1:] if facts.has(role) and not facts.amounts(role))
    return some, loose


def only_a_card_total(facts: Facts) -> bool:
    """Whether the player says just "I have 8 cards", with nothing that ties the number to a colour."""
    named = any(word.colour and role == NO_ROLE for word, role in zip(facts.words, facts.roles, strict=True))
    tied = named or facts.follows_up or facts.says("bonus", "bonuses", "discount", "discounts", "off")
    return any(facts.bare("bonus")) and not (_said_last(facts, "bonus") if facts.gems("bonus") else tied)


def bonuses(question: Question, colours: Sequence[str] = ()) -> dict[str, int]:
    """The discount in each colour, counting a copy of a double as one."""
    return _by_colour(question.facts, colours, discount)


def card_counts(question: Question, colours: Sequence[str] = ()) -> dict[str, int]:
    """What the cards count for toward a noble, a city or a post."""
    edition = question.table.edition
    return _by_colour(question.facts, colours, partial(requirement_count, edition=edition))


def posts(facts: Facts) -> list[Power]:
    return [power for role, power in POST_ROLES.items() if facts.has(role)]


def reserved_count(facts: Facts) -> int | None:
    """None when it is unsaid, or only "a few"."""
    if facts.vague("reserved") and facts.number("reserved") is None:
        return None
    held = facts.number("reserved", 1)
    freed = facts.number("freed", 1) or 0
    if held is None:
        return RESERVE_LIMIT - freed if freed else None
    return max(0, held - freed)


def contradiction(question: Question) -> Finding | None:
    """Why the stated facts cannot arise, if they cannot."""
    facts, table = question.facts, question.table
    if any((facts.words[at].amount or 0) < 0 for at, role in enumerate(facts.roles) if role != "-"):
        return impossible("Nothing in Splendor is counted in negative numbers.", "B8")
    if facts.players() not in (None, *PLAYER_COUNTS):
        return impossible(f"Splendor is for 2 to 4 players, not {facts.players()}.", "B1")
    others = (facts.number("otherposts") or 0) + bool(question.matter.usual.solver)
    if (held := max(facts.number("posts") or 0, others)) > POSTS:
        return impossible(f"There are only {POSTS} posts to gain, not {held}.", "T4")
    orient, strongholds = "orient" in table.modules, "strongholds" in table.modules
    own = {SOME_CARD: facts.number("mine") or 0, _OTHER_CARD: sum(facts.bare("elsewhere"))}
    position = Position(
        table,
        supply=_at_least({**facts.gems("left"), **facts.gems("pile")}),
        tokens=_at_least(facts.gems("tokens")),
        opponent_tokens=_at_least(facts.gems("theirs") or _their_gold(facts)),
        reserved_count=facts.number("reserved"),
        nobles_held=facts.number("nobles", 1),
        bonuses=_at_least(facts.gems("bonus")),
        doubles=coloured(facts, "double", facts.colours("which", *CARD_ROLES)) if orient else {},
        gold_cards=facts.number("goldcard") or 0 if orient else 0,
        own_strongholds=own if strongholds and facts.has("mine", "elsewhere") else None,
        opposing_strongholds={Card("that card", {}): facts.number("enemy") or 0} if strongholds else None,
    )
    # Going over ten is the limit's business, and is judged there.
    faults = [fault for fault in impossibilities(position, mid_turn=True) if fault.passages != ("B25",)]
    return impossible(faults[0].reason, *faults[0].passages) if faults else None


def _their_gold(facts: Facts) -> dict[str, int]:
    """In "I hold four gold and he holds three", his three are gold."""
    only_gold = {word.colour for word in facts.words if word.colour} == {GOLD} and not facts.bare("tokens")
    counted_as_gold = only_gold and not facts.says("tokens", "chips", "gems", "cards")
    return {GOLD: sum(facts.bare("theirs"))} if counted_as_gold and facts.bare("theirs") else {}


def _at_least(gems: dict[str, int]) -> dict[str, Count]:
    return {colour: at_least(gems[colour]) for colour in TOKEN_COLOURS if colour in gems}


def _said_last(facts: Facts, role: str) -> bool:
    """Whether a number with no colour brings the count up to date: a later line, or "a third"."""
    if not facts.amounts(role):
        return False
    first, last = facts.amounts(role)[0], facts.amounts(role)[-1]
    word = facts.words[last.at]
    later = word.line > facts.words[first.at].line or word.text in (*ORDINALS, "another")
    return last.colour is None and later


def _is_more(facts: Facts, role: str) -> bool:
    return facts.changes.is_more(facts.amounts(role)[-1].at)


def _by_colour(facts: Facts, colours: Sequence[str], worth: Callable[[int, int, int], int]) -> dict[str, int]:
    colours = colours or facts.colours(*CARD_ROLES)
    singles, doubles, copies, copied_doubles = (coloured(facts, role, colours) for role in CARD_ROLES)
    counts = {}
    for colour in COLOURS:
        # A copy of a double means that the double is there too, said or not.
        double = doubles.get(colour, int(colour in copied_doubles))
        counts[colour] = worth(
            singles.get(colour, 0), double, copies.get(colour, 0) + copied_doubles.get(colour, 0)
        )
    return counts
