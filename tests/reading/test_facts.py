import pytest

from ruleqa import Table
from ruleqa.reading.facts import Facts
from ruleqa.reading.settings import table_named
from ruleqa.reading.words import Speller, split_words
from training.phrasings import tagged_words


def facts(text):
    earlier, _, text = text.rpartition(">>")
    return Facts(*zip(*tagged_words(earlier.strip(), text), strict=True))


@pytest.mark.parametrize(
    ("words", "gems"),
    [
        ("3 sapphires and two emeralds", {"blue": 3, "green": 2}),
        ("white 1, blue 2", {"white": 1, "blue": 2}),
        ("7G3R", {"green": 7, "red": 3}),
        ("w4 u2 k0", {"white": 4, "blue": 2, "black": 0}),
        ("3 r, 2 g", {"red": 3, "green": 2}),
        ("g+g+w", {"green": 2, "white": 1}),
        ("RRK", {"red": 2, "black": 1}),
        ("a ruby, 2 onyx and a joker", {"red": 1, "black": 2, "gold": 1}),
        ("a pair of diamonds", {"white": 2}),
        ("twenty-one reds", {"red": 21}),
        ("2G, 1R and one more in K", {"green": 2, "red": 1, "black": 1}),
        ("half a dozen blues", {"blue": 6}),
        ("2 each of red and blue", {"red": 2, "blue": 2}),
        ("red and blue 2 each", {"red": 2, "blue": 2}),
        ("3 red and 1 of each other colour", {"red": 3, "white": 1, "blue": 1, "green": 1, "black": 1}),
        ("four and three, black and white", {"black": 4, "white": 3}),
        ("three different: red, green, blue", {"red": 1, "green": 1, "blue": 1}),
        ("no red or gold", {"red": 0, "gold": 0}),
        ("a few blues", {}),
        ("not a single red", {"red": 0}),
        ("a 3 in a green circle", {"green": 3}),
        ("three level 1 rubies", {"red": 3}),
    ],
)
def test_numbers_find_their_colours(words, gems):
    assert facts(f"[tokens {words}]").gems("tokens") == gems


def test_a_later_line_corrects_unless_it_adds():
    assert facts("[bonus 2 red] cards >> make that [bonus 3 red]").gems("bonus") == {"red": 3}
    assert facts("[bonus 2 red] cards >> I bought [bonus another red]").gems("bonus") == {"red": 3}
    assert facts("[bonus 2] red cards >> no, [bonus black]").gems("bonus") == {"black": 2}


@pytest.mark.parametrize(
    ("text", "red"),
    [
        ("[bonus 2 red] >> with [bonus two more red]", 4),
        ("[bonus 2 red] >> and [bonus another two red]", 4),
        ("[bonus 2 red] >> after buying [bonus a red]", 3),
        ("[bonus 2 red] >> I have [bonus a red] too", 3),
        ("[bonus 2 red] >> can I buy it with [bonus a red]", 1),
        ("[bonus 2 red] >> how many more with [bonus 3 red]", 3),
        ("[bonus 2 red] >> is [bonus 3 red] too few", 3),
        ("[bonus 2 red] >> [bonus 3 red] plus [tokens another gold]", 3),
        ("[bonus 2 red] >> [tokens a gold] plus [bonus 3 red]", 3),
        ("[bonus 2 red] no sorry [bonus 3 red]", 3),
        ("[bonus 2 red] and I just got my [bonus third red]", 3),
    ],
)
def test_an_amount_given_again(text, red):
    assert facts(text).gems("bonus") == {"red": red}


@pytest.mark.parametrize(
    ("text", "held"),
    [
        ("[reserved two] from the deck and [reserved one] from the table", 3),
        ("[reserved three], [reserved two] blind and [reserved one] not", 3),
        ("[reserved three] no I bought one, [reserved two]", 2),
        ("[reserved one] / then [reserved another] >> and [reserved one more]", 3),
        ("[reserved two] >> and [reserved another one]", 3),
        ("[reserved a level 1 and a level 3]", 2),
        ("[reserved two level 3] cards", 2),
    ],
)
def test_reserved_cards_add_up(text, held):
    assert facts(text).number("reserved") == held


def test_a_total_that_is_broken_down_counts_once():
    assert facts("[tokens 9] gems and [tokens 2 gold]").total("tokens") == 11
    assert facts("[tokens 9] chips including [tokens 2 gold]").total("tokens") == 9


@pytest.mark.parametrize(
    ("text", "points"),
    [("worth [points two three and four]", 9), ("[points two 3]-pointers and a [points 4]", 10)],
)
def test_points_add_up(text, points):
    assert facts(text).points("points") == points


@pytest.mark.parametrize("text", ["b4 my turn", "only 3 r left", "2 w/o the post", "BGG says", "r u sure"])
def test_chat_spelling_is_no_colour(text):
    assert not any(word.colour for word in split_words(text))


def test_a_slip_after_a_number_is_likelier_a_colour():
    speller = Speller([], ["with", "white"])
    assert [word.text for word in split_words("wite 2 wite", speller)] == ["with", "2", "white"]


def test_only_unknown_words_are_mended():
    speller = Speller(["greg"], ["green", "stronghold"])
    assert [word.text for word in split_words("Greg emralds stronhold", speller)] == [
        "greg",
        "green",
        "stronghold",
    ]


@pytest.mark.parametrize(
    ("text", "table"),
    [
        ("with towers in our old box", Table.of(None, "orient,strongholds", 2017)),
        ("the original Orient", Table.of(None, "orient", 2017)),
        ("Cities of Splendor here", Table.of(None, "orient", 2017)),
        ("tonight without the Orient", Table()),
        ("that's the old rulebook, not ours", Table.of(None, "orient")),
        ("sorry, that's the old box", Table.of(None, "orient", 2017)),
        ("we put the Orient away", Table()),
        ("is the 2017 box unlike the 2025 one", Table.of(None, "orient")),
    ],
)
def test_words_win_over_the_settings(text, table):
    assert table_named(Table.of(modules="orient"), split_words(text)) == table
