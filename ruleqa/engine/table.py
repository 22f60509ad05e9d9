"""What is being played: the player count, the modules and the edition."""

from dataclasses import dataclass
from typing import Literal, get_args

Module = Literal["cities", "trading_posts", "orient", "strongholds"]
Edition = Literal[2025, 2017]
MODULES: tuple[Module, ...] = get_args(Module)
EDITIONS: tuple[Edition, ...] = get_args(Edition)
PLAYER_COUNTS = (2, 3, 4)


class BadInput(ValueError):
    """Input that cannot be used. The message names the cause."""


@dataclass(frozen=True)
class Table:
    """The table settings. `players` is None when nobody has said."""

    players: int | None = None
    modules: frozenset[Module] = frozenset()
    edition: Edition = 2025

    @classmethod
    def of(cls, players: object = None, modules: object = None, edition: object = None) -> "Table":
        """Settings from loosely typed input, such as flags or JSON."""
        return cls().updated(players, modules, edition)

    def updated(self, players: object = None, modules: object = None, edition: object = None) -> "Table":
        """This table with whichever settings are given."""
        return Table(
            self.players if players is None else _players(players),
            self.modules if modules is None else _modules(modules),
            self.edition if edition is None else _edition(edition),
        )

    def __str__(self) -> str:
        names = [module.replace("_", " ") for module in MODULES if module in self.modules]
        seats = [f"{self.players} players"] if self.players else []
        return ", ".join([*seats, *(names or ["base game"]), f"{self.edition} edition"])


def _players(value: object) -> int:
    for count in PLAYER_COUNTS:
        if str(value).strip().removesuffix(".0") == str(count):
            return count
    raise BadInput(f"Splendor is for 2 to 4 players, not {value!r:.40}.")


def _edition(value: object) -> Edition:
    for edition in EDITIONS:
        if str(value).strip().removesuffix(".0") == str(edition):
            return edition
    raise BadInput(f"Unknown edition {value!r:.40}: use 2025 or 2017.")


def _modules(value: object) -> frozenset[Module]:
    items = value if isinstance(value, list | tuple | set | frozenset) else [value]
    names = {
        "_".join(part.lower().replace("-", " ").split()) for item in items for part in str(item).split(",")
    }
    for name in sorted(names - {"", *MODULES}):
        raise BadInput(f"Unknown module {name!r:.40}: use {', '.join(MODULES)}.")
    return frozenset(module for module in MODULES if module in names)
