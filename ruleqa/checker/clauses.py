"""The words that stand round a tagged one."""

from collections.abc import Iterable

from ruleqa.reading.facts import Facts
from ruleqa.reading.roles import NO_ROLE

_SENTENCE_ENDS = (".", "?", "!", ";")
_JOINTS = ("and", "but", "while", "so", "then")


def sentence_of(facts: Facts, at: int) -> range:
    return _between(facts, at, _SENTENCE_ENDS)


def clause_of(facts: Facts, at: int) -> range:
    """Up to a stop, or to the first "and" after a figure. One between names or figures only joins them."""
    around = _between(facts, at, (*_SENTENCE_ENDS, ",", ":"))
    cuts, after_a_figure = [], False
    for place in around[:-1]:
        if facts.roles[place] != NO_ROLE and facts.words[place].is_quantity:
            after_a_figure = True
        elif after_a_figure and facts.words[place].text in _JOINTS and facts.roles[place + 1] == NO_ROLE:
            cuts.append(place)
            after_a_figure = False
    start = max([around.start, *(cut for cut in cuts if cut < at)])
    return range(start, min([around.stop, *(cut for cut in cuts if cut > at)]))


def text_of(facts: Facts, places: Iterable[int]) -> str:
    return " ".join(facts.words[at].text for at in places)


def _between(facts: Facts, at: int, stops: tuple[str, ...]) -> range:
    def inside(place: int) -> bool:
        if not 0 <= place < len(facts.words):
            return False
        return facts.words[place].line == facts.words[at].line and facts.words[place].text not in stops

    start, end = at, at + 1
    while inside(start - 1):
        start -= 1
    while inside(end):
        end += 1
    return range(start, end)
