"""Turns the model's quotes into roles on the player's own words, so that it cannot supply a quantity."""

from collections.abc import Sequence

from ruleqa.llm.failures import Failure
from ruleqa.reading.facts import Facts
from ruleqa.reading.roles import NO_ROLE
from ruleqa.reading.words import Word, split_words


def facts_quoted(words: Sequence[Word], quotes: Sequence[tuple[str, str]], every_number: bool) -> Facts:
    """`quotes` holds (role, words) in the order said. With `every_number`, none may be passed over."""
    roles: dict[int, str] = {}
    after = 0
    for role, quote in quotes:
        wanted = split_words(quote)
        starts = [at for at in range(len(words)) if wanted and _stands_at(at, wanted, words, roles)]
        if not starts:
            raise Failure("read a fact that is not in your words, so its reading was discarded")
        # The same words may come twice: the latest line wins, and within it the order said.
        start = min((-words[at].line, at < after, at) for at in starts)[-1]
        after = start + len(wanted)
        roles |= dict.fromkeys(range(start, after), role)
    for at, word in enumerate(words):
        if every_number and word.line == 0 and word.text.lstrip("-").isdecimal() and at not in roles:
            raise Failure(f'passed over the number "{word.typed}", so its reading was discarded')
    return Facts(words, [roles.get(at, NO_ROLE) for at in range(len(words))])


def _stands_at(start: int, wanted: Sequence[Word], words: Sequence[Word], taken: dict[int, str]) -> bool:
    return start + len(wanted) <= len(words) and all(
        at not in taken and (word.text == words[at].text or word.typed.lower() == words[at].typed.lower())
        for at, word in enumerate(wanted, start)
    )
