"""When each of a table's timers is due: turn clocks, alerts, computer moves and expiry. Times are in seconds."""

from collections.abc import Callable
from enum import Enum, auto

from bot.engine.cards import CARDS
from bot.engine.match import Match
from bot.engine.terms import Phase
from bot.table import kinds
from bot.table.lobby import pickup, seating, strangers
from bot.table.model import Table
from bot.table.play import absence
from bot.table.setup import Clock, Pace
from bot.table.slow.pause import LIFE as PAUSE_LIFE

LIMITS = {Clock.FAST: 20, Clock.NORMAL: 60}
ALERTS = {Clock.FAST: 10, Clock.NORMAL: 20, Clock.OFF: 120}
PROBATION_LIMIT, PROBATION_ALERT = 15, 7
STALL = 5 * 60
COMPUTER_PAUSE, TRICK_PAUSE, HAND_PAUSE = 0.8, 2, 5
LOBBY_LIFE, TABLE_LIFE, RATED_PAUSE_LIFE = 30 * 60, kinds.ORDINARY.idle_life, 3600
DAILY_LIMIT, DAILY_REMINDER = 24 * 3600, 20 * 3600
STILL_LOOKING = 100  # for this long after their own move, a player needs no alert of their next turn


class Due(Enum):
    """The timers that a table can have."""

    COMPUTER_MOVE = auto()
    ONLY_MOVE = auto()  # left out of snapshots, since it would reveal a forced card
    ALERT = auto()
    REMINDER = auto()
    STALL = auto()  # with the clock off, the others may now hand the idle seat to a computer
    TIMEOUT = auto()
    WIN_OPENS = auto()
    ANYONE_STARTS = auto()
    HOLDS_END = auto()
    WAIT_ENDS = auto()  # someone who has waited long for strangers loses their seat
    ANSWERS_END = auto()  # whoever has not said that they are still there loses their seat
    PAUSE_ENDS = auto()
    EXPIRY = auto()


# These cost a player something, so they fire only after the bot has checked that it is connected.
COSTLY = frozenset(
    {Due.STALL, Due.TIMEOUT, Due.HOLDS_END, Due.WAIT_ENDS, Due.ANSWERS_END, Due.PAUSE_ENDS, Due.EXPIRY}
)
# These count from when the mover was shown their turn.
OF_THE_TURN = frozenset({Due.ALERT, Due.STALL, Due.TIMEOUT})
# These change only what is shown.
NOTICES = frozenset({Due.ALERT, Due.REMINDER, Due.ANYONE_STARTS})


def clock_in_force(table: Table) -> Clock:
    if table.tempo.sleeps:
        return Clock.DAILY
    return table.setup.clock if len(table.occupants) > 1 else Clock.OFF


def pace_of(table: Table) -> float:
    return 0.5 if table.pace_in_force is Pace.QUICK else 1


def situation(table: Table, match: Match | None) -> tuple[object, ...]:
    """All that the timers depend on. They restart only when this changes, so an idle press resets no clock."""
    if not table.in_play or match is None or match.turn is None:
        return (
            table.active_at,
            table.ending,
            bool(table.expected),
            strangers.first_to_go(table),
            pickup.answers_end_at(table),
        )
    seat = table.seats[match.turn]
    return (
        match.step,
        table.paused,
        table.on_pause,
        seat.present and (seat.person, clock_in_force(table), _has_no_deadline(table, match.turn)),
    )


