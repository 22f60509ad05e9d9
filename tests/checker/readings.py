"""Readings given outright, as tagged phrasings."""

from ruleqa import Table
from ruleqa.checker.checking import check, draft, literal_answer
from ruleqa.checker.weighing import Outcome
from ruleqa.corpus.matters import load_matters
from ruleqa.reading.facts import Facts
from ruleqa.reading.reader import Question, seated
from training.phrasings import parse, tagged_words


def outcome(name, line, edition=2025, odds=1.0, modules=()):
    matter = load_matters()[name]
    return outcome_of(parse(line, matter), edition, odds, modules)


def outcome_of(phrasing, edition=2025, odds=1.0, modules=()):
    matter = load_matters()[phrasing.matter]
    facts = Facts(*zip(*tagged_words(phrasing.earlier, phrasing.text), strict=True))
    question = Question(
        matter,
        phrasing.stance,
        facts,
        seated(Table(None, matter.modules.union(modules), edition), facts),
        odds,
    )
    finding = check(question, draft(question))
    return Outcome(question, finding, literal_answer(question, finding))


def ending(outcome):
    return outcome.finding.status if outcome.answer is None else outcome.answer
