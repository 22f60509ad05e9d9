"""What the API takes and gives, as its OpenAPI description shows it."""

from dataclasses import dataclass
from typing import Any, Literal

from pydantic import BaseModel, Field, SkipValidation

from ruleqa.corpus import STANDINGS, Kind, Passage, Standing
from ruleqa.engine.table import MODULES, Edition, Module, Table
from ruleqa.ruling import Citation, Sum


class Line(BaseModel):
    """What every batch line may carry. A setting left out is the server's, and other keys are ignored."""

    id: Any = Field(None, description="Echoed in the result.")
    # The referee checks these itself, so the API allows and refuses just what a batch line does.
    players: SkipValidation[Literal[2, 3, 4] | None] = None
    modules: SkipValidation[list[Module] | None] = None
    edition: SkipValidation[Edition | None] = None

    def table(self, default: Table) -> Table:
        return default.updated(self.players, self.modules, self.edition)


class ChatLine(Line):
    history: SkipValidation[list[str] | None] = Field(None, description="The lines typed earlier.")


class AskLine(ChatLine):
    question: str


class DisputeLine(Line):
    situation: str
    claims: SkipValidation[list[str]] = Field(description='Each is best given as "Name: what they say".')


class VerifyLine(Line):
    question: str
    answer: str


class CheckLine(Line):
    position: dict[str, Any] = Field(description="What the player to move can see. {} is nothing known.")
    move: str


@dataclass(frozen=True)
class Problem:
    """Why a request was refused."""

    error: str


@dataclass(frozen=True)
class MoveVerdict:
    """The result of `ruleqa check`."""

    verdict: Literal["legal", "illegal", "depends", "unsettled", "impossible"]
    reasons: list[str]
    needs: list[str]
    citations: list[Citation]
    working: list[Sum]


@dataclass(frozen=True)
class Settings:
    """A table's settings, and in `table` the same in words."""

    players: int | None
    modules: list[Module]
    edition: Edition
    table: str

    @classmethod
    def of(cls, table: Table) -> "Settings":
        return cls(table.players, [m for m in MODULES if m in table.modules], table.edition, str(table))


@dataclass(frozen=True)
class Setup:
    """The result of `ruleqa setup`."""

    table: str
    steps: list[str]


@dataclass(frozen=True)
class Entry:
    """A passage. `label` and `notes` are for people."""

    id: str
    kind: Kind
    section: str
    title: str
    text: str
    rule: str | None
    modules: list[Module]
    editions: list[Edition]
    standing: Standing
    label: str
    notes: list[str]

    @classmethod
    def of(cls, passage: Passage) -> "Entry":
        modules = [module for module in MODULES if module in passage.modules]
        notes = [module.replace("_", " ") for module in modules]
        if len(passage.editions) == 1:
            notes.append(f"{passage.editions[0]} edition")
        if passage.kind == "ruling":
            notes.append(STANDINGS[passage.standing])
        return cls(
            passage.id,
            passage.kind,
            passage.section,
            passage.title,
            passage.text,
            passage.rule,
            modules,
            list(passage.editions),
            passage.standing,
            passage.label,
            notes,
        )


@dataclass(frozen=True)
class Rules:
    """The numbered rules, and everything citable, these included."""

    rules: list[Entry]
    passages: list[Entry]
