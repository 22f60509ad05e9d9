from itertools import product
from random import Random

import pytest

from ruleqa.engine.gems import read_cost as gems
from ruleqa.engine.limits import nobles_shown, pile_size, tokens_to_return
from ruleqa.engine.payment import Payment, cheapest_payment, gold_needed, gold_short, lacking, payment_fit
from ruleqa.engine.pieces import City
from ruleqa.engine.requirements import discount_readings, meets_city, requirement_count
from ruleqa.engine.scoring import Standing, score, seats_still_to_move, triggers_end, winners
from ruleqa.engine.table import BadInput, Table


def test_setup_numbers():
    assert [(pile_size(n), pile_size(n, "gold"), nobles_shown(n)) for n in (2, 3, 4)] == [
        (4, 5, 3),
        (5, 5, 4),
        (7, 5, 5),
    ]
    assert [tokens_to_return(held, 3) for held in (6, 7, 8, 10)] == [0, 0, 1, 3]


def test_what_is_lacking():
    lack = lacking(gems("3W 3R 6K"), gems("5W 2K"), gems("1K 4U"))
    assert lack == gems("3R 3K")
    assert (gold_needed(lack), gold_needed(lack, double_gold=True)) == (6, 4)
    assert gold_short(gems("5R"), {}, {"red": 1, "gold": 1}, gold_cards=1) == 1


def test_the_cheapest_payment_is_the_best_of_all_exact_ones():
    random = Random(0)
    for _ in range(300):
        cost, bonuses, tokens = ({c: random.randrange(n) for c in ("red", "blue")} for n in (7, 3, 4))
        tokens["gold"], double, cards = random.randrange(3), random.random() < 0.5, random.randrange(3)
        offers = [
            Payment(dict(zip(tokens, counts, strict=False)), counts[3])
            for counts in product(*(range(n + 1) for n in (*tokens.values(), cards)))
        ]
        exact = [offer for offer in offers if payment_fit(cost, bonuses, offer, double) == "exact"]

        def price(payment):
            return payment.gold_cards, payment.tokens.get("gold", 0), sum(payment.tokens.values())

        cheapest = cheapest_payment(cost, bonuses, tokens, double, cards)
        if exact:
            assert payment_fit(cost, bonuses, cheapest, double) == "exact"
            assert price(cheapest) == min(map(price, exact))
        else:
            assert cheapest is None


@pytest.mark.parametrize(
    ("payment", "double", "fit"),
    [
        (Payment({"red": 2, "blue": 1}), False, "short"),
        (Payment({"red": 3, "blue": 1}), False, "over"),
        (Payment({"gold": 3}), False, "exact"),
        (Payment({"gold": 2}), True, "exact"),
        (Payment({"gold": 3}), True, "over"),
        (Payment({}, 2), False, "exact"),
        (Payment({"gold": 2}, 1), False, "over"),
    ],
)
def test_a_stated_payment(payment, double, fit):
    assert payment_fit(gems("4R"), gems("1R"), payment, double) == fit


def test_doubles_and_copies():
    assert [requirement_count(1, 1, 1, edition) for edition in (2025, 2017)] == [3, 4]
    assert [discount_readings(1, 1, 1, 1, edition) for edition in (2025, 2017)] == [(4, 5), (4, 4)]


def test_a_grey_number_needs_another_colour():
    city = City(14, gems("4W"), grey=4)
    assert meets_city(city, gems("4W 4R"), 14)
    assert not meets_city(city, gems("8W 3R 3G"), 20)
    assert not meets_city(city, gems("4W 4R"), 13)


def test_points_and_the_last_round():
    assert score(4, nobles=2, posts=["five_points", "point_per_post", "third_gem"]) == 18
    assert score(0, posts=["point_per_post"], held=4) == 4
    assert [triggers_end(points, Table()) for points in (14, 15)] == [False, True]
    assert not triggers_end(20, Table.of(modules="cities"))
    assert (seats_still_to_move(4, 2), seats_still_to_move(3, 3)) == ([3, 4], [])
    with pytest.raises(BadInput, match="no seat 3"):
        seats_still_to_move(2, 3)


@pytest.mark.parametrize(
    ("modules", "edition", "ana", "ben", "expected"),
    [
        ("", 2025, (15,), (16,), ("settled", ("Ben",), "B68")),
        ("", 2025, (16,), (16, 9), ("depends", (), "B69")),
        ("", 2025, (16, 8), (16, 9), ("settled", ("Ana",), "B69")),
        ("", 2025, (16, 9), (16, 9), ("settled", ("Ana", "Ben"), "B70")),
        ("", 2017, (16, 9), (16, 9), ("unsettled", ("Ana", "Ben"), "B71")),
        ("orient", 2025, (16, 8, None, 0, 2), (16, 9), ("unsettled", ("Ana",), "O27")),
        ("orient", 2025, (16, 6, None, 0, 2), (16, 9), ("settled", ("Ana",), "B69")),
        ("cities", 2025, (13, 9, True), (18, 9, False), ("settled", ("Ana",), "C12")),
        ("cities", 2025, (13, 9, True), (18,), ("depends", (), "C12")),
        ("cities", 2025, (13, 9, True), (14, 9, True), ("settled", ("Ben",), "C13")),
        ("cities", 2025, (14, 8, True), (14, 9, True), ("settled", ("Ana",), "C14")),
        ("cities", 2017, (14, 8, True), (14, 9, True), ("unsettled", ("Ana",), "C15")),
        ("cities", 2025, (16, 8, False), (14, 9, False), ("settled", (), "C8")),
    ],
)
def test_winners(modules, edition, ana, ben, expected):
    outcome = winners([Standing("Ana", *ana), Standing("Ben", *ben)], Table.of(2, modules, edition))
    assert (outcome.status, outcome.winners, outcome.passages[0]) == expected
