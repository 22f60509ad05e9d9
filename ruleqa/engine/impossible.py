"""Why a stated position cannot arise."""

from collections import Counter
from collections.abc import Iterator

from ruleqa.engine.components import DECK_SIZES, components
from ruleqa.engine.gems import COLOURS, counted
from ruleqa.engine.knowledge import Knowledge
from ruleqa.engine.limits import CITIES_SHOWN, NOBLE_POINTS, RESERVE_LIMIT, STRONGHOLDS, face_up, nobles_shown
from ruleqa.engine.pieces import SOME_CARD
from ruleqa.engine.position import Counts, Position
from ruleqa.engine.requirements import discount
from ruleqa.engine.spans import span
from ruleqa.engine.table import PLAYER_COUNTS
from ruleqa.engine.verdict import Finding

# A reason, and the ruling behind it.
Faults = Iterator[tuple[str, str]]

_BASE_CARDS_PER_COLOUR = 18


def impossibilities(position: Position, mid_turn: bool = False) -> list[Finding]:
    """Every contradiction in the stated facts. In `mid_turn`, the hand may still be above ten tokens."""
    return faults(position, Knowledge(position, mid_turn))


def faults(position: Position, known: Knowledge) -> list[Finding]:
    checks = (_cards, _bonuses, _orient, _nobles_and_cities, _posts, _strongholds)
    found = [fault for check in checks for fault in check(position, known)]
    return known.token_faults + [Finding("impossible", reason, (passage,)) for reason, passage in found]


def _least(counts: Counts) -> int:
    return sum(span(count).low for count in counts.values())


def _most_players(position: Position) -> int:
    return position.table.players or max(PLAYER_COUNTS)


def _cards(position: Position, known: Knowledge) -> Faults:
    stated = span(position.reserved_count)
    if (held := max(stated.low, len(position.reserved or ()))) > RESERVE_LIMIT:
        yield f"A player can hold {RESERVE_LIMIT} reserved cards at most, not {held}.", "B35"
    elif position.reserved is not None and stated.equals(len(position.reserved)) is False:
        yield (
            f"The reserve lists {counted(len(position.reserved), 'card')} but is said to hold {stated}.",
            "B35",
        )

    display = position.display or ()
    seen = [*display, *(position.reserved or ()), *(bought.card for bought in position.cards or ())]
    for card, count in Counter(card for card in seen if card.deck).items():
        if count > 1:
            yield f"There is only one {card} card, and it appears {count} times.", "B5"
    shown, out = Counter(card.deck for card in display), Counter(card.deck for card in seen)
    for deck, size in DECK_SIZES.items():
        left = span(position.decks.get(deck)).low
        rule = "O2" if deck.orient else "B5"
        if deck not in known.decks:
            if left or out[deck]:
                yield "There are Orient cards here, but the Orient is not in play.", "O1"
        elif shown[deck] > face_up(deck):
            yield f"Deck {deck} shows {face_up(deck)} cards at a time, not {shown[deck]}.", rule
        elif left > (most := size - max(out[deck], face_up(deck))):
            yield f"Deck {deck} can have {most} cards left at most, not {left}.", rule


def _bonuses(position: Position, known: Knowledge) -> Faults:
    most = _BASE_CARDS_PER_COLOUR
    for colour in COLOURS:
        stated = span(position.bonuses.get(colour))
        if stated.low > most and "orient" not in position.table.modules:
            yield f"Only {most} cards give a {colour} bonus, so nobody has {stated.low}.", "B50"
        elif position.cards is not None and stated.equals(known.bonuses[colour].low) is False:
            yield f"Your cards give {known.bonuses[colour]} in {colour} bonuses, not {stated}.", "B50"


