"""`ruleqa rules`: list, show and search the corpus."""

import re
from itertools import groupby
from typing import Annotated, Any

import typer
from rich.text import Text

from ruleqa.cli import screen
from ruleqa.cli.options import EditionOption, Json, Players, With, table_from
from ruleqa.corpus import STANDINGS, Corpus, Passage, load_corpus
from ruleqa.engine.table import MODULES, BadInput


def rules(
    words: Annotated[
        list[str] | None,
        typer.Argument(metavar="NUMBER|ID|WORDS", help="A rule number, a passage id, or words to find."),
    ] = None,
    everything: Annotated[
        bool, typer.Option("--all", help="Also list the rulings, the guide and the components.")
    ] = False,
    as_json: Json = False,
    players: Players = None,
    modules: With = None,
    edition: EditionOption = None,
) -> None:
    """List the 43 rules, show one with its rulings, or search.

    Every module and edition is shown unless --with or --edition narrows it.

    Examples:
      ruleqa rules
      ruleqa rules 9
      ruleqa rules G-setup
      ruleqa rules reserve gold
    """
    table = table_from(players, modules, edition)
    corpus = load_corpus()
    query = " ".join(words or []).strip()
    if named := _named(corpus, query):
        found = [named, *corpus.rulings_under(named.id)]
    elif query:
        found = corpus.search(query)
    else:
        found = _in_reading_order(corpus) if everything else corpus.rules
    found = [
        passage
        for passage in found
        if passage is named
        or (
            (not modules or passage.modules <= table.modules)
            and (not edition or table.edition in passage.editions)
        )
    ]

    if as_json:
        result = {"rules": [_as_dict(passage) for passage in found if passage.kind == "rule"]}
        if query or everything:
            result["passages"] = [_as_dict(passage) for passage in found]
        screen.print_json(result)
    elif not found:
        screen.stderr().print(screen.plain(f"No passage has all of {query!r:.80}. Try fewer words."))
    elif named:
        _print_named(corpus, found)
    elif query:
        screen.stdout().print(Text("\n\n").join(_entry(passage) for passage in found))
    else:
        _print_sections(found)


def _named(corpus: Corpus, query: str) -> Passage | None:
    """The passage that the query names, or None when it is a search."""
    if number := re.fullmatch(r"(?:rule|r)? ?#?0*([0-9]+)", query, re.IGNORECASE):
        if f"R{number[1]}" not in corpus.passages:
            raise BadInput(f"There is no rule {number[1]:.20}: they run from 1 to {len(corpus.rules)}.")
        return corpus.passages[f"R{number[1]}"]
    id = query.casefold().removeprefix("ruling ")
    passage = next((p for p in corpus.passages.values() if p.id.casefold() == id), None)
    if passage is None and re.fullmatch(r"[a-z][0-9]+|[gk]-\S+", id):
        raise BadInput(f"There is no passage {query:.40}: `ruleqa rules --all` lists them.")
    return passage


def _in_reading_order(corpus: Corpus) -> list[Passage]:
    numbered = [passage for rule in corpus.rules for passage in (rule, *corpus.rulings_under(rule.id))]
    return numbered + [passage for passage in corpus.passages.values() if passage.rule is None]


def _as_dict(passage: Passage) -> dict[str, Any]:
    return {**vars(passage), "modules": [module for module in MODULES if module in passage.modules]}


def _entry(passage: Passage) -> Text:
    heading = passage.label if passage.kind == "ruling" else f"{passage.label}: {passage.title}"
    if passage.rule is None:
        heading = f"{passage.title} [{passage.id}]"
    notes = [module.replace("_", " ") for module in MODULES if module in passage.modules]
    if len(passage.editions) == 1:
        notes.append(f"{passage.editions[0]} edition")
    if passage.kind == "ruling":
        notes.append(STANDINGS[passage.standing])
    aside = f" ({', '.join(notes)})" if notes else ""
    style = "cyan" if passage.kind == "ruling" else "bold"
    return Text.assemble((heading, style), (aside, "dim"), "\n", passage.text)


def _print_named(corpus: Corpus, passages: list[Passage]) -> None:
    console = screen.stdout()
    console.print(Text("\n\n").join(_entry(passage) for passage in passages))
    for key in passages[0].sources:
        console.print(Text(f"Source: {corpus.sources[key]}", style="dim"))


def _print_sections(passages: list[Passage]) -> None:
    blocks: list[Text] = []
    for section, members in groupby(passages, lambda passage: passage.section):
        blocks += [Text(section, style="bold underline"), *map(_entry, members)]
    screen.stdout().print(Text("\n\n").join(blocks))
