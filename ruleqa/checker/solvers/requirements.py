"""Whether a player's cards earn a noble or a trading post."""

from collections.abc import Sequence
from dataclasses import replace

from ruleqa.checker import holdings
from ruleqa.checker.finding import Finding, impossible, missing
from ruleqa.checker.solvers.posts import posts_held, posts_meant
from ruleqa.engine import scoring
from ruleqa.engine.components import components
from ruleqa.engine.gems import COLOURS, Gems, counted, in_words, listed, tidy, total
from ruleqa.engine.limits import DISCARD_PRICE, POSTS
from ruleqa.engine.requirements import double_counts_as, meets_post, still_needed
from ruleqa.reading.facts import Facts
from ruleqa.reading.reader import Question
from ruleqa.ruling import Sum

_DOUBLE_RULE = {2025: "O13", 2017: "O14"}
_NOBLE_COLOURS = {4: 2, 3: 3}
_NOBLE_TOO = "In 2017 the post for 5 green needs a noble as well."


def noble(question: Question) -> Finding:
    facts, needs = question.facts, _noble_needs(question.facts)
    rule = "A noble counts only the bonuses on bought cards."
    if "cities" in question.table.modules:
        return impossible("A game with Cities has no nobles.", "C1")
    if not facts.has(*holdings.CARD_ROLES):
        return missing("which cards you have bought", rule, "B57")
    if len(several := _nobles_listed(facts)) > 1:
        return _any_noble(question, several)
    if (
        needs
        and not _no_longer_a_noble(facts)
        and not facts.vague("need")
        and not holdings.unplaced(facts, "need")
    ):
        finding = _compared(question, "noble", needs, ["B57"])
        # Every noble asks for two colours or three.
        partial = len(needs) == 1 and finding.holds
        return finding.assuming("the noble's other colours are met") if partial else finding
    return missing("what the noble asks for", rule, "B57")


def _noble_needs(facts: Facts) -> Gems:
    """A noble asks the same of each of its colours, so "the red and green noble" needs no numbers."""
    needs = tidy(facts.gems("need"))
    if len(needs) == len(COLOURS) and len(set(needs.values())) == 1:
        # "Three of each" is of the colours that the player goes on to count.
        own = facts.colours(*holdings.CARD_ROLES)
        return {c: needs[c] for c in own} if len(own) == _NOBLE_COLOURS.get(needs[COLOURS[0]]) else {}
    counted_out = {each.colour for each in facts.amounts("need") if each.colour and each.count is not None}
    count = next((count for count, colours in _NOBLE_COLOURS.items() if colours == len(needs)), None)
    if (
        count
        and set(needs) - counted_out
        and all(needs.get(colour) == count for colour in counted_out & set(needs))
    ):
        return dict.fromkeys(needs, count)
    return needs


def _nobles_listed(facts: Facts) -> list[Gems]:
    """The nobles in a run of requirements on one line. Each asks for 4 of two colours or 3 of three."""
    amounts = [each for each in facts.amounts("need") if each.colour]
    if len({facts.words[each.at].line for each in amounts}) > 1:
        return []
    nobles: list[Gems] = []
    while amounts:
        count = amounts[0].count or 0
        size = _NOBLE_COLOURS.get(count, 0)
        needs = {each.colour or "": count for each in amounts[:size] if each.count == count}
        if not size or len(needs) < size:
            return []
        nobles += [needs] * (needs not in nobles)
        amounts = amounts[size:]
    return nobles


def _any_noble(question: Question, nobles: Sequence[Gems]) -> Finding:
    """The finding on the nearest of several nobles. Whether all come, or how many, is another question."""
    findings = [_compared(question, "noble", needs, ["B57"]) for needs in nobles]
    nearest = min(findings, key=lambda each: (not each.holds, each.holds is False, each.count or 0))
    one_of_them = not question.facts.says("both", "all", "each")
    holds = nearest.holds if one_of_them or not nearest.holds else None
    return replace(
        nearest, text=f"Of those nobles, take the nearest. {nearest.text}", holds=holds, count=None
    )


def _no_longer_a_noble(facts: Facts) -> bool:
    """Whether a follow-up makes a noble's even numbers uneven, so was likelier about the cards."""
    earlier = facts.only(0, sum(word.line < 0 for word in facts.words)).gems("need")
    return len(earlier) > 1 and len(set(earlier.values())) == 1 < len(set(facts.gems("need").values()))


