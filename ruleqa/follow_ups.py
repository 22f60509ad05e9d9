"""Guards a line of chat against the two ways in which earlier lines mislead."""

import re
from dataclasses import replace

from ruleqa.chain import Hear, Hearing, Message
from ruleqa.checker.weighing import Decision
from ruleqa.engine.table import Table
from ruleqa.reading.roles import NO_ROLE
from ruleqa.reading.summary import understood
from ruleqa.ruling import Answer, Ruling

_SURE_WITHOUT_THEM = 0.9
_SURE_THAT_NOTHING_CHANGES = 0.97
_LEANS_THE_OTHER_WAY = 0.3
_LEANS_ON_EARLIER = re.compile(
    r"\W*(?:and|but|or|so|even|same|now|then|(?:what|how) (?:about|if))\b|\s*\S+(?:\s+\S+){0,2}$",
    re.IGNORECASE,
)
_UNCHANGED = "I cannot see what that changes, so please ask it in full. The last ruling was: "


def without_stale_lines(hear: Hear, hearing: Hearing) -> Hearing:
    """An old topic can muddle a new question, so one that makes no sense is heard with less history."""
    message, decision = hearing.message, hearing.decision
    clashes = bool(decision and decision.best.finding.status == "impossible")
    if decision and decision.sure and not clashes:
        return hearing
    shorter = [message.earlier[-1:]] * (len(message.earlier) > 1)
    shorter += [[]] * bool(message.earlier and not _LEANS_ON_EARLIER.match(message.text))
    for earlier in shorter:
        again = hear(replace(message, earlier=earlier))
        ruled = again.decision
        if not (ruled and _is_answered(ruled) and ruled.confidence >= _SURE_WITHOUT_THEM):
            continue
        if not clashes and _odds_against(hearing, ruled.best.answer) >= _LEANS_THE_OTHER_WAY:
            continue
        # A sum may need the line before it, unless their facts could not both be true.
        if earlier or clashes or not ruled.best.question.matter.computed:
            return again
    return hearing


def changes_nothing(hear: Hear, hearing: Hearing, table_before: Table) -> bool:
    """A follow-up to a sum that ends just where the last line did was likely misread, if at all in doubt."""
    message, now = hearing.message, hearing.decision
    if not (now and _is_answered(now) and now.best.answer is not None):
        return False
    if now.confidence >= _SURE_THAT_NOTHING_CHANGES:
        return False
    question, facts = now.best.question, now.best.question.facts
    carried = any(word.line and role != NO_ROLE for word, role in zip(facts.words, facts.roles, strict=True))
    if not (question.matter.computed and carried):
        return False
    before = hear(Message(message.earlier[-1], table_before, message.earlier[:-1])).decision
    if not before or _ending(before) != _ending(now):
        return False
    return understood(before.best.question) == understood(question)


def unchanged(ruling: Ruling) -> Ruling:
    return replace(ruling, status="unsure", answer=None, check="unchecked", ruling=_UNCHANGED + ruling.ruling)


def _odds_against(hearing: Hearing, answer: Answer) -> float:
    return sum(each.question.odds for each in hearing.outcomes if each.answer not in (None, answer))


def _ending(decision: Decision) -> tuple[Answer, str]:
    return decision.best.answer, decision.best.finding.text


def _is_answered(decision: Decision) -> bool:
    return decision.sure and decision.best.finding.status == "answered"
