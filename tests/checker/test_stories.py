"""Positions told at length or changed by a follow-up, and readings that cannot be right."""

import pytest

from tests.checker.readings import ending, outcome


@pytest.mark.parametrize(
    ("name", "line", "expected"),
    [
        ("uncovered", "o I hold [reserved four] cards, which is best?", "impossible"),
        ("uncovered", "o any good variant for [players six] people?", "unsure"),
        ("gold-several", "y Al has [theirs 3 jokers] and I have [tokens 3]. Spend them all?", "impossible"),
        ("gold-several", "y Al has [theirs 3 jokers] and I have [tokens 2]. Spend them all?", "yes"),
        ("score", "c [points 6] and a tier 2 card worth [points 4]", "impossible"),
        ("score", "c [points 6] and a tier 2 card worth [points 3]", 9),
        ("score", "c [points 8] with [nobles no] lord so far, and then [nobles a lord] calls", 11),
        ("score", "c [points 8] and [nobles no] [nobles lord]", 8),
        ("still-moves", "+ [order Al, Bo, Cy]; Cy began. [trigger Al] is on 15. Does [seat Cy] play?", "no"),
        ("still-moves", "+ [order Al, Bo, Cy]; Cy began. [trigger Cy] is on 15. Does [seat Al] play?", "yes"),
        ("owed", "c [cost 2 red 3 blue], and I own [bonus one card in each of those colours]", 3),
        ("take", "+ [players 3]p, Al holds [theirs a red], leaving [left four]. [take 2 red]?", "yes"),
        ("take", "+ [players 3]p, Al holds [theirs 2 red], leaving [left three]. [take 2 red]?", "no"),
        ("pile-size-now", "c [players 4]p, Al has [theirs 3 red], Bo and Cy have none, me [tokens 1 red]", 3),
        ("pile-size-now", "c [players 4]p, Al has [theirs 3 red], Bo has none, me [tokens 1 red]", "depends"),
        ("over-limit", "c [tokens 9 gems] >> I [reserving reserve] for [tokens another gold]", 0),
        ("gold-supply", "+ [players 3] play: 5 of every gem, [claim 5] gold, 4 nobles?", "yes"),
        ("gold-supply", "+ [players 3] play: 5 of every gem, [claim 5] gold, 3 nobles?", "no"),
        ("nobles-left", "c [players 3] of us, and [nobles two] lords have gone", 2),
        ("nobles-left", "c [players 2] of us, and [nobles four] lords have gone", "impossible"),
        ("tie-count", "c [cards 14], though [unowned two] are only reserved", 12),
        ("reached-target", "+ on [points 13] and buying a top row card, is that the end?", "depends"),
        ("reached-target", "+ on [points 13] and buying a card with no points, is that the end?", "no"),
        ("post", "+ I own [bonus 2 white and 4 green]. Is the point per post tile mine?", "no"),
        ("post", "+ I own [bonus 2 white and 5 green]. Is the point per post tile mine?", "yes"),
        ("post", "+ just bought my [bonus third blue], so the [postgold gold] post?", "depends"),
        ("post", "+ I own just [bonus three blue], so the [postgold gold] post?", "no"),
        ("take", "+ Only red and blue remain. >> I can take [take a red and a blue].", "yes"),
        ("take", "+ Red and blue remain. >> I can take [take a red and a blue].", "no"),
        ("pass-when-stuck", "y no gems, nothing affordable, [reserved two] in hand. Skip?", "no"),
        ("pass-when-stuck", "y no gems, nothing affordable, [reserved three] in hand. Skip?", "yes"),
        ("post-gold", "+ the [postgold gold] post, [short a red and a blue] short, [tokens one gold]?", "no"),
        ("owed", "+ [cost 5 red], [bonus 2 red] cards >> Each card takes off [claim one].", "answered"),
        ("winner", "+ [rwho Al] has [rpoints 15], the rest [rpoints 9]. [who I] win on [points 16]?", "yes"),
        ("gems-per-pile", "c how many for [p2 our group]", "depends"),
        (
            "winner",
            "+ [who Al] [points 16], [rwho Bo] [rpoints 15]; Bo hit [rpoints 15] first. Al wins?",
            "yes",
        ),
        (
            "winner",
            "+ [rwho Al], [who Bo], [tied tied]. Al bought [rcards 9], Bo [rcards 8]. Bo wins?",
            "yes",
        ),
        ("over-limit", "c [tokens ten] chips, I buy for free and take my gem from the post", 1),
        ("over-limit", "c Bo has [theirs 2 gold]. I hold [tokens 9] and take [take three]", 2),
        ("strongholds-in-play", "c [players 3] of us", 9),
        ("post-tiles-out", "c [players 2] of us", 10),
        ("take", "+ [take a blue pair] off [pile four]", "yes"),
        ("take", "+ [pile 4 red], Sid took [drawn red, white, black]. [take red, white, black]?", "yes"),
        ("take-options", "c [rest only] [pile one white] >> Lou spent [restocked 2 red and a green]", 3),
        ("reserve-gives-gold", "+ there was [pile one gold], but Sid took [drawn it]", "no"),
        ("over-limit", "+ she had [tokens nine] and then took some gems", "depends"),
        ("card-exists", "+ does any card cost [cost 7 of one colour]", "yes"),
        ("card-exists", "+ does any card cost [cost 8 of the same colour]", "no"),
        (
            "take",
            "+ [pile five emeralds], then Doreen took [drawn one] on her go and Arthur took [drawn one]"
            " on his. [take two emeralds]?",
            "no",
        ),
        ("take", "+ [players 3]p, Raj has [theirs 1 onyx] and nobody else has any. [take 2 onyx]?", "yes"),
        (
            "take",
            "+ [players 3]p. Raj + Deb each holding [theirs 1 onyx], rest in the bank. [take 2 onyx]?",
            "no",
        ),
        ("take", "+ [players 4]p. Raj has [theirs 1 onyx]. [take 2 onyx]?", "depends"),
        (
            "take",
            "+ [players 3] play, I have [tokens one blue] and all the other blues are in the bank. "
            "[take two blue]?",
            "yes",
        ),
        ("take", "+ bank: [pile 1 white, 5 black, 3 green]. double green ok? >> [take black]?", "yes"),
        ("take", "+ [pile 2 green, 5 red]. Can I take [take two emeralds]? >> And [take rubies]?", "yes"),
        ("take", "+ [pile 5 green, 5 red]. Can I take [take two emeralds]? >> And [take a ruby]?", "no"),
        ("take", "+ Al took [same two] of the [take black] ones, and nobody looked at the pile", "depends"),
        ("take", "+ Deb doubled up on [take emeralds]", "depends"),
        (
            "take",
            "+ [pile five onyx]. May I take [same two]? >> may the next player take [same two] as well",
            "depends",
        ),
        (
            "take",
            "+ The only gems left are [pile two black] ones. May I take [take a single black]?",
            "depends",
        ),
        ("take", "+ [empty every pile but red] is gone, can I take [take a red]", "yes"),
        ("over-limit", "c [tokens 9] and I take [take one each of three colours]", 2),
        ("over-limit", "+ on [tokens 9], taking [same a pair] >> and if I [reserving reserve] instead", "no"),
        (
            "reached-target",
            "+ I'm about to buy a [points four]-point card. Will that take me to fifteen?",
            "depends",
        ),
        (
            "reached-target",
            "+ [points 11] and buying a [points 4] pointer >> my bad its a [points 3] pointer",
            "no",
        ),
        ("reserve", "+ reserved [reserved 4] over the match, bought only [freed 1] of them", "no"),
        ("reserve", "+ I hold [reserved 4] and buy [freed 1] of them", "impossible"),
        ("reserve", "+ I reserved [reserved three], and have since bought [freed one] from the table", "no"),
        (
            "reserve",
            "+ I've [reserved two]. May I reserve a third? >> And [reserved a fourth] after that, "
            "without buying any?",
            "no",
        ),
        ("reserve", "+ May I reserve [reserved a third]?", "yes"),
        ("reserve", "+ I took [reserved a third] last turn, can I reserve again?", "no"),
        (
            "owed",
            "+ [bonus 2 red 1 black], [cost 4 red 2 black] >> I owe [claim two red and one black]",
            "yes",
        ),
        (
            "owed",
            "+ [bonus 2 red 1 black], [cost 4 red 2 black] >> I owe [claim one red and two black]",
            "no",
        ),
        (
            "owed",
            "+ [bonus 2 red 1 black], [cost 4 red 2 black] >> I owe [claim two] [pay red and one black]",
            "yes",
        ),
        ("owed", "c [cost 1 white 4 blue 2 green], [bonus one card in each of those three colours]", 4),
        (
            "city",
            "+ [needpts 16], [need one of each] / [points 16] with [bonus every colour but black]",
            "no",
        ),
        (
            "city",
            "+ [needpts 16], [need one of each] / [points 16] with [bonus every colour but black] >> "
            "bought [bonus a black]",
            "yes",
        ),
        (
            "still-moves",
            "+ [order Al] went first, [order Bo] second, I'm third and [order Cy] is fourth. [trigger "
            "Bo] ends it. Do [seat I] go?",
            "yes",
        ),
        (
            "still-moves",
            "+ [order Al] went first, [order Bo] third, I'm second. [trigger Bo] ends it. Do [seat I] go?",
            "no",
        ),
        (
            "stronghold-remove",
            "o Al put a fourth stronghold of his own out, which can I remove",
            "impossible",
        ),
        ("conquest", "+ [mine two] on it and [elsewhere my third] on another card", "no"),
        (
            "afford",
            "+ the post for [postgold 3 blue] and [cost 1 black], [bonus no] cards, [cost 4 red], "
            "[tokens two gold]",
            "depends",
        ),
        ("over-limit", "+ I take [take one white], [tokens one blue] and [take one red]", "depends"),
        (
            "noble",
            "+ [need 3 green 3 red 3 black], [bonus 3 green 3 red 2 black] >> Recounted, it's [need 4 black]",
            "depends",
        ),
        ("post-points", "c the [need 5 green] post and [otherposts one] other, and now a [posts third]", 3),
        (
            "gems-per-pile",
            "c [players three] play. I hold [tokens 2 blue], Al [theirs 1], Bo [theirs none]. How many "
            "in the bank?",
            2,
        ),
        (
            "take",
            "+ [players 3] play. Of the greens Fay has [theirs two], Gus [theirs two] and I [tokens "
            "one]. [take red, green, white]?",
            "no",
        ),
        (
            "take",
            "+ [pile 3 white], Abel took [drawn two] and Bess took [drawn two]. [take white, green and "
            "black]?",
            "impossible",
        ),
    ],
)
def test_the_answer(name, line, expected):
    assert ending(outcome(name, line)) == expected