def post(question: Question) -> Finding:
    facts, edition = question.facts, question.table.edition
    needs, wanted = tidy(facts.gems("need")), posts_meant(question)
    if not facts.has(*holdings.CARD_ROLES):
        return missing("which cards you have bought", "A post counts only bought cards.", "T3")
    if not wanted and not needs:
        return _any_post(question)
    if len(wanted) > 1:
        return missing("which one post you mean", "Each has its own requirement.", f"K-posts-{edition}")
    nobles = _nobles(facts)
    finding = _compared(question, "post", wanted[0].needs if wanted else needs, ["T3"])
    if finding.holds and wanted and wanted[0].nobles and not nobles:
        if nobles is None:
            return missing("whether you have a noble", _NOBLE_TOO, "T13")
        return Finding(_NOBLE_TOO, ["T13"], False)
    return finding


def post_points(question: Question) -> Finding:
    facts, edition = question.facts, question.table.edition
    # A power named beside a count of posts is one of those held, and not the one asked about.
    counted_up = facts.has("posts", "otherposts")
    named = posts_meant(question) if facts.colours("need") or not counted_up else []
    powers = [each.power for each in named] or ["point_per_post"]
    if "point_per_post" not in powers:
        meant = max(named, key=lambda each: scoring.post_points([each.power]))
        points = scoring.post_points([meant.power])
        text = f"In the {edition} edition the post for {in_words(meant.needs)} gives {meant.gives}."
        return Finding(text, [meant.rule], points > 0, points)
    if (held := posts_held(question, len(powers))) is None:
        rule = "It scores 1 point for each, itself included."
        return missing(
            "how many posts you hold", rule, "T14", replies=[f"{n} posts in all" for n in range(1, 6)]
        )
    if held > POSTS:
        return impossible(f"There are only {POSTS} posts to gain, not {held}.", "T4")
    points = scoring.post_points(["point_per_post"], held)
    text = f"scores 1 for each post that you hold, itself included: {counted(points, 'point')}."
    if "five_points" not in powers:
        return Finding(f"It {text}", ["T14"], points > 0, points)
    both = scoring.post_points(powers, held)
    text = f"The 3 black post {text} The 5 green post adds {both - points}, which makes {both}."
    together = facts.says("together", "both", "combined", "they", "them", "those", "altogether", "total")
    return Finding(text, ["T14", "T13"], True, both if together else None)


def discard_price(question: Question) -> Finding:
    facts, edition = question.facts, question.table.edition
    shown = [colour for colour in facts.colours("need") if colour in COLOURS][-1:]
    owned = [colour for colour in facts.colours(*holdings.CARD_ROLES) if colour in COLOURS]
    colours = shown or owned or list(COLOURS[:1])
    cite, unit = (["O23", "O24"], "cards") if edition == 2025 else (["O22", "O24"], "bonuses")
    rule = f"In the {edition} edition the price is {DISCARD_PRICE} {unit} of the colour shown"
    if not facts.has(*holdings.CARD_ROLES):
        return missing("which cards you have bought", f"{rule}.", *cite)
    counts = holdings.card_counts(question, colours)
    have = max(counts[colour] for colour in colours)
    some, loose = holdings.doubtful_cards(facts, colours)
    if (have < DISCARD_PRICE and (some or loose)) or (shown and holdings.only_a_card_total(facts)):
        return missing("how many cards of that colour you own", f"{rule}.", *cite)
    finding = Finding(f"{rule}, copy cards first, and you have {have}.", cite, have >= DISCARD_PRICE)
    if shown or not finding.holds:
        return finding
    # Someone who names only a double or a copy is asking what it counts for.
    if len(colours) == 1 and (facts.has("need", *holdings.CARD_ROLES[1:]) or not facts.gems("bonus")):
        return finding.assuming("the card shows the colour of your cards")
    return missing("which colour the card shows", f"{rule}.", *cite)


