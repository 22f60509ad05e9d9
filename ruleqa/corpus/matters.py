"""Matters: the points that players raise, each with its answer and the passages behind it."""

import tomllib
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Any

from ruleqa.engine.files import bundled
from ruleqa.engine.table import MODULES, BadInput, Module, Table
from ruleqa.ruling import Status

_STATUSES = ("answered", "depends", "unsettled", "impossible", "unsure", "out_of_scope")
_CASES = ("2017", *MODULES, *(f"{module}-2017" for module in MODULES))


@dataclass(frozen=True)
class Case:
    """A matter's answer at one kind of table.

    `move` is legal in `position` exactly when the matter holds or, with `unless`, exactly when it does not.
    """

    cite: list[str]
    say: str = ""
    holds: bool = True
    count: int | None = None
    status: Status = "answered"
    need: str = ""
    solver: str | None = None
    position: dict[str, Any] | None = None
    move: str | None = None
    unless: bool = False


@dataclass(frozen=True)
class Matter:
    """`about` is the proposition; `when` holds the cases in which an edition or module changes the answer."""

    id: str
    about: str
    usual: Case
    modules: frozenset[Module] = frozenset()
    counts: str = ""
    when: dict[str, Case] = field(default_factory=dict)

    def case_key(self, table: Table) -> str | None:
        """The most specific `when` entry that fits the table."""
        modules = [module for module in MODULES if module in table.modules]
        keys: list[str] = list(modules)
        if table.edition == 2017:
            keys = [*(f"{module}-2017" for module in modules), *modules, "2017"]
        return next((key for key in keys if key in self.when), None)

    def at(self, table: Table) -> Case:
        return self.when.get(self.case_key(table) or "", self.usual)

    @property
    def cases(self) -> list[Case]:
        return [self.usual, *self.when.values()]

    @property
    def computed(self) -> bool:
        """Whether the engine works the answer out from the facts stated."""
        return self.usual.solver is not None

    @property
    def constant(self) -> bool:
        """Whether yes or no is the same at every table and in every position."""
        return all(
            (case.status, case.solver, case.holds) == ("answered", None, self.usual.holds)
            for case in self.cases
        )


@cache
def load_matters(folder: Path | None = None) -> dict[str, Matter]:
    """Every matter by id. A fault is reported with its file and id."""
    matters: dict[str, Matter] = {}
    for path in sorted(((folder or bundled("rules_corpus")) / "matters").glob("*.toml")):
        name = ""
        try:
            for name, fields in tomllib.loads(path.read_text("utf-8-sig")).items():
                if name in matters:
                    raise ValueError("the id is used twice")
                matters[name] = _matter(name, dict(fields))
        except (TypeError, KeyError, ValueError) as error:
            raise BadInput(f"matters/{path.name}, {name or 'syntax'}: {error}") from error
    return matters


def _matter(name: str, fields: dict[str, Any]) -> Matter:
    about, counts, when = fields.pop("about"), fields.pop("counts", ""), fields.pop("when", {})
    modules = Table.of(modules=fields.pop("modules", [])).modules
    usual = Case(**fields)
    for key in set(when) - set(_CASES):
        raise ValueError(f"unknown case {key!r}")
    cases = {key: Case(**case) for key, case in when.items()}
    for key, case in cases.items():
        if not case.say:
            cases[key] = replace(case, solver=usual.solver)
        elif case.move is None and case.status == "answered":
            cases[key] = replace(case, position=usual.position, move=usual.move, unless=usual.unless)
    matter = Matter(name, about, usual, modules, counts, cases)
    for case in matter.cases:
        if case.status not in _STATUSES:
            raise ValueError(f"unknown status {case.status!r}")
        if not (case.say or case.solver):
            raise ValueError("it needs `say` or `solver`")
    return matter
