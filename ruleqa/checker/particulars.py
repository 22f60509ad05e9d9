"""A general rule gives way to the position, when the player has stated one that the rule does not settle."""

from ruleqa.checker.finding import Finding
from ruleqa.checker.holdings import reserved_count
from ruleqa.checker.solvers.buying import afford
from ruleqa.checker.solvers.requirements import post
from ruleqa.engine.limits import RESERVE_LIMIT
from ruleqa.reading.reader import Question


def in_particular(question: Question) -> Finding | None:
    facts, matter = question.facts, question.matter.id
    # A statement of the rule stays true in a situation where it does not help, unless it draws a conclusion.
    asked = not facts.follows_up or any(word.text in ("?", "so") for word in facts.words if not word.line)
    if question.stance != "affirms" or not asked:
        return None
    if matter == "post-gold" and facts.has("postgold") and facts.has("tokens", "pay"):
        # "A gold pays for two" is true, and no help to someone short in two colours.
        return afford(question) if len(facts.colours("cost", "short")) > 1 else None
    if matter == "post-five-points" and facts.has("bonus") and facts.number("nobles") == 0:
        return post(question)
    held = reserved_count(facts) if matter in ("pass-when-stuck", "pass-now") else None
    if held is not None and held < RESERVE_LIMIT:
        text = f"With {held} reserved you can still reserve a card, and whoever has a legal action must act."
        return Finding(text, ["B10", "B12"], False, check="unchecked", assumed=["a card is there to reserve"])
    return None
