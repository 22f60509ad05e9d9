"""Whether a take of gems is legal."""

import re
from collections import Counter
from dataclasses import replace
from typing import Literal

from ruleqa.checker.finding import Finding, from_verdict, missing
from ruleqa.checker.holdings import coloured, posts
from ruleqa.engine.gems import COLOURS, GOLD, counted, listed, minus, total
from ruleqa.engine.judge import judge
from ruleqa.engine.limits import DIFFERENT_GEMS, PAIR_PILE, different_gems_due, pile_size
from ruleqa.engine.position import FULL, Position
from ruleqa.engine.spans import Count, Span, at_least, span
from ruleqa.engine.steps import Move, Return, Take
from ruleqa.engine.table import PLAYER_COUNTS
from ruleqa.reading.facts import Facts
from ruleqa.reading.reader import Question

_Pile = Count | Literal["full"]


def take(question: Question) -> Finding:
    facts = question.facts
    gems = taken(facts)
    if not gems:
        return missing("which gems are taken", "It is three different colours, or two of one.", "B17", "B18")
    supply = _supply(question, gems)
    unsaid = [colour for colour in gems if gems[colour] == 1 and colour not in supply]
    assumed = ["each pile taken from has a token"] * bool(unsaid)
    if set(gems.values()) == {1} and len(gems) < 3 and not facts.has("rest", "colours", "empty"):
        unsaid = [colour for colour in COLOURS if colour not in supply]
        assumed = ["no pile is empty"]
    # One opponent's hand is all of the opponents' only when two play.
    unseen = question.table.players != 2 and not facts.says(
        "between", "altogether", "total", "only", "others"
    )
    position = Position(
        question.table,
        supply={**dict.fromkeys(unsaid, at_least(1)), **supply},
        tokens=_held(facts, gems),
        token_total=facts.total("tokens") if facts.bare("tokens") or _returns(facts) else None,
        opponent_tokens={
            colour: at_least(count) if unseen else count for colour, count in _theirs(facts, gems).items()
        },
        posts=posts(facts) if "trading_posts" in question.table.modules else (),
        nobles=[],
    ).without_unstated_extras()
    move = Move(Take(gems), *([Return(_returned(facts, gems))] if _returns(facts) else []))
    finding = from_verdict(judge(position, move)).assuming(*assumed)
    if finding.status == "impossible":  # What was said outranks what was assumed.
        finding = from_verdict(judge(replace(position, supply=supply), move))
    finding = replace(
        finding, text=finding.text.replace(" Any tokens above 10 go back at the end of the turn.", "")
    )
    if "trading_posts" in question.table.modules and not posts(facts) and sorted(gems.values()) == [1, 2]:
        finding = finding.assuming("you do not hold the 2 white post")
    if finding.status == "depends" and 2 in gems.values():
        most = pile_size(question.table.players or max(PLAYER_COUNTS))
        finding = replace(finding, replies=[f"the pile has {count}" for count in range(2, most + 1)])
    return _unnamed(finding, [colour for colour in gems if not _mentioned(facts, colour)])


def take_options(question: Question) -> Finding:
    facts = question.facts
    if not facts.has("pile", "rest", "colours", "empty", "full"):
        return missing("what is in the supply", "It is three different colours, or two of one.", "B17", "B18")
    which = facts.colours("which")
    asked = which or facts.colours("pile")[:1] or list(COLOURS[:1])
    supply = {**dict.fromkeys(COLOURS, at_least(1)), **_supply(question, dict.fromkeys(asked, 0))}
    position = Position(replace(question.table, modules=frozenset()), supply=supply, nobles=[])
    stocked = [colour for colour in COLOURS if supply[colour] != 0]
    pairs = [c for c in stocked if judge(position, Move(Take({c: 2}))).verdict == "legal"]
    different = different_gems_due(len(stocked))
    text = f"You can take {counted(different, 'token')}, at most one of each colour"
    text += (
        f", or two {listed(pairs, 'or two')}." if pairs else f". A pair needs a pile of {PAIR_PILE} or more."
    )
    most = (
        2
        if which and which[0] in pairs
        else int(which[0] in stocked)
        if which
        else max(different, 2 * bool(pairs))
    )
    cite = ["B21", "B18"] if different < DIFFERENT_GEMS else ["B17", "B18"]
    return Finding(text, cite, None, most)


def taken(facts: Facts) -> dict[str, int]:
    """The gems taken. Where no colour is named, the piles mentioned stand in, and then any others."""
    gems, bare = facts.gems("take") | facts.gems("same"), facts.bare("take")
    if len(gems) == len(COLOURS):  # "One of each" is of the colours that are left.
        left = facts.colours("pile", "rest", "colours") or list(COLOURS[: facts.number("colours")])
        gems = {colour: gems[colour] for colour in left if colour in gems}
    same = facts.bare("same") or [2] * (facts.has("same") and not facts.gems("same"))
    piles = [colour for colour in facts.colours("pile", "left", "full") if colour != GOLD]
    one_pile = len(piles) < 2 and facts.has("pile", "left", "full") and not facts.has("rest", "colours")
    if bare == [2] and not same and one_pile and not set(piles) & set(gems) and not facts.says("different"):
        same, bare = bare, []
    if list(gems.values()) == [1, 1] and not (same or bare or facts.has("rest", "colours")):
        # "One green is left; can I take it with a red and a blue?"
        meant = [colour for colour in _only(piles) if facts.says("it", "that", "last")]
        gems = dict.fromkeys(meant, 1) | gems
    if same and len(gems) == 1 and all(amount.count is None for amount in facts.amounts("take")):
        return (
            dict.fromkeys(gems, same[0]) if not facts.says("and", "plus") else _with(facts, gems, same, piles)
        )
    if gems and sum(bare) == total(gems) and not facts.says("another"):
        bare = []
    return _with(facts, gems, same + [1] * min(sum(bare), len(COLOURS)), piles)


