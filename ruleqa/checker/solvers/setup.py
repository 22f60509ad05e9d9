"""The numbers of the setup that change with the number of players."""

from collections.abc import Callable

from ruleqa.checker.finding import Finding, impossible, missing
from ruleqa.checker.solvers.pile import pile_now
from ruleqa.engine import limits
from ruleqa.engine.components import components
from ruleqa.engine.gems import COLOURS, listed
from ruleqa.engine.table import PLAYER_COUNTS
from ruleqa.reading.reader import Question


def _by_players(figure: Callable[[int], int], wording: str, *cite: str) -> Callable[[Question], Finding]:
    def solver(question: Question) -> Finding:
        players = question.table.players
        if players:
            count = figure(players)
            return Finding(f"With {players} players, {wording.format(count)}.", cite, count > 0, count)
        every = listed(f"{figure(count)} with {count}" for count in PLAYER_COUNTS[1:])
        text = f"With 2 players, {wording.format(figure(2))}; it is {every}."
        if question.stance == "open":
            return Finding(text, cite)
        return missing("how many are playing", text, *cite, replies=[f"{n} players" for n in PLAYER_COUNTS])

    return solver


def _removed(players: int) -> int:
    return limits.pile_size(max(PLAYER_COUNTS)) - limits.pile_size(players)


def _gems(players: int) -> int:
    return len(COLOURS) * limits.pile_size(players)


def _nobles_left(players: int) -> int:
    return sum(not noble.box for noble in components().nobles) - limits.nobles_shown(players)


_pile_at_setup = _by_players(
    limits.pile_size, "each gem pile starts with {} tokens, beside all 5 gold", "B3", "B4"
)
removed_per_pile = _by_players(_removed, "you remove {} tokens of each gem colour, and no gold", "B3", "B4")
removed_in_all = _by_players(lambda n: len(COLOURS) * _removed(n), "{} gem tokens stay in the box", "B3")
gems_in_play = _by_players(_gems, "{} gem tokens are in play, beside the 5 gold", "B3")
tokens_in_play = _by_players(
    lambda n: _gems(n) + limits.GOLD_TOKENS, "{} tokens are in play, gold included", "B3"
)
nobles_dealt = _by_players(limits.nobles_shown, "you deal {} nobles, one more than there are players", "B6")
nobles_boxed = _by_players(_nobles_left, "{} of the base game's nobles stay in the box", "B6")
post_stack = _by_players(lambda players: players, "each of the 5 stacks holds {} tiles, one per player", "T2")
post_tiles = _by_players(lambda n: limits.POSTS * n, "the 5 stacks hold {} tiles in all", "T2")
strongholds_in_play = _by_players(
    lambda n: limits.STRONGHOLDS * n, "{} strongholds are in play, 3 each", "S1"
)


def nobles_left(question: Question) -> Finding:
    dealt = nobles_dealt(question)
    gained = [question.facts.number(role, 1) for role in ("nobles", "rnobles") if question.facts.has(role)]
    if dealt.count is None:
        return dealt
    if not gained:
        return missing("how many nobles have been gained", dealt.text, "B6", "B62")
    gone = sum(filter(None, gained))
    if gone > dealt.count:
        return impossible(f"{dealt.text} Nobody replaces them, so {gone} cannot be gained.", "B6", "B62")
    left = dealt.count - gone
    text = f"{dealt.text} None is replaced, so that leaves {dealt.count} - {gone} = {left}."
    return Finding(text, ["B6", "B62"], left > 0, left)


def pile_size(question: Question) -> Finding:
    """Someone who says what is in hands, and then asks how many, is not setting up."""
    facts = question.facts
    held = any(
        facts.words[at].line == 0 and facts.words[at].amount for at in facts.places("tokens", "theirs")
    )
    under_way = (
        held and question.stance == "count" and not any(w.text.startswith("start") for w in facts.words)
    )
    return pile_now(question) if under_way else _pile_at_setup(question)
