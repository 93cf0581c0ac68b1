"""A table with its match and its secret: everything that is committed."""

from collections.abc import Mapping
from typing import NamedTuple

from bot.engine import record
from bot.engine.match import Match
from bot.table.clocks import Due
from bot.table.figures import Verdict, abandoners
from bot.table.holders import last_steps, succession
from bot.table.model import Table
from bot.table.names import told_apart
from bot.table.snapshot import Snapshot


class TableState(NamedTuple):
    table: Table
    secret: str
    match: Match | None = None
    movers: str = ""
    verdict: Verdict = Verdict()
    void: bool = False

    def snapshot(self, due: Mapping[Due, float], passed: frozenset[Due] = frozenset()) -> Snapshot:
        table, match = told_apart(self.table), self.match
        secret = self.secret if table.revealed else None
        if match is None:
            return Snapshot(table, None, due, passed, self.verdict, secret)
        turn = match.turn if table.in_play and not table.paused else None
        gone = frozenset(abandoners(table, match, self.movers) if table.ending else ())
        steps = last_steps(match) if table.ending else ()
        return Snapshot(
            table, match.view, due, passed, self.verdict, secret, match.step, turn, gone, self.void, steps
        )

    def export(self, *, finished_only: bool) -> record.Record:
        """The match's record. The secret is in it only once the deals are revealed, as it tells every card."""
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
            "shuffle": {"commitment": table.commitment, "cuts": list(table.cuts), **secret},
        }
