"""The limits on a hand: ten tokens, and three reserved cards."""

import re
from dataclasses import replace

from ruleqa.checker.clauses import text_of
from ruleqa.checker.finding import Finding, from_verdict, impossible, missing
from ruleqa.checker.holdings import reserved_count
from ruleqa.checker.solvers.figures import is_range
from ruleqa.checker.solvers.hands import hands, tally
from ruleqa.checker.solvers.supply import pile_counts
from ruleqa.checker.solvers.taken import latest_take
from ruleqa.engine.gems import GOLD, counted
from ruleqa.engine.judge import judge
from ruleqa.engine.limits import (
    DIFFERENT_GEMS,
    GOLD_TOKENS,
    RESERVE_LIMIT,
    TOKEN_LIMIT,
    gold_for_reserving,
    tokens_to_return,
)
from ruleqa.engine.pieces import Card
from ruleqa.engine.position import Position
from ruleqa.engine.steps import Move, Reserve
from ruleqa.reading.facts import Facts
from ruleqa.reading.reader import Question
from ruleqa.reading.roles import NO_ROLE

_POSTS_GEM = re.compile(r"\b(takes?|took|plus|gets?) (his|her|my|the) (free |extra |bonus )?gem\b")
_LIMIT = f"The limit is {TOKEN_LIMIT} at the end of your turn, gold included."


def over_limit(question: Question) -> Finding:
    return _tally(question)[0]


def tokens_after(question: Question) -> Finding:
    finding, end = _tally(question)
    return finding if finding.count is None else replace(finding, holds=None, count=end - finding.count)


def _tally(question: Question) -> tuple[Finding, int]:
    """What must go back, and the tokens held before it does."""
    facts = latest_take(question.facts)
    uncounted = facts.has("tokens") and not facts.amounts("tokens")
    at_the_limit = uncounted and facts.says("cap", "limit", "max", "maximum", "maxed")
    if not (facts.amounts("tokens") or at_the_limit) or facts.vague("tokens") or is_range(facts, "tokens"):
        replies = [f"I hold {n}" for n in range(7, 11)]
        return missing("how many tokens you hold", _LIMIT, "B25", replies=replies), 0
    for role, verb in (("take", "take"), ("spent", "spend"), ("return", "give back")):
        uncounted = role != "take" and facts.has(role) and not facts.amounts(role)
        if uncounted or facts.vague(role) or is_range(facts, role):
            return missing(f"how many tokens you {verb}", _LIMIT, "B25"), 0
    if _takes_unsaid(facts):
        return missing("how many tokens you take", _LIMIT, "B25"), 0
    held = TOKEN_LIMIT if at_the_limit else facts.total("tokens")
    spent = facts.total("spent") + facts.total("pay")
    # "The gold puts me on 11" has already counted it.
    gold = int(facts.has("reserving") and _gold_left(question) != 0 and held - spent <= TOKEN_LIMIT)
    gold *= not _gold_told(facts) and GOLD not in facts.gems("take")
    gems, back = _gems_taken(facts), facts.total("return")
    if held > TOKEN_LIMIT and facts.says("after", "makes", "made", "making", "puts"):
        gems = gold = 0  # "13 after taking three" has counted them too.
    if held - spent > TOKEN_LIMIT and gems + gold:
        return impossible(f"Nobody starts a turn with {held} tokens. {_LIMIT}", "B25"), 0
    end = held - spent + gems + gold - back
    if end < 0:
        text = f"You cannot hand over {counted(spent + back, 'token')} out of {held + gems + gold}."
        return impossible(text, "B8"), 0
    excess = tokens_to_return(end)
    steps = [f"{sign} {count}" for sign, count in (("-", spent), ("+", gems + gold), ("-", back)) if count]
    text = (
        f"{held} {' '.join(steps)} = {counted(end, 'token')}" if steps else f"That is {counted(end, 'token')}"
    )
    if excess:
        text += (
            f", so you must return {excess} of your choice at the end of your turn, down to {TOKEN_LIMIT}."
        )
    elif back and end < TOKEN_LIMIT:
        text += f". That gives back too many: tokens go back only until you are down to {TOKEN_LIMIT}."
    else:
        text += f", within the limit of {TOKEN_LIMIT}, so nothing {'more ' * bool(back)}goes back."
    cite = ["B25", "B38" if gold else "B29"]
    assumed = ["there is gold to take"] * bool(gold and _gold_left(question) is None)
    return Finding(text, cite, excess > 0, excess, assumed=assumed), end


def _gold_told(facts: Facts) -> bool:
    """In "I reserve and get another gold" the gold is among the tokens already."""
    reserving = facts.places("reserving")
    told = (each for each in facts.amounts("tokens") if each.colour == GOLD)
    return bool(reserving) and any(each.at > reserving[0] and facts.changes.is_more(each.at) for each in told)


