"""The limits on a hand: ten tokens, and three reserved cards."""

from dataclasses import replace

from ruleqa.checker.finding import Finding, from_verdict, impossible, missing
from ruleqa.checker.holdings import reserved_count
from ruleqa.engine.gems import GOLD, counted
from ruleqa.engine.judge import judge
from ruleqa.engine.limits import GOLD_TOKENS, RESERVE_LIMIT, TOKEN_LIMIT, gold_for_reserving, tokens_to_return
from ruleqa.engine.pieces import Card
from ruleqa.engine.position import Position
from ruleqa.engine.steps import Move, Reserve
from ruleqa.reading.facts import Facts
from ruleqa.reading.reader import Question

_LIMIT = f"The limit is {TOKEN_LIMIT} at the end of your turn, gold included."


def over_limit(question: Question) -> Finding:
    facts = question.facts
    if not facts.has("tokens") or facts.vague("tokens"):
        return missing(
            "how many tokens you hold", _LIMIT, "B25", replies=[f"I hold {n}" for n in range(7, 11)]
        )
    held, spent = facts.total("tokens"), facts.total("spent") + facts.total("pay")
    # "The gold puts me on 11" has already counted it.
    gold = int(facts.has("reserving") and _gold_left(question) != 0 and held - spent <= TOKEN_LIMIT)
    gems = facts.total("take") + (facts.total("same") or 2 * facts.has("same"))
    gems = gems or 3 * facts.has("take")
    # The 2 white post adds a third gem to a pair.
    gems += facts.has("postpair") and gems == 2 and (facts.has("same") or len(facts.gems("take")) == 1)
    if held - spent > TOKEN_LIMIT and gems + gold:
        return impossible(f"Nobody starts a turn with {held} tokens. {_LIMIT}", "B25")
    back = facts.total("return")
    end = held - spent + gems + gold - back
    excess = tokens_to_return(end)
    steps = [f"{sign} {count}" for sign, count in (("-", spent), ("+", gems + gold), ("-", back)) if count]
    text = f"{held} {' '.join(steps)} = {end} tokens" if steps else f"That is {counted(end, 'token')}"
    if excess:
        text += (
            f", so you must return {excess} of your choice at the end of your turn, down to {TOKEN_LIMIT}."
        )
    else:
        text += f", within the limit of {TOKEN_LIMIT}, so nothing goes back."
    cite = ["B25", "B38" if gold else "B29"]
    assumed = ["there is gold to take"] * bool(gold and _gold_left(question) is None)
    return Finding(text, cite, excess > 0, excess, assumed=assumed)


def tokens_after(question: Question) -> Finding:
    finding = over_limit(question)
    if finding.count is None:
        return finding
    facts = question.facts
    gained = (
        facts.total("take") + facts.total("same") + (facts.has("reserving") and _gold_left(question) != 0)
    )
    lost = facts.total("spent") + facts.total("pay") + facts.total("return") + finding.count
    return replace(finding, holds=None, count=facts.total("tokens") + gained - lost)


def token_room(question: Question) -> Finding:
    finding = tokens_after(question)
    if finding.count is None:
        return finding
    room = TOKEN_LIMIT - finding.count
    text = f"With {counted(finding.count, 'token')} there is room for {room} more. {_LIMIT}"
    return Finding(text, ["B25", "B26"], room > 0, room)


def reserve(question: Question) -> Finding:
    facts, card = question.facts, Card("card", {})
    held = reserved_count(facts)
    position = Position(
        question.table,
        display=[card],
        reserved_count=held,
        opposing_strongholds={card: facts.number("enemy", 1) or 0},
        supply={GOLD: max(0, left)} if (left := _gold_left(question)) is not None else {},
        nobles=[],
    )
    finding = from_verdict(judge(position.without_unstated_extras(), Move(Reserve(card))))
    if held is None:
        return replace(finding, replies=[f"I have {count} reserved" for count in range(RESERVE_LIMIT + 1)])
    return replace(finding, count=RESERVE_LIMIT - held)


def reserve_gold(question: Question) -> Finding:
    if reserved_count(question.facts) == RESERVE_LIMIT:
        return replace(reserve(question), count=0)
    left = _gold_left(question)
    if left is not None and left < 0:
        return impossible(f"The game has only {GOLD_TOKENS} gold, not {GOLD_TOKENS - left}.", "B4")
    if left is None:
        rule = "Reserving gives 1 gold if there is one."
        return missing(
            "whether any gold is left", rule, "B33", "B34", replies=["gold is left", "no gold left"]
        )
    if gold_for_reserving(left):
        return Finding("There is gold in the supply, so reserving gives you 1.", ["B33"], True, 1)
    text = f"All {GOLD_TOKENS} gold are out of the supply, so you get the card and no gold."
    return Finding(text, ["B34", "B4"], False, 0)


def _gold_left(question: Question) -> int | None:
    facts, counted_gold = question.facts, _gold_counted(question)
    restocked, drawn = (
        facts.gems(role).get(GOLD, 0) + sum(facts.bare(role)) for role in ("restocked", "drawn")
    )
    if counted_gold is None:
        return restocked - drawn if restocked > drawn else None
    return counted_gold + restocked - drawn


def _gold_counted(question: Question) -> int | None:
    facts = question.facts
    if facts.has("empty") and facts.colours("empty") in ([], [GOLD]):
        return 0
    if facts.has("full"):
        return GOLD_TOKENS
    if facts.has("pile") and (GOLD in facts.colours("pile") or not facts.colours("pile")):
        return facts.gems("pile").get(GOLD, (facts.bare("pile") or [1])[-1])
    held = facts.gems("tokens").get(GOLD, 0) + facts.gems("theirs").get(GOLD, 0) + sum(facts.bare("theirs"))
    if question.matter.usual.solver == "reserve_gold" and GOLD not in facts.gems("tokens"):
        held += sum(count for count in facts.bare("tokens") if count <= GOLD_TOKENS)
    if _each(facts):
        held *= question.table.players or 2
    everyone = facts.has("theirs") or _each(facts)
    return GOLD_TOKENS - held if everyone or held >= GOLD_TOKENS else None


def _each(facts: Facts) -> bool:
    """Whether one amount is given for every hand, as in "we each hold two gold"."""
    return len(facts.amounts("tokens") + facts.amounts("theirs")) == 1 and facts.says(
        "each", "both", "apiece"
    )
