"""The move notation and the position format."""

import tomllib
from contextlib import suppress
from random import Random

import pytest

from ruleqa.engine.files import bundled
from ruleqa.engine.judge import judge, judge_step
from ruleqa.engine.notation import read_move
from ruleqa.engine.position_format import read_position
from ruleqa.engine.spans import UNKNOWN, Span, at_least
from ruleqa.engine.table import BadInput, Table

EXAMPLES = tomllib.loads((bundled("rules_corpus") / "examples.toml").read_text(encoding="utf-8"))["example"]


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("  TAKE 2 Rubies. ", "take red red"),
        ("take emerald, diamond and onyx, then return 1 gold", "take white green black return 1 gold"),
        ("reserve 3u7w", "reserve 7W 3U"),
        ("reserve orient deck 2", "reserve deck orient 2"),
        ("buy 4K pay 1K + 1 joker and 1 gold card", "buy 4K pay 1 black 1 gold 1 gold_card"),
        ("buy\u00a0４K", "buy 4K"),
        (
            "buy orient discard R discard copy and 3W and end",
            "buy orient discard red discard copy and 3W end",
        ),
    ],
)
def test_loose_spellings(text, meant):
    assert str(read_move(text)) == meant


@pytest.mark.parametrize(
    ("text", "spot"),
    [
        ("", "at the end, expected one of take"),
        ("grab red", r"word 1 \('grab'\)"),
        ("take red pink", r"word 3 \('pink'\)"),
        ("take", "at the end, expected a colour"),
        ("buy 4B", r"word 2 \('4b'\), expected a cost"),
        ("buy 4K 2K", "black twice"),
        ("reserve deck 4", "1, 2 or 3"),
        ("buy orient 9W", "Orient card of the 2025 edition"),
        ("buy 4K move 3U 5R", "'to'"),
        ("take " + "red " * 300, "limit is 1000"),
    ],
)
def test_an_unreadable_move_names_the_spot(text, spot):
    with pytest.raises(BadInput, match=spot):
        read_move(text)


def test_a_colour_left_out_is_zero_but_a_key_left_out_is_unknown():
    position = read_position({"Supply": {"Red": "4+", "blue": None, "green": "1-2", "K": 2.0}})
    assert position.supply == {
        "white": 0,
        "blue": UNKNOWN,
        "green": Span(1, 2),
        "red": at_least(4),
        "black": 2,
        "gold": 0,
    }
    assert (position.tokens, position.display) == ({}, None)


def test_the_position_wins_over_the_settings():
    assert read_position({"players": 3.0, "version": 1.0}, Table.of(2, "orient", 2017)).table == Table.of(
        3, "orient", 2017
    )


@pytest.mark.parametrize(
    ("data", "spot"),
    [
        ([], "JSON object"),
        ({"version": 2}, "version 1"),
        ({"token": {}}, "did you mean 'tokens'"),
        ({"supply": {"red": -1}}, "supply: red: expected a count"),
        ({"supply": {"red": True}}, "supply: red: expected a count"),
        ({"supply": {"red": 1, "ruby": 2}}, "red is given twice"),
        ({"tokens": {"pink": 1}}, "tokens: 'pink' is not one of"),
        ({"bonuses": {"gold": 1}}, "gold_cards"),
        ({"display": ["4K", "3Z"]}, "display: item 2"),
        ({"display": "4K"}, "expected a list"),
        ({"decks": {"4": 1}}, "decks: .*1, 2 or 3"),
        ({"cards": ["orient 3W 2R"]}, "needs its colour"),
    ],
)
def test_an_unreadable_position_names_the_spot(data, spot):
    with pytest.raises(BadInput, match=spot):
        read_position(data)


def test_garbled_input_gets_a_verdict_or_a_message():
    random = Random(0)
    words = [word for example in EXAMPLES for word in example["move"].split()]
    words += ["card", "gold", "nothing", "0", "99", "0W", "5X", "²", "٣", "ß", "\0", "and", "then", ""]
    entries = [entry for example in EXAMPLES for entry in example["position"].items()]
    junk = [
        None,
        True,
        -1,
        3,
        1e99,
        "",
        "full",
        "2-1",
        [],
        [[]],
        [None],
        {},
        {"red": []},
        {"": 1},
        {"card": 3},
    ]
    judged = 0
    for _ in range(4000):
        example = random.choice(EXAMPLES)
        move, stated = example["move"].split(), dict(example["position"])
        for _ in range(random.randrange(3)):
            at = random.randrange(len(move) + 1)
            extra = random.choice([[random.choice(words)], random.choice(EXAMPLES)["move"].split()[-4:]])
            move[at : at + random.randrange(2)] = extra
            key, value = random.choice(entries)
            stated[key] = random.choice(junk) if random.random() < 0.3 else value
        try:
            position = read_position(stated)
            read = read_move(" ".join(move), position.table.edition)
        except BadInput:
            continue
        assert judge(position, read).reasons, (stated, move)
        with suppress(BadInput):
            assert judge_step(position, read.steps[-1]).reasons, (stated, move)
        judged += 1
    assert 1000 < judged < 3900
