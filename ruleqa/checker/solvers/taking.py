"""Whether a take of gems is legal."""

import re
from dataclasses import replace

from ruleqa.checker.finding import Finding, from_verdict, impossible, missing
from ruleqa.checker.holdings import posts
from ruleqa.checker.solvers.figures import is_range
from ruleqa.checker.solvers.hands import bare_roles, hands, nobody_else, tally
from ruleqa.checker.solvers.supply import Pile, from_hands, named_piles, pile_counts, supply_of
from ruleqa.checker.solvers.taken import taken
from ruleqa.engine.gems import COLOURS, GOLD, counted, in_words, listed, minus, total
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
    own, theirs = _hands(question, gems)
    whole_hand = facts.bare("tokens") and "tokens" not in bare_roles(facts)
    position = Position(
        question.table,
        supply={**dict.fromkeys(unsaid, at_least(1)), **supply},
        tokens=_held(facts, gems, own),
        token_total=facts.total("tokens") if whole_hand or _returns(facts) else None,
        opponent_tokens=theirs,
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
    for colour, count in before.items():
        out, back = (
            tally(facts, role, colour, None, len(before) == 1).tokens for role in ("drawn", "restocked")
        )
        if out.low > count + back.high:
            return impossible(f"Nobody can take {out.low} tokens from a pile of {count + back.high}.", "B20")
    places = facts.places("take", "same")
    if len(places) == 1 and total(gems) == 1 and facts.words[places[0]].is_plural_colour:
        return missing("how many gems are taken", _TAKES, "B17", "B18")
    lines = {facts.words[at].line for at in places if facts.words[at].amount == 2}
    said = {word.text for word in facts.words if word.line == 0}
    if (
        len(lines) > 1
        and total(gems) == 2
        and said & {"next", "after", "well", "too"}
        and not facts.has("drawn")
    ):
        return missing("how many are in the pile by then", _PAIR, "B18")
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
    maybe_all = (
        (len(gems) == 2 or facts.says("only"))
        and set(facts.colours("pile")) - {GOLD} == set(gems)
        and not facts.has("full")
    )
    unnamed_empty = facts.has("empty") and not facts.colours("empty")
    if short and not (maybe_all or unnamed_empty):
        unsaid = [colour for colour in COLOURS if colour not in supply]
        return unsaid, [f"no {'other ' * (0 in supply.values())}pile is empty"] * bool(unsaid)
    unsaid = [colour for colour in gems if gems[colour] == 1 and colour not in supply]
    return unsaid, ["each pile taken from has a token"] * bool(unsaid)


def take_options(question: Question) -> Finding:
    facts = question.facts
    if not facts.has("pile", "rest", "colours", "empty", "full", "theirs"):
        return missing("what is in the supply", _TAKES, "B17", "B18")
    which = facts.colours("which")[-1:]
    if which == [GOLD]:
        return Finding("Gold cannot be taken as a gem; it only comes with a reserved card.", ["B19"], None, 0)
    named = named_piles(facts)
    asked = which or named[:1] or list(COLOURS if facts.has("full") else COLOURS[:1])
    stated = from_hands(question, which) | supply_of(question, dict.fromkeys(asked, 0))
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
    if different < DIFFERENT_GEMS and all(_mentioned(facts, colour) for colour in stocked):
        text = f"You can take one of each colour that is left: {in_words(dict.fromkeys(stocked, 1))}"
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


def _returns(facts: Facts) -> bool:
    return facts.has("return") and facts.has("tokens")


def _returned(facts: Facts, gems: dict[str, int]) -> dict[str, int]:
    """When only a number goes back, any tokens will do."""
    back = facts.gems("return")
    spare = [colour for colour, count in minus(gems, back).items() for _ in range(count)] + list(COLOURS)
    for colour in spare[: facts.total("return") - total(back)]:
        back[colour] = back.get(colour, 0) + 1
    return back


def _held(facts: Facts, gems: dict[str, int], own: dict[str, Count]) -> dict[str, Count]:
    held: dict[str, Count] = {**facts.gems("tokens"), **own}
    if _returns(facts) and facts.bare("tokens"):
        return {
            colour: at_least(count) for colour, count in minus(_returned(facts, gems), gems).items()
        } | held
    return held


def _hands(question: Question, gems: dict[str, int]) -> tuple[dict[str, Count], dict[str, Count]]:
    """What the player and the others hold, in the colours for which that bears on the supply."""
    facts = question.facts
    # A number with no colour is of the colour that led up to it, or else of the one taken most.
    before = facts.words[: min(facts.places("theirs"), default=0)]
    led = [word.colour for word, role in zip(before, facts.roles, strict=False) if role == NO_ROLE]
    most = max(gems, key=lambda colour: (gems[colour], colour in led))
    own: dict[str, Count] = {}
    theirs: dict[str, Count] = {}
    for colour in dict.fromkeys([most, *facts.colours("theirs", "tokens")]):
        held = hands(facts, colour, question.table.players, bare_roles(facts) * (colour == most))
        spoken_of = colour in facts.colours("theirs") or (colour == most and facts.bare("theirs"))
        if spoken_of or (held.whole and held.own is not None and nobody_else(facts)):
            own[colour] = held.own or 0
            theirs[colour] = held.others if held.whole else at_least(held.others.low)
    return own, theirs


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
