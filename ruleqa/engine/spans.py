"""Numbers and truths that are only partly known."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

MANY = 999

# None is "not known".
Truth = bool | None


class Span(NamedTuple):
    """A count that lies between `low` and `high`, both included."""

    low: int
    high: int

    @property
    def exact(self) -> bool:
        return self.low == self.high

    def at_least(self, count: int) -> Truth:
        return True if self.low >= count else False if self.high < count else None

    def at_most(self, count: int) -> Truth:
        return negate(self.at_least(count + 1))

    def equals(self, count: int) -> Truth:
        return all_of([self.at_least(count), self.at_most(count)])

    def plus(self, more: "Count") -> "Span":
        low, high = span(more)
        return Span(self.low + low, self.high + high)

    def minus(self, less: "Count") -> "Span":
        """Never below zero."""
        low, high = span(less)
        return Span(max(0, self.low - high), max(0, self.high - low))

    def within(self, low: int, high: int) -> "Span":
        """The overlap. It is empty, with `low` above `high`, when the two contradict each other."""
        return Span(max(self.low, low), min(self.high, high))

    def __str__(self) -> str:
        if self.exact:
            return str(self.low)
        if self.high >= MANY:
            return f"at least {self.low}"
        return f"{self.low} to {self.high}" if self.low else f"at most {self.high}"


Count = int | Span
NONE = Span(0, 0)
UNKNOWN = Span(0, MANY)


def span(count: Count | None) -> Span:
    return UNKNOWN if count is None else Span(count, count) if isinstance(count, int) else count


def at_least(count: int) -> Span:
    return Span(count, MANY)


def at_most(count: int) -> Span:
    return Span(0, count)


def one_if(truth: Truth) -> Span:
    return Span(int(truth is True), int(truth is not False))


def summed(spans: Iterable[Span]) -> Span:
    low = high = 0
    for each in spans:
        low, high = low + each.low, high + each.high
    return Span(low, high)


def hull(spans: Iterable[Span]) -> Span:
    """The narrowest span that holds all of these."""
    lows, highs = zip(*spans, strict=True)
    return Span(min(lows), max(highs))


def lows(spans: Mapping[str, Span]) -> dict[str, int]:
    return {colour: each.low for colour, each in spans.items()}


def highs(spans: Mapping[str, Span]) -> dict[str, int]:
    return {colour: each.high for colour, each in spans.items()}


def negate(truth: Truth) -> Truth:
    return None if truth is None else not truth


def all_of(truths: Iterable[Truth]) -> Truth:
    seen = set(truths)
    return False if False in seen else None if None in seen else True


def any_of(truths: Iterable[Truth]) -> Truth:
    return negate(all_of(map(negate, truths)))


def between(worst: bool, best: bool) -> Truth:
    """A test that only gets easier from the worst case to the best, tried at both ends."""
    return worst if worst == best else None
