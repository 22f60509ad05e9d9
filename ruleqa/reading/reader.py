"""Turns the model's odds into typed questions: every likely way to read the message, with its odds."""

from collections.abc import Collection
from dataclasses import dataclass, replace

import numpy as np

from ruleqa.corpus.matters import Matter, load_matters
from ruleqa.engine.limits import TOKEN_LIMIT
from ruleqa.engine.table import MODULES, PLAYER_COUNTS, Module, Table
from ruleqa.reading.encoder import Encoded
from ruleqa.reading.facts import Facts
from ruleqa.reading.roles import CLAIM_ROLES, MODULE_ROLES, NO_ROLE, STANCES, Stance
from ruleqa.reading.weights import Card, Floats
from ruleqa.reading.words import Word

_LEAST_ODDS = 0.004
_LEAST_CLASS_ODDS = 0.002
_MOST_CLASSES = 6
_MOST_TAGGINGS = 6
_MODULE_ODDS = 0.8
_LEAST_ROLE_ODDS = 0.004
# Doubts about single words multiply, and over a whole message come to more than the model's real errors.
_ROLE_SHARPNESS = 1.5
_SPLIT_ODDS = 0.05
_NOTHING_NEW = 0.1
_PREMISES = ("reserved", "tokens", "theirs", "pile", "mine", "enemy", "nobles")
_PREMISE_SHARE = 0.35


@dataclass(frozen=True)
class Question:
    """One reading of a message."""

    matter: Matter
    stance: Stance
    facts: Facts
    table: Table
    odds: float = 1.0


class Reader:
    def __init__(self, card: Card) -> None:
        matters, stances = load_matters(), {str(stance): stance for stance in STANCES}
        # A matter that has left the corpus since training can no longer be raised.
        self._classes = [(matters.get(name), stances[stance]) for name, stance in card.classes]
        self._roles = card.roles
        self._in_module = {
            module: np.array([bool(matter and module in matter.modules) for matter, _ in self._classes])
            for module in MODULES
        }

    def modules_meant(self, encoded: Encoded) -> frozenset[Module]:
        """The modules that the message is plainly about, in whatever words."""
        odds = {module: encoded.class_odds[within].sum() for module, within in self._in_module.items()}
        return frozenset(module for module in MODULES if odds[module] > _MODULE_ODDS)

    def readings(
        self, encoded: Encoded, table: Table, stances: Collection[Stance] = STANCES
    ) -> list[Question]:
        """Likeliest first. The odds add up to less than one: the rest is doubt."""
        taggings = self.taggings(encoded)
        if "open" in stances:  # A question. A claim about a situation need bring no fact of its own.
            taggings = _shared_out([(facts, odds * _odds_of_news(facts)) for facts, odds in taggings])
        with_claims = _shared_out([tagging for tagging in taggings if tagging[0].has(*CLAIM_ROLES)])
        questions: list[Question] = []
        for index in np.argsort(-encoded.class_odds)[:_MOST_CLASSES]:
            matter, stance = self._classes[index]
            if questions and encoded.class_odds[index] < _LEAST_CLASS_ODDS:
                break
            if matter is None or stance not in stances:
                continue
            fitting = with_claims if with_claims and stance in ("proposes", "doubts") else taggings
            for rank, (facts, odds) in enumerate(fitting):
                odds *= float(encoded.class_odds[index])
                if (odds > _LEAST_ODDS or not rank) and not _ignores_a_claim(matter, stance, facts, table):
                    stated = facts if matter.computed else self._with_premises(facts, encoded)
                    questions.append(Question(matter, stance, stated, seated(table, facts), odds))
        return sorted(questions, key=lambda question: -question.odds)

    def _with_premises(self, facts: Facts, encoded: Encoded) -> Facts:
        """A general question's numbers are seldom tagged, but one that cannot arise must still be caught."""
        odds = np.where(np.array(self._roles) == NO_ROLE, 0, encoded.role_odds)
        roles = list(facts.roles)
        for at, word in enumerate(facts.words):
            role = self._roles[int(odds[at].argmax())]
            # The limit of ten is named in many a question that states no holding.
            likely = word.amount != TOKEN_LIMIT and odds[at].max() > _PREMISE_SHARE * odds[at].sum()
            counted = word.amount is not None or (at > 0 and _counts(facts.words[at - 1], word))
            if counted and roles[at] == NO_ROLE and role in _PREMISES and likely:
                roles[at] = role
        return Facts(facts.words, roles)

    def taggings(self, encoded: Encoded) -> list[tuple[Facts, float]]:
        """The likeliest roles for all the words together, with odds that add up to one."""
        beam: list[tuple[tuple[str, ...], float]] = [((), 1.0)]
        words = encoded.words
        for place, odds in enumerate(_sharpened(encoded.role_odds)):
            least = min(_LEAST_ROLE_ODDS if words[place].is_quantity else 0.03, odds.max())
            options = [(self._roles[at], float(odds[at])) for at in np.flatnonzero(odds >= least)]
            back = 2 if place > 1 and words[place - 1].text in ("the", "my", "any", "that") else 1
            counted = place > 0 and _counts(words[place - back], words[place])
            longer = [
                (
                    (*roles, role),
                    before * chance * (_SPLIT_ODDS if counted and _split(roles[-back], role) else 1),
                )
                for roles, before in beam
                for role, chance in options
            ]
            beam = sorted(longer, key=lambda tagging: -tagging[1])[:_MOST_TAGGINGS]
        return _shared_out([(Facts(words, roles), odds) for roles, odds in beam])


def _ignores_a_claim(matter: Matter, stance: Stance, facts: Facts, table: Table) -> bool:
    """Whether a reading would agree with "the limit is 12" without looking at the 12."""
    claimed = any(facts.words[at].amount and not facts.words[at].line for at in facts.places(*CLAIM_ROLES))
    agrees = stance == ("affirms" if matter.at(table).holds else "denies")
    return claimed and agrees and bool(matter.counts) and not matter.computed


def _sharpened(odds: Floats) -> Floats:
    raised = odds**_ROLE_SHARPNESS
    return np.asarray(raised / raised.sum(-1, keepdims=True), np.float32)


def _odds_of_news(facts: Facts) -> float:
    """A follow-up is typed for a reason, so a reading that finds no fact in it is the less likely."""
    lines = {word.line for word, role in zip(facts.words, facts.roles, strict=True) if role != NO_ROLE}
    return _NOTHING_NEW if lines and 0 not in lines else 1


def _counts(number: Word, colour: Word) -> bool:
    return bool(colour.colour) and number.amount is not None and number.line == colour.line


def _split(number_role: str, colour_role: str) -> bool:
    """Whether "3 red" would be torn between two roles. Only a number put forward can stand apart."""
    return number_role != colour_role and number_role not in CLAIM_ROLES


def _shared_out(taggings: list[tuple[Facts, float]]) -> list[tuple[Facts, float]]:
    whole = sum(odds for _, odds in taggings)
    return [(facts, odds / whole) for facts, odds in taggings]


def seated(table: Table, facts: Facts) -> Table:
    """The table with the number of players that the facts give, and the modules whose pieces they name."""
    pieces = {module for module, roles in MODULE_ROLES.items() if facts.has(*roles)}
    table = replace(table, modules=table.modules | pieces)
    return replace(table, players=facts.players()) if facts.players() in PLAYER_COUNTS else table
