"""What is in the boxes, read from rules_corpus/components.toml on first use."""

import re
import tomllib
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from ruleqa.engine.files import bundled
from ruleqa.engine.gems import COLOURS, Gems, in_letters, read_cost, tidy
from ruleqa.engine.pieces import KINDS, LEVELS, POWERS, Card, City, Deck, Noble, Post, Power
from ruleqa.engine.table import EDITIONS, BadInput, Edition

T = TypeVar("T")
Row = Mapping[str, Any]

DECK_SIZES = {Deck(1): 40, Deck(2): 30, Deck(3): 20} | {Deck(level, orient=True): 10 for level in LEVELS}


@dataclass(frozen=True)
class Components:
    """The pieces of one edition. `cards` holds base and Orient cards by name."""

    cards: Mapping[str, Card]
    nobles: tuple[Noble, ...]
    cities: tuple[City, ...]
    posts: Mapping[Power, Post]

    def deck(self, deck: Deck) -> list[Card]:
        return [card for card in self.cards.values() if card.deck == deck]

    def card_costing(self, cost: Gems, orient: bool = False) -> Card:
        """The printed card with this cost, or else a card taken as described."""
        name = _card_name(cost, None, orient)
        return self.cards.get(name) or Card(name, tidy(cost))

    def discard_card(self, colour: str) -> Card:
        """The Orient card that is paid for with cards of this colour."""
        return self.cards[_card_name({}, colour, orient=True)]


@cache
def components(edition: Edition = 2025) -> Components:
    return load_components(bundled("rules_corpus") / "components.toml", edition)


def load_components(path: Path, edition: Edition) -> Components:
    try:
        tables = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except (OSError, ValueError) as error:
        raise BadInput(f"Cannot read {path}: {error}") from error

    def rows(key: str, build: Callable[[Row], T]) -> list[T]:
        if not isinstance(tables.get(key), list):
            raise BadInput(f"{path.name} has no list called {key}.")
        pieces = []
        for number, row in enumerate(tables[key], 1):
            try:
                if _one_of({"edition": edition, **row}, "edition", EDITIONS) == edition:
                    pieces.append(build(row))
            except KeyError as error:
                raise BadInput(f"{path.name}, {key}, row {number}: {error} is missing.") from error
            except (BadInput, TypeError) as error:
                raise BadInput(f"{path.name}, {key}, row {number}: {error}") from error
        return pieces

    cards = rows("base_cards", _card) + rows("orient_cards", lambda row: _card(row, orient=True))
    for name, count in Counter(card.name for card in cards).items():
        if count > 1:
            raise BadInput(f"{path.name} lists the card {name} more than once.")
    sizes = Counter(card.deck for card in cards)
    for deck, size in DECK_SIZES.items():
        if sizes[deck] != size:
            raise BadInput(f"{path.name} gives deck {deck} {sizes[deck]} cards, and it should have {size}.")
    return Components(
        {card.name: card for card in cards},
        tuple(rows("nobles", _noble)),
        tuple(rows("cities", _city)),
        {post.power: post for post in rows("posts", _post)},
    )


def read_city(points: int, needs: str, tile: str = "") -> City:
    """A city from its points and its colours in letters, where X is the grey number."""
    grey = re.search(r"(?<![0-9])([0-9]{1,2})X", needs, re.IGNORECASE)
    named = needs.replace(grey[0], "", 1) if grey else needs
    return City(points, read_cost(named), int(grey[1]) if grey else 0, tile)


def _card_name(cost: Gems, discard: str | None, orient: bool) -> str:
    price = f"discard {discard}" if discard else in_letters(cost) or "0W"
    return f"orient {price}" if orient else price


def _one_of(row: Row, key: str, allowed: tuple[T, ...]) -> T:
    if row[key] not in allowed:
        raise BadInput(f"{key} is {row[key]!r}, and should be one of {', '.join(map(str, allowed))}.")
    return allowed[allowed.index(row[key])]


def _card(row: Row, orient: bool = False) -> Card:
    kind = _one_of(row, "kind", KINDS) if orient else "plain"
    discard = _one_of(row, "discard", COLOURS) if kind == "discard" else None
    cost = {} if discard else read_cost(str(row["cost"]))
    bonus = None if kind in ("gold", "copy", "copy_and_free") else _one_of(row, "bonus", COLOURS)
    deck = Deck(_one_of(row, "level", LEVELS), orient)
    points = _one_of(row, "points", tuple(range(6)))
    return Card(_card_name(cost, discard, orient), cost, deck, bonus, points, kind, discard)


def _noble(row: Row) -> Noble:
    return Noble(read_cost(str(row["needs"])), row["name"], row.get("box", ""))


def _city(row: Row) -> City:
    return read_city(_one_of(row, "points", tuple(range(10, 21))), str(row["needs"]), row["tile"])


def _post(row: Row) -> Post:
    nobles = _one_of({"nobles": 0, **row}, "nobles", (0, 1))
    return Post(
        _one_of(row, "power", POWERS), read_cost(str(row["needs"])), nobles, row["rule"], row["gives"]
    )
