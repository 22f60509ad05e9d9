"""Whether a number that was put forward is true of a finding."""

import operator
import re

from ruleqa.checker.clauses import clause_of, text_of
from ruleqa.checker.finding import Finding
from ruleqa.engine.gems import GOLD, tidy
from ruleqa.engine.limits import GOLD_TOKENS, nobles_shown, pile_size
from ruleqa.reading.facts import Facts
from ruleqa.reading.lexicon import EACH
from ruleqa.reading.reader import Question

_SETUP_MATTERS = {"gems-per-pile": "gems", "gold-supply": "gold", "nobles-dealt": "nobles"}
_SETUP_FIGURES = {
    "gems": re.compile(r"\b(\d) (?:(?!players|gold)[a-z]+ )?(?:(?:of|in) (?:each|every)|per)\b(?! player)"),
    "gold": re.compile(r"\b(\d) (?:of the )?(?:golds?|jokers|yellows?|wilds)\b"),
    "nobles": re.compile(r"\b(\d) nobles?\b"),
}
_COMPARISONS = {"claim": operator.eq, "over": operator.gt, "least": operator.ge, "under": operator.lt}


def number_fits(question: Question, finding: Finding) -> bool | None:
    facts = question.facts
    if finding.gems is not None and len(gems := _claimed_gems(facts)) > 1:
        # Gold may stand in for a gem (B49), so a list with gold in it can differ and still be right.
        return tidy(gems) == tidy(finding.gems) or (None if gems.get(GOLD) else False)
    numbers = {role: facts.number(role) for role in _COMPARISONS}
    if len(facts.gems("claim")) > 1:
        numbers["claim"] = facts.total("claim")
    if finding.count is None:
        return None
    if question.matter.computed and numbers["claim"] == 1 and _is_a_rate(facts):
        return None
    if question.matter.id in _SETUP_MATTERS and (fit := _setup_fits(question)) is not None:
        return fit
    fits = [
        _COMPARISONS[role](finding.count, number) for role, number in numbers.items() if number is not None
    ]
    return all(fits) if fits else None


def _is_a_rate(facts: Facts) -> bool:
    """In "each card takes off one" the one is not the total."""
    return any(facts.words[at].text in EACH for at in clause_of(facts, facts.places("claim")[-1]))


def _setup_fits(question: Question) -> bool | None:
    """Sets each figure in "four of each gem and five gold" against its own piece, not the matter's."""
    facts, players = question.facts, question.table.players
    text = text_of(facts, (at for at, word in enumerate(facts.words) if not word.line))
    said = {name: int(match[1]) for name, form in _SETUP_FIGURES.items() if (match := form.search(text))}
    elsewhere = _SETUP_MATTERS[question.matter.id] not in said and facts.number("claim") in said.values()
    if not players or not (len(said) > 1 or elsewhere):
        return None
    due = {"gems": pile_size(players), "gold": GOLD_TOKENS, "nobles": nobles_shown(players)}
    return said.items() <= due.items()


def _claimed_gems(facts: Facts) -> dict[str, int]:
    """The whole list that a claim is part of, as in "two red and one black", however the rest is tagged."""
    roles = list(facts.roles)
    for at in range(1, len(roles)):
        word, before = facts.words[at], facts.words[at - 1]
        listed = "claim" in roles[max(0, at - 2) : at] and before.text in ("and", ",", "+", "&", "plus")
        listed = listed or (roles[at - 1] == "claim" and bool(before.colour))
        counts = word.amount is not None and any(each.colour for each in facts.words[at + 1 : at + 2])
        its_colour = word.colour and roles[at - 1] == "claim" and before.amount is not None
        if its_colour or (listed and counts and roles[at] in ("pay", "short")):
            roles[at] = "claim"
    return Facts(facts.words, roles).gems("claim")
