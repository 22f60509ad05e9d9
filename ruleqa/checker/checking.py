"""Drafts a finding from the corpus, and sets it against the engine."""

from dataclasses import replace

from ruleqa.checker.claims import number_fits
from ruleqa.checker.finding import Finding, from_verdict
from ruleqa.checker.holdings import unowned_in_doubt
from ruleqa.checker.particulars import in_particular
from ruleqa.checker.premises import contradiction
from ruleqa.checker.slips import slip
from ruleqa.checker.solvers import SOLVERS
from ruleqa.engine.judge import judge
from ruleqa.engine.notation import read_move
from ruleqa.engine.position_format import read_position
from ruleqa.reading.reader import Question
from ruleqa.ruling import Answer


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
    if drafted.status == "out_of_scope":
        return drafted
    if drafted.status == "unsure":
        # House rules may seat six, but "which of my four reserved cards" has a fault to point out.
        return (question.facts.has("reserved") and contradiction(question)) or drafted
    if question.facts.has("leaving", "joining") and question.facts.players() is None:
        # The table's own count may be from before the change or from after it.
        question = replace(question, table=replace(question.table, players=None))
    fault = contradiction(question)
    # "Can I hold four reserved cards?" asks about the limit; it does not claim to have broken it.
    if fault and (case.solver or _is_aside(question, fault)):
        return fault
    if case.solver:
        return slip(question) or unowned_in_doubt(question) or SOLVERS[case.solver](question)
    if particular := in_particular(question):
        return particular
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
    truth = finding.holds if question.stance in ("affirms", "denies") else number_fits(question, finding)
    if truth is None:
        return None
    return "yes" if truth == (question.stance in ("affirms", "proposes")) else "no"


def _is_aside(question: Question, fault: Finding) -> bool:
    matter = question.matter
    cited = {id for case in matter.cases for id in case.cite}
    # Strongholds said to stand on cards are a position, even beside a question about some other number.
    proposed = matter.counts and "S1" not in fault.cite
    return not proposed and not cited & set(fault.cite) and question.facts.players() in (None, 2, 3, 4)