def agenda(
    table: Table, match: Match | None, start: float, pace: float, active_at: float, heard_since: float = 0
) -> dict[Due, float]:
    """What is due if nobody presses anything, for a turn whose clock runs from `start`.

    `heard_since` is when the last outage ended.
    """
    if table.ending:
        return {}
    if match is None or match.turn is None:
        if not table.kind.run_by_players:
            return {}
        holds_end = max(table.lobby.held_until, heard_since + table.tempo.hold_seconds)
        until = pickup.answers_end_at(table)
        answers = {Due.ANSWERS_END: max(until, heard_since + pickup.TO_ANSWER)} if until else {}
        return _lobby_timers(table, holds_end) | answers | {Due.EXPIRY: active_at + LOBBY_LIFE}
    if table.paused:
        brief = table.start.rated or table.lobby.open_since
        return {Due.EXPIRY: active_at + (RATED_PAUSE_LIFE if brief else idle_life(table))}
    seat, clock = table.seats[match.turn], clock_in_force(table)
    if not seat.present:
        return {Due.COMPUTER_MOVE: start + COMPUTER_PAUSE * pace}
    if clock is Clock.OFF:
        return {
            Due.ALERT: start + ALERTS[clock],
            Due.STALL: start + STALL,
            Due.EXPIRY: active_at + idle_life(table),
        }
    if seat.probation:
        return {Due.ALERT: start + PROBATION_ALERT, Due.TIMEOUT: start + PROBATION_LIMIT}
    longer = match.hands[-1].phase in (Phase.CALL, Phase.HIDE) or _is_first_move(table, match)
    return {Due.ALERT: start + ALERTS[clock], Due.TIMEOUT: start + LIMITS[clock] * (2 if longer else 1)}


def slow_agenda(
    table: Table, match: Match | None, start: float, pace: float, lost_since: Callable[[float], float]
) -> dict[Due, float]:
    """Like `agenda`, for a slow table and from stored times alone.

    `lost_since` gives the seconds lost to long outages since a moment.
    """

    def after(moment: float, seconds: float) -> float:
        return moment + seconds + lost_since(moment)

    if table.ending:
        return {}
    if match is None or match.turn is None:
        hold = table.tempo.hold_seconds
        return _lobby_timers(table, after(table.lobby.held_until - hold, hold)) | {
            Due.EXPIRY: after(table.active_at, TABLE_LIFE)
        }
    if table.on_pause and table.paused_at is not None:
        return {Due.PAUSE_ENDS: after(table.paused_at, PAUSE_LIFE)}
    if table.paused:
        return {Due.EXPIRY: after(table.active_at, TABLE_LIFE)}
    if not table.seats[match.turn].present:
        return {Due.COMPUTER_MOVE: start + COMPUTER_PAUSE * pace}
    began = table.turn_from or table.active_at
    if _has_no_deadline(table, match.turn):
        return {Due.ALERT: began, Due.EXPIRY: after(began, TABLE_LIFE)}
    just_moved = match.hands[-1].movers[-1:] == (match.turn,) and not table.seats[match.turn].missed
    return {
        Due.ALERT: began + STILL_LOOKING * pace * just_moved,
        Due.REMINDER: after(began, DAILY_REMINDER),
        Due.TIMEOUT: after(began, DAILY_LIMIT),
    }


def idle_life(table: Table) -> float:
    return TABLE_LIFE if table.solo else table.kind.idle_life


def idle_since(table: Table, now: float) -> float:
    """When a table counts as idle from, after a restart. One that expires within an hour starts afresh."""
    brief = (
        table.in_lobby
        or idle_life(table) < TABLE_LIFE
        or ((table.start.rated or table.lobby.open_since) and table.paused)
    )
    return now if brief or table.active_at + TABLE_LIFE <= now else table.active_at


def pause(match: Match) -> float:
    """How long everything stands still, so that people can take in what the last move ended."""
    hand = match.hands[-1]
    if not hand.moves:
        return HAND_PAUSE
    return TRICK_PAUSE if hand.moves[-1] in CARDS and not hand.trick else 0


def _has_no_deadline(table: Table, seat: int) -> bool:
    """Whether the seat has no deadline: a player who may take the win must not lose it by missing a move."""
    if table.tempo.covers or not absence.outlasted(table, seat):
        return False
    return table.paused_at is not None or all(
        table.seats[other].away for other in absence.opponents(table, seat)
    )


def _lobby_timers(table: Table, holds_end: float) -> dict[Due, float]:
    holds = {Due.HOLDS_END: holds_end} if table.expected and table.kind.admits_strangers else {}
    waits = {Due.WAIT_ENDS: at} if (at := strangers.first_to_go(table)) else {}
    return holds | waits | {Due.ANYONE_STARTS: seating.anyone_starts_at(table)}


def _is_first_move(table: Table, match: Match) -> bool:
    since = max(tenure.step for tenure in table.tenures if tenure.seat == match.turn)
    latest = (mover for hand in reversed(match.hands) for mover in reversed(hand.movers))
    return all(mover != match.turn for mover, _ in zip(latest, range(match.step - since), strict=False))