def _with(facts: Facts, gems: dict[str, int], counts: list[int], piles: list[str]) -> dict[str, int]:
    empty = facts.colours("empty")
    others = sorted(COLOURS, key=lambda colour: colour in empty)
    free = [
        c
        for c in dict.fromkeys([*piles, *_only(facts.colours("theirs", "tokens")), *others])
        if c not in (*gems, GOLD)
    ]
    if len(empty) == 1 and counts == [2] and not piles and empty[0] in free:
        free = empty
    return {
        colour: count for colour, count in {**gems, **dict(zip(free, counts, strict=False))}.items() if count
    }


def _only(colours: list[str]) -> list[str]:
    return colours if len(colours) == 1 else []


def _supply(question: Question, gems: dict[str, int]) -> dict[str, _Pile]:
    facts = question.facts
    most_first = sorted(gems, key=lambda colour: -gems[colour])
    supply: dict[str, _Pile] = {}
    if facts.has("full"):
        supply |= dict.fromkeys(facts.colours("full") or most_first, FULL)
    for role in ("pile", "left"):
        stated = {amount.colour: amount for amount in facts.amounts(role) if amount.colour}
        counts = {colour: each.count for colour, each in stated.items() if each.count is not None}
        bare = facts.bare(role)
        counts |= zip([c for c in most_first if c not in counts] or most_first, bare, strict=False)
        supply |= {colour: count + gems.get(colour, 0) * (role == "left") for colour, count in counts.items()}
        supply |= {colour: at_least(1) for colour in stated if colour not in supply}
    if facts.has("empty"):
        supply |= dict.fromkeys(facts.colours("empty") or most_first[:1], 0)
    supply |= _moved(question, supply, most_first)
    stocked = facts.number("colours")
    if stocked is None and facts.has("rest"):
        supply |= dict.fromkeys([c for c in facts.colours("rest") if c not in supply], at_least(1))
        stocked = 0 if any(supply.values()) else len(gems)
    elif stocked is None and len(facts.colours("empty")) > 1:
        stocked = len(COLOURS)
    if stocked is not None:
        for colour in dict.fromkeys([*most_first, *COLOURS]):
            supply.setdefault(colour, at_least(1) if sum(map(bool, supply.values())) < stocked else 0)
    return supply


def _moved(question: Question, supply: dict[str, _Pile], colours: list[str]) -> dict[str, Count]:
    """The piles that tokens have left or rejoined since they were counted."""
    facts, changes = question.facts, Counter[str]()
    for role, sign in (("restocked", 1), ("drawn", -1)):
        moved = coloured(facts, role, facts.colours(role) or colours[:1])
        changes.update({colour: sign * count for colour, count in moved.items()})
    sizes = [pile_size(players) for players in PLAYER_COUNTS if question.table.players in (None, players)]
    piles: dict[str, Count] = {}
    for colour, change in changes.items():
        # Whoever took from a pile that nobody counted left at most a full one, less that.
        before = supply.get(colour, Span(0, max(sizes)))
        was = Span(min(sizes), max(sizes)) if before == "full" else span(before)
        low, high = max(0, was.low + change), max(0, was.high + change)
        piles[colour] = low if low == high else Span(low, high)
    return piles


def _returns(facts: Facts) -> bool:
    return facts.has("return") and facts.has("tokens")


def _returned(facts: Facts, gems: dict[str, int]) -> dict[str, int]:
    """When only a number goes back, any tokens will do."""
    back = facts.gems("return")
    spare = [colour for colour, count in minus(gems, back).items() for _ in range(count)] + list(COLOURS)
    for colour in spare[: facts.total("return") - total(back)]:
        back[colour] = back.get(colour, 0) + 1
    return back


def _held(facts: Facts, gems: dict[str, int]) -> dict[str, Count]:
    held: dict[str, Count] = {**dict.fromkeys(_theirs(facts, gems), 0), **facts.gems("tokens")}
    if _returns(facts) and facts.bare("tokens"):
        return {
            colour: at_least(count) for colour, count in minus(_returned(facts, gems), gems).items()
        } | held
    return held


def _theirs(facts: Facts, gems: dict[str, int]) -> dict[str, int]:
    bare = {max(gems, key=gems.__getitem__): sum(facts.bare("theirs"))} if facts.bare("theirs") else {}
    return bare | facts.gems("theirs")


def _mentioned(facts: Facts, colour: str) -> bool:
    return any(word.colour == colour for word in facts.words)


def _unnamed(finding: Finding, stand_ins: list[str]) -> Finding:
    """Takes the colours that nobody named back out of the engine's words."""
    if not stand_ins:
        return finding
    colour = f"(?:{'|'.join(stand_ins)})"

    def reworded(text: str) -> str:
        text = re.sub(rf"One each of [^.]*{colour}[^.]* makes", "That makes", text)
        text = re.sub(rf"(?<=[0-9o]) {colour}\b(?! pile| token)", " of one colour", text)
        return re.sub(rf" {colour}\b", "", text)

    return replace(finding, text=reworded(finding.text), needs=list(map(reworded, finding.needs)), sums=())
