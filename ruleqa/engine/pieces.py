"""Cards, nobles, cities and trading posts. Each is known by its name in the notation."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple, get_args

from ruleqa.engine.gems import Gems, in_letters, in_words

Kind = Literal["plain", "gold", "copy", "double", "reserve_noble", "copy_and_free", "free", "discard"]
Power = Literal["purchase_gem", "third_gem", "double_gold", "five_points", "point_per_post", "draw_two"]
KINDS: tuple[Kind, ...] = get_args(Kind)
POWERS: tuple[Power, ...] = get_args(Power)
LEVELS = (1, 2, 3)


class Deck(NamedTuple):
    level: int
    orient: bool = False

    def __str__(self) -> str:
        return f"orient {self.level}" if self.orient else str(self.level)


@dataclass(frozen=True)
class Card:
    """A development card. One that matches no printed card has only a cost, and no deck."""

    name: str
    cost: Gems = field(compare=False)
    deck: Deck | None = field(default=None, compare=False)
    bonus: str | None = field(default=None, compare=False)
    points: int = field(default=0, compare=False)
    kind: Kind = field(default="plain", compare=False)
    discard: str | None = field(default=None, compare=False)

    @property
    def copies(self) -> bool:
        return self.kind in ("copy", "copy_and_free")

    @property
    def free_level(self) -> int | None:
        """The level of the card that comes free with this one."""
        return {"copy_and_free": 1, "free": 2}.get(self.kind)

    def __str__(self) -> str:
        return self.name


# For a move about a card that nobody has described: even its cost is unknown.
SOME_CARD = Card("card", {})


class Bought(NamedTuple):
    """A card in front of a player, with the colour that it has there. A gold card has none."""

    card: Card
    colour: str | None


@dataclass(frozen=True)
class Noble:
    needs: Gems = field(hash=False)
    name: str = field(default="", compare=False)
    box: str = field(default="", compare=False)

    @property
    def label(self) -> str:
        return f"the noble for {in_words(self.needs)}"

    def __str__(self) -> str:
        return in_letters(self.needs)


@dataclass(frozen=True)
class City:
    """One face of a city tile. `grey` asks for that many of one colour not in `needs`."""

    points: int
    needs: Gems = field(default_factory=dict, hash=False)
    grey: int = 0
    tile: str = field(default="", compare=False)

    def __str__(self) -> str:
        parts = [str(self.points), in_letters(self.needs), f"{self.grey}X" if self.grey else ""]
        return " ".join(filter(None, parts))


@dataclass(frozen=True)
class Post:
    power: Power
    needs: Gems = field(hash=False)
    nobles: int
    rule: str
    gives: str

    @property
    def label(self) -> str:
        return f"the post for {in_words(self.needs)}"
