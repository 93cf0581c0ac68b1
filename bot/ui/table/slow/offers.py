"""The options offered at a slow table: alerts by DM, and playing an only card automatically.

They are in the private view, so that every player sees them, however they got their seat.
"""

from bot.locales.voice import N_
from bot.table.snapshot import Snapshot
from bot.ui.kit import ids
from bot.ui.kit.components import GOLD, Part, Screen, Style, box, button, rows
from bot.ui.kit.pen import Pen
from bot.ui.table.hand import more
from bot.ui.table.notices import NoDm
from bot.ui.table.viewer import Viewer

_NO_DM = {
    NoDm.CLOSED: N_(
        "I could not DM you, so DM alerts are off. Allow DMs from me, then switch them on under **More**."
    ),
    NoDm.NO_SHARED_SERVER: N_(
        "I could not DM you, so DM alerts are off. Add me to your apps or join a server of mine, then switch them on under **More**."
    ),
}
_NO_DM_FOR_NOW = N_("I could not DM you, so DM alerts are off. Try again under **More** in a few minutes.")


def dm_question(pen: Pen, snapshot: Snapshot, viewer: Viewer) -> tuple[str | None, list[Part]]:
    """Asks for leave to send DMs, until the player has answered at any table."""
    t = pen.t
    if snapshot.table.tempo.watched or not viewer.needs_dm or viewer.preferences.dm_alerts is not None:
        return None, []
    return "✉️ " + t(
        "I cannot call you here hours from now. May I DM you when it is your turn, or there is news of your match?"
    ), [
        button(ids.of(snapshot, "alerts", "on"), t("Yes, DM me"), Style.GREEN),
        button(ids.of(snapshot, "alerts", "off"), t("No DMs")),
    ]


def in_lobby(pen: Pen, snapshot: Snapshot, viewer: Viewer) -> list[Part]:
    if snapshot.table.tempo.watched or snapshot.table.seat_of(viewer.user) is None:
        return []
    asked, answers = dm_question(pen, snapshot, viewer)
    return [
        *([box([pen.text(asked), *rows(answers)], GOLD)] if asked else []),
        *more.switch(pen, snapshot, viewer, "auto_play"),
    ]


def first_dm(pen: Pen) -> Screen:
    return pen.say(
        pen.t(
            "I will tell you here when it is your turn, or there is news of your match. **More**, under your cards, stops that."
        )
    )


def no_dm(pen: Pen, why: NoDm) -> str:
    return "✉️ " + pen.t(_NO_DM.get(why, _NO_DM_FOR_NOW))
