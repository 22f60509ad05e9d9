"""What the reader can say of a question and of each word in it."""

from typing import Literal, get_args

from ruleqa.engine.table import Module

# "affirms": yes means that the matter's proposition holds. "denies": yes means that it does not.
# "proposes" and "doubts" are the same for a number put forward as the matter's count.
Stance = Literal["affirms", "denies", "proposes", "doubts", "count", "open"]
STANCES: tuple[Stance, ...] = get_args(Stance)

POLAR: tuple[Stance, ...] = ("affirms", "denies", "proposes", "doubts")
OPPOSITE: dict[Stance, Stance] = dict(zip(POLAR, ("denies", "affirms", "doubts", "proposes"), strict=True))

NO_ROLE = "-"
CLAIM_ROLES = ("claim", "over", "least", "under")
MODULE_ROLES: dict[Module, tuple[str, ...]] = {
    "trading_posts": ("postpair", "postgold", "postgem"),
    "orient": ("double", "copy", "copydouble", "costdouble", "goldcard"),
}
# training/phrasings/README.md defines each role.
ROLES = (
    NO_ROLE,
    *("players", "others", "p2", "p3", "p4", "leaving", "joining"),
    *("cost", "short", "bonus", "unowned", "tokens", "pay", "spent", "take", "same", "return"),
    *("pile", "left", "empty", "full", "rest", "colours", "theirs", "drawn", "restocked"),
    *("reserved", "freed", "reserving", "level", "which", "need", "needpts", "any"),
    *("points", "lost", "nobles", "cards", "who"),
    *("rwho", "rpoints", "rnobles", "rcards", "tied", "tiedcards"),
    *("city", "nocity", "rcity", "rnocity", "bothcity", "order", "trigger", "seat"),
    *("double", "copy", "copydouble", "costdouble", "goldcard"),
    *("postpair", "postgold", "postgem", "posts", "otherposts", "mine", "adding", "enemy", "elsewhere"),
    *CLAIM_ROLES,
)
