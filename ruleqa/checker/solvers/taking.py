"""Whether a take of gems is legal."""

import re
from dataclasses import replace

from ruleqa.checker.finding import Finding, from_verdict, missing
from ruleqa.checker.holdings import posts
from ruleqa.checker.solvers.figures import is_range
from ruleqa.checker.solvers.supply import Pile, named_piles, pile_counts, supply_of
from ruleqa.engine.gems import COLOURS, GOLD, counted, listed, minus, total
from ruleqa.engine.judge import judge
from ruleqa.engine.limits import DIFFERENT_GEMS, PAIR_PILE, different_gems_due, pile_size
from ruleqa.engine.position import Position
from ruleqa.engine.spans import Count, at_least
from ruleqa.engine.steps import Move, Return, Take
from ruleqa.engine.table import PLAYER_COUNTS
from ruleqa.reading.facts import Facts
from ruleqa.reading.reader import Question
from ruleqa.reading.roles import NO_ROLE

_TAKES = "It is three different colours, or two of one."
_PAIR = f"A pair needs a pile of {PAIR_PILE} or more."


def take(question: Question) -> Finding:
    facts = question.facts
    gems = taken(facts)
    if not gems or facts.vague("take"):
        return missing("which gems are taken", _TAKES, "B17", "B18")
    supply = supply_of(question, gems)
    if doubt := _doubt(facts, gems):
        return doubt
    unsaid, assumed = _stocked(facts, gems, supply)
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
    finding = from_verdict(judge(position, move))
    if finding.holds is not False or "B22" in finding.cite:
        finding = finding.assuming(*assumed)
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


def _doubt(facts: Facts, gems: dict[str, int]) -> Finding | None:
    """What to ask when the figures do not settle on one pile."""
    colours = sorted(gems, key=lambda colour: -gems[colour])
    before, after = (pile_counts(facts, role, colours) for role in ("pile", "left"))
    if 2 in gems.values() and (is_range(facts, "pile") or is_range(facts, "left")):
        return missing("exactly how many are in the pile", _PAIR, "B18")
    one_line = len({facts.words[at].line for at in facts.places("pile", "left")}) == 1
    if one_line and not facts.has("drawn", "restocked", "return"):
        for colour in gems.keys() & before.keys() & after.keys():
            if before[colour] - gems[colour] != after[colour]:
                rule = f"Taking {gems[colour]} from {before[colour]} does not leave {after[colour]}."
                return missing("how many were in the pile", rule, "B18")
    unnamed = gems[colours[0]] == 2 and colours[0] not in facts.colours("take", "same")
    if (
        unnamed
        and len({count >= PAIR_PILE for c, count in before.items() if c not in (GOLD, *colours[1:])}) > 1
    ):
        return missing("which colour the pair is", _PAIR, "B18")
    return None


def _stocked(facts: Facts, gems: dict[str, int], supply: dict[str, Pile]) -> tuple[list[str], list[str]]:
    """The piles that are taken to have a token, and that assumption in words."""
    short = set(gems.values()) == {1} and len(gems) < DIFFERENT_GEMS
    # Two piles described, and one taken from each: they may well be all that is left.
    maybe_all = len(gems) == 2 and set(facts.colours("pile")) - {GOLD} == set(gems) and not facts.has("full")
    unnamed_empty = facts.has("empty") and not facts.colours("empty")
    if short and not (maybe_all or unnamed_empty):
        unsaid = [colour for colour in COLOURS if colour not in supply]
        return unsaid, [f"no {'other ' * (0 in supply.values())}pile is empty"] * bool(unsaid)
    unsaid = [colour for colour in gems if gems[colour] == 1 and colour not in supply]
    return unsaid, ["each pile taken from has a token"] * bool(unsaid)


def take_options(question: Question) -> Finding:
    facts = question.facts
    if not facts.has("pile", "rest", "colours", "empty", "full"):
        return missing("what is in the supply", _TAKES, "B17", "B18")
    which = facts.colours("which")[-1:]
    if which == [GOLD]:
        return Finding("Gold cannot be taken as a gem; it only comes with a reserved card.", ["B19"], None, 0)
    named = named_piles(facts)
    asked = which or named[:1] or list(COLOURS if facts.has("full") else COLOURS[:1])
    stated = supply_of(question, dict.fromkeys(asked, 0))
    supply = {**dict.fromkeys(COLOURS, at_least(1)), **stated}
    position = Position(replace(question.table, modules=frozenset()), supply=supply, nobles=[])
    stocked = [colour for colour in COLOURS if supply[colour] != 0]
    verdicts = {colour: judge(position, Move(Take({colour: 2}))) for colour in stocked}
    if faults := [verdict for verdict in verdicts.values() if verdict.verdict == "impossible"]:
        return from_verdict(faults[0])
    sure, maybe = (
        [colour for colour in stocked if verdicts[colour].verdict in kinds]
        for kinds in (("legal",), ("legal", "depends"))
    )
    different, third = different_gems_due(len(stocked)), facts.has("postpair") and len(stocked) > 1

    def most(pairs: list[str]) -> int:
        if which:
            return (which[0] in stocked) + (which[0] in pairs)
        return max(different, (2 + third) * bool(pairs))

    if question.stance != "open" and most(sure) != most(maybe):
        return missing(f"how many are in the {which[0] + ' ' if which else ''}pile", _PAIR, "B18")
    if not stocked:
        return Finding("Every gem pile is empty, so there are no gems to take.", ["B21", "B20"], None, 0)
    text = f"You can take {counted(different, 'token')}" + " of different colours" * (different > 1)
    if not sure:
        text += f". {_PAIR}"
    elif len(sure) < len(COLOURS) and all(_mentioned(facts, colour) for colour in sure):
        text += f", or {listed((f'two {colour}' for colour in sure), 'or')}." + f" {_PAIR}" * (sure != maybe)
    else:
        text += f", or two of one colour from a pile of {PAIR_PILE} or more."
    text += " Your post adds a gem of another colour to a pair." * (third and bool(maybe))
    cite = ["B21", "B18"] if different < DIFFERENT_GEMS else ["B17", "B18"]
    assumed = ["the piles not mentioned are not empty"] * (not which and not set(COLOURS) <= set(stated))
    return Finding(text, cite, None, most(sure), assumed=assumed)


