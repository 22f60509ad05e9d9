"""The moves open to a player. Candidates are proposed loosely here; the judge alone decides on them."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import combinations, combinations_with_replacement

from ruleqa.engine import steps
from ruleqa.engine.gems import COLOURS, TOKEN_COLOURS
from ruleqa.engine.judge import judge
from ruleqa.engine.limits import DIFFERENT_GEMS, DISCARD_PRICE, decks_in_play
from ruleqa.engine.pieces import POWERS
from ruleqa.engine.position import Position
from ruleqa.engine.steps import Move, Step
from ruleqa.engine.turn import Turn
from ruleqa.engine.verdict import Verdict


def candidate_actions(position: Position) -> Iterator[Step]:
    """Every action that can be named from the position, legal or not."""
    for count in range(DIFFERENT_GEMS, 0, -1):
        yield from (steps.Take(dict.fromkeys(colours, 1)) for colours in combinations(COLOURS, count))
    yield from (steps.Take({colour: 2}) for colour in COLOURS)
    display = position.display or ()
    yield from map(steps.Buy, dict.fromkeys([*display, *(position.reserved or ())]))
    yield from map(steps.Reserve, dict.fromkeys(display))
    yield from map(steps.Reserve, decks_in_play(position.table))
    yield steps.Pass()


def open_moves(position: Position) -> list[tuple[Move, Verdict]]:
    """The actions that are legal, or may be, each with its verdict. Later choices are left open."""
    judged = ((Move(action), judge(position, Move(action))) for action in candidate_actions(position))
    return [(move, verdict) for move, verdict in judged if verdict.verdict not in ("illegal", "impossible")]


def legal_moves(position: Position) -> list[Move]:
    return [move for move, verdict in open_moves(position) if verdict.verdict == "legal"]


def candidate_steps(position: Position, turn: Turn) -> list[Step]:
    """What might come next on a full position: the first step owed, a conquest, or the end."""
    if turn.owed and not issubclass(turn.owed[0], steps.ClosingStep):
        return list(_of_kind(turn.owed[0], position, turn))
    conquests = [steps.Conquer(card) for card, count in turn.known.own.on.items() if count.low]
    return [*conquests, *(_of_kind(turn.owed[0], position, turn) if turn.owed else [steps.End()])]


def _of_kind(kind: type[Step], position: Position, turn: Turn) -> Iterable[Step]:
    known = turn.known
    display = known.display or []
    match kind:
        case steps.Gem:
            return map(steps.Gem, COLOURS)
        case steps.Copy:
            return map(steps.Copy, COLOURS)
        case steps.Keep:
            return map(steps.Keep, (False, True))
        case steps.Free:
            return map(steps.Free, display)
        case steps.Discard:
            wanted = {card.discard for card in known.taken}
            owned = [bought.card for bought in known.cards or () if bought.colour in wanted - {None}]
            return (
                steps.Discard(cards) for n in range(DISCARD_PRICE) for cards in combinations(owned, n + 1)
            )
        case steps.ReserveNoble:
            return map(steps.ReserveNoble, known.nobles or ())
        case steps.StrongholdStep:
            origins = [card for card, count in known.own.on.items() if count.low]
            shifts = [steps.Shift(origin, card) for origin in origins for card in display]
            return [*map(steps.Place, display), *shifts, *map(steps.Remove, known.opposing.on)]
        case steps.Return:
            held = [colour for colour in TOKEN_COLOURS if known.tokens[colour].high]
            hands = combinations_with_replacement(held, turn.to_return.low)
            return (steps.Return(Counter(hand)) for hand in hands)
        case steps.GainNoble:
            return map(steps.GainNoble, [*(known.nobles or ()), *(known.reserved_nobles or ())])
        case steps.GainPost:
            return map(steps.GainPost, POWERS)
        case _:
            return map(steps.GainCity, position.cities or ())
