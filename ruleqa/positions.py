"""The engine's verdicts as results with citations, and the setup checklist."""

from collections.abc import Mapping
from typing import Any

from ruleqa.corpus import load_corpus
from ruleqa.engine import limits
from ruleqa.engine.gems import listed
from ruleqa.engine.impossible import impossibilities
from ruleqa.engine.judge import judge
from ruleqa.engine.moves import open_moves
from ruleqa.engine.notation import read_move
from ruleqa.engine.pieces import Deck
from ruleqa.engine.position_format import read_position
from ruleqa.engine.table import PLAYER_COUNTS, Table


def check_move(position: Mapping[str, Any], move: str, table: Table) -> dict[str, Any]:
    """The result of `ruleqa check`. An unreadable position or move raises BadInput."""
    stated = read_position(position, table)
    verdict = judge(stated, read_move(move, stated.table.edition))
    corpus = load_corpus()
    return {
        "verdict": verdict.verdict,
        "reasons": list(verdict.reasons),
        "needs": list(verdict.needs),
        "citations": [dict(vars(corpus.cite(id))) for id in verdict.passages],
        "working": [{"label": line.label, "gems": dict(line.gems)} for line in verdict.working],
    }


def list_moves(position: Mapping[str, Any], table: Table) -> dict[str, Any]:
    """The result of `ruleqa moves`: the actions that are legal or may be, or why none can be judged."""
    stated = read_position(position, table)
    moves = [
        {"move": str(move), "verdict": v.verdict, "reasons": list(v.reasons), "needs": list(v.needs)}
        for move, v in open_moves(stated)
    ]
    unlisted = [key for key in ("display", "reserved") if getattr(stated, key) is None]
    return {
        "moves": moves,
        "unlisted": unlisted,
        "impossible": [fault.reason for fault in impossibilities(stated)],
    }


def setup_checklist(table: Table) -> list[str]:
    """What to set out, in order, with the modules merged in and only this table's numbers."""
    steps = [*_cards(table), _tokens(table), _tiles(table), *_player_pieces(table)]
    marker = " and takes the first-player marker" if table.edition == 2025 else ""
    steps.append(
        f"The youngest player starts{marker}; play goes clockwise. Nobody begins with tokens or cards."
    )
    if limits.is_house_mix(table):
        steps.insert(0, "The 2017 modules are meant to be played one at a time: mixing them is a house rule.")
    return steps


def _cards(table: Table) -> list[str]:
    steps = [
        "Shuffle the three decks separately and lay them in a column, level 1 at the bottom.",
        f"Turn up {limits.face_up(Deck(1))} cards of each level.",
    ]
    if "orient" in table.modules:
        steps.append(
            f"Shuffle the three Orient decks separately, and turn up {limits.face_up(Deck(1, orient=True))} "
            "cards of each level to the right of the base cards."
        )
    return steps


def _by_players(counts: Mapping[int, int]) -> str:
    return listed(f"{count} for {players} players" for players, count in counts.items())


def _tokens(table: Table) -> str:
    gold = f"Put out all {limits.GOLD_TOKENS} gold"
    if table.players:
        return f"{gold}, and {limits.pile_size(table.players)} tokens of each gem colour."
    return f"{gold}, and of each gem colour {_by_players({n: limits.pile_size(n) for n in PLAYER_COUNTS})}."


def _tiles(table: Table) -> str:
    if "cities" in table.modules:
        return f"Draw {limits.CITIES_SHOWN} cities, each with a random side up. Leave the nobles in the box."
    count = limits.nobles_shown(table.players) if table.players else None
    deal = f"Deal {count} nobles face up" if count else "Deal nobles face up, one more than there are players"
    extra = (
        " An expansion's noble is shuffled in with the ten."
        if table.modules and table.edition == 2025
        else ""
    )
    return f"{deal}, and put the rest back in the box.{extra}"


def _player_pieces(table: Table) -> list[str]:
    steps = []
    if "trading_posts" in table.modules and table.edition == 2025:
        tiles = f"{table.players} tiles" if table.players else "one tile per player"
        above = "cities" if "cities" in table.modules else "nobles"
        steps.append(f"Below the {above}, lay {limits.POSTS} stacks of trading posts, with {tiles} in each.")
    elif "trading_posts" in table.modules:
        steps.append(
            f"Lay out the Route to the Orient board, and give each player {limits.POSTS} coats of arms."
        )
    if "strongholds" in table.modules:
        steps.append(f"Give each player {limits.STRONGHOLDS} strongholds of one colour.")
    return steps
