"""Seeded fuzzing: anything gets a result or BadInput. RULEQA_FUZZ=20 runs twenty times as many cases."""

import json
import os
import tomllib
from contextlib import suppress
from random import Random

from ruleqa import BadInput, Table
from ruleqa.checker.checking import check, draft, literal_answer
from ruleqa.corpus import load_corpus
from ruleqa.corpus.matters import load_matters
from ruleqa.engine.files import bundled
from ruleqa.engine.table import EDITIONS, MODULES
from ruleqa.positions import check_move, list_moves
from ruleqa.reading.facts import Facts
from ruleqa.reading.reader import Question, seated
from ruleqa.reading.roles import NO_ROLE, STANCES
from ruleqa.reading.weights import load_card
from ruleqa.reading.words import split_words

EFFORT = int(os.environ.get("RULEQA_FUZZ", 1))
EXAMPLES = tomllib.loads((bundled("rules_corpus") / "examples.toml").read_text("utf-8"))["example"]
QUESTIONS = [
    json.loads(line)["question"]
    for name in ("table", "club", "members")
    for line in (bundled("eval") / "dev" / f"{name}.jsonl").read_text("utf-8").splitlines()
]
SCRAPS = [
    *"0 -1 7 11 40 999 1e9 2.5 3rd 0W 9k9r ² ٣ ß İ 💎 ? . , :".split(),
    *"not no gold red each all none dozen half".split(),
    *("\0", "\n", "\udce9", "9" * 30),
]
JUNK = [None, True, -1, 0, 7, 999, 1e99, 2.5, "", "?", "full", "0+", "2-1", "0-98", "9" * 5000, [], [[]], {}]


def garbled(text, random):
    words = text.split()
    for _ in range(random.randrange(1, 4)):
        at = random.randrange(len(words) + 1)
        extra = random.choice([[], [random.choice(SCRAPS)], words[random.randrange(len(words) + 1) :][:3]])
        words[at : at + random.randrange(2)] = extra
    return random.choice([" "] * 9 + [""]).join(words)


def mutated(value, random):
    """The same shape, with one thing changed somewhere inside."""
    if isinstance(value, dict) and value and random.random() < 0.9:
        key = random.choice(list(value))
        return {**value, key if random.random() < 0.9 else garbled(key, random): mutated(value[key], random)}
    if isinstance(value, list) and value and random.random() < 0.9:
        return [*value, random.choice([mutated(random.choice(value), random), *value])]
    if isinstance(value, int) and random.random() < 0.7:
        return random.randrange(12)
    return garbled(value, random) if isinstance(value, str) and random.random() < 0.7 else random.choice(JUNK)


def any_table(random):
    modules = [module for module in MODULES if random.random() < 0.3]
    return Table.of(random.choice([None, 2, 3, 4]), modules, random.choice(EDITIONS))


def test_garbled_questions(referee):
    random, passages = Random(0), load_corpus().passages
    for _ in range(120 * EFFORT):
        text, other = (garbled(random.choice(QUESTIONS), random) for _ in range(2))
        table, kind = any_table(random), random.randrange(6)
        with suppress(BadInput):
            if kind == 0:
                assert referee.verify(text, other, table).ruling
            elif kind == 1:
                assert referee.dispute(text, [other], table).ruling
            else:
                ruling = referee.ask(text, table, [other] * (kind == 2))
                assert ruling.ruling and json.dumps(ruling.to_dict(), allow_nan=False)
                assert all(each.quote in passages[each.id].text for each in ruling.citations)


def test_any_misreading_can_be_ruled_on():
    """Roles drawn at random stand for the mistakes of any model, not only the shipped one."""
    random, roles, matters = Random(0), load_card().roles, list(load_matters().values())
    for _ in range(4000 * EFFORT):
        words = split_words(garbled(random.choice(QUESTIONS), random))
        some = [NO_ROLE, *random.sample(roles, random.randrange(1, 8))]
        facts = Facts(words, tuple(random.choice(some) if word.is_quantity else NO_ROLE for word in words))
        matter, table = random.choice(matters), any_table(random)
        table = seated(table.updated(modules=table.modules | matter.modules), facts)
        question = Question(matter, random.choice(STANCES), facts, table)
        literal_answer(question, check(question, draft(question)))


def test_garbled_moves():
    random = Random(0)
    for _ in range(1500 * EFFORT):
        example = random.choice(EXAMPLES)
        with suppress(BadInput):
            assert check_move(example["position"], garbled(example["move"], random), Table())["reasons"]


def test_garbled_positions():
    random = Random(0)
    for _ in range(800 * EFFORT):
        example = random.choice(EXAMPLES)
        position = mutated({**random.choice(EXAMPLES)["position"], **example["position"]}, random)
        with suppress(BadInput):
            assert check_move(position, example["move"], Table())["reasons"]
            list_moves(position, Table())
