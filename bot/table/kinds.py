"""What differs between kinds of table, as data. `Table.tempo` and `Table.kind` each choose one record.

Callers read the field that answers their question, so a new kind of table is one more record here.
"""

from dataclasses import dataclass, replace
from typing import Literal

MINUTE, HOUR, DAY = 60, 3600, 24 * 3600


@dataclass(frozen=True)
class Tempo:
    """Whether a table counts in seconds or in days. A paused match counts in days, like a daily one."""

    sleeps: bool  # its deadlines are stored, and it leaves memory between them
    watched: bool  # its players are taken to be looking at it; otherwise they need alerts, reminders and news
    takes_live_seat: bool  # otherwise it counts towards a person's limit of slow tables
    queues_cards: bool  # a player may choose a card before their turn
    covers: bool  # a computer covers after two timeouts; otherwise each costs one move and makes them overdue
    hold_seconds: int  # how long a rematch holds each seat
    anyone_starts_after: int  # seconds, until which only the opener starts a lobby that has free seats
    usual_thinking: tuple[int, ...]  # seconds over a card, assumed of a player who has yet to play one
    edit_gaps: int  # multiplies the gap between edits of the public table
    time_style: Literal["t", "f"]  # of a deadline's Discord timestamp: the time alone, or with its date


LIVE = Tempo(
    sleeps=False,
    watched=True,
    takes_live_seat=True,
    queues_cards=False,
    covers=True,
    hold_seconds=2 * MINUTE,
    anyone_starts_after=3 * MINUTE,
    usual_thinking=(2, 4, 8),
    edit_gaps=1,
    time_style="t",
)
SLOW = Tempo(
    sleeps=True,
    watched=False,
    takes_live_seat=False,
    queues_cards=True,
    covers=False,
    hold_seconds=DAY,
    anyone_starts_after=DAY,
    usual_thinking=(MINUTE, 10 * MINUTE, HOUR),
    edit_gaps=5,  # its message is old, and Discord caps the edits of old messages
    time_style="f",
)


@dataclass(frozen=True)
class Kind:
    """Who made a table, and what follows from that. The defaults are those of a table that players opened."""

    run_by_players: bool = True  # they change, start, pause, cancel and rematch it; otherwise its event does
    runs_itself: bool = False  # its lobby is nobody's to change, and starts once it is full
    counts_to_limits: bool = True  # on the number of tables; an event has limits of its own
    takes_live_seat: bool = True  # of which a person has one in each realm
    admits_strangers: bool = True  # to sit and to join in; otherwise each seat is reserved for good
    allows_hints: bool = True
    has_thread: bool = False  # it is posted in a thread of its own, where one can be made
    allows_spectators: bool = True  # its buttons answer people who do not play at it
    in_history: bool = True  # it is a match, for history, recent results and a player's last match
    sends_alerts: bool = True  # and news
    duplicate: bool = False  # others play its one deal: the same play meets the same cards, and tricks score
    idle_life: int = 7 * DAY  # seconds without a move, after which a live match of several people expires


ORDINARY = Kind()
PICKUP = Kind(runs_itself=True)  # opened by Play
# A tournament's match that plays on after the tournament has decided it otherwise, or has ended.
DETACHED_MATCH = Kind(takes_live_seat=False, admits_strangers=False, allows_hints=False)
TOURNAMENT_MATCH = replace(
    DETACHED_MATCH,
    run_by_players=False,
    counts_to_limits=False,
    has_thread=True,
    idle_life=HOUR,  # a whole round may be waiting for it
)
BOARD = replace(
    DETACHED_MATCH,
    run_by_players=False,
    counts_to_limits=False,
    allows_spectators=False,
    in_history=False,
    sends_alerts=False,
    duplicate=True,
)
