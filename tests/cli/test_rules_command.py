import json
from typing import Any

import pytest
from typer.testing import CliRunner

from ruleqa.cli.app import app
from ruleqa.corpus import SECTIONS, load_corpus


def rules(*arguments: str) -> str:
    return CliRunner().invoke(app, ["rules", *arguments], catch_exceptions=False).stdout


def as_json(*arguments: str) -> Any:
    return json.loads(rules("--json", *arguments))


def test_the_list_has_every_heading_and_rule() -> None:
    assert {*SECTIONS, *(rule.text for rule in load_corpus().rules)} <= set(rules().splitlines())


def test_json_has_the_rules_and_with_all_everything_citable() -> None:
    assert list(as_json()) == ["rules"]
    result = as_json("--all")
    assert [rule["id"] for rule in result["rules"]] == [f"R{n}" for n in range(1, 44)]
    assert {"id", "section", "title", "text"} <= result["rules"][0].keys()
    assert {p["id"]: p["text"] for p in result["passages"]} == {
        id: passage.text for id, passage in load_corpus().passages.items()
    }


@pytest.mark.parametrize("name", ["9", "r9", "Rule 9"])
def test_one_rule_comes_with_its_rulings(name: str) -> None:
    assert [p["id"] for p in as_json(name)["passages"]] == ["R9", "B18"]


def test_a_ruling_shows_its_standing_and_sources() -> None:
    shown = rules("b23")
    assert "Rule 8, ruling B23 (2017 edition, disputed)" in shown
    assert "Space Cowboys, 2014" in shown


def test_settings_narrow_what_is_shown() -> None:
    assert [p["id"] for p in as_json("41", "--edition", "2017")["passages"]] == ["R41", "S6"]
    assert {rule["section"] for rule in as_json("--with", "orient")["rules"]} == {*SECTIONS[:5], "The Orient"}


def test_search() -> None:
    assert "ruling B34" in rules("reserve", "gold")
    assert as_json("[/xylophone]") == {"rules": [], "passages": []}
