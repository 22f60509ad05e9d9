"""Turns phrasings into endless, seeded batches for the network."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from random import Random

import torch
from tokenizers import Tokenizer
from torch.nn.utils.rnn import pad_sequence
from torch.utils.data import Dataset

from ruleqa.corpus.matters import Matter, load_matters
from ruleqa.engine.table import MODULES, Module
from ruleqa.reading.pieces import Layout, Piecer
from ruleqa.reading.roles import CLAIM_ROLES, NO_ROLE, ROLES, STANCES
from ruleqa.reading.settings import modules_named
from ruleqa.reading.words import Speller, Word, split_words
from training.framing import framed
from training.phrasings import Phrasing, spans, untagged
from training.variation import mistyped, varied

UNLABELLED = -100
_LONGEST = 128
Batch = dict[str, torch.Tensor]


@dataclass(frozen=True)
class Example:
    layout: Layout
    label: int
    roles: list[int]


def classes() -> list[tuple[str, str]]:
    """Every matter with every stance that it can be raised in."""
    return [
        (matter.id, stance)
        for matter in load_matters().values()
        for stance in STANCES
        if stance == "open" or (_in_scope(matter) and (stance != "count" or matter.counts))
    ]


def vocabulary(phrasings: Sequence[Phrasing]) -> tuple[list[str], list[str]]:
    """The words that are no typos, and the commonest, to which typos are mended."""
    texts = (untagged(f"{phrasing.earlier} {phrasing.text}") for phrasing in phrasings)
    counts = Counter(
        word.typed.lower() for text in texts for word in split_words(text) if word.text.isalpha()
    )
    common = [word for word, count in counts.most_common() if count >= 25]
    return sorted(word for word, count in counts.items() if 4 <= count < 25), common


class Examples(Dataset[list[Batch]]):
    """Item n is the nth step's examples, in batches of like length so that little is padding."""

    def __init__(
        self, phrasings: list[Phrasing], tokenizer: Tokenizer, steps: int, size: int, seed: int
    ) -> None:
        self._phrasings, self._steps, self._size, self._seed = phrasings, steps, size, seed
        # Padding costs a CPU more than an extra batch does, and a GPU less.
        self._cuts = (0.75,) if torch.cuda.is_available() else (0.3, 0.6, 0.8, 0.93)
        self._alone = [phrasing for phrasing in phrasings if not phrasing.earlier]
        self.known, self.common = vocabulary(phrasings)
        self._speller = Speller([*tokenizer.get_vocab(), *self.known], self.common)
        self.piecer = Piecer(tokenizer)
        self._labels = {pair: number for number, pair in enumerate(classes())}

    def __len__(self) -> int:
        return self._steps

    def __getitem__(self, step: int) -> list[Batch]:
        random = Random(f"{self._seed} {step}")
        examples = []
        while len(examples) < self._size:
            phrasing = random.choice(self._phrasings)
            phrasing = varied(framed(phrasing, self._alone, random), load_matters()[phrasing.matter], random)
            example = self.example(phrasing, random)
            examples += [example] * (len(example.layout.ids) <= _LONGEST)
        examples.sort(key=lambda example: len(example.layout.ids))
        cuts = [round(share * self._size) for share in self._cuts]
        return [batch(examples[start:end]) for start, end in pairwise([0, *cuts, self._size])]

    def example(self, phrasing: Phrasing, random: Random | None = None) -> Example:
        """With `random`, the words suffer slips and the table gets other modules."""
        matter = load_matters()[phrasing.matter]
        tagged = list(self._tagged_words(phrasing, random))
        words = [word for word, _ in tagged]
        modules = set(modules_named(words))
        if random is None or random.random() < 0.85:
            modules |= matter.modules
        if random and random.random() < 0.2:
            extra: list[Module] = random.sample(MODULES, random.choice((1, 1, 1, 2, 4)))
            modules.update(extra)
        layout = self.piecer.lay_out(words, modules)
        # Outside the computed matters, writers tag only claims, so the other words teach nothing.
        complete = matter.usual.solver or any(role not in (NO_ROLE, *CLAIM_ROLES) for _, role in tagged)
        roles = [UNLABELLED] * len(layout.ids)
        for start, (word, role) in zip(layout.starts, tagged, strict=True):
            if complete or role != NO_ROLE or not word.is_quantity:
                roles[start] = ROLES.index(role)
            else:
                roles[start] = len(ROLES)
        stance = phrasing.stance if _in_scope(matter) else "open"
        return Example(layout, self._labels[matter.id, stance], roles)

    def _tagged_words(self, phrasing: Phrasing, random: Random | None) -> Iterator[tuple[Word, str]]:
        lines = [*filter(None, phrasing.earlier.split(" / ")), phrasing.text]
        slips = random.choice((0, 0, 0, 0.05, 0.2)) if random else 0
        dropped = (
            random.choice(((), (), (), (), ("?",), tuple(".,?!:;"), ("the", "a", "an"))) if random else ()
        )
        for line, text in enumerate(lines, 1 - len(lines)):
            for role, piece in spans(text):
                words = split_words(mistyped(piece, random, slips) if random else piece, self._speller, line)
                # Only a tag's numbers and colours carry its role, so its edges do not matter.
                quantities = any(word.is_quantity for word in words)
                for word in words:
                    carries = word.is_quantity if quantities else word.text.isalpha()
                    if word.text not in dropped or (carries and role != NO_ROLE):
                        yield word, role if carries else NO_ROLE


def batch(examples: Sequence[Example]) -> Batch:
    def padded(rows: Iterator[list[int]], padding: int = 0) -> torch.Tensor:
        return pad_sequence([torch.tensor(row) for row in rows], batch_first=True, padding_value=padding)

    return {
        "input_ids": padded(example.layout.ids for example in examples),
        "token_type_ids": padded(example.layout.context for example in examples),
        "attention_mask": padded([1] * len(example.roles) for example in examples),
        "roles": padded((example.roles for example in examples), UNLABELLED),
        "label": torch.tensor([example.label for example in examples]),
    }


def _in_scope(matter: Matter) -> bool:
    return matter.usual.status not in ("out_of_scope", "unsure")
