"""A run: each system's replies to each line, kept apart from their scores so that it can be scored again."""

import json
import time
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, replace
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path

from ruleqa.corpus import load_corpus
from ruleqa.engine.table import BadInput, Table
from ruleqa.evaluation.items import Item, Prompt, Record, parse_item
from ruleqa.evaluation.systems import System
from ruleqa.textfiles import read_text

FORMAT = 1
_MAX_RUN_BYTES = 500_000_000


@dataclass(frozen=True)
class Attempt:
    """`error` is set, and `reply` empty, when the system crashed. `store` is the store's own ranking."""

    reply: Record
    seconds: float
    error: str = ""
    store: list[str] | None = None


@dataclass(frozen=True)
class Run:
    """`attempts` holds, for each system, an entry for each item: None where the task is not the system's.

    The first system is the one under test.
    """

    about: Record
    blind: bool
    items: list[Item]
    attempts: dict[str, list[Attempt | None]]

    def relabelled(self, items: list[Item]) -> "Run":
        """These replies under the present labels of the same lines."""
        places = {item.prompt.key: at for at, item in enumerate(self.items)}
        for item in items:
            if item.prompt.key not in places:
                raise BadInput(f"The saved run has no reply to {item.set_name}, {item.id}: run it afresh.")
        order = [places[item.prompt.key] for item in items]
        return replace(
            self, items=items, attempts={n: [a[at] for at in order] for n, a in self.attempts.items()}
        )


def run_systems(
    systems: Sequence[System],
    items: list[Item],
    blind: bool = False,
    llm: str | None = None,
    advance: Callable[[str], None] = lambda name: None,
) -> Run:
    """Put every item to every system that takes its task, calling `advance` after each."""
    tasks = {item.prompt.task for item in items}
    for system in systems:
        if not tasks & set(system.tasks):
            raise BadInput(f"The {system.name} baseline only answers questions, and there are none here.")
    for system in systems:
        system.prepare(tasks)
    attempts: dict[str, list[Attempt | None]] = {system.name: [] for system in systems}
    for system in systems:
        for item in items:
            taken = item.prompt.task in system.tasks
            attempts[system.name].append(_attempt(system, item.prompt) if taken else None)
            advance(system.name)
    about = {
        "date": datetime.now(UTC).isoformat(timespec="seconds"),
        "version": version("ruleqa"),
        "corpus": load_corpus().fingerprint,
        "llm": llm,
    }
    return Run(about, blind, items, attempts)


def _attempt(system: System, prompt: Prompt) -> Attempt:
    start = time.perf_counter()
    try:
        reply = system.reply(prompt)
        seconds = time.perf_counter() - start
        return Attempt(reply, seconds, store=system.search(prompt))
    except Exception as error:
        return Attempt({}, time.perf_counter() - start, f"{type(error).__name__}: {error}")


def save_run(run: Run, path: Path) -> None:
    content = {
        "format": FORMAT,
        "about": run.about,
        "blind": run.blind,
        "items": [item.to_record() | {"set": item.set_name} for item in run.items],
        "attempts": {name: [a and asdict(a) for a in attempts] for name, attempts in run.attempts.items()},
    }
    path.write_text(json.dumps(content) + "\n", encoding="utf-8")


def load_run(path: Path) -> Run:
    text = read_text(path, _MAX_RUN_BYTES)
    try:
        content = json.loads(text)
        if (found := content["format"]) == FORMAT:
            return _run(content)
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        raise BadInput(f"{path} is not a run as `ruleqa eval --save` writes it.") from None
    raise BadInput(f"{path} is a run in format {found!r:.20}; this version reads format {FORMAT}.")


def _run(content: Record) -> Run:
    items = [parse_item(record, record["set"], "", Table()) for record in content["items"]]
    attempts: dict[str, list[Attempt | None]] = {
        name: [Attempt(**entry) if entry else None for entry in entries]
        for name, entries in content["attempts"].items()
    }
    if not attempts or any(len(entries) != len(items) or not any(entries) for entries in attempts.values()):
        raise ValueError("the replies do not match the lines")
    for attempt in (attempt for entries in attempts.values() for attempt in entries if attempt):
        if not _is_sound(attempt):
            raise ValueError("a reply is damaged")
    return Run(dict(content["about"]), bool(content["blind"]), items, attempts)


def _is_sound(attempt: Attempt) -> bool:
    parts = [attempt.reply, *attempt.reply.get("claims", [])]
    texts = [attempt.error, *(attempt.store or [])]
    for part in parts:
        texts += [part.get("ruling", ""), part.get("verdict", "")]
        texts += [text for name in ("retrieved", "reading") for text in part.get(name, [])]
        texts += [citation[name] for citation in part.get("citations", []) for name in ("id", "quote")]
    return attempt.seconds >= 0 and all(isinstance(text, str) for text in texts)
