"""Purchases, nobles and posts, from facts that are partial, repeated or oddly put."""

import pytest

from tests.checker.readings import ending, outcome


@pytest.mark.parametrize(
    ("name", "line", "expected"),
    [
        ("afford", "+ [cost 4 red] and [cost some black], [tokens 4 red 1 black]", "depends"),
        ("afford", "+ [cost 4 red] and [cost 2] of something, [tokens 4 red]", "depends"),
        ("afford", "+ [cost 7: 4 red 3 blue], [tokens 4 red 3 blue]", "yes"),
        ("afford", "+ [cost 6 black], [bonus 6] cards in all, [tokens 4 black]", "depends"),
        ("afford", "+ [cost 6 black], [bonus 1] card in all, [tokens 4 black]", "no"),
        ("afford", "+ [cost 5 black], [bonus 3 red] and [bonus 5] others, [tokens 1 black]", "depends"),
        ("afford", "+ [cost 5 red], [bonus 2] bonuses, [tokens 3 red]", "yes"),
        ("afford", "+ [cost 5 red], [bonus no] cards, [tokens 3 red and some gold]", "depends"),
        ("afford", "+ [short 2 red] short with [tokens two] coins", "depends"),
        ("payment", "+ [pay 5] chips for [cost 3 white 2 blue], [bonus no] cards", "depends"),
        ("payment", "+ [pay 4] chips for [cost 3 white 2 blue], [bonus no] cards", "no"),
        ("owed", "c [cost 5 green], [bonus several green] cards", "depends"),
        ("owed", "c [cost 5 green], [bonus 2 green and loads of red]", 3),
        ("gold-needed", "c [cost 5 green], [tokens a few green]", "depends"),
        ("lacking", "c [cost 5 green 2 red], [tokens 6] chips", "depends"),
        ("lacking", "c [cost 5 green]", "depends"),
        ("discount", "c [bonus a few red]", "depends"),
        ("noble", "+ [need 4 red 4 black], [bonus lots of red] and [bonus 4 black]", "depends"),
        ("noble", "+ [need 4 red 4 black], [bonus lots of red] and [bonus 3 black]", "no"),
        ("noble", "+ [need 4 red 4 black], [bonus 9] cards", "depends"),
        ("noble", "+ [need 4 red 4 black], [bonus 7] cards", "no"),
        ("post", "+ [need 5 green], [bonus a few green]", "depends"),
        ("post-points", "c [posts several] posts", "depends"),
        ("discard-price", "+ [bonus 6 blue] cards, can I pay for that one", "depends"),
    ],
)
def test_what_has_no_colour_or_number_is_asked_for_when_it_matters(name, line, expected):
    assert ending(outcome(name, line)) == expected


@pytest.mark.parametrize(
    ("name", "line", "expected"),
    [
        ("discount", "c the [double twin ruby]", 2),
        ("discount", "c a card with [double two red] gems on it", 2),
        ("discount", "c [double a double red]. That [double double red] gives how much", 2),
        ("discount", "c [double a double red] and [double a double red]", "impossible"),
        ("discount", "c [double two double reds]", "impossible"),
        ("discount", "c [double two] red doubles, [which red]", "impossible"),
        ("discount", "c [bonus 19 red]", "impossible"),
        ("noble", "+ [need 4 red], a copy on the [copydouble double red], [bonus 1 red]", "no"),
        ("afford", "+ [short 3 red] short, a [goldcard two-coin card]", "no"),
        ("afford", "+ [short 3 red] short, [goldcard six] gold cards", "impossible"),
        ("afford", "+ [cost 2 red], [tokens 2 red], [spent 3 red]", "impossible"),
        ("afford", "+ [cost 2 red], [tokens 4 red 4 blue 4 green]", "impossible"),
        ("lacking", "c [cost 1 red 1 blue 1 green], [tokens a gold], [postgold gold post]", 2),
        ("lacking", "c [cost 7 red], [tokens 2 gold], [postgold gold post], in [which red]", 3),
        ("tokens-left", "c [tokens 4 blue], [take 2 blue], [cost 3 blue]", 3),
        ("tokens-left", "c [tokens 9] chips, [spent 2], [cost 3 blue]", 4),
        ("tokens-left", "c [tokens 3 red 1 gold], [cost 3 red], [pay 2 red 1 gold], [which red]", 1),
        ("post-points", "c the scorer, with the [postgold gold post] making [posts two]", 2),
        ("owed", "c [cost 6 red], [bonus 2 red] >> and with [bonus one more]", 3),
        ("owed", "c [cost 6 red], [bonus 2 red] >> make it [cost 5]", 3),
        ("stronghold-remove", "+ I have [elsewhere four] out, he has [enemy one]", "impossible"),
    ],
)
def test_pieces_are_counted_as_they_are_meant(name, line, expected):
    assert ending(outcome(name, line)) == expected


def test_both_scoring_posts_of_2017_count():
    line = "c the [need 5 green] and [need 3 black] posts and [otherposts one] other, together"
    assert ending(outcome("post-points", line, 2017)) == 8
    assert ending(outcome("post-points", line, 2025)) == 3


def test_discounts_in_several_colours_are_listed_and_never_summed():
    ruled = outcome("discount", "c [bonus 1 white 3 blue]")
    assert ruled.answer is None
    assert "1 white and 3 blue" in ruled.finding.text


def test_four_strongholds_on_a_card_are_no_proposal():
    assert ending(outcome("strongholds-count", "c can I have [mine four]")) == 3
    assert ending(outcome("stronghold-blocks", "+ he has [enemy four] on it, am I blocked")) == "impossible"
