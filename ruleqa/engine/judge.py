"""A turn from start to end, and the verdict on it."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from ruleqa.engine import steps
from ruleqa.engine.buying import buy
from ruleqa.engine.cities import Cities
from ruleqa.engine.gems import COLOURS, listed
from ruleqa.engine.impossible import faults
from ruleqa.engine.knowledge import Knowledge
from ruleqa.engine.limits import RESERVE_LIMIT, is_house_mix
from ruleqa.engine.nobles import visit
from ruleqa.engine.orient import Orient
from ruleqa.engine.pieces import Card, Deck
from ruleqa.engine.position import Position
from ruleqa.engine.reserving import reserve
from ruleqa.engine.scoring import triggers_end
from ruleqa.engine.spans import Truth, any_of, between, span
from ruleqa.engine.steps import Buy, ClosingStep, Conquer, Move, Pass, Reserve, Step, StrongholdStep, Take
from ruleqa.engine.strongholds import Strongholds
from ruleqa.engine.table import BadInput, Module
from ruleqa.engine.taking import keep_to_limit, take
from ruleqa.engine.trading_posts import TradingPosts
from ruleqa.engine.turn import Expansion, Turn, named
from ruleqa.engine.verdict import Finding, Verdict, weigh

# In the order in which they act within a step of the turn (X5).
_EXPANSIONS: dict[Module, Expansion] = {
    "orient": Orient(),
    "strongholds": Strongholds(),
    "trading_posts": TradingPosts(),
    "cities": Cities(),
}
_ACTIONS = (Take, Reserve, Buy, Pass)
_STANDALONE = (StrongholdStep, Conquer, steps.Return, steps.GainNoble, steps.GainPost, steps.GainCity)


def judge(position: Position, move: Move) -> Verdict:
    """Legal or illegal when that holds however the unknown facts turn out; otherwise why not."""
    return _judge(position, move, alone=False)


def judge_step(position: Position, step: Step) -> Verdict:
    """One step, with the position as it stands in mid-turn and the turn so far taken to be in order.

    For a stronghold step, a conquest, a return, or gaining a noble, a post or a city.
    """
    if not isinstance(step, _ACTIONS + _STANDALONE):
        raise BadInput(f"'{step}' can be judged only with the action that leads to it.")
    return _judge(position, Move(step), alone=not isinstance(step, _ACTIONS))


def play(position: Position, move: Move, tops: Mapping[Deck, Card] | None = None) -> Turn:
    """The turn played out on the usual readings, for callers that need what follows from it."""
    turn = _start(position, Knowledge(position), move, tops)
    _play(turn, position)
    return turn


def _judge(position: Position, move: Move, alone: bool) -> Verdict:
    def played(known: Knowledge, generous: bool) -> Verdict:
        turn = _start(position, known, move, generous=generous)
        if alone:
            _play_alone(turn)
        else:
            _play(turn, position)
        return turn.verdict()

    known = Knowledge(position, alone)
    if found := faults(position, known):
        return weigh(found)
    usual = played(known, False)
    if not _copies_matter(known, move):
        return usual
    generous = played(Knowledge(position, alone), True)
    if generous.verdict == usual.verdict:
        return usual
    reason = "Sources disagree on whether a copy of a double gives one bonus or two, and here it matters."
    findings = [Finding("unsettled", reason, ("O11",))]
    for each in (usual, generous):
        findings += [Finding("depends", *open_) for open_ in _open_points(each)]
    return replace(weigh(findings), working=usual.working)


def _open_points(verdict: Verdict) -> Iterator[tuple[str, tuple[str, ...], str]]:
    for reason, need in zip(verdict.reasons, verdict.needs, strict=False):
        yield reason, verdict.passages, need


def _copies_matter(known: Knowledge, move: Move) -> bool:
    """Whether a copy of a double may pay for something in this turn (O11)."""
    if known.table.edition != 2025 or "orient" not in known.table.modules:
        return False
    return any(known.copied_doubles.values()) or any(isinstance(step, Conquer) for step in move.steps)


def _start(
    position: Position,
    known: Knowledge,
    move: Move,
    tops: Mapping[Deck, Card] | None = None,
    generous: bool = False,
) -> Turn:
    if generous:
        known.disputed_bonuses |= {colour: span(count) for colour, count in known.copied_doubles.items()}
    expansions = [expansion for module, expansion in _EXPANSIONS.items() if module in position.table.modules]
    return Turn(known, move, expansions, tops, generous)


def _play(turn: Turn, position: Position) -> None:
    action = turn.steps.pop(0) if turn.steps and isinstance(turn.steps[0], _ACTIONS) else None
    match action:
        case Take(gems):
            take(turn, gems)
        case Reserve(source):
            reserve(turn, source)
        case Buy(source, payment):
            buy(turn, source, payment)
        case Pass():
            _pass(turn, position)
        case _:
            _refuse_leftovers(turn, (steps.ReserveNoble,))
            turn.forbid("A turn begins with an action: take gems, reserve a card or buy one.", "B9", "B10")
            return
    # What the action did not call for must not be mistaken for part of a conquest.
    while turn.steps and (stray := _before_conquest(turn)):
        _refuse(turn, stray)
    for expansion in turn.expansions:
        expansion.after_action(turn)
    _close(turn)
    _refuse_leftovers(turn)
    if is_house_mix(position.table):
        turn.note("The 2017 modules are meant to be played one at a time; this mix is a house rule.", "X2")


def _play_alone(turn: Turn) -> None:
    step = turn.steps[0]
    if isinstance(step, steps.Return):
        keep_to_limit(turn)
    elif isinstance(step, steps.GainNoble):
        visit(turn)
    for expansion in turn.expansions:
        if isinstance(step, StrongholdStep) and isinstance(expansion, Strongholds):
            expansion.after_purchase(turn)
        elif isinstance(step, Conquer):
            expansion.after_action(turn)
        elif isinstance(step, steps.GainPost | steps.GainCity) and turn.steps:
            expansion.after_noble(turn)
    _refuse_leftovers(turn)


def _close(turn: Turn) -> None:
    known = turn.known
    keep_to_limit(turn)
    visit(turn)
    for expansion in turn.expansions:
        expansion.after_noble(turn)
    turn.last_round = between(
        triggers_end(known.points.low, known.table, turn.city is True),
        triggers_end(known.points.high, known.table, turn.city is not False),
    )
    if turn.last_round and turn.city:
        turn.note("With a city reached, this round is the last.", "C11")
    elif turn.last_round:
        turn.note(f"With {known.points} points, this round is the last.", "B65", "B66")


def _pass(turn: Turn, position: Position) -> None:
    known = turn.known
    room = known.reserved_count.at_most(RESERVE_LIMIT - 1)
    bare = known.display is not None and not any(left.high for left in known.decks.values())
    options: dict[str, Truth] = {
        "take gems": any_of(known.supply[colour].at_least(1) for colour in COLOURS),
        # Until the decks are known to be empty, there is always some card to reserve.
        "reserve a card": _any_allowed(turn, position, Reserve, known.display) if bare and room else room,
    }
    if not any(options.values()):
        cards = [*(known.display or ()), *(known.reserved or ())]
        buyable = next((card for card in cards if _allowed(turn, position, Buy(card))), None)
        if buyable:
            options[f"buy {named(buyable)}"] = True
        elif known.display is None or known.reserved is None:
            options["afford a card"] = None
        else:
            options["afford a card"] = _any_allowed(turn, position, Buy, cards)
    if open_to_you := [option for option, truth in options.items() if truth]:
        turn.forbid(f"You cannot pass while you can {listed(open_to_you, 'or')}.", "B10")
    elif unknown := [option for option, truth in options.items() if truth is None]:
        turn.hinge(f"you cannot {listed(unknown, 'or')}", "B10", "B12")
    else:
        reason = (
            "You have no legal action, so the turn is skipped. No rulebook says so; implementations agree."
        )
        turn.note(reason, "B12", "B11")


def _allowed(turn: Turn, position: Position, action: Step) -> Truth:
    trial = _start(position, Knowledge(position), Move(action), generous=turn.generous_copies)
    _play(trial, position)
    return {"illegal": False, "depends": None}.get(trial.verdict().verdict, True)


def _any_allowed(
    turn: Turn, position: Position, kind: type[Buy | Reserve], cards: list[Card] | None
) -> Truth:
    return any_of(_allowed(turn, position, kind(card)) for card in cards or ())


def _before_conquest(turn: Turn) -> Step | None:
    for step in turn.steps:
        if isinstance(step, Conquer):
            break
        if not isinstance(step, ClosingStep):
            return step
    return None


def _refuse_leftovers(turn: Turn, kinds: tuple[type[Step], ...] = (Step,)) -> None:
    for step in [step for step in turn.steps if isinstance(step, kinds)]:
        _refuse(turn, step)


def _refuse(turn: Turn, step: Step) -> None:
    """Say why nothing in the turn called for this step."""
    turn.steps.remove(step)
    if isinstance(step, steps.ReserveNoble):
        orient = "orient" in turn.known.table.modules
        rule = "B45" if not orient else "O16" if turn.edition == 2025 else "O15"
        turn.forbid("Only buying a certain card of the 2017 Orient reserves a noble.", rule)
        return
    module, reason, passages = next(why for kind, why in _STRAY.items() if isinstance(step, kind))
    if module and module not in turn.known.table.modules:
        turn.forbid(
            f"'{step}' needs the {module.replace('_', ' ').title()} module, which is not in play.", "B9"
        )
    else:
        turn.forbid(reason, *passages)


_STRAY: dict[type[Step] | tuple[type[Step], ...], tuple[Module | None, str, tuple[str, ...]]] = {
    _ACTIONS: (None, "A turn is one action, and this is a second.", ("B9",)),
    steps.Return: (None, "Tokens go back once, at the end of the turn.", ("B29",)),
    steps.GainNoble: (None, "Only one noble can be gained in a turn.", ("B60",)),
    steps.GainCity: ("cities", "A player takes one city only.", ("C9",)),
    steps.GainPost: ("trading_posts", "Only one post can be gained in a turn.", ("T6",)),
    steps.Gem: ("trading_posts", "A post gives one gem, with a purchase or a pair.", ("T8", "T10", "O21")),
    steps.Keep: ("trading_posts", "Only a 2025 post gives a choice, on a blind reserve.", ("T15",)),
    steps.Copy: ("orient", "No copy card was gained, so there is nothing to pair.", ("O8", "O4")),
    steps.Free: ("orient", "No card gained in this turn brings that free card.", ("O17", "O18", "O4")),
    steps.Discard: ("orient", "Cards are discarded only to pay for a discard card.", ("O24",)),
    StrongholdStep: (
        "strongholds",
        "Each purchase gives one stronghold step, and nothing else does.",
        ("S2",),
    ),
    Conquer: ("strongholds", "A turn has one conquest at most.", ("S16",)),
}
