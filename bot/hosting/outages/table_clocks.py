"""What an outage does to the tables in memory."""

from bot.hosting.services import Services
from bot.hosting.tables.live_table import LiveTable
from bot.table.clocks import Due

RESUMED_AT_ONCE, RESUME_GAP = 50, 0.01  # tables, and seconds between batches, so that presses stay prompt


class TableClocks:
    """Stops every table's clock when an outage begins, and restarts them when the last outage ends."""

    def __init__(self, services: Services, tables: dict[int, LiveTable]) -> None:
        self._time, self._outages, self._tables = services.time, services.outages, tables
        services.uptime.on_gap.append(self._move_deadlines)
        self._outages.on_stop.append(self._stop)
        self._outages.on_resume.append(self._resume)
        self._outages.on_halt.append(self._halt)

    def admit(self, live: LiveTable) -> None:
        """Applies any present outage to a table that has just come into memory."""
        if not self._outages.playable:
            live.agenda.stop(self._time.now())
        if self._outages.halted:
            live.agenda.close()

    def _stop(self, since: float) -> None:
        for live in self._tables.values():
            live.agenda.stop(since)

    def _halt(self) -> None:
        for live in self._tables.values():
            live.agenda.close()

    def _resume(self) -> None:
        self._resume_batch(sorted(self._tables.values(), key=lambda live: -live.table.active_at))

    def _resume_batch(self, waiting: list[LiveTable]) -> None:
        if self._outages.playable:
            for live in waiting[:RESUMED_AT_ONCE]:
                live.resume()
            if rest := waiting[RESUMED_AT_ONCE:]:
                self._time.call_later(RESUME_GAP, lambda: self._resume_batch(rest))

    def _move_deadlines(self) -> None:
        """Recomputes the deadlines that count from a stored time, after a long outage was recorded."""
        for live in list(self._tables.values()):
            if live.table.tempo.sleeps or Due.EXPIRY in live.agenda.due:
                live.start_clock()
