"""Drafts a finding from the corpus, and sets it against the engine."""

import operator
from dataclasses import replace

from ruleqa.checker.finding import Finding, from_verdict
from ruleqa.checker.holdings import contradiction
from ruleqa.checker.solvers import SOLVERS
from ruleqa.engine.gems import GOLD
from ruleqa.engine.judge import judge
from ruleqa.engine.limits import GOLD_TOKENS
from ruleqa.engine.notation import read_move
from ruleqa.engine.position_format import read_position
from ruleqa.reading.reader import Question
from ruleqa.ruling import Answer

_COMPARISONS = {"claim": operator.eq, "over": operator.gt, "least": operator.ge, "under": operator.lt}


def draft(question: Question) -> Finding:
    """What the corpus says of the matter at this table. A sum is left for the engine to do."""
    case = question.matter.at(question.table)
    return Finding(
        case.say,
        case.cite,
        case.holds,
        case.count,
        case.status,
        "unchecked",
        needs=[case.need] * bool(case.need),
    )


def check(question: Question, drafted: Finding) -> Finding:
    """The engine's finding where it can decide, and otherwise the draft."""
    case = question.matter.at(question.table)
    if drafted.status in ("out_of_scope", "unsure"):
        return drafted
    fault = contradiction(question)
    # "Can I hold four reserved cards?" asks about the limit; it does not claim to have broken it.
    if fault and (case.solver or _is_aside(question, fault)):
        return fault
    if case.solver:
        return SOLVERS[case.solver](question)
    if case.move is None:
        return drafted
    table = replace(question.table, players=None)
    verdict = from_verdict(
        judge(read_position(case.position or {}, table), read_move(case.move, table.edition))
    )
    if verdict.holds is None:
        return replace(drafted, check="verified") if verdict.status == drafted.status else drafted
    holds = verdict.holds != case.unless
    if holds == drafted.holds:
        return replace(drafted, check="verified")
    return replace(verdict, holds=holds, check="corrected")


def literal_answer(question: Question, finding: Finding) -> Answer:
    """The answer to the question as worded."""
    if finding.status != "answered" or question.stance == "open":
        return None
    if question.stance == "count":
        return finding.count
    truth = finding.holds if question.stance in ("affirms", "denies") else _number_fits(question, finding)
    if truth is None:
        return None
    return "yes" if truth == (question.stance in ("affirms", "proposes")) else "no"


def _number_fits(question: Question, finding: Finding) -> bool | None:
    """Whether the number put forward is true of the count."""
    facts = question.facts
    numbers = {role: facts.number(role) for role in _COMPARISONS}
    if len(facts.gems("claim")) > 1:
        numbers["claim"] = facts.total("claim")
    if finding.count is None:
        return None
    claimed = {
        any(word.colour == GOLD for word in facts.words[at + 1 : at + 2]): amount
        for at in facts.places("claim")
        if (amount := facts.words[at].amount) is not None
    }
    # "Four of each gem and four gold" puts forward two counts.
    if len(claimed) > 1 and question.matter.usual.solver == "pile_size":
        return (claimed[False], claimed[True]) == (finding.count, GOLD_TOKENS)
    fits = [
        _COMPARISONS[role](finding.count, number) for role, number in numbers.items() if number is not None
    ]
    return all(fits) if fits else None


def _is_aside(question: Question, fault: Finding) -> bool:
    matter = question.matter
    cited = {id for case in matter.cases for id in case.cite}
    # Strongholds said to stand on cards are a position, even beside a question about some other number.
    proposed = matter.counts and "S1" not in fault.cite
    return not proposed and not cited & set(fault.cite) and question.facts.players() in (None, 2, 3, 4)
