"""Scores, the last round and the winner."""

from dataclasses import replace

from ruleqa.checker.clauses import clause_of, text_of
from ruleqa.checker.finding import Finding, impossible, missing
from ruleqa.checker.solvers.cities import city
from ruleqa.checker.solvers.figures import buys_unsaid_points, only_a_new_card, stated_points
from ruleqa.checker.solvers.posts import points_from_posts
from ruleqa.checker.solvers.seating import seatings, turn_order
from ruleqa.checker.solvers.standings import has_city, is_level, standings
from ruleqa.engine import scoring
from ruleqa.engine.gems import counted, listed
from ruleqa.engine.limits import DISCARD_PRICE, TARGET_POINTS
from ruleqa.reading.facts import Facts
from ruleqa.reading.reader import Question

_ROUND = "The round is played out, so only those seated after the player who triggered the end still move."
_EQUAL_TURNS = "All then have had the same number of turns, and the most points wins."
_NO_POINTS = missing("the points on your cards", "Those and 3 for each noble make the score.", "B64")
_NO_POSTS = missing("how many posts you hold", "The scoring post gives 1 point for each.", "T14")


def score(question: Question) -> Finding:
    facts = question.facts
    # What some nobles are worth can be said without the cards, but a player's score cannot.
    whole = facts.says("score", "total") or any(
        word.text == "cards" and not word.line for word in facts.words
    )
    whole = whole and not (facts.says("add", "adds", "contribute", "contributes") and not facts.says("up"))
    whole = whole or facts.has("points", "lost") or not facts.has("nobles")
    unscored = only_a_new_card(facts) and facts.says("score", "total")
    if unscored or (stated_points(facts) is None and whole):
        return _NO_POINTS
    posts = points_from_posts(question)
    finding = _added_up(facts, posts.low) if posts.exact else _NO_POSTS
    if question.stance == "open" or finding.count is None:
        return finding
    return replace(finding, text=f"{finding.text} Reserved cards and leftover tokens score nothing.")


def _added_up(facts: Facts, posts: int) -> Finding:
    if facts.vague("nobles") and facts.number("nobles") is None:
        return missing("how many nobles you have", "Each is worth 3 points.", "B58")
    points, lost = stated_points(facts), facts.points("lost") or 0
    if len(discarded := [at for at in facts.places("lost") if facts.words[at].amount]) == 1:
        lost *= DISCARD_PRICE if "each" in text_of(facts, clause_of(facts, discarded[0])).split() else 1
    nobles = facts.number("nobles", 1) or 0
    if lost > (points or 0):
        return impossible(f"Cards worth {lost} cannot be discarded from a score of {points or 0}.", "O25")
    count = scoring.score((points or 0) - lost, nobles) + posts
    parts = [
        *[counted(points or 0, "point") + f" - {lost} that do not count" * bool(lost)] * (points is not None),
        *[f"{nobles} x 3 for nobles"] * bool(nobles),
        *[f"{posts} for posts"] * bool(posts),
    ]
    summed = nobles or posts or lost
    text = f"{' + '.join(parts)} = {count}." if summed else f"That makes {counted(count, 'point')}."
    return Finding(text, ["B64", *["B58"] * bool(nobles)], None, count)


def reached_target(question: Question) -> Finding:
    facts = question.facts
    if "cities" in question.table.modules:
        if (met := has_city(facts)) is None:
            return city(question)
        text = "With the Cities, only meeting a city starts the final round; 15 points does not."
        return Finding(text, ["C8", "C11"], scoring.triggers_end(0, question.table, met))
    posts = points_from_posts(question)
    finding = _added_up(facts, posts.low)
    if not posts.exact and finding.count is not None and finding.count < TARGET_POINTS:
        in_reach = finding.count + posts.high - posts.low >= TARGET_POINTS
        if in_reach or question.stance not in ("affirms", "denies"):
            return _NO_POSTS
    unsaid = stated_points(facts) is None or only_a_new_card(facts) or buys_unsaid_points(facts)
    if unsaid and (finding.count or 0) < TARGET_POINTS:
        return _NO_POINTS
    if finding.count is None:
        return finding
    short, ends = max(0, TARGET_POINTS - finding.count), scoring.triggers_end(finding.count, question.table)
    if ends:
        text = f"With {TARGET_POINTS} or more at the end of the turn, this is the final round."
    else:
        text = f"That is {short} short of the {TARGET_POINTS} that trigger the end."
    return Finding(f"{finding.text} {text}", ["B65", "B64"], ends, short)


