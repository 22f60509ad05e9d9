"""Keeps the earlier facts that still stand when a follow-up restates a player's holdings."""

from collections.abc import Sequence

import numpy as np

from ruleqa.reading.roles import NO_ROLE
from ruleqa.reading.weights import Floats
from ruleqa.reading.words import Word

_HOLDINGS = ("bonus", "tokens")
_WANTED = ("cost", "need")
# After one of these, what was said before may be withdrawn in other colours too.
_WITHDRAWING = frozenset(
    "not no only just instead meant mean without scratch forget ignore swap rather".split()
)
_FAINT = 0.001


def odds_if_tagged(role_odds: Floats, roles: Sequence[str]) -> Floats:
    """Each word's odds, without the chance that it has no role."""
    return np.where(np.array(roles) == NO_ROLE, np.float32(0), role_odds)


def with_holdings_kept(words: Sequence[Word], role_odds: Floats, roles: Sequence[str]) -> Floats:
    """The model tends to drop a whole list when one item is corrected, though `Facts` replaces by colour."""
    earlier = [at for at, word in enumerate(words) if word.line < 0]
    if not earlier:
        return role_odds
    best = [roles[at] for at in role_odds.argmax(1)]
    latest = range(len(earlier), len(words))
    counted = [at for at in latest[1:] if words[at].colour and words[at - 1].amount is not None]
    restated = {best[at] for at in counted} & set(_HOLDINGS)
    standing = restated
    if all(best[at] == NO_ROLE for at in earlier) or any(words[at].text in _WITHDRAWING for at in latest):
        standing = set()
    # New holdings with nothing new to set them against are meant for the same card or noble.
    if restated and not {best[at] for at in latest} & {*_WANTED, "short", "take", "same", "costdouble"}:
        standing = standing | set(_WANTED)
    kept, none = role_odds.copy(), roles.index(NO_ROLE)
    tagged = odds_if_tagged(role_odds, roles)
    for at in earlier:
        role = int(tagged[at].argmax())
        if words[at].is_quantity and roles[role] in standing and tagged[at, role] > _FAINT:
            kept[at, role] += kept[at, none]
            kept[at, none] = 0
    return kept
