"""Everything that follows from a position, kept up to date as a turn is played on it."""

from collections.abc import Mapping

from ruleqa.engine.components import DECK_SIZES
from ruleqa.engine.gems import COLOURS
from ruleqa.engine.limits import RESERVE_LIMIT, STRONGHOLDS, decks_in_play, face_up
from ruleqa.engine.pieces import SOME_CARD, Bought, Card, Deck, Power
from ruleqa.engine.position import Position
from ruleqa.engine.requirements import discount, double_counts_as
from ruleqa.engine.spans import MANY, NONE, Count, Span, Truth, span, summed
from ruleqa.engine.token_counts import count_tokens


def tally(cards: list[Bought], colour: str) -> tuple[int, int, int]:
    """The singles, doubles and copies of one colour."""
    owned = [bought.card for bought in cards if bought.colour == colour]
    doubles, copies = sum(card.kind == "double" for card in owned), sum(card.copies for card in owned)
    return len(owned) - doubles - copies, doubles, copies


class Garrisons:
    """One side's strongholds, by card."""

    def __init__(self, stated: Mapping[Card, Count] | None) -> None:
        self.on = {card: span(count).within(0, STRONGHOLDS) for card, count in (stated or {}).items()}
        self.elsewhere = Span(0, STRONGHOLDS) if stated is None else NONE

    def __getitem__(self, card: Card) -> Span:
        return self.on.get(card, self.elsewhere)

    def placed(self) -> Span:
        return summed([*self.on.values(), self.elsewhere])


class Knowledge:
    """Each count as a span. What a module would add is absent, not unknown, when it is not in play."""

    def __init__(self, position: Position, mid_turn: bool = False) -> None:
        self.table = table = position.table
        tokens = count_tokens(position, mid_turn)
        self.supply, self.tokens, self.token_total = tokens.supply, tokens.held, tokens.total
        self.token_faults = tokens.faults

        self.decks = {
            deck: span(position.decks.get(deck)).within(0, DECK_SIZES[deck] - face_up(deck))
            for deck in decks_in_play(table)
        }
        self.display = None if position.display is None else list(position.display)
        self.reserved = None if position.reserved is None else list(position.reserved)
        count = position.reserved_count if self.reserved is None else len(self.reserved)
        self.reserved_count = span(count).within(0, RESERVE_LIMIT)
        if self.reserved_count == NONE:
            self.reserved = []
        self.taken: set[Card] = set()
        self.refilled: Deck | None = None

        self.points = span(position.points)
        cities, orient = "cities" in table.modules, "orient" in table.modules
        self.nobles = [] if cities else None if position.nobles is None else list(position.nobles)
        self.nobles_held = NONE if cities else span(position.nobles_held)
        reservable = orient and table.edition == 2017 and not cities
        aside = position.reserved_nobles if reservable else ()
        self.reserved_nobles = None if aside is None else list(aside)
        self.cities = None if position.cities is None else list(position.cities)
        posts = position.posts if "trading_posts" in table.modules else ()
        self.posts = None if posts is None else set(posts)

        self._count_cards(position, orient)

        strongholds = "strongholds" in table.modules
        self.own = Garrisons(position.own_strongholds if strongholds else {})
        self.opposing = Garrisons(position.opposing_strongholds if strongholds else {})
        # Two players' strongholds never share a card (S4).
        for side, other in ((self.own, self.opposing), (self.opposing, self.own)):
            other.on.update({card: NONE for card, count in side.on.items() if count.low})

    def _count_cards(self, position: Position, orient: bool) -> None:
        self.cards = None if position.cards is None else list(position.cards)
        self.bonuses: dict[str, Span] = {}
        self.doubles: dict[str, Span] = {}
        self.copies: dict[str, Span] = {}
        self.counts: dict[str, Span] = {}  # toward nobles, cities, posts and discards
        self.disputed_bonuses = dict.fromkeys(COLOURS, NONE)
        self.copied_doubles = dict(position.copied_doubles)
        uncounted = 2 - double_counts_as(self.table.edition)
        for colour in COLOURS:
            if self.cards is not None:
                sorts = tally(self.cards, colour)
                bonuses, doubles, copies = span(discount(*sorts)), span(sorts[1]), span(sorts[2])
                if doubles.low and not sorts[0]:  # the copies had nothing else to pair with
                    self.copied_doubles[colour] = copies.low
            elif orient:
                bonuses = span(position.bonuses.get(colour))
                doubles = span(position.doubles.get(colour))
                copies = span(position.copies.get(colour))
                bonuses = bonuses.within(discount(0, doubles.low, copies.low), MANY)
                doubles = doubles.within(0, min(1, (bonuses.high - copies.low) // 2))
                # A copy needs another card of its colour, and is discarded ahead of it (O9, O24).
                copies = copies.within(0, max(copies.low, bonuses.high - max(1, 2 * doubles.low)))
            else:
                bonuses, doubles, copies = span(position.bonuses.get(colour)), NONE, NONE
            self.bonuses[colour], self.doubles[colour], self.copies[colour] = bonuses, doubles, copies
            self.counts[colour] = bonuses.minus(doubles) if uncounted else bonuses
        if self.cards is not None:
            self.gold_cards = span(sum(bought.card.kind == "gold" for bought in self.cards))
        else:
            self.gold_cards = span(position.gold_cards).within(0, len(COLOURS)) if orient else NONE

    def has_post(self, power: Power) -> Truth:
        return None if self.posts is None else power in self.posts

    def in_reserve(self, card: Card) -> Truth:
        if self.reserved is not None:
            return card in self.reserved
        return False if card in self.taken or (self.display and card in self.display) else None

    def on_display(self, card: Card) -> Truth:
        # A card that nobody described is taken to be face up, unless it is said to be in the reserve.
        if card == SOME_CARD:
            return not (self.reserved and card in self.reserved)
        if card in self.taken or (self.reserved and card in self.reserved):
            return False
        if card.deck is not None and card.deck not in self.decks:
            return False
        if self.display is None:
            return True if self.own[card].low or self.opposing[card].low else None
        if card in self.display:
            return True
        return None if self.refilled and card.deck == self.refilled else False

    def gain_bonus(self, colour: str, bonuses: Count = 1, counts: Count = 1) -> None:
        self.bonuses[colour] = self.bonuses[colour].plus(bonuses)
        self.counts[colour] = self.counts[colour].plus(counts)

    def gain_tokens(self, colour: str, count: Count) -> None:
        self.supply[colour] = self.supply[colour].minus(count)
        self.tokens[colour] = self.tokens[colour].plus(count)
        self.token_total = self.token_total.plus(count)

    def give_tokens(self, colour: str, count: Count) -> None:
        self.supply[colour] = self.supply[colour].plus(count)
        self.tokens[colour] = self.tokens[colour].minus(count)
        self.token_total = self.token_total.minus(count)
