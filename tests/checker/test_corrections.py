"""Counts that a later word changes: players who come and go, and pieces that were miscounted."""

import pytest

from ruleqa.reading.summary import understood
from tests.checker.readings import ending, outcome


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("for [players three] >> [leaving one] of us went home", 4),
        ("[leaving one] of the [players four] of us left", 5),
        ("[p2 me and Al] >> [joining Mum and Dad] want in", 7),
        ("[players 4] >> [leaving Al] left, so we are [players three]", 5),
        ("[players 3] / [leaving Al] left >> [joining another two] came", 7),
        ("[players 4] >> [joining Al] too", "impossible"),
        ("[players 2] >> [joining some friends] too", "depends"),
    ],
)
def test_players_leave_and_join(line, expected):
    assert ending(outcome("gems-per-pile", f"c {line}")) == expected


@pytest.mark.parametrize(
    ("name", "before", "line", "expected"),
    [
        ("afford", "[bonus 4 green], [tokens 3 green], [cost 7 green]", "[unowned one] is reserved", "no"),
        ("afford", "[bonus 4 green 2 red], [tokens 3 green], [cost 7 green]", "[unowned one of the 4]", "no"),
        ("afford", "[bonus 4 green 2 red], [tokens 3 green], [cost 7 green]", "[unowned one]", "depends"),
        ("afford", "[bonus 3 red], [tokens 3 red], [cost 6 red]", "[spent one] is [tokens black]", "no"),
        ("afford", "[tokens 3 red 1 black], [cost 3 black]", "[spent two reds] are [tokens black]", "yes"),
        ("afford", "[tokens 3 red 1 gold], [cost 3 red]", "I spent [spent two]", "depends"),
        ("noble", "[need 4 red 4 black], [bonus 4 red 4 black]", "[unowned two reds] are Sam's", "no"),
        ("winner", "[tied 16], [who I] [cards 14], [rwho Lars] [rcards 13]", "[unowned two] of my 14", "yes"),
        ("winner", "[tied 16], [who I] [cards 12], [rwho Lars] [rcards 13]", "[unowned two] of Lars's", "no"),
        ("reached-target", "[points 15]", "[unowned one] card is only reserved", "depends"),
    ],
)
def test_pieces_come_off_an_earlier_count(name, before, line, expected):
    assert ending(outcome(name, f"+ {before} >> {line}")) == expected


def test_the_change_is_said_back():
    said = understood(outcome("owed", "c [cost 4 red], [bonus 3 red], [unowned one] is reserved").question)
    assert "not bought cards after all: 1" in said
