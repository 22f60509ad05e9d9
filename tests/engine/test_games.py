"""Seeded random games, in every module combination of both editions."""

from collections import Counter
from dataclasses import fields, replace
from functools import cache
from itertools import combinations
from random import Random

import pytest

from ruleqa.engine import steps
from ruleqa.engine.components import components
from ruleqa.engine.game import Game
from ruleqa.engine.gems import COLOURS, TOKEN_COLOURS
from ruleqa.engine.impossible import impossibilities
from ruleqa.engine.judge import judge, play
from ruleqa.engine.knowledge import Knowledge
from ruleqa.engine.limits import pile_size
from ruleqa.engine.moves import candidate_actions, legal_moves
from ruleqa.engine.notation import read_move
from ruleqa.engine.position import Position
from ruleqa.engine.spans import Span, lows
from ruleqa.engine.steps import Buy, Move, Reserve
from ruleqa.engine.table import EDITIONS, MODULES, BadInput, Table

MIXES = [mix for size in range(len(MODULES) + 1) for mix in combinations(MODULES, size)]
TABLES = [
    Table.of(2 + (number + edition) % 3, mix, edition)
    for edition in EDITIONS
    for number, mix in enumerate(MIXES)
]


def eager_move(game, random):
    """Buys when it can, since a wholly random game takes many times longer."""
    position = game.position()
    actions = list(candidate_actions(position))
    random.shuffle(actions)
    if random.random() < 0.9:
        actions.sort(key=lambda action: (not isinstance(action, Buy), isinstance(action, Reserve)))
    for action in actions:
        if play(position, Move(action)).verdict().verdict == "legal":
            return game.random_move(random, action)
    return game.random_move(random)


def check_conservation(game):
    for colour in TOKEN_COLOURS:
        counts = [game.supply[colour], *(player.tokens[colour] for player in game.players)]
        assert sum(counts) == pile_size(len(game.players), colour) and min(counts) >= 0
    cards = [*game.display, *(card for deck in game.decks.values() for card in deck)]
    for player in game.players:
        cards += [*player.reserved, *player.boxed, *(bought.card for bought in player.cards)]
        assert sum(player.tokens.values()) <= 10 and len(player.reserved) <= 3
        assert sum(player.strongholds.values()) <= 3 and set(player.strongholds) <= set(game.display)
    box = components(game.table.edition)
    assert Counter(cards) == Counter(card for deck in game.decks for card in box.deck(deck))
    nobles = len(game.nobles) + sum(player.nobles + len(player.reserved_nobles) for player in game.players)
    assert nobles == (0 if "cities" in game.table.modules else len(game.players) + 1)


@cache
def played(table, seed=0):
    """A finished game, and each position in it with the move made."""
    random = Random(f"{table} {seed}")
    game, history = Game(table, random), []
    while not game.over:
        assert len(history) < 1000
        position, move, player = game.position(), eager_move(game, random), game.players[game.seat]
        history.append((position, move))
        game.play(move)
        check_conservation(game)
        assert play(position, move).known.points == Span(player.points, player.points)
    return game, history


@pytest.mark.parametrize("table", TABLES, ids=str)
def test_a_game_keeps_its_pieces_and_ends_after_a_whole_round(table):
    game, history = played(table)
    assert len(history) % table.players == 0 or game.stuck
    if not game.stuck:
        winners = [player for player in game.players if player.name in game.outcome().winners]
        assert winners
        assert all(player.city if "cities" in table.modules else player.points >= 15 for player in winners)
    with pytest.raises(BadInput, match="over"):
        game.play(Move(steps.Pass()))


@pytest.mark.parametrize("table", TABLES, ids=str)
def test_every_move_made_reads_back_and_is_judged_legal(table):
    for position, move in played(table)[1]:
        assert read_move(str(move), table.edition) == move
        verdict = judge(position, move)
        # Only the game knows which card filled a reservation's gap before a conquest.
        unseen = isinstance(move.steps[0], Reserve) and "conquer" in str(move)
        assert verdict.verdict in ("legal", "unsettled") or (unseen and verdict.verdict == "depends"), move


def test_the_games_reach_every_kind_of_step():
    seen = {type(step).__name__ for table in TABLES for _, move in played(table)[1] for step in move.steps}
    wanted = "Take Reserve Buy Gem Keep Copy Free Discard ReserveNoble Place Shift Remove Conquer Return"
    assert {*wanted.split(), "GainNoble", "GainPost", "GainCity"} - seen == set()


