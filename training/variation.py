"""Recombines a phrasing into another with the same label: new colours, amounts, synonyms and slips."""

import re
from collections.abc import Sequence
from dataclasses import replace
from random import Random

from ruleqa.corpus.matters import Matter
from ruleqa.engine.gems import COLOURS
from ruleqa.reading.lexicon import SPELLINGS
from ruleqa.reading.roles import NO_ROLE
from ruleqa.reading.words import split_words
from training.phrasings import Phrasing, spans

_SYNONYMS = [
    group.split("|")
    for group in (
        "tokens|chips|coins|counters|pieces|discs",
        "token|chip|coin|counter|piece",
        "gems|stones|jewels",
        "noble|lord|patron|aristocrat|noble tile|nobleman",
        "nobles|lords|patrons|aristocrats|noble tiles",
        "stronghold|tower|castle|fort|fortress",
        "strongholds|towers|castles|forts|fortresses",
        "bank|supply|pool",
        "points|prestige|vp|pts|prestige points|victory points",
        "joker|gold|wild|yellow",
        "jokers|golds|wilds|yellows",
        "level|tier|lvl",
        "buy|purchase",
        "bought|purchased",
        "grab|take|pick up",
        "grabbed|took|picked up",
        "colour|color",
        "colours|colors",
        "allowed|permitted",
        "market|display",
        "opponent|rival",
    )
]
_SYNONYMS_OF = {word: group for group in _SYNONYMS for word in group}
_NAMES = (
    "Ana Ben Cal Dev Eli Fay Gus Hana Ivo Jun Kofi Lena Mia Noor Omar Pia Quinn Rui Sam Tess Uma Vik Wen Xan "
    "Yusuf Zoe Priya Marek Femi Hugo Theo Lucy Greg Helen Jake Sara Tom Kim Leo Nina Raj Ola Bea "
    "Carl Dana Ines "
    "Kurt Lars Milo Nico Otto Paul Rosa Sven Tariq Wanda Yuki Aiko Bram Chidi Dora Emre Freya Gita Igor Joao"
).split()
_GEM_LISTS = ("cost", "bonus", "tokens", "pay", "need", "short")
_HOLDING = re.compile(
    r"\[(?P<role>bonus|tokens) (?P<gems>[^\]]+)\] (?P<noun>card|bonus|token|chip|coin|gem|mine)(?:e?s)?\b"
)
_RANGES = {
    **dict.fromkeys(("cost", "pile", "left", "theirs"), (1, 8)),
    **dict.fromkeys(("bonus", "tokens", "pay", "need", "spent", "any"), (1, 6)),
    **dict.fromkeys(("reserved", "mine", "enemy", "posts", "nobles", "short"), (1, 4)),
    **dict.fromkeys(("points", "rpoints", "claim", "over", "least", "under"), (0, 5)),
    "players": (2, 4),
}
# A post is known by its colours, and a few matters are about the colours themselves.
_FIXED_COLOUR_ROLES = ("postpair", "postgold", "postgem")


def varied(phrasing: Phrasing, matter: Matter, random: Random) -> Phrasing:
    computed = matter.computed
    colours = list(COLOURS)
    if computed or not (matter.modules or matter.id in ("gem-colours", "noble-requirements")):
        random.shuffle(colours)
    swaps = dict(zip(COLOURS, colours, strict=True))
    swaps |= zip(map(str.lower, _NAMES), random.sample(_NAMES, len(_NAMES)), strict=True)
    if matter.usual.status == "out_of_scope":
        swaps = {}

    def vary(text: str) -> str:
        pieces = []
        for role, words in spans(text):
            if role not in _FIXED_COLOUR_ROLES:
                words = _reworded(words, swaps, random) if swaps else words
                if computed and role in _GEM_LISTS and _is_gem_list(words) and random.random() < 0.4:
                    words = _gem_list(role, random)
                elif role in _RANGES and random.random() < 0.5:
                    words = _renumbered(words, _RANGES[role], random)
            pieces.append(words if role == NO_ROLE else f"[{role} {words}]")
        text = "".join(pieces)
        return _itemised(text, named, random) if computed else text

    said = {word.colour for word in split_words(f"{phrasing.earlier} {phrasing.text}")}
    named = [swaps.get(colour, colour) for colour in COLOURS if colour in said]
    return replace(phrasing, text=vary(phrasing.text), earlier=vary(phrasing.earlier))


