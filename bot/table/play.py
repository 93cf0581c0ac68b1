"""Dealing and moving. Each function takes a table's state and gives the next."""

from dataclasses import replace
from typing import NamedTuple

from bot.engine.cards import Move
from bot.engine.match import Illegal, Match
from bot.engine.shuffle import Shuffle
from bot.engine.terms import Deal
from bot.locales.voice import N_
from bot.table import cover, endings
from bot.table.model import Ending, Mover, Person, Table
from bot.table.refusal import IllegalMove, Refusal, need_play, seat_of
from bot.table.state import TableState


class Moved(NamedTuple):
    """What one move adds to the record."""

    step: int
    move: Move
    mover: Mover
    at: float
    deal: Deal | None  # the next one, if the move ended a hand


def deal(state: TableState, started: Table, now: float) -> TableState:
    shuffle, rules = Shuffle(state.secret, started.cuts), started.rules
    match = Match(rules, shuffle.first_hakem(rules)).deal(shuffle.deal(1, rules))
    return state._replace(table=replace(started, active_at=now), match=match)


def match_of(state: TableState) -> Match:
    need_play(state.table)
    assert state.match is not None
    return state.match


def press(state: TableState, now: float, person: Person, step: int, move: Move) -> tuple[TableState, Moved]:
    """A person's move, on a button that was drawn at `step`."""
    match, seat = match_of(state), seat_of(state.table, person)
    if step != match.step:
        raise Refusal(N_("That button was from an earlier turn. Your hand is up to date now."))
    if seat != match.turn:
        raise IllegalMove(match.view(seat), move)
    try:
        return make(state, now, move, Mover.PERSON)
    except Illegal:
        raise IllegalMove(match.view(seat), move) from None


def make(state: TableState, now: float, move: Move, mover: Mover) -> tuple[TableState, Moved]:
    """The table stays the same object unless the move changed it, and then one row stores the move."""
    before = match_of(state)
    assert before.turn is not None
    match, dealt = before.play(move), None
    table = cover.after_move(state.table, now, before.turn, move, mover)
    if match.needs_deal:
        dealt = Shuffle(state.secret, table.cuts).deal(len(match.hands) + 1, table.rules)
        match = match.deal(dealt)
        table = endings.lapse(table)
    elif match.turn is None:
        table = endings.end(table, now, Ending.PLAYED, winner=match.winner)
    after = state._replace(table=table, match=match, movers=state.movers + mover)
    return after, Moved(before.step, move, mover, now, dealt)


def with_votes_counted(state: TableState, now: float) -> TableState:
    if state.table.votes and state.match:
        return state._replace(table=endings.decided(state.table, now, state.match.score))
    return state
