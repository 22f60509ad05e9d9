"""What a card costs a player, and whether they can pay it."""

import re
from dataclasses import replace

from ruleqa.checker import holdings
from ruleqa.checker.finding import Finding, from_verdict, missing
from ruleqa.checker.solvers.purchase import COPY_DISPUTE, NO_CARD_COUNT, Purchase, on_every_reading
from ruleqa.engine import payment as sums
from ruleqa.engine.gems import (
    COLOURS,
    GOLD,
    complete,
    counted,
    in_letters,
    in_words,
    minus,
    tidy,
    total,
)
from ruleqa.engine.judge import judge
from ruleqa.engine.limits import GOLD_PER_CARD
from ruleqa.engine.pieces import Card
from ruleqa.engine.position import Position
from ruleqa.engine.requirements import discount_readings
from ruleqa.engine.spans import Count, Span, at_least
from ruleqa.engine.steps import Buy, Move
from ruleqa.reading.reader import Question

_MORE_GOLD = re.compile(r"\b(?:many|much|any|need) more\b|\bmore (?:gold|joker|wild|yellow)")
_NO_GEM_COUNT = missing(
    "which cards and tokens you hold", "Bonuses come off the cost, then gems.", "B50", "B48"
)


@on_every_reading
def afford(question: Question, purchase: Purchase) -> Finding:
    facts = question.facts
    paid = holdings.coloured(facts, "pay", list(purchase.net)) if facts.amounts("pay") else {}
    payment = sums.Payment(paid, purchase.gold_cards) if facts.has("pay") else None
    if payment and facts.bare("pay") and total(paid) < facts.total("pay"):
        return _uncoloured_payment(question, purchase)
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
    if finding.holds is False and not payment and GOLD not in facts.colours("tokens"):
        finding = finding.assuming("no gold is held")
    lead = "That pays for the card." if payment else "The card can be bought."
    if finding.holds is False:
        lead = "That does not pay for the card." if payment else "The card cannot be bought."
    return replace(finding, lead=lead)


def _uncoloured_payment(question: Question, purchase: Purchase) -> Finding:
    """A number of tokens can be too few for the card, but only their colours can show that they are right."""
    facts = question.facts
    least = sums.gold_needed(purchase.net, purchase.double_gold)
    bill = _owed(question, purchase)
    if facts.total("pay") < least and facts.has(*holdings.CARD_ROLES) and not purchase.gold_cards:
        return replace(bill, holds=False, count=None)
    return missing("the colours of the tokens paid, and your bonuses", bill.text, "B50", "B48")


def _tokens(question: Question, purchase: Purchase, payment: sums.Payment | None) -> dict[str, Count]:
    facts = question.facts
    if payment and not purchase.tokens:
        return {colour: at_least(count) for colour, count in payment.tokens.items()}
    # "No gold" says nothing of the gems, and neither does "six tokens".
    uncoloured = facts.total("tokens") > total(purchase.tokens) and not facts.has("short", "spent")
    only_gold_denied = (
        facts.gems("tokens") == {GOLD: 0} and not facts.bare("tokens") and not facts.has("short")
    )
    if facts.has("short") and (loose := holdings.unplaced(facts, "tokens")):
        gold = purchase.tokens.get(GOLD, 0)
        return {**complete({}, purchase.cost), GOLD: Span(gold, gold + loose)}
    if any(amount.vague and amount.colour == GOLD for amount in facts.amounts("tokens")):
        return {**complete(purchase.tokens, purchase.cost), GOLD: at_least(1)}
    if not facts.has("tokens", "short", "take") or facts.vague("tokens") or uncoloured or only_gold_denied:
        return {**purchase.tokens, GOLD: purchase.tokens.get(GOLD, 0)}
    # Only the colours of the cost matter, so the rest are left out of any count against the limit.
    return dict(complete(purchase.tokens, (*purchase.cost, GOLD)))