def mistyped(text: str, random: Random, rate: float) -> str:
    """The text with a letter dropped, doubled, swapped or changed in some longer words."""

    def slip(match: re.Match[str]) -> str:
        word = match[0]
        if random.random() > rate:
            return word
        at = random.randrange(1, len(word) - 1)
        middle = ("", word[at] * 2, random.choice("aeioursnl"))
        swapped = word[:at] + word[at + 1] + word[at] + word[at + 2 :]
        return random.choice([swapped, *(word[:at] + part + word[at + 1 :] for part in middle)])

    return re.sub(r"[A-Za-z]{5,}", slip, text)


def _reworded(text: str, swaps: dict[str, str], random: Random) -> str:
    def swap(match: re.Match[str]) -> str:
        word = match[0].lower()
        if word in _SYNONYMS_OF and random.random() < 0.3:
            return random.choice(_SYNONYMS_OF[word])
        return swaps.get(SPELLINGS.get(word, word), match[0])

    return re.sub(r"[A-Za-z]+", swap, text)


def _itemised(text: str, named: Sequence[str], random: Random) -> str:
    """Holdings with the noun said for each colour, mostly in the colours that the phrasing names."""

    def items(match: re.Match[str]) -> str:
        if not _is_gem_list(match["gems"]) or random.random() > 0.2:
            return match[0]
        colours = named if len(named) > 1 and random.random() < 0.7 else COLOURS
        said = []
        for colour in random.sample(colours, min(len(colours), random.choice((2, 3, 3, 4)))):
            count = random.choice(("1", "one", "a", "2", "2", "3", "4"))
            plural = ("es" if match["noun"] == "bonus" else "s") * (count in ("2", "3", "4"))
            said.append(f"[{match['role']} {count} {colour}] {match['noun']}{plural}")
        return _listed(said, random)

    return _HOLDING.sub(items, text)


def _renumbered(text: str, bounds: tuple[int, int], random: Random) -> str:
    def other(match: re.Match[str]) -> str:
        number = SPELLINGS.get(match[0].lower(), match[0])
        if not number.isdecimal() or number == "0":
            return match[0]
        near = int(number) + random.randint(-2, 2)
        return str(near if int(number) > bounds[1] else random.randint(*bounds))

    return re.sub(r"\b\w+\b", other, text)


def _is_gem_list(text: str) -> bool:
    words = split_words(text)
    plain = all(word.is_quantity or word.text in (",", "and", "a", "an", "+") for word in words)
    return plain and any(word.colour in COLOURS for word in words) and all(word.amount != 0 for word in words)


def _gem_list(role: str, random: Random) -> str:
    colours: Sequence[str] = random.sample(COLOURS, random.choice((1, 1, 2, 2, 2, 3, 3, 4, 5)))
    if role in ("tokens", "pay") and random.random() < 0.4:
        colours = random.sample([*colours, random.choice(("gold", "joker"))], len(colours) + 1)
    counts = [random.choice((1, 1, 1, 2, 2, 2, 3, 3, 4, 5, 6, 7)) for _ in colours]
    style = random.random()
    if style < 0.08 and len(colours) > 1:
        return f"{random.choice(('one', '2', '3'))} each of {', '.join(colours[:-1])} and {colours[-1]}"
    if style < 0.16:
        items = [f"{colour} {count}" for colour, count in zip(colours, counts, strict=True)]
    else:
        one = random.choice(("1", "one", "a"))
        items = [f"{one if n == 1 else n} {colour}" for colour, n in zip(colours, counts, strict=True)]
    return _listed(items, random)


def _listed(items: Sequence[str], random: Random) -> str:
    joint, last = random.choice(((" ", " "), (", ", " and "), (", ", ", "), (" + ", " + "), (" ", " and ")))
    return joint.join(items[:-1]) + last + items[-1] if len(items) > 1 else items[0]
