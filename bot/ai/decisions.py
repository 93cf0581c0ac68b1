"""Rules of thumb for every decision that is not the play of a card."""

from collections.abc import Callable, Mapping, Sequence

from bot.ai.reading import Reading
from bot.engine.cards import NO_TRUMP, Card, Move, strength
from bot.engine.rules import GoOn
from bot.engine.terms import Phase

HIGH = 9  # the strength of a jack


def call(seat: Reading) -> Move:
    legal = seat.view.legal
    five = [card for card in seat.view.hand if card != seat.rules.wild]
    calls = {move: _promise(five, move.removeprefix("trump:")) for move in legal if move != "redeal"}
    best = max(calls, key=calls.__getitem__)
    return "redeal" if "redeal" in legal and len(seat.mine.get(best[6:], ())) < 4 else best


def _promise(five: Sequence[Card], call: str) -> float:
    """The strength of a call, roughly as a number of trumps."""
    if call == "blind":
        return 1.7
    if call in NO_TRUMP:
        return 0.6 + sum(
            (0.2, 0.4, 0.7, 1.1)[rank - HIGH] for c in five if (rank := strength(c, call)) >= HIGH
        )
    return sum(1 + strength(card) ** 2 / 300 for card in five if card[1] == call)


def hide(seat: Reading) -> Move:
    suit = max(seat.mine, key=lambda suit: _promise(seat.view.hand, suit))
    return f"hide:{seat.mine[suit][0]}"


def part_with(seat: Reading) -> Move:
    """The least useful of the cards that may be discarded or passed."""
    return min(seat.view.legal, key=lambda move: seat.worth(move[-2:]))


def draw(seat: Reading) -> Move:
    card = seat.view.offered
    assert card is not None
    return "keep" if card[1] == seat.trump or seat.above(card) <= (1 if seat.trump else 3) else "skip"


def go_on(seat: Reading) -> Move:
    if seat.rules.go_on is not GoOn.DOUBLE_OR_NOTHING:
        return "continue"
    losers = sum(seat.above(card) > 0 for card in seat.view.hand)
    trumps = len(seat.mine[seat.trump or ""]), len(seat.unseen[seat.trump or ""])
    return "continue" if not losers and trumps[0] >= trumps[1] else "stop"


CHOICES: Mapping[Phase, Callable[[Reading], Move]] = {
    Phase.CALL: call,
    Phase.HIDE: hide,
    Phase.DISCARD: part_with,
    Phase.DRAW: draw,
    Phase.PASS: part_with,
    Phase.GO_ON: go_on,
}
