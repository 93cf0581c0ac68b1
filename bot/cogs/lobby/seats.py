"""Sitting down in a lobby, and joining a match that has begun."""

from bot.cogs.lobby.pages.dialogs import seats_to_join
from bot.locales.voice import N_
from bot.routing.context import TableContext
from bot.routing.routes import Scope, handler_of, number, table_button
from bot.table.lobby import guests
from bot.table.play import cover
from bot.table.refusal import Refusal, need_play


@table_button("sit", number)
async def sit(at: TableContext, seat: int) -> None:
    _need_table_here(at)
    await at.live.sit(at.person, seat)
    if at.own_view:
        await at.show_view()
        return
    if at.on_own_message:  # the latecomer's choice of seats
        await at.conclude(at.t("Done."))
    else:
        await at.acknowledge()
    await at.fresh_view()


@table_button("accept")
async def accept(at: TableContext) -> None:
    """Sit down, on an invitation or a ping. That button names no seat, and may be pressed after Start.

    Whoever is too late for a table of Play's gets the next, as if they had pressed Play.
    """
    _need_table_here(at)
    if at.table.kind.runs_itself and at.realm == at.table.realm and _is_too_late(at):
        await handler_of(Scope.PAGE, "home:play")(at)
        return
    if not at.table.in_lobby:
        await join(at)
        return
    await at.live.change(guests.sit, at.person, at.realm)
    await at.fresh_view()


def _is_too_late(at: TableContext) -> bool:
    table = at.table
    if table.in_play:
        return not (at.seated or cover.open_seats(table, at.person.id))
    return bool(table.ending) or not (at.seated or table.free_seats)


def _need_table_here(at: TableContext) -> None:
    if not at.seated and not at.table.ending and at.realm != at.table.realm:
        raise Refusal(N_("You have no seat at that table. Sit down in its own chat, or type its code."))


@table_button("join")
async def join(at: TableContext) -> None:
    need_play(at.table)
    if at.seated:
        await at.show_view()
    else:
        await at.show_panel(seats_to_join)


@table_button("admit", number)
async def admit(at: TableContext, asker: int) -> None:
    await at.live.admit(at.person, asker)
    await at.conclude(at.t("Done."))


@table_button("deny", number)
async def deny(at: TableContext, asker: int) -> None:
    await at.live.change(cover.turn_away, at.person, asker)
    at.messages.audience.note(asker, lambda pen: pen.t("The players said no this time."))
    await at.conclude(at.t("Done."))