@pytest.mark.parametrize("denial", ["but not any noble", "and don't have a [nobles noble]"])
def test_a_noble_denied_without_a_number(denial):
    assert (
        ending(outcome("post", f"+ [bonus five green] {denial}. The [need five green] post?", 2017)) == "no"
    )


@pytest.mark.parametrize(
    ("name", "line", "expected"),
    [
        ("discount", "c my reds are the [double double] and [bonus two] plain ones, [which red] off?", 4),
        ("noble", "+ [need 4 red 4 green]; my reds are [bonus three], and I have [bonus 4 green]", "no"),
        ("noble", "+ [need 4 red 4 green]; my reds are [bonus four], and I have [bonus 4 green]", "yes"),
        ("noble", "+ I have [bonus 4 red] cards, is the [need 4 red 4 green] noble mine", "depends"),
        ("noble", "+ I have only [bonus 4 red] cards, is the [need 4 red 4 green] noble mine", "no"),
        ("noble", "+ I have [bonus 4 red] cards and 4 green chips, for [need 4 red 4 green]", "no"),
        ("post", "+ do [bonus three blue] cards earn a post", "depends"),
        ("post", "+ do [bonus two blue] cards earn a post", "no"),
        ("owed", "c what will the [cost 6 green] card cost me", "depends"),
        ("owed", "c what will the [cost 6 green] card cost me with [bonus no] cards", 6),
        ("over-limit", "c I hold [tokens 13] after taking [take three], and then spend [spent 2]", 1),
        ("score", "c cards worth [points 5, 2 and six] zeros", 7),
        ("score", "c [points 7] and [nobles no] nobles >> and with [nobles a noble]", 10),
        ("post-points", "c the scoring post and [otherposts one] other >> and with [posts five]", 5),
        ("conquest", "+ all [mine three] are on it and I can still pay", "yes"),
        ("winner", "+ [who I] have [points 16], and the [rwho others] are on [rpoints 9 and 11]", "yes"),
        ("owed", "c two [cost reds]? / it costs [cost 3 blue 2 green] >> with [bonus 1 blue] card?", 4),
        ("nobles-dealt", "c how many for the [p2 three] of us", 4),
    ],
)
def test_figures_that_lean_on_the_words_around_them(name, line, expected):
    assert ending(outcome(name, line)) == expected


