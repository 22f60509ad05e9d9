"""Keeps the rest of a player's holdings when a follow-up restates only one colour."""

from collections.abc import Sequence

import numpy as np

from ruleqa.reading.roles import NO_ROLE
from ruleqa.reading.weights import Floats
from ruleqa.reading.words import Word

_HOLDINGS = ("bonus", "tokens")
# After one of these, what was said before may be withdrawn in other colours too.
_WITHDRAWING = frozenset(
    "not no only just instead meant mean without scratch forget ignore swap rather".split()
)
_FAINT = 0.001


def with_holdings_kept(words: Sequence[Word], role_odds: Floats, roles: Sequence[str]) -> Floats:
    """The model tends to drop a whole list when one item is corrected, though `Facts` replaces by colour."""
    best = [roles[at] for at in role_odds.argmax(1)]
    earlier = [at for at, word in enumerate(words) if word.line < 0]
    latest = range(len(earlier), len(words))
    if all(best[at] == NO_ROLE for at in earlier) or any(words[at].text in _WITHDRAWING for at in latest):
        return role_odds
    counted = [at for at in latest[1:] if words[at].colour and words[at - 1].amount is not None]
    restated = {best[at] for at in counted} & set(_HOLDINGS)
    kept, none = role_odds.copy(), roles.index(NO_ROLE)
    for at in earlier:
        tagged = np.where(np.arange(len(roles)) == none, 0, role_odds[at])
        role = int(tagged.argmax())
        if words[at].is_quantity and roles[role] in restated and tagged[role] > _FAINT:
            kept[at, role] += kept[at, none]
            kept[at, none] = 0
    return kept
