import shutil
from itertools import groupby
from pathlib import Path

import pytest

from ruleqa.corpus import SECTIONS, CorpusError, load_corpus
from ruleqa.engine.files import bundled
from ruleqa.engine.table import Table

CORPUS = load_corpus()


def edited(tmp_path: Path, name: str, old: str, new: str) -> Path:
    folder = shutil.copytree(bundled("rules_corpus"), tmp_path / "corpus")
    text = (folder / name).read_text(encoding="utf-8")
    assert old in text
    (folder / name).write_text(text.replace(old, new, 1), encoding="utf-8")
    return folder


def test_43_rules_stand_under_the_nine_headings() -> None:
    assert len(CORPUS.rules) == 43
    assert tuple(section for section, _ in groupby(rule.section for rule in CORPUS.rules)) == SECTIONS


def test_no_ruling_id_has_been_dropped() -> None:
    counts = {"B": 74, "C": 15, "T": 17, "O": 28, "S": 19, "X": 13, "L": 3}
    ids = {f"{letter}{n}" for letter, count in counts.items() for n in range(1, count + 1)}
    assert ids <= CORPUS.passages.keys()


def test_passages_are_short_enough_to_quote_and_embed() -> None:
    limits = {"rule": 55, "ruling": 48, "guide": 169, "component": 169}
    assert [p.id for p in CORPUS.passages.values() if len(p.text.split()) > limits[p.kind]] == []


@pytest.mark.parametrize(
    ("standing", "admission"),
    [
        ("disputed", "disagree"),
        ("no_ruling", "no"),
        ("implementations", "implementations"),
        ("reported", "one"),
    ],
)
def test_an_unofficial_ruling_says_so_when_quoted_alone(standing: str, admission: str) -> None:
    rulings = [p for p in CORPUS.passages.values() if p.standing == standing]
    assert rulings
    assert [p.id for p in rulings if not {admission, "nothing"} & set(p.text.lower().split())] == []


def test_citations_quote_and_name_the_passage() -> None:
    labels = [CORPUS.cite(id).label for id in ("R9", "B18", "G-setup")]
    assert labels == ["Rule 9", "Rule 9, ruling B18", "Setting up"]
    assert "at least 4" in CORPUS.cite("B18").quote


@pytest.mark.parametrize(
    ("id", "table", "applies"),
    [
        ("B18", Table.of(modules="cities", edition=2017), True),
        ("R43", Table(), False),
        ("S7", Table.of(modules="strongholds"), True),
        ("S7", Table.of(modules="strongholds", edition=2017), False),
        ("X9", Table.of(modules="strongholds"), False),
        ("X9", Table.of(modules="strongholds,orient"), True),
    ],
)
def test_a_passage_needs_its_edition_and_all_its_modules(id: str, table: Table, applies: bool) -> None:
    assert CORPUS.passages[id].applies_to(table) is applies


def test_search_needs_every_word_and_puts_titles_first() -> None:
    assert CORPUS.search("CONQUEST")[0].id == "R43"
    assert [p.id for p in CORPUS.search(["pokemon"])] == ["L3"]
    assert CORPUS.search("pokemon conquest") == CORPUS.search("?") == []


@pytest.mark.parametrize(
    ("one", "other"), [("reserving", "reserve"), ("rubies", "red"), ("bonuses", "bonus")]
)
def test_search_ignores_endings_and_gem_names(one: str, other: str) -> None:
    assert CORPUS.search(one) == CORPUS.search(other) != []


def test_fingerprint_follows_the_passages_not_the_comments(tmp_path: Path) -> None:
    comment = edited(tmp_path / "a", "rules.toml", "# The 43", "\ufeff# Our 43")
    wording = edited(tmp_path / "b", "rules.toml", "youngest", "oldest")
    assert load_corpus(comment).fingerprint == CORPUS.fingerprint != load_corpus(wording).fingerprint


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("rules.toml", '"General"', '"Misc"', "R1: section cannot be 'Misc'"),
        ("rules.toml", 'title = "Aim', 'titel = "Aim', "R1: a rule has no field 'titel'"),
        ("rules.toml", 'id = "R1"', "id = R1", "not TOML.*line"),
        ("rules.toml", "[[rule]]", "[[rules]]", "found 'rules'"),
        ("rulings/base.toml", 'id = "B2"', 'id = "B1"', "B1: this id is used twice"),
        ("rulings/base.toml", 'rule = "R1"', 'rule = "R44"', "B1: rule cannot be 'R44'"),
        ("rulings/base.toml", '"RB14"', '"RB99"', "B1: sources cannot be 'RB99'"),
        ("rulings/base.toml", "[2025, 2017]", "2025", "B1: editions must be a list"),
        ("rulings/base.toml", "[2025, 2017]", "[]", "B1: editions is empty"),
        ("rulings/base.toml", 'standing = "printed"', "", "B1: standing missing"),
        ("rulings/cities.toml", '"B6"', '"T1"', "C1: replaces 'T1'"),
        ("guide.toml", '["cities"]', '["towns"]', "G-cities: modules cannot be 'towns'"),
    ],
)
def test_a_mistake_is_reported_with_file_and_id(
    tmp_path: Path, name: str, old: str, new: str, message: str
) -> None:
    with pytest.raises(CorpusError, match=f"{Path(name).name}.*{message}"):
        load_corpus(edited(tmp_path, name, old, new))
