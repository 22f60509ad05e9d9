"""Reading moves, and the names of cards, nobles and cities. docs/positions.md has the grammar."""

import re
import unicodedata
from collections.abc import Callable
from typing import TypeVar, get_args

from ruleqa.engine import steps
from ruleqa.engine.components import components, read_city
from ruleqa.engine.gems import COLOURS, GOLD, colour_named, read_cost, tidy
from ruleqa.engine.payment import Payment
from ruleqa.engine.pieces import LEVELS, POWERS, SOME_CARD, Card, City, Deck, Noble, Power
from ruleqa.engine.steps import Move, Sort, Step
from ruleqa.engine.table import BadInput, Edition

T = TypeVar("T")

_LONGEST = 1000
_NUMBER = re.compile(r"[0-9]{1,2}")
_LETTERS = re.compile(r"(?:[0-9]{1,2}[wugrkx])+")
_GOLD_CARD = ("gold_card", "gold_cards")
_SORTS: tuple[Sort, ...] = get_args(Sort)


def read_move(text: str, edition: Edition = 2025) -> Move:
    words = _Words(text, "move", edition)
    found = [words.step()]
    while words.peek():
        words.skip("then", "and")
        found.append(words.step())
    return Move(*found)


def read_card(text: str, edition: Edition = 2025) -> Card:
    return _whole(_Words(text, "card", edition), _Words.card)


def read_deck(text: str) -> Deck:
    return _whole(_Words(text, "deck"), _Words.deck)


def read_noble(text: str) -> Noble:
    return _whole(_Words(text, "noble"), _Words.noble)


def read_city_face(text: str) -> City:
    return _whole(_Words(text, "city"), _Words.city)


def read_power(text: str) -> Power:
    return _whole(_Words(text, "post"), _Words.power)


def _whole(words: "_Words", read: Callable[["_Words"], T]) -> T:
    found = read(words)
    if words.peek():
        raise words.error("nothing more")
    return found


