"""The checker on readings given outright, so that a failure here is never the model's."""

from dataclasses import replace
from itertools import combinations

import pytest

from ruleqa import Table
from ruleqa.checker.checking import check, draft
from ruleqa.checker.solvers import SOLVERS
from ruleqa.checker.weighing import weigh
from ruleqa.corpus import load_corpus
from ruleqa.corpus.matters import load_matters
from ruleqa.engine.table import EDITIONS, MODULES
from ruleqa.reading.facts import Facts
from ruleqa.reading.reader import Question
from tests.checker.readings import ending, outcome, outcome_of
from training.phrasings import load_phrasings


@pytest.mark.parametrize(
    ("name", "line", "expected"),
    [
        ("take", "+ [take 2 red] from [pile 4]", "yes"),
        ("take", "- [take 2 red] leaving [left 1]", "yes"),
        ("take", "+ [take 2 red]", "depends"),
        ("take", "+ [players 2] play, he has [theirs a red], I want [take 2 red]", "no"),
        ("take", "+ [players 2] play, [pile 6 red], [same two] of them", "impossible"),
        ("take", "+ [rest only] [pile 2 white and 1 black] left, [take white and black]", "yes"),
        ("take", "+ [take 2 red and a white] from [full full] piles", "no"),
        ("afford", "+ [cost 5 red] with [tokens 3 red]", "depends"),
        ("afford", "+ [cost 5 red] with [tokens 3 red] and [bonus no] cards", "no"),
        ("afford", "+ [cost 5 red] with [tokens 3 red 1 gold] and [bonus a red] card", "yes"),
        ("afford", "+ [short a red and a blue] short, [tokens 1 gold], [postgold gold post]", "no"),
        ("afford", "+ [short a red and a blue] short, with a [goldcard gold card]", "yes"),
        ("payment", "+ [cost 3 blue], [bonus 1 blue], [pay 1 blue 1 gold]", "yes"),
        ("payment", "+ [cost 3 blue], [bonus 1 blue], [pay 3 blue]", "unsettled"),
        ("owed", "c [cost 2 red 3 black], [bonus 4 red 1 black]", 2),
        ("gold-needed", "c [cost 7 white], [bonus 3 white], [tokens 2 white]", 2),
        ("discount", "c a copy on the [copydouble green] double", "unsettled"),
        ("over-limit", "+ [tokens 9] and [take 3], more than [over one] back", "yes"),
        ("over-limit", "+ [tokens 10] and I [reserving reserve] with the [empty gold] gone", "no"),
        ("reserve", "+ [reserved 3] in hand", "no"),
        ("reserve", "+ [reserved 4] in hand", "impossible"),
        ("reserve-gives-gold", "+ I hold [tokens 2 gold], they hold [theirs 3]", "no"),
        ("noble", "+ [need 4 red 4 black] with [bonus 5 red 3 black]", "no"),
        ("score", "c [points 2, 3 and 4] and [nobles two] nobles", 15),
        ("still-moves", "+ [order Al], [order Bo], [order Cy]; [trigger Bo] ends it; [seat Al]", "no"),
        ("still-moves", "c the [trigger last] player ends it", 0),
        ("still-moves", "+ Sara ends it, do I move", "depends"),
        ("winner", "+ [who I] [tied tie] with [cards 12] cards to [rwho Zoe]'s [rcards 11]", "no"),
        ("winner", "+ [who I] have [points 13] and a [city city], he [rpoints 16] and [rnocity none]", "yes"),
        ("city", "+ [needpts 14], [need 4 white], [any 4]; I have [points 14] and [bonus 8 white]", "no"),
        ("city", "+ I have [points 14]", "depends"),
        ("conquest", "+ [mine three], [cost 5 red], [tokens 3 red], [bonus no] cards, [take 2 red]", "yes"),
        ("nobles-dealt", "+ [claim 4] for me and [others two] friends", "yes"),
        ("nobles-dealt", "c for [p2 me and the twins]", 4),
        ("gems-per-pile", "+ [players 2] play, [claim 4] of each gem and [claim 4] gold", "no"),
        ("gems-per-pile", "+ [players 2] play, [claim 4] of each gem and [claim 5] gold", "yes"),
        ("take", "+ [pile 5 red], then both took [drawn one] each, [take 2 red]", "no"),
        ("over-limit", "+ [tokens 8] chips, [tokens gold] included, and [take 2 red]", "no"),
        ("conquest", "+ [mine three] on it, conquer now", "depends"),
        ("conquest", "+ [mine three] on it and I can afford it", "yes"),
        ("gold-several", "+ I hold [tokens 4 gold] and he holds [theirs 3]", "impossible"),
        ("noble-points", "+ is it [claim 5]", "no"),
    ],
)
def test_the_answer(name, line, expected):
    assert ending(outcome(name, line)) == expected