def still_moves(question: Question) -> Finding:
    facts = question.facts
    # Every seating that fits what was said is tried, and the answer stands if they all agree.
    fits = [
        (tuple(scoring.seats_still_to_move(players, trigger)), seat)
        for players, trigger, seat in seatings(facts, question.table.players)
    ]
    if not fits:
        return impossible("Those seats do not fit the number of players.", "B1", "B66")
    moves, counts = {seat in left for left, seat in fits}, {len(left) for left, _ in fits}
    holds, count = (moves.pop() if len(moves) == 1 else None), (counts.pop() if len(counts) == 1 else None)
    lead = "That player still gets a turn." if holds else "That player has had their last turn."
    of_the_table = facts.says("anybody", "anyone", "nobody") or "game over" in facts.text
    if count is not None and not facts.has("seat") and of_the_table:
        holds, lead = count > 0, f"{counted(count, 'turn')} to go." if count else "Nobody moves again."
    if question.stance == "open":
        if len({left for left, _ in fits}) == 1:
            names = dict(enumerate(turn_order(facts).values(), 1))
            lead = f"Still to move: {listed(names.get(n, f'seat {n}') for n in fits[0][0]) or 'nobody'}."
        elif holds is None or not facts.has("seat"):
            lead = ""
        return Finding(f"{lead} {_ROUND} {_EQUAL_TURNS}".lstrip(), ["B66"], holds, count)
    asks_count = question.stance in ("count", "proposes", "doubts")
    if (count if asks_count else holds) is None:
        unseated = asks_count and facts.has("trigger") and not (question.table.players or facts.has("order"))
        need = "how many are playing, and who started" if unseated else "the turn order, and who started"
        return missing(need, _ROUND, "B66")
    if asks_count:
        return Finding(f"{_ROUND} That leaves {counted(count or 0, 'turn')}.", ["B66"], holds, count)
    return Finding(f"{lead} {_ROUND}", ["B66"], holds, count)


def winner(question: Question) -> Finding:
    facts, table = question.facts, question.table
    players = standings(facts)
    if players is None:
        rule = "The most points wins, and then the fewest cards."
        return missing("everyone's final score", rule, "B68", "B69")
    if any(player.city is not None for player in players):
        table = replace(table, modules=table.modules | {"cities"})
    outcome = scoring.winners(players, table)
    text = outcome.reason.replace("; with 0 cards each, ", " and cards, so ")
    text = text.replace("and on 0 cards", "and cards")
    top = max(player.points for player in players)
    scored = facts.has("points", "rpoints") or facts.number("tied") is not None
    if not scored:
        text = text.replace(f"on {top} points", "on points").replace(f", with {top}.", ".")
    if top < TARGET_POINTS and "cities" not in table.modules:
        text += f" The game does not end, though, until somebody has {TARGET_POINTS}."
    # With nobody named, "who wins a tie?" asks for the rule.
    about_a_game = facts.has("who", "rwho", "cards", "rcards")
    if outcome.status == "depends" and question.stance == "open" and facts.has("tied") and not about_a_game:
        return Finding(f"{text} Only bought development cards count.", outcome.passages, check="unchecked")
    if outcome.status != "settled":
        return Finding(text, outcome.passages, status=outcome.status, needs=outcome.needs)
    wins: bool | None = players[0].name in outcome.winners
    assumed = ["the scores are level"] * (is_level(facts) and not facts.has("tied"))
    assumed += ["nobody else is ahead"] * bool(wins)
    if wins and len(outcome.winners) > 1:
        # A shared win is neither a win nor a loss, unless the question says which it counts as.
        alone, jointly = facts.says("sole", "outright", "alone"), facts.says("share", "shared", "joint")
        wins = None if alone == jointly else jointly
    return Finding(text, outcome.passages, wins, len(outcome.winners), assumed=assumed)


def shared_win(question: Question) -> Finding:
    finding = winner(question)
    return finding if finding.count is None else replace(finding, holds=finding.count > 1)


def tie_count(question: Question) -> Finding:
    facts, cite = question.facts, ["B69", "B42"]
    rule = "Only bought development cards count in the tie-break, not reserved cards or nobles."
    cards = facts.number("cards")
    less = (facts.total("unowned") or 1) * facts.has("unowned")
    if cards is None or less > cards or facts.vague("unowned"):
        return missing("how many cards you have bought", rule, *cite)
    return Finding(f"That is {counted(cards - less, 'card')}. {rule}", cite, None, cards - less)
