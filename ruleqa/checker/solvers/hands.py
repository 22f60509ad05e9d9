"""Adds up the tokens of one colour that several people hold, take or put back."""

import re
from dataclasses import dataclass

from ruleqa.checker.clauses import clause_of, sentence_of, text_of
from ruleqa.checker.solvers.people import PRONOUNS, key
from ruleqa.engine.spans import NONE, Span, at_least, span, summed
from ruleqa.engine.table import PLAYER_COUNTS
from ruleqa.reading.amounts import Amount
from ruleqa.reading.facts import YOU, Facts
from ruleqa.reading.roles import NO_ROLE

_RIVALS = r"\b(others|opponents|opps|rivals|every(one|body) else|other players|rest of (them|the table))\b"
_ALL = r"\b(we|weve|us|every(one|body)|(each|every) (player|person))\b"
_PER_PERSON = re.compile(
    r"\bapiece\b|\bper (player|person|head)\b|\bevery(one|body| player| other player)\b|\bboth\b"
    r"|(?<!of )(?<!in )(?<!from )\beach\b(?! (colou?r|gem|pile|of (white|blue|green|red|black)))"
)
# The figure is for all the other hands together, or says what the pile has lost to anybody.
_TOGETHER = re.compile(
    rf"(?<!one of the )(?<!one of my ){_RIVALS}|\b(between|altogether|total|in all|combined|hands|the rest)\b"
    r"|(?<!one of )\b(they|theyve|them|their|theirs)\b"
    r"|\b(a?round the table|so far|been taken|(is|are) (already )?(out|gone|taken|missing)|down by)\b"
)
_HAS_NONE = re.compile(r"(?:\b([a-z]+) (?:and|n|&) )?\b([a-z]+) (?:has|have|had|holds?|held)$")
_MOST_OF_A_COLOUR = 4  # A larger number is likelier to be a whole hand.
_A_HAND = ("tokens", "chips", "gems", "in all", "total")
_IN_THE_BANK = r"\b(in|on) (the )?(bank|supply|pile|stack|middle)\b"
# Each says in its own way that the tokens not mentioned are in the supply.
_NO_MORE = re.compile(
    r"\b(nobody|no ?one|none of (the|us|them))\b[a-z ]*\b(else|any|others|rest|has|holds|touched)\b"
    rf"|\b(rest|others?|else|remainder)\b[a-z ]{{0,24}}{_IN_THE_BANK}|{_IN_THE_BANK} (apart|except|but for)"
    r"|\bonly (one|player|person)s? (with|who|holding|to)\b|\bonly \w+ (has|have|holds?|out)\b"
    r"|\bonly [\w ]{0,24}(out of the (bank|supply)|in \w+ hands?)\b|\b(took|taken) only\b"
    r"|\b(others|other \d|rest|else)( of us)? (has|have|had|holds?|held) (none|nothing|no)\b"
)


@dataclass(frozen=True)
class Tally:
    """So many tokens, among at least so many people."""

    tokens: Span
    people: int


@dataclass(frozen=True)
class Hands:
    """`whole` is whether the other players hold no more than was said."""

    own: Span | None
    others: Span
    whole: bool

    @property
    def least(self) -> int:
        return (self.own or NONE).low + self.others.low

    @property
    def exact(self) -> bool:
        return self.whole and self.others.exact and (self.own or NONE).exact


def hands(facts: Facts, colour: str, players: int | None, bare: tuple[str, ...] = ("theirs",)) -> Hands:
    """Who holds this colour. A number with no colour counts under the roles in `bare`."""
    own, others = (tally(facts, role, colour, players, role in bare) for role in ("tokens", "theirs"))
    places = [each.at for each in _standing(facts, "theirs", colour, "theirs" in bare)]
    # A player who lists every other hand and not their own is taken to hold none.
    seen = others.people + _empty_handed(facts) + max(1, own.people) >= (players or max(PLAYER_COUNTS))
    together = any(_TOGETHER.search(text_of(facts, _about(facts, at))) for at in places)
    whole = seen or together or nobody_else(facts)
    return Hands(own.tokens if own.people else None, others.tokens, whole)


def _empty_handed(facts: Facts) -> int:
    """How many other players are said to have none, where the "none" carries no role."""
    ends = (at for at, word in enumerate(facts.words) if word.text == "none" and facts.roles[at] == NO_ROLE)
    said = (_HAS_NONE.search(text_of(facts, range(max(0, at - 4), at))) for at in ends)
    return sum(name not in (None, "i", "me") for match in said if match for name in match.groups())


def _about(facts: Facts, at: int) -> list[int]:
    """The words of the sentence that can speak of this figure, and not of the take or the table."""
    sentence = sentence_of(facts, at)
    elsewhere = {
        place
        for other in facts.places("take", "same", "players", "others")
        if other in sentence and at not in clause_of(facts, other)
        for place in clause_of(facts, other)
    }
    return [place for place in sentence if place not in elsewhere]


