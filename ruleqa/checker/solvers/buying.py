"""What a card costs a player, and whether they can pay it."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from ruleqa.checker import holdings
from ruleqa.checker.finding import Finding, from_verdict, missing
from ruleqa.checker.solvers.lookups import double_card
from ruleqa.checker.solvers.taking import taken
from ruleqa.engine import payment as sums
from ruleqa.engine.gems import (
    COLOURS,
    GOLD,
    complete,
    counted,
    in_letters,
    in_words,
    minus,
    plus,
    tidy,
    total,
)
from ruleqa.engine.judge import judge
from ruleqa.engine.pieces import Card
from ruleqa.engine.position import Position
from ruleqa.engine.requirements import discount_readings
from ruleqa.engine.spans import Count, at_least
from ruleqa.engine.steps import Buy, Move
from ruleqa.reading.reader import Question
from ruleqa.ruling import Sum

_NO_COST = missing("the card's cost", "Bonuses come off it, and tokens or gold pay the rest.", "B50", "B48")
_COPY_DISPUTE = "Sources disagree on whether a copy of a double gives one bonus or two, and here it matters."


@dataclass(frozen=True)
class _Purchase:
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


def _on_both_readings(solve: Callable[[Question, _Purchase], Finding]) -> Callable[[Question], Finding]:
    """Solves with a copy of a double as one bonus and as two, where sources disagree on that (O11)."""

    def solver(question: Question) -> Finding:
        purchase = _purchase(question)
        if not purchase.cost:
            return _NO_COST
        finding = solve(question, purchase)
        copies = holdings.coloured(question.facts, "copydouble", list(purchase.cost))
        if copies and question.table.edition == 2025:
            other = solve(
                question, replace(purchase, bonuses=complete(plus(purchase.bonuses, copies), COLOURS))
            )
            if (other.holds, other.count) != (finding.holds, finding.count):
                return Finding(_COPY_DISPUTE, ["O11"], status="unsettled")
        return finding

    return solver


def _purchase(question: Question) -> _Purchase:
    facts = question.facts
    cost = tidy({**facts.gems("cost"), GOLD: 0})
    if not cost and (double := double_card(question)):
        cost = dict(double.cost)
    if not cost and facts.bare("cost") and len(named := facts.colours("bonus", "tokens", "double")) == 1:
        cost = tidy({named[0]: facts.bare("cost")[-1], GOLD: 0})
    bonuses, tokens = holdings.bonuses(question, list(cost)), facts.gems("tokens")
    if _bare_tokens_are_of_the_cost(question, cost):
        tokens = holdings.coloured(facts, "tokens", list(cost))
    if facts.has("short") and not (cost and facts.has("tokens", "bonus") and set(tokens) - {GOLD}):
        bare = dict(
            zip([c for c in COLOURS if c not in facts.gems("short")], facts.bare("short"), strict=False)
        )
        cost = tidy({**facts.gems("short"), **bare, GOLD: 0})
        bonuses, tokens = complete({}, COLOURS), {GOLD: tokens.get(GOLD, 0)}
    tokens = minus(plus(tokens, taken(facts) if facts.has("take", "same") else {}), facts.gems("spent"))
    return _Purchase(cost, bonuses, tokens, facts.has("postgold"), facts.number("goldcard", 1) or 0)


def _bare_tokens_are_of_the_cost(question: Question, cost: dict[str, int]) -> bool:
    facts = question.facts
    bare = facts.bare("tokens")
    return len(cost) == 1 and bool(bare) and (bare[-1] < total(cost) or facts.words[0].line < 0)


@_on_both_readings
def afford(question: Question, purchase: _Purchase) -> Finding:
    facts = question.facts
    paid = holdings.coloured(facts, "pay", list(purchase.net)) if facts.amounts("pay") else {}
    payment = sums.Payment(paid, purchase.gold_cards) if facts.has("pay") else None
    if payment and facts.bare("pay") and total(paid) < facts.total("pay"):
        due = total(purchase.net)
        return replace(_owed(question, purchase), holds=facts.total("pay") == due, count=None)
    # Someone who hands over as many tokens as the card shows is not counting on bonuses.
    in_full = payment and total(paid) >= total(purchase.cost)
    in_full = in_full or (
        payment and sums.payment_fit(purchase.cost, {}, payment, purchase.double_gold) != "short"
    )
    bonuses_known = facts.has("short", *holdings.CARD_ROLES) and not facts.vague("bonus")
    card = Card(in_letters(purchase.cost), purchase.cost)
    position = Position(
        replace(question.table, modules=frozenset(("orient", "trading_posts")), edition=2025),
        display=[card],
        tokens=_tokens(question, purchase, payment),
        bonuses=purchase.bonuses if bonuses_known or in_full else {},
        posts=["double_gold"] * purchase.double_gold,
        gold_cards=purchase.gold_cards,
        nobles=[],
    )
    verdict = judge(position.without_unstated_extras(), Move(Buy(card, payment)))
    finding = from_verdict(verdict, most_reasons=1)
    if verdict.verdict == "depends":
        return replace(finding, replies=["no cards"] * (not bonuses_known))
    if finding.holds is False and not payment and GOLD not in facts.gems("tokens"):
        finding = finding.assuming("no gold is held")
    lead = "That pays for the card." if payment else "The card can be bought."
    if finding.holds is False:
        lead = "That does not pay for the card." if payment else "The card cannot be bought."
    return replace(finding, lead=lead)


def _tokens(question: Question, purchase: _Purchase, payment: sums.Payment | None) -> dict[str, Count]:
    facts = question.facts
    if payment and not purchase.tokens:
        return {colour: at_least(count) for colour, count in payment.tokens.items()}
    # "No gold" says nothing of the gems, and neither does "six tokens".
    uncoloured = facts.total("tokens") > total(purchase.tokens) and not facts.has("short", "spent")
    only_gold_denied = (
        facts.gems("tokens") == {GOLD: 0} and not facts.bare("tokens") and not facts.has("short")
    )
    if not facts.has("tokens", "short", "take") or facts.vague("tokens") or uncoloured or only_gold_denied:
        return {**purchase.tokens, GOLD: purchase.tokens.get(GOLD, 0)}
    # Only the colours of the cost matter, so the rest are left out of any count against the limit.
    return dict(complete(purchase.tokens, (*purchase.cost, GOLD)))


def _owed(question: Question, purchase: _Purchase) -> Finding:
    facts, net = question.facts, purchase.net
    which = facts.colours("which")
    if which == [GOLD]:
        return _gold_needed(question, purchase)
    payment = purchase.cheapest() if facts.has("tokens", "goldcard") else None
    due = total(payment.tokens) if payment else total(net)
    text = f"After bonuses you pay {in_words(net)}: {counted(total(net), 'token')} in all."
    if not net:
        text = "Your bonuses cover the whole cost, so the card is free and you pay nothing."
    elif payment and dict(payment.tokens) != net:
        text = f"After bonuses the card costs {in_words(net)}, paid with {payment}."
    count = (payment.tokens if payment else net).get(which[0], 0) if which else due
    assumed = ["no bonuses"] * (not facts.has(*holdings.CARD_ROLES))
    cite = ["B50", "B52"] if net else ["B51", "B52"]
    return Finding(text, cite, count > 0, count, assumed=assumed, sums=purchase.working(tokens=False))


def _gold_needed(question: Question, purchase: _Purchase) -> Finding:
    needed = sums.gold_needed(purchase.lack, purchase.double_gold)
    text = f"You lack {in_words(purchase.lack)}, which takes {needed} gold."
    if purchase.gold_cards or (question.facts.says("more") and GOLD in purchase.tokens):
        held = purchase.tokens if question.facts.says("more") else {**purchase.tokens, GOLD: 0}
        needed = sums.gold_short(
            purchase.cost, purchase.bonuses, held, purchase.double_gold, purchase.gold_cards
        )
        text += f" That is {needed} more than you have."
    if not purchase.lack:
        text = "Your bonuses and gems cover the cost, so no gold is needed."
    cite = ["T11"] * purchase.double_gold + ["B48", "B50"]
    return Finding(text, cite, needed > 0, needed, assumed=_unstated(question), sums=purchase.working())


owed, gold_needed = _on_both_readings(_owed), _on_both_readings(_gold_needed)


@_on_both_readings
def lacking(question: Question, purchase: _Purchase) -> Finding:
    lack, which = purchase.lack, question.facts.colours("which")
    gold = purchase.tokens.get(GOLD, 0) + 2 * purchase.gold_cards
    short = 0 if purchase.cheapest() else max(1, total(lack) - gold * (1 + purchase.double_gold))
    text = f"After bonuses and gems you lack {in_words(lack)}." if lack else "Nothing is lacking."
    if lack and gold:
        text += f" With your {gold} gold you are {short} short." if short else " Your gold covers that."
    count = max(0, lack.get(which[0], 0) - gold * (len(lack) == 1)) if which and which != [GOLD] else short
    return Finding(
        text, ["B50", "B48"], count > 0, count, assumed=_unstated(question), sums=purchase.working()
    )


@_on_both_readings
def tokens_left(question: Question, purchase: _Purchase) -> Finding:
    facts = question.facts
    payment = sums.Payment(purchase.net) if facts.bare("tokens") else purchase.cheapest()
    if not facts.has("tokens"):
        return missing("which tokens you hold", "You pay the cost less your bonuses.", "B50", "B47")
    if payment is None:
        return Finding(f"You cannot pay for it: you lack {in_words(purchase.lack)}.", ["B50", "B48"])
    which, left = facts.colours("which"), facts.total("tokens") - total(payment.tokens)
    count = minus(purchase.tokens, payment.tokens).get(which[0], 0) if which else left
    text = f"You pay {payment}, which leaves {counted(left, 'token')}."
    return Finding(text, ["B47", "B50"], count > 0, count, sums=purchase.working())


def discount(question: Question) -> Finding:
    facts = question.facts
    colours = facts.colours("which") or facts.colours(*holdings.CARD_ROLES) or list(COLOURS[:1])
    if not facts.has(*holdings.CARD_ROLES):
        return missing("which cards you own", "Each gives a discount of 1 in its colour.", "B50")
    bonuses = holdings.bonuses(question, colours)
    count = sum(bonuses.get(colour, 0) for colour in colours)
    copies = total(holdings.coloured(facts, "copydouble", colours))
    if len(set(discount_readings(count, copied_doubles=copies, edition=question.table.edition))) > 1:
        return Finding(_COPY_DISPUTE, ["O11"], status="unsettled")
    text = f"Your cards give a discount of {count}: 1 for each bought card of the colour"
    cite = ["O10"] * bool(copies) + ["O12"] * facts.has("double") + ["O8"] * facts.has("copy") + ["B50"]
    return Finding(
        text + (", and 2 for a double." if facts.has("double", "copydouble") else "."), cite, count > 0, count
    )


def _unstated(question: Question) -> list[str]:
    facts = question.facts
    if facts.has("short"):
        return []
    return ["no bonuses"] * (not facts.has(*holdings.CARD_ROLES)) + ["no gems held"] * (
        not facts.has("tokens")
    )
