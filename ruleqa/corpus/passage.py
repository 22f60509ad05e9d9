"""One citable piece of the rules."""

from dataclasses import dataclass
from typing import Literal

from ruleqa.engine.table import EDITIONS, Edition, Module, Table

Kind = Literal["rule", "ruling", "guide", "component"]
Standing = Literal["printed", "follows", "implementations", "reported", "disputed", "no_ruling"]

SECTIONS = (
    "General",
    "Actions",
    "Clarification",
    "Limits",
    "Scoring",
    "The Cities",
    "The Trading Posts",
    "The Orient",
    "The Strongholds",
)

# Each standing, as it is put to a reader.
STANDINGS: dict[Standing, str] = {
    "printed": "printed",
    "follows": "follows from the rules",
    "implementations": "implementations only",
    "reported": "one source only",
    "disputed": "disputed",
    "no_ruling": "no official ruling",
}


@dataclass(frozen=True)
class Passage:
    """A rule, a ruling or a piece of the guide. rules_corpus/README.md explains the fields.

    A ruling takes its title and section from its `rule`. A numbered rule is its own `rule`,
    and a guide or component passage has none.
    """

    id: str
    kind: Kind
    title: str
    section: str
    text: str
    rule: str | None = None
    modules: frozenset[Module] = frozenset()
    editions: tuple[Edition, ...] = EDITIONS
    sources: tuple[str, ...] = ()
    standing: Standing = "printed"
    replaces: tuple[str, ...] = ()
    legality: bool = False

    @property
    def label(self) -> str:
        """The passage's name for people, such as "Rule 9, ruling B18"."""
        if self.rule is None:
            return self.title
        rule = f"Rule {self.rule.removeprefix('R')}"
        return f"{rule}, ruling {self.id}" if self.kind == "ruling" else rule

    def applies_to(self, table: Table) -> bool:
        """Whether the table has this passage's edition and all of its modules."""
        return table.edition in self.editions and self.modules <= table.modules
