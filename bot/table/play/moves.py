"""Dealing and moving. Each function takes a table's state and gives the next."""

from dataclasses import replace
from typing import NamedTuple

from bot.engine import claim
from bot.engine.cards import CARDS, Card, Move, strength
from bot.engine.match import Illegal, Match
from bot.engine.shuffle import Shuffle
from bot.engine.terms import Deal, Phase
from bot.engine.view import SeatView
from bot.locales.voice import N_
from bot.table import clocks
from bot.table.lobby import strangers
from bot.table.model import Ending, Mover, Person, Table
from bot.table.play import cover, endings
from bot.table.refusal import IllegalMove, Refusal, need_play, seat_of
from bot.table.results import fairness
from bot.table.slow import pause
from bot.table.slow.queued import Queued
from bot.table.state import TableState


class Moved(NamedTuple):
    """What one move adds to the record."""

    step: int
    move: Move
    mover: Mover
    at: float
    deal: Deal | None  # the next one, if the move ended a hand


def deal(state: TableState, started: Table, now: float) -> TableState:
    shuffle, rules = Shuffle(state.secret, started.start.cuts), started.rules
    match = Match(rules, shuffle.first_hakem(rules)).deal(shuffle.deal(1, rules))
    return state._replace(table=replace(started, active_at=now), match=match)


def match_of(state: TableState) -> Match:
    need_play(state.table)
    assert state.match is not None
    return state.match


def press(state: TableState, now: float, person: Person, step: int, move: Move) -> tuple[TableState, Moved]:
    """A person's move, on a button that was drawn at `step`."""
    seat, match = _seat_in_play(state, person), _at_step(state, step)
    if seat != match.turn:
        raise IllegalMove(match.view(seat), move)
    try:
        return make(state, now, move, Mover.PERSON)
    except Illegal:
        raise IllegalMove(match.view(seat), move) from None


def played_itself(state: TableState, person: Person, step: int, move: Move) -> bool:
    """Whether the pressed card had just been played automatically."""
    if state.match is None or state.movers[step : step + 1] != Mover.AUTO:
        return False
    made = [one for hand in state.match.hands for one in zip(hand.movers, hand.moves, strict=True)]
    return made[step] == (state.table.seat_of(person.id), move)


def claim_the_rest(
    state: TableState, now: float, person: Person, step: int
) -> tuple[TableState, list[Moved]]:
    claimer, match = _seat_in_play(state, person), _at_step(state, step)
    if claimer != match.turn or not _is_proven(state):
        raise Refusal(N_("Your cards do not prove that yet. The button lights up when they do."))
    return play_out(state._replace(table=cover.shown_up(state.table, claimer)), now)


def computer_may_claim(state: TableState) -> bool:
    match = match_of(state)
    seat = match.turn
    return seat is not None and not state.table.seats[seat].person and _is_proven(state)


def play_out(state: TableState, now: float) -> tuple[TableState, list[Moved]]:
    """Ends the hand in ordinary moves, for a mover whose view proves how it ends."""
    claimer = match_of(state).turn
    made: list[Moved] = []
    while state.table.in_play and not (made and made[-1].deal):
        match = match_of(state)
        assert match.turn is not None
        view, seat = match.view(match.turn), state.table.seats[match.turn]
        move = (
            claim.next_move(view, tricks=state.table.kind.duplicate)
            if match.turn == claimer
            else _lowest_card(view)
        )
        shown = seat.present or match.turn == claimer
        mover = Mover.CLAIM if shown else Mover.COVER if seat.person else Mover.COMPUTER
        state, moved = make(state, now, move, mover)
        made.append(moved)
    return state, made


def make(state: TableState, now: float, move: Move, mover: Mover) -> tuple[TableState, Moved]:
    """Plays a move. The `Table` stays the same object if unchanged, so that storage writes only the move's row."""
    before = match_of(state)
    assert before.turn is not None
    match, dealt = before.play(move), None
    table = cover.after_move(state.table, now, before.turn, move, mover)
    if match.needs_deal:
        dealt = Shuffle(state.secret, table.start.cuts).deal(len(match.hands) + 1, table.rules)
        match = match.deal(dealt)
        table = endings.lapse(table)
    elif match.turn is None:
        table = endings.end(table, now, Ending.PLAYED, winner=match.winner)
    after = state._replace(table=table, match=match, movers=state.movers + mover)
    return after, Moved(before.step, move, mover, now, dealt)


def queue(state: TableState, person: Person, card: Card) -> TableState:
    """Queues the person's next card, or unqueues it if it is queued already."""
    seat, match = _seat_in_play(state, person), match_of(state)
    view = match.view(seat)
    if not state.table.tempo.queues_cards:
        raise Refusal(N_("Cards can be queued only at a daily table. Wait for your turn."))
    if view.turn == seat and state.queued_by(seat) != card:
        raise Refusal(N_("It is your turn now. Tap a card to play it."))
    if view.phase is not Phase.PLAY or card not in view.hand:
        raise Refusal(N_("You cannot queue that card now. Pick one of the lit buttons."))
    others = tuple(one for one in state.queued if one.seat != seat)
    chosen = () if state.queued_by(seat) == card else (Queued(seat, match.step, card),)
    return state._replace(queued=(*others, *chosen))


def with_turn_stamped(old: TableState, new: TableState, now: float) -> TableState:
    """Stores when a slow table's turn began, and drops the queued cards that no longer stand."""
    table = new.table
    if not (table.tempo.sleeps and table.in_play):
        return new._replace(queued=()) if new.queued else new
    if clocks.situation(old.table, old.match) != clocks.situation(table, new.match):
        table = replace(table, turn_from=now, active_at=now)
    return new._replace(table=table, queued=tuple(one for one in new.queued if new.queued_by(one.seat)))


def with_strangers_settled(state: TableState, now: float) -> TableState:
    if not (state.table.lobby.open_since and state.table.in_lobby):
        return state
    table = strangers.settled(state.table, now, state.secret)
    return deal(state, table, now) if table.in_play else state._replace(table=table)


def with_votes_counted(state: TableState, now: float) -> TableState:
    if state.table.proposals.votes and state.match:
        return state._replace(table=endings.decided(state.table, now, state.match.score))
    return state


def with_rating_settled(state: TableState) -> TableState:
    if state.table.ending and state.match:
        return state._replace(table=fairness.without_no_shows(state.table, state.match, state.movers))
    return state


def _seat_in_play(state: TableState, person: Person) -> int:
    need_play(state.table)
    seat = seat_of(state.table, person)
    pause.need_unpaused(state.table)
    return seat


def _at_step(state: TableState, step: int) -> Match:
    if step != (match := match_of(state)).step:
        raise Refusal(N_("That button was from an earlier turn. Your hand is up to date now."))
    return match


def _is_proven(state: TableState) -> bool:
    match = match_of(state)
    return bool(claim.proven(match.view(match.turn), tricks=state.table.kind.duplicate))


def _lowest_card(view: SeatView) -> Move:
    """The card that someone who has given up would throw, so that the replay reads naturally."""
    cards = [move for move in view.legal if move in CARDS]
    return min(
        cards, key=lambda card: (card[1] == view.trump, strength(card, view.trump)), default=view.legal[0]
    )
