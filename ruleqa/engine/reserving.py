"""Reserving a card, and lifting any card off the display."""

from ruleqa.engine.gems import GOLD
from ruleqa.engine.limits import RESERVE_LIMIT, gold_for_reserving
from ruleqa.engine.pieces import SOME_CARD, Card, Deck
from ruleqa.engine.spans import Span
from ruleqa.engine.turn import Turn, named


def reserve(turn: Turn, source: Card | Deck) -> None:
    known = turn.known
    turn.require(
        known.reserved_count.at_most(RESERVE_LIMIT - 1),
        f"you hold fewer than {RESERVE_LIMIT} reserved cards",
        f"You already hold {RESERVE_LIMIT} reserved cards, which is the limit.",
        "B35",
        met=f"You have reserved {known.reserved_count} of the {RESERVE_LIMIT} cards allowed.",
    )
    if isinstance(source, Deck):
        _from_deck(turn, source)
    else:
        _from_display(turn, source)
    known.reserved_count = known.reserved_count.plus(1)

    pile = known.supply[GOLD]
    gold = Span(gold_for_reserving(pile.low), gold_for_reserving(pile.high))
    if gold.low:
        turn.note("You take 1 gold with it.", "B33")
    elif gold.high:
        turn.note("You take 1 gold with it, if any is left.", "B33", "B34")
    else:
        turn.note("The gold pile is empty, so you get the card and no gold.", "B34")
    known.gain_tokens(GOLD, gold)


def require_face_up(turn: Turn, card: Card, *passages: str) -> None:
    name = named(card)
    turn.require(turn.known.on_display(card), f"{name} is face up", f"T{name[1:]} is not face up.", *passages)


def lift(turn: Turn, card: Card, rule: str = "S8") -> None:
    """Take a card off the display, if no module guards it. Its gap waits for the end of the turn."""
    for expansion in turn.expansions:
        expansion.guard(turn, card, rule)
        expansion.card_lifted(turn, card)
    if turn.known.display and card in turn.known.display:
        turn.known.display.remove(card)
    if card != SOME_CARD:
        turn.known.taken.add(card)


def _from_deck(turn: Turn, deck: Deck) -> None:
    left = turn.known.decks.get(deck)
    if left is None:
        turn.forbid(f"There is no deck {deck} in this game.", "O1" if deck.orient else "B5")
        return
    turn.require(
        left.at_least(1),
        f"deck {deck} has a card left",
        f"Deck {deck} is empty.",
        *(("B32",) if left.low else ("B55", "B32")),
        met=f"The top card of deck {deck} can be reserved unseen.",
    )
    for expansion in turn.expansions:
        expansion.after_blind_reserve(turn, deck)


def _from_display(turn: Turn, card: Card) -> None:
    known = turn.known
    require_face_up(turn, card, "B32")
    lift(turn, card)
    # Unlike a purchase's gap, this one is filled before any conquest (S18).
    if card.deck and card.deck in turn.tops and known.display is not None:
        known.display.append(turn.tops[card.deck])
    elif card.deck and card.deck in known.decks and known.decks[card.deck].high:
        known.refilled = card.deck
