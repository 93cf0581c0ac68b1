"""The More screen: a player's options, and the buttons that are seldom needed."""

from functools import partial

from bot.locales.voice import N_
from bot.storage.people.preferences import SWITCHES, Switch
from bot.table.snapshot import Snapshot
from bot.table.whereabouts import sees_public_table
from bot.ui.kit import ids
from bot.ui.kit.components import GREY, Part, Screen, Style, boxed, button, divider, rows
from bot.ui.kit.pen import Pen
from bot.ui.table.deal import deal_button
from bot.ui.table.hand import played
from bot.ui.table.lobby import public_lobby
from bot.ui.table.slow import paused
from bot.ui.table.viewer import Viewer

# Not one of `SWITCHES`: turning it on sends a DM first, to see whether one arrives.
_DM_ALERTS = Switch(
    N_("Alerts by DM"), N_("I DM you when it is your turn and I cannot call you in the chat.")
)


def more_screen(pen: Pen, snapshot: Snapshot, viewer: Viewer) -> Screen:
    t, table, action = pen.t, snapshot.table, partial(ids.of, snapshot)
    # A More screen that was left open may be pressed after the match has ended.
    seated = table.ending is None and table.seat_of(viewer.user) is not None
    may_call = (viewer.needs_dm or viewer.preferences.dm_alerts) and table.kind.sends_alerts
    way_out = (
        button(action("giveup"), t("Give up", "abandon a board"))
        if table.kind.duplicate
        else button(action("leave"), t("Leave", "give up one's seat"))
    )
    offered = [name for name in SWITCHES if name != "hints_stay" or table.hints_on]
    return boxed(
        [
            *rows(
                [
                    button(action("help"), t("How to play")),
                    deal_button(pen, snapshot),
                    paused.back_button(pen, snapshot) if paused.regathering(table) else None,
                    played.button_for(pen, snapshot, viewer) if table.hints_on and table.in_play else None,
                ]
            ),
            *rows(
                [
                    place_button(pen, snapshot, viewer) if seated else None,
                    public_lobby.language_button(pen, snapshot),
                    button(ids.of_page("block:at", table.id), t("Block a player"))
                    if seated and not table.solo
                    else None,
                ]
            ),
            divider(),
            *(part for name in offered for part in switch(pen, snapshot, viewer, name)),
            *(_dm_switch(pen, snapshot, viewer) if may_call else ()),
            divider(),
            *rows(
                [
                    button(action("more", "close"), t("Close", "shut this panel"), Style.BLUE),
                    button(action("pause"), t("Pause", "verb"))
                    if seated and table.in_play and table.kind.run_by_players and not table.on_pause
                    else None,
                    way_out if seated and (table.kind.run_by_players or not table.in_lobby) else None,
                ]
            ),
        ],
        GREY,
    )


def place_button(pen: Pen, snapshot: Snapshot, viewer: Viewer) -> Part | None:
    if viewer.in_dm and not sees_public_table(snapshot.table, viewer.user):
        return None  # they have no channel to go back to
    if not viewer.in_dm:
        return button(ids.of(snapshot, "dm"), pen.t("DM me my hand"))
    if not viewer.preferences.in_dm:
        # Translators: In the bot's DM. It makes every hand open there.
        return button(ids.of(snapshot, "dm", "again"), pen.t("Always play here"))
    back = pen.t("Play in the channel") if snapshot.table.place.server else pen.t("Play in the chat")
    return button(ids.of(snapshot, "dm"), back)


def switch(pen: Pen, snapshot: Snapshot, viewer: Viewer, name: str) -> list[Part]:
    on = (
        viewer.wants_picture(snapshot.table) if name == "table_picture" else getattr(viewer.preferences, name)
    )
    return _drawn(pen, SWITCHES[name], ids.of(snapshot, "option", name, "off" if on else "on"), on=on)


def _dm_switch(pen: Pen, snapshot: Snapshot, viewer: Viewer) -> list[Part]:
    on = bool(viewer.preferences.dm_alerts)
    return _drawn(pen, _DM_ALERTS, ids.of(snapshot, "alerts", "off" if on else "on"), on=on)


def _drawn(pen: Pen, one: Switch, custom_id: str, *, on: bool) -> list[Part]:
    t = pen.t
    # Translators: {option} is such as 'Cards as words'.
    label = t("{option}: on", option=t(one.label)) if on else t("{option}: off", option=t(one.label))
    return [
        *rows([button(custom_id, label, Style.GREEN if on else Style.GREY)]),
        pen.text(f"-# {t(one.effect)}"),
    ]
