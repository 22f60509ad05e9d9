"""`ask`, `dispute`, `verify` and `index`: the commands that need the model and the store."""

import sys
from functools import cache
from typing import TYPE_CHECKING, Annotated

import typer

from ruleqa.cli import showing
from ruleqa.cli.batch import Record, run_batch, text_field
from ruleqa.cli.options import Batch, EditionOption, Json, Llm, Players, With, table_from
from ruleqa.cli.process import loading_libraries
from ruleqa.cli.screen import plain, print_json, stdout
from ruleqa.engine.table import BadInput, Table
from ruleqa.limits import MOST_CLAIMS, checked_lines, checked_text

if TYPE_CHECKING:
    from ruleqa.referee import Referee

Words = Annotated[
    list[str] | None, typer.Argument(metavar="QUESTION", help="In your own words.", show_default=False)
]


@cache
def referee(llm: str | None) -> "Referee":
    from concurrent.futures import ThreadPoolExecutor

    with loading_libraries(), ThreadPoolExecutor(1) as pool:
        from ruleqa.reading import encoder, weights

        # The weights load in native code, so a second core can do that during the imports.
        # A failure is not lost: the referee meets it again.
        pool.submit(encoder.load_network, weights.FOLDER)
        from ruleqa.referee import Referee
    return Referee(llm)


def ask(
    question: Words = None,
    players: Players = None,
    modules: With = None,
    edition: EditionOption = None,
    as_json: Json = False,
    batch: Batch = None,
    explain: Annotated[bool, typer.Option("--explain", help="Show what was retrieved and read.")] = False,
    llm: Llm = None,
) -> None:
    """Get a ruling.

    Examples:
      ruleqa ask "Can I take two rubies if there are three left?"
      ruleqa ask --with strongholds --edition 2017 "Can I knock one of his two towers off?"
    """
    table = table_from(players, modules, edition)
    if _is_batch(batch, question, llm):

        def answer(line: Record, settings: Table) -> Record:
            return (
                referee(llm).ask(text_field(line, "question"), settings, line.get("history") or ()).to_dict()
            )

        return run_batch(str(batch), table, answer)
    text = checked_text(" ".join(question or ()), "question")
    ruling = referee(llm).ask(text, table)
    return print_json(ruling.to_dict()) if as_json else showing.show_ruling(ruling, explain)


def dispute(
    situation: Annotated[str | None, typer.Argument(help="What happened.", show_default=False)] = None,
    claims: Annotated[
        list[str] | None, typer.Option("--claim", help='"NAME: what they say". Repeatable.')
    ] = None,
    players: Players = None,
    modules: With = None,
    edition: EditionOption = None,
    as_json: Json = False,
    batch: Batch = None,
    llm: Llm = None,
) -> None:
    """Rule on each side's claim. Run bare, it asks for them.

    Example:
      ruleqa dispute "Omar ends his turn with 9 gems and 2 gold."
        --claim "Omar: Gold doesn't count." --claim "Lucy: You must return one."
    """
    table = table_from(players, modules, edition)
    if _is_batch(batch, situation or claims, llm):

        def answer(line: Record, settings: Table) -> Record:
            return (
                referee(llm)
                .dispute(text_field(line, "situation"), line.get("claims", ()), settings)
                .to_dict()
            )

        return run_batch(str(batch), table, answer)
    situation = checked_text(_prompt("What happened? ") if situation is None else situation, "situation")
    claims = checked_lines(claims or _prompted_claims(), "claims", MOST_CLAIMS)
    settlement = referee(llm).dispute(situation, claims, table)
    return print_json(settlement.to_dict()) if as_json else showing.show_settlement(situation, settlement)


def verify(
    question: Words = None,
    answer: Annotated[str, typer.Option("--answer", help="The answer to check.", show_default=False)] = "",
    players: Players = None,
    modules: With = None,
    edition: EditionOption = None,
    as_json: Json = False,
    batch: Batch = None,
    llm: Llm = None,
) -> None:
    """Check someone's answer, claim by claim.

    Example:
      ruleqa verify "Can I take two from a pile of three?" --answer "No, the pile needs five."
    """
    table = table_from(players, modules, edition)
    if _is_batch(batch, question or answer, llm):

        def checked(line: Record, settings: Table) -> Record:
            return (
                referee(llm)
                .verify(text_field(line, "question"), text_field(line, "answer"), settings)
                .to_dict()
            )

        return run_batch(str(batch), table, checked)
    text, answer = checked_text(" ".join(question or ()), "question"), checked_text(answer, "--answer")
    verification = referee(llm).verify(text, answer, table)
    return print_json(verification.to_dict()) if as_json else showing.show_verification(verification)


def index(as_json: Json = False) -> None:
    """Build the index of the rules afresh. The first question does this by itself."""
    with loading_libraries():
        from ruleqa.corpus import load_corpus
        from ruleqa.reading.weights import load_card
        from ruleqa.retrieval.index import Index

    corpus = load_corpus()
    folder = Index(corpus, load_card().fingerprint, rebuild=True).folder
    if as_json:
        print_json({"passages": len(corpus.passages), "folder": str(folder)})
    else:
        stdout().print(plain(f"Indexed {len(corpus.passages)} passages in {folder}"))


def _is_batch(batch: object, arguments: object, llm: str | None) -> bool:
    if batch is not None and arguments:
        raise BadInput("Give the words on the command line or in --batch, not both.")
    if batch is not None and llm:
        referee(llm)  # A bad --llm is the command's fault, not that of every line.
    return batch is not None


def _prompt(text: str) -> str:
    """The prompt goes to standard error, which keeps --json clean. The end of input is an empty line."""
    print(text, end="", file=sys.stderr, flush=True)
    return sys.stdin.readline().strip() if sys.stdin else ""


def _prompted_claims() -> list[str]:
    claims: list[str] = []
    while len(claims) < MOST_CLAIMS and (
        claim := _prompt('A claim, as "Name: what they say" (Enter when done): ')
    ):
        claims.append(claim)
    if not claims:
        raise BadInput('A dispute needs at least one claim: add --claim "NAME: what they say".')
    return claims
