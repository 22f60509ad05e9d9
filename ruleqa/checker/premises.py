"""Why a stated position cannot arise."""

import re

from ruleqa.checker.clauses import clause_of, text_of
from ruleqa.checker.finding import Finding, impossible
from ruleqa.checker.holdings import CARD_ROLES, coloured, most_reserved, strongholds_elsewhere
from ruleqa.engine.components import components
from ruleqa.engine.gems import GOLD, TOKEN_COLOURS
from ruleqa.engine.impossible import impossibilities
from ruleqa.engine.limits import GOLD_TOKENS, POSTS, STRONGHOLDS
from ruleqa.engine.pieces import SOME_CARD, Card
from ruleqa.engine.position import Position
from ruleqa.engine.spans import Count, at_least
from ruleqa.engine.table import PLAYER_COUNTS
from ruleqa.reading.facts import Facts
from ruleqa.reading.lexicon import ORDINALS
from ruleqa.reading.reader import Question

_OTHER_CARD = Card("another card", {})
_CARD_WORTH = re.compile(r"\b(?:a|this|that) (?:level|tier|lvl) (one|[123])(?: card)? worth$")
_ONE_PLAYERS = re.compile(r"\b(my|his|her|own)\b")


def contradiction(question: Question) -> Finding | None:
    """Why the stated facts cannot arise, if they cannot."""
    facts, table = question.facts, question.table
    if any((facts.words[at].amount or 0) < 0 for at, role in enumerate(facts.roles) if role != "-"):
        return impossible("Nothing in Splendor is counted in negative numbers.", "B8")
    if facts.players() not in (None, *PLAYER_COUNTS):
        return impossible(f"Splendor is for 2 to 4 players, not {facts.players()}.", "B1")
    if fault := _unprinted_points(facts):
        return fault
    ordinal = any(facts.words[at].text in ORDINALS for at in facts.places("otherposts"))
    others = (facts.number("otherposts") or 0) + bool(question.matter.computed and not ordinal)
    if (held := max(facts.number("posts") or 0, others)) > POSTS:
        return impossible(f"There are only {POSTS} posts to gain, not {held}.", "T4")
    orient, strongholds = "orient" in table.modules, "strongholds" in table.modules
    if strongholds and question.matter.computed and (held := _numbered_stronghold(facts)) > STRONGHOLDS:
        return impossible(f"Each player has only {STRONGHOLDS} strongholds, not {held}.", "S1")
    own = {SOME_CARD: facts.number("mine") or 0, _OTHER_CARD: strongholds_elsewhere(facts)}
    position = Position(
        table,
        supply=_at_least({**facts.gems("left"), **facts.gems("pile")}),
        tokens=_at_least(facts.gems("tokens") or _bare_gold(facts, "tokens", "theirs")),
        opponent_tokens=_at_least(facts.gems("theirs") or _bare_gold(facts, "theirs", "tokens")),
        reserved_count=most_reserved(facts),
        nobles_held=facts.number("nobles", 1),
        bonuses=_at_least(facts.gems("bonus")),
        doubles=coloured(facts, "double", facts.colours("which", *CARD_ROLES)) if orient else {},
        gold_cards=facts.number("goldcard") or 0 if orient else 0,
        own_strongholds=own if strongholds and facts.has("mine", "elsewhere") else None,
        opposing_strongholds={Card("that card", {}): facts.number("enemy") or 0} if strongholds else None,
    )
    # Going over ten is the limit's business, and is judged there.
    faults = [fault for fault in impossibilities(position, mid_turn=True) if fault.passages != ("B25",)]
    return impossible(faults[0].reason, *faults[0].passages) if faults else None


def _unprinted_points(facts: Facts) -> Finding | None:
    """As in "I bought a level 1 card worth 4 points". No Orient card is worth more than a base one."""
    for at in facts.places("points"):
        if not (level := _CARD_WORTH.search(text_of(facts, range(max(0, at - 5), at)))):
            continue
        number = int(level[1].replace("one", "1"))
        cards = [card for card in components().cards.values() if card.deck and card.deck.level == number]
        most, points = max(card.points for card in cards), facts.words[at].amount or 0
        if points > most:
            return impossible(f"A level {number} card is worth {most} at most, not {points}.", "K-cards")
    return None


def _bare_gold(facts: Facts, role: str, other: str) -> dict[str, int]:
    """In "I hold four gold and he holds three", his three are gold."""
    only_gold = {word.colour for word in facts.words if word.colour} == {GOLD} and not facts.bare(other)
    counted_as_gold = only_gold and not facts.says("tokens", "chips", "gems", "cards")
    if role == "tokens":  # "I hold 9" is a whole hand.
        counted_as_gold = counted_as_gold and facts.has(other) and sum(facts.bare(role)) <= GOLD_TOKENS
    return {GOLD: sum(facts.bare(role))} if counted_as_gold and facts.bare(role) else {}


def _at_least(gems: dict[str, int]) -> dict[str, Count]:
    return {colour: at_least(gems[colour]) for colour in TOKEN_COLOURS if colour in gems}


def _numbered_stronghold(facts: Facts) -> int:
    """The four of "my fourth stronghold", which says how many one player has wherever they stand."""
    return max(
        (
            ORDINALS[word.text]
            for at, word in enumerate(facts.words[:-1])
            if word.text in ORDINALS
            and (
                facts.roles[at] in ("mine", "adding", "elsewhere", "enemy")
                or facts.words[at + 1].text == "stronghold"
                and _ONE_PLAYERS.search(text_of(facts, clause_of(facts, at)))
            )
        ),
        default=0,
    )
