"""Entering a tournament, finding a partner, substituting and withdrawing."""

from bot.cogs.tournaments.pages import entering
from bot.cogs.tournaments.picks import picked_person
from bot.cogs.tournaments.playing import my_table
from bot.events.tournaments import entries, organising, progress, substitutes
from bot.hosting.events.live_event import LiveEvent
from bot.routing.context import Context
from bot.routing.routes import number, tournament_button
from bot.ui.events.wording import Wording


@tournament_button("enter")
async def enter(context: Context, live: LiveEvent) -> None:
    await live.change(entries.enter, context.person)
    await _show_entry(context, live)


@tournament_button("ask")
async def ask(context: Context, live: LiveEvent) -> None:
    with context.causing_noise(pings=1, messages=1):
        await live.change(entries.ask, context.person, picked_person(context))
    await _show_entry(context, live)


@tournament_button("accept", number)
async def accept(context: Context, live: LiveEvent, asker: int) -> None:
    await live.change(entries.answer, context.person, asker, yes=True)
    await _show_entry(context, live)


@tournament_button("decline", number)
async def decline(context: Context, live: LiveEvent, asker: int) -> None:
    await live.change(entries.answer, context.person, asker, yes=False)
    await context.replace(context.pen.say(context.t("Done.")))


@tournament_button("take", number)
async def take_place(context: Context, live: LiveEvent, entrant: int) -> None:
    await live.take_place(context.person, entrant)
    await (_show_entry(context, live) if live.event.taking_entries else my_table(context, live, 0))


@tournament_button("pass", number)
async def decline_place(context: Context, live: LiveEvent, entrant: int) -> None:
    await live.change(substitutes.decline, context.person, entrant)
    await context.replace(context.pen.say(context.t("Done.")))


@tournament_button("withdraw", bool)
async def withdraw(context: Context, live: LiveEvent, sure: bool) -> None:
    event, person = live.event, context.person
    own = event.entrant_of(person.id)
    if event.over or own is None or own.withdrawn or progress.knocked_out(event, own):
        await context.replace(entering.no_table(Wording(context.pen, event), person.id))
    elif sure:
        await live.change(organising.withdraw, person, person.id)
        await context.replace(context.pen.say(context.t("You have withdrawn.")))
    elif event.taking_entries:
        await live.change(entries.leave, person.id)  # which refuses if it has started meanwhile
        await context.replace(context.pen.say(context.t("You have withdrawn.")))
    else:
        await context.replace(entering.confirm_withdrawal(Wording(context.pen, event), own))


@tournament_button("stay")
async def stay(context: Context, _: LiveEvent) -> None:
    await context.replace(context.pen.say(context.t("Nothing changed.")))


async def _show_entry(context: Context, live: LiveEvent) -> None:
    w, user = Wording(context.pen, live.event), context.person.id
    await context.replace(
        entering.entry(w, user) if live.event.entrant_of(user) else entering.no_table(w, user)
    )
