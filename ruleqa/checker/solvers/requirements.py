"""Whether a player's cards earn a noble or a trading post."""

from collections.abc import Sequence

from ruleqa.checker import holdings
from ruleqa.checker.finding import Finding, impossible, missing
from ruleqa.engine import scoring
from ruleqa.engine.components import components
from ruleqa.engine.gems import COLOURS, Gems, counted, in_words, listed, tidy, total
from ruleqa.engine.limits import DISCARD_PRICE
from ruleqa.engine.pieces import Post
from ruleqa.engine.requirements import meets_post, still_needed
from ruleqa.reading.reader import Question
from ruleqa.ruling import Sum


def noble(question: Question) -> Finding:
    facts, needs = question.facts, tidy(question.facts.gems("need"))
    rule = "A noble counts only the bonuses on bought cards."
    if "cities" in question.table.modules:
        return impossible("A game with Cities has no nobles.", "C1")
    if not facts.has(*holdings.CARD_ROLES):
        return missing("which cards you have bought", rule, "B57")
    counts = holdings.card_counts(question)
    if needs:
        return _compared(question, "noble", needs, counts, ["B57"])
    return missing("what the noble asks for", rule, "B57")


def post(question: Question) -> Finding:
    facts, edition = question.facts, question.table.edition
    needs, wanted = tidy(facts.gems("need")), _posts_meant(question)
    if not facts.has(*holdings.CARD_ROLES):
        return missing("which cards you have bought", "A post counts only bought cards.", "T3")
    counts, nobles = holdings.card_counts(question, list(needs)), facts.number("nobles", 1)
    if not wanted and not needs:
        earned = [
            each for each in components(edition).posts.values() if meets_post(each, counts, nobles or 0)
        ]
        gives = listed(f"the post for {in_words(each.needs)} ({each.gives})" for each in earned)
        return Finding(f"Those cards meet {gives or 'no post'}.", ["T3", f"K-posts-{edition}"], bool(earned))
    finding = _compared(question, "post", wanted[0].needs if wanted else needs, counts, ["T3"])
    if finding.holds and wanted and wanted[0].nobles and not nobles:
        rule = "In 2017 that post needs a noble as well as 5 green."
        return (
            missing("whether you have a noble", rule, "T13")
            if nobles is None
            else Finding(rule, ["T13"], False)
        )
    return finding


def post_points(question: Question) -> Finding:
    facts, wanted = question.facts, _posts_meant(question)
    if wanted and wanted[0].power != "point_per_post":
        points = scoring.post_points([wanted[0].power])
        text = f"In the {question.table.edition} edition that post gives {wanted[0].gives}."
        return Finding(text, [wanted[0].rule], points > 0, points)
    others = facts.number("otherposts", 1)
    held = facts.number("posts", 1) if others is None else others + 1
    if held is None:
        rule = "It scores 1 point for each, itself included."
        return missing(
            "how many posts you hold", rule, "T14", replies=[f"{n} posts in all" for n in range(1, 6)]
        )
    points = scoring.post_points(["point_per_post"], held)
    text = f"It scores 1 for each post that you hold, itself included: {counted(points, 'point')}."
    return Finding(text, ["T14"], points > 0, points)


def discard_price(question: Question) -> Finding:
    facts, edition = question.facts, question.table.edition
    colours = facts.colours("need") or facts.colours(*holdings.CARD_ROLES)[:1] or list(COLOURS[:1])
    cite, unit = (["O23", "O24"], "cards") if edition == 2025 else (["O22", "O24"], "bonuses")
    rule = f"In the {edition} edition the price is {DISCARD_PRICE} {unit} of the colour shown"
    if not facts.has(*holdings.CARD_ROLES):
        return missing("which cards you have bought", f"{rule}.", *cite)
    have = holdings.card_counts(question, colours)[colours[0]]
    return Finding(f"{rule}, copy cards first, and you have {have}.", cite, have >= DISCARD_PRICE)


def counting_rules(question: Question) -> list[str]:
    """The ruling on what a double counts for, when there is one among the cards."""
    doubled = question.facts.has("double", "copydouble")
    return ["O13" if question.table.edition == 2025 else "O14"] * doubled


def _posts_meant(question: Question) -> list[Post]:
    colours, powers = set(question.facts.colours("need")), holdings.posts(question.facts)
    posts = components(question.table.edition).posts.values()
    return [each for each in posts if (set(each.needs) == colours if colours else each.power in powers)]


def _compared(question: Question, name: str, needs: Gems, counts: Gems, cite: Sequence[str]) -> Finding:
    lack, have = still_needed(needs, counts), {colour: counts.get(colour, 0) for colour in needs}
    text = f"The {name} asks for {in_words(needs)}, and your cards count as {in_words(have)}"
    text += f": you lack {in_words(lack)}." if lack else f", so the {name} comes at the end of your turn."
    which = question.facts.colours("which")
    return Finding(
        text,
        [*counting_rules(question), *cite],
        not lack,
        lack.get(which[0], 0) if which else total(lack),
        assumed=["no cards in colours not mentioned"] * any(not have[colour] for colour in lack),
        sums=[Sum("needed", dict(needs)), Sum("cards", tidy(have)), Sum("lacking", lack)],
    )