@pytest.mark.parametrize(
    ("name", "line", "by_edition"),
    [
        ("stronghold-remove", "+ [enemy two] on it", ("no", "yes")),
        ("noble", "+ [need 4 red] with [bonus 2 red] and the [double red double]", ("no", "yes")),
        ("take", "+ just [take two] different with [colours five] colours there", ("no", "unsettled")),
        ("post-points", "c the [need 5 green] post among my [posts three]", (3, 5)),
    ],
)
def test_the_edition_decides(name, line, by_edition):
    assert tuple(ending(outcome(name, line, edition)) for edition in EDITIONS) == by_edition


def test_colours_that_nobody_named_stay_out_of_the_ruling():
    assert "white" not in outcome("take", "+ [same two] from a pile of [pile 3]").finding.text


def test_readings_that_agree_count_together_and_others_are_doubt():
    no = outcome("take", "+ [take 2 red] from [pile 3]", odds=0.5)
    also_no = outcome("take-gold", "+ gold", odds=0.48)
    yes = outcome("take", "+ [take 2 red] leaving [left 3]", odds=0.48)
    assert weigh([no, also_no]).sure
    assert not weigh([no, yes]).sure


def test_doubt_about_the_way_round_gives_the_rule_without_a_yes_or_no():
    decision = weigh([outcome("take-gold", "+ gold", odds=0.5), outcome("take-gold", "- gold", odds=0.48)])
    assert decision.sure and decision.best.answer is None
    assert decision.best.question.matter.id == "take-gold"


@pytest.mark.parametrize(
    ("name", "holds"), [("take-gold", False), ("limit-gold", True), ("colour-cap", False)]
)
def test_a_matter_that_contradicts_the_engine_is_corrected(name, holds):
    question = outcome(name, "+ gold").question
    finding = check(question, replace(draft(question), holds=not holds))
    assert (finding.holds, finding.check) == (holds, "corrected")


@pytest.mark.parametrize("name", load_matters())
def test_every_matter_agrees_with_the_corpus_and_the_engine(name):
    matter = load_matters()[name]
    for edition in EDITIONS:
        for extra in (some for size in range(5) for some in combinations(MODULES, size)):
            question = Question(
                matter, "affirms", Facts([], []), Table(None, matter.modules.union(extra), edition)
            )
            case, finding = matter.at(question.table), check(question, draft(question))
            assert case.solver in (None, *SOLVERS)
            assert set(finding.cite) <= set(load_corpus().passages)
            assert finding.check != "corrected"
            assert finding.cite or finding.status in ("out_of_scope", "unsure")
            if case.move:
                # No noble can lie on a table with the Cities, so there the engine has nothing to decide.
                moot = "cities" in question.table.modules and (case.position or {}).get("nobles")
                assert finding.check == ("unchecked" if moot else "verified"), question.table


def test_every_computed_phrasing_reaches_a_cited_finding():
    computed = [each for each in load_phrasings() if load_matters()[each.matter].computed]
    for phrasing in computed[::5]:
        finding = outcome_of(phrasing).finding
        assert finding.text and set(finding.cite) <= set(load_corpus().passages), phrasing
