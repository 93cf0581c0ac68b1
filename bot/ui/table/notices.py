"""Turn alerts, and the lines that say why a message could not be shown."""

from collections.abc import Sequence
from enum import Enum

from bot.locales.voice import N_
from bot.table import rights
from bot.table.clocks import Due
from bot.table.model import Person
from bot.table.snapshot import Snapshot
from bot.table.whereabouts import sees_public_table
from bot.ui.kit import ids, words
from bot.ui.kit.components import Screen, Style, button, link, rows
from bot.ui.kit.pen import Pen, when
from bot.ui.kit.table_name import name_and_title, table_name

NEED_PERMISSIONS = N_("I need {permissions} in the table's channel. Ask a moderator to allow it.")
PERMISSIONS = {
    # Translators: Discord's permissions. Use the names that the reader's Discord shows.
    "view_channel": N_("View Channel"),
    # Translators: Discord's permission.
    "send_messages": N_("Send Messages"),
    # Translators: Discord's permission.
    "send_messages_in_threads": N_("Send Messages in Threads"),
    "connect": N_("Connect", "Discord's permission"),
}
HURDLES = {
    "thread": N_(
        "I am not in the table's private thread, so the table may fall behind. Mention me in it to add me."
    ),
    "invitation": N_(
        "This server added only my commands, so the table may fall behind. Ask a moderator to invite me as a bot."
    ),
    "access": N_("I cannot reach the table's channel. Press **My hand** there to see why."),
}
NO_FILES = N_(
    "Discord takes no files from me here. Try again later, or ask the bot's operator to export the match."
)
BLOCKED = N_("Discord's AutoMod blocked my answer. Ask a moderator to exempt my role.")
NOTHING_PUBLIC = N_(
    "This server shows my answers only to you, so I cannot post a table. **Invite** gives a code for your friends."
)
NOT_SHOWN = N_("Discord would not show my answer. Try again in a moment.")


class NoDm(Enum):
    """Why a DM could not be sent."""

    CLOSED = N_(
        "I could not DM you, so your hand stays here. Allow DMs from me, then press **DM me my hand**."
    )
    NO_SHARED_SERVER = N_(
        "I could not DM you, so your hand stays here. We need a server that we are both in, with its DMs allowed."
    )
    TOO_FAST = N_(
        "Discord is slowing my DMs down, so your hand stays here. Press **DM me my hand** again in a few minutes."
    )
    NO_ANSWER = N_("Discord did not answer, so your hand stays here. Press **DM me my hand** to try again.")
    REFUSED = N_("Discord refused my DM, so your hand stays here. Press **DM me my hand** to try again.")
    NOT_SAVED = N_("I could not save that, so your hand stays here. Press **DM me my hand** to try again.")


def permission_names(pen: Pen, names: Sequence[str]) -> str:
    return words.listed(pen.t, (f"**{pen.t(PERMISSIONS[name])}**" for name in names))


def retired(pen: Pen, snapshot: Snapshot, dm_channel: int | None) -> Screen:
    """Replaces a private view once a newer one exists."""
    name = table_name(pen, snapshot.table)
    if dm_channel:
        return pen.say(
            pen.t("Your hand is in your DM with me.") + f"\n-# {name}",
            link(ids.dm_url(dm_channel), pen.t("Open it", "the DM")),
        )
    again = button(ids.of(snapshot, "hand"), pen.t("My hand", "the cards held"))
    return pen.say("-# " + words.dotted(name, pen.t("Your hand has moved to a newer message.")), again)


def cure(pen: Pen, lacking: Sequence[str]) -> str:
    """Says what keeps the bot out of a channel, and how to fix it: one of `HURDLES`, or missing permissions."""
    if lacking[0] in HURDLES:
        return pen.t(HURDLES[lacking[0]])
    return pen.t(NEED_PERMISSIONS, permissions=permission_names(pen, lacking))


def no_dm(pen: Pen, why: NoDm) -> str:
    return "✉️ " + pen.t(why.value)


def unreached(pen: Pen, mover: Person) -> str:
    line = pen.t(
        "I cannot reach {name} to say that it is their turn. Please tell them.", name=pen.name(mover)
    )
    return "🔕 " + line


def as_of(pen: Pen, moment: float) -> str:
    return "-# " + pen.t("As of {when}. **My hand** brings it up to date.", when=when(moment))


def alert(pen: Pen, snapshot: Snapshot, user: int, *, again: bool = False, in_dm: bool = False) -> Screen:
    """Tells a player that it is their turn. A DM about a slow table also names its other players."""
    t, table, name = pen.t, snapshot.table, f"\u2068<@{user}>\u2069"
    line = (
        t("{name}, it is still your turn.", name=name) if again else t("{name}, it is your turn.", name=name)
    )
    if Due.TIMEOUT in snapshot.due:
        line += " " + t("A computer plays for you {when}.", when=when(snapshot.due[Due.TIMEOUT]))
    if rights.may_take_win(snapshot, table.seat_of(user)):
        line += " " + t("You may take the win: press **My hand**.")
    others = [pen.name(seat.person) for seat in table.seats if seat.person and seat.person.id != user]
    far = in_dm and not table.tempo.takes_live_seat
    which = words.dotted(name_and_title(pen, table), words.listed(t, others) if far else None)
    hand = button(ids.of(snapshot, "hand"), t("My hand", "the cards held"), Style.BLUE)
    # Where the bot has only interaction tokens, the public table is updated only after a press there.
    needed_there = in_dm and table.place.tokens_only and sees_public_table(table, user)
    way = link(ids.jump_url(table, None), t("Go to the table")) if needed_there else None
    return Screen(rows([way, hand]), ping=user, content=pen.text(line, f"-# {which}")["content"])
