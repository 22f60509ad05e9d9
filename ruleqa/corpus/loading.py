"""Reads the corpus files, and tells whoever edits them exactly what is wrong."""

import tomllib
from collections.abc import Collection, Iterator
from functools import cache
from pathlib import Path
from typing import Any

from ruleqa.corpus.collection import Corpus
from ruleqa.corpus.passage import SECTIONS, STANDINGS, Kind, Passage
from ruleqa.engine.files import bundled
from ruleqa.engine.table import EDITIONS, MODULES

RULE_COUNT = 43

_GUIDE_FIELDS = ({"id", "title", "text"}, {"modules", "editions", "sources", "replaces"})
# The required and the optional fields of each kind.
_FIELDS: dict[Kind, tuple[set[str], set[str]]] = {
    "rule": ({"id", "section", "title", "module", "text"}, {"replaces"}),
    "ruling": (
        {"id", "rule", "modules", "editions", "sources", "standing", "text"},
        {"replaces", "legality"},
    ),
    "guide": _GUIDE_FIELDS,
    "component": _GUIDE_FIELDS,
}
_LISTS = {"modules", "editions", "sources", "replaces"}
_GUIDE_SECTIONS = {"guide": "How to play", "component": "Components"}


class CorpusError(Exception):
    """A mistake in the corpus files. The message names the file and the id."""


def load_corpus(folder: Path | None = None) -> Corpus:
    """The corpus in `folder`, by default the bundled one. Each folder is read once."""
    return _load((folder or bundled("rules_corpus")).resolve())


@cache
def _load(folder: Path) -> Corpus:
    sources = _read(folder / "sources.toml").get("sources")
    if not isinstance(sources, dict):
        raise CorpusError(f"{folder / 'sources.toml'}: the [sources] heading is missing.")
    passages: dict[str, Passage] = {}
    places: dict[str, str] = {}
    for place, kind, entry in _entries(folder):
        _check_fields(place, kind, entry)
        _check_values(place, entry, [p.id for p in passages.values() if p.kind == "rule"], sources)
        if entry["id"] in passages:
            raise CorpusError(f"{place}: this id is used twice.")
        passages[entry["id"]] = _passage(kind, entry, passages)
        places[entry["id"]] = place
    corpus = Corpus(passages, sources)
    _check_numbering(folder / "rules.toml", corpus.rules)
    for passage in passages.values():
        _check_replaces(places[passage.id], passage, passages)
    return corpus


def _read(path: Path) -> dict[str, Any]:
    try:
        # Some Windows editors add a byte order mark on saving.
        return tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise CorpusError(f"{path}: {error.strerror}.") from error
    except ValueError as error:
        raise CorpusError(f"{path}: not TOML in UTF-8: {error}") from error


def _entries(folder: Path) -> Iterator[tuple[str, Kind, dict[str, Any]]]:
    files: dict[Path, list[Kind]] = {folder / "rules.toml": ["rule"]}
    files |= {path: ["ruling"] for path in sorted(folder.glob("rulings/*.toml"))}
    files[folder / "guide.toml"] = ["guide", "component"]
    for path, kinds in files.items():
        content = _read(path)
        for heading, entries in content.items():
            is_list = isinstance(entries, list) and all(isinstance(entry, dict) for entry in entries)
            if heading not in kinds or not is_list:
                expected = " or ".join(f"[[{kind}]]" for kind in kinds)
                raise CorpusError(f"{path}: found {heading!r} where {expected} should be.")
        for kind in kinds:
            for number, entry in enumerate(content.get(kind, []), 1):
                yield f"{path}, {entry.get('id') or f'{kind} number {number}'}", kind, entry


def _check_fields(place: str, kind: Kind, entry: dict[str, Any]) -> None:
    required, optional = _FIELDS[kind]
    for name, value in entry.items():
        if name not in required | optional:
            raise CorpusError(f"{place}: a {kind} has no field {name!r}.")
        if name in _LISTS:
            fits = isinstance(value, list) and all(isinstance(item, str | int) for item in value)
            expected = "a list in square brackets"
        elif name == "legality":
            fits, expected = isinstance(value, bool), "true or false"
        else:
            fits, expected = isinstance(value, str) and bool(value.strip()), "some text in quotes"
        if not fits:
            raise CorpusError(f"{place}: {name} must be {expected}.")
    if missing := sorted(required - entry.keys()):
        raise CorpusError(f"{place}: {', '.join(missing)} missing.")


def _check_values(place: str, entry: dict[str, Any], rules: list[str], sources: Collection[str]) -> None:
    choices: dict[str, Collection[object]] = {
        "section": SECTIONS,
        "module": ("base", *MODULES),
        "modules": MODULES,
        "editions": EDITIONS,
        "standing": STANDINGS,
        "rule": rules,
        "sources": sources,
    }
    listed_in = {"rule": "an id from rules.toml", "sources": "a key from sources.toml"}
    for name, allowed in choices.items():
        if name not in entry:
            continue
        values = entry[name] if name in _LISTS else [entry[name]]
        if not values and name != "modules":
            raise CorpusError(f"{place}: {name} is empty.")
        for value in values:
            if value not in allowed:
                advice = listed_in.get(name) or ", ".join(map(repr, allowed))
                raise CorpusError(f"{place}: {name} cannot be {value!r}; use {advice}.")


def _passage(kind: Kind, entry: dict[str, Any], earlier: dict[str, Passage]) -> Passage:
    if kind == "rule":
        rule, title, section = entry["id"], entry["title"], entry["section"]
    elif kind == "ruling":
        parent = earlier[entry["rule"]]
        rule, title, section = parent.id, parent.title, parent.section
    else:
        rule, title, section = None, entry["title"], _GUIDE_SECTIONS[kind]
    modules = entry.get("modules", [entry.get("module")])
    return Passage(
        id=entry["id"],
        kind=kind,
        title=title,
        section=section,
        text=" ".join(entry["text"].split()),
        rule=rule,
        modules=frozenset(module for module in MODULES if module in modules),
        editions=tuple(entry.get("editions", EDITIONS)),
        sources=tuple(entry.get("sources", ())),
        standing=entry.get("standing", "printed"),
        replaces=tuple(entry.get("replaces", ())),
        legality=entry.get("legality", False),
    )


def _check_numbering(path: Path, rules: list[Passage]) -> None:
    for number, rule in enumerate(rules, 1):
        if rule.id != f"R{number}":
            raise CorpusError(f"{path}, {rule.id}: out of order; R{number} should come here.")
    if len(rules) != RULE_COUNT:
        raise CorpusError(f"{path}: there are {len(rules)} rules instead of {RULE_COUNT}.")


def _check_replaces(place: str, passage: Passage, passages: dict[str, Passage]) -> None:
    if passage.replaces and not passage.modules:
        raise CorpusError(f"{place}: only a module's passage can replace another.")
    for id in passage.replaces:
        if id not in passages or passages[id].modules:
            raise CorpusError(f"{place}: replaces {id!r}, which is not a base game passage.")