def _owed(question: Question, purchase: Purchase) -> Finding:
    facts, net = question.facts, purchase.net
    which = facts.colours("which")
    if which == [GOLD]:
        return _gold_needed(question, purchase)
    # With no word of what the player has, "what will it cost me" is a question about their cards.
    if question.stance == "count" and not facts.has(
        "tokens", "short", "goldcard", "postgold", *holdings.CARD_ROLES
    ):
        rule = f"Each takes 1 off its own colour; with none, you pay {in_words(net)}."
        return missing("which cards you own", rule, "B50", replies=["no cards"])
    payment = purchase.cheapest() if facts.has("tokens", "goldcard") else None
    if purchase.gold_cards and not facts.has("tokens") and not payment and len(net) == 1:
        # A gold card is mentioned because it is being spent.
        rest = {colour: count - GOLD_PER_CARD * purchase.gold_cards for colour, count in net.items()}
        payment = None if purchase.double_gold else sums.Payment(rest, purchase.gold_cards)
    due = total(payment.tokens) if payment else total(net)
    text = f"After bonuses you pay {in_words(net)}: {counted(total(net), 'token')} in all."
    if not net:
        text = "Your bonuses cover the whole cost, so the card is free and you pay nothing."
    elif payment and dict(payment.tokens) != net:
        text = f"After bonuses the card costs {in_words(net)}, paid with {payment}."
    count = (payment.tokens if payment else net).get(which[0], 0) if which else due
    assumed = ["no bonuses"] * (not facts.has(*holdings.CARD_ROLES))
    cite = ["B50", "B52"] if net else ["B51", "B52"]
    # "I owe two red and one black" may ask whether that is right, or whether more is owed.
    holds = None if facts.total("pay") else count > 0
    working, bill = purchase.working(tokens=False), payment.tokens if payment and facts.says(GOLD) else net
    return Finding(text, cite, holds, count, assumed=assumed, sums=working, gems=bill)


def _gold_needed(question: Question, purchase: Purchase) -> Finding:
    if _gems_unclear(question, purchase):
        return _NO_GEM_COUNT
    needed = sums.gold_needed(purchase.lack, purchase.double_gold)
    text = f"You lack {in_words(purchase.lack)}, which takes {needed} gold."
    text += " With your post, a gold pays for two gems of one colour." * purchase.double_gold
    asks_for_more = _MORE_GOLD.search(question.facts.text)
    if purchase.gold_cards or (asks_for_more and GOLD in purchase.tokens):
        held = purchase.tokens if asks_for_more else {**purchase.tokens, GOLD: 0}
        needed = sums.gold_short(
            purchase.cost, purchase.bonuses, held, purchase.double_gold, purchase.gold_cards
        )
        text += f" That is {needed} more than you have." if needed else " What you have covers that."
    if not purchase.lack:
        text = "Your bonuses and gems cover the cost, so no gold is needed."
    cite = ["T11"] * purchase.double_gold + ["B48", "B50"]
    return Finding(text, cite, needed > 0, needed, assumed=_unstated(question), sums=purchase.working())


owed, gold_needed = on_every_reading(_owed), on_every_reading(_gold_needed)