def bare_roles(facts: Facts) -> tuple[str, ...]:
    """Whose plain numbers count one colour. The player's do in "Fay has two, Gus two and I have one"."""
    own = [each for each in facts.amounts("tokens") if each.colour is None]
    as_theirs = facts.has("theirs") and not facts.gems("tokens") and not facts.has("return")
    whole_hand = any(
        (each.count or 0) > _MOST_OF_A_COLOUR or text_of(facts, clause_of(facts, each.at)).endswith(_A_HAND)
        for each in own
    )
    return ("theirs", "tokens") if own and as_theirs and not whole_hand else ("theirs",)


def nobody_else(facts: Facts) -> bool:
    """Whether the words say that every token not mentioned is in the supply."""
    return bool(_NO_MORE.search(facts.text))


def tally(facts: Facts, role: str, colour: str, players: int | None, bare: bool = True) -> Tally:
    amounts = _standing(facts, role, colour, bare)
    if role == "tokens" and not any(_people(facts, each.at, role, players).low > 1 for each in amounts):
        # One hand, whose count may be restated.
        count = facts.gems(role).get(colour, sum(facts.bare(role)) * bare)
        vague = any(each.vague for each in amounts)
        return Tally(at_least(max(1, count)) if vague else span(count), int(bool(amounts)))
    if bare and role in ("drawn", "restocked") and facts.has(role) and not facts.amounts(role):
        # "She takes it" is one, and "they take them" is more.
        one = any(facts.words[at].text in ("it", "that", "last") for at in facts.places(role))
        return Tally(span(1) if one else at_least(1), 1)
    parts, people = [], 0
    for each in amounts:
        among, count = _people(facts, each.at, role, players), 1 if each.count is None else each.count
        parts.append(at_least(1) if each.vague else Span(count * among.low, count * among.high))
        people += among.low
    return Tally(summed(parts), people)


def _standing(facts: Facts, role: str, colour: str, bare: bool) -> list[Amount]:
    """The amounts that nothing later takes the place of."""
    standing: list[Amount] = []
    for each in facts.amounts(role):
        if each.colour != colour and not (bare and each.colour is None):
            continue
        if standing and not facts.changes.is_more(each.at):
            standing = _still_standing(facts, standing, each)
        standing.append(each)
    return standing


def _still_standing(facts: Facts, earlier: list[Amount], amount: Amount) -> list[Amount]:
    line, holder = facts.words[amount.at].line, _holder(facts, amount.at)
    if facts.words[earlier[-1].at].line == line:
        near = max(earlier[-1].at, amount.at - 4)
        return earlier[:-1] if facts.changes.corrects(near, amount.at) and not holder else earlier
    holders = [_holder(facts, each.at) for each in earlier]
    if holder and holder in holders:
        return [each for each, name in zip(earlier, holders, strict=True) if name != holder]
    before = [facts.words[at].text for at in clause_of(facts, amount.at) if at < amount.at]
    further = (holder and any(holders)) or "then" in before or before[-1:] == ["other"]
    return earlier if further else []


def _holder(facts: Facts, at: int) -> str | None:
    """The name that the amount is said of, where a capital or a verb marks it as one."""
    for each in reversed([place for place in clause_of(facts, at) if place < at]):
        word, verb = facts.words[each], facts.words[each + 1].text
        if word.text in PRONOUNS or facts.roles[each] != NO_ROLE:
            return None
        opens = each == sentence_of(facts, each).start
        acts = verb in ("has", "had", "holds", "takes", "took", "pays", "paid", "returns", "spends")
        if facts.name(each) == YOU or (word.typed.istitle() and not opens) or acts:
            return key(facts, each)
    return None


def _people(facts: Facts, at: int, role: str, players: int | None) -> Span:
    """How many people the amount is said of: more than one only with "each", "both" and the like."""
    clause = clause_of(facts, at)
    spoken = text_of(facts, [place for place in clause if (facts.words[place].text, place) != ("both", at)])
    # In "both reserve, and two go" the two is the sum.
    summed_up = facts.words[at - 1].text in ("and", "so") or re.search(
        r"\b(between|total|altogether)\b", spoken
    )
    if summed_up or not _PER_PERSON.search(spoken):
        return span(1)
    start = sentence_of(facts, at).start
    start = max(
        [start, *(place + 1 for place in range(start, clause.start) if facts.roles[place] != NO_ROLE)]
    )
    subject = [place for place in range(start, at) if facts.roles[place] in (NO_ROLE, "others", "players")]
    near = [place for place in subject if place in clause]
    if counts := [count for place in near if (count := facts.words[place].amount or 0) > 1]:
        return span(counts[-1])
    table = span(players) if players else Span(min(PLAYER_COUNTS), max(PLAYER_COUNTS))
    if re.search(_RIVALS, text_of(facts, near)):
        return table.minus(1)
    if "both" in spoken.split():
        return span(2)
    if re.search(_ALL, text_of(facts, near)):
        return table
    if listed := re.search(r"((?:\b\w+ , )*)(my |the )?\w+ (and|&|\+) \w", text_of(facts, subject)):
        names = [place for place in subject if place < clause.start and facts.words[place].typed.istitle()]
        return span(2 + min(listed[1].count(","), len(names)))
    return Span(2, max(2, table.high - (role == "theirs")))
