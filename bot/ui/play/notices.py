"""The small messages and lines that lead a player to their hand."""

from collections.abc import Sequence

from bot.locales.voice import N_
from bot.table.clocks import Due
from bot.table.snapshot import Snapshot
from bot.ui.kit import ids, words
from bot.ui.kit.components import Screen, Style, button, link
from bot.ui.kit.pen import Pen, when

NEED_PERMISSIONS = N_("I need {permissions} in the table's channel. Ask a moderator to allow it.")
PERMISSIONS = {
    "view_channel": N_("View Channel"),
    "send_messages": N_("Send Messages"),
    "send_messages_in_threads": N_("Send Messages in Threads"),
}


def permission_names(pen: Pen, names: Sequence[str]) -> str:
    return words.listed(pen.t, (f"**{pen.t(PERMISSIONS[name])}**" for name in names))


def retired(pen: Pen, snapshot: Snapshot, dm_channel: int | None) -> Screen:
    """What is left in a view's place once a newer one exists."""
    if dm_channel:
        return pen.say(pen.t("Your hand is in your DMs."), link(ids.dm_url(dm_channel), pen.t("Open it")))
    again = button(ids.of(snapshot, "hand"), pen.t("My hand"))
    return pen.say("-# " + pen.t("Your hand has moved to a newer message."), again)


def dms_closed(pen: Pen) -> str:
    return "✉️ " + pen.t(
        "I could not DM you, so your hand stays here. Allow DMs from this server, then press **Play in DMs**."
    )


def alert(pen: Pen, snapshot: Snapshot, user: int) -> Screen:
    line = pen.t("{name}, it is your turn.", name=f"\u2068<@{user}>\u2069")
    if Due.TIMEOUT in snapshot.due:
        line += " " + pen.t("A computer plays for you {when}.", when=when(snapshot.due[Due.TIMEOUT]))
    return pen.say(line, button(ids.of(snapshot, "hand"), pen.t("My hand"), Style.BLUE))._replace(ping=user)
