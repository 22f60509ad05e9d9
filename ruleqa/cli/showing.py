"""Lays rulings out for a terminal."""

from collections.abc import Sequence

from rich.text import Text

from ruleqa.cli.screen import plain, stderr, stdout
from ruleqa.engine.gems import in_words
from ruleqa.ruling import Citation, ClaimRuling, Ruling, Settlement, Sum, Verification

_CHECKS = {
    "verified": ("Verified by the rules engine.", "green"),
    "corrected": ("Corrected by the rules engine.", "yellow"),
    "unchecked": ("Not checked by the rules engine.", "dim"),
}
_COLOURS = {
    "yes": "green",
    "no": "red",
    "upheld": "green",
    "rejected": "red",
    "confirmed": "green",
    "refuted": "red",
}


def show_ruling(ruling: Ruling, explain: bool = False) -> None:
    show_warnings(ruling.warnings)
    colour = _COLOURS.get(str(ruling.answer), "cyan" if ruling.status == "answered" else "yellow")
    opens_with_verdict = ruling.answer is not None or ruling.status != "answered"
    lines = [_verdict_first(ruling.ruling, colour) if opens_with_verdict else plain(ruling.ruling)]
    lines += _row("Understood", ruling.reading) + _row("Assumed", ruling.assumed) + _sum(ruling.sums)
    if ruling.status not in ("unsure", "out_of_scope"):
        lines.append(Text("  ").append(*_CHECKS[ruling.check]))
    if ruling.status == "unsure":
        lines += [Text("  The closest passages:", "dim"), *_quotes(ruling.citations)]
    elif ruling.status != "out_of_scope":
        lines += _quotes(ruling.citations[: 2 if ruling.answer is None else 1])
    if explain:
        lines += [Text(), *(plain(f"  {line}", "dim") for line in ruling.explanation)]
    _print(lines)


def show_settlement(situation: str, settlement: Settlement) -> None:
    show_warnings(settlement.warnings)
    lines = [plain(settlement.ruling, "bold"), plain(situation, "dim"), *_claims(settlement.claims)]
    _print([*lines, Text(), Text("What to do now (advice, not a rule): ", "bold") + plain(settlement.advice)])


def show_verification(verification: Verification) -> None:
    show_warnings(verification.warnings)
    colour = _COLOURS.get(verification.verdict, "yellow")
    _print([_verdict_first(verification.ruling, colour), *_claims(verification.claims)])


def show_warnings(warnings: Sequence[str]) -> None:
    for warning in warnings:
        stderr().print(plain(f"Warning: {warning}", "yellow"))


def _claims(claims: Sequence[ClaimRuling]) -> list[Text]:
    lines = []
    for claim in claims:
        verdict = Text().append(f"{claim.verdict.upper()}  ", f"bold {_COLOURS.get(claim.verdict, 'yellow')}")
        lines += [Text(), verdict + plain(claim.claim), plain(f"  {claim.ruling}")]
        lines += _sum(claim.sums) + _quotes(claim.citations[:1])
    return lines


def _verdict_first(ruling: str, colour: str) -> Text:
    text = plain(ruling)
    text.stylize(f"bold {colour}", 0, text.plain.find(".") + 1)
    return text


def _row(label: str, items: Sequence[str]) -> list[Text]:
    return [Text().append(f"  {label}: ", "dim") + plain("; ".join(items))] if items else []


def _sum(sums: Sequence[Sum]) -> list[Text]:
    width = max((len(line.label) for line in sums), default=0)
    return [plain(f"    {line.label:<{width}}  {in_words(line.gems)}") for line in sums]


def _quotes(citations: Sequence[Citation]) -> list[Text]:
    return [
        Text().append(f"  {each.label}: ", "bold") + plain(f'"{each.quote}"', "italic") for each in citations
    ]


def _print(lines: Sequence[Text]) -> None:
    console = stdout()
    for line in lines:
        console.print(line)
    console.file.flush()
