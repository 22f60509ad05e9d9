import pytest

from ruleqa.cross_examination import clauses


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("Al: You can't pass.", []),
        ("Al: It costs red, green and blue.", []),
        ("Al: Gold is wild, so it counts for nobles.", ["Al: Gold is wild.", "Al: it counts for nobles."]),
        ("You keep them all because gold is not counted.", ["You keep them all.", "gold is not counted."]),
        ("If the gold is gone, you still get the card.", ["you still get the card."]),
        ("That is one more point. " * 7, []),
    ],
)
def test_a_claim_is_cut_into_what_can_be_true_or_false(claim, expected):
    assert clauses(claim) == expected
