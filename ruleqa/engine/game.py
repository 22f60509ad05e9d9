"""A whole game: the hidden decks, every player's holdings, and whose turn it is."""

from dataclasses import dataclass, field
from random import Random

from ruleqa.engine.components import components
from ruleqa.engine.gems import TOKEN_COLOURS, complete
from ruleqa.engine.judge import play
from ruleqa.engine.limits import CITIES_SHOWN, decks_in_play, face_up, nobles_shown, pile_size
from ruleqa.engine.moves import candidate_actions, candidate_steps
from ruleqa.engine.pieces import Bought, Card, City, Deck, Noble, Power
from ruleqa.engine.position import Position
from ruleqa.engine.scoring import Outcome, Standing, score, seats_still_to_move, winners
from ruleqa.engine.spans import lows
from ruleqa.engine.steps import End, Free, Keep, Move, Pass, Reserve, Step
from ruleqa.engine.table import BadInput, Table
from ruleqa.engine.turn import Turn


@dataclass
class Player:
    name: str
    tokens: dict[str, int] = field(default_factory=lambda: complete({}))
    cards: list[Bought] = field(default_factory=list)
    reserved: list[Card] = field(default_factory=list)
    nobles: int = 0
    reserved_nobles: list[Noble] = field(default_factory=list)
    posts: set[Power] = field(default_factory=set)
    strongholds: dict[Card, int] = field(default_factory=dict)
    city: bool = False
    free_cards: list[Card] = field(default_factory=list)
    boxed: list[Card] = field(default_factory=list)

    @property
    def points(self) -> int:
        return score(sum(bought.card.points for bought in self.cards), self.nobles, self.posts)

    def standing(self) -> Standing:
        free = sum(bought.card in self.free_cards for bought in self.cards)
        return Standing(self.name, self.points, len(self.cards), self.city, free, len(self.boxed))


