"""Works out each turn's hint once, and keeps it in the view of a player who likes hints to stay on."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from weakref import WeakKeyDictionary

from bot.ai import Hint
from bot.delivery.delivery import Delivery
from bot.delivery.tables.audience import Audience, Note
from bot.hosting.computers import Computers
from bot.table.play.partners import partner_at
from bot.table.setup import Partner
from bot.table.snapshot import Snapshot
from bot.ui.kit.pen import Pen
from bot.ui.table.hand import hint_words


@dataclass
class _Turn:
    step: int
    hint: asyncio.Task[Hint]
    note: Note | None = None  # as it was last put in the view unasked


class Hints:
    """Remembers the hint for the present turn at each table."""

    def __init__(self, computers: Computers, delivery: Delivery) -> None:
        self._computers, self._delivery = computers, delivery
        self._turns: WeakKeyDictionary[Audience, _Turn] = WeakKeyDictionary()

    async def ask(self, audience: Audience) -> Hint:
        """The hint for the seat to move."""
        return await asyncio.shield(self._turn(audience).hint)

    def offer(self, snapshot: Snapshot) -> None:
        """Shows or removes a standing hint. It runs after each commit and each press, which may change an option."""
        if not (messages := self._delivery.tables.get(snapshot.table.id)):
            return
        audience = messages.audience
        if _wants_hint(audience):
            self._delivery.outbox.tasks.spawn(self._show(audience, self._turn(audience)))
        elif turn := self._turns.get(audience):
            _write(audience, turn, None)

    def _turn(self, audience: Audience) -> _Turn:
        snapshot, turn = audience.snapshot, self._turns.get(audience)
        if turn is None or turn.step != snapshot.step:
            hint = asyncio.create_task(
                self._computers.advise(snapshot.view(snapshot.turn), _partner_of_mover(snapshot))
            )
            turn = self._turns[audience] = _Turn(snapshot.step, hint)
        return turn

    async def _show(self, audience: Audience, turn: _Turn) -> None:
        hint = await turn.hint
        if _wants_hint(audience):
            _write(audience, turn, as_note(audience.snapshot, hint))


def as_note(snapshot: Snapshot, hint: Hint) -> Callable[[Pen], str]:
    table, partner = snapshot.table, _partner_of_mover(snapshot)
    return lambda pen: hint_words.hint_line(pen, table, hint, partner)


def _partner_of_mover(snapshot: Snapshot) -> Partner:
    return partner_at(snapshot.table, snapshot.turn or 0, snapshot.step)


def _wants_hint(audience: Audience) -> bool:
    snapshot = audience.snapshot
    if snapshot.mover is None or not (snapshot.table.in_play and snapshot.table.hints_on):
        return False
    return audience.player(snapshot.mover).hints_stay and len(snapshot.view(snapshot.turn).legal) > 1


def _write(audience: Audience, turn: _Turn, note: Note | None) -> None:
    user = audience.snapshot.mover
    if user is None or turn.step != audience.snapshot.step:
        return
    pen = audience.pen(user)
    present, line, last = audience.note_for(user, pen), note and note(pen), turn.note and turn.note(pen)
    answers_a_press = last is not None and present not in (None, last)
    if answers_a_press or line == present or not (line or last):
        return
    turn.note = note
    audience.note(user, note)
    if view := audience.views.get(user):
        view.want()
