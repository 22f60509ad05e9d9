import pytest

from ruleqa.corpus import load_corpus
from ruleqa.engine.table import Table
from ruleqa.evaluation.items import Prompt, Record
from ruleqa.evaluation.plain_rag import read_generated
from ruleqa.evaluation.systems import RetrievalOnly


def from_top(found: list[str], question: str) -> Record:
    prompt = Prompt("question", {"question": question, "history": []}, Table())
    return RetrievalOnly(lambda question, table: found).reply(prompt)


def test_retrieval_gives_the_top_passages_stock_answer_whatever_the_wording() -> None:
    assert from_top(["B4", "B1"], "How many gold are there?")["answer"] == 5
    may, banned = (from_top(["B19"], q)["answer"] for q in ("May I take gold?", "Is taking gold banned?"))
    assert may == banned == "no"


def test_retrieval_falls_back_on_the_passage_and_declines_without_one() -> None:
    assert from_top(["R9"], "Pairs?")["ruling"] == load_corpus().passages["R9"].text
    assert from_top([], "Pairs?")["status"] == "unsure"


@pytest.mark.parametrize(
    ("text", "status", "answer"),
    [
        ("No, you need 4.", "answered", "no"),
        ("Yes", "answered", "yes"),
        ("three tokens", "answered", 3),
        ("15", "answered", 15),
        ("Nobles come at the end of a turn, one at a time.", "answered", None),
        ("I don't know", "unsure", None),
    ],
)
def test_generated_text_is_read_fairly(text: str, status: str, answer: object) -> None:
    ruling = read_generated(text, [])
    assert (ruling.status, ruling.answer) == (status, answer)
