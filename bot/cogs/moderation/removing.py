"""A moderator removes someone from a lobby, or hands their seat to a computer."""

from bot.cogs.moderation import banning
from bot.cogs.moderation.pages import seats
from bot.cogs.moderation.rights import need_moderator
from bot.locales.voice import N_
from bot.routing.context import TableContext
from bot.routing.moderating import record
from bot.routing.routes import routable, table_button
from bot.storage.people.mod_log import Action
from bot.table import removal
from bot.table.marks import handle
from bot.table.model import Person, Table
from bot.table.play.cover import Back
from bot.table.refusal import Outdated, need_open

REMOVED = N_("A moderator removed you from this table.")


@routable
async def from_desk(at: TableContext) -> None:
    await list_people(at)


@table_button("people", takes_seat_back=Back.NEVER)
async def list_people(at: TableContext) -> None:
    need_moderator(at)
    await at.show_panel(seats.people, lambda table, _: need_open(table))


@table_button("whom", takes_seat_back=Back.NEVER)
async def ask(at: TableContext) -> None:
    need_moderator(at)
    player, in_lobby = _meant(at.table, at.request.value), at.table.in_lobby

    def same_question(table: Table, moderator: Person) -> None:
        removal.need_right(table, moderator, player.id)
        if table.in_lobby != in_lobby:
            raise Outdated

    await at.show_panel(
        lambda pen, snapshot, _: seats.question(pen, snapshot, player.id, at.request.at, banning.USUAL),
        same_question,
    )


def _stage_and_handle(text: str) -> tuple[bool, str]:
    stage, which = text.split(":")
    return stage == seats.LOBBY, which


@table_button("eject", _stage_and_handle, takes_seat_back=Back.NEVER)
async def remove(at: TableContext, asked: tuple[bool, str]) -> None:
    player = await _remove(at, *asked)
    await at.conclude(at.t("{name} is out of this table, and cannot come back.", name=at.pen.name(player)))


@table_button("banish", _stage_and_handle, takes_seat_back=Back.NEVER)
async def ban(at: TableContext, asked: tuple[bool, str]) -> None:
    """Reaches a guest, whom Discord's own picker does not offer."""
    player = _checked(at, *asked)
    await at.conclude(await banning.ban(at, player, banning.USUAL))


async def _remove(at: TableContext, in_lobby: bool, which: str) -> Person:
    player = _checked(at, in_lobby, which)
    seated = at.table.in_play and at.table.seat_of(player.id) is not None
    before = at.table
    await at.live.change(removal.by_moderator, at.person, player.id, in_lobby=in_lobby)
    at.messages.dismiss(player.id, REMOVED)
    banning.tell_the_others(at.messages, before)
    await record(at, at.table, Action.UNSEATED if seated else Action.REMOVED, player)
    return player


def _checked(at: TableContext, in_lobby: bool, which: str) -> Person:
    need_moderator(at)
    player = _meant(at.table, which)
    if in_lobby != at.table.in_lobby:
        raise Outdated
    return player


def _meant(table: Table, which: str) -> Person:
    need_open(table)
    for person in removal.removable(table):
        if handle(table.id, person.id) == which:
            return person
    raise Outdated
