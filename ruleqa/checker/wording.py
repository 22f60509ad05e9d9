"""Words a decision as a ruling: the verdict first, then why, with the rules quoted by code."""

from collections.abc import Sequence

from ruleqa.checker.weighing import Decision
from ruleqa.corpus import STANDINGS, Corpus
from ruleqa.engine.table import Table
from ruleqa.reading.summary import understood
from ruleqa.ruling import Citation, Ruling, Status

_OPENINGS: dict[Status, str] = {
    "depends": "It depends.",
    "unsettled": "There is no official ruling.",
    "impossible": "That cannot happen.",
}
_UNSURE = "I am not sure what you are asking, so I will not rule. Try other words, one question at a time."
_MOST_CITATIONS = 3
_CLOSEST = 2
_NO_QUESTION = "table-settings"


def ruling_of(decision: Decision | None, retrieved: Sequence[str], corpus: Corpus) -> Ruling:
    confidence = round(decision.confidence, 3) if decision else 0.0
    if decision is None or not decision.sure or decision.best.finding.status == "unsure":
        text = decision.best.finding.text if decision and decision.sure else _UNSURE
        asks = decision is None or decision.best.question.matter.id != _NO_QUESTION
        closest = [corpus.cite(id) for id in retrieved[:_CLOSEST] if asks]
        return Ruling(
            "unsure", None, text, citations=closest, retrieved=list(retrieved), confidence=confidence
        )
    question, finding, answer = decision.best.question, decision.best.finding, decision.best.answer
    opening = _OPENINGS.get(finding.status, "" if answer is None else f"{str(answer).capitalize()}.")
    lead = finding.lead if question.stance in ("denies", "open") else ""
    more = decision.also.finding if decision.also else None
    cited = [*finding.cite[: _MOST_CITATIONS - bool(more)], *(more.cite[:1] if more else ())]
    return Ruling(
        finding.status,
        answer,
        " ".join(filter(None, (opening, lead, finding.text, more.text if more else ""))),
        finding.check,
        [] if finding.status == "out_of_scope" else understood(question),
        list(finding.assumed),
        list(finding.needs),
        citations(cited, question.table, corpus),
        # The reading ranks again what the store found.
        sorted(retrieved, key=lambda id: cited.index(id) if id in cited else len(cited)),
        list(finding.sums),
        list(finding.replies),
        confidence,
    )


def citations(ids: Sequence[str], table: Table, corpus: Corpus) -> list[Citation]:
    """Each passage quoted, with its standing unless printed, and the base rule that it overrides."""
    quoted = []
    for id in dict.fromkeys(ids):
        passage, notes = corpus.passages[id], []
        if passage.standing != "printed":
            notes.append(STANDINGS[passage.standing])
        if table.edition not in passage.editions:
            notes.append(f"{passage.editions[0]} edition")
        if passage.replaces and passage.applies_to(table):
            overridden = corpus.passages[passage.replaces[0]]
            notes.append(f"overrides {corpus.passages[overridden.rule or overridden.id].label}")
        label = f"{passage.label} ({'; '.join(notes)})" if notes else passage.label
        quoted.append(Citation(id, corpus.cite(id).quote, label))
    return quoted