class Game:
    """Where the rules are unsettled, a game lets the move stand and follows the usual reading."""

    def __init__(self, table: Table, random: Random) -> None:
        if table.players is None:
            raise BadInput("A game needs a number of players.")
        self.table = table
        box, cities = components(table.edition), "cities" in table.modules
        self.players = [Player(f"player {seat + 1}") for seat in range(table.players)]
        self.supply = {colour: pile_size(table.players, colour) for colour in TOKEN_COLOURS}
        # The top of a deck is the end of its list.
        self.decks = {
            deck: random.sample(box.deck(deck), len(box.deck(deck))) for deck in decks_in_play(table)
        }
        self.display: list[Card] = []
        self._refill()
        nobles = [noble for noble in box.nobles if not noble.box]
        self.nobles = random.sample(nobles, nobles_shown(table.players, cities))
        tiles = random.sample(sorted({city.tile for city in box.cities}), CITIES_SHOWN if cities else 0)
        self.cities: list[City] = [random.choice([c for c in box.cities if c.tile == tile]) for tile in tiles]
        self.seat = 0
        self.turns_left: int | None = None  # None until the end is triggered
        self._passes = 0

    @property
    def stuck(self) -> bool:
        """Every player has had to pass. No rule covers this (B15)."""
        return self._passes >= len(self.players)

    @property
    def over(self) -> bool:
        return self.turns_left == 0 or self.stuck

    def position(self) -> Position:
        """Everything that the player to move can see."""
        player = self.players[self.seat]
        others = [other for other in self.players if other is not player]
        return Position(
            self.table,
            supply=dict(self.supply),
            decks={deck: len(cards) for deck, cards in self.decks.items()},
            display=tuple(self.display),
            nobles=tuple(self.nobles),
            cities=tuple(self.cities),
            tokens=dict(player.tokens),
            reserved=tuple(player.reserved),
            points=player.points,
            nobles_held=player.nobles,
            cards=tuple(player.cards),
            posts=frozenset(player.posts),
            reserved_nobles=tuple(player.reserved_nobles),
            own_strongholds=dict(player.strongholds),
            opposing_strongholds={card: n for other in others for card, n in other.strongholds.items()},
        )

    def play(self, move: Move) -> None:
        """Make a move that spells out every compulsory choice."""
        if self.over:
            raise BadInput("The game is over.")
        turn = self._try(self.position(), move.then(End()))
        if not _stands(turn):
            raise BadInput(f"Cannot play '{move}'. {' '.join(turn.verdict().reasons)}")
        self._take_holdings(turn, move)
        self._take_board(turn, move)
        self._passes = self._passes + 1 if move.steps[0] == Pass() else 0
        if self.turns_left is not None:
            self.turns_left -= 1
        elif turn.last_round:
            self.turns_left = len(seats_still_to_move(len(self.players), self.seat + 1))
        self.seat = (self.seat + 1) % len(self.players)

    def random_move(self, random: Random, action: Step | None = None) -> Move:
        """A whole turn chosen at random, beginning with `action` if one is given."""
        position = self.position()
        move, candidates = Move(), [action] if action else list(candidate_actions(position))
        while not move.steps or move.steps[-1] != End():
            random.shuffle(candidates)
            tries = ((step, self._try(position, move.then(step))) for step in candidates)
            step, turn = next(((step, turn) for step, turn in tries if _stands(turn)), (None, None))
            if step is None or turn is None:
                raise BadInput(f"No turn begins with '{move if move.steps else action}'.")
            move, candidates = move.then(step), candidate_steps(position, turn)
        return move

    def outcome(self) -> Outcome:
        if not self.over:
            raise BadInput("The game is not over.")
        result = winners([player.standing() for player in self.players], self.table)
        if self.turns_left is None:
            reason = f"Every player is stuck, which no rule covers. Scored as it stands: {result.reason}"
            return Outcome("unsettled", result.winners, reason, ("B15", *result.passages))
        return result

    def _try(self, position: Position, move: Move) -> Turn:
        return play(position, move, {deck: cards[-1] for deck, cards in self.decks.items() if cards})

    def _take_holdings(self, turn: Turn, move: Move) -> None:
        player, known = self.players[self.seat], turn.known
        bought = [card for card in (*self.display, *player.reserved) if card in known.taken]
        before = [*(owned.card for owned in player.cards), *bought]
        player.tokens = lows(known.tokens)
        player.cards, player.reserved = known.cards or [], known.reserved or []
        match move.steps[0]:
            case Reserve(Deck() as deck):
                player.reserved.append(self._draw_blind(deck, move))
            case Reserve(Card() as card):
                player.reserved.append(card)
        kept = {*(owned.card for owned in player.cards), *player.reserved}
        player.boxed += [card for card in before if card not in kept]
        free = [step.source for step in move.steps if isinstance(step, Free)]
        player.free_cards += [card for card in free if isinstance(card, Card)]
        player.nobles, player.reserved_nobles = known.nobles_held.low, known.reserved_nobles or []
        player.posts, player.city = known.posts or set(), bool(turn.city)

    def _take_board(self, turn: Turn, move: Move) -> None:
        known = turn.known
        self.supply, self.nobles, self.cities = lows(known.supply), known.nobles or [], known.cities or []
        action = move.steps[0]
        if isinstance(action, Reserve) and isinstance(action.source, Card):
            # The turn has already put the top card into the reservation's gap.
            deck = action.source.deck
            if deck and self.decks[deck]:
                self.decks[deck].pop()
        self.display = known.display or []
        self._refill()
        for seat, player in enumerate(self.players):
            side = known.own if seat == self.seat else known.opposing
            cards = side.on if seat == self.seat else player.strongholds
            player.strongholds = {card: side[card].low for card in cards if side[card].low}

    def _draw_blind(self, deck: Deck, move: Move) -> Card:
        cards = self.decks[deck]
        keep = next((step for step in move.steps if isinstance(step, Keep)), None)
        if keep:
            cards.insert(0, cards.pop(-1 if keep.second else -2))
        return cards.pop()

    def _refill(self) -> None:
        """Each gap is filled from its own deck, and stays once that is empty (B54, B55, O3)."""
        for deck, cards in self.decks.items():
            shown = sum(card.deck == deck for card in self.display)
            self.display += [cards.pop() for _ in range(min(face_up(deck) - shown, len(cards)))]


def _stands(turn: Turn) -> bool:
    return turn.verdict().verdict in ("legal", "unsettled")
