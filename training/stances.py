"""Says a phrasing in another stance, so that yes and no are learned from the wording and not the topic."""

import re
from dataclasses import replace
from random import Random

from ruleqa.reading.roles import OPPOSITE
from training.phrasings import Phrasing, untagged

_CAN_I = re.compile(
    r"(?P<before>.*?(?:^|[.,!] ))(?:can|may|could|am) i (?:allowed to )?"
    r"(?P<deed>(?:still |just )?(?:take|grab|buy|reserve|pay|use|put|place|move|remove|return|give|pass|skip|"
    r"swap|trade|discard|hold|spend|pick|choose|keep|look|peek|refuse|conquer|knock|send|play|count)\b"
    r"(?:(?! or )[^.?,])*)\??$",
    re.IGNORECASE,
)
_ALLOWED = (
    "is it allowed to {}?|is it legal to {}?|am i allowed to {}?|ok to {}?|is it permitted that i {}?"
    "|may i {}?|can't i {}?|so i can {}, right?|i want to {}. is that fine?|do the rules let me {}?|i can {}?"
    "|would it be within the rules to {}?|i'd like to {}. dad says i can't. is he wrong?"
    "|my sister says i can {}. is she right?|it is possible to {}?|i'm going to {}. legal?"
).split("|")
_FORBIDDEN = (
    "is it forbidden to {}?|is it illegal to {}?|is it against the rules to {}?|would i be cheating if i {}?"
    "|so i can't {}?|so i'm not allowed to {}, right?|am i barred from trying to {}?|is it a foul if i {}?"
    "|does any rule stop me if i {}?|i want to {}. is that prohibited?|is it true that i cannot {}?"
    "|my friend says i can't {}. is he right?|mum says i can {}. is she wrong?|is it not allowed to {}, then?"
    "|would it break a rule to {}?|is it impossible to {}?|is there a rule against it if i {}?"
).split("|")
_CAN = "I can {}.|You can {}.|You may {}.|It's fine to {}.|Nothing stops you if you {}.|I'll {}.".split("|")
_CANNOT = "You can't {}.|You may not {}.|It is illegal to {}.|You can never {}.|No rule lets you {}.".split(
    "|"
)
_AGREE = (
    "is it true that {}?|{}, right?|{}. correct?|my friend says {}. is he right?|{}. true?|{}, yes?"
    "|someone online claims {}. is that so?|am i right that {}?|she insists {}. is she correct?|{}, yeah?"
    "|we've always played that {}. is that the rule?|just to confirm: {}?"
).split("|")
_DISAGREE = (
    "my brother says {}. is he wrong?|am i wrong to think {}?|we play that {}. have we got it wrong?"
    "|is it false that {}?|she claims {}. is she making that up?|i was told {}. is that a mistake?"
).split("|")
_SPEAKER = re.compile(r"^\[?(?:r?who )?[\w ]{1,14}\]?: ")
_NEGATED = {
    **{verb: f"{verb}n't" for verb in "do does did is are was were should would".split()},
    **{"can": "can't", "will": "won't"},
}
_AFFIRMED = {"cannot": "can", **{negated: verb for verb, negated in _NEGATED.items()}}
_VERBS = (
    "count|give|score|get|go|come|stay|end|cost|need|have|work|block|apply|let|trigger|replace|stop|help|win"
    "|reduce|lower|protect|visit|use|be|allowed|worth|compulsory|optional|legal"
)
_QUESTION = re.compile(
    rf"(?P<before>.*?(?:^|[.,!] ))(?P<verb>{'|'.join(_NEGATED)}) "
    rf"(?P<subject>i|he|she|we|you|they|(?:an?|the|my|his|her)(?: \w+){{1,3}}?(?= (?:{_VERBS})\b)) "
    r"(?P<rest>[^.?,:;]+)\??$",
    re.IGNORECASE,
)
# With one of these in it, adding "not" to the verb may not give the sentence's opposite.
_SCOPED = re.compile(
    r"n'?t\b|[,;:?]|\. |\b(?:not|no|never|nothing|nobody|none|cannot|or|but|so|because|since|only|just|even"
    r"|still|always|ever|unless|until|all|every\w*|each|some\w*|also|too|must|may|whatever|whoever|whether"
    r"|really|already|that|think|says?|said|mean|what|who|which|how"
    r"|either|both|regardless|anyway|^\w+ (?:right|wrong))\b",
    re.IGNORECASE,
)
_AUXILIARY = re.compile(rf"(?<=\w )(?:{'|'.join([*_AFFIRMED, 'can', 'is', 'are', 'will'])})(?= )")


