"""The words whose meaning is fixed: colours and amounts. Everything else is learned."""

_GEM_WORDS = {
    "white": "white whites wht diamond diamonds diamant diamants",
    "blue": "blue blues blu sapphire sapphires saph saphs sapph sapphs",
    "green": "green greens grn emerald emeralds",
    "red": "red reds ruby rubies rubys rubis",
    "black": "black blacks blk onyx onyxes onyxs onix brown browns",
}
_NUMBER_WORDS = (
    "two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen twenty"
)
_TENS = "thirty forty fifty sixty seventy eighty ninety"
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh")
_LATE_ORDINALS = (
    "eighth ninth tenth eleventh twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth"
)

# The model sees one spelling of each gem and number. "One" stays, since it is as often a pronoun.
SPELLINGS = {
    **{word: colour for colour, words in _GEM_WORDS.items() for word in words.split()},
    **{word: str(number) for number, word in enumerate(_NUMBER_WORDS.split(), 2)},
    "b4": "before",
    "zero": "0",
    **{word: str(10 * tens) for tens, word in enumerate(_TENS.split(), 3)},
    "dozen": "12",
}
COLOUR_OF = {
    **{colour: colour for colour in _GEM_WORDS},
    **dict.fromkeys(
        ("gold", "gld", "golds", "goldies", "golden", "joker", "jokers", "yellow", "yellows"), "gold"
    ),
    **dict.fromkeys(("wild", "wilds", "wildcard", "wildcards"), "gold"),
}
# B is blue, as most players write it; K is black.
LETTER_COLOURS = {"w": "white", "u": "blue", "b": "blue", "g": "green", "r": "red", "k": "black"}
ORDINALS = {word: number for number, word in enumerate(_ORDINALS, 1)}
AMOUNT_OF = {
    **dict.fromkeys(("no", "none", "nothing", "neither", "nil", "zilch", "without"), 0),
    **dict.fromkeys(("one", "single", "lone", "sole", "solitary", "another"), 1),
    **dict.fromkeys(("pair", "couple", "both", "double", "doubled", "twice", "brace", "twin", "duo"), 2),
    **dict.fromkeys(("triple", "trio", "tripled"), 3),
    **ORDINALS,
    **{word: number for number, word in enumerate(_LATE_ORDINALS.split(), len(_ORDINALS) + 1)},
}
LEVEL_OF = {
    **dict.fromkeys(("bottom", "lowest", "low", "cheap", "cheapest", "easy", "easiest"), 1),
    **dict.fromkeys(("middle", "mid", "medium"), 2),
    **dict.fromkeys(("top", "highest", "high", "expensive", "dearest", "hard", "hardest"), 3),
}
EACH = frozenset(("each", "every", "everything", "apiece", "per"))
VAGUE = frozenset(("few", "some", "several", "plenty", "lots", "loads", "many", "bunch", "heaps", "tons"))
