"""Figures looked up in the components."""

from ruleqa.checker.finding import Finding, missing
from ruleqa.engine.components import components
from ruleqa.engine.gems import counted, in_words, listed, tidy, total
from ruleqa.engine.limits import face_up
from ruleqa.engine.pieces import LEVELS, Card, Deck
from ruleqa.reading.reader import Question
from ruleqa.reading.words import split_words

_MOST_LISTED = 5


def double_card(question: Question) -> Card | None:
    colours = question.facts.colours("costdouble")
    cards = components(question.table.edition).cards.values()
    return next((card for card in cards if card.kind == "double" and [card.bonus] == colours), None)


def double_cost(question: Question) -> Finding:
    card, cite = double_card(question), f"K-orient-{question.table.edition}"
    if card is None:
        return missing("the double's colour", "Each costs 4 of one gem and 3 of another.", cite)
    which, stated = question.facts.colours("which"), tidy(question.facts.gems("cost"))
    count = card.cost.get(which[0], 0) if which else total(card.cost)
    text = f"The {question.table.edition} {card.bonus} double costs {in_words(card.cost)}."
    return Finding(text, [cite], stated.items() <= card.cost.items() if stated else None, count)


def deck_size(question: Question) -> Finding:
    cards, name = _chosen(question)
    return Finding(f"There are {len(cards)} {name}.", ["K-cards", "B5"], bool(cards), len(cards))


def deck_after_deal(question: Question) -> Finding:
    cards, name = _chosen(question)
    shown = sum(face_up(deck) for deck in {card.deck for card in cards} if deck)
    text = f"Of the {len(cards)} {name}, {shown} go face up, which leaves {len(cards) - shown}."
    return Finding(text, ["B5"], None, len(cards) - shown)


def most_points(question: Question) -> Finding:
    fewest, most, text = _point_range(question)
    return Finding(text, ["K-cards"], most > 0, most)


def fewest_points(question: Question) -> Finding:
    fewest, most, text = _point_range(question)
    return Finding(text, ["K-cards"], fewest > 0, fewest)


def card_exists(question: Question) -> Finding:
    cost = tidy(question.facts.gems("cost"))
    bare = question.facts.bare("cost")
    if not cost and bare[1:] in ([], [1]) and bare and question.facts.says("colour", "color", "kind"):
        return _one_colour_cards(question, bare[0])
    if not cost:
        return missing("the card's cost", "No two base cards cost the same.", "K-cards")
    pieces = components(question.table.edition)
    card = pieces.card_costing(cost)
    if card.deck is None and "orient" in question.table.modules:
        card = pieces.card_costing(cost, orient=True)
    if card.deck is None:
        return Finding(f"No card costs {in_words(cost)}.", ["K-cards"], False)
    bonus = f"a {card.bonus} bonus" if card.bonus else "no colour of its own"
    kind = f"level {card.deck.level} {'Orient ' * card.deck.orient}card"
    worth = counted(card.points, "point")
    text = f"The card that costs {in_words(cost)} is a {kind} with {bonus}, worth {worth}."
    fits = question.facts.number("level") in (None, card.deck.level)
    fits = fits and question.facts.colours("which") in ([], [card.bonus])
    return Finding(text, ["K-cards"], fits, card.points)


def _one_colour_cards(question: Question, count: int) -> Finding:
    cards, name = _chosen(question)
    cards = [card for card in cards if list(tidy(card.cost).values()) == [count]]
    text = f"Of the {name}, {len(cards) or 'none'} cost {count} of one colour and nothing else."
    points = {card.points for card in cards}
    if len(points) != 1:
        return Finding(text, ["K-cards"], bool(cards))
    return Finding(f"{text} Each is worth {counted(min(points), 'point')}.", ["K-cards"], True, min(points))


def card_points(question: Question) -> Finding:
    card = card_exists(question)
    if card.count is None or question.facts.has("level", "which"):
        return card
    return Finding(card.text, card.cite, card.count > 0, card.count)


def noble_exists(question: Question) -> Finding:
    needs = tidy(question.facts.gems("need"))
    noble = next((noble for noble in components().nobles if noble.needs == needs), None)
    if not needs:
        return missing("what the noble asks for", "It is 4 and 4, or 3, 3 and 3.", "K-nobles")
    if noble is None:
        return Finding(f"No noble asks for {in_words(needs)}.", ["K-nobles"], False)
    if not noble.box:
        return Finding(f"One of the base game's nobles asks for {in_words(needs)}.", ["K-nobles"], True)
    text = f"The noble for {in_words(needs)} is not in the base game: it comes in {noble.box} (2025)."
    owned = question.table.edition == 2025 and not question.facts.says("base")
    named = bool(question.table.modules) or question.facts.says("silk", "sun", "expansion", "expansions")
    return Finding(text, ["K-nobles", "X12"], owned and named)


def noble_named(question: Question) -> Finding:
    facts, needs = question.facts, tidy(question.facts.gems("need"))
    nobles = components().nobles
    named = [
        noble for noble in nobles if facts.says(*(w.text for w in split_words(noble.name) if len(w.text) > 3))
    ]
    noble = next(iter(named or [noble for noble in nobles if noble.needs == needs]), None)
    if noble is None:
        return missing("which noble you mean", "Each asks for 4 and 4, or 3, 3 and 3.", "K-nobles")
    text = f"{noble.name} asks for {in_words(noble.needs)}, by one source's names for the 2024 art."
    return Finding(text, ["K-nobles"], noble.needs == needs if named and needs else None)


def cards_like(question: Question) -> Finding:
    cards, name = _chosen(question)
    if (points := question.facts.number("points")) is not None:
        cards, name = (
            [card for card in cards if card.points == points],
            f"{name} worth {counted(points, 'point')}",
        )
    text = f"There {'is' if len(cards) == 1 else 'are'} {len(cards) or 'no'} {name}"
    text = text.replace("cards", "card") if len(cards) == 1 else text
    if 0 < len(cards) <= _MOST_LISTED:
        text += f", costing {'; '.join(in_words(card.cost) for card in cards)}"
    return Finding(f"{text}.", ["K-cards"], bool(cards), len(cards))


def _chosen(question: Question) -> tuple[list[Card], str]:
    facts = question.facts
    level, colours, orient = facts.number("level"), facts.colours("which"), facts.says("orient")
    decks = [Deck(each, orient) for each in LEVELS if level in (None, each)]
    cards = [card for deck in decks for card in components(question.table.edition).deck(deck)]
    name = f"{f'level {level} ' * (level is not None)}{'Orient ' * orient}cards"
    if colours:
        return [
            card for card in cards if card.bonus in colours
        ], f"{name} with a {listed(colours, 'or')} bonus"
    return cards, name


def _point_range(question: Question) -> tuple[int, int, str]:
    cards, name = _chosen(question)
    points = [card.points for card in cards] or [0]
    return min(points), max(points), f"The {name} are worth from {min(points)} to {max(points)} points."
