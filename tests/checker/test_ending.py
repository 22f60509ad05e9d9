"""Scores, the last round, the winner, cities and strongholds, on readings given outright."""

import pytest

from tests.checker.readings import ending, outcome


@pytest.mark.parametrize(
    ("name", "line", "expected"),
    [
        ("score", "c I have [nobles two] nobles, what's my score", "depends"),
        ("score", "c what are [nobles two] nobles worth", 6),
        ("score", "c [points 2] less [lost 5]", "impossible"),
        ("score", "c [points 12] and [nobles a] noble >> sorry, [points 11]", 14),
        ("score", "c [points 12] and [points 3] is [points 15]", "depends"),
        ("reached-target", "+ I have [nobles three] nobles", "depends"),
        ("reached-target", "+ I have [nobles five] nobles", "yes"),
    ],
)
def test_a_score(name, line, expected):
    assert ending(outcome(name, line)) == expected


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("+ [trigger the last one] ends it, I'm [seat second]", "no"),
        ("+ [trigger the second one] ends it, I'm [seat the last one]", "yes"),
        ("+ I'm [seat second], [trigger last] player ends it", "no"),
        ("c [players 4] play, the [trigger last but one] ends it", 1),
        ("c [players 4] play, the player [trigger one] ends it", 3),
        ("+ I went [seat second] last night, and the [trigger first] of [players 4] ended it", "yes"),
        ("+ [order Al], [order Bo], [order Cy]; [trigger Bo] ends it; is anybody left to move", "yes"),
        ("c [players 4] play, the [trigger next to last] ends it", 1),
        ("c [players 4] play, the [trigger third from last] ends it", 2),
        ("+ [order me], [order my wife], [order our son]; [trigger our son] ends it; [seat my wife]", "no"),
        ("c [order me], [order my wife], [order our son]; [trigger my wife] ends it", 1),
        ("+ [order Al], [order Bo]; after [trigger Als] 15 does [seat Bo] go", "yes"),
        ("+ [order Al], then [order Bo]; [trigger Bo] ends it; does [seat Cy] go", "depends"),
        ("+ [trigger Kai] ends it, does [seat Kai] go again", "no"),
        ("+ [players 2] play: [order Al], [order Bo], [order Cy]; [trigger Al]; [seat Bo]", "impossible"),
    ],
)
def test_who_still_moves(line, expected):
    assert ending(outcome("still-moves", line)) == expected


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("+ [who I] have [points 17] against [rpoints 16] and [rpoints 14]", "yes"),
        ("+ [who I] have [points 17] no [points 15], [rwho Pete] [rpoints 16]", "no"),
        (
            "+ [who I] [points 16], [rwho Al] [rpoints 17], [rwho Bo] [rpoints 9] >> [rwho Al] [rpoints 15]",
            "yes",
        ),
        ("+ [who I] [points 15], [rwho Al] [rpoints 14] >> [rwho he] adds [rpoints 2] more", "no"),
        ("+ [who I] [points 16] less [lost 2], [rwho Al] [rpoints 15]", "no"),
        ("o [who Kay] and [rwho Lee] are on [tied 16], who wins", "depends"),
        ("o both on [tied 16], who wins", "answered"),
        ("+ [who I] and [rwho Al] are [tied level], [rwho Bo] has [rpoints 12]", "depends"),
        ("+ [tied 16] and [tiedcards 12] cards each, do [who I] win outright", "no"),
        ("+ only [who Xia] has a [city city], on [points 12]; [rwho Yann] has [rpoints 16]", "yes"),
        ("+ [who I] have only [points 12] and a [city city]; [rwho Yann] has [rpoints 16]", "depends"),
        (
            "+ [who I] [points 13] and a [city city], [rwho Zoe] [rpoints 15] and [rnocity none] "
            ">> now she has [rcity one]",
            "no",
        ),
    ],
)
def test_the_winner(line, expected):
    assert ending(outcome("winner", line)) == expected


@pytest.mark.parametrize(
    ("name", "line", "expected"),
    [
        ("city", "+ [points 15] and [bonus 4 red, 4 green], have I a city", "depends"),
        ("city", "+ [points 9] and [bonus 4 red, 4 green], have I a city", "no"),
        ("city", "+ [bonus six] cards, [points 13], the [any 6] city", "depends"),
        (
            "city",
            "+ [needpts 13], [need 4 red 3 black]; [points 13], [bonus 4 red and some black]",
            "depends",
        ),
        ("city", "+ [points 11] for the [needpts 11] city", "depends"),
        ("city", "+ [points 10] for the [needpts 11] city", "no"),
        ("city", "+ the [need 5 red 5 black] city with [bonus 5 red 5 black]", "depends"),
        ("city", "c [points 10], how many more for a city", "depends"),
        ("conquest", "+ [mine some] on it, [cost 5 blue], [tokens 5 blue]", "depends"),
        ("conquest", "+ I can afford it, and add [adding my third]", "yes"),
        ("conquest", "+ [mine two] and [adding two more]", "impossible"),
        ("conquest", "+ [cost 5 blue], [tokens 5 blue], [elsewhere one] on another card", "no"),
        (
            "conquest",
            "+ [mine three], [cost 6 green], [bonus 3 green], [tokens a green, a gold], [same two]",
            "yes",
        ),
        ("stronghold-remove", "+ he has [enemy some] on it", "depends"),
        ("stronghold-remove", "+ [enemy one] on it, I have [elsewhere four] out", "impossible"),
    ],
)
def test_cities_and_strongholds(name, line, expected):
    assert ending(outcome(name, line)) == expected


@pytest.mark.parametrize(
    ("name", "line", "words"),
    [
        ("winner", "o [who I] have [points 15], [rwho my husband] [rpoints 16]", "your husband, with 16"),
        ("winner", "o [who I] have [points 12], [rwho Al] [rpoints 10]", "does not end"),
        ("still-moves", "o seat [trigger 2] of [players 4] ends it", "seat 3 and seat 4"),
        ("stronghold-remove", "o what can I do about his [enemy two]", "After a purchase"),
    ],
)
def test_the_wording(name, line, words):
    assert words in outcome(name, line).finding.text
