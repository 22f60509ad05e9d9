"""The player's cards, posts and reserve, as the engine takes them."""

import re
from collections.abc import Callable, Sequence
from functools import partial

from ruleqa.checker.clauses import clause_of, text_of
from ruleqa.checker.deductions import deducted
from ruleqa.checker.finding import Finding, missing
from ruleqa.engine.gems import COLOURS, GOLD, Gems, total
from ruleqa.engine.limits import RESERVE_LIMIT
from ruleqa.engine.pieces import Power
from ruleqa.engine.requirements import discount, requirement_count
from ruleqa.reading.facts import Facts
from ruleqa.reading.lexicon import ORDINALS
from ruleqa.reading.reader import Question
from ruleqa.reading.roles import NO_ROLE

CARD_ROLES = ("bonus", "double", "copy", "copydouble")
POST_ROLES: dict[str, Power] = {"postpair": "third_gem", "postgold": "double_gold", "postgem": "purchase_gem"}
_AT_ONCE = re.compile(r"\b(hold|holds|holding|held|hand|in reserve|at once)\b|\b(have|has|had|got|with) \d")
_NO_OTHER_CARDS = re.compile(r"\b(only|nothing|no|alone|all|none|just(?! (bought|got|hit|reached|now)))\b")
_FROM_THE_TABLE = re.compile(r"\b(from|off) the (table|display|market|board|row|middle)\b")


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


def speaks_to_one_colour(facts: Facts, needs: Gems) -> bool:
    """Whether "I have three red cards" meets one part of a requirement, and is silent on the rest.

    A colour left out of a list is none, but this is no list.
    """
    cards = facts.gems("bonus")
    tagged = zip(facts.words, facts.roles, strict=True)
    said = {word.colour for word, role in tagged if role != "need"} - {GOLD}
    whole = _NO_OTHER_CARDS.search(facts.text) or facts.has(*CARD_ROLES[1:])
    return len(cards) == 1 and cards.items() <= needs.items() and said <= {None, *cards} and not whole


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


def unowned_in_doubt(question: Question) -> Finding | None:
    """What to ask when cards that were never bought cannot be taken off any count that was given."""
    facts, rule = question.facts, "Only the cards that you have bought count."
    if not facts.has("unowned") or facts.has("cards", "rcards", "tiedcards"):
        return None
    if not facts.has(*CARD_ROLES):
        about_points = facts.has("points") and not facts.has("lost")
        return missing("the points on your bought cards", rule, "B42", "B64") if about_points else None
    held = _cards_held(facts, facts.colours(*CARD_ROLES) or facts.colours("cost", "need") or COLOURS[:1])
    less = deducted(facts, "unowned", held)
    if less is None or any(count > held.get(colour, 0) > 0 for colour, count in less.items()):
        return missing("how many bought cards you have in each colour", rule, "B42", "B50")
    return None


def posts(facts: Facts) -> list[Power]:
    return [power for role, power in POST_ROLES.items() if facts.has(role)]


def reserved_count(facts: Facts) -> int | None:
    """None when it is unsaid, or only "a few"."""
    if facts.vague("reserved") and facts.number("reserved") is None:
        return None
    held, freed = _reservations(facts), _freed(facts)
    if held is None:
        return RESERVE_LIMIT - freed if freed else None
    return max(0, held - freed)


def most_reserved(facts: Facts) -> int | None:
    """The fullest that the reserve must have been. Four reserved over a game, and one bought, is three."""
    if facts.number("reserved") is None:
        return None
    at_once = any(_AT_ONCE.search(text_of(facts, clause_of(facts, at))) for at in facts.places("reserved"))
    return _reservations(facts) if at_once else reserved_count(facts)


def strongholds_elsewhere(facts: Facts) -> int:
    """In "my third is on another card", the third is one stronghold."""
    ordinals = [each for each in facts.amounts("elsewhere") if facts.words[each.at].text in ORDINALS]
    return len(ordinals) or sum(facts.bare("elsewhere"))


def _reservations(facts: Facts) -> int | None:
    """In "may I reserve a third?" the third is not made yet, and "a fourth" never can have been."""
    count = facts.number("reserved", 1)
    for at in facts.places("reserved")[-1:]:
        if count and at and facts.words[at].text in ORDINALS and facts.words[at - 1].text == "a":
            clause = clause_of(facts, at)
            asked = facts.words[at].line == 0 and clause.stop >= len(facts.words) - 1
            made = re.search(r"\b(again|another|more|left|theres|found)\b", text_of(facts, clause))
            return count - (count > RESERVE_LIMIT or (asked and not made))
    return count


def _freed(facts: Facts) -> int:
    """A card bought off the table frees no place, unless that is only where it was reserved from."""
    for at in facts.places("freed"):
        said = text_of(facts, clause_of(facts, at))
        if _FROM_THE_TABLE.search(said) and "reserv" not in said:
            return 0
    return facts.number("freed", 1) or 0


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


def _cards_held(facts: Facts, colours: Sequence[str]) -> dict[str, int]:
    """The number of cards in each colour, whatever each is worth."""
    cards = [coloured(facts, role, colours) for role in CARD_ROLES]
    return {colour: sum(each.get(colour, 0) for each in cards) for colour in COLOURS}


def _by_colour(facts: Facts, colours: Sequence[str], worth: Callable[[int, int, int], int]) -> dict[str, int]:
    colours = colours or facts.colours(*CARD_ROLES)
    singles, doubles, copies, copied_doubles = (coloured(facts, role, colours) for role in CARD_ROLES)
    less = deducted(facts, "unowned", _cards_held(facts, colours)) or {}
    counts = {}
    for colour in COLOURS:
        for cards in (singles, copies, doubles):
            if gone := min(less.get(colour, 0), cards.get(colour, 0)):
                cards[colour], less[colour] = cards[colour] - gone, less[colour] - gone
        # A copy of a double means that the double is there too, said or not.
        double = doubles.get(colour, int(colour in copied_doubles))
        counts[colour] = worth(
            singles.get(colour, 0), double, copies.get(colour, 0) + copied_doubles.get(colour, 0)
        )
    return counts
