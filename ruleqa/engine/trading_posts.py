"""The Trading Posts module. The post that doubles gold acts through `payment`."""

from collections.abc import Sequence

from ruleqa.engine.components import components
from ruleqa.engine.gems import COLOURS, GOLD, in_words, listed
from ruleqa.engine.knowledge import Knowledge
from ruleqa.engine.limits import POSTS
from ruleqa.engine.nobles import counting_rules, show_requirement
from ruleqa.engine.pieces import Deck, Post, Power
from ruleqa.engine.requirements import meets_post, still_needed
from ruleqa.engine.scoring import post_points
from ruleqa.engine.spans import Span, Truth, all_of, any_of, between, highs, hull, lows, negate, one_if, span
from ruleqa.engine.steps import GainPost, Gem, Keep
from ruleqa.engine.taking import require_in_supply
from ruleqa.engine.turn import Expansion, Turn


class TradingPosts(Expansion):
    def after_purchase(self, turn: Turn) -> None:
        _extra_gem(turn, "purchase_gem", COLOURS)

    def after_pair(self, turn: Turn, colour: str) -> None:
        _extra_gem(turn, "third_gem", [other for other in COLOURS if other != colour])

    def after_blind_reserve(self, turn: Turn, deck: Deck) -> None:
        if "draw_two" not in components(turn.edition).posts:
            return
        two_left = turn.known.decks[deck].at_least(2)
        if turn.next(Keep):
            _require_post(turn, "draw_two")
            turn.require(two_left, f"deck {deck} has 2 cards", f"Deck {deck} has no second card.", "T15")
        else:
            due = all_of([turn.known.has_post("draw_two"), two_left])
            turn.owe(Keep, due, "draw two cards, keep one and put the other under the deck", "T15")

    def after_noble(self, turn: Turn) -> None:
        step = turn.next(GainPost)
        if step is None:
            _post_left_out(turn)
            return
        _gain(turn, step.power)
        if turn.edition == 2025:
            return
        several: Truth = False
        while step := turn.next(GainPost):
            _gain(turn, step.power)
            several = True
        if turn.finished and not several:
            several = any_of(_due(turn.known).values())
        if several:
            turn.dispute("The 2017 sheet does not say whether one turn can bring several posts.", "T7")
        elif several is None:
            turn.hinge("you qualify for no other post", "T7")


def _require_post(turn: Turn, power: Power) -> None:
    post = components(turn.edition).posts[power]
    name = f"the post that gives {post.gives}"
    turn.require(
        turn.known.has_post(power),
        f"you hold {name}",
        f"You did not hold {name} when the turn began.",
        post.rule,
        *(["T9"] if power == "purchase_gem" else []),
        met=f"You hold {name}.",
    )


def _extra_gem(turn: Turn, power: Power, colours: Sequence[str]) -> None:
    known, rule = turn.known, components(turn.edition).posts[power].rule
    if step := turn.next(Gem):
        _require_post(turn, power)
        if step.colour == GOLD:
            turn.forbid("The extra token from a post is a gem, never gold.", rule)
        elif step.colour not in colours:
            turn.forbid(f"The third gem must be of another colour than the {step.colour} pair.", rule)
        else:
            require_in_supply(turn, step.colour, rule)
        known.gain_tokens(step.colour, 1)
        return
    due = all_of([known.has_post(power), any_of(known.supply[colour].at_least(1) for colour in colours)])
    turn.owe(Gem, due, "take the extra gem that your post gives", rule, "T17")
    if due is not False:
        before = known.token_total
        for colour in colours:
            known.gain_tokens(colour, Span(0, min(1, known.supply[colour].high)))
        known.token_total = before.plus(one_if(due))


def _meets(known: Knowledge, post: Post) -> Truth:
    return between(
        meets_post(post, lows(known.counts), known.nobles_held.low),
        meets_post(post, highs(known.counts), known.nobles_held.high),
    )


def _due(known: Knowledge) -> dict[Post, Truth]:
    posts = components(known.table.edition).posts.values()
    return {post: all_of([negate(known.has_post(post.power)), _meets(known, post)]) for post in posts}


def _points_from(known: Knowledge, power: Power) -> Span:
    if known.posts is None:
        return Span(0, POSTS + 1)
    return span(post_points(known.posts | {power}) - post_points(known.posts))


def _post_left_out(turn: Turn) -> None:
    known, due = turn.known, _due(turn.known)
    sure = [post.label for post, truth in due.items() if truth]
    comes = any_of(due.values())
    limit = ["T6" if turn.edition == 2025 else "T7"] if len(sure) > 1 else []
    turn.owe(GainPost, comes, f"take {listed(sure, 'or') or 'a trading post'}", *limit, "T3", "T17")
    gains = [_points_from(known, post.power) for post, truth in due.items() if truth is not False]
    known.points = known.points.plus(hull(gains if comes else [*gains, span(0)]))


def _gain(turn: Turn, power: Power) -> None:
    known = turn.known
    post = components(turn.edition).posts.get(power)
    if post is None:
        turn.forbid(
            f"The {turn.edition} edition has no {power} post.", "T13" if turn.edition == 2025 else "T15"
        )
        return
    name = post.label
    turn.require(negate(known.has_post(power)), f"you lack {name}", f"You already hold {name}.", "T4")
    show_requirement(turn, post.needs)
    lack = still_needed(post.needs, highs(known.counts))
    turn.require(
        _meets(known, post),
        f"your cards come to {in_words(post.needs)}{' and you have a noble' if post.nobles else ''}",
        f"For {name} you are short by {in_words(lack) if lack else 'a noble'}.",
        post.rule,
        "T3",
        *counting_rules(known, post.needs),
        met=f"You qualify for {name}, which gives {post.gives}.",
    )
    known.points = known.points.plus(_points_from(known, power))
    if known.posts is not None:
        known.posts.add(power)
