"""Sitting down, joining in, and leaving."""

from bot.cogs.play import dialogs
from bot.locales.voice import N_
from bot.routing.context import TableContext
from bot.routing.routes import number, table_button
from bot.table import acts
from bot.table.acts import Leaving
from bot.table.lobby import guests
from bot.table.play import cover
from bot.table.play.cover import Back
from bot.table.refusal import Outdated, Refusal, need_open, need_play, seat_of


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
    """On an invitation or a ping, which names no seat and outlasts the lobby."""
    _need_table_here(at)
    if not at.table.in_lobby:
        await join(at)
        return
    await at.live.change(guests.sit, at.person, at.realm)
    await at.fresh_view()


def _need_table_here(at: TableContext) -> None:
    if not at.seated and not at.table.ending and at.realm != at.table.realm:
        raise Refusal(N_("You have no seat at that table. Sit down in its own chat, or type its code."))


async def no_guests(at: TableContext) -> bool:
    """Of the table's realm, wherever this was asked."""
    settings = at.delivery.preferences.realm(at.table.realm)
    await at.delivery.preferences.load([], [at.table.realm])
    return settings.value.no_guests


@table_button("join")
async def join(at: TableContext) -> None:
    need_play(at.table)
    if at.seated:
        await at.show_view()
    else:
        await at.reply.send(dialogs.seats_to_join(at.pen, at.snapshot, at.person.id))


@table_button("admit", number)
async def admit(at: TableContext, asker: int) -> None:
    await at.live.admit(at.person, asker)
    await at.conclude(at.t("Done."))


@table_button("deny", number)
async def deny(at: TableContext, asker: int) -> None:
    await at.live.change(cover.turn_away, at.person, asker)
    audience = at.messages.audience
    audience.note(asker, audience.pen(asker).t("The players said no this time."))
    await at.conclude(at.t("Done."))


@table_button("cover")
async def cover_staller(at: TableContext) -> None:
    await at.live.cover_staller(at.person)
    await at.conclude(at.t("Done."))


@table_button("leave", takes_seat_back=Back.NEVER)
async def ask_to_leave(at: TableContext) -> None:
    need_open(at.table)
    seat_of(at.table, at.person)
    await at.reply.send(dialogs.confirm_leave(at.pen, at.snapshot, at.person))


async def leave_by_command(at: TableContext) -> None:
    await (ask_to_leave(at) if acts.leaving(at.table, at.person) is Leaving.CLOSES else leave(at))


@table_button("quit", Leaving, takes_seat_back=Back.NEVER)
async def leave(at: TableContext, warned_of: Leaving = Leaving.LOSES) -> None:
    try:
        await at.live.change(acts.leave, at.person, warned_of)
    except Outdated:
        seat_of(at.table, at.person)
        await at.replace(dialogs.confirm_leave(at.pen, at.snapshot, at.person, again=True))
        return
    t = at.t
    if not (at.table.in_play and at.seated):
        await at.conclude(t("You left the table."))
    elif acts.leaving(at.table, at.person) is Leaving.PAUSES:
        await at.conclude(
            t("You left, and the table is paused. **My hand** takes you back, and `/hokm end` ends it.")
        )
    else:
        await at.conclude(t("You left, and a computer has your seat. Type `/hokm hand` to come back."))


@table_button("stay", takes_seat_back=Back.UNLESS_LEFT)
async def stay(at: TableContext) -> None:
    await at.conclude(at.t("Nothing changed."))
