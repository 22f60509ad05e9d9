"""The Orient module. Spending a gold card is part of `payment`."""

from collections import Counter

from ruleqa.engine.buying import gain_card
from ruleqa.engine.gems import COLOURS, counted
from ruleqa.engine.limits import DISCARD_PRICE
from ruleqa.engine.pieces import Bought, Card, Deck
from ruleqa.engine.requirements import discount, double_counts_as, requirement_count
from ruleqa.engine.reserving import lift, require_face_up
from ruleqa.engine.spans import Span, all_of, any_of, one_if
from ruleqa.engine.steps import Copy, Discard, Free, ReserveNoble, Sort
from ruleqa.engine.turn import Expansion, Turn, named

_ANY_CARD_POINTS = Span(0, 5)


class Orient(Expansion):
    def extra_price(self, turn: Turn, card: Card) -> None:
        if card.copies:
            turn.require(
                any_of(bonuses.at_least(1) for bonuses in turn.known.bonuses.values()),
                "you own a card with a gem bonus",
                "A copy card needs a card with a gem bonus to pair with, and you have none.",
                "O9",
            )
        if card.discard:
            _pay_with_cards(turn, card.discard)

    def card_gained(self, turn: Turn, card: Card) -> None:
        known = turn.known
        if card.kind == "gold":
            known.gold_cards = known.gold_cards.plus(1)
        if card.kind == "double" and card.bonus:
            known.gain_bonus(card.bonus, 1, double_counts_as(turn.edition) - 1)
            known.doubles[card.bonus] = Span(1, 1)
        if card.kind == "reserve_noble":
            _reserve_noble(turn)
        if card.copies:
            _pair(turn, card)
        if card.free_level:
            _free_card(turn, card.free_level)


def _pair(turn: Turn, card: Card) -> None:
    known = turn.known
    step = turn.next(Copy)
    if step is None:
        turn.owe(Copy, True, "pair the copy card with a card that you own", "O8")
        colours = [colour for colour in COLOURS if known.bonuses[colour].high]
    elif step.colour not in COLOURS:
        turn.forbid("A copy card takes a gem colour, never gold.", "O9", "O8")
        return
    else:
        colours = [step.colour]
        turn.require(
            known.bonuses[step.colour].at_least(1),
            f"you own a {step.colour} card",
            f"You own no {step.colour} card to pair the copy card with.",
            "O8",
            met=f"The copy card becomes {step.colour} for good.",
        )
        if known.cards is not None:
            known.cards[-1] = Bought(card, step.colour)
    gained = one_if(True if len(colours) == 1 else None)
    for colour in colours:
        known.gain_bonus(colour, gained, gained)
        known.copies[colour] = known.copies[colour].plus(gained)
        if turn.generous_copies:
            doubled = one_if(all_of([gained.at_least(1), known.doubles[colour].at_least(1)]))
            known.disputed_bonuses[colour] = known.disputed_bonuses[colour].plus(doubled)


def _row_is_bare(turn: Turn, level: int) -> bool:
    """Whether the position rules out a free card. While a deck may hold cards, its row is not empty."""
    known = turn.known
    if known.display is None or any(left.high for deck, left in known.decks.items() if deck.level == level):
        return False
    row = [card for card in known.display if card.deck is None or card.deck.level == level]
    return all(all_of(each.guard(turn, card) for each in turn.expansions) is False for card in row)


def _free_card(turn: Turn, level: int) -> None:
    known, rule = turn.known, "O17" if level == 1 else "O18"
    step = turn.next(Free)
    if step is None and _row_is_bare(turn, level):
        turn.dispute(f"No level {level} card is there to take. Most tables let the purchase stand.", "O28")
    elif step is None:
        turn.owe(Free, True, f"take a face-up level {level} card for free", rule)
        known.points = known.points.plus(_ANY_CARD_POINTS)
        for colour in COLOURS:
            known.gain_bonus(colour, Span(0, 2), Span(0, 2))
    elif isinstance(step.source, Deck):
        turn.forbid("The free card comes from the display, not from a deck.", "O19")
    else:
        card = step.source
        require_face_up(turn, card, "O19")
        turn.require(
            card.deck.level == level if card.deck else None,
            f"{named(card)} is of level {level}",
            f"The free card must be of level {level}, and {named(card)} is not.",
            rule,
            met=f"You take {named(card)} for free.",
        )
        chained = turn.finished or any(isinstance(later, Free) for later in turn.steps)
        if card.free_level and chained and turn.edition == 2017:
            turn.dispute("The 2017 sheet does not say whether a free card brings another one.", "O20")
        lift(turn, card, "X9")
        gain_card(turn, card)