class _Words:
    """A cursor over the words of a text. Commas, capitals and extra spaces mean nothing."""

    def __init__(self, text: str, what: str, edition: Edition = 2025) -> None:
        if len(text) > _LONGEST:
            raise BadInput(f"The {what} is {len(text)} characters long; the limit is {_LONGEST}.")
        self.text, self.what, self.edition = text, what, edition
        plain = unicodedata.normalize("NFKC", text).lower().strip().removesuffix(".")
        self.words: list[str] = re.findall(r"[^\s,;+]+", re.sub(r"\bgold[ -]card", "gold_card", plain))
        self.at = 0

    def peek(self, ahead: int = 0) -> str:
        return self.words[self.at + ahead] if self.at + ahead < len(self.words) else ""

    def pop(self) -> str:
        self.at += 1
        return self.words[self.at - 1]

    def skip(self, *words: str) -> bool:
        found = self.peek() in words
        self.at += found
        return found

    def error(self, expected: str) -> BadInput:
        spot = f"word {self.at + 1} ({self.peek()!r:.30})" if self.peek() else "the end"
        return BadInput(f"Cannot read the {self.what} {self.text!r:.80}: at {spot}, expected {expected}.")

    def step(self) -> Step:
        if self.peek() not in _VERBS:
            raise self.error(f"one of {', '.join(_VERBS if self.at else list(_VERBS)[:4])}")
        return _VERBS[self.pop()](self)

    def colour(self) -> str:
        colour = colour_named(self.peek())
        if colour is None:
            raise self.error(f"a colour ({', '.join(COLOURS)} or {GOLD})")
        self.at += 1
        return colour

    def counts(self, gold_cards: bool = False) -> dict[str, int]:
        """Such as "red red", "2 red 1 gold", "2R 1K" or "nothing"."""
        found: dict[str, int] = {}
        more = not self.skip("nothing")
        while more:
            if _LETTERS.fullmatch(self.peek()):
                items = self.cost()
            else:
                count = int(self.pop()) if _NUMBER.fullmatch(self.peek()) else 1
                items = {_GOLD_CARD[0] if gold_cards and self.skip(*_GOLD_CARD) else self.colour(): count}
            for name, count in items.items():
                found[name] = found.get(name, 0) + count
            self.skip("and")
            word = self.peek()
            more = bool(word[:1].isdigit() or word in _GOLD_CARD or colour_named(word))
        return found

    def letters(self) -> str:
        start = self.at
        while _LETTERS.fullmatch(self.peek()):
            self.at += 1
        return " ".join(self.words[start : self.at]).upper()

    def cost(self) -> dict[str, int]:
        if not _LETTERS.fullmatch(self.peek()):
            raise self.error("a cost such as 2U 1K (W white, U blue, G green, R red, K black)")
        return read_cost(self.letters())

    def card(self) -> Card:
        if self.skip("card"):
            return SOME_CARD
        box = components(self.edition)
        if not self.skip("orient"):
            return box.card_costing(self.cost())
        start = self.at
        if self.skip("discard"):
            if (colour := self.colour()) != GOLD:
                return box.discard_card(colour)
        elif (card := box.card_costing(self.cost(), orient=True)).deck:
            return card
        # Unlike a base card, it cannot be taken as given: its effect would be unknown.
        self.at = start
        raise self.error(f"the price of an Orient card of the {self.edition} edition")

    def deck(self) -> Deck:
        orient = self.skip("orient")
        if self.peek() not in map(str, LEVELS):
            raise self.error("a level: 1, 2 or 3")
        return Deck(int(self.pop()), orient)

    def source(self) -> Card | Deck:
        if (self.peek(), self.peek(1)) == ("orient", "deck"):
            self.at += 2
            return Deck(self.deck().level, orient=True)
        return self.deck() if self.skip("deck") else self.card()

    def payment(self) -> Payment | None:
        if not self.skip("pay"):
            return None
        counts = self.counts(gold_cards=True)
        return Payment(tidy(counts), counts.get(_GOLD_CARD[0], 0))

    def noble(self) -> Noble:
        return Noble(self.cost())

    def city(self) -> City:
        if not _NUMBER.fullmatch(self.peek()):
            raise self.error("the city's points, as in 13 4R 3K")
        return read_city(int(self.pop()), self.letters())

    def power(self) -> Power:
        for power in POWERS:
            if self.skip(power):
                return power
        raise self.error(f"one of {', '.join(POWERS)}")

    def reserve(self) -> Step:
        return steps.ReserveNoble(self.noble()) if self.skip("noble") else steps.Reserve(self.source())

    def keep(self) -> Step:
        if self.peek() not in ("first", "second"):
            raise self.error("first or second")
        return steps.Keep(self.pop() == "second")

    def shift(self) -> Step:
        origin = self.card()
        if not self.skip("to"):
            raise self.error("'to' and another card")
        return steps.Shift(origin, self.card())

    def discard(self) -> Step:
        cards = [self.owned_card()]
        while self.peek() == "and" and (self.peek(1) in _SORTS or self.peek(1) not in _VERBS):
            self.at += 1
            cards.append(self.owned_card())
        return steps.Discard(tuple(cards))

    def owned_card(self) -> Card | Sort:
        return next((sort for sort in _SORTS if self.skip(sort)), None) or self.card()


_VERBS: dict[str, Callable[[_Words], Step]] = {
    "take": lambda words: steps.Take(tidy(words.counts())),
    "reserve": _Words.reserve,
    "buy": lambda words: steps.Buy(words.source(), words.payment()),
    "pass": lambda words: steps.Pass(),
    "return": lambda words: steps.Return(tidy(words.counts())),
    "noble": lambda words: steps.GainNoble(words.noble()),
    "city": lambda words: steps.GainCity(words.city()),
    "post": lambda words: steps.GainPost(words.power()),
    "gem": lambda words: steps.Gem(words.colour()),
    "keep": _Words.keep,
    "copy": lambda words: steps.Copy(words.colour()),
    "free": lambda words: steps.Free(words.source()),
    "discard": _Words.discard,
    "place": lambda words: steps.Place(words.card()),
    "move": _Words.shift,
    "remove": lambda words: steps.Remove(words.card()),
    "conquer": lambda words: steps.Conquer(words.card(), words.payment()),
    "end": lambda words: steps.End(),
}