def latest_take(facts: Facts) -> Facts:
    """The facts without an earlier take, when "what about" or "instead" puts a whole new one in its place."""
    places = facts.places("take", "same")
    if not places:
        return facts
    line = facts.words[places[-1]].line
    earlier = {at for at in places if facts.words[at].line != line}
    said = {word.text for word in facts.words if word.line == line}
    if not earlier or not said & {"about", "instead", "rather"} or said & {"too", "also", "well", "plus"}:
        return facts
    latest = Facts(facts.words, [NO_ROLE if at in earlier else role for at, role in enumerate(facts.roles)])
    return latest if latest.total("take") + latest.total("same") > 1 else facts


def taken(facts: Facts) -> dict[str, int]:
    """The gems taken. Where no colour is named, the piles mentioned stand in, and then any others."""
    facts = latest_take(facts)
    gems, bare = facts.gems("take") | facts.gems("same"), facts.bare("take")
    if len(gems) == len(COLOURS) and not all(_tagged(facts, colour) for colour in gems):
        gems = {colour: gems[colour] for colour in _each_of(facts) if colour in gems}
    same = facts.bare("same") or [2] * (facts.has("same") and not facts.gems("same"))
    piles = named_piles(facts)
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


def _each_of(facts: Facts) -> list[str]:
    """What "one of each" is of: the piles described, or else those that are left."""
    empty = [*facts.colours("empty"), *(c for c, count in facts.gems("pile").items() if not count)]
    named = [colour for colour in facts.colours("pile", "rest", "colours") if colour not in (GOLD, *empty)]
    left = list(dict.fromkeys([*named, *(colour for colour in COLOURS if colour not in empty)]))
    if (count := facts.number("colours")) is not None:
        return left[:count]
    return named if len(named) > 1 or facts.has("rest") else left


def _with(facts: Facts, gems: dict[str, int], counts: list[int], piles: list[str]) -> dict[str, int]:
    empty = facts.colours("empty")
    others = sorted(COLOURS, key=lambda colour: colour in empty)
    free = [
        c
        for c in dict.fromkeys([*piles, *_only(facts.colours("theirs", "tokens")), *_priced(facts), *others])
        if c not in (*gems, GOLD)
    ]
    if len(empty) == 1 and counts == [2] and not piles and empty[0] in free:
        free = empty
    return {
        colour: count for colour, count in {**gems, **dict(zip(free, counts, strict=False))}.items() if count
    }


def _only(colours: list[str]) -> list[str]:
    return colours if len(colours) == 1 else []


def _priced(facts: Facts) -> list[str]:
    """Gems taken toward a card of one colour are of that colour."""
    return _only(facts.colours("cost", "short"))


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


def _tagged(facts: Facts, colour: str) -> bool:
    return any(facts.words[at].colour == colour for at in facts.places("take", "same"))


def _mentioned(facts: Facts, colour: str) -> bool:
    return any(word.colour == colour for word in facts.words)


def _unnamed(finding: Finding, stand_ins: list[str]) -> Finding:
    """Takes the colours that nobody named back out of the engine's words."""
    colour = f"(?:{'|'.join(stand_ins)})"

    def reworded(text: str) -> str:
        text = re.sub(r"the [a-z, ]+ piles are all empty", "all the other piles are empty", text)
        if not stand_ins:
            return text
        if singles := re.search(r"not (1 \w+(, | and ))+1 \w+\.", text):
            text = text.replace(singles[0], f"not {singles[0].count('1')} different colours.")
        text = re.sub(rf"One each of [^.]*{colour}[^.]* makes", "That makes", text)
        text = re.sub(rf"(?<=[0-9o]) {colour}\b(?! pile| token)", " of one colour", text)
        text = re.sub(r"(of one colour and \d of) one colour", r"\1 another", text)
        return re.sub(rf" {colour}\b", "", text)

    needs, sums = list(map(reworded, finding.needs)), () if stand_ins else finding.sums
    return replace(finding, text=reworded(finding.text), needs=needs, sums=sums)
