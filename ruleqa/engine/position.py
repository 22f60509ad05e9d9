"""What the player to move is known to see."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Final, Literal

from ruleqa.engine.gems import COLOURS, Gems, complete
from ruleqa.engine.pieces import Bought, Card, City, Deck, Noble, Power
from ruleqa.engine.spans import Count
from ruleqa.engine.table import Table

FULL: Final = "full"
Counts = Mapping[str, Count]


@dataclass(frozen=True)
class Position:
    """The stated facts. None is unknown, and so is a colour or a deck left out of its table.

    `gems.complete` fills in zeros. Any count may be a `Span`, such as `at_least(1)`.
    """

    table: Table = Table()
    supply: Mapping[str, Count | Literal["full"]] = field(default_factory=dict)
    decks: Mapping[Deck, Count] = field(default_factory=dict)
    display: Sequence[Card] | None = None
    nobles: Sequence[Noble] | None = None
    cities: Sequence[City] | None = None
    opponent_tokens: Counts = field(default_factory=dict)  # all opponents together

    tokens: Counts = field(default_factory=dict)
    token_total: Count | None = None
    bonuses: Counts = field(default_factory=dict)  # the discount: a double is two, a copy is one
    reserved: Sequence[Card] | None = None
    reserved_count: Count | None = None
    points: Count | None = None
    nobles_held: Count | None = None
    cards: Sequence[Bought] | None = None  # settles bonuses, doubles, copies and gold cards at once

    posts: Collection[Power] | None = None

    doubles: Counts = field(default_factory=dict)
    copies: Counts = field(default_factory=dict)
    copied_doubles: Gems = field(default_factory=dict)  # a note on `bonuses`, so left out means none
    gold_cards: Count | None = None
    reserved_nobles: Sequence[Noble] | None = None

    # By card. In a table that is given, a card left out has none.
    own_strongholds: Mapping[Card, Count] | None = None
    opposing_strongholds: Mapping[Card, Count] | None = None

    def without_unstated_extras(self) -> "Position":
        """Take posts, Orient holdings and strongholds that nobody mentioned to be absent."""
        absent = replace(
            self,
            posts=self.posts or (),
            reserved_nobles=self.reserved_nobles or (),
            own_strongholds=self.own_strongholds or {},
            opposing_strongholds=self.opposing_strongholds or {},
        )
        if self.cards is not None:
            return absent
        none = complete({}, COLOURS)
        return replace(
            absent,
            doubles={**none, **self.doubles},
            copies={**none, **self.copied_doubles, **self.copies},
            gold_cards=self.gold_cards or 0,
        )
