"""Reads the phrasing files, whose format phrasings/README.md describes. Run it on a file to check it."""

import re
import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from ruleqa.corpus.matters import Matter, load_matters
from ruleqa.reading.roles import CLAIM_ROLES, NO_ROLE, ROLES, Stance
from ruleqa.reading.words import Word, split_words

FOLDER = Path(__file__).parent / "phrasings"
_TAG = re.compile(r"\[(\w+) ([^\[\]]+)\]")
_STANCES: dict[str, Stance] = {"+": "affirms", "-": "denies", "c": "count", "o": "open"}
_CLAIM_STANCES: dict[str, Stance] = {"+": "proposes", "-": "doubts"}
_COUNTED = ("cost", "short", "bonus", "tokens", "pay", "spent", "take", "return", "pile", "left", "theirs")


@dataclass(frozen=True)
class Phrasing:
    """`earlier` and `text` still carry their tags."""

    matter: str
    stance: Stance
    text: str
    earlier: str = ""


def spans(text: str) -> list[tuple[str, str]]:
    """The text cut into (role, words) pieces."""
    pieces = _TAG.split(text)
    cut = [(NO_ROLE, pieces[0])]
    for at in range(1, len(pieces), 3):
        cut += [(pieces[at], pieces[at + 1]), (NO_ROLE, pieces[at + 2])]
    return cut


def untagged(text: str) -> str:
    return _TAG.sub(r"\2", text)


def tagged_words(
    earlier: str, text: str, split: Callable[[str, int], list[Word]] | None = None
) -> Iterator[tuple[Word, str]]:
    """Each word with its role. Only a tag's numbers and colours carry it, so its edges do not matter."""
    lines = [*filter(None, earlier.split(" / ")), text]
    for line, said in enumerate(lines, 1 - len(lines)):
        counting = NO_ROLE
        for role, piece in spans(said):
            words = split(piece, line) if split else split_words(piece, line=line)
            quantities = any(word.is_quantity for word in words)
            for word in words:
                carries = word.is_quantity if quantities else word.text.isalpha()
                # In "[tokens 3] jokers" the colour goes with its number, if no later line can change it.
                own = counting if word.colour and role == NO_ROLE else role if carries else NO_ROLE
                counting = own if own in _COUNTED and word.amount is not None and not line else NO_ROLE
                yield word, own


def parse(line: str, matter: Matter) -> Phrasing:
    label, _, text = line.partition(" ")
    roles = {role for role, _ in spans(text)}
    for role in roles - set(ROLES):
        raise ValueError(f"unknown role {role!r}")
    if set("[]") & set(untagged(text)):
        raise ValueError("a stray or nested bracket")
    claims = bool(roles & set(CLAIM_ROLES))
    if (claims or label == "c") and not matter.counts:
        raise ValueError("this matter has no count")
    if label in ("y", "n"):
        if claims or not matter.constant:
            raise ValueError("use + or - here")
        label = "+" if (label == "y") == matter.usual.holds else "-"
    earlier, _, text = text.rpartition(">>")
    if label not in _STANCES or not text.strip():
        raise ValueError("a line is a label (y, n, +, -, c, o), a space and some words")
    # A number put forward earlier may still stand: "3 nobles for two? >> and for three?"
    stance = _CLAIM_STANCES.get(label, _STANCES[label]) if claims else _STANCES[label]
    return Phrasing(matter.id, stance, text.strip(), earlier.strip())


def read(path: Path) -> Iterator[Phrasing | str]:
    """Each line's phrasing, or what is wrong with it."""
    matters, name = load_matters(), ""
    for number, line in enumerate(path.read_text("utf-8").splitlines(), 1):
        if line.startswith("#"):
            name = line[1:].strip()
        elif line.strip():
            try:
                if name not in matters:
                    raise ValueError("unknown matter")
                yield parse(line.strip(), matters[name])
            except ValueError as error:
                yield f"{path.name}:{number}: {name}: {error}: {line}"


def load_phrasings(paths: Iterable[Path] | None = None) -> list[Phrasing]:
    """Those of the given files, or of all."""
    phrasings = []
    for path in sorted(FOLDER.glob("*.txt") if paths is None else paths):
        for item in read(path):
            if isinstance(item, str):
                raise ValueError(item)
            phrasings.append(item)
    return phrasings


@cache
def load_asides() -> list[str]:
    """Table chatter that changes no question."""
    return [line for line in FOLDER.with_name("asides.txt").read_text("utf-8").splitlines() if line]


if __name__ == "__main__":
    items = [item for name in sys.argv[1:] for item in read(Path(name))]
    faults = [item for item in items if isinstance(item, str)]
    print(*faults, f"{len(items) - len(faults)} phrasings, {len(faults)} faults", sep="\n")
    sys.exit(bool(faults))
