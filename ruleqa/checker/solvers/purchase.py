"""A purchase as the facts state it, and what is done when they can be read in two ways."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from ruleqa.checker import holdings
from ruleqa.checker.deductions import deducted
from ruleqa.checker.finding import Finding, impossible, missing
from ruleqa.checker.solvers.lookups import double_card
from ruleqa.checker.solvers.taken import taken
from ruleqa.engine import payment as sums
from ruleqa.engine.gems import (
    COLOURS,
    GOLD,
    complete,
    in_words,
    minus,
    plus,
    tidy,
    total,
)
from ruleqa.engine.limits import TOKEN_LIMIT
from ruleqa.reading.reader import Question
from ruleqa.ruling import Sum

_NO_COST = missing("the card's cost", "Bonuses come off it, and tokens or gold pay the rest.", "B50", "B48")
NO_CARD_COUNT = missing("how many cards you own in each colour", "Each takes 1 off its own colour.", "B50")
_COLOURING = ("same", "different", "separate", "colour", "color", "colours", "colors", *COLOURS)
COPY_DISPUTE = "Sources disagree on whether a copy of a double gives one bonus or two, and here it matters."


@dataclass(frozen=True)
class Purchase:
    cost: dict[str, int]
    bonuses: dict[str, int]
    tokens: dict[str, int]
    double_gold: bool
    gold_cards: int

    @property
    def net(self) -> dict[str, int]:
        return sums.net_cost(self.cost, self.bonuses)

    @property
    def lack(self) -> dict[str, int]:
        return sums.lacking(self.cost, self.bonuses, self.tokens)

    def cheapest(self) -> sums.Payment | None:
        return sums.cheapest_payment(self.cost, self.bonuses, self.tokens, self.double_gold, self.gold_cards)

    def working(self, tokens: bool = True) -> list[Sum]:
        lines = {"cost": self.cost, "bonuses": {c: self.bonuses[c] for c in self.cost}, "to pay": self.net}
        if tokens:
            lines |= {
                "tokens held": {c: self.tokens.get(c, 0) for c in (*self.net, GOLD)},
                "lacking": self.lack,
            }
        return [Sum(label, tidy(gems)) for label, gems in lines.items()]


def on_every_reading(solve: Callable[[Question, Purchase], Finding]) -> Callable[[Question], Finding]:
    """Answers only if doubtful cards make no difference: "a few reds", or a copy of a double (O11)."""

    def solver(question: Question) -> Finding:
        facts, purchase = question.facts, _purchase(question)
        if not purchase.cost or _cost_is_partial(question, purchase):
            return _NO_COST
        if purchase.double_gold and max(facts.bare("short"), default=0) > 1 and not facts.says(*_COLOURING):
            return missing("which colours you are short of", "A gold pays for two of one colour only.", "T11")
        # Only a conquest comes between taking gems and the limit (S14).
        stated = total(facts.gems("tokens"))
        if stated > TOKEN_LIMIT and "strongholds" not in question.table.modules and not facts.has("spent"):
            return impossible(
                f"Nobody starts a turn with {stated} tokens: the limit is {TOKEN_LIMIT}.", "B25"
            )
        held = plus(facts.gems("tokens"), taken(facts) if facts.has("take", "same") else {})
        spent = deducted(facts, "spent", held) if held else {}
        # A count with no colours is all that some questions need.
        if spent is None and not facts.bare("tokens"):
            return missing("which tokens you hold now", "Gems pay only for their own colour.", "B50", "B48")
        if excess := minus({c: n for c, n in (spent or {}).items() if c in held}, held):
            return impossible(f"That spends {in_words(excess)} more than you held.", "B47")
        finding = solve(question, purchase)

        def differs(more: dict[str, int]) -> bool:
            other = solve(
                question, replace(purchase, bonuses=complete(plus(purchase.bonuses, more), COLOURS))
            )
            return (other.holds, other.count) != (finding.holds, finding.count)

        some, loose = holdings.doubtful_cards(facts, _card_colours(question, purchase.cost))
        most = {c: count if c in some else min(count, loose) for c, count in purchase.net.items()}
        if any(most.values()) and not facts.has("short") and finding.status != "depends" and differs(most):
            return NO_CARD_COUNT
        copies = holdings.coloured(facts, "copydouble", list(purchase.cost))
        if copies and question.table.edition == 2025 and differs(copies):
            return Finding(COPY_DISPUTE, ["O11"], status="unsettled")
        return finding

    return solver


def _cost_is_partial(question: Question, purchase: Purchase) -> bool:
    """Whether some of the price has no number or no colour, as in "4 red and some black"."""
    facts = question.facts
    if facts.has("short"):
        return facts.vague("short")
    return facts.vague("cost") or bool(holdings.unplaced(facts, "cost", list(purchase.cost)))


def _card_colours(question: Question, cost: dict[str, int]) -> list[str]:
    """The colours that a card of no stated colour could have."""
    return list(COLOURS if holdings.only_a_card_total(question.facts) else cost)


def _purchase(question: Question) -> Purchase:
    facts = question.facts
    cost = tidy({**facts.gems("cost"), GOLD: 0})
    cost = tidy({**holdings.coloured(facts, "cost", list(cost)), GOLD: 0})
    if not cost and (double := double_card(question)):
        cost = dict(double.cost)
    if not cost and facts.bare("cost") and len(named := facts.colours("bonus", "tokens", "double")) == 1:
        cost = tidy({named[0]: facts.bare("cost")[-1], GOLD: 0})
    bonuses, tokens = holdings.bonuses(question, _card_colours(question, cost)), facts.gems("tokens")
    if _bare_tokens_are_of_the_cost(question, cost):
        tokens = holdings.coloured(facts, "tokens", list(cost))
    if facts.has("short") and not (cost and facts.has("tokens", "bonus") and set(tokens) - {GOLD}):
        counts, short = facts.bare("short"), facts.gems("short")
        if len(named := facts.colours("short")) == 1 and not holdings.unplaced(facts, "short", named):
            counts, short = [], holdings.coloured(facts, "short", named)
        if facts.says("different", "separate", "colours", "colors") and len(counts) == 1:
            counts = [1] * counts[0]
        bare = dict(zip([c for c in COLOURS if c not in short], counts, strict=False))
        cost = tidy({**short, **bare, GOLD: 0})
        bonuses, tokens = complete({}, COLOURS), {GOLD: tokens.get(GOLD, 0)}
    tokens = plus(tokens, taken(facts) if facts.has("take", "same") else {})
    tokens = minus(tokens, deducted(facts, "spent", tokens) or {})
    return Purchase(cost, bonuses, tokens, facts.has("postgold"), facts.number("goldcard", 1) or 0)


def _bare_tokens_are_of_the_cost(question: Question, cost: dict[str, int]) -> bool:
    facts = question.facts
    bare = facts.bare("tokens")
    return len(cost) == 1 and bool(bare) and (bare[-1] < total(cost) or facts.follows_up)
