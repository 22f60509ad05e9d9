"""Taking gems, and giving back what is over the limit."""

from ruleqa.engine.gems import COLOURS, GOLD, Gems, counted, in_words, listed, tidy, total
from ruleqa.engine.limits import DIFFERENT_GEMS, PAIR_PILE, TOKEN_LIMIT, different_gems_due, tokens_to_return
from ruleqa.engine.spans import Span, one_if, summed
from ruleqa.engine.steps import Gem, Return
from ruleqa.engine.turn import Turn
from ruleqa.engine.verdict import Line


def take(turn: Turn, asked: Gems) -> None:
    gems = tidy(asked)
    shape = sorted(gems.values(), reverse=True)
    if GOLD in gems:
        turn.forbid("Gold cannot be taken as a gem; it only comes with a reserved card.", "B19", "B33")
    elif shape == [2] or (shape == [2, 1] and turn.known.has_post("third_gem") is not False):
        pair, *third = sorted(gems, key=gems.__getitem__, reverse=True)
        turn.steps[:0] = map(Gem, third)
        _take_pair(turn, pair)
        return
    elif shape and shape[0] == 1 and len(shape) <= DIFFERENT_GEMS:
        _take_different(turn, list(gems))
    else:
        reason = f"You may take three different colours or two of one colour, not {in_words(gems)}."
        post = ["T10"] if shape == [2, 1] and "trading_posts" in turn.known.table.modules else []
        turn.forbid(reason, "B17", "B9", *post)
    for colour, count in gems.items():
        turn.known.gain_tokens(colour, count)


def require_in_supply(turn: Turn, colour: str, *passages: str) -> None:
    stocked = turn.known.supply[colour].at_least(1)
    turn.require(stocked, f"the {colour} pile has 1 or more", f"The {colour} pile is empty.", *passages)


def _take_pair(turn: Turn, colour: str) -> None:
    pile = turn.known.supply[colour]
    turn.require(
        pile.at_least(PAIR_PILE),
        f"the {colour} pile has {PAIR_PILE} or more",
        f"Taking two {colour} needs {PAIR_PILE} or more in the pile, and it has {pile}.",
        "B18",
        met=f"The {colour} pile has {pile}, and taking two needs {PAIR_PILE} or more.",
    )
    turn.known.gain_tokens(colour, 2)
    for expansion in turn.expansions:
        expansion.after_pair(turn, colour)


def _take_different(turn: Turn, colours: list[str]) -> None:
    for colour in colours:
        require_in_supply(turn, colour, "B17", "B20")
    if len(colours) == DIFFERENT_GEMS:
        turn.note(f"One each of {listed(colours)} makes three different colours.", "B17")
        return
    others = [colour for colour in COLOURS if colour not in colours]
    left = summed(one_if(turn.known.supply[colour].at_least(1)) for colour in others).plus(len(colours))
    fewest, most = different_gems_due(left.low), different_gems_due(left.high)
    only = f"only {counted(len(colours), 'token')}"
    if most == len(colours):
        turn.note(f"No other colour is left, so you take {only}.", "B21")
    elif fewest == len(colours) or (fewest < most and turn.edition == 2025):
        turn.hinge(
            f"the {listed(others)} piles are all empty", "B21", "B22" if turn.edition == 2025 else "B23"
        )
    elif most < DIFFERENT_GEMS:
        turn.dispute(
            "With two colours left, sources disagree on whether you may take just one.", "B24", "B21"
        )
    elif turn.edition == 2025:
        turn.forbid(f"Three or more colours are left, so you must take three, not {only}.", "B22", "B17")
    else:
        turn.dispute(f"Under the 2014 rulebook, sources disagree on taking {only} by choice.", "B23", "B22")


def keep_to_limit(turn: Turn) -> None:
    known = turn.known
    held = known.token_total
    turn.to_return = excess = Span(tokens_to_return(held.low), tokens_to_return(held.high))
    step = turn.next(Return)
    if step is None:
        duty = f"return {excess} of your {held} tokens, to get down to {TOKEN_LIMIT}"
        if not held.exact:
            duty = f"return any tokens above {TOKEN_LIMIT}"
        turn.owe(Return, excess.at_least(1), duty, "B25", "B26")
        if excess.at_least(1) is None and not turn.purchases:
            turn.note(f"Any tokens above {TOKEN_LIMIT} go back at the end of the turn.", "B25")
        return
    count = total(step.gems)
    if excess.high:
        wrong = f"You would hold {held} tokens, so {excess} must go back, not {count}."
    else:
        wrong = f"You would hold {held}, and tokens go back only above {TOKEN_LIMIT}."
    turn.require(
        excess.equals(count),
        f"you hold {'exactly' if count else 'at most'} {TOKEN_LIMIT + count} tokens before returning any",
        wrong,
        *(("B25", "B29") if count < excess.low else ("B29", "B25")),
        met=f"Returning {in_words(step.gems)} keeps you within {TOKEN_LIMIT} tokens.",
    )
    turn.working.append(Line("returned", tidy(step.gems)))
    hand_over(turn, step.gems, "return", "B27")


def hand_over(turn: Turn, gems: Gems, verb: str, passage: str) -> None:
    """Move stated tokens from the hand to the supply."""
    for colour, count in tidy(gems).items():
        held = turn.known.tokens[colour]
        turn.require(
            held.at_least(count),
            f"you hold {count} or more {colour}",
            f"You cannot {verb} {count} {colour}: you hold {held}.",
            passage,
        )
        turn.known.give_tokens(colour, count)