def _takes_unsaid(facts: Facts) -> bool:
    """Whether tokens are taken after the count, and nobody says how many though it could matter."""
    after = facts.words[facts.places("tokens")[-1] :]
    takes = any(word.text in ("took", "takes", "grabbed", "grabs", "picked") for word in after)
    near = TOKEN_LIMIT - DIFFERENT_GEMS < facts.total("tokens") <= TOKEN_LIMIT
    before = facts.says("had", "held", "was", "were")
    return takes and near and before and not facts.has("take", "same", "reserving", "spent", "pay", "return")


def _gems_taken(facts: Facts) -> int:
    gems = facts.total("take") + (facts.total("same") or 2 * facts.has("same"))
    if facts.has("take") and not facts.amounts("take"):
        single = facts.words[facts.places("take")[-1]].text in ("gem", "chip", "token")
        gems = gems + 1 if single or facts.has("same", "postgem") else DIFFERENT_GEMS
    # The 2 white post adds a third gem to a pair.
    pair = facts.has("same") or len(facts.gems("take")) == 1 or facts.says("pair", "double")
    told = facts.says("post", "posts") and _POSTS_GEM.search(text_of(facts, facts.places(NO_ROLE)))
    post_gem = told or (facts.has("postgem") and facts.has("spent", "pay") and not gems)
    return gems + bool((facts.has("postpair") and gems == 2 and pair) or (post_gem and gems in (0, 2)))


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
    facts, left = question.facts, _gold_left(question)
    # Figures from different lines may be from different moments, so only one line's are added up.
    one_moment = len({facts.words[at].line for at in facts.places("pile", "tokens", "theirs")}) == 1
    placed = _gold_held(question)[0] + (_gold_pile(facts) or 0) * one_moment
    if placed > GOLD_TOKENS:
        return impossible(f"The game has only {GOLD_TOKENS} gold, not {placed}.", "B4")
    if left is not None and left < 0:
        return impossible("More gold cannot be taken than the pile holds.", "B4", "B34")
    if left is None:
        rule = "Reserving gives 1 gold if there is one."
        return missing(
            "whether any gold is left", rule, "B33", "B34", replies=["gold is left", "no gold left"]
        )
    if gold_for_reserving(left):
        assumed = ["nobody holds any other gold"] * (not facts.has("pile", "full", "restocked"))
        text = "There is gold in the supply, so reserving gives you 1."
        return Finding(text, ["B33"], True, 1, assumed=assumed)
    text = f"All {GOLD_TOKENS} gold are out of the supply, so you get the card and no gold."
    return Finding(text, ["B34", "B4"], False, 0)


def _gold_left(question: Question) -> int | None:
    facts, counted_gold = question.facts, _gold_counted(question)
    restocked, drawn = (
        tally(facts, role, GOLD, question.table.players).tokens.low for role in ("restocked", "drawn")
    )
    if counted_gold is None:
        return restocked - drawn if restocked > drawn else None
    return counted_gold + restocked - drawn


def _gold_counted(question: Question) -> int | None:
    facts = question.facts
    if facts.has("empty") and facts.colours("empty") in ([], [GOLD]):
        return 0
    if (pile := _gold_pile(facts)) is not None:
        return pile
    held, everyone = _gold_held(question)
    if facts.has("full") and facts.colours("full") in ([], [GOLD]):
        return GOLD_TOKENS - held * (not facts.has("drawn"))
    return GOLD_TOKENS - held if everyone or held >= GOLD_TOKENS else None


def _gold_pile(facts: Facts) -> int | None:
    if facts.has("pile") and (GOLD in facts.colours("pile") or not facts.colours("pile")):
        return pile_counts(facts, "pile", [GOLD]).get(GOLD, 1)
    return None


def _gold_held(question: Question) -> tuple[int, bool]:
    """The least gold that is in hands, and whether that may be taken for all of it."""
    facts = question.facts
    # A bare number of tokens is gold only beside other talk of who holds the gold.
    own_is_gold = question.matter.usual.solver == "reserve_gold" and not facts.has("pile", "full")
    own_is_gold = (
        own_is_gold and GOLD not in facts.gems("tokens") and sum(facts.bare("tokens")) <= GOLD_TOKENS
    )
    held = hands(facts, GOLD, question.table.players, ("theirs", "tokens")[: 1 + own_is_gold])
    theirs = GOLD in facts.colours("theirs") or bool(facts.bare("theirs"))
    counted_up = held.others.exact and (held.own is None or held.own.exact)
    return held.least, counted_up and (theirs or (held.whole and held.own is not None))
