"""Reading a position from JSON values. docs/positions.md describes the keys."""

import re
from collections.abc import Callable, Mapping
from difflib import get_close_matches
from typing import Any, Literal, TypeVar

from ruleqa.engine.gems import COLOURS, GOLD, TOKEN_COLOURS, colour_named
from ruleqa.engine.notation import read_card, read_city_face, read_deck, read_noble, read_power
from ruleqa.engine.pieces import Bought
from ruleqa.engine.position import FULL, Position
from ruleqa.engine.spans import MANY, UNKNOWN, Count, Span, at_least
from ruleqa.engine.table import BadInput, Edition, Table

T = TypeVar("T")
K = TypeVar("K")

FORMAT_VERSION = 1
_SETTINGS = ("players", "modules", "edition")
_RANGE = re.compile(r"([0-9]{1,3})(?:(\+)|\s*-\s*([0-9]{1,3}))?")


def read_position(data: object, table: Table | None = None) -> Position:
    """Settings in the position win over those of `table`."""
    if not isinstance(data, Mapping):
        raise BadInput(f'A position is a JSON object such as {{"players": 2}}, not {data!r:.40}.')
    stated = {
        key: value
        for key, value in _table(data, _plain_key, lambda value: value).items()
        if value is not None
    }
    if _at("version", _count, stated.pop("version", FORMAT_VERSION)) != FORMAT_VERSION:
        raise BadInput(f"This ruleqa reads positions of version {FORMAT_VERSION} only.")
    stated.pop("comment", None)
    table = (table or Table()).updated(*(stated.pop(key, None) for key in _SETTINGS))
    readers = _readers(table.edition)
    if not isinstance(stated.get("reserved", []), list | tuple) and "reserved_count" not in stated:
        stated["reserved_count"] = _at("reserved", _count, stated.pop("reserved"))
    fields: dict[str, Any] = {}
    for key, value in stated.items():
        if key not in readers:
            close = get_close_matches(key, [*readers, *_SETTINGS], 1)
            hint = f"did you mean {close[0]!r}?" if close else f"the keys are {', '.join(readers)}."
            raise BadInput(f"Unknown position key {key!r:.40}: {hint}")
        fields[key] = _at(key, readers[key], value)
    return Position(table, **fields)


def _readers(edition: Edition) -> dict[str, Callable[[object], object]]:
    def cards(value: object) -> object:
        return _list(value, lambda text: read_card(text, edition))

    def garrisons(value: object) -> object:
        return _table(value, lambda text: read_card(text, edition), _count)

    return {
        "supply": lambda value: _by_colour(value, TOKEN_COLOURS, _pile),
        "decks": lambda value: _table(value, read_deck, _count),
        "display": cards,
        "nobles": lambda value: _list(value, read_noble),
        "cities": lambda value: _list(value, read_city_face),
        "opponent_tokens": lambda value: _by_colour(value, TOKEN_COLOURS, _count),
        "tokens": lambda value: _by_colour(value, TOKEN_COLOURS, _count),
        "token_total": _count,
        "bonuses": lambda value: _by_colour(value, COLOURS, _count),
        "reserved": cards,
        "reserved_count": _count,
        "points": _count,
        "nobles_held": _count,
        "cards": lambda value: _list(value, lambda text: _bought(text, edition)),
        "posts": lambda value: frozenset(_list(value, read_power)),
        "doubles": lambda value: _by_colour(value, COLOURS, _count),
        "copies": lambda value: _by_colour(value, COLOURS, _count),
        "copied_doubles": lambda value: _by_colour(value, COLOURS, _exact),
        "gold_cards": _count,
        "reserved_nobles": lambda value: _list(value, read_noble),
        "own_strongholds": garrisons,
        "opposing_strongholds": garrisons,
    }


def _at(spot: str, read: Callable[[Any], T], value: object) -> T:
    try:
        return read(value)
    except BadInput as error:
        raise BadInput(f"{spot:.40}: {error}") from None


def _plain_key(key: str) -> str:
    return "_".join(key.lower().replace("-", " ").split())


def _table(value: object, read_key: Callable[[str], K], read: Callable[[object], T]) -> dict[K, T]:
    if not isinstance(value, Mapping):
        raise BadInput(f"expected a table in braces, not {value!r:.40}.")
    found = {}
    for text, item in value.items():
        if (key := read_key(str(text))) in found:
            raise BadInput(f"{key} is given twice.")
        found[key] = _at(str(text), read, item)
    return found


def _list(value: object, read: Callable[[str], T]) -> tuple[T, ...]:
    if not isinstance(value, list | tuple):
        raise BadInput(f"expected a list in square brackets, not {value!r:.40}.")
    return tuple(_at(f"item {number}", read, str(item)) for number, item in enumerate(value, 1))


def _by_colour(value: object, colours: tuple[str, ...], read: Callable[[object], T]) -> dict[str, T | int]:
    def colour(word: str) -> str:
        if (found := colour_named(word)) is None:
            raise BadInput(f"{word!r:.40} is not one of {', '.join(colours)}.")
        return found

    stated = _table(value, colour, read)
    # A sheet with one column for each token colour has a harmless zero under gold.
    if GOLD not in colours and stated.pop(GOLD, 0) != 0:
        raise BadInput("no card gives a gold bonus; Orient gold cards go under gold_cards.")
    return {**dict.fromkeys(colours, 0), **stated}


def _count(value: object) -> Count:
    if isinstance(value, Span):
        return value
    text = str(int(value) if isinstance(value, float) and value.is_integer() else value).strip()
    if value is None or text == "?":
        return UNKNOWN
    match = _RANGE.fullmatch(text)
    if not match or not int(match[1]) <= int(match[3] or match[1]) < MANY:
        raise BadInput(f'expected a count such as 3, "4+", "1-2" or null, not {value!r:.40}.')
    low = int(match[1])
    return at_least(low) if match[2] else Span(low, int(match[3])) if match[3] else low


def _exact(value: object) -> int:
    if not isinstance(count := _count(value), int):
        raise BadInput(f"expected an exact count, not {value!r:.40}.")
    return count


def _pile(value: object) -> Count | Literal["full"]:
    return FULL if str(value).strip().lower() == FULL else _count(value)


def _bought(text: str, edition: Edition) -> Bought:
    """A card, and for a copy card its colour: "orient 3W 2R as blue"."""
    name, _, word = text.lower().partition(" as ")
    card = read_card(name, edition)
    if card.deck is None:
        raise BadInput(f"no printed card costs {name!r:.40}, so its bonus is unknown.")
    colour = colour_named(word) if word else card.bonus
    if card.copies and colour not in COLOURS:
        raise BadInput(f"a copy card needs its colour, as in '{card} as blue'.")
    if not card.copies and colour != card.bonus:
        raise BadInput(f"only a copy card takes a colour, and {card} is not one.")
    return Bought(card, colour)
