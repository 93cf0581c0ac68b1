"""A table's private panels, such as More, Invite and the questions before leaving."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from bot.delivery.sync.panels import Draw, Panels
from bot.delivery.sync.store import MessageStore
from bot.delivery.tables.audience import Audience
from bot.delivery.tables.categories import PANEL, VIEW
from bot.table.model import Person, Table
from bot.table.place import Place
from bot.table.refusal import Refusal
from bot.table.snapshot import Snapshot
from bot.ui.kit.components import Screen
from bot.ui.kit.panel import closable
from bot.ui.kit.pen import Pen
from bot.ui.table.viewer import Viewer

PanelScreen = Callable[[Pen, Snapshot, Viewer], Screen]
Need = Callable[[Table, Person], object]  # raises a `Refusal` if the panel is not, or no longer, for them


def panels_of(audience: Audience, store: MessageStore) -> Panels:
    panels = Panels(audience.services.outbox.time, partial(store.make, PANEL), store.retire, audience.names)
    for user in store.keys_of(PANEL):
        handle, view = store.stored(PANEL, user), store.stored(VIEW, user)
        # A kill can come between the two rows of a panel that has become the view.
        if handle and handle.exists and not (view and view.message_id == handle.message_id):
            panels.restore(user, handle)
    return panels


def following(audience: Audience, person: Person, place: Place, screen: PanelScreen, need: Need) -> Draw:
    """Draws a screen from the newest snapshot, for as long as `need` allows.

    Every panel ends with the first deal and with the table, since it would hide the hand or the result.
    """
    in_lobby, step = audience.snapshot.table.in_lobby, audience.snapshot.step

    def draw() -> Screen | None:
        snapshot = replace(audience.snapshot, step=step)  # or its ids would need an edit at every move
        if snapshot.table.ending or snapshot.table.in_lobby != in_lobby:
            return None
        try:
            need(snapshot.table, person)
        except Refusal:
            return None
        pen = audience.pen(person.id)
        return closable(pen, snapshot, screen(pen, snapshot, audience.viewer(person.id, place)))

    return draw
