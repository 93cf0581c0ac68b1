"""Leaving a table, and handing an idle player's seat to a computer."""

from bot.cogs.play.pages import dialogs
from bot.routing.context import TableContext
from bot.routing.routes import table_button
from bot.table import acts
from bot.table.acts import Leaving
from bot.table.model import Person, Table
from bot.table.play.cover import Back
from bot.table.refusal import Outdated, need_open, seat_of


@table_button("cover")
async def cover_staller(at: TableContext) -> None:
    await at.live.cover_staller(at.person)
    await at.conclude(at.t("Done."))


@table_button("leave", takes_seat_back=Back.NEVER)
async def ask_to_leave(at: TableContext, *, again: bool = False) -> None:
    """The question closes if leaving comes to mean something else, so that no tap agrees to more than was read."""
    need_open(at.table)
    meaning = acts.leaving(at.table, at.person)

    def same_question(table: Table, person: Person) -> None:
        seat_of(table, person)
        if acts.leaving(table, person) is not meaning:
            raise Outdated

    await at.show_panel(
        lambda pen, snapshot, _: dialogs.confirm_leave(pen, snapshot, at.person, again=again), same_question
    )


async def leave_by_command(at: TableContext) -> None:
    await (ask_to_leave(at) if acts.leaving(at.table, at.person) is Leaving.CLOSES else leave(at))


@table_button("quit", Leaving, takes_seat_back=Back.NEVER)
async def leave(at: TableContext, warned_of: Leaving = Leaving.LOSES) -> None:
    try:
        await at.live.change(acts.leave, at.person, warned_of)
    except Outdated:
        await ask_to_leave(at, again=True)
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
    await at.close_panel()
