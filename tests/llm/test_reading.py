from dataclasses import replace

import pytest

from ruleqa import Referee, Table
from ruleqa.chain import Message, Steps
from ruleqa.llm import Model
from ruleqa.llm.failures import Failure
from ruleqa.llm.prompts import ROLE_MEANINGS
from ruleqa.llm.quoting import facts_quoted
from ruleqa.llm.reading import read_again, shortlist
from ruleqa.llm.vetting import UNCHECKED
from ruleqa.reading.roles import NO_ROLE, ROLES
from ruleqa.reading.words import split_words
from tests.llm.server import LLM, Server, form

ODD = "might one snaffle two rubies from a heap of 3"
READING = form("take", take="two rubies", pile="3")


@pytest.mark.usefixtures("baffled")
class TestWhereOurReaderIsUnsure:
    @pytest.mark.parametrize(("stance", "answer"), [("affirms", "no"), ("denies", "yes")])
    def test_the_engine_rules(self, assisted: Referee, server: Server, stance: str, answer: str) -> None:
        server.says(f"```json\n{form('take', stance, take='two rubies', pile='3')}\n```")
        ruling = assisted.ask(ODD)
        assert (ruling.answer, ruling.check, ruling.citations[0].id) == (answer, "verified", "B18")
        assert ruling.reading == [f"read by the language model {LLM}", "taking: 2 red", "in the supply: 3"]
        assert "A language model read the question" in ruling.ruling

    def test_a_number_set_aside_is_shown(self, assisted: Referee, server: Server) -> None:
        server.says(form("take", aside=("12 points",), take="two rubies", pile="3"))
        assert '"12 points" has no bearing' in assisted.ask(f"{ODD} on 12 points").assumed

    def test_a_fact_may_come_from_an_earlier_line(self, assisted: Referee, server: Server) -> None:
        server.says(form("take", take="two rubies", pile="4"))
        assert assisted.ask("and of 4?", history=[ODD]).answer == "yes"

    @pytest.mark.parametrize(
        ("reply", "cause"),
        [
            (form("take", take="two rubies", pile="4"), "not in your words"),
            (form("take", take="two emeralds", pile="3"), "not in your words"),
            (form("take", take="two rubies", pile="3", tokens="3"), "not in your words"),
            (form("take", take="two rubies"), 'passed over the number "3"'),
            (form("conquest"), "not offered"),
            (form("take", "yes"), "not offered"),
            (form("take", heap="3"), "not offered"),
            ('{"matter": "take", "stance": "open", "facts": [3]}', "malformed"),
            ('{"matter": "take", "stance"', "malformed"),
            ("Yes, go ahead.", "malformed"),
        ],
    )
    def test_a_bad_reading_is_discarded(
        self, referee: Referee, assisted: Referee, server: Server, reply: str, cause: str
    ) -> None:
        server.says(reply)
        ruling = assisted.ask(ODD)
        assert replace(ruling, warnings=[]) == referee.ask(ODD)
        assert len(ruling.warnings) == 1 and cause in ruling.warnings[0]

    def test_prose_never_becomes_the_answer(
        self, referee: Referee, assisted: Referee, server: Server
    ) -> None:
        nearest = referee.ask(ODD).retrieved[0]
        server.says(form(None), f"Yes. Snaffle away. [{nearest}]")
        ruling = assisted.ask(ODD)
        assert (ruling.status, ruling.answer, ruling.check) == ("unsure", None, "unchecked")
        assert ruling.ruling.endswith(f"{UNCHECKED} Yes. Snaffle away.")
        assert [citation.id for citation in ruling.citations] == [nearest]

    def test_prose_needs_a_passage(self, assisted: Referee, server: Server) -> None:
        server.says(form(None), "Yes. Snaffle away.")
        ruling = assisted.ask(ODD)
        assert "Snaffle" not in ruling.ruling and "cited no passage" in ruling.warnings[0]

    def test_a_dispute_says_which_claim_was_read(self, assisted: Referee, server: Server) -> None:
        server.says(READING, form("take", "open"), "")
        settlement = assisted.dispute(
            "Al snaffled two rubies from a heap of 3.", ["Al: ok", "Bo: eh", "Cy: hm"]
        )
        assert [claim.verdict for claim in settlement.claims] == ["rejected", "unsure", "unsure"]
        assert [LLM in claim.ruling for claim in settlement.claims] == [True, False, False]
        assert "language model" in settlement.ruling and len(settlement.warnings) == 1

    def test_an_answer_is_verified_by_the_engine(self, assisted: Referee, server: Server) -> None:
        server.says(READING)
        verification = assisted.verify(ODD, "Snaffle away.")
        assert verification.verdict == "refuted" and "language model" in verification.ruling


def test_a_claim_that_our_reader_knows_is_not_sent(assisted: Referee, server: Server) -> None:
    settlement = assisted.dispute("Al took two red gems from a pile of 3.", ["Al: that is allowed"])
    assert (settlement.claims[0].verdict, server.prompts) == ("rejected", [])


def test_a_reading_does_not_outvote_our_leaning(steps: Steps, server: Server) -> None:
    hearing = steps.hearing().invoke(Message("Can I take two red gems from a pile of 3?"))
    assert hearing.decision
    leaning = replace(hearing, decision=replace(hearing.decision, confidence=0.7, sure=False))
    server.says(form("take", "denies", take="two red", pile="3"), form("take", take="two red", pile="3"))
    with pytest.raises(Failure, match="differently"):
        read_again(Model(LLM), leaning)
    assert read_again(Model(LLM), leaning)


def test_only_the_tables_modules_are_offered(steps: Steps) -> None:
    hearing = steps.retrieve(Message(ODD))
    assert "conquest" not in shortlist(replace(hearing, table=Table()))
    assert "conquest" in shortlist(replace(hearing, table=Table.of(modules="strongholds")))


def test_repeated_words_are_placed_in_the_order_said() -> None:
    words = split_words("3 players, it costs 3 red and I hold 3")
    facts = facts_quoted(words, [("players", "3"), ("cost", "three rubies"), ("tokens", "3")], True)
    assert [facts.places(role) for role in ("players", "cost", "tokens")] == [[0], [5, 6], [10]]


def test_every_role_is_explained_to_the_model() -> None:
    assert {role for roles in ROLE_MEANINGS for role in roles.split()} == set(ROLES) - {NO_ROLE}
