"""The Invite panel: held seats, the code and the title."""

from functools import partial

from bot.locales.voice import N_
from bot.table.lobby import codes, invitations
from bot.table.lobby.invitations import As
from bot.table.lobby.titles import LONGEST_TITLE
from bot.table.model import Table
from bot.table.snapshot import Snapshot
from bot.ui.kit import ids, words
from bot.ui.kit.components import Part, Screen, boxed, button, divider, question, rows, user_menu
from bot.ui.kit.pen import Pen
from bot.ui.kit.table_name import table_name
from bot.ui.table.lobby import public_lobby
from bot.ui.table.viewer import Viewer

_PICK = {As.PARTNER: N_("Hold a seat for your partner"), As.OPPONENT: N_("Hold seats for opponents")}


def dialog(
    pen: Pen,
    snapshot: Snapshot,
    viewer: Viewer,
    *,
    may_mention: bool,
    no_guests: bool,
    note: str | None = None,
) -> Screen:
    t, table, action, user = pen.t, snapshot.table, partial(ids.of, snapshot), viewer.user
    heading = "### " + words.dotted(t("Invite", "verb"), table_name(pen, table))
    code = pen.text(
        # Translators: A command with a code follows.
        t("Send this to a friend. Typed in this server, it gives them a seat:")
        if no_guests
        else t("Send this to a friend. Typed in a DM with me, or wherever I am, it gives them a seat:"),
        f"`{codes.command(table.lobby.code)}`",
        "-# " + _about_guests(pen, table, no_guests=no_guests),
    )
    if table.opener.id != user:
        return boxed([pen.text(heading), code])
    pickers = [
        user_menu(
            action("hold", role),
            t(_PICK[role]) if table.seat_of(user) is not None else t("Hold seats"),
            len(seats),
        )
        for role in As
        if may_mention and (seats := invitations.seats_for(table, role))
    ]
    releases = [
        button(
            action("release", one.id),
            t("Release {name}", "stop holding their seat", name=pen.plain_name(one)),
        )
        for one in table.awaited
    ]
    return boxed(
        [
            pen.text(
                heading,
                public_lobby.title_line(pen, table),
                *public_lobby.team_lines(pen, table),
                note,
            ),
            *pickers,
            *rows(releases),
            divider(),
            code,
            *rows(
                [
                    button(action("title"), t("Change the title") if table.title else t("Add a title")),
                    None if no_guests else button(action("anyone"), t("Open to anyone")),
                ]
            ),
        ]
    )


def title_question(pen: Pen, snapshot: Snapshot) -> Part:
    t, title = pen.t, snapshot.table.title
    why = t("Up to {n} letters. Leave it empty for no title.", n=LONGEST_TITLE)
    return question(
        # Translators: Also a form's title: at most 45 characters.
        ids.of(snapshot, "titled"),
        t("Add a title"),
        t("Title", "a table's name"),
        why,
        LONGEST_TITLE,
        so_far=title,
    )


def _about_guests(pen: Pen, table: Table, *, no_guests: bool) -> str:
    ends = pen.t("The code ends with this lobby.")
    if no_guests:
        return f"{ends} " + pen.t("This server takes no guests.")
    return f"{ends} " + pen.t("Whoever types it elsewhere is a guest, and the match is then not rated.")
