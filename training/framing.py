"""Puts a phrasing in another frame: the opposite stance, a friend's claim, small talk or a chat."""

import re
from collections.abc import Sequence
from dataclasses import replace
from random import Random

from ruleqa.reading.roles import OPPOSITE, POLAR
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
_OPENERS = (
    "quick question,|ok so|hey,|sorry, newbie here.|settle an argument:|um|rules check:|help!|wait,|so"
    "|hi ref,|game night again.|it's my turn.|we're halfway through.|i forgot.|please tell me,|in splendor,"
    "|base game.|2017 edition:|we have the old box.|new edition here.|by the 2025 rules,|original rulebook:"
).split("|")
_CLOSERS = (
    "thanks",
    "lol",
    "pls",
    "cheers",
    "just checking",
    "we can't agree",
    "thank you!",
    "asking for a friend",
)
_NEW_TOPIC = (
    "",
    "",
    "",
    "different question:",
    "ok thanks.",
    "also,",
    "new game now.",
    "next:",
    "unrelated, but",
)
_IDLE = ("uncovered", "not-rules", "other-game")
_SPEAKER = re.compile(r"^\[?(?:r?who )?[\w ]{1,14}\]?: ")


def framed(phrasing: Phrasing, others: Sequence[Phrasing], random: Random) -> Phrasing:
    """`others` supplies unrelated earlier lines, which the model must learn to leave alone."""
    if phrasing.stance in POLAR:
        phrasing = _restanced(phrasing, random)
    text, earlier, luck = phrasing.text, phrasing.earlier, random.random()
    sentences = re.split(r"(?<=[.!?]) (?![^\[]*\])", text)
    if not earlier and len(sentences) > 1 and luck < 0.15:
        earlier, text = random.choice((" / ", " ")).join(sentences[:-1]), sentences[-1]
    elif not earlier and len(text.split()) > 5 and luck > (0.6 if phrasing.matter in _IDLE else 0.88):
        earlier = " / ".join(
            untagged(other.text) for other in random.sample(others, random.choice((1, 1, 2)))
        )
        text = f"{random.choice(_NEW_TOPIC)} {text}"
    elif earlier and luck < 0.06 and "[" not in earlier and len(text.split()) > 11 and "?" not in text:
        earlier = untagged(random.choice(others).text)  # A long statement stands or falls by itself.
    elif earlier and luck > 0.85:
        earlier = f"{untagged(random.choice(others).text)} / {earlier}"
    if not earlier and random.random() < 0.12:
        text = f"{random.choice(_OPENERS)} {text}"
    if random.random() < 0.04:
        text = f"{text} {random.choice(_CLOSERS)}"
    return replace(phrasing, text=text, earlier=earlier)


def _restanced(phrasing: Phrasing, random: Random) -> Phrasing:
    flip = random.random() < 0.45
    can_i, speaker = _CAN_I.match(phrasing.text), _SPEAKER.match(phrasing.text)
    if can_i and not phrasing.earlier and random.random() < 0.2:
        claim = random.choice(_CANNOT if flip else _CAN).format(can_i["deed"])
        earlier = can_i["before"].strip() or untagged(phrasing.text)
        phrasing = replace(phrasing, text=random.choice(("", "Sam: ", "Ana: ")) + claim, earlier=earlier)
    elif can_i and random.random() < 0.5:
        frame = random.choice(_FORBIDDEN if flip else _ALLOWED)
        phrasing = replace(phrasing, text=can_i["before"] + frame.format(can_i["deed"]))
    elif speaker and phrasing.earlier and "[" not in speaker[0] and "?" not in phrasing.text:
        claim, luck = phrasing.text[speaker.end() :], random.random()
        if luck > 0.3:
            return replace(phrasing, text=claim) if luck > 0.85 else phrasing
        question = random.choice(_DISAGREE if flip else _AGREE).format(claim.rstrip(".! "))
        phrasing = replace(phrasing, text=f"{phrasing.earlier} {question}", earlier="")
    else:
        return phrasing
    return replace(phrasing, stance=OPPOSITE[phrasing.stance]) if flip else phrasing
