"""The facts that a message states, gathered from the role of each word."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, cached_property, partial
from itertools import groupby, takewhile

from ruleqa.engine.gems import COLOURS, GOLD
from ruleqa.reading.amounts import Amount, all_but, in_each_of_those, one_of_every, pair_up
from ruleqa.reading.changes import Changes
from ruleqa.reading.colouring import colour_understood, in_the_order_of
from ruleqa.reading.heads import heads_listed, heads_named
from ruleqa.reading.lexicon import LEVEL_OF
from ruleqa.reading.roles import NO_ROLE
from ruleqa.reading.words import Word

# One of these can be said again, but only the others add up: "3 black cards and I just bought another".
_RESTATED = ("cost", "need", "pile", "left", "short")
_GAINED = ("bonus", "tokens")
_LISTED = ("bonus", "tokens", "cost", "need", "take", "pile", "empty", "full")
_DOUBLE = ("double", "twin")
_PART_OF = frozenset(("including", "counting", "which", "them", "incl"))
_SELF = frozenset(("i", "me", "my", "mine", "im", "ive", "myself"))
_OUTCOME = frozenset(("so", "now", "making", "makes", "leaves", "down", "were", "only", "just", "."))
_BEING = frozenset(("is", "are", "was", "were", "be", "really", "actually", "its", "theyre", "for", "into"))
_MISCOUNTED = {"tokens": "spent", "bonus": "unowned"}
_OWNED = ("nobles", "rnobles", "goldcard", "reserved", "otherposts")
_DENIALS = frozenset(("no", "not", "never", "without", "dont", "doesnt", "havent", "hasnt", "0"))
_WORTHLESS = frozenset(("zeros", "zeroes", "blanks", "blank", "pointless"))
_HAVING = frozenset(
    ("a", "any", "have", "has", "had", "got", "own", "yet", "single", "been", "visited", "by")
)
_UNCOUNTED = frozenset(("group", "club", "family", "table", "lot", "crew", "gang"))
# A requirement given as "those colours" is the cards just listed.
_AS_LISTED = re.compile(
    r"\b(?:with|shows?|showing|wants?|wanting|needs?|needing|for) "
    r"(?:exactly (?:that|those|these)|(?:those|these) (?:\w+ )?(?:colou?rs|numbers))\b"
)
_POINTLESS = re.compile(r"(?:cards )?(?:without|with no|with 0|0 point|zeros|blanks|pointless)\b")
YOU = "you"


class Facts:
    def __init__(self, words: Sequence[Word], roles: Sequence[str]) -> None:
        self.words, self.roles = words, roles
        self.changes = Changes(words, roles)
        self.amounts = cache(self._amounts)

    @property
    def follows_up(self) -> bool:
        return any(word.line < 0 for word in self.words)

    @cached_property
    def text(self) -> str:
        """All the words, earlier lines included, as the model saw them."""
        return " ".join(word.text for word in self.words)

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
            if colour is None or amount.vague or self._is_stale(role, amount):
                continue
            if moved := self._recoloured(role, amount):
                count, adds = moved, colour in gems
            else:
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
        if role == "level" and (latest := self.places(role)[-1:]) and (named := self._level_named(latest[0])):
            return named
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
            elif self.changes.is_more(at) or self._is_a_second_part(role, earlier, at):
                count = (count or 0) + amount
            else:
                count = amount
            earlier = at
        # "No nobles", and later "a noble".
        last = self.places(role)[-1:]
        superseded = count == 0 and (
            self.words[earlier or 0].line < self.words[last[0]].line
            or (role in _OWNED and NO_ROLE in self.roles[(earlier or 0) + 3 : last[0]])
        )
        if (count is None and last) or (superseded and unnumbered):
            return 0 if unnumbered and role in _OWNED and self.denied(self.places(role)[-1]) else unnumbered
        return count

    def _is_a_second_part(self, role: str, earlier: int, at: int) -> bool:
        """Card counts joined by "and" may be two players', so they add up only when that is plain."""
        if role in ("cards", "rcards"):
            after = " ".join(word.text for word in self.words[at + 1 : at + 5])
            part_of_it = any(word.text in _PART_OF for word in self.words[earlier:at])
            return self.words[at - 1].text == "plus" or bool(_POINTLESS.match(after) and not part_of_it)
        return role == "reserved" and self.changes.joins(earlier, at)

    def _level_named(self, at: int) -> int | None:
        """As in "the middle row", whose last word may be the one that was tagged."""
        tagged = (self.words[p] for p in range(max(0, at - 1), at + 1) if self.roles[p] == self.roles[at])
        return next((LEVEL_OF[word.text] for word in tagged if word.text in LEVEL_OF), None)

    def denied(self, at: int) -> bool:
        """As in "not any noble" or "I don't have a noble"."""
        before = takewhile(lambda word: word.text.isalpha(), reversed(self.words[max(0, at - 6) : at]))
        texts = [word.text for word in before if word.text not in _HAVING]
        return bool(texts) and texts[0] in _DENIALS

    def points(self, role: str) -> int | None:
        """A sum of parts, in which "two 3-pointers" and "two cards worth 3 each" are six."""
        texts = [word.text for word in self.words] + ["", ""]
        parts: list[tuple[int, int]] = []
        for at in self.places(role):
            value = 1 if texts[at : at + 2] == ["a", "point"] else self.words[at].amount
            if value is None:
                continue
            after = texts[at + 1 : at + 3]
            if after[0] in _WORTHLESS:
                continue
            several = after[0] in ("pointers", "s") or "each" in after or "apiece" in after
            several = several or (
                after[1] == "cards" and bool(parts) and texts[parts[-1][0] + 1 : at] in ([], ["of"])
            )
            if several and parts and at - parts[-1][0] <= 3 and "and" not in texts[parts[-1][0] : at]:
                value *= parts.pop()[1]
            parts.append((at, value))
        return sum(value for _, value in parts) if parts else 0 if self.has(role) else None

    def name(self, at: int) -> str:
        return YOU if self.words[at].text in _SELF else self.words[at].typed.capitalize()

    def players(self) -> int | None:
        """The last count given, with those who have left or joined since."""
        count, at = self._head_count()
        if count is None:
            return None
        for role, sign in (("leaving", -1), ("joining", 1)):
            places = [each for each in self.places(role) if not self._is_counted_in(each, at)]
            for _, run in groupby(enumerate(places), lambda pair: pair[1] - pair[0]):
                if (heads := heads_named([self.words[each] for _, each in run])) is None:
                    return None
                count += sign * heads
        return count

    def _is_counted_in(self, change: int, count: int) -> bool:
        """As in "Al left, so we are three". In "one of the four left", the four came first."""
        between = {word.text for word in self.words[change:count]}
        return self.words[change].line < self.words[count].line or bool(between & _OUTCOME)

    def _head_count(self) -> tuple[int | None, int]:
        for at in reversed(self.places("players", "others", "p2", "p3", "p4")):
            role, amount = self.roles[at], self.words[at].amount
            # In "the three of us" the number outranks the model's own count.
            counted = amount and [word.text for word in self.words[at + 1 : at + 3]] == ["of", "us"]
            if role in ("p2", "p3", "p4") and not counted:
                listed = [
                    each
                    for each in self.places("p2", "p3", "p4")
                    if self.words[each].line == self.words[at].line
                ]
                if self.words[at].text in _UNCOUNTED:
                    return None, at
                return heads_listed(self.words[listed[0] : at + 1]) or int(role[1]), at
            if amount is not None or role == "others":
                return (amount or 1) + (role == "others"), at
        return None, 0

    def _is_stale(self, role: str, amount: Amount) -> bool:
        """A colour with no number, from before the line that gives the whole price, is an older topic's."""
        if role not in ("cost", "need") or amount.count is not None:
            return False
        later = [each for each in self.amounts(role) if self.words[each.at].line > self.words[amount.at].line]
        return len({each.colour for each in later if each.colour and each.count}) > 1

    def _recoloured(self, role: str, amount: Amount) -> int:
        """How many change colour in "two of those are really black"; 0 when it is said otherwise."""
        before = [at for at in range(amount.at) if self.roles[at] != NO_ROLE][-1:]
        if not before or self.roles[before[0]] != _MISCOUNTED.get(role) or self.words[amount.at].amount:
            return 0
        between = {word.text for word in self.words[before[0] : amount.at]}
        if self.words[before[0]].line != self.words[amount.at].line or not between & _BEING:
            return 0
        return next((each.count or 1 for each in reversed(self.amounts(_MISCOUNTED[role]))), 1)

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
        if role == "need" and _AS_LISTED.search(self.text) and not self._names_a_requirement():
            return self.amounts("bonus")
        tagged = [at for at, each in enumerate(self.roles) if each != NO_ROLE]
        # In "8 chips, gold included" the eight are not gold.
        included = [at - 1 for at, word in enumerate(self.words) if word.text == "included"]
        tagged = [at for at in tagged if at not in included or self.words[at - 1].amount is not None]
        if role in ("double", "copydouble"):
            tagged = [at for at in tagged if self.roles[at] != role or not self._names_a_double(at)]
        amounts: list[Amount] = []
        for (each, _), run in groupby(tagged, lambda at: (self.roles[at], self.words[at].line)):
            if each == role:
                amounts += self._paired(role, list(run))
        if role in ("pile", "left", "take"):
            return _joined(amounts)
        if role in ("bonus", "double", "copy", "copydouble"):
            amounts = self._coloured_in(role, amounts)
        if role == "need" and len(amounts) > 2 and [each for each in amounts if each.count] == amounts[:1]:
            # "Three blue, green and red" is three of each.
            amounts = [replace(each, count=amounts[0].count) for each in amounts]
        if role in _MISCOUNTED.values():
            # In "one of the 4" the four is the count that is being corrected.
            return _joined([each for each in amounts if not self._is_the_whole(each, amounts)])
        if self.has(_MISCOUNTED.get(role, "")):
            return amounts
        # A later line may correct just the colour of a number given before, or just its number.
        earlier = [each for each in amounts[:-1] if each.colour is None or each.count is None]
        if len(earlier) == 1 and self.words[earlier[0].at].line < self.words[amounts[-1].at].line:
            pair = [earlier[0], amounts[-1]]
            return [each for each in amounts if each not in pair] + _joined(pair)
        return amounts

    def _names_a_requirement(self) -> bool:
        return any(self.words[at].is_quantity for at in self.places("need", "any"))

    def _coloured_in(self, role: str, amounts: list[Amount]) -> list[Amount]:
        if role == "bonus" and self._names_a_requirement():
            amounts = in_the_order_of(self.colours("need"), amounts)
        places, understood = self.places(role), partial(colour_understood, self.words, self.roles)
        if places and not amounts and (colour := understood(places[0]) or understood(places[-1])):
            return [Amount(colour, 1, places[0])]
        return [replace(each, colour=each.colour or understood(each.at)) for each in amounts]

    def _paired(self, role: str, places: list[int]) -> list[Amount]:
        excepted = all_but(self.words, places) if role in _LISTED else []
        if role in _GAINED and (count := in_each_of_those(self.words, places)):
            return [Amount(colour, count, places[0]) for colour in self.colours("cost", "need")]
        amounts = excepted or pair_up(self.words, places, articles=role not in ("pile", "left"))
        if role not in _GAINED:
            return amounts
        if not amounts and one_of_every(self.words, places):
            return [Amount(colour, 1, places[0]) for colour in COLOURS]
        # "I have not got a white card" is none.
        return [
            replace(each, count=0)
            if each.colour and self.words[each.at].colour and self.denied(each.at)
            else each
            for each in amounts
        ]

    def _is_the_whole(self, amount: Amount, amounts: list[Amount]) -> bool:
        before = [word.text for word in self.words[max(0, amount.at - 2) : amount.at]]
        return amount is not amounts[0] and amount.colour is None and "of" in before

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
