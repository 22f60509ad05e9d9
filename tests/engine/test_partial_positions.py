"""Positions as a player states them: a fact or two, and the rest unknown."""

import pytest

from ruleqa.engine import steps
from ruleqa.engine.components import components
from ruleqa.engine.gems import complete
from ruleqa.engine.impossible import impossibilities
from ruleqa.engine.judge import judge, judge_step
from ruleqa.engine.notation import read_move
from ruleqa.engine.pieces import SOME_CARD
from ruleqa.engine.position import FULL, Position
from ruleqa.engine.position_format import read_position
from ruleqa.engine.spans import Span, at_least
from ruleqa.engine.table import Table

STRONGHOLDS = Table.of(modules="strongholds")


@pytest.mark.parametrize(
    ("position", "verdict", "words"),
    [
        (Position(), "depends", "Only if the red pile has 4 or more."),
        (Position(supply={"red": FULL}), "legal", "has 4 to 7"),
        (Position(Table(2), opponent_tokens={"red": at_least(1)}), "illegal", "it has at most 3"),
        (Position(tokens={"red": 1}), "depends", "4 or more"),
        (Position(tokens={"red": 4}), "illegal", "it has at most 3"),
        (Position(Table(3), tokens={"red": 1}, opponent_tokens={"red": 0}), "legal", "has 4,"),
        (Position(Table(2), token_total=0, opponent_tokens={"red": 0}), "legal", "has 4,"),
        (Position(supply={"red": FULL}, tokens={"red": 1}), "impossible", "a full pile and 1 in your hand"),
        (Position(Table(4), supply={"red": 4}, tokens={"red": 5}), "impossible", "only 7 red"),
    ],
)
def test_a_pile_is_inferred_from_the_hands(position, verdict, words):
    found = judge(position, read_move("take red red"))
    assert found.verdict == verdict and words in found.reasons[0]


def test_a_total_alone_settles_how_many_go_back():
    verdict = judge(Position(supply={"red": 4}, token_total=9), read_move("take red red"))
    assert (verdict.verdict, verdict.to_return) == ("legal", Span(1, 1))
    assert "return 1 of your 11 tokens" in verdict.reasons[1]


def test_an_unprinted_cost_is_taken_as_given_and_worked_by_colour():
    card = components().card_costing({"red": 5, "blue": 1})
    position = Position(display=[card], tokens={"red": 3, "blue": 1})
    verdict = judge(position, steps.Move(steps.Buy(card)))
    assert verdict.needs == ("whether your bonuses or gold tokens cover the missing 2 red",)
    assert dict(verdict.working)["lacking"] == {"red": 2}


def test_a_cost_is_not_called_exact_while_bonuses_are_unknown():
    position = read_position({"display": ["3U"], "tokens": {"blue": 3}})
    assert "costs at most 3 blue" in judge(position, read_move("buy 3U")).reasons[0]


def test_too_few_tokens_of_any_colour():
    position = read_position({"display": ["7K"], "bonuses": {}, "token_total": 6})
    assert judge(position, read_move("buy 7K")).verdict == "illegal"


def test_an_undescribed_card():
    assert judge(Position(reserved_count=2), read_move("reserve card")).verdict == "legal"
    assert "cost" in judge(Position(tokens={"blue": 3}), read_move("buy card")).needs[0]


def test_every_broken_rule_is_reported():
    position = read_position({"reserved": 3, "display": ["3U"], "token_total": 2})
    verdict = judge(position, read_move("reserve 4K return 1 red"))
    assert {"B35", "B32", "B29"} <= set(verdict.passages)


def test_unstated_extras_can_be_assumed_away():
    card = components().card_costing({"black": 4})
    table = Table.of(modules="orient,trading_posts")
    position = Position(table, display=[card], tokens=complete({"gold": 2}), bonuses=complete({}))
    move = steps.Move(steps.Buy(card))
    assert "gold cards or trading posts" in judge(position, move).needs[0]
    assert judge(position.without_unstated_extras(), move).verdict == "illegal"


