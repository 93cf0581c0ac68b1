"""A player's private view of a lobby."""

from functools import partial

from bot.table.clocks import Due
from bot.table.lobby import pickup
from bot.table.setup import HOME_GAMES, Setup
from bot.table.snapshot import Snapshot
from bot.table.whereabouts import sees_public_table
from bot.ui.kit import ids, words
from bot.ui.kit.components import GREEN, Part, Screen, Style, box, button, divider, rows
from bot.ui.kit.pen import Pen
from bot.ui.table import talk
from bot.ui.table.lobby import public_lobby
from bot.ui.table.slow import offers
from bot.ui.table.viewer import Viewer


def waiting_view(pen: Pen, snapshot: Snapshot, viewer: Viewer, seat: int | None) -> Screen:
    t, table, action = pen.t, snapshot.table, partial(ids.of, snapshot)
    opener = table.is_run_by(viewer.user)
    if seat is None and not opener:
        return pen.say(t("You no longer have a seat at this table."))
    may_start = opener or Due.ANYONE_STARTS in snapshot.passed or all(one.person for one in table.seats)
    if awaited := table.awaited or pickup.asked(table):
        heading = t("Waiting for {names}.", names=words.listed(t, map(pen.name, awaited)))
    elif may_start:
        heading = t("Press Start when you are ready")
    else:
        heading = t("Waiting for {name} to start", name=pen.name(table.opener))
    alone = not sees_public_table(table, viewer.user)
    about = pen.text(
        f"### {heading}",
        viewer.note,
        public_lobby.name_line(pen, table),
        *public_lobby.setup_lines(pen, table),
        *([] if alone else public_lobby.team_lines(pen, table)),
        None if seat is None else where_cards_go(pen, snapshot, viewer),
        *([public_lobby.closing_line(pen, snapshot), *public_lobby.cut_lines(pen, table)] if alone else []),
    )
    start = button(action("start"), t("Start", "verb"), Style.GREEN) if may_start else None
    invite = (
        button(action("invite"), t("Invite", "verb"), Style.BLUE)
        if alone and table.kind.admits_strangers
        else None
    )
    offered = viewer.preferences.first_time and seat is not None
    learn = button(ids.of_page("learn"), t("Learn in 3 minutes"), Style.BLUE) if offered else None
    change = button(action("rules"), t("Change the rules")) if opener else None
    if alone:
        leave = None if seat is None else button(action("leave"), t("Leave", "give up one's seat"))
        controls = [
            *public_lobby.seat_rows(pen, snapshot),
            divider(),
            *rows([start, invite, learn]),
            *(public_lobby.partner_rows(pen, snapshot) if opener and len(table.named) > 1 else []),
            *rows([change, leave]),
        ]
    else:
        controls = rows([start, learn, change])
    return Screen(
        [
            box([about, *controls, *rows([_home_game(pen, snapshot) if opener else None])], GREEN),
            *offers.in_lobby(pen, snapshot, viewer),
            *tool_row(pen, snapshot, viewer, seat),
        ]
    )


def where_cards_go(pen: Pen, snapshot: Snapshot, viewer: Viewer) -> str:
    """A slow table may start hours later, when only a view in the bot's DM can still be updated."""
    if snapshot.table.tempo.watched or viewer.in_dm:
        return pen.t("Your cards will appear here, for your eyes only.")
    return pen.t("Once it starts, `/hokm hand` shows your cards, for your eyes only.")


def tool_row(pen: Pen, snapshot: Snapshot, viewer: Viewer, seat: int | None) -> list[Part]:
    """The row under any view before Start. More also redraws the view, so only someone with no seat needs Refresh."""
    t, table, action = pen.t, snapshot.table, partial(ids.of, snapshot)
    has_panel = table.is_run_by(viewer.user) and not table.lobby.open_since  # which leads to the rules
    return rows(
        [
            button(action("hand"), t("Refresh"))
            if seat is None
            else button(action("more"), t("More", "opens the options")),
            None if has_panel else button(action("rules"), t("Rules")),
            public_lobby.language_button(pen, snapshot),
            talk.talk_button(pen, snapshot, viewer),
        ]
    )


def _home_game(pen: Pen, snapshot: Snapshot) -> Part | None:
    """Offers the usual game of the reader's language, since a Rung player would not look for it in Hokm's rules."""
    table, home, usual = snapshot.table, HOME_GAMES.get(pen.t.code), Setup().rules
    if (
        home is None
        or table.series.lineup
        or (table.rules.preset, table.rules.players) != (usual.preset, usual.players)
    ):
        return None
    # Translators: {game} is Court Piece or Troefcall.
    label = pen.t("Play {game} instead", game=pen.t(words.PRESETS[home.preset]))
    return button(ids.of(snapshot, "game", home.preset), label, Style.BLUE)