@pytest.mark.parametrize(
    ("name", "line", "expected"),
    [
        ("reached-target", "+ [points 13], [otherposts one] post, and now the [need green] post", "yes"),
        ("reached-target", "+ [points 12] and the [need five green] post", "depends"),
        ("reached-target", "+ [points 8] and the [need five green] post", "no"),
        ("reached-target", "+ [points 9] and [nobles several] lords", "depends"),
        ("score", "c [points 9], [otherposts two] posts, and then the [need 5 green] post", 12),
        ("score", "c a [nobles noble] and [points two 4s]", 11),
        ("tokens-after", "c [tokens 8], [spent 3] paid, with the [postgem free gem] post", 6),
        ("post-points", "c I [otherposts don't have any] others", 1),
        ("gold-needed", "c [short 2 more red] to find, and I hold [tokens 3 gold]", 2),
        ("gold-needed", "c the [postgold gold] post, [short four] short", "depends"),
        ("gold-needed", "c the [postgold gold] post, [short three] short in different colours", 3),
        ("owed", "c [cost 5 blue], [bonus one blue] card, spending a [goldcard gold card]", 2),
        ("owed", "c [cost 2 red 1 black], and I own [bonus a card of every colour]", 1),
        ("owed", "c [cost 4 white], and I haven't got [bonus a white] card", 4),
        ("noble", "+ [need 4 red 4 black] or [need 4 blue 4 green]; I own [bonus 4 blue 4 green]", "yes"),
        ("noble", "+ [need 4 red 4 black] or [need 4 blue 4 green]; I own [bonus 4 blue 4 red]", "no"),
        ("noble", "+ [need 4 red 4 blue]. [bonus 4 blue], the [double red double], [bonus 3] singles", "yes"),
        ("noble", "+ [need 4 red 4 blue]. [bonus 4 blue]; for red I have [bonus 3] of them", "no"),
        ("take", "+ Al takes [drawn two red] from [pile five]. >> May Bo take [same two] as well?", "no"),
        ("take", "+ he took [take two black], which left it [left empty]", "no"),
        ("take", "+ piles: [pile white 0, blue 2, green 1, red 2, black 0]. [take three] different?", "yes"),
        ("noble", "+ the [need red and green] noble, with [bonus 4 red and 3 green]", "no"),
        ("noble", "+ the [need red and green] noble, with [bonus 4 red and 4 green]", "yes"),
        ("noble", "+ I own [bonus 4 red and 4 green], and a noble shows exactly that", "yes"),
        ("over-limit", "c I am [tokens at the cap] and take [take two red]", 2),
        ("over-limit", "c I hold [tokens a handful] and take [take two red]", "depends"),
        ("score", "c [points a couple of 2-point cards] and [nobles a noble]", 7),
        ("noble", "+ it wants [need 4 red 4 black], and I own [bonus 4 and 3]", "no"),
        ("noble", "+ it wants [need 4 red 4 black], and I own [bonus 4 and 5]", "yes"),
        ("noble", "c [need 4 red 4 black], with [bonus 2 red 4 black] >> just got [bonus a red]", 1),
        ("city", "+ it is [needpts 13] and [need 4 red 3 black]. I have the cards and [points 14]", "yes"),
        ("city", "+ it is [needpts 13] and [need 4 red 3 black]. I have the cards and [points 12]", "no"),
        ("score", "c [points 12], less a card worth [lost a] point", 11),
        ("noble", "+ [need 4 red 4 blue]. [bonus 3 red] with [copy a copy] on one, [bonus 4 blue]", "yes"),
        ("noble", "+ [need 4 red 4 blue]. [bonus 4 blue], [bonus 3 red] and [copy a copy]", "depends"),
        ("noble", "+ I own [bonus 3 red, 3 green and 3 black], and it wants [need three of each]", "yes"),
        ("city-cards", "c [need three blue, green, red, black]; [bonus 3 blue 3 green 3 red 1 black]", 2),
        ("still-moves", "c [players 4] of us, and whoever is [trigger left of the starter] hit 15", 2),
        ("still-moves", "+ [players 3]p, [trigger second] hit 15. I am [seat right of the starter]", "yes"),
        ("nobles-dealt", "c it is [p3 me my mum and my son]", 4),
        ("winner", "+ level on [tied 15]. [who I] have [cards 12], [rwho Al] [rcards 9 plus 4]", "yes"),
        ("winner", "o two of us are on [tied 16] and [rwho Al] is on [rpoints 12]", "depends"),
        ("post-points", "c I hold the [need five green] post and the [postpair 2 white] post", 2),
        ("gold-needed", "c I am [short 2 red] short >> sorry, [short 3]", 3),
        ("tie-count", "c [cards eight] that score and [cards four] without points", 12),
        ("score", "c [points 10], and the two that I discard are [lost 1 each]", 8),
        ("city", "+ the [needpts 17] city: [points 15], the scoring post and [otherposts one] other", "yes"),
        ("over-limit", "c I hold [tokens 9], [reserving reserve] and take [take the gold]", 0),
        ("nobles-dealt", "c [leaving Two] went home. How many for the [players two] of us?", 3),
        ("deck-size", "c cards in the [level middle] deck", 30),
        ("tie-count", "c that was my [cards thirteenth] card", 13),
        ("cards-counted", "c a [double double green], [copy a green copy] and [bonus one green]", 3),
        ("city-cards", "c it shows [need 4 red 3 black], and I own [bonus 2 red and 2 black]", 3),
        ("city-cards", "+ a grey [any 5], and I own [bonus 3 red and 3 black]", "no"),
        ("strongholds-unplaced", "c [mine one] here and [elsewhere one] there", 1),
        ("strongholds-back", "c it has [mine two] of mine on it", 2),
    ],
)
def test_posts_doubles_and_lists_in_a_sum(name, line, expected):
    assert ending(outcome(name, line, modules={"trading_posts"} if "post" in line else ())) == expected
