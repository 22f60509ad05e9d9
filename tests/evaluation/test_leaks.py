from collections.abc import Sequence
from functools import cache
from pathlib import Path

import pytest

from ruleqa.corpus import load_corpus
from ruleqa.corpus.matters import load_matters
from ruleqa.evaluation.leaks import near_copies
from ruleqa.evaluation.sets import bundled_sets, load_sets
from training.phrasings import load_phrasings, untagged

QUESTION = "Can I take two rubies when the pile is down to three?"


@cache
def learned_texts() -> list[str]:
    matters = load_matters().values()
    return [
        *(passage.text for passage in load_corpus().passages.values()),
        *(matter.about for matter in matters),
        *(case.say for matter in matters for case in matter.cases),
        *(untagged(text) for phrasing in load_phrasings() for text in (phrasing.earlier, phrasing.text)),
        *(untagged(f"{p.earlier} {p.text}") for p in load_phrasings() if p.earlier),
    ]


def leaked_lines(paths: Sequence[Path]) -> list[str]:
    """Ids only: a failure must not put a blind question on the screen."""
    worded = [item for item in load_sets(paths) if item.prompt.task != "move"]
    # A follow-up or a claim is too short to judge alone, so those lines are taken whole.
    texts = {f"{item.set_name} {item.id}": item.prompt.text for item in worded}
    copies = near_copies(texts.values(), learned_texts())
    return [name for name, text in texts.items() if text in copies]


def test_no_blind_question_is_in_the_corpus_or_the_training_data() -> None:
    assert (paths := bundled_sets(blind=True))
    assert leaked_lines(paths) == []


def test_planted_leaks_are_caught(tmp_path: Path) -> None:
    tagged = next(
        p.text for p in load_phrasings() if "[" in p.text and len(p.text) > 50 and '"' not in p.text
    )
    lines = {
        "trained": f"So {untagged(tagged).upper()}",
        "corpus": load_corpus().passages["B18"].text[:70],
        "fresh": "Would a heron be let off the washing-up for winning?",
    }
    path = tmp_path / "planted.csv"
    path.write_text("id,question,expect\n" + "".join(f'{id},"{q}",no\n' for id, q in lines.items()), "utf-8")
    assert leaked_lines([path]) == ["planted trained", "planted corpus"]


@pytest.mark.parametrize(
    "copy",
    [
        "can i take two rubys when the pile is down to three",
        "When the pile is down to three, can I take two rubies?",
        f"We had a long row about this on Sunday. {QUESTION} Gran says not.",
    ],
)
def test_a_near_copy_is_found(copy: str) -> None:
    assert near_copies([QUESTION], ["Who starts?", copy]) == {QUESTION: copy}


def test_the_same_topic_or_a_shared_phrase_is_no_copy() -> None:
    texts = ["Three reds are left. Is a pair allowed?", "two rubies", "", "I forget who starts in this game"]
    assert near_copies([QUESTION, "Who starts?"], texts) == {}