def _orient(position: Position, known: Knowledge) -> Faults:
    gold_cards = span(position.gold_cards).low
    if "orient" not in position.table.modules:
        if gold_cards or position.reserved_nobles or _least(position.doubles) or _least(position.copies):
            yield "There are Orient cards here, but the Orient is not in play.", "O1"
        return
    if gold_cards > len(COLOURS):
        yield f"There are only {len(COLOURS)} gold cards, not {gold_cards}.", "O5"
    if position.reserved_nobles and position.table.edition == 2025:
        yield "No card of the 2025 Orient reserves a noble.", "O16"
    if copies := _least(position.copies):
        printed = sum(card.copies for card in components(position.table.edition).cards.values())
        if copies > printed:
            yield f"There are only {printed} copy cards, not {copies}.", "O8"
    for colour in COLOURS:
        doubles, copies = span(position.doubles.get(colour)).low, span(position.copies.get(colour)).low
        bonuses = span(position.bonuses.get(colour))
        if doubles > 1:
            yield f"There is only one {colour} double, not {doubles}.", "O12"
        elif (given := discount(0, doubles, copies)) > bonuses.high:
            yield f"Your {colour} Orient cards give {given} bonuses, so {bonuses} is too few.", "O12"
        elif (paired := position.copied_doubles.get(colour, 0)) and (
            paired > known.copies[colour].high or not known.doubles[colour].high
        ):
            yield f"You lack the {colour} double or the {counted(paired, 'copy card')} paired with it.", "O8"


def _nobles_and_cities(position: Position, known: Knowledge) -> Faults:
    held = span(position.nobles_held).low
    nobles = [*(position.nobles or ()), *(position.reserved_nobles or ())]
    if "cities" in position.table.modules:
        if held or nobles:
            yield "A game with Cities has no nobles.", "C1"
        if len(position.cities or ()) > CITIES_SHOWN:
            yield f"Only {CITIES_SHOWN} cities are in a game, not {len(position.cities or ())}.", "C2"
        return
    if position.cities:
        yield "There are cities here, but Cities is not in play.", "C2"
    players = _most_players(position)
    if (count := held + len(nobles)) > nobles_shown(players):
        yield f"A game of {players} players has only {nobles_shown(players)} nobles, not {count}.", "B6"
    if len(set(nobles)) < len(nobles):
        yield "No two nobles are alike, and one is listed twice.", "B6"
    if known.points.high < NOBLE_POINTS * held:
        yield (
            f"Your nobles alone are worth {NOBLE_POINTS * held} points, so {known.points} is too few.",
            "B58",
        )


def _posts(position: Position, known: Knowledge) -> Faults:
    if position.posts and "trading_posts" not in position.table.modules:
        yield "There are trading posts here, but Trading Posts is not in play.", "T3"
    edition = position.table.edition
    for power in sorted(known.posts or ()):
        if power not in components(edition).posts:
            other = components(2017 if edition == 2025 else 2025).posts[power]
            yield f"The {edition} edition has no post that gives {other.gives}.", other.rule


def _strongholds(position: Position, known: Knowledge) -> Faults:
    own, opposing = (
        {card: span(count).low for card, count in (side or {}).items() if span(count).low}
        for side in (position.own_strongholds, position.opposing_strongholds)
    )
    if (own or opposing) and "strongholds" not in position.table.modules:
        yield "There are strongholds here, but Strongholds is not in play.", "S1"
        return
    if (count := max([sum(own.values()), *opposing.values()])) > STRONGHOLDS:
        yield f"Each player has only {STRONGHOLDS} strongholds, not {count}.", "S1"
    elif (count := sum(opposing.values())) > (most := STRONGHOLDS * (_most_players(position) - 1)):
        yield f"Your opponents have only {most} strongholds between them, not {count}.", "S1"
    for card in {**own, **opposing}:
        name = "the card" if card == SOME_CARD else card
        if card in own and card in opposing:
            yield f"Two players' strongholds cannot share {name}.", "S4"
        if known.on_display(card) is False:
            yield f"Strongholds stand only on face-up cards, and {name} is not one.", "S4"
