"""`--fail-under` and `--max-wrong`."""

import re
from dataclasses import dataclass
from fractions import Fraction

from ruleqa.engine.table import BadInput
from ruleqa.evaluation.items import Record


@dataclass(frozen=True)
class Gates:
    """Exact fractions, so that 9 of 10 meets 90%."""

    least_right: Fraction | None
    most_wrong: Fraction | None

    @classmethod
    def of(cls, fail_under: str | None, max_wrong: str | None) -> "Gates":
        # A bare 1 could be 1% or everything. Each gate takes the reading under which it can fail.
        return cls(
            _rate("--fail-under", fail_under, one=Fraction(1)),
            _rate("--max-wrong", max_wrong, one=Fraction(1, 100)),
        )

    def breaches(self, results: Record) -> list[str]:
        """Moves are gated apart, or a thousand of them would hide a fall among the worded lines."""
        tasks, found = results["by"]["task"], []
        worded = [tally for task, tally in tasks.items() if task != "move"]
        for name, tallies in (
            ("worded lines", worded),
            ("moves", [tasks["move"]] if "move" in tasks else []),
        ):
            total, right, wrong = (sum(t[key] for t in tallies) for key in ("total", "right", "wrong"))
            if self.least_right is not None and right < self.least_right * total:
                found.append(_breach(right, total, f"{name} are right, under", self.least_right))
            if self.most_wrong is not None and wrong > self.most_wrong * total:
                found.append(_breach(wrong, total, f"{name} are wrong, over", self.most_wrong))
        return found


def _breach(count: int, total: int, words: str, limit: Fraction) -> str:
    return f"{count} of {total} ({count / total:.1%}) {words} the limit of {float(limit * 100):g}%."


def _rate(flag: str, text: str | None, one: Fraction) -> Fraction | None:
    if text is None:
        return None
    match = re.fullmatch(r"\s*([0-9]{1,3}|[0-9]{0,3}[.,][0-9]{1,9})\s*(%?)\s*", text)
    if match is None or (number := Fraction(match[1].replace(",", "."))) > 100:
        raise BadInput(f"{flag} takes a rate such as 90, 90% or 0.9, not {text!r:.40}.")
    if match[2] or number > 1:
        return number / 100
    return one if number == 1 else number
