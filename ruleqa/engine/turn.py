"""A turn in progress: the steps still to play, what is known, and what the rules have said so far."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from ruleqa.engine.knowledge import Knowledge
from ruleqa.engine.payment import Payment
from ruleqa.engine.pieces import SOME_CARD, Card, Deck
from ruleqa.engine.spans import NONE, Truth
from ruleqa.engine.steps import ClosingStep, Conquer, End, Move, Step
from ruleqa.engine.verdict import Finding, Line, Verdict, weigh

S = TypeVar("S", bound=Step)


def named(card: Card) -> str:
    return "the card" if card == SOME_CARD else f"the {card} card"


class Expansion:
    """The points at which a module joins the turn. Each does nothing unless the module overrides it."""

    def guard(self, turn: "Turn", card: Card, rule: str | None = None) -> Truth:
        """Whether the module leaves a face-up card free to take. With `rule`, report on it too."""
        return True

    def extra_price(self, turn: "Turn", card: Card) -> None:
        """Check what a purchase asks for besides tokens."""

    def card_lifted(self, turn: "Turn", card: Card) -> None:
        """A card has left the display."""

    def card_gained(self, turn: "Turn", card: Card) -> None:
        """A card has joined the player's own, bought or free."""

    def after_purchase(self, turn: "Turn") -> None: ...

    def after_pair(self, turn: "Turn", colour: str) -> None: ...

    def after_blind_reserve(self, turn: "Turn", deck: Deck) -> None: ...

    def after_action(self, turn: "Turn") -> None: ...

    def after_noble(self, turn: "Turn") -> None: ...


class Turn:
    """Each rule reports what it finds and then carries on as though the step were allowed."""

    def __init__(
        self,
        known: Knowledge,
        move: Move,
        expansions: Sequence[Expansion],
        tops: Mapping[Deck, Card] | None = None,
        generous_copies: bool = False,
    ) -> None:
        self.known = known
        self.edition = known.table.edition
        self.expansions = expansions
        self.tops = tops or {}  # the top card of each deck, which only a whole game knows
        self.generous_copies = generous_copies  # the reading of O11 on which a copied double is a double
        self.steps = [step for step in move.steps if not isinstance(step, End)]
        self.finished = len(self.steps) < len(move.steps)
        self.findings: list[Finding] = []
        self.owed: list[type[Step]] = []
        self.working: list[Line] = []
        self.payment: Payment | None = None
        self.to_return = NONE
        self.purchases = 0
        self.conquering = False
        self.city: Truth = False
        self.last_round: Truth = False

    def next(self, kind: type[S]) -> S | None:
        """Use up the next step of this kind. What follows a conquest belongs to the conquest."""
        for index, step in enumerate(self.steps):
            if isinstance(step, kind):
                del self.steps[index]
                return step
            if isinstance(step, Conquer) and not issubclass(kind, ClosingStep):
                break
        return None

    def note(self, reason: str, *passages: str) -> None:
        self.findings.append(Finding("legal", reason, passages))

    def forbid(self, reason: str, *passages: str) -> None:
        self.findings.append(Finding("illegal", reason, passages))

    def dispute(self, reason: str, *passages: str) -> None:
        self.findings.append(Finding("unsettled", reason, passages))

    def hinge(self, condition: str, *passages: str) -> None:
        self.findings.append(Finding("depends", f"Only if {condition}.", passages, f"whether {condition}"))

    def require(self, truth: Truth, condition: str, otherwise: str, *passages: str, met: str = "") -> None:
        """A rule that the move must satisfy. `met` is worth saying when it does."""
        if truth is None:
            self.hinge(condition, *passages)
        elif not truth:
            self.forbid(otherwise, *passages)
        elif met:
            self.note(met, *passages)

    def owe(self, kind: type[Step], due: Truth, duty: str, *passages: str) -> None:
        """A compulsory step that the move leaves out. `duty` completes "You must ..."."""
        if due:
            self.owed.append(kind)
            if self.finished:
                self.forbid(f"The turn cannot end yet: you must {duty}.", *passages)
            else:
                self.note(f"You must then {duty}.", *passages)
        elif due is None and self.finished:
            self.hinge(f"you do not have to {duty}", *passages)

    def verdict(self) -> Verdict:
        return weigh(self.findings, self.working, self.payment, self.to_return)
