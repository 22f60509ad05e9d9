"""Each solver puts one kind of question to the engine. A matter names its solver in the corpus."""

from collections.abc import Callable

from ruleqa.checker.finding import Finding
from ruleqa.checker.solvers import (
    buying,
    cities,
    ending,
    limits,
    lookups,
    pile,
    requirements,
    setup,
    strongholds,
    taking,
)
from ruleqa.reading.reader import Question

_BY_MODULE = {
    taking: "take take_options",
    pile: "pile_now",
    limits: "over_limit tokens_after token_room reserve reserve_gold",
    buying: "afford owed gold_needed lacking tokens_left discount",
    requirements: "noble post post_points discard_price cards_counted",
    cities: "city city_cards city_exists city_named",
    ending: "score reached_target still_moves winner shared_win tie_count",
    strongholds: "stronghold_remove conquest strongholds_unplaced strongholds_back",
    lookups: "double_cost deck_size deck_after_deal "
    "most_points fewest_points card_exists card_points noble_exists noble_named cards_like",
    setup: "pile_size removed_per_pile removed_in_all gems_in_play tokens_in_play "
    "nobles_dealt nobles_boxed nobles_left post_stack post_tiles strongholds_in_play",
}
SOLVERS: dict[str, Callable[[Question], Finding]] = {
    name: getattr(module, name) for module, names in _BY_MODULE.items() for name in names.split()
}
