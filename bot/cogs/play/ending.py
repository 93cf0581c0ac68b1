"""Conceding, cancelling and closing."""

from functools import partial

from bot.cogs.play.pages import dialogs
from bot.routing.context import TableContext
from bot.routing.moderating import record
from bot.routing.routes import table_button
from bot.storage.people.mod_log import Action
from bot.table import acts, rights
from bot.table.model import Ending
from bot.table.play import endings
from bot.table.play.cover import Back
from bot.table.snapshot import Snapshot
from bot.ui.kit.components import Screen
from bot.ui.kit.pen import Pen
from bot.ui.table.viewer import Viewer


async def offer_ways(at: TableContext) -> None:
    person, moderator = at.person, _moderates(at)

    def ways(pen: Pen, snapshot: Snapshot, _: Viewer) -> Screen:
        table, seat = snapshot.table, snapshot.table.seat_of(person.id)
        return dialogs.ways_to_end(
            pen,
            snapshot,
            playing=seat is not None and table.in_play,
            may_remove=moderator,
            may_close=rights.may_close(table, person, moderator=moderator),
            may_win=rights.may_take_win(snapshot, seat),
        )

    await at.show_panel(ways, partial(rights.need_way_to_end, moderator=moderator))


@table_button("concede", bool, takes_seat_back=Back.UNLESS_PAUSED)
async def concede(at: TableContext, seconding: bool) -> None:
    await _vote(at, Ending.CONCEDED, seconding)


@table_button("cancel", bool, takes_seat_back=Back.UNLESS_PAUSED)
async def cancel(at: TableContext, seconding: bool) -> None:
    await _vote(at, Ending.CANCELLED, seconding)


@table_button("playon")
async def play_on(at: TableContext) -> None:
    await at.live.change(endings.play_on, at.person)
    await at.conclude(at.t("Done."))


@table_button("takewin")
async def take_win(at: TableContext) -> None:
    await at.live.take_win(at.person)
    await at.conclude(at.t("The match is over."))


@table_button("close", bool, takes_seat_back=Back.NEVER)
async def close(at: TableContext, as_lobby: bool) -> None:
    own_lobby = rights.runs_lobby(at.table, at.person)
    await at.live.change(acts.close, at.person, moderator=_moderates(at), as_lobby=as_lobby)
    if not own_lobby:
        await record(at, at.table, Action.CLOSED)
    await at.conclude(at.t("The table is closed."))


def _moderates(at: TableContext) -> bool:
    """Whether the presser moderates the table's own server. A guest's powers elsewhere do not count."""
    return at.request.moderator and at.request.place.realm == at.table.realm


async def _vote(at: TableContext, ending: Ending, seconding: bool) -> None:
    await at.live.vote(at.person, ending, seconding=seconding)
    asked = at.t("You made the proposal. Your hand shows what becomes of it.")
    await at.conclude(at.t("The match is over.") if at.table.ending else asked)
