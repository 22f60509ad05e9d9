from collections import Counter

import pytest

from ruleqa.engine.components import components, load_components
from ruleqa.engine.files import bundled
from ruleqa.engine.gems import COLOURS
from ruleqa.engine.pieces import City, Deck
from ruleqa.engine.table import EDITIONS, BadInput


@pytest.mark.parametrize("edition", EDITIONS)
def test_base_totals(edition):
    for level, each_colour, points in [(1, 8, 5), (2, 6, 55), (3, 4, 80)]:
        deck = components(edition).deck(Deck(level))
        assert Counter(card.bonus for card in deck) == dict.fromkeys(COLOURS, each_colour)
        assert sum(card.points for card in deck) == points


@pytest.mark.parametrize(
    ("edition", "level_2", "points", "nobles"),
    [(2017, {"reserve_noble": 3, "copy_and_free": 2}, 18, 10), (2025, {"copy_and_free": 5}, 30, 12)],
)
def test_expansion_totals(edition, level_2, points, nobles):
    box = components(edition)
    orient = [card for card in box.cards.values() if card.deck.orient]
    kinds = dict.fromkeys(["gold", "copy", "double", "free", "discard"], 5) | level_2
    assert Counter(card.kind for card in orient) == kinds
    assert sum(card.points for card in orient) == points
    assert (len(set(box.nobles)), len(set(box.cities)), len(box.posts)) == (nobles, 14, 5)
    assert list(Counter(city.tile for city in box.cities).values()) == [2] * 7


def test_what_the_editions_changed():
    old, new = components(2017), components(2025)
    assert [min(city.points for city in box.cities) for box in (old, new)] == [11, 12]
    assert City(14, {"green": 4}, grey=4) in old.cities
    assert [box.posts["point_per_post"].needs for box in (old, new)] == [{"black": 3}, {"green": 5}]
    assert [box.discard_card("black").bonus for box in (old, new)] == ["white", "green"]


def test_a_cost_finds_its_card_or_is_taken_as_given():
    box = components()
    assert box.card_costing({"blue": 3, "white": 7}).points == 5
    assert box.card_costing({"white": 3}, orient=True).kind == "gold"
    assert box.card_costing({"red": 9}).deck is None


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('bonus = "white"', 'bonus = "pink"', "base_cards, row 1: bonus is 'pink'"),
        ('cost = "3U"', 'cost = "3B"', "row 1: Cannot read the cost"),
        ('cost = "3U"', 'price = "3U"', "row 1: 'cost' is missing"),
        ('cost = "3U"', 'cost = "4K"', "4K more than once"),
        ("level = 1", "level = 2", "deck 1 39 cards"),
        ("nobles = [", "nobels = [", "no list called nobles"),
        ("base_cards = [", "base_cards = ", "Cannot read"),
    ],
)
def test_a_slip_in_the_file_is_named(tmp_path, old, new, message):
    path = tmp_path / "components.toml"
    text = (bundled("rules_corpus") / path.name).read_text(encoding="utf-8")
    path.write_text(text.replace(old, new, 1), encoding="utf-8")
    with pytest.raises(BadInput, match=message):
        load_components(path, 2025)