@pytest.mark.parametrize(
    ("position", "step", "verdict"),
    [
        (Position(STRONGHOLDS, opposing_strongholds={SOME_CARD: 1}), "remove card", "legal"),
        (Position(STRONGHOLDS, opposing_strongholds={SOME_CARD: 2}), "remove card", "illegal"),
        (Position(STRONGHOLDS), "remove card", "depends"),
        (Position(STRONGHOLDS, own_strongholds={SOME_CARD: 2}), "place card", "legal"),
        (Position(STRONGHOLDS, own_strongholds={SOME_CARD: 2}), "conquer card", "illegal"),
        (Position(), "place card", "illegal"),
        (Position(token_total=12, tokens={"red": 2}), "return 2 red", "legal"),
        (Position(token_total=12), "return 1 red", "illegal"),
        (Position(bonuses={"white": 3}), "noble 4W 4U", "illegal"),
        (
            Position(Table.of(modules="trading_posts"), bonuses={"white": 2}, posts=()),
            "post third_gem",
            "legal",
        ),
        (Position(Table.of(modules="cities"), points=12), "city 13 4R 3K", "illegal"),
    ],
)
def test_one_step_alone(position, step, verdict):
    assert judge_step(position, *read_move(step).steps).verdict == verdict


@pytest.mark.parametrize(
    ("stated", "words"),
    [
        ({"supply": {"gold": 3}, "tokens": {"gold": 3}}, "only 5 gold"),
        ({"token_total": 11}, "cannot be holding 11"),
        ({"tokens": {"red": 3}, "token_total": 5}, "total of 5"),
        ({"players": 2, "supply": {}, "tokens": {}}, "25 tokens with your opponents"),
        ({"reserved": ["4K"], "reserved_count": 2}, "said to hold 2"),
        ({"reserved": ["4K"], "display": ["4K"]}, "only one 4K"),
        ({"display": ["4K", "4R", "4G", "4U", "4W"]}, "4 cards at a time"),
        ({"decks": {"3": 17}}, "16 cards left at most"),
        ({"display": ["orient 3W"]}, "Orient is not in play"),
        ({"bonuses": {"red": 19}}, "Only 18 cards"),
        ({"cards": ["3W"], "bonuses": {"red": 2}}, "give 1 in red"),
        ({"modules": "orient", "gold_cards": 6}, "only 5 gold cards"),
        ({"modules": "orient", "doubles": {"red": 1}, "bonuses": {"red": 1}}, "too few"),
        ({"modules": "orient", "reserved_nobles": ["4W 4U"]}, "2025 Orient"),
        ({"players": 2, "nobles_held": 4}, "only 3 nobles"),
        ({"nobles_held": 2, "points": 5}, "worth 6 points"),
        ({"modules": "cities", "cities": ["17", "15 5X", "13 6X", "13 3W 4U"]}, "Only 3 cities"),
        ({"modules": "trading_posts", "posts": ["five_points"]}, "no post that gives 5 points"),
        ({"modules": "strongholds", "opposing_strongholds": {"4K": 4}}, "only 3 strongholds"),
        ({"modules": "strongholds", "own_strongholds": {"4K": 1}, "display": []}, "only on face-up"),
        (
            {"modules": "strongholds", "own_strongholds": {"4K": 1}, "opposing_strongholds": {"4K": 1}},
            "share",
        ),
    ],
)
def test_impossible_positions(stated, words):
    (fault,) = impossibilities(read_position(stated))
    assert words in fault.reason


def test_all_contradictions_come_at_once():
    position = Position(Table(2), supply={"red": 6}, reserved_count=4)
    assert [fault.passages for fault in impossibilities(position)] == [("B3",), ("B35",)]
    assert impossibilities(Position(token_total=13), mid_turn=True) == []
