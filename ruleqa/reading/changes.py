"""Whether an amount that is given again adds to the earlier one or takes its place."""

from collections.abc import Sequence

from ruleqa.reading.lexicon import ORDINALS
from ruleqa.reading.roles import NO_ROLE
from ruleqa.reading.words import Word

_MORE_BEFORE = frozenset(("another", "extra", "also", "plus", "additional", "add", "added", "gained"))
_MORE_AFTER = frozenset(("more", "extra", "additional", "too", "also", "added"))
_GAINS = frozenset(("buy", "buying", "get", "getting", "take", "taking", "grab", "grabbing", "gain", "up"))
_GAINS_ONE = _GAINS | {"bought", "buys", "gets", "takes", "took", "grabbed", "next", "after"}
_NOT_GAINED = frozenset(("with", "only", "have", "had", "on", "using", "give", "giving"))
_CORRECTIONS = frozenset(("no", "sorry", "wait", "oops", "actually", "mean", "meant", "rather", "so", "now"))
_EXCESS = frozenset(("few", "many", "much", "little", "low", "expensive", "dear", "short"))
_STOPS = frozenset((",", ".", "?", "!", ":", ";", "how"))


class Changes:
    def __init__(self, words: Sequence[Word], roles: Sequence[str]) -> None:
        self._words, self._roles = words, roles

    def is_more(self, at: int) -> bool:
        """As in "another red" or "two more". In "how many more with 3 red", the 3 is no addition."""
        if self._words[at].text in ORDINALS:
            return False  # "My third red" is the new count.
        before, after = self._beside(at, -1, 3), self._beside(at, 1, 3)
        if self._tagged_before(at):
            before = [text for text in before if text != "plus"]  # It only joins a list.
        if "too" in after and _EXCESS & set(self._beside(at, 1, 4)):
            after.remove("too")
        return bool(_MORE_BEFORE & {self._words[at].text, *before} or _MORE_AFTER & set(after))

    def is_gained(self, at: int) -> bool:
        """As in "after buying 2 red" or "if my next card is a green"."""
        before = self._beside(at, -1, 5)
        if before[:1] in (["a"], ["an"]):
            gains = _GAINS_ONE & set(before) or before[1:3] == ["got", "just"]
            return bool(gains) and not _NOT_GAINED & set(before)
        return bool(_GAINS & set(before[:1])) and self._words[at].text not in ORDINALS

    def corrects(self, earlier: int, at: int) -> bool:
        """As in "two red, no, three red"."""
        between = (self._words[each].text for each in range(earlier, at) if self._roles[each] == NO_ROLE)
        return self._words[at].text in ORDINALS or any(text in _CORRECTIONS for text in between)

    def joins(self, earlier: int, at: int) -> bool:
        """As in "two from the deck and one from the table"."""
        return (
            self._words[earlier].line == self._words[at].line
            and self._words[at - 1].text in ("and", "plus", "+", "&")
            and not self.corrects(earlier, at)
            and not any(word.text in ("them", "those", "these") for word in self._words[at : at + 3])
        )

    def _beside(self, at: int, step: int, reach: int) -> list[str]:
        """The nearest words on one side, as far as they belong to the same amount."""
        texts = []
        for each in range(at + step, at + step * (reach + 1), step):
            if not 0 <= each < len(self._words):
                break
            word = self._words[each]
            apart = word.line != self._words[at].line or self._roles[each] not in (NO_ROLE, self._roles[at])
            another = word.colour if step < 0 else word.amount is not None
            if apart or another or (word.text in _STOPS and (step > 0 or word.text != ",")):
                break
            texts.append(word.text)
        return texts

    def _tagged_before(self, at: int) -> bool:
        line = self._words[at].line
        earlier = {self._roles[each] for each in range(at) if self._words[each].line == line}
        return bool(earlier - {NO_ROLE, self._roles[at]})
