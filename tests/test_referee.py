"""The whole chain, on the real model and store."""

import json
from pathlib import Path

import pytest
from langchain_core.runnables import RunnableLambda

import ruleqa
from ruleqa import BadInput, Table
from ruleqa.corpus import load_corpus
from ruleqa.corpus.matters import load_matters
from ruleqa.reading.roles import ROLES
from ruleqa.reading.weights import FOLDER, load_card
from training.examples import classes

SUMMARY = [json.loads(line) for line in Path("eval/dev/summary.jsonl").read_text("utf-8").splitlines()]


def test_the_public_names():
    assert all(getattr(ruleqa, name) for name in ruleqa.__all__)
    assert len(ruleqa.__all__) == 9


def test_the_shipped_model_is_small_and_knows_every_matter():
    card = load_card()
    assert sum(path.stat().st_size for path in FOLDER.iterdir()) <= 25_000_000
    assert {tuple(pair) for pair in card.classes} == set(classes()), "retrain: see docs/corpus.md"
    assert card.roles == list(ROLES)
    assert {name for name, _ in card.classes} == set(load_matters())


@pytest.mark.parametrize("line", SUMMARY, ids=lambda line: line["id"])
def test_the_summary_page(referee, line):
    ruling = referee.ask(line["question"], Table.of(modules=line.get("modules")))
    assert ruling.status == "answered"
    if line["kind"] == "open":
        assert all(any(word in ruling.ruling.lower() for word in group) for group in line["must_mention"])
    else:
        assert ruling.answer == line["expect"]
    assert ruling.citations
    assert all(each.quote in load_corpus().passages[each.id].text for each in ruling.citations)


def test_a_sum_is_shown_and_verified(referee):
    ruling = referee.ask("The card costs 5 blue. I have 2 blue cards and 2 blue chips. Can I buy it?")
    assert (ruling.answer, ruling.check, ruling.assumed) == ("no", "verified", ["no gold is held"])
    assert {line.label: line.gems for line in ruling.sums}["lacking"] == {"blue": 1}


def test_a_fact_from_the_box_is_not_called_verified(referee):
    assert referee.ask("How long does a game last?").check == "unchecked"


def test_a_module_overrides_the_base_rule_and_says_so(referee):
    question = "Does reaching 15 points trigger the end of the game?"
    base, cities = referee.ask(question), referee.ask(question, Table.of(modules="cities"))
    assert (base.answer, cities.answer) == ("yes", "no")
    assert "overrides Rule" in cities.citations[0].label
    assert not any(load_corpus().passages[id].modules for id in base.retrieved)


def test_the_question_wins_over_the_settings(referee):
    question = "he has two towers on that card, can I remove one after buying?"
    assert referee.ask(question).answer == "no"
    assert referee.ask(f"We have the old box. {question}").answer == "yes"
    assert referee.ask("How many nobles for three players?", Table(players=2)).answer == 4


def test_every_offered_reply_settles_the_question(referee):
    question = "Can I take two rubies?"
    ruling = referee.ask(question, Table(players=3))
    assert ruling.status == "depends"
    answers = [referee.ask(reply, Table(players=3), [question]).answer for reply in ruling.replies]
    assert answers == ["no", "no", "yes", "yes"]


def test_a_look_alike_game_is_named(referee):
    ruling = referee.ask("When do I get a privilege scroll?")
    assert ruling.status == "out_of_scope"
    assert "Splendor Duel" in ruling.ruling


@pytest.mark.parametrize("opening", ["About the limit:", "We're playing Splendor.", "Token question:"])
def test_a_lead_in_is_not_taken_for_another_game(referee, opening):
    assert referee.ask(f"{opening} does gold count toward the ten?").answer == "yes"


def test_another_game_is_still_known_by_its_name(referee):
    assert referee.ask("We're playing Catan. Can I trade with the bank?").status == "out_of_scope"


def test_an_impossible_premise_is_caught_beside_a_general_question(referee):
    assert referee.ask("I have five cards reserved, can I buy whichever I want?").status == "impossible"


def test_correcting_one_colour_keeps_the_others(referee):
    history = [
        "The card is 4 blue and 2 white.",
        "I own 1 blue card and 2 white cards. How many tokens do I pay?",
    ]
    assert referee.ask("Make that 3 blue cards.", history=history).answer == 1


