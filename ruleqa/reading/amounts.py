"""Pairs the numbers in a run of words with their colours."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

from ruleqa.engine.gems import COLOURS
from ruleqa.reading.lexicon import EACH, VAGUE
from ruleqa.reading.words import Word

_SEPARATORS = frozenset((",", "and", "+", ";", ".", "&", "plus"))
_EXCEPT = frozenset(("but", "except", "bar", "apart", "besides"))
_IN_A_LIST = frozenset(("and", "or", "for", "from", "the"))


@dataclass(frozen=True)
class Amount:
    """So many of a colour, either of which may be unsaid. `vague` is "a few"; `at` is a word's place."""

    colour: str | None
    count: int | None
    at: int
    vague: bool = False


def pair_up(words: Sequence[Word], places: Sequence[int], articles: bool = True) -> list[Amount]:
    """Reads "3 blue and a red", "blue 3, red 1" or "2 each of red and blue" from the words at `places`.

    Without `articles`, "a" is not "one": "a red pile of 3" has three in it.
    """
    parts: list[Amount] = []
    for at in places:
        word = words[at]
        numbered = at + 1 == places[-1] and word.colour and words[at + 1].text.isdecimal()  # "a green 4"
        if word.colour and articles and not numbered and _has_article(words, at, parts):
            parts.append(Amount(word.colour, 1, at))
        elif word.text == "single" and at > 1 and words[at - 2].text == "not":
            parts.append(Amount(None, 0, at))
        elif _counts_nothing(words, at, places, parts):
            continue
        elif word.is_quantity and word.text not in EACH:
            parts.append(Amount(word.colour, word.amount, at, word.text in VAGUE))
    each = [at for at in places if words[at].text in EACH]
    if each and [part.count for part in parts[:-1]] == [1] and _counts_colours(words, parts[-1].at):
        return parts[1:]  # "One each of three colours" is three different.
    half = len(parts) // 2
    if half > 1 and [part.colour is None for part in parts] == [True] * half + [False] * half:
        # "4 and 4, black and white"
        return [Amount(c.colour, n.count, n.at) for n, c in zip(parts[:half], parts[half:], strict=True)]
    colour_first = all((part.colour is None) == (n % 2 == 1) for n, part in enumerate(parts))
    colour_first = colour_first and len(parts) % 2 == 0
    amounts: list[Amount] = []
    while parts:
        part = parts.pop(0)
        if part.colour is None:
            amounts += _from_number(words, part, parts, each, amounts)
        elif (
            part.count is None
            and parts
            and parts[0].colour is None
            and (colour_first or _alone(words, parts))
        ):
            number = parts.pop(0)
            shared = any(at == number.at + 1 for at in each)
            while shared and amounts and amounts[-1].count is None:
                parts.insert(0, Amount(amounts.pop().colour, number.count, part.at))
            amounts.append(Amount(part.colour, number.count, part.at, number.vague))
        else:
            amounts.append(part)
    return amounts


def all_but(words: Sequence[Word], places: Sequence[int]) -> list[Amount]:
    """Reads "two of every colour but black". Empty when the words at `places` are anything else."""
    start = max(0, places[0] - 4)
    texts = [word.text for word in words[start : places[-1] + 5]]
    but = next((start + n for n, text in enumerate(texts) if text in _EXCEPT), None)
    if but is None or not any(word.text in (*EACH, "all") for word in words[max(0, but - 3) : but]):
        return []
    listed = takewhile(lambda word: word.colour or word.text in _IN_A_LIST, words[but + 1 :])
    after = list(listed)
    excepted = {word.colour for word in after if word.colour}
    others = [at for at in places if not but < at <= but + len(after) and words[at].text not in EACH]
    if not excepted or len(others) > 1 or any(at > but or words[at].amount is None for at in others):
        return []
    count = words[others[0]].amount if others else None
    return [Amount(colour, count, places[0]) for colour in COLOURS if colour not in excepted]


