"""Buying a card. Paying only gets easier with more means, so the poorest and richest cases decide it."""

from dataclasses import dataclass

from ruleqa.engine.gems import COLOURS, GOLD, Gems, counted, in_words, listed, minus, tidy, total
from ruleqa.engine.knowledge import Knowledge
from ruleqa.engine.limits import GOLD_PER_CARD
from ruleqa.engine.payment import (
    Payment,
    can_afford,
    cheapest_payment,
    gold_needed,
    lacking,
    net_cost,
    payment_fit,
)
from ruleqa.engine.pieces import SOME_CARD, Bought, Card, Deck
from ruleqa.engine.reserving import lift
from ruleqa.engine.spans import UNKNOWN, Span, Truth, any_of, between, highs, lows, one_if
from ruleqa.engine.taking import hand_over
from ruleqa.engine.turn import Turn, named
from ruleqa.engine.verdict import Line


@dataclass(frozen=True)
class Means:
    """What a player has to pay with."""

    bonuses: Gems
    tokens: Gems
    double_gold: bool
    gold_cards: int

    def afford(self, card: Card) -> bool:
        return can_afford(card.cost, self.bonuses, self.tokens, self.double_gold, self.gold_cards)

    def cheapest(self, card: Card) -> Payment | None:
        return cheapest_payment(card.cost, self.bonuses, self.tokens, self.double_gold, self.gold_cards)

    @property
    def gold(self) -> int:
        return self.tokens[GOLD] + GOLD_PER_CARD * self.gold_cards

    @property
    def stretches_tokens(self) -> bool:
        """Whether a cost can be met with fewer tokens than it names."""
        return self.double_gold or self.gold_cards > 0


def poorest_and_richest(known: Knowledge) -> tuple[Means, Means]:
    bonuses = {colour: known.bonuses[colour].plus(known.disputed_bonuses[colour]) for colour in COLOURS}
    double = known.has_post("double_gold")
    return (
        Means(lows(bonuses), lows(known.tokens), double is True, known.gold_cards.low),
        Means(highs(bonuses), highs(known.tokens), double is not False, known.gold_cards.high),
    )


def affordable(known: Knowledge, card: Card, poorest: Means, richest: Means) -> Truth:
    if not richest.stretches_tokens and total(net_cost(card.cost, richest.bonuses)) > known.token_total.high:
        return False
    return between(poorest.afford(card), richest.afford(card))


def buy(turn: Turn, source: Card | Deck, payment: Payment | None) -> None:
    if isinstance(source, Deck):
        turn.forbid("The top card of a deck can be reserved, but not bought.", "B46")
        return
    known, card = turn.known, source
    name, held, shown = named(card), known.in_reserve(card), known.on_display(card)
    turn.require(
        any_of([held, shown]),
        f"{name} is face up or in your reserve",
        f"T{name[1:]} is neither face up nor in your reserve.",
        "B46",
        "B37",
    )
    if held and known.reserved:
        known.reserved.remove(card)
        known.taken.add(card)
    else:
        lift(turn, card)

    if card == SOME_CARD:
        _pay_unknown_cost(turn, payment)
    elif card.discard:
        if payment not in (None, Payment()):
            turn.forbid("This card is paid for with cards; tokens and gold cannot stand in.", "O24")
    elif payment is None:
        _pay_cheapest(turn, card)
    else:
        _pay_stated(turn, card, payment)
    for expansion in turn.expansions:
        expansion.extra_price(turn, card)

    turn.purchases += 1
    gain_card(turn, card)
    for expansion in turn.expansions:
        expansion.after_purchase(turn)


def gain_card(turn: Turn, card: Card) -> None:
    known = turn.known
    if known.cards is not None:
        known.cards.append(Bought(card, card.bonus))
    if card.bonus:
        known.gain_bonus(card.bonus)
    known.points = known.points.plus(card.points if card.deck else Span(0, 5))
    if card.deck is None:
        for colour in COLOURS:
            known.gain_bonus(colour, one_if(None), one_if(None))
    for expansion in turn.expansions:
        expansion.card_gained(turn, card)


def _pay_unknown_cost(turn: Turn, payment: Payment | None) -> None:
    turn.hinge(f"your bonuses and {payment or 'tokens'} cover the card's cost", "B50", "B48")
    if payment:
        _spend(turn, payment)
    else:
        _spend_some(turn.known, dict.fromkeys(COLOURS, UNKNOWN.high), UNKNOWN)


def _pay_cheapest(turn: Turn, card: Card) -> None:
    known = turn.known
    poorest, richest = poorest_and_richest(known)
    able = affordable(known, card, poorest, richest)
    net = net_cost(card.cost, poorest.bonuses)
    lack = lacking(card.cost, poorest.bonuses, poorest.tokens)
    _show_cost(turn, card, poorest)
    turn.working.append(
        Line("tokens held", {c: poorest.tokens[c] for c in (*net, GOLD) if poorest.tokens[c]})
    )
    turn.working.append(Line("lacking", lack))

    payment = poorest.cheapest(card)
    if payment and able:
        _say_paid(turn, card, payment, poorest)
    elif able is None:
        sources = _unknown_means(poorest, richest, lack)
        helped = f", with the {poorest.gold} gold that you have" if poorest.gold else ""
        turn.hinge(f"your {sources} cover the missing {in_words(lack)}{helped}", "B50", "B48")
    else:
        _say_short(turn, card, richest)

    if payment and payment == richest.cheapest(card):
        _spend(turn, payment)
    else:
        least = 0 if richest.stretches_tokens else total(net_cost(card.cost, richest.bonuses))
        _spend_some(known, net, Span(least, total(net)))


