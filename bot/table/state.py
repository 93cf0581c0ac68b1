"""A table with its match and its secret: everything that is committed."""

from collections.abc import Mapping
from typing import NamedTuple

from bot.engine import record
from bot.engine.cards import CARDS, Card
from bot.engine.match import Match
from bot.table.clocks import Due
from bot.table.model import Mover, Table
from bot.table.names import told_apart
from bot.table.play.holders import last_steps, succession
from bot.table.results.figures import Verdict, abandoners
from bot.table.slow.queued import Queued, standing
from bot.table.snapshot import Claimed, Snapshot


class TableState(NamedTuple):
    """A table with its hidden cards. Screens get only its `snapshot`."""

    table: Table
    secret: str
    match: Match | None = None
    movers: str = ""  # a `Mover` letter for each move
    verdict: Verdict = Verdict()
    void: bool = False
    queued: tuple[Queued, ...] = ()

    @property
    def mover(self) -> int | None:
        """The person whom the table is waiting for."""
        table, turn = self.table, self.match.turn if self.match else None
        seat = table.seats[turn] if turn is not None and table.in_play and not table.paused else None
        return seat.person.id if seat and seat.person and seat.present else None

    def queued_by(self, seat: int) -> Card | None:
        """The card that the seat has queued, which may have become illegal since."""
        mine = (one for one in self.queued if one.seat == seat)
        return next((one.card for one in mine if self.match and standing(self.table, self.match, one)), None)

    def snapshot(self, due: Mapping[Due, float], passed: frozenset[Due] = frozenset()) -> Snapshot:
        table, match = told_apart(self.table), self.match
        secret = self.secret if table.revealed else None
        if match is None:
            return Snapshot(table, None, due, passed, self.verdict, secret)
        turn = match.turn if table.in_play and not table.paused else None
        gone = frozenset(abandoners(table, match, self.movers) if table.ending else ())
        steps = last_steps(match) if table.ending else ()
        return Snapshot(
            table,
            match.view,
            due,
            passed,
            self.verdict,
            secret,
            match.step,
            turn,
            gone,
            self.void,
            steps,
            _claimed(match, self.movers),
            self.queued_by,
        )

    def export(self, *, finished_only: bool) -> record.Record:
        """The match's record. The secret is in it only once the deals are revealed, as it gives away every card."""
        assert self.match is not None
        table = self.table
        secret = {"secret": self.secret} if table.revealed else {}
        withheld: record.Record = (
            {"hands": []} if finished_only and not table.conditions.reveals_deals else {}
        )
        starters = [succession(table, seat)[0] for seat in range(len(table.seats))]
        joined = [
            {"name": one.person.name, "seat": one.seat, "step": one.step} for one in table.tenures if one.late
        ]
        return {
            **record.write(self.match, finished_only=finished_only),
            **withheld,
            "table": table.id,
            "players": [person.name if person else None for person in starters],
            **({"joined": joined} if joined else {}),
            "shuffle": {"commitment": table.commitment, "cuts": list(table.start.cuts), **secret},
        }


def _claimed(match: Match, movers: str) -> Claimed | None:
    latest = match.hands[-1]
    if latest.outcome:
        hand, end = latest, match.step
    elif len(match.hands) > 1 and not latest.tricks:
        hand, end = match.hands[-2], match.step - len(latest.moves)
    else:
        return None
    if (first := movers[end - len(hand.moves) : end].find(Mover.CLAIM)) < 0:
        return None
    seat, rest = hand.movers[first], zip(hand.movers[first:], hand.moves[first:], strict=True)
    played = (move for mover, move in rest if mover == seat and move in CARDS)
    return Claimed(seat, (*played, *match.open_hands[-1].unplayed[seat]))
