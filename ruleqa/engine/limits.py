"""The numbers of the game: what is set out, and what a player may hold."""

from ruleqa.engine.gems import GOLD
from ruleqa.engine.pieces import LEVELS, Deck
from ruleqa.engine.table import Table

GOLD_TOKENS = 5  # B4
PAIR_PILE = 4  # B18
DIFFERENT_GEMS = 3  # B17
TOKEN_LIMIT = 10  # B25
RESERVE_LIMIT = 3  # B35
NOBLE_POINTS = 3  # B58
TARGET_POINTS = 15  # B65
CITIES_SHOWN = 3  # C2
POSTS = 5  # T1, T2
STRONGHOLDS = 3  # S1
DISCARD_PRICE = 2  # O22, O23
GOLD_PER_CARD = 2  # O5


def pile_size(players: int, colour: str = "white") -> int:
    """How many tokens of a colour are in the game (B3, B4)."""
    return GOLD_TOKENS if colour == GOLD else {2: 4, 3: 5, 4: 7}[players]


def nobles_shown(players: int, cities: bool = False) -> int:
    """B6, C1."""
    return 0 if cities else players + 1


def face_up(deck: Deck) -> int:
    """How many cards of a deck lie in the display (B5, O2)."""
    return 2 if deck.orient else 4


def decks_in_play(table: Table) -> list[Deck]:
    kinds = (False, True) if "orient" in table.modules else (False,)
    return [Deck(level, orient) for orient in kinds for level in LEVELS]


def tokens_to_return(held: int, gained: int = 0) -> int:
    """How many go back at the end of the turn (B25, B29)."""
    return max(0, held + gained - TOKEN_LIMIT)


def gold_for_reserving(gold_pile: int) -> int:
    """B33, B34."""
    return min(1, gold_pile)


def different_gems_due(colours_left: int) -> int:
    """How many tokens the different-colours action gives (B17, B21)."""
    return min(DIFFERENT_GEMS, colours_left)


def is_house_mix(table: Table) -> bool:
    """The 2017 modules were made to be played one at a time (X2)."""
    return table.edition == 2017 and len(table.modules) > 1
