"""The facts that a message states, gathered from the role of each word."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from itertools import groupby

from ruleqa.reading.amounts import Amount, pair_up
from ruleqa.reading.roles import NO_ROLE
from ruleqa.reading.words import Word

# One of these can be said again, but only the others add up: "3 black cards and I just bought another".
_RESTATED = ("cost", "need", "pile", "left", "short")
_MORE = frozenset(("another", "more", "extra", "too", "also", "plus", "additional", "add", "added", "gained"))
_PART_OF = frozenset(("including", "counting", "which", "them", "incl"))
_SELF = frozenset(("i", "me", "my", "mine", "im", "ive", "myself"))
YOU = "you"


class Facts:
    def __init__(self, words: Sequence[Word], roles: Sequence[str]) -> None:
        self.words, self.roles = words, roles
        self.amounts = cache(self._amounts)

    def has(self, *roles: str) -> bool:
        return any(role in self.roles for role in roles)

    def says(self, *texts: str) -> bool:
        return any(word.text in texts for word in self.words)

    def places(self, *roles: str) -> list[int]:
        return [at for at, role in enumerate(self.roles) if role in roles]

    def only(self, start: int, end: int) -> "Facts":
        """The facts stated by the words from `start` up to `end`."""
        return Facts(
            self.words, [role if start <= at < end else NO_ROLE for at, role in enumerate(self.roles)]
        )

    def colours(self, *roles: str) -> list[str]:
        named = (amount.colour for role in roles for amount in self.amounts(role))
        return list(dict.fromkeys(colour for colour in named if colour))

    def vague(self, role: str) -> bool:
        return any(amount.vague for amount in self.amounts(role))

    def gems(self, role: str) -> dict[str, int]:
        """Counts by colour. A colour named with no number is one; a later line corrects an earlier."""
        gems: dict[str, int] = {}
        lines: dict[str, int] = {}
        for amount in self.amounts(role):
            colour, count = amount.colour, 1 if amount.count is None else amount.count
            if colour is None or amount.vague:
                continue
            line = self.words[amount.at].line
            if role in _RESTATED:
                adds = amount.count is None and role == "cost" and lines.get(colour) == line
            elif lines.get(colour, line) != line:
                adds = self._is_more(amount.at)
            else:
                adds = count != gems.get(colour) or count == 1 or role == "theirs" or self._is_more(amount.at)
            gems[colour], lines[colour] = count + (gems.get(colour, 0) if adds else 0), line
        return gems

    def bare(self, role: str) -> list[int]:
        """The numbers given with no colour, from the latest line that has any."""
        amounts = [each for each in self.amounts(role) if each.colour is None and each.count is not None]
        latest = [each for each in amounts if self.words[each.at].line == self.words[amounts[-1].at].line]
        counted = amounts if any(self._is_more(each.at) for each in latest) else latest
        return [amount.count or 0 for amount in counted]

    def total(self, role: str) -> int:
        """All the tokens of a role, without counting twice a total that is also broken down."""
        coloured, bare = sum(self.gems(role).values()), sum(self.bare(role))
        places = self.places(role)
        around = self.words[places[0] : places[-1] + 2] if places else []
        broken_down = bare == coloured > 5 or (bare >= coloured and any(w.text in _PART_OF for w in around))
        return bare if broken_down else bare + coloured

    def number(self, role: str, unnumbered: int | None = None) -> int | None:
        """The last number given, or `unnumbered` when the role is there with none, as in "a noble"."""
        numbers = [(at, amount) for at in self.places(role) if (amount := self.words[at].amount) is not None]
        if len(numbers) > 1 and self._is_more(numbers[-1][0]):
            return numbers[-2][1] + numbers[-1][1]
        return numbers[-1][1] if numbers else unnumbered if self.has(role) else None

    def points(self, role: str) -> int | None:
        """A sum of parts, in which "two 3-pointers" and "two cards worth 3 each" are six."""
        texts = [word.text for word in self.words] + ["", ""]
        parts: list[tuple[int, int]] = []
        for at in self.places(role):
            value = self.words[at].amount
            if value is None:
                continue
            after = texts[at + 1 : at + 3]
            several = after[0] == "pointers" or "each" in after or "apiece" in after
            several = several or (after[1] == "cards" and bool(parts) and parts[-1][0] == at - 1)
            if several and parts and at - parts[-1][0] <= 3 and "and" not in texts[parts[-1][0] : at]:
                value *= parts.pop()[1]
            parts.append((at, value))
        return sum(value for _, value in parts) if parts else 0 if self.has(role) else None

    def name(self, at: int) -> str:
        return YOU if self.words[at].text in _SELF else self.words[at].typed.capitalize()

    def players(self) -> int | None:
        for at in reversed(self.places("players", "others", "p2", "p3", "p4")):
            role, amount = self.roles[at], self.words[at].amount
            if role in ("p2", "p3", "p4"):
                return int(role[1])
            if amount is not None or role == "others":
                return (amount or 1) + (role == "others")
        return None

    def _is_more(self, at: int) -> bool:
        return any(
            word.text in _MORE
            for word in self.words[max(0, at - 3) : at + 3]
            if word.line == self.words[at].line
        )

    def _amounts(self, role: str) -> list[Amount]:
        tagged = [at for at, each in enumerate(self.roles) if each != NO_ROLE]
        if role == "double":
            tagged = [at for at in tagged if not self._names_a_double(at)]
        amounts: list[Amount] = []
        for (each, _), run in groupby(tagged, lambda at: (self.roles[at], self.words[at].line)):
            if each == role:
                amounts += pair_up(self.words, list(run), articles=role not in ("pile", "left"))
        if role in ("pile", "left", "take"):
            return _joined(amounts)
        # A later line may correct just the colour of a number given before, or just its number.
        earlier = [each for each in amounts[:-1] if each.colour is None or each.count is None]
        if len(earlier) == 1 and self.words[earlier[0].at].line < self.words[amounts[-1].at].line:
            pair = [earlier[0], amounts[-1]]
            return [each for each in amounts if each not in pair] + _joined(pair)
        return amounts

    def _names_a_double(self, at: int) -> bool:
        near = [word.text for word in self.words[max(0, at - 1) : at + 2]]
        return self.words[at].text.startswith("double") or (self.words[at].text == "2" and "x" in near)


def _joined(amounts: list[Amount]) -> list[Amount]:
    """A lone colour and a lone number belong together, whatever was said between them."""
    if len(amounts) == 2:
        colour, number = sorted(amounts, key=lambda amount: amount.colour is None)
        if colour.colour and colour.count is None and number.colour is None:
            return [replace(number, colour=colour.colour)]
    return amounts