def in_each_of_those(words: Sequence[Word], places: Sequence[int]) -> int:
    """The count in "a card in each of those colours". 0 when the words at `places` are anything else."""
    if any(words[at].colour for at in places):
        return 0
    texts = [word.text for word in words]
    for at in range(places[0], places[-1] + 4):
        if texts[at : at + 2] == ["each", "of"] and set(texts[at + 2 : at + 3]) & {"those", "these", "its"}:
            return next((words[place].amount or 0 for place in places if place < at), 1)
    return 0


def one_of_every(words: Sequence[Word], places: Sequence[int]) -> bool:
    """Whether the words at `places` are the "every" of "a card of every colour"."""
    return words[places[0]].text in EACH and "a" in [word.text for word in words[: places[0]][-3:-2]]


def _has_article(words: Sequence[Word], at: int, parts: list[Amount]) -> bool:
    """Whether "a red" is one red. In "a 3 in a red circle" and "a red pair" it is not."""
    before = [word.text for word in words[max(0, at - 2) : at]]
    placed = bool(parts) and parts[-1].colour is None and before[0] in ("in", "on")
    pair = any(word.text == "pair" for word in words[at + 1 : at + 2])
    return before[-1:] in (["a"], ["an"]) and not (placed or pair)


def _counts_nothing(words: Sequence[Word], at: int, places: Sequence[int], parts: list[Amount]) -> bool:
    """The spare number in "two single reds", "a black one", "three level 1 reds" or "another two"."""
    text, follows = words[at].text, bool(parts) and parts[-1].at == at - 1
    if text == "another":
        return at + 1 in places and words[at + 1].amount is not None
    if text == "one" and follows and parts[-1].colour and parts[-1].count is not None:
        after = words[at + 1 : at + 3]
        return not any(word.colour for word in after) or after[0].text in ("a", "an", "and", ",")
    if _counts_colours(words, at) and words[at - 1].text in ("those", "these", "the", "its"):
        return True  # "One in each of those three colours"
    level = bool(parts) and words[at].amount is not None and words[at - 1].text in ("level", "tier")
    return level or (text == "single" and follows)


def _counts_colours(words: Sequence[Word], at: int) -> bool:
    """Whether this is the number in "each of three colours"."""
    after = any(word.text.startswith(("colour", "color", "different")) for word in words[at + 1 : at + 2])
    each = any(word.text in EACH for word in words[max(0, at - 3) : at])
    return after and each and words[at].amount is not None


def _from_number(
    words: Sequence[Word], number: Amount, rest: list[Amount], each: list[int], before: list[Amount]
) -> list[Amount]:
    """What a number that comes first counts. The colours that it uses are taken out of `rest`."""
    bare = 0
    while bare < len(rest) and rest[bare].colour and rest[bare].count is None:
        bare += 1
    end = rest[0].at if rest else len(words)
    spread = any(number.at < at < end or (not before and at < number.at) for at in each)
    spread = spread or (bare > 1 and any(at == rest[bare - 1].at + 1 for at in each))
    if spread and not bare:
        named = {amount.colour for amount in (*before, *rest)}
        return [Amount(colour, number.count, number.at) for colour in COLOURS if colour not in named]
    if not bare:
        return [number]
    if bare > 1 and bare == number.count and not spread and rest[0].at > number.at + 1:
        return []  # "three different: red, green and blue" only counts its own list.
    used = [rest.pop(0) for _ in range(bare if spread or number.count == 0 else 1)]
    return [Amount(part.colour, number.count, number.at, number.vague) for part in used]


def _alone(words: Sequence[Word], parts: list[Amount]) -> bool:
    """Whether the number that comes next has no colour of its own after it."""
    if len(parts) == 1 or parts[1].colour is None or parts[1].count is not None:
        return True
    return any(word.text in _SEPARATORS for word in words[parts[0].at : parts[1].at])