def test_a_follow_up_whose_change_was_not_read_gets_no_verdict(referee):
    history = ["There are 5 rubies in the pile. Can I take two?"]
    assert referee.ask("And can the next player take two after me?", history=history).answer != "yes"


def test_an_old_topics_tokens_stay_out_of_a_new_question(referee):
    history = [
        "the card is 3 blue 2 green. she has 1 blue card, 2 blue chips and 1 green chip. can she buy it",
        "and with one gold?",
        "sorry, I meant 4 blue",
    ]
    question = "Tom has 9 chips and took 3, he says he keeps them all. is he right"
    assert referee.ask(question, history=history).answer == "no"


def test_a_bare_number_in_reply_does_not_seat_more_players(referee):
    assert referee.table_after(["Three of us tonight.", "Can I take two reds?", "4"]).players == 3


def test_verify_confirms_no_figure_that_the_rule_lacks(referee):
    answer = "Yes. With that post each gold is worth three gems of one colour."
    result = referee.verify("I have the gold post. Can one gold pay for 2 blue?", answer)
    assert result.verdict != "confirmed"


def test_two_questions_get_two_rulings(referee):
    ruling = referee.ask("How many cards can I have reserved? Does gold count toward the token limit?")
    assert "(1) 3." in ruling.ruling
    assert "(2) Yes." in ruling.ruling


def test_the_chain_composes(referee):
    chain = referee.chain | RunnableLambda(lambda ruling: ruling.answer)
    assert chain.batch(
        ["How many points is a noble worth?", {"question": "How many nobles are dealt?", "players": 4}]
    ) == [3, 5]


def test_the_order_of_claims_changes_no_verdict(referee):
    situation = "Ida ends her turn holding 8 gems and 3 gold."
    claims = ["Ida: Gold doesn't count for the limit.", "Jo: You have to give one back."]
    forward, backward = referee.dispute(situation, claims), referee.dispute(situation, claims[::-1])
    assert [claim.verdict for claim in forward.claims] == ["rejected", "upheld"]
    assert forward.claims == backward.claims[::-1]
    assert forward.ruling == "Jo is right. Ida is wrong."


def test_a_true_clause_does_not_carry_a_false_one(referee):
    claims = [f"Bo: Gold stays at five, but we put out {count} nobles." for count in ("two", "three")]
    settled = referee.dispute("Al and Bo are setting up a two-player game.", claims)
    assert [claim.verdict for claim in settled.claims] == ["rejected", "upheld"]


@pytest.mark.parametrize(
    ("answer", "first"),
    [("Five. One more than the players.", "Five."), ("4-player games use 5.", "4-player games use 5.")],
)
def test_only_a_number_that_stands_alone_is_an_answers_verdict(referee, answer, first):
    assert referee.verify("How many nobles for four players?", answer).claims[0].claim == first


def test_a_reply_to_an_old_question_is_no_fact_of_a_new_one(referee):
    history = ["can I take 2 red", "5", "thanks!", "what does the gold do", "how do I get one"]
    ruling = referee.ask("the card costs 3 blue and 2 white, can I buy it", history=history)
    assert ruling.reading == ["cost: 3 blue and 2 white"]


def test_a_dispute_needs_a_claim(referee):
    with pytest.raises(BadInput, match="at least one claim"):
        referee.dispute("Ida passes.", [])


@pytest.mark.parametrize(
    ("answer", "verdict"),
    [
        ("No. The pile must hold at least four.", "confirmed"),
        ("No. The pile must hold at least six.", "refuted"),
        ("Yes.", "refuted"),
        ("No. Tournament judges give a warning for it.", "unchecked"),
        ("No. Hope that helps!", "confirmed"),
        ("Hope that helps!", "unchecked"),
        ("Not at all. The pile must hold at least four.", "confirmed"),
    ],
)
def test_verify(referee, answer, verdict):
    assert referee.verify("Can I take two greens from a pile of three?", answer).verdict == verdict


@pytest.mark.parametrize(("answer", "verdict"), [("It does.", "confirmed"), ("It doesn't.", "refuted")])
def test_verify_takes_a_short_answer_for_the_verdict(referee, answer, verdict):
    assert referee.verify("Does gold count toward the limit of ten?", answer).verdict == verdict


def test_verify_says_when_a_claim_is_of_the_other_edition(referee):
    result = referee.verify(
        "Does a double count as two for a noble?", "A double counts as two cards for nobles."
    )
    assert result.verdict == "refuted"
    assert "2017" in result.ruling
