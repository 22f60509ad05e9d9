"""Turns phrasings into endless, seeded batches for the network."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain
from random import Random

from tokenizers import Tokenizer
from torch.utils.data import Dataset

from ruleqa.corpus import load_corpus
from ruleqa.corpus.matters import Matter, load_matters
from ruleqa.engine.table import MODULES, Module
from ruleqa.reading.pieces import Piecer
from ruleqa.reading.roles import CLAIM_ROLES, NO_ROLE, ROLES, STANCES
from ruleqa.reading.settings import modules_named
from ruleqa.reading.words import Speller, Word, split_words
from training.chats import Chats
from training.compounds import Compounds
from training.framing import framed
from training.packing import ROW, UNLABELLED, Batch, Example, packed
from training.phrasings import Phrasing, tagged_words, untagged
from training.variation import mistyped, varied

_ROWS_PER_PASSAGE = 8
_FAVOURED_SHARE = 0.5
_DROPPED = ((), (), (), (), ("?",), tuple(".,?!:;"), ("the", "a", "an"))


def classes() -> list[tuple[str, str]]:
    """Every matter with every stance that it can be raised in."""
    return [
        (matter.id, stance)
        for matter in load_matters().values()
        for stance in STANCES
        if stance == "open" or (_in_scope(matter) and (stance in ("affirms", "denies") or matter.counts))
    ]


def vocabulary(phrasings: Sequence[Phrasing]) -> tuple[list[str], list[str]]:
    """The words that are no typos, and the commonest, to which typos are mended."""
    texts = (untagged(f"{phrasing.earlier} {phrasing.text}") for phrasing in phrasings)
    counts = Counter(
        word.typed.lower() for text in texts for word in split_words(text) if word.text.isalpha()
    )
    common = [word for word, count in counts.most_common() if count >= 25]
    return sorted(word for word, count in counts.items() if 4 <= count < 25), common


class Examples(Dataset[Batch]):
    """Item n is the nth step's batch: a few passages in turn, and as many phrasings as fit beside them.

    The `favoured` phrasings get a fixed share of the draws, on top of their own.
    """

    def __init__(
        self,
        phrasings: list[Phrasing],
        tokenizer: Tokenizer,
        steps: int,
        rows: int,
        seed: int,
        favoured: Sequence[Phrasing] = (),
    ) -> None:
        self._phrasings, self._steps, self._rows, self._seed = phrasings, steps, rows, seed
        self._favoured, self._compounds = favoured or phrasings, Compounds(phrasings)
        self._chats = Chats(phrasings)
        self._alone = [phrasing for phrasing in phrasings if not phrasing.earlier]
        self.known, self.common = vocabulary(phrasings)
        self._speller = Speller([*tokenizer.get_vocab(), *self.known], self.common)
        self._piecer = Piecer(tokenizer)
        self._labels = {pair: number for number, pair in enumerate(classes())}
        self.passages = [
            self._passage(n, passage.text) for n, passage in enumerate(load_corpus().passages.values())
        ]

    def __len__(self) -> int:
        return self._steps

    def __getitem__(self, step: int) -> Batch:
        count = -(-self._rows // _ROWS_PER_PASSAGE)
        passages = [self.passages[(step * count + n) % len(self.passages)] for n in range(count)]
        return packed(chain(passages, self._drawn(Random(f"{self._seed} {step}"))), self._rows)

    def _drawn(self, random: Random) -> Iterator[Example]:
        while True:
            phrasing = random.choice(self._favoured if random.random() < _FAVOURED_SHARE else self._phrasings)
            phrasing = self._chats.spliced(self._compounds.recombined(phrasing, random), random)
            phrasing = framed(phrasing, self._alone, random)
            yield self.example(varied(phrasing, load_matters()[phrasing.matter], random), random)

    def _passage(self, number: int, text: str) -> Example:
        words = split_words(text)
        while len((layout := self._piecer.lay_out(words)).ids) > ROW:
            words.pop()
        return Example(layout, -1 - number, [UNLABELLED] * len(layout.ids))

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
        layout = self._piecer.lay_out(words, modules)
        # Outside the computed matters, writers tag only claims, so the other words teach nothing.
        complete = matter.computed or any(role not in (NO_ROLE, *CLAIM_ROLES) for _, role in tagged)
        roles = [UNLABELLED] * len(layout.ids)
        for start, (word, role) in zip(layout.starts, tagged, strict=True):
            if complete or role != NO_ROLE or not word.is_quantity:
                roles[start] = ROLES.index(role)
            else:
                roles[start] = len(ROLES)
        stance = phrasing.stance if _in_scope(matter) else "open"
        return Example(layout, self._labels[matter.id, stance], roles)

    def _tagged_words(self, phrasing: Phrasing, random: Random | None) -> Iterator[tuple[Word, str]]:
        slips = random.choice((0, 0, 0, 0.05, 0.2)) if random else 0
        dropped = random.choice(_DROPPED) if random else ()
        strange = random.choice((0, 0, 0, 0.1)) if random else 0

        def split(piece: str, line: int) -> list[Word]:
            return split_words(mistyped(piece, random, slips) if random else piece, self._speller, line)

        for word, role in tagged_words(phrasing.earlier, phrasing.text, split):
            if random and strange and _is_replaceable(word, role) and random.random() < strange:
                # Players use words that no phrasing has, so no reading may hang on one word too surely.
                word = replace(word, text=random.choice(self.known))
            if word.text not in dropped or role != NO_ROLE:
                yield word, role


def _is_replaceable(word: Word, role: str) -> bool:
    negates = word.text.endswith("nt") or word.text in ("cannot", "never", "wrong", "false")
    return role == NO_ROLE and len(word.text) > 4 and not word.is_quantity and not negates


def _in_scope(matter: Matter) -> bool:
    return matter.usual.status not in ("out_of_scope", "unsure")
