"""A move is a sequence of steps. Each prints as its notation."""

from dataclasses import dataclass, field
from typing import Literal

from ruleqa.engine.gems import Gems, tidy
from ruleqa.engine.payment import Payment
from ruleqa.engine.pieces import Card, City, Deck, Noble, Power

# An owned card that is described but not named.
Sort = Literal["single", "double", "copy"]


class Step:
    """One thing that a player does in a turn."""


@dataclass(frozen=True, init=False)
class Move:
    steps: tuple[Step, ...]

    def __init__(self, *steps: Step) -> None:
        object.__setattr__(self, "steps", steps)

    def then(self, step: Step) -> "Move":
        return Move(*self.steps, step)

    def __str__(self) -> str:
        return " ".join(map(str, self.steps))


def _counts(gems: Gems) -> str:
    return " ".join(f"{count} {colour}" for colour, count in tidy(gems).items())


def _source(source: Card | Deck) -> str:
    return f"deck {source}" if isinstance(source, Deck) else str(source)


def _pay(payment: Payment | None) -> str:
    if payment is None:
        return ""
    cards = f" {payment.gold_cards} gold_card" if payment.gold_cards else ""
    return f" pay {(_counts(payment.tokens) + cards).strip() or 'nothing'}"


@dataclass(frozen=True)
class Take(Step):
    gems: Gems = field(hash=False)

    def __str__(self) -> str:
        return " ".join(["take", *(colour for colour, n in tidy(self.gems).items() for _ in range(n))])


@dataclass(frozen=True)
class Reserve(Step):
    source: Card | Deck

    def __str__(self) -> str:
        return f"reserve {_source(self.source)}"


@dataclass(frozen=True)
class Buy(Step):
    """Without a payment, the cheapest one is meant."""

    source: Card | Deck
    payment: Payment | None = None

    def __str__(self) -> str:
        return f"buy {_source(self.source)}{_pay(self.payment)}"


@dataclass(frozen=True)
class Pass(Step):
    def __str__(self) -> str:
        return "pass"


@dataclass(frozen=True)
class Gem(Step):
    """The extra gem that a trading post gives."""

    colour: str

    def __str__(self) -> str:
        return f"gem {self.colour}"


@dataclass(frozen=True)
class Keep(Step):
    """Which of two cards drawn from a deck is kept."""

    second: bool

    def __str__(self) -> str:
        return "keep second" if self.second else "keep first"


@dataclass(frozen=True)
class Copy(Step):
    colour: str

    def __str__(self) -> str:
        return f"copy {self.colour}"


@dataclass(frozen=True)
class Free(Step):
    source: Card | Deck

    def __str__(self) -> str:
        return f"free {_source(self.source)}"


@dataclass(frozen=True)
class Discard(Step):
    cards: tuple[Card | Sort, ...]

    def __str__(self) -> str:
        return f"discard {' and '.join(map(str, self.cards))}"


@dataclass(frozen=True)
class ReserveNoble(Step):
    noble: Noble

    def __str__(self) -> str:
        return f"reserve noble {self.noble}"


class StrongholdStep(Step):
    """One of the three things that can follow a purchase."""


@dataclass(frozen=True)
class Place(StrongholdStep):
    card: Card

    def __str__(self) -> str:
        return f"place {self.card}"


@dataclass(frozen=True)
class Shift(StrongholdStep):
    origin: Card
    card: Card

    def __str__(self) -> str:
        return f"move {self.origin} to {self.card}"


@dataclass(frozen=True)
class Remove(StrongholdStep):
    card: Card

    def __str__(self) -> str:
        return f"remove {self.card}"


@dataclass(frozen=True)
class Conquer(Step):
    card: Card
    payment: Payment | None = None

    def __str__(self) -> str:
        return f"conquer {self.card}{_pay(self.payment)}"


class ClosingStep(Step):
    """Belongs to the end of the turn, wherever in the move it is written."""


@dataclass(frozen=True)
class Return(ClosingStep):
    gems: Gems = field(hash=False)

    def __str__(self) -> str:
        return f"return {_counts(self.gems) or 'nothing'}"


@dataclass(frozen=True)
class GainNoble(ClosingStep):
    noble: Noble

    def __str__(self) -> str:
        return f"noble {self.noble}"


@dataclass(frozen=True)
class GainPost(ClosingStep):
    power: Power

    def __str__(self) -> str:
        return f"post {self.power}"


@dataclass(frozen=True)
class GainCity(ClosingStep):
    city: City

    def __str__(self) -> str:
        return f"city {self.city}"


@dataclass(frozen=True)
class End(ClosingStep):
    """Nothing more is done, so a compulsory step left out is a fault, not something still to come."""

    def __str__(self) -> str:
        return "end"
