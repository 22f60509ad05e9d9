"""Puts a phrasing in another frame: small talk, a chat, a follow-up or another game."""

import re
from collections.abc import Sequence
from dataclasses import replace
from random import Random

from ruleqa.corpus.matters import load_matters
from ruleqa.reading.roles import POLAR
from training.phrasings import Phrasing, load_asides, spans, untagged
from training.stances import restanced

SENTENCE_END = re.compile(r"(?<=[.!?]) (?![^\[]*\]|/ )")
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
GAMES = (
    "chess|catan|ticket to ride|monopoly|uno|poker|azul|dominion|carcassonne|wingspan|wonders|scrabble|risk"
    "|jaipur|century spice road|pandemic|magic the gathering|terraforming mars|everdell|agricola|rummy|bridge"
    "|blackjack|gizmos|machi koro|sagrada|cascadia|checkers|backgammon|citadels|res arcana|patchwork|scythe"
    "|rummikub|yahtzee|cluedo|ludo|mahjong|dominoes|cribbage|canasta|gin rummy|hearts|spades|boggle|othello"
    "|qwirkle|kingdomino|hanabi|codenames|dixit|root|gloomhaven|puerto rico|stone age|istanbul|ark nova"
).split("|")
_RELATIVES = {
    "splendor-duel": ("splendor duel", "splendor duel", "duel"),
    "splendor-marvel": ("splendor marvel", "marvel splendor", "the marvel version"),
    "splendor-pokemon": ("splendor pokemon", "pokemon splendor", "the pokemon edition"),
}
_IN_GAME = (
    "in {game}, {0}|{game} question: {0}|we're playing {game}. {0}|{game}: {0}|{0} this is {game}"
    "|{0} in {game}, i mean|playing {game} tonight, {0}|about {game}: {0}|in {game} {0}|about {game}, {0}"
).split("|")
# The same frames must also hold harmless words, or the frame is learned instead of the name.
_NO_GAME = (
    "splendor|splendor|splendor|splendour|normal splendor|the base game|this game|a new game|home"
    "|a quick one|the rules|rules|gold|tokens|the limit|nobles|reserving|cards|setup|scoring|the ending|dumb"
    "|silly|urgent|important|basic|general|practice|theory|the cafe|tonight|again|confusing|serious"
).split("|")
_MODULE_GAMES = {"trading_posts": "trading posts", "orient": "the orient"}
_FROM_GAME = (
    "we usually play {game}, but tonight it's splendor. {0}|i only know {game}. in this game, {0}"
    "|this isn't {game}, so {0}|not {game}, normal splendor: {0}|coming from {game}, so here, {0}"
    "|we just finished {game} and started splendor. {0}|{0} i may be mixing it up with {game}"
).split("|")
_WHAT_IF = (
    "and with {}?|what if it's {}?|what about {}?|make that {}|sorry, {}|actually {}|and if it were {}?"
    "|oops, i meant {}|my bad, it's {}. now?|say {} instead|same but {}|correction: {}|wait, {}. and now?"
).split("|")
_CHANGES = {
    "tokens": ("[tokens 1 gold]", "[tokens 2 red] tokens", "[tokens 3 blue] chips", "[tokens a joker] too"),
    "bonus": ("[bonus 2 red] cards", "[bonus 3 green] bonuses", "[bonus another black] card"),
    "cost": ("a cost of [cost 4 white]", "[cost 3 black] on the price"),
    "pile": ("[pile 3] in the pile", "[pile 4] in the bank", "a stack of [pile 5]"),
    "reserved": ("[reserved 2] reserved", "[reserved 3] cards in hand"),
    "players": ("[players 3] players", "[players 4] of us", "[players 2] people"),
}


def framed(phrasing: Phrasing, others: Sequence[Phrasing], random: Random) -> Phrasing:
    """`others` supplies unrelated earlier lines, which the model must learn to leave alone."""
    if phrasing.stance in POLAR:
        phrasing = restanced(phrasing, random)
    if not phrasing.earlier and (
        reframed := _in_another_game(phrasing, random) or _what_if(phrasing, random)
    ):
        return reframed
    text, earlier, luck = phrasing.text, phrasing.earlier, random.random()
    sentences = SENTENCE_END.split(text)
    if not earlier and len(sentences) > 1 and luck < 0.15:
        earlier, text = random.choice((" / ", " ")).join(sentences[:-1]), sentences[-1]
    elif not earlier and len(text.split()) > 5 and luck > (0.6 if phrasing.matter in _IDLE else 0.88):
        earlier = " / ".join(
            untagged(other.text) for other in random.sample(others, random.choice((1, 1, 2)))
        )
        text = f"{random.choice(_NEW_TOPIC)} {text}"
    elif earlier and luck < 0.06 and "[" not in earlier and len(text.split()) > 11 and "?" not in text:
        earlier = untagged(random.choice(others).text)  # A long statement stands or falls by itself.
    elif earlier and luck > 0.9:
        earlier = f"{untagged(random.choice(others).text)} / {earlier}"
    if random.random() < 0.12:
        earlier, text = _with_an_aside(earlier, text, random)
    if not earlier and random.random() < 0.12:
        text = f"{random.choice(_OPENERS)} {text}"
    if random.random() < 0.04:
        text = f"{text} {random.choice(_CLOSERS)}"
    return replace(phrasing, text=text, earlier=earlier)


def _with_an_aside(earlier: str, text: str, random: Random) -> tuple[str, str]:
    """Chatter between two sentences. A short follow-up or claim gets it in what came before."""
    in_earlier = bool(earlier) and ("?" not in text or random.random() < 0.6)
    sentences = SENTENCE_END.split(earlier if in_earlier else text)
    # Never last in a message, where it would read as the thing asked.
    sentences.insert(random.randrange(len(sentences) + in_earlier), random.choice(load_asides()))
    return (" ".join(sentences), text) if in_earlier else (earlier, " ".join(sentences))


def _in_another_game(phrasing: Phrasing, random: Random) -> Phrasing | None:
    """Only the game's name tells its questions from ours."""
    luck, text = random.random(), phrasing.text
    if luck > 0.045 or load_matters()[phrasing.matter].usual.status == "out_of_scope":
        return None
    if luck > 0.025:
        modules = [_MODULE_GAMES.get(each, each) for each in sorted(load_matters()[phrasing.matter].modules)]
        words = random.choice([*_NO_GAME, *modules * 15])
        return replace(phrasing, text=random.choice(_IN_GAME).format(text, game=words))
    matter = random.choice((*_RELATIVES, "other-game", "other-game", "other-game"))
    game = random.choice(_RELATIVES.get(matter, GAMES))
    if luck < 0.01:
        return replace(phrasing, text=random.choice(_FROM_GAME).format(text, game=game))
    if re.search("splendo|base game", text, re.IGNORECASE):
        return None
    return Phrasing(matter, "open", random.choice(_IN_GAME).format(untagged(text), game=game))


def _what_if(phrasing: Phrasing, random: Random) -> Phrasing | None:
    """One fact changes, and the rest of the question still stands."""
    roles = [role for role, _ in spans(phrasing.text) if role in _CHANGES]
    if not roles or not load_matters()[phrasing.matter].computed or random.random() > 0.1:
        return None
    change = random.choice(_CHANGES[random.choice(roles)])
    return replace(phrasing, earlier=phrasing.text, text=random.choice(_WHAT_IF).format(change))
