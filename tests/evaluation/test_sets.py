from pathlib import Path

import pytest

from ruleqa.engine.table import BadInput, Table
from ruleqa.evaluation.items import Item, parse_item
from ruleqa.evaluation.runs import Attempt
from ruleqa.evaluation.scoring import Mark
from ruleqa.evaluation.sets import bundled_sets, load_sets

CLEAN = """\
{"id": "a", "question": "Two reds, from 3?", "kind": "yesno", "expect": "no", "facts": ["B18", "B17"]}
{"id": "b", "question": "Gold; any use?", "kind": "yesno", "expect": "yes", "edition": 2017.0}
{"id": "c", "question": "How many?", "kind": "number", "expect": 0, "modules": ["cities", "orient"]}
{"id": "d", "question": "Gold?", "kind": "open", "must_mention": [["buy", "pay"], ["card"]]}
{"id": "e", "question": "Chess?", "kind": "out_of_scope"}
"""
SAVED = """\
Club night;;;;;;
;;;;;;
ID; Question ;Expected;Modules;Edition;Must mention;Facts
a;Two reds, from 3?;FALSE;;;;B18, B17

b;"Gold; any use?";Yes;;2017,0;;
c;How many?;0,00;Cities, Orient;;;
;;;;;;
d;Gold?;;;;"buy|pay; card";
e;Chess?;Out of scope
"""


def load(path: Path, text: str, encoding: str = "utf-8") -> list[Item]:
    path.write_bytes(text.encode(encoding))
    return load_sets([path])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_spreadsheets_csv_reads_as_the_clean_set(tmp_path: Path, encoding: str) -> None:
    saved = load(tmp_path / "set.csv", SAVED.replace("\n", "\r\n"), encoding)
    assert saved == load(tmp_path / "set.jsonl", CLEAN)


def test_a_csv_holds_disputes_and_may_call_its_label_answer(tmp_path: Path) -> None:
    (dispute,) = load(tmp_path / "a.csv", 'situation,claims,expect\ns,"A: a, b|B: c","upheld, rejected"')
    assert (dispute.prompt.given["claims"], dispute.expect) == (["A: a, b", "B: c"], ["upheld", "rejected"])
    (question,) = load(tmp_path / "b.csv", "question,answer\nq,TRUE")
    assert (question.kind, question.expect) == ("yesno", "yes")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"question": "q",', "not JSON"),
        ("[1]", "JSON object"),
        ('{"expect": "yes"}', '"question"'),
        ('{"question": "q"}', "no label"),
        ('{"question": "q", "expect": "maybe"}', "maybe"),
        ('{"question": "q", "kind": "number", "expect": 1.5}', "whole number"),
        ('{"question": "q", "kind": "essay"}', "essay"),
        ('{"question": "q", "kind": "depends", "expect": "yes"}', "does not fit"),
        ('{"question": "q", "must_mention": [[]]}', "must_mention"),
        ('{"question": "q", "expect": "no", "modules": ["moon"]}', "moon"),
        ('{"question": "q", "expect": "no", "history": [1]}', "history"),
        ('{"situation": "s", "claims": ["a", "b"], "expect": ["upheld"]}', "each claim"),
        ('{"move": "pass", "expect": "legal"}', "position"),
    ],
)
def test_a_faulty_line_is_named(tmp_path: Path, line: str, cause: str) -> None:
    with pytest.raises(BadInput, match=rf"set\.jsonl, line 7: .*{cause}"):
        load(tmp_path / "set.jsonl", f"{CLEAN}\n{line}\n")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('question,expect\n"two\nlines",yes\nq,perhaps\n', "line 4: .*perhaps"),
        ("expect,question\nyes,one, two\n", "line 2: More cells"),
        ('expect,question\nyes,"open\nno,swallowed\n', "line 2: .*never closed"),
        ("question,expect,Expected\nq,yes,no\n", "line 1: .*twice"),
        ("a,b\n1,2\n", "line 1: neither"),
        ("question,expect\n", "no questions"),
        ("", "no questions"),
    ],
)
def test_a_faulty_csv_is_named(tmp_path: Path, text: str, message: str) -> None:
    with pytest.raises(BadInput, match=rf"set\.csv.*{message}"):
        load(tmp_path / "set.csv", text)


def test_a_lines_settings_win_over_the_flags() -> None:
    item = parse_item({"question": "q", "expect": 1, "players": 2}, "s", "1", Table(4, edition=2017))
    assert item.prompt.table == Table(2, edition=2017)


def test_bundled_lines_survive_saving_and_name_their_passages() -> None:
    items = load_sets(bundled_sets())
    assert {item.prompt.task for item in items} == {"question", "dispute", "answer", "move"}
    for item in items:
        assert parse_item(item.to_record(), item.set_name, "", Table()) == item
        if item.kind not in ("move", "out_of_scope"):
            assert Mark(item, Attempt({}, 0)).deciding, item.id
