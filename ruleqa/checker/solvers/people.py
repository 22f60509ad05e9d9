"""Who is meant by the words that name a player."""

from ruleqa.reading.facts import YOU, Facts

PRONOUNS = frozenset(("he", "she", "they", "him", "her", "his", "them", "their", "hes", "shes", "hers"))
_OWNERS = {"my": "your", "our": "your", "the": "the", "his": "his", "her": "her"}
_TITLES = frozenset(
    "mr mrs ms miss dr doctor prof professor sir captain uncle aunt auntie aunty little big player".split()
)


def key(facts: Facts, at: int) -> str:
    """The same for "Alba" and "Alba's", whose apostrophe is gone by now."""
    name = facts.name(at).lower()
    return name.rstrip("s") or name


def heads(facts: Facts, role: str) -> list[int]:
    """One place for each person in a list: "my wife" is the wife, and not also me."""
    places = facts.places(role)
    return [
        at
        for at in places
        if (text := facts.words[at].text).isalnum()
        and text not in ("and", "then")
        and not (at + 1 in places and (text in _OWNERS or text in _TITLES))
    ]


def called(facts: Facts, end: int) -> str:
    """What to call the person whose name ends at this place."""
    start = end
    while start and facts.roles[start - 1] == facts.roles[end]:
        if facts.words[start - 1].text not in (*_OWNERS, *_TITLES):
            break
        start -= 1
    if start == end or facts.name(end) == YOU:
        return facts.name(end)
    first, *rest = facts.words[start : end + 1]
    if first.text in _OWNERS:
        return " ".join([_OWNERS[first.text], *(word.typed for word in rest)])
    return " ".join(word.typed.capitalize() for word in (first, *rest))
