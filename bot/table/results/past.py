"""Looking back: finished hands for history, and decisions for a review."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from itertools import count
from typing import NamedTuple

from bot.engine.cards import CARDS, Move
from bot.engine.match import Match
from bot.engine.terms import Phase
from bot.engine.view import OpenHand, SeatView
from bot.table.model import Mover, Table
from bot.table.names import told_apart
from bot.table.place import Place
from bot.table.play.holders import holder, last_steps
from bot.table.results.figures import abandoners, result_of
from bot.table.state import TableState

OPENING = -1  # in place of a trick: the draw or the passing, in a hand that has one


class Claim(NamedTuple):
    """Who pressed The rest are mine, and when."""

    seat: int
    step: int


class SecondOpinion(NamedTuple):
    """What a computer would choose where a person chose."""

    trick: int  # from 0; the call goes with the first
    made: Move
    advised: Move


@dataclass(frozen=True)
class PastMatch:
    """What history and the replay may show of a match."""

    table: Table
    score: tuple[int, ...]
    hands: list[OpenHand]  # never the one in play
    abandoners: set[int]  # empty unless the match counted against them
    void: bool
    card_steps: list[list[int]]  # for each of `hands`, the step at which each card was played
    last_steps: tuple[int, ...]
    movers: str
    claims: list[Claim | None]  # for each of `hands`
    # Gives a hand's and trick's computer moves, each with what its seat could see.
    computer_moves: Callable[[int, int], list[tuple[SeatView, Move]]] = field(compare=False)


def past_match(state: TableState) -> PastMatch:
    table, match = state.table, state.match
    assert match is not None
    hands = match.open_hands if table.conditions.reveals_deals else []
    decided = table.winners or result_of(table, match, state.movers)
    scored = _scored_moves(match)
    return PastMatch(
        table=told_apart(table),
        score=match.score,
        hands=hands,
        abandoners=abandoners(table, match, state.movers) if decided else set(),
        void=state.void,
        card_steps=[[step for step, _, move in moves if move in CARDS] for moves in scored],
        last_steps=last_steps(match),
        movers=state.movers,
        claims=[_claim(moves, state.movers) for moves in scored],
        computer_moves=partial(_computer_moves, state, len(hands)),
    )


def is_open_to_all(table: Table) -> bool:
    """Whether it has a result that anyone who sees it may replay."""
    return table.start.replayable and table.winner is not None


def may_replay(table: Table, user: int, place: Place) -> bool:
    """Only a press in the result's own channel shows that someone can see it."""
    return table.has_played(user) or (is_open_to_all(table) and place.channel == table.place.channel)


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


def _computer_moves(
    state: TableState, open_hands: int, number: int, trick: int
) -> list[tuple[SeatView, Move]]:
    """The call goes with the opening if there is one, and else with the first trick.

    After a claim nobody chooses a card, so those moves are left out.
    """
    played = state.match
    assert played is not None
    if not 0 <= number < open_hands:
        return []
    place = [place for place, hand in enumerate(played.hands) if hand.outcome][number]
    hand, earlier = played.hands[place], played.hands[:place]
    step = sum(len(past.moves) for past in earlier)
    match = Match(played.rules, played.first_hakem, earlier, played.outcomes[:number], step).deal(hand.deal)
    found = []
    for move, seat in zip(hand.moves, hand.movers, strict=True):
        now = match.hands[-1]
        opening = now.phase in (Phase.CALL, Phase.DISCARD, Phase.DRAW, Phase.PASS) and (
            hand.discards or hand.passes
        )
        at = OPENING if opening else len(now.tricks) - (now.phase is Phase.GO_ON)
        mover = state.movers[match.step : match.step + 1]
        if at > trick or mover == Mover.CLAIM:
            break
        if at == trick and mover in (Mover.COMPUTER, Mover.CLOCK, Mover.COVER):
            found.append((match.view(seat), move))
        match = match.play(move)
    return found


def _scored_moves(match: Match) -> list[list[tuple[int, int, Move]]]:
    """Each scored hand's moves, with their steps and seats."""
    scored, made = [], 0
    for hand in match.hands:
        if hand.outcome:
            scored.append(list(zip(count(made), hand.movers, hand.moves)))
        made += len(hand.moves)
    return scored


def _claim(moves: list[tuple[int, int, Move]], movers: str) -> Claim | None:
    return next(
        (Claim(seat, step) for step, seat, _ in moves if movers[step : step + 1] == Mover.CLAIM), None
    )
