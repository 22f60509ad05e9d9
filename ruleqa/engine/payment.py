"""What a card costs a player, and how it can be paid."""

from dataclasses import dataclass, field
from typing import Literal

from ruleqa.engine.gems import GOLD, Gems, counted, in_words, listed, minus, tidy
from ruleqa.engine.limits import GOLD_PER_CARD

Fit = Literal["short", "exact", "over"]


@dataclass(frozen=True)
class Payment:
    """Tokens handed over, gold among them, and Orient gold cards given up."""

    tokens: Gems = field(default_factory=dict, hash=False)
    gold_cards: int = 0

    def __str__(self) -> str:
        parts = [f"{count} {colour}" for colour, count in tidy(self.tokens).items()]
        return listed(parts + [counted(self.gold_cards, "gold card")] * bool(self.gold_cards)) or in_words({})


def net_cost(cost: Gems, bonuses: Gems) -> dict[str, int]:
    """The cost after bonuses. A surplus in one colour does nothing for another (B50, B52)."""
    return minus(cost, bonuses)


def lacking(cost: Gems, bonuses: Gems, tokens: Gems) -> dict[str, int]:
    """What bonuses and gems leave unpaid, before any gold."""
    return minus(net_cost(cost, bonuses), tokens)


def gold_needed(lack: Gems, double_gold: bool = False) -> int:
    """Gold to cover `lack` (B48). With the post, a gold pays for two, but of one colour only (T11)."""
    return sum((count + 1) // 2 if double_gold else count for count in lack.values())


def gold_short(
    cost: Gems, bonuses: Gems, tokens: Gems, double_gold: bool = False, gold_cards: int = 0
) -> int:
    """How much more gold the purchase would take: 0 when the card is affordable."""
    gold = tokens.get(GOLD, 0) + GOLD_PER_CARD * gold_cards
    return max(0, gold_needed(lacking(cost, bonuses, tokens), double_gold) - gold)


def can_afford(
    cost: Gems, bonuses: Gems, tokens: Gems, double_gold: bool = False, gold_cards: int = 0
) -> bool:
    return gold_short(cost, bonuses, tokens, double_gold, gold_cards) == 0


def cheapest_payment(
    cost: Gems, bonuses: Gems, tokens: Gems, double_gold: bool = False, gold_cards: int = 0
) -> Payment | None:
    """The payment with the fewest gold cards, then the least gold, then the fewest gems; None if none."""
    if not can_afford(cost, bonuses, tokens, double_gold, gold_cards):
        return None
    net = net_cost(cost, bonuses)
    gold = {colour: gold_needed({colour: n}, double_gold) for colour, n in minus(net, tokens).items()}
    needed = sum(gold.values())
    cards = -(-max(0, needed - tokens.get(GOLD, 0)) // GOLD_PER_CARD)
    worth = 2 if double_gold else 1
    gems = minus(net, {colour: count * worth for colour, count in gold.items()})
    if gems and cards * GOLD_PER_CARD > needed:
        # The card's second gold would be lost (O6), so it stands in for gems instead.
        gems = minus(gems, {max(gems, key=gems.__getitem__): worth})
    return Payment(tidy({**gems, GOLD: needed - cards * GOLD_PER_CARD}), cards)


def payment_fit(cost: Gems, bonuses: Gems, payment: Payment, double_gold: bool = False) -> Fit:
    """Whether a stated payment falls short of the cost, meets it, or holds something not needed."""
    net = net_cost(cost, bonuses)
    gold = payment.tokens.get(GOLD, 0)
    spare = gold + GOLD_PER_CARD * payment.gold_cards - gold_needed(minus(net, payment.tokens), double_gold)
    if spare < 0:
        return "short"
    # Half a gold card may go to waste (O6), but not while a gold token is spent too.
    waste_allowed = 1 if payment.gold_cards and not gold else 0
    spare_gems = minus({**payment.tokens, GOLD: 0}, net)
    return "over" if spare_gems or spare > waste_allowed else "exact"
