"""Takes what was spent or never owned off the count that it corrects."""

from collections.abc import Mapping

from ruleqa.checker.clauses import clause_of
from ruleqa.reading.amounts import Amount
from ruleqa.reading.facts import Facts
from ruleqa.reading.roles import NO_ROLE

_CORRECTED = {"spent": ("tokens", "take", "same"), "unowned": ("bonus", "double", "copy")}
_ALL_OF_THEM = frozenset(("all", "those", "these", "they", "them", "theyre"))


def deducted(facts: Facts, role: str, held: Mapping[str, int]) -> dict[str, int] | None:
    """What comes off each colour of `held`, or None when it cannot be told which colour or how many."""
    if facts.vague(role):
        return None
    amounts = facts.amounts(role) or [Amount(None, None, at) for at in facts.places(role)[-1:]]
    less: dict[str, int] = {}
    for amount in amounts:
        if amount.colour in facts.gems(role) and amount.count is not None:
            less[amount.colour or ""] = facts.gems(role)[amount.colour or ""]
        elif amount.count != 0 and (amount.colour or amount.count is None or _stands(facts, role, amount)):
            if (colour := amount.colour or _colour_meant(facts, role, amount.at, held)) is None:
                return None
            word = facts.words[amount.at]
            every = word.text in _ALL_OF_THEM or word.is_plural_colour
            less[colour] = less.get(colour, 0) + (amount.count or (held.get(colour, 0) if every else 1))
    return less


def _stands(facts: Facts, role: str, amount: Amount) -> bool:
    """A bare number from an earlier line gives way to a later one."""
    bare = [each for each in facts.amounts(role) if each.colour is None and each.count is not None]
    return amount in bare[-len(facts.bare(role)) :]


def _colour_meant(facts: Facts, role: str, at: int, held: Mapping[str, int]) -> str | None:
    """The only colour counted so far, or the one that "of the reds" or "of the 4" picks out."""
    counted = [each for source in _CORRECTED[role] for each in facts.amounts(source) if each.count != 0]
    before = [each for each in counted if each.at < at] or counted
    colours = {each.colour for each in before if each.colour} or {c for c in held if held[c]}
    after = [facts.words[p] for p in clause_of(facts, at) if p > at and facts.roles[p] in (NO_ROLE, role)]
    named = {word.colour for word in after if word.colour}
    sized = {colour for colour in colours for word in after if word.amount == held.get(colour)}
    return next((min(fits) for fits in (colours, colours & named, sized) if len(fits) == 1), None)