def cards_counted(question: Question) -> Finding:
    facts, edition = question.facts, question.table.edition
    rule = f"In the {edition} edition a double counts as {double_counts_as(edition)}, and a copy as 1."
    cite = [_DOUBLE_RULE[edition], "O8"]
    colours = facts.colours("which")[-1:] or facts.colours(*holdings.CARD_ROLES) or list(COLOURS[:1])
    if (
        len(colours) > 1
        or not facts.has(*holdings.CARD_ROLES)
        or any(holdings.doubtful_cards(facts, colours))
    ):
        return missing("your cards in the one colour that you mean", rule, *cite)
    count = holdings.card_counts(question, colours).get(colours[0], 0)
    return Finding(f"For a noble, city or post those count as {count}. {rule}", cite, None, count)


def counting_rules(question: Question) -> list[str]:
    """The ruling on what a double counts for, when there is one among the cards."""
    doubled = question.facts.has("double", "copydouble")
    return [_DOUBLE_RULE[question.table.edition]] * doubled


def _nobles(facts: Facts) -> int | None:
    """None when unsaid. A denial such as "not any noble" has no number to be tagged by."""
    denied = (at for at, word in enumerate(facts.words) if word.text in ("noble", "nobles"))
    return facts.number("nobles", 1) if facts.has("nobles") else 0 if any(map(facts.denied, denied)) else None


def _any_post(question: Question) -> Finding:
    facts, edition = question.facts, question.table.edition
    cite, counts = ["T3", f"K-posts-{edition}"], holdings.card_counts(question, COLOURS)
    if any(holdings.doubtful_cards(facts, COLOURS)):
        return missing("how many cards you own in each colour", "A post counts only bought cards.", *cite)
    nobles = _nobles(facts)
    posts = components(edition).posts.values()
    met = [each for each in posts if meets_post(each, counts, nobles != 0)]
    earned = [each for each in met if nobles or not each.nobles]
    if met and not earned:
        return missing("whether you have a noble", _NOBLE_TOO, "T13")
    if not met and any(holdings.speaks_to_one_colour(facts, each.needs) for each in posts):
        return missing("your cards in the other colours", "Some posts ask for two colours.", *cite)
    gives = listed(f"the post for {in_words(each.needs)} ({each.gives})" for each in earned)
    return Finding(f"Those cards meet {gives or 'no post'}.", cite, bool(earned))


def _compared(question: Question, name: str, needs: Gems, cite: Sequence[str]) -> Finding:
    """Cards of no stated colour or number leave the answer open, unless they could not change it."""
    facts = question.facts
    colours = list(COLOURS if holdings.only_a_card_total(facts) else needs)
    if len(facts.colours(*holdings.CARD_ROLES)) == 1 and facts.follows_up:
        colours = facts.colours(*holdings.CARD_ROLES) if facts.bare("bonus") else colours
    counts = holdings.card_counts(question, colours)
    lack = still_needed(needs, counts)
    some, loose = holdings.doubtful_cards(facts, colours)
    if question.stance in ("affirms", "denies") and holdings.speaks_to_one_colour(facts, needs):
        some += [colour for colour in needs if colour not in facts.colours(*holdings.CARD_ROLES)]
    if not lack or not (loose or set(some) & set(lack)):
        return _counted_up(question, name, needs, counts, cite)
    rule = f"The {name} asks for {in_words(needs)}"
    least = sum(count for colour, count in lack.items() if colour not in some) - loose
    if least > 0 and question.stance in ("affirms", "denies"):
        return Finding(f"{rule}, and you are at least {counted(least, 'card')} short.", cite, False)
    return missing("how many cards you own in each colour", f"{rule}.", *cite)


def _counted_up(question: Question, name: str, needs: Gems, counts: Gems, cite: Sequence[str]) -> Finding:
    lack, have = still_needed(needs, counts), {colour: counts.get(colour, 0) for colour in needs}
    text = f"The {name} asks for {in_words(needs)}, and toward that you have {in_words(have)}"
    text += f": you lack {in_words(lack)}." if lack else f", so the {name} comes at the end of your turn."
    if question.facts.has("double", "copydouble"):
        edition = question.table.edition
        text += f" In the {edition} edition a double counts as {double_counts_as(edition)} here."
    which = question.facts.colours("which")
    return Finding(
        text,
        [*counting_rules(question), *cite],
        not lack,
        lack.get(which[0], 0) if which else total(lack),
        assumed=["no cards in colours not mentioned"] * any(not have[colour] for colour in lack),
        sums=[Sum("needed", dict(needs)), Sum("cards", tidy(have)), Sum("lacking", lack)],
    )