def _unknown_means(poorest: Means, richest: Means, lack: Gems) -> str:
    unknown = {
        "bonuses": any(poorest.bonuses[colour] < richest.bonuses[colour] for colour in lack),
        "gems": any(poorest.tokens[colour] < richest.tokens[colour] for colour in lack),
        "gold tokens": poorest.tokens[GOLD] < richest.tokens[GOLD],
        "gold cards": poorest.gold_cards < richest.gold_cards,
        "trading posts": poorest.double_gold < richest.double_gold,
    }
    return listed((source for source, open_ in unknown.items() if open_), "or")


def _say_short(turn: Turn, card: Card, richest: Means) -> None:
    net = net_cost(card.cost, richest.bonuses)
    if richest.afford(card):
        held = turn.known.token_total
        turn.forbid(f"After bonuses the card takes {counted(total(net), 'token')}; you hold {held}.", "B50")
        return
    lack = lacking(card.cost, richest.bonuses, richest.tokens)
    needed = gold_needed(lack, richest.double_gold)
    sure = "" if all(turn.known.tokens[colour].exact for colour in lack) else "at least "
    gold = f"That takes {needed} gold, and you have {richest.gold}."
    turn.forbid(
        f"{_cost_in_words(turn, net, 'at least')}, and you lack {sure}{in_words(lack)}. "
        + (gold if richest.gold else "You have no gold to cover that."),
        *(["T11"] if richest.double_gold and richest.gold else []),
        "B50",
        "B48",
        *(["B52"] if minus(lows(turn.known.bonuses), card.cost) else []),
        *_orient_rules(turn, card),
    )


def _cost_in_words(turn: Turn, net: Gems, bound: str) -> str:
    known = all(turn.known.bonuses[colour].exact for colour in net)
    return f"After bonuses the card costs {'' if known else f'{bound} '}{in_words(net)}"


def _orient_rules(turn: Turn, card: Card) -> list[str]:
    """The rulings behind the bonuses that went into this cost."""
    known = turn.known
    rules = ["O12"] if any(known.doubles[colour].low for colour in card.cost) else []
    copied = any(known.copied_doubles.get(colour) for colour in card.cost)
    return rules + (["O10"] if copied and turn.edition == 2017 else [])


def _pay_stated(turn: Turn, card: Card, payment: Payment) -> None:
    poorest, richest = poorest_and_richest(turn.known)
    worst, best = (payment_fit(card.cost, m.bonuses, payment, m.double_gold) for m in (poorest, richest))
    _show_cost(turn, card, poorest)
    if worst != best:
        turn.hinge(f"your bonuses bring the cost of {in_words(card.cost)} to exactly {payment}", "B50", "B48")
    elif best == "short":
        net = net_cost(card.cost, richest.bonuses)
        turn.working.append(Line("lacking", minus(net, payment.tokens)))
        post = ["T11"] if richest.double_gold and payment.tokens.get(GOLD) else []
        reason = f"After bonuses the card costs {in_words(net)}, and paying {payment} does not cover that."
        turn.forbid(reason, *post, "B50", "B48")
    elif best == "over":
        net = net_cost(card.cost, poorest.bonuses)
        reason = f"After bonuses the card costs {in_words(net)}, so paying {payment} is too much."
        turn.dispute(f"{reason} No rule covers overpaying; most tables pay exactly.", "B53", "B50")
    else:
        _say_paid(turn, card, payment, poorest)
    _spend(turn, payment)


def _show_cost(turn: Turn, card: Card, means: Means) -> None:
    turn.working += [
        Line("cost", tidy(card.cost)),
        Line("bonuses", tidy({colour: means.bonuses[colour] for colour in card.cost})),
        Line("to pay", net_cost(card.cost, means.bonuses)),
    ]


def _say_paid(turn: Turn, card: Card, payment: Payment, means: Means) -> None:
    net = net_cost(card.cost, means.bonuses)
    turn.working.append(Line("paid", tidy(payment.tokens)))
    turn.payment = turn.payment or payment
    gold = payment.tokens.get(GOLD, 0) or payment.gold_cards
    passages = ["T11"] if gold and means.double_gold else []
    passages += ["O5"] if payment.gold_cards else ["B48"] if gold else []
    cost, orient = _cost_in_words(turn, net, "at most"), _orient_rules(turn, card)
    if not net:
        turn.note("Your bonuses cover the whole cost, so you pay nothing.", "B51", "B50", *orient)
    elif gold:
        turn.note(f"{cost}, paid with {payment}.", *passages, "B50", *orient)
    else:
        turn.note(f"{cost}, which you can pay.", "B50", "B46", *orient)
    if card.deck is None:
        turn.note(f"No printed card costs {in_words(card.cost)}; the cost is taken as given.")


def _spend(turn: Turn, payment: Payment) -> None:
    known = turn.known
    hand_over(turn, payment.tokens, "pay", "B47")
    if not payment.gold_cards:
        return
    cards = counted(payment.gold_cards, "gold card")
    enough = known.gold_cards.at_least(payment.gold_cards)
    turn.require(enough, f"you own {cards}", f"You cannot give up {cards}: you own {known.gold_cards}.", "O5")
    known.gold_cards = known.gold_cards.minus(payment.gold_cards)
    if known.cards is not None:
        for bought in [bought for bought in known.cards if bought.card.kind == "gold"][: payment.gold_cards]:
            known.cards.remove(bought)


def _spend_some(known: Knowledge, net: Gems, spent: Span) -> None:
    """Allow for any payment of `net` that takes `spent` tokens."""
    before = known.token_total
    for colour, count in {**net, GOLD: total(net)}.items():
        known.give_tokens(colour, Span(0, min(count, known.tokens[colour].high)))
    known.token_total = before.minus(spent)
    known.gold_cards = Span(0, known.gold_cards.high)