@on_every_reading
def lacking(question: Question, purchase: Purchase) -> Finding:
    facts = question.facts
    lack, which = purchase.lack, facts.colours("which")
    if _gems_unclear(question, purchase) or not facts.has("tokens", "short", "take", *holdings.CARD_ROLES):
        return _NO_GEM_COUNT
    gold = purchase.tokens.get(GOLD, 0) + GOLD_PER_CARD * purchase.gold_cards
    # A doubled gold covers two only where two of one colour are lacking (T11).
    pairs = min(gold, sum(count // 2 for count in lack.values())) * purchase.double_gold
    short = max(0, total(lack) - gold - pairs)
    text = f"After bonuses and gems you lack {in_words(lack)}." if lack else "Nothing is lacking."
    if lack and gold:
        text += f" With your {gold} gold you are {short} short." if short else " Your gold covers that."
    count = lack.get(which[0], 0) if which and which not in ([GOLD], list(lack)) else short
    if which == [GOLD]:
        count = max(0, sums.gold_needed(lack, purchase.double_gold) - gold)
    return Finding(
        text,
        ["B50", "B48"],
        count > 0,
        count,
        assumed=_unstated(question),
        sums=purchase.working(),
        gems=lack,
    )


@on_every_reading
def tokens_left(question: Question, purchase: Purchase) -> Finding:
    facts, which = question.facts, question.facts.colours("which")
    # With only a total, the player is taken to hold what the card asks for.
    loose = facts.total("tokens") > total(facts.gems("tokens")) and facts.total("tokens") > total(
        purchase.tokens
    )
    if not facts.has("tokens") or facts.vague("tokens") or (loose and which):
        return missing("which tokens you hold", "You pay the cost less your bonuses.", "B50", "B47")
    held = total(purchase.tokens)
    if loose:
        held = facts.total("tokens") + facts.total("take") + facts.total("same") - facts.total("spent")
    payment = sums.Payment(purchase.net) if loose else purchase.cheapest()
    if facts.gems("pay") and not holdings.unplaced(facts, "pay"):
        payment = sums.Payment(facts.gems("pay"), purchase.gold_cards)
    assumed = ["no bonuses"] * (not facts.has(*holdings.CARD_ROLES))
    if payment is None or total(payment.tokens) > held:
        text = f"You cannot pay for it: after bonuses it costs {in_words(purchase.net)}."
        return Finding(text, ["B50", "B48"], assumed=assumed, sums=purchase.working())
    kept, left = minus(purchase.tokens, payment.tokens), held - total(payment.tokens)
    count = kept.get(which[0], 0) if which else left
    text = f"You pay {payment}, which leaves {counted(left, 'token')}"
    text += f": {in_words(kept)}." if kept and not loose else "."
    working, gems = purchase.working(not loose), None if loose else kept
    return Finding(text, ["B47", "B50"], count > 0, count, assumed=assumed, sums=working, gems=gems)


def discount(question: Question) -> Finding:
    facts = question.facts
    colours = facts.colours("which") or facts.colours(*holdings.CARD_ROLES) or list(COLOURS[:1])
    if not facts.has(*holdings.CARD_ROLES):
        return missing("which cards you own", "Each gives a discount of 1 in its colour.", "B50")
    if any(holdings.doubtful_cards(facts, colours)):
        return NO_CARD_COUNT
    bonuses = holdings.bonuses(question, colours)
    count = sum(bonuses.get(colour, 0) for colour in colours)
    copies = total(holdings.coloured(facts, "copydouble", colours))
    if len(set(discount_readings(count, copied_doubles=copies, edition=question.table.edition))) > 1:
        return Finding(COPY_DISPUTE, ["O11"], status="unsettled")
    # Discounts in different colours never add up to one number.
    several = len(tidy({colour: bonuses.get(colour, 0) for colour in colours})) > 1
    given = in_words({colour: bonuses.get(colour, 0) for colour in colours}) if several else count
    text = f"Your cards give a discount of {given}: 1 for each bought card of the colour"
    text += ", and 2 for a double." if facts.has("double", "copydouble") else "."
    cite = ["O10"] * bool(copies) + ["O12"] * facts.has("double") + ["O8"] * facts.has("copy") + ["B50"]
    return Finding(text, cite, count > 0, None if several else count)


def _gems_unclear(question: Question, purchase: Purchase) -> bool:
    """Whether tokens of no stated colour or number could make up some of what is lacking."""
    facts = question.facts
    if facts.has("short") or not purchase.lack:
        return False
    vague = {amount.colour for amount in facts.amounts("tokens") if amount.vague}
    loose = holdings.unplaced(facts, "tokens") and facts.total("tokens") > total(purchase.tokens)
    return bool(loose or vague & {None, *purchase.lack})


def _unstated(question: Question) -> list[str]:
    facts = question.facts
    if facts.has("short"):
        return []
    return ["no bonuses"] * (not facts.has(*holdings.CARD_ROLES)) + ["no gems held"] * (
        not facts.has("tokens")
    )
