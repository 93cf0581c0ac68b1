"""Looking back: finished hands for history, and decisions for a review."""

from dataclasses import dataclass

from bot.engine.cards import Move
from bot.engine.match import Match
from bot.engine.view import OpenHand, SeatView
from bot.table.figures import abandoners
from bot.table.model import Mover, Table
from bot.table.state import TableState


@dataclass(frozen=True)
class PastMatch:
    table: Table
    score: tuple[int, ...]
    hands: list[OpenHand]  # never the one in play
    abandoners: set[int]
    void: bool


def past_match(state: TableState) -> PastMatch:
    table, match = state.table, state.match
    assert match is not None
    hands = match.open_hands if table.conditions.reveals_deals else []
    return PastMatch(table, match.score, hands, abandoners(table, match, state.movers), state.void)


def decisions(state: TableState, user: int) -> list[tuple[SeatView, Move]]:
    """Each choice that the user made in person, with what they could see then."""
    table, played = state.table, state.match
    assert played is not None
    match, found = Match(played.rules, played.first_hakem), []
    for hand in played.hands:
        match = match.deal(hand.deal)
        for move, seat in zip(hand.moves, hand.movers, strict=True):
            holders = [one.person.id for one in table.tenures if one.seat == seat and one.step <= match.step]
            if holders[-1:] == [user] and state.movers[match.step] == Mover.PERSON and len(match.legal) > 1:
                found.append((match.view(seat), move))
            match = match.play(move)
    return found