def hidden(position, random):
    """The same position with some facts left out or made vague."""

    def blur(count):
        return random.choice([count, count, Span(max(0, count - 1), count + random.randrange(3))])

    known = Knowledge(position)
    if random.random() < 0.7:
        counts = {key: lows(getattr(known, key)) for key in ("bonuses", "doubles", "copies")}
        counts["copied_doubles"] = known.copied_doubles
        position = replace(position, cards=None, gold_cards=known.gold_cards.low, **counts)
    position = replace(position, token_total=known.token_total.low, reserved_count=len(position.reserved))
    rate, changes = random.choice([0.1, 0.3, 0.6]), {}
    for field in fields(Position):
        value = getattr(position, field.name)
        if field.name == "table":
            changes["table"] = replace(value, players=None) if random.random() < rate else value
        elif field.name in ("supply", "tokens", "bonuses", "doubles", "copies", "decks"):
            changes[field.name] = {key: blur(count) for key, count in value.items() if random.random() > rate}
        elif field.default is None and random.random() < rate:
            changes[field.name] = None
    return replace(position, **changes)


def near_misses(position, move, history, random):
    """The move made, and others that are likely to be illegal."""
    stray = random.choice(random.choice(history)[1].steps)
    cut = random.randrange(len(move.steps))
    payment = judge(position, move).payment
    yield move
    yield random.choice(history)[1]
    yield Move(random.choice(list(candidate_actions(position))))
    yield Move(*move.steps[:cut], *move.steps[cut + 1 :])
    yield Move(*move.steps[: cut + 1], stray, *move.steps[cut + 1 :])
    if payment and isinstance(move.steps[0], Buy):
        colour = random.choice([*COLOURS, "gold"])
        tokens = {**payment.tokens, colour: max(0, payment.tokens.get(colour, 0) + random.randint(-1, 1))}
        yield Move(replace(move.steps[0], payment=replace(payment, tokens=tokens)), *move.steps[1:])


@pytest.mark.parametrize("table", TABLES, ids=str)
def test_hiding_facts_only_turns_a_verdict_into_depends(table, seed=0, samples=25):
    random, history, outcomes = Random(f"{table} {seed}"), played(table, seed)[1], Counter()
    for position, made in random.sample(history, min(samples, len(history))):
        for move in near_misses(position, made, history, random):
            full, partial = judge(position, move), judge(hidden(position, random), move)
            # An empty row is raised only where the position states it: see docs/positions.md.
            if not {"O28", "S19"} & set(full.passages):
                assert partial.verdict in (full.verdict, "depends"), (str(move), full, partial)
            outcomes[partial.verdict] += 1
    assert min(outcomes["legal"], outcomes["illegal"], outcomes["depends"]) > 0


def test_the_opening_has_thirty_moves():
    position = Game(Table(2), Random(1)).position()
    assert impossibilities(position) == []
    assert Counter(str(move).split()[0] for move in legal_moves(position)) == {"take": 15, "reserve": 15}


def test_a_game_refuses_an_illegal_move_and_is_unchanged():
    game = Game(Table(2), Random(1))
    game.play(read_move("take red red"))
    before = game.position()
    with pytest.raises(BadInput, match="needs 4 or more in the pile, and it has 2"):
        game.play(read_move("take red red"))
    assert game.position() == before


@pytest.mark.parametrize(("keep", "kept", "buried"), [("first", -1, -2), ("second", -2, -1)])
def test_the_card_not_kept_goes_under_the_deck(keep, kept, buried):
    game = Game(Table.of(2, "trading_posts"), Random(1))
    game.players[0].posts.add("draw_two")
    deck = next(iter(game.decks.values()))
    before = list(deck)
    game.play(read_move(f"reserve deck 1 keep {keep}"))
    assert (game.players[0].reserved, deck[0]) == ([before[kept]], before[buried])


def test_a_gap_stays_once_its_deck_is_empty():
    game = Game(Table(2), Random(1))
    card = game.display[0]
    game.decks[card.deck].clear()
    game.play(Move(Reserve(card)))
    assert Counter(shown.deck.level for shown in game.display) == {1: 3, 2: 4, 3: 4}