def _reserve_noble(turn: Turn) -> None:
    known = turn.known
    step = turn.next(ReserveNoble)
    if step is None and known.nobles == []:
        turn.dispute("No noble is there to reserve. Most tables let the purchase stand.", "O28")
    elif step is None:
        turn.owe(ReserveNoble, True, "reserve a noble", "O15")
    else:
        name = step.noble.label
        turn.require(
            None if known.nobles is None else step.noble in known.nobles,
            f"{name} is on the table",
            f"T{name[1:]} is not on the table.",
            "O15",
            met=f"Only you can gain {name} from now on, and you must still meet it.",
        )
        if known.nobles and step.noble in known.nobles:
            known.nobles.remove(step.noble)
        known.reserved_nobles = (
            None if known.reserved_nobles is None else [*known.reserved_nobles, step.noble]
        )


def _pay_with_cards(turn: Turn, colour: str) -> None:
    known = turn.known
    unit, rule = ("cards", "O23") if turn.edition == 2025 else ("bonuses", "O22")
    price = f"{DISCARD_PRICE} {colour} {unit}"
    turn.require(
        known.counts[colour].at_least(DISCARD_PRICE),
        f"you own {price}",
        f"The price is {price}, and you own {known.counts[colour]}.",
        rule,
        met=f"The price is {price}, which you own.",
    )
    step = turn.next(Discard)
    if step is None:
        turn.owe(Discard, True, f"discard {price}, copy cards first", "O24", "O25")
        lost = Span(DISCARD_PRICE, DISCARD_PRICE + 1)
        _lose(turn, colour, lost, lost, Span(0, 1), Span(0, DISCARD_PRICE))
        known.points = known.points.minus(_ANY_CARD_POINTS.plus(_ANY_CARD_POINTS))
        return

    sorts = Counter(_give_up(turn, card, colour, rule) for card in step.cards)
    singles, doubles, copies = sorts["single"], sorts["double"], sorts["copy"]
    _require_sorts(turn, colour, sorts, rule)
    worth = requirement_count(singles, doubles, copies, turn.edition)
    if worth < DISCARD_PRICE or len(step.cards) > DISCARD_PRICE:
        turn.forbid(f"The price is {price}, and these come to {worth}.", rule)
    elif worth > DISCARD_PRICE and not copies:
        turn.dispute("The double alone pays the price, and no rule covers overpaying.", "B53", rule)
    if singles or doubles:
        turn.require(
            known.copies[colour].at_most(copies),
            f"you keep no {colour} copy card",
            f"Your {colour} copy cards have to go before any other {colour} card.",
            "O24",
        )
    lost = Span(*[discount(singles, doubles, copies)] * 2)
    _lose(turn, colour, lost, Span(worth, worth), Span(doubles, doubles), Span(copies, copies))


def _require_sorts(turn: Turn, colour: str, sorts: Counter[Sort], rule: str) -> None:
    known = turn.known
    doubles, copies = known.doubles[colour], known.copies[colour]
    singles = known.bonuses[colour].minus(doubles.plus(doubles).plus(copies))
    owned = {"single": singles, "double": doubles, "copy": copies}
    for sort, count in sorts.items():
        cards = counted(count, f"{colour} {sort} card")
        turn.require(owned[sort].at_least(count), f"you own {cards}", f"You do not own {cards}.", rule)


def _give_up(turn: Turn, card: Card | Sort, colour: str, rule: str) -> Sort:
    known = turn.known
    if isinstance(card, str):
        known.points = known.points.minus(_ANY_CARD_POINTS)
        return card
    bought = Bought(card, colour)
    if known.cards is not None:
        owned = bought in known.cards
    else:
        elsewhere = known.on_display(card) or known.in_reserve(card)
        owned = not elsewhere and (card.copies or card.bonus == colour or card.deck is None)
    turn.require(
        None if owned and known.cards is None else owned,
        f"{named(card)} is one of your {colour} cards",
        f"T{named(card)[1:]} is not one of your bought {colour} cards.",
        rule,
    )
    if owned and known.cards:
        known.cards.remove(bought)
    known.points = known.points.minus(card.points)
    return "copy" if card.copies else "double" if card.kind == "double" else "single"


def _lose(turn: Turn, colour: str, bonuses: Span, counts: Span, doubles: Span, copies: Span) -> None:
    known = turn.known
    known.bonuses[colour] = known.bonuses[colour].minus(bonuses)
    known.counts[colour] = known.counts[colour].minus(counts)
    known.doubles[colour] = known.doubles[colour].minus(doubles)
    known.copies[colour] = known.copies[colour].minus(copies)
    known.disputed_bonuses[colour] = known.disputed_bonuses[colour].minus(Span(0, copies.high))
