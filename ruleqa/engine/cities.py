"""The Cities module."""

from ruleqa.engine.components import components
from ruleqa.engine.gems import counted, in_words, listed, tidy
from ruleqa.engine.knowledge import Knowledge
from ruleqa.engine.nobles import counting_rules, show_requirement
from ruleqa.engine.pieces import City
from ruleqa.engine.requirements import grey_short, meets_city, still_needed
from ruleqa.engine.spans import Truth, all_of, any_of, between, highs, lows
from ruleqa.engine.steps import GainCity
from ruleqa.engine.turn import Expansion, Turn


class Cities(Expansion):
    def after_noble(self, turn: Turn) -> None:
        known = turn.known
        if step := turn.next(GainCity):
            _claim(turn, step.city)
            # Nothing is taken in 2025, so a player can fulfil several at once.
            while turn.edition == 2025 and (step := turn.next(GainCity)):
                _claim(turn, step.city)
            turn.city = True
            return
        faces = components(turn.edition).cities if known.cities is None else known.cities
        met = {city: all_of([_in_play(known, city), _meets(known, city)]) for city in faces}
        sure = [f"the {city} city" for city, truth in met.items() if truth]
        turn.city = any_of(met.values())
        if turn.edition == 2017:
            turn.owe(GainCity, turn.city, f"take {listed(sure, 'or') or 'a city'}", "C9", "C3")
        elif sure:
            turn.note(f"You fulfil {listed(sure)}; the tile stays on the table.", "C3", "C10")


def _in_play(known: Knowledge, city: City) -> Truth:
    return None if known.cities is None else city in known.cities


def _meets(known: Knowledge, city: City) -> Truth:
    return between(
        meets_city(city, lows(known.counts), known.points.low),
        meets_city(city, highs(known.counts), known.points.high),
    )


def _described(points: int, needs: dict[str, int], grey: int, city: City) -> str:
    parts = [counted(points, "point")] if points > 0 else []
    parts += [in_words(needs)] if needs else []
    parts += [f"{grey} of one {'other ' if city.needs else ''}colour"] if grey else []
    return listed(parts)


def _claim(turn: Turn, city: City) -> None:
    known, name = turn.known, f"the {city} city"
    turn.require(_in_play(known, city), f"{name} is on the table", f"T{name[1:]} is not on the table.", "C2")
    show_requirement(turn, city.needs)
    best = highs(known.counts)
    short = _described(
        city.points - known.points.high, still_needed(city.needs, best), grey_short(city, best), city
    )
    turn.require(
        _meets(known, city),
        f"you have {_described(city.points, tidy(city.needs), city.grey, city)}",
        f"For {name} you are short by {short}.",
        "C3",
        *(["C6"] if city.grey else []),
        "C5" if turn.edition == 2025 else "C4",
        *counting_rules(known, city.needs),
        met=f"Your points and cards meet {name}.",
    )
    if turn.edition == 2017 and known.cities and city in known.cities:
        known.cities.remove(city)
