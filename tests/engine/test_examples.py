"""The corpus and the engine say the same thing."""

import ast
import json
import re
import tomllib
from pathlib import Path

import pytest

import ruleqa.engine
from ruleqa.corpus import load_corpus
from ruleqa.engine.components import components
from ruleqa.engine.files import bundled
from ruleqa.engine.judge import judge
from ruleqa.engine.notation import read_move
from ruleqa.engine.position_format import read_position
from ruleqa.engine.table import EDITIONS

EXAMPLES = tomllib.loads((bundled("rules_corpus") / "examples.toml").read_text(encoding="utf-8"))["example"]


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: f"{example['ruling']} {example['move']}")
def test_example(example):
    position = read_position(example["position"])
    verdict = judge(position, read_move(example["move"], position.table.edition))
    assert verdict.verdict == example["verdict"], verdict.reasons
    assert verdict.reasons and verdict.passages
    assert bool(verdict.needs) == (verdict.verdict == "depends")
    if verdict.verdict == "unsettled":
        assert verdict.passages[0] == example["ruling"]


def test_every_ruling_on_legality_has_an_example():
    passages = load_corpus().passages
    covered = {example["ruling"] for example in EXAMPLES}
    assert {id for id, passage in passages.items() if passage.legality} - covered == set()
    assert covered - set(passages) == set()


def test_the_engine_cites_only_rulings_of_the_corpus():
    cited = {post.rule for edition in EDITIONS for post in components(edition).posts.values()}
    for path in Path(ruleqa.engine.__file__).parent.glob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Constant) and re.fullmatch(r"[A-Z][0-9]+", str(node.value)):
                cited.add(node.value)
    assert len(cited) > 80
    assert cited - set(load_corpus().passages) == set()


def test_the_verdicts_of_two_public_engines():
    lines = (bundled("eval") / "dev" / "moves.jsonl").read_text(encoding="utf-8").splitlines()
    wrong = [
        case["id"]
        for case in map(json.loads, lines)
        if judge(read_position(case["position"]), read_move(case["move"])).verdict != case["expect"]
    ]
    assert (len(lines), wrong) == (1000, [])
