"""The size of a pile, from what people hold and from what has moved."""

import pytest

from tests.checker.readings import ending, outcome


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("[players three] play. I hold [tokens 2 blue], Amir [theirs 1] and Sofia [theirs none]", 2),
        ("[players three] play. I hold [tokens 2 blue] and Amir [theirs 1]", "depends"),
        ("[players three] play. I hold [tokens 2 blue] and nobody else has any", 3),
        ("[players four] play, the others hold [theirs 3 red] between them", 4),
        ("[players four] play, the others hold [theirs 2 red] each, I have [tokens none]", 1),
        ("[players four] play, Al, Bo and Cy each hold [theirs a red]", 4),
        ("[players four] play, Al + Bo each hold [theirs 1 red], the rest is in the bank", 5),
        ("[players three] play and we each hold [tokens a green]", 2),
        ("[players two] play, I have [tokens 1 red 2 blue], she has [theirs 1 blue], [which blue]", 1),
        ("[players two] play, I have [tokens 1 red 2 blue], she has [theirs 1 red]", "depends"),
        ("[players two] play, I have [tokens 2 red], she has [theirs 3]", "impossible"),
        ("[players two] play, I have [tokens 2 red], she has [theirs a few]", "depends"),
        ("I have [tokens 2 red] and nobody else has any", "depends"),
        ("[players three] play, I have [tokens 2 red] and they have [theirs 1 red]", 2),
        ("[players three] play, I have [tokens 2 red] and one of them has [theirs 1 red]", "depends"),
        ("I have [tokens 2 gold] and Bo has [theirs 1 gold]", 2),
        ("I have [tokens 2 gold] and nobody else has any", 3),
        ("[pile 5 green], Al took [drawn one] and Bo took [drawn one]", 3),
        ("[pile 5 green], Al took [drawn one] >> sorry, [drawn two]", 3),
        ("[pile 5 green], Al took [drawn one] >> and Bo takes [drawn two]", 2),
        ("[pile 2 green], Al paid [restocked 2 green and 1 red]", 4),
        ("[pile 1 green], Al took [drawn two]", "impossible"),
        ("[players four] play, reds were [full full], then I took [take two]", 5),
        ("[players four] play, Al took [drawn two red]", "depends"),
    ],
)
def test_the_pile_now(line, expected):
    assert ending(outcome("pile-size-now", f"c {line}")) == expected
