"""Ask RuleRunner: an offline Splendor referee. These names are the whole public API."""

from typing import TYPE_CHECKING, Any

from ruleqa.engine.table import BadInput, Table
from ruleqa.ruling import Citation, ClaimRuling, Ruling, Settlement, Sum, Verification

if TYPE_CHECKING:
    from ruleqa.referee import Referee

__all__ = [
    "BadInput",
    "Citation",
    "ClaimRuling",
    "Referee",
    "Ruling",
    "Settlement",
    "Sum",
    "Table",
    "Verification",
]


def __getattr__(name: str) -> Any:
    # The referee brings in the model and the store, which the light commands must not wait for.
    if name == "Referee":
        from ruleqa.referee import Referee

        return Referee
    raise AttributeError(f"module 'ruleqa' has no attribute {name!r}")
