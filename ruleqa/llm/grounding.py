"""Holds a draft to its sources: the passages that it cites, what it quotes, and the words that it uses."""

import re
from collections.abc import Iterable

from ruleqa.corpus import load_corpus
from ruleqa.llm.drafting import Draft
from ruleqa.llm.failures import Failure
from ruleqa.reading.words import split_words

_QUOTATION = re.compile(r'["“]([^"“”]{20,})["”]')
_STEM = 4
# Words that join facts without adding one.
_GLUE = (
    "a an the of to in on at for from with by as and but so because since if when than that this these "
    "those it its there they them you your i we is are be has have do does can cannot cant may must not no "
    "only just more least same need require allowed rule gem token card player color colour take taking one"
)


def check_sources(draft: Draft, question: str) -> None:
    """Raises Failure for an invented citation or quotation: the claim that rests on it must go too."""
    given = [load_corpus().passages[id] for id in draft.given]
    known = {*draft.given, *(passage.rule for passage in given)}
    if invented := [id for id in draft.cited if id not in known]:
        raise Failure(
            f"cited a passage that it was not given ({invented[0]:.20}), so its draft was discarded"
        )
    sources = _letters(" ".join([question, *(passage.text for passage in given)]))
    if any(_letters(quote) not in sources for quote in _QUOTATION.findall(draft.text)):
        raise Failure("made up a quotation, so its draft was discarded")


def keeps_to(prose: str, sources: Iterable[str]) -> bool:
    """Whether it brings in no word or number of its own. The reader judges a gist, and passes over asides."""
    return _stems(prose) <= _stems(" ".join([_GLUE, *sources]))


def _stems(text: str) -> set[str]:
    words = (word.text for word in split_words(text))
    return {
        word.removesuffix("s")[:_STEM] if word.isalpha() else word for word in words if word[-1].isalnum()
    }


def _letters(text: str) -> str:
    return " ".join(re.findall(r"\w+", text.casefold()))
