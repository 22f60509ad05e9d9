"""Changes of wording that must keep a verdict, and changes of fact or stance that must flip it.

The referee may decline a few. It may never give the other answer.
"""

from random import Random

import pytest

GEMS = {"white": "diamond", "blue": "sapphire", "green": "emerald", "red": "ruby", "black": "onyx"}
ROUNDS = 25


def dressed(text, random):
    """Other colours, synonyms and letter case."""
    first, second = (random.choice((colour, GEMS[colour])) for colour in random.sample(list(GEMS), 2))
    words = {
        "a": first,
        "b": second,
        "tokens": random.choice(("tokens", "chips", "gems")),
        "gold": random.choice(("gold", "joker")),
        "noble": random.choice(("noble", "lord")),
    }
    return random.choice((str, str.lower, str.upper))(text.format(**words))


def pair(random, enough):
    return [
        f"The {{a}} pile has {random.choice((4, 5, 7) if enough else (2, 3))} {{tokens}}."
    ], "Can I take two {a}?"


def purchase(random, enough):
    cards, held = random.randint(1, 3), random.randint(2, 3)
    return [
        f"The card costs {cards + held + 1 + (not enough)} {{a}}.",
        f"I own {cards} {{a}} cards.",
        f"I hold {held} {{a}} {{tokens}} and one {{gold}}.",
    ], "Can I buy it?"


def noble(random, enough):
    return [
        "The {noble} needs 4 {a} and 4 {b}.",
        f"I have {random.randint(4, 6)} {{a}} cards and {3 + enough} {{b}} cards.",
    ], "Do I get it?"


def limit(random, enough):
    return [f"I am holding {7 + enough} {{tokens}}.", "I take three different colours."], "Must I return any?"


def assert_never_wrong_and_rarely_silent(answers):
    assert [(text, got) for text, got, expected in answers if got not in (expected, None)] == []
    assert sum(got is None for _, got, _ in answers) <= len(answers) // 10


@pytest.mark.parametrize("kind", [pair, purchase, noble, limit])
def test_only_the_deciding_number_moves_the_verdict(referee, kind):
    random, answers = Random(kind.__name__), []
    for enough in (True, False) * ROUNDS:
        facts, question = kind(random, enough)
        text = dressed(" ".join([*random.sample(facts, len(facts)), question]), random)
        answers.append((text, referee.ask(text).answer, "yes" if enough else "no"))
    assert_never_wrong_and_rarely_silent(answers)


def test_allowed_and_forbidden_get_opposite_answers(referee):
    deeds = {
        "take two {a} from a pile of 3": False,
        "take two {a} from a pile of 5": True,
        "pay with a {gold} while I hold the {a}": True,
        "reserve a card when there is no {gold} left": True,
        "turn down a {noble}": False,
        "swap {tokens} with another player": False,
        "buy a level 3 card first": True,
    }
    random, answers = Random(1), []
    for deed, legal in list(deeds.items()) * 3:
        for words, allows in (
            (("allowed", "legal", "OK"), True),
            (("forbidden", "illegal", "cheating"), False),
        ):
            text = dressed(f"Is it {random.choice(words)} to {deed}?", random)
            answers.append((text, referee.ask(text).answer, "yes" if legal == allows else "no"))
    assert_never_wrong_and_rarely_silent(answers)
