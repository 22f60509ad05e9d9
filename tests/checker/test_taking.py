"""Takes, the token limit and the gold for reserving, on readings given outright."""

import pytest

from tests.checker.readings import ending, outcome


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("+ red pile [pile 3], blue pile [pile 4], can I take [take 2 blue]", "yes"),
        ("+ gold pile has [pile 5], blue has [pile 3], can I take [take 2 blue]", "no"),
        ("+ Blue has [pile 5]. Can I take [take two red]?", "depends"),
        ("+ for my red card, [pile 5] there, [take two blue]", "yes"),
        ("+ [pile 5 red and 3 blue], can I take [same two]", "depends"),
        ("+ there are [pile 3 or 4], can I take [same two]", "depends"),
        ("+ from [pile 3] to [left 2] with [take two red]", "depends"),
        ("+ [pile 3 green], [same two]? >> with [pile one more]", "yes"),
        ("+ [players 2] play, blues were [full full], she took [theirs one], [same two]?", "no"),
        ("+ [players 4] play, blues were [full full], she took [theirs one], [same two]?", "yes"),
        ("+ [players 2] play, [full blue] is full and she holds [theirs 1 blue], [same two]?", "impossible"),
        ("+ [pile 2 red and 1 blue] left, can I take [take one of each]", "depends"),
        ("+ [rest only] [pile 2 red and 1 blue] left, can I take [take one of each]", "yes"),
        ("+ [empty red and blue] are gone, can I take [take one of each]", "yes"),
        ("+ [pile 2 red] left, can I take [take one of every colour]", "no"),
        ("+ [empty red] is gone, can I take just [take white and blue]", "no"),
        ("+ [take two red] from [pile 4 red] >> what about [take two green]", "depends"),
        ("+ [take two red] from [pile 4 red] >> what about [take two green] as well", "no"),
        ("+ can I take [take some reds] and [take a blue]", "depends"),
    ],
)
def test_a_take(line, expected):
    assert ending(outcome("take", line)) == expected


@pytest.mark.parametrize(
    ("name", "line", "expected"),
    [
        ("take-options", "c [colours one] colour is left, how many can I take", "depends"),
        ("take-options", "c [pile 5 blue] there, how many [which red]", "depends"),
        ("take-options", "c [postpair pair] post, [rest only] [pile 4 red and 1 blue]", 3),
        ("take-options", "c [pile 5 gold], how many [which gold]", 0),
        ("tokens-after", "c [tokens 3] and I spend [spent 5]", "impossible"),
        ("tokens-after", "c [tokens 4], [postpair pair] post, taking [take two red]", 7),
        ("tokens-after", "c [tokens 4] and I take [take gems]", 7),
        ("over-limit", "+ [tokens 8] and I take [take a few]", "depends"),
        ("over-limit", "+ [tokens 7 or 8] and I take [take 3]", "depends"),
        ("over-limit", "c [tokens 9] and [take 3] >> or [take 2 blue] instead", 1),
        ("reserve-gives-gold", "+ they hold [theirs 4 gold] and the pile has [pile 3]", "impossible"),
        ("reserve-gives-gold", "+ they hold [theirs some gold]", "depends"),
        ("reserve-gives-gold", "+ we each hold [tokens 2 gold]", "depends"),
        ("reserve-gives-gold", "+ [players 3] play, the others hold [theirs 2 gold] each", "yes"),
        ("reserve-gives-gold", "+ gold was [full full], now they hold [theirs 5 gold]", "no"),
    ],
)
def test_the_supply_and_the_hand(name, line, expected):
    assert ending(outcome(name, line)) == expected


@pytest.mark.parametrize(
    ("name", "line", "words"),
    [
        ("take", "+ [take one of every colour]", "not 5 different colours"),
        ("take-options", "o [full every pile] is full", "two of one colour"),
        ("over-limit", "+ [tokens 9], [take 3], gave back [return 3]", "too many"),
    ],
)
def test_the_wording(name, line, words):
    assert words in outcome(name, line).finding.text
