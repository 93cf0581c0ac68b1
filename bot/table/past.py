"""Looking back: finished hands for history, and decisions for a review."""

from dataclasses import dataclass

from bot.engine.cards import CARDS, Move
from bot.engine.match import Match
from bot.engine.view import OpenHand, SeatView
from bot.table.figures import abandoners, result_of
from bot.table.holders import holder, last_steps
from bot.table.model import Mover, Table
from bot.table.names import told_apart
from bot.table.state import TableState


@dataclass(frozen=True)
class PastMatch:
    table: Table
    score: tuple[int, ...]
    hands: list[OpenHand]  # never the one in play
    abandoners: set[int]  # none, unless it counted against them
    void: bool
    card_steps: list[list[int]]  # for each of `hands`, the step at which each card was played
    last_steps: tuple[int, ...]
    movers: str


def past_match(state: TableState) -> PastMatch:
    table, match = state.table, state.match
    assert match is not None
    hands = match.open_hands if table.conditions.reveals_deals else []
    decided = table.winners or result_of(table, match, state.movers)
    gone, steps = abandoners(table, match, state.movers) if decided else set(), _card_steps(match)
    return PastMatch(
        told_apart(table), match.score, hands, gone, state.void, steps, last_steps(match), state.movers
    )


def decisions(state: TableState, user: int) -> list[tuple[SeatView, Move]]:
    """Each choice that the user made in person, with what they could see then."""
    table, played = state.table, state.match
    assert played is not None
    match, found = Match(played.rules, played.first_hakem), []
    for hand in played.hands:
        match = match.deal(hand.deal)
        for move, seat in zip(hand.moves, hand.movers, strict=True):
            theirs = (person := holder(table, seat, match.step)) and person.id == user
            if theirs and state.movers[match.step] == Mover.PERSON and len(match.legal) > 1:
                found.append((match.view(seat), move))
            match = match.play(move)
    return found


def _card_steps(match: Match) -> list[list[int]]:
    steps, made = [], 0
    for hand in match.hands:
        if hand.outcome:
            steps.append([step for step, move in enumerate(hand.moves, made) if move in CARDS])
        made += len(hand.moves)
    return steps
