"""The facts that a message states, gathered from the role of each word."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from itertools import groupby

from ruleqa.engine.gems import GOLD
from ruleqa.reading.amounts import Amount, pair_up
from ruleqa.reading.changes import Changes
from ruleqa.reading.heads import heads_listed
from ruleqa.reading.roles import NO_ROLE
from ruleqa.reading.words import Word

# One of these can be said again, but only the others add up: "3 black cards and I just bought another".
_RESTATED = ("cost", "need", "pile", "left", "short")
_GAINED = ("bonus", "tokens")
_DOUBLE = ("double", "twin")
_PART_OF = frozenset(("including", "counting", "which", "them", "incl"))
_SELF = frozenset(("i", "me", "my", "mine", "im", "ive", "myself"))
YOU = "you"


class Facts:
    def __init__(self, words: Sequence[Word], roles: Sequence[str]) -> None:
        self.words, self.roles = words, roles
        self.changes = Changes(words, roles)
        self.amounts = cache(self._amounts)

    @property
    def follows_up(self) -> bool:
        return any(word.line < 0 for word in self.words)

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
        latest: dict[str, Amount] = {}
        for amount in self.amounts(role):
            colour, count = amount.colour, 1 if amount.count is None else amount.count
            if colour is None or amount.vague:
                continue
            adds = colour in gems and self._adds(role, latest[colour], amount, gems[colour])
            gems[colour], latest[colour] = count + (gems[colour] if adds else 0), amount
        return gems

    def bare(self, role: str) -> list[int]:
        """The numbers given with no colour, from the latest line that has any."""
        amounts = [each for each in self.amounts(role) if each.colour is None and each.count is not None]
        latest = [each for each in amounts if self.words[each.at].line == self.words[amounts[-1].at].line]
        counted = amounts if any(self.changes.is_more(each.at) for each in latest) else latest
        return [amount.count or 0 for amount in counted]

    def total(self, role: str) -> int:
        """All the tokens of a role, without counting twice a total that is also broken down."""
        coloured, bare = sum(self.gems(role).values()), sum(self.bare(role))
        places = self.places(role)
        around = self.words[places[0] : places[-1] + 2] if places else []
        broken_down = bare == coloured > 5 or (bare >= coloured and any(w.text in _PART_OF for w in around))
        return bare if broken_down else bare + coloured

    def number(self, role: str, unnumbered: int | None = None) -> int | None:
        """The count as it last stood, or `unnumbered` when the role is there with none, as in "a noble"."""
        count, earlier = None, None
        for at in self.places(role):
            amount = self.words[at].amount
            if amount is None or self._is_spare(role, at):
                continue
            if role == "reserved" and at > 1 and self.words[at - 1].text in ("level", "tier"):
                count = (count or 0) + 1 if self.words[at - 2].text == "a" else count  # "a level 3"
            elif earlier is None:
                # "A noble, and now another": the first had no number.
                said = any(self.roles[each + 1] != role for each in self.places(role) if each < at)
                count = amount + (said and self.words[at].text == "another")
            elif self.changes.is_more(at) or (role == "reserved" and self.changes.joins(earlier, at)):
                count = (count or 0) + amount
            else:
                count = amount
            earlier = at
        return unnumbered if count is None and self.has(role) else count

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
                listed = [
                    each
                    for each in self.places("p2", "p3", "p4")
                    if self.words[each].line == self.words[at].line
                ]
                return heads_listed(self.words[listed[0] : at + 1]) or int(role[1])
            if amount is not None or role == "others":
                return (amount or 1) + (role == "others")
        return None

    def _adds(self, role: str, earlier: Amount, amount: Amount, so_far: int) -> bool:
        same_line = self.words[earlier.at].line == self.words[amount.at].line
        if role in _RESTATED:
            return amount.count is None and role == "cost" and same_line
        if self.changes.is_more(amount.at):
            return True
        if not same_line:
            return role in _GAINED and self.changes.is_gained(amount.at)
        if self.changes.corrects(earlier.at, amount.at):
            return False
        if role == "double":  # Each colour has one, so it is likelier named twice than owned twice.
            return self.changes.joins(earlier.at, amount.at - 2)
        return amount.count in (None, 1) or amount.count != so_far or role == "theirs"

    def _is_spare(self, role: str, at: int) -> bool:
        """A number that counts no pieces: "another" in "another two", or "two" in "a two-coin card"."""
        after = self.words[at + 1 : at + 4]
        if self.words[at].text == "another":
            return bool(after) and after[0].amount is not None and self.roles[at + 1] == role
        described = role == "goldcard" and any(w.colour == GOLD or "coin" in w.text for w in after[:1])
        return described and self.words[at].text == "2" and all(word.text != "cards" for word in after)

    def _amounts(self, role: str) -> list[Amount]:
        tagged = [at for at, each in enumerate(self.roles) if each != NO_ROLE]
        # In "8 chips, gold included" the eight are not gold.
        included = [at - 1 for at, word in enumerate(self.words) if word.text == "included"]
        tagged = [at for at in tagged if at not in included or self.words[at - 1].amount is not None]
        if role in ("double", "copydouble"):
            tagged = [at for at in tagged if self.roles[at] != role or not self._names_a_double(at)]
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
        """In "two red doubles" the two counts cards, but "x2 red" and "two red gems" describe one."""
        text = self.words[at].text
        near = [word.text for word in self.words[max(0, at - 1) : at + 4]]
        counts = "x" not in near and any(each.startswith((*_DOUBLE, "copies")) for each in near)
        return text.startswith(_DOUBLE) or text == "twice" or (text == "2" and not counts)


def _joined(amounts: list[Amount]) -> list[Amount]:
    """A lone colour and a lone number belong together, whatever was said between them."""
    if len(amounts) == 2:
        colour, number = sorted(amounts, key=lambda amount: amount.colour is None)
        if colour.colour and colour.count is None and number.colour is None:
            return [replace(number, colour=colour.colour)]
    return amounts