def restanced(phrasing: Phrasing, random: Random) -> Phrasing:
    flip = random.random() < 0.45
    for rewrite in (_permission, _turned_round, _negated_claim, _reported_claim):
        if rewritten := rewrite(phrasing, flip, random):
            return replace(rewritten, stance=OPPOSITE[phrasing.stance]) if flip else rewritten
    if phrasing.earlier and (speaker := _speaker(phrasing)) and random.random() < 0.15:
        return replace(phrasing, text=phrasing.text[len(speaker) :])
    return phrasing


def _permission(phrasing: Phrasing, flip: bool, random: Random) -> Phrasing | None:
    """ "Can I pass?" as "Is it forbidden to pass?", or as someone's claim."""
    can_i, luck = _CAN_I.match(phrasing.text), random.random()
    if can_i and not phrasing.earlier and luck < 0.15:
        claim = random.choice(_CANNOT if flip else _CAN).format(can_i["deed"])
        earlier = can_i["before"].strip() or untagged(phrasing.text)
        return replace(phrasing, text=random.choice(("", "Sam: ", "Ana: ")) + claim, earlier=earlier)
    if can_i and luck < 0.5:
        frame = random.choice(_FORBIDDEN if flip else _ALLOWED)
        return replace(phrasing, text=can_i["before"] + frame.format(can_i["deed"]))
    return None


def _turned_round(phrasing: Phrasing, flip: bool, random: Random) -> Phrasing | None:
    """ "Does a noble count?" as "So a noble doesn't count?"."""
    asked = _QUESTION.match(phrasing.text)
    if not asked or _SCOPED.search(f"{asked['subject']} {asked['rest']}") or random.random() > 0.3:
        return None
    verb, subject, rest = asked["verb"].lower(), asked["subject"], asked["rest"]
    if not flip and random.random() < 0.25:
        return replace(phrasing, text=f"{asked['before']}{_NEGATED[verb]} {subject} {rest}?")
    disagrees = random.random() < 0.15
    frame = random.choice(_DISAGREE if disagrees else [*_AGREE, "so {}?", "so {}?", "{} then?"])
    if flip != disagrees:
        verb = _NEGATED[verb]
    elif verb == "do":
        verb = ""
    return replace(phrasing, text=asked["before"] + frame.format(f"{subject} {verb} {rest}"))


def _negated_claim(phrasing: Phrasing, flip: bool, random: Random) -> Phrasing | None:
    """ "You can pass." as "You can't pass.", and back."""
    speaker = _speaker(phrasing)
    claim = phrasing.text[len(speaker) :]
    verbs = list(_AUXILIARY.finditer(claim))
    if not (flip and speaker and len(verbs) == 1) or " and " in claim or random.random() > 0.5:
        return None
    before, after = claim[: verbs[0].start()], claim[verbs[0].end() :]
    if _SCOPED.search(before + after) or re.search(r"\b(?:if|when|once|after|while|any\w*)\b", before, re.I):
        return None
    verb = _AFFIRMED.get(verbs[0][0]) or _NEGATED[verbs[0][0]]
    return replace(phrasing, text=speaker + before + verb + after)


def _reported_claim(phrasing: Phrasing, flip: bool, random: Random) -> Phrasing | None:
    """A claim in a dispute as "She says so. Is she wrong?"."""
    speaker = _speaker(phrasing)
    if not speaker or random.random() > 0.25:
        return None
    question = random.choice(_DISAGREE if flip else _AGREE).format(
        phrasing.text[len(speaker) :].rstrip(".! ")
    )
    return replace(phrasing, text=f"{phrasing.earlier} {question}", earlier="")


def _speaker(phrasing: Phrasing) -> str:
    """The "Name: " that opens a claim in a dispute."""
    speaker = _SPEAKER.match(phrasing.text)
    is_claim = phrasing.earlier and "?" not in phrasing.text
    return speaker[0] if speaker and is_claim and "[" not in speaker[0] else ""
