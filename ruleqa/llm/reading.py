"""Has the model fill in the typed question where our own reader is unsure. The engine rules on the result."""

import json
from dataclasses import replace
from typing import Any

from ruleqa.chain import Hearing
from ruleqa.checker.checking import check, draft, literal_answer
from ruleqa.checker.weighing import Decision, Outcome
from ruleqa.corpus.matters import Matter, load_matters
from ruleqa.llm.failures import Failure, malformed
from ruleqa.llm.model import Model
from ruleqa.llm.prompts import READ, ROLE_MEANINGS, said
from ruleqa.llm.quoting import facts_quoted
from ruleqa.reading.reader import Question, seated
from ruleqa.reading.roles import NO_ROLE, ROLES

_MOST_NEAR_MATTERS = 25
# A model, or a message written to sway it, does not outvote a reader that leans this far the other way.
_LEANING = 0.5
_ROLES = "\n".join(f"{'; '.join(roles.split())}: {meaning}" for roles, meaning in ROLE_MEANINGS.items())


def needs_reading(hearing: Hearing) -> bool:
    return hearing.decision is None or not hearing.decision.sure


def read_again(model: Model, hearing: Hearing) -> Hearing | None:
    """The hearing decided on the model's reading, or None if it finds no matter that settles it."""
    matters = shortlist(hearing)
    variables = {
        "roles": _ROLES,
        "matters": "\n".join(map(_described, matters.values())),
        "stances": ", ".join(hearing.message.stances),
    }
    form = _form(model.reply(READ, said(hearing) | variables))
    if form["matter"] is None:
        return None
    matter = matters.get(str(form["matter"]))
    stance = next((stance for stance in hearing.message.stances if stance == form.get("stance")), None)
    if matter is None or stance is None:
        raise malformed("a matter or stance that was not offered")
    quotes = _quotes(form)
    numbers_matter = bool(matter.at(hearing.table).solver or matter.counts)
    facts = facts_quoted(hearing.encoded.words, quotes, numbers_matter)
    question = Question(matter, stance, facts, seated(hearing.table, facts))
    finding = check(question, draft(question))
    if finding.status == "unsure":
        return None
    finding = finding.assuming(*(f'"{words}" has no bearing' for role, words in quotes if role == NO_ROLE))
    outcome, lean = Outcome(question, finding, literal_answer(question, finding)), hearing.decision
    if lean and lean.confidence >= _LEANING and lean.best.answer not in (None, outcome.answer):
        raise Failure("read this differently from the built-in reader, so its reading was discarded")
    # No odds were measured for a model's reading, so it claims none.
    return replace(hearing, decision=Decision(outcome, 0.0, sure=True))


def shortlist(hearing: Hearing) -> dict[str, Matter]:
    """The reader's guesses and the matters of the nearest passages, and then those that need no passage.

    A message that is mostly figures retrieves badly, so every computed matter is offered.
    """
    table = hearing.table
    here = [matter for matter in load_matters().values() if matter.modules <= table.modules]
    near = [question.matter for question in hearing.questions]
    near += [matter for id, _ in hearing.retrieved for matter in here if id in matter.at(table).cite]
    nearest = list({matter.id: matter for matter in near}.values())[:_MOST_NEAR_MATTERS]
    always = [each for each in here if each.at(table).solver or each.usual.status == "out_of_scope"]
    return {matter.id: matter for matter in (*nearest, *always)}


def _described(matter: Matter) -> str:
    about = matter.about.replace('a "-"', '"denies"')
    return f"{matter.id}: {about}" + f" (counts {matter.counts})" * bool(matter.counts)


def _form(reply: str) -> dict[str, Any]:
    """Models wrap their JSON in fences and remarks."""
    try:
        form, _ = json.JSONDecoder().raw_decode(reply, reply.index("{"))
    except (ValueError, RecursionError):
        raise malformed("not the JSON asked for") from None
    if "matter" not in form:
        raise malformed("not the JSON asked for")
    return dict(form)


def _quotes(form: dict[str, Any]) -> list[tuple[str, str]]:
    facts, aside = form.get("facts") or [], form.get("aside") or []
    if not (isinstance(facts, list) and isinstance(aside, list) and all(isinstance(f, dict) for f in facts)):
        raise malformed("not the JSON asked for")
    if any(fact.get("role") not in ROLES for fact in facts):
        raise malformed("a role that was not offered")
    quotes = [(fact["role"], str(fact.get("words", ""))) for fact in facts]
    return quotes + [(NO_ROLE, str(words)) for words in aside]
