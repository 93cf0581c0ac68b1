"""What each button of a table does, moves aside."""

from collections.abc import Awaitable, Callable

from bot.cogs.context import Context
from bot.cogs.handlers import review
from bot.delivery.opening import open_view
from bot.engine.presets import full_target
from bot.hosting.live import LiveTable
from bot.locales.voice import LANGUAGES, N_
from bot.table import cover, endings, lobby
from bot.table.model import Ending, Table
from bot.table.refusal import Refusal, need_lobby, need_open, need_play, seat_of
from bot.table.setup import QUICK_TARGET
from bot.ui.kit import ids, options
from bot.ui.kit.components import link
from bot.ui.pages import dialogs, refusals, rulebook, teaching
from bot.ui.play import lobby as lobby_screens
from bot.ui.play.private import Viewer, private_view

Action = Callable[[Context, LiveTable, str], Awaitable[None]]


async def sit(context: Context, live: LiveTable, seat: str) -> None:
    person, number = context.person, _number(seat)
    if live.table.seat_of(person.id) is None:
        need_open(live.table)
        context.host.seats.need_free(context.guild, person.id, but=live.table.id)
    await live.change(
        lambda table, now: (lobby.sit if table.in_lobby else cover.ask)(table, now, person, number)
    )
    if context.on_own_message:  # the latecomer's choice of seats
        await context.conclude(context.t("Done."))
    else:
        await context.acknowledge()
    await context.fresh_view()


async def start(context: Context, live: LiveTable, anyway: str) -> None:
    if live.table.awaited and not anyway and live.table.opener.id == context.person.id:
        await context.reply.send(dialogs.confirm_start(context.pen, live.snapshot))
        return
    await live.start(context.person)
    await (context.conclude(context.t("Done.")) if context.request.private else context.acknowledge())
    view = context.stage.hands.get(context.person.id)
    if live.table.seat_of(context.person.id) is not None and not (view and view.reachable):
        await context.fresh_view()


async def hand(context: Context, live: LiveTable, _: str = "") -> None:
    table, user = live.table, context.person.id
    if table.ending:  # perhaps a view that could no longer be edited when the table ended
        await context.replace(private_view(context.pen, live.snapshot, Viewer(user)))
        return
    if not (context.own_view or table.opener.id == user or table.has_asked(user)):
        seat_of(table, context.person)
    await context.show_view()


async def dm(context: Context, live: LiveTable, again: str) -> None:
    """In a server it moves the view to a DM. In the DM it switches that choice off, and `dm:again` on."""
    need_open(live.table)
    seat_of(live.table, context.person)
    user, request = context.person.id, context.request
    if request.guild:
        await context.delivery.preferences.prefer(user, in_dm=True)
        await open_view(
            context.stage, context.reply, user, pressed=request.message if context.own_view else None
        )
        return
    await context.delivery.preferences.prefer(user, in_dm=bool(again), dm_channel_id=request.channel)
    await context.show_view()
    if not context.preferences.value.in_dm:
        back = context.t("Press **My hand** on the table, and your cards open there.")
        await context.reply.send(context.pen.say(back, link(context.stage.url, context.t("Go to the table"))))


async def ask_to_leave(context: Context, live: LiveTable, _: str) -> None:
    need_open(live.table)
    seat_of(live.table, context.person)
    await context.reply.send(dialogs.confirm_leave(context.pen, live.snapshot))


async def leave(context: Context, live: LiveTable, _: str = "") -> None:
    t, person = context.t, context.person
    await live.change(lambda table, now: (lobby.leave if table.in_lobby else cover.leave)(table, now, person))
    if not live.table.in_play or live.table.seat_of(person.id) is None:
        await context.conclude(t("You left the table."))
    elif live.table.paused:
        await context.conclude(
            t("You left, and the table is paused. **My hand** takes you back, and `/hokm end` ends it.")
        )
    else:
        await context.conclude(
            t("You left, and a computer has your seat. Press **My hand** on the table to come back.")
        )


async def stay(context: Context, live: LiveTable, _: str) -> None:
    await context.conclude(context.t("Nothing changed."))


async def rematch(context: Context, live: LiveTable, _: str) -> None:
    again = await context.host.rematch(live, context.person)
    context.watch(again)
    await again.change(cover.come_back, context.person)
    await (context.fresh_view() if again.table.in_lobby else join(context, again, ""))


async def explain(context: Context, live: LiveTable, page: str) -> None:
    """`help` and `help:PAGE` open the rule book; its own tabs are `help:PAGE:tab`."""
    name, _, tab = page.partition(":")
    screen = rulebook.page(
        context.pen, live.table.rules, name, lambda key: ids.of(live.snapshot, f"help:{key}:tab")
    )
    await (context.replace(screen) if tab else context.reply.send(screen))


async def hint(context: Context, live: LiveTable, _: str) -> None:
    snapshot = live.snapshot
    need_play(snapshot.table)
    if not snapshot.table.hints_on:
        raise Refusal(N_("Hints are off at this table."))
    if (seat := seat_of(snapshot.table, context.person)) != snapshot.turn:
        raise Refusal(N_("It is not your turn yet. Your cards light up when it is."))
    line = teaching.hint_line(
        context.pen, snapshot.table, await context.host.computers.advise(snapshot.view(seat))
    )
    if (view := context.own_view) and live.snapshot.step == snapshot.step:
        view.note(line)
    await context.conclude(line)


async def language(context: Context, live: LiveTable, code: str) -> None:
    await set_language(context, code)
    if live.table.seat_of(context.person.id) is None and not context.own_view:
        await context.reply.send(dialogs.language_picker(context.pen))
    else:
        await context.show_view()


async def set_language(context: Context, code: str) -> None:
    if code not in LANGUAGES:
        raise Refusal(refusals.UNKNOWN_BUTTON)
    await context.delivery.preferences.prefer(context.person.id, language=code)
    context.delivery.redraw(lambda stage: context.person.id in stage.people)


async def rules(context: Context, live: LiveTable, _: str) -> None:
    if live.table.in_lobby and live.table.opener.id == context.person.id:
        await context.reply.send(lobby_screens.panel(context.pen, live.snapshot))
    else:
        await explain(context, live, "rules")


async def set_rule(context: Context, live: LiveTable, name: str) -> None:
    def change(table: Table, now: float) -> Table:
        return lobby.change_rules(
            table, now, context.person, options.changes(table.setup, name, context.request.values)
        )

    await live.change(change)
    await context.replace(lobby_screens.panel(context.pen, live.snapshot))


async def quick(context: Context, live: LiveTable, _: str) -> None:
    await live.change(lobby.change_rules, context.person, {"target": QUICK_TARGET})
    await context.acknowledge()


async def full(context: Context, live: LiveTable, _: str) -> None:
    await live.change(lobby.change_rules, context.person, {"target": full_target(live.table.rules)})
    await context.acknowledge()


async def remove(context: Context, live: LiveTable, _: str) -> None:
    await live.change(lobby.remove, context.person, _number("".join(context.request.values[:1])))
    await context.replace(lobby_screens.panel(context.pen, live.snapshot))


async def ask_for_cut(context: Context, live: LiveTable, _: str) -> None:
    need_lobby(live.table)
    seat_of(live.table, context.person)
    await context.reply.ask(lobby_screens.cut_question(context.pen, live.snapshot))


async def cut(context: Context, live: LiveTable, _: str) -> None:
    await live.change(lobby.cut, context.person, "".join(context.request.values))
    await context.say(context.t("You cut the deck. Your word now shapes every deal."))


async def join(context: Context, live: LiveTable, _: str) -> None:
    need_play(live.table)
    if live.table.seat_of(context.person.id) is None:
        await context.reply.send(dialogs.seats_to_join(context.pen, live.snapshot, context.person.id))
    else:
        await context.show_view()


async def admit(context: Context, live: LiveTable, asker: str) -> None:
    if context.host.seats.table_of(live.table.guild, _number(asker)) not in (None, live.table.id):
        await live.change(cover.turn_away, context.person, _number(asker))
        raise Refusal(N_("They have sat down at another table meanwhile."))
    await live.admit(context.person, _number(asker))
    await context.conclude(context.t("Done."))


async def deny(context: Context, live: LiveTable, asker: str) -> None:
    await live.change(cover.turn_away, context.person, user := _number(asker))
    if view := context.stage.hands.get(user):
        view.note(context.stage.pen(user).t("The players said no this time."))
    await context.conclude(context.t("Done."))


async def hand_over(context: Context, live: LiveTable, _: str) -> None:
    await live.cover_staller(context.person)
    await context.conclude(context.t("Done."))


async def concede(context: Context, live: LiveTable, agree: str) -> None:
    await _vote(context, live, Ending.CONCEDED, bool(agree))


async def cancel(context: Context, live: LiveTable, agree: str) -> None:
    await _vote(context, live, Ending.CANCELLED, bool(agree))


async def play_on(context: Context, live: LiveTable, _: str) -> None:
    await live.change(endings.play_on, context.person)
    await context.conclude(context.t("Done."))


async def close(context: Context, live: LiveTable, _: str) -> None:
    def end(table: Table, now: float) -> Table:
        if not may_close(context, table):
            raise Refusal(N_("Only its players or a moderator can end this table."))
        return endings.end(table, now, Ending.CANCELLED, by=context.person)

    await live.change(end)
    await context.conclude(context.t("The table is closed."))


def may_close(context: Context, table: Table) -> bool:
    return context.request.moderator or (table.in_lobby and table.opener.id == context.person.id)


async def _vote(context: Context, live: LiveTable, ending: Ending, seconding: bool) -> None:
    await live.vote(context.person, ending, seconding=seconding)
    asked = context.t("The others are asked now. The match goes on until they agree.")
    await context.conclude(context.t("The match is over.") if live.table.ending else asked)


def _number(text: str) -> int:
    if not (text.isascii() and text.isdecimal() and len(text) < 20):
        raise Refusal(refusals.UNKNOWN_BUTTON)
    return int(text)


ACTIONS: dict[str, Action] = {
    "sit": sit,
    "start": start,
    "hand": hand,
    "dm": dm,
    "leave": ask_to_leave,
    "quit": leave,
    "stay": stay,
    "rematch": rematch,
    "review": review.review,
    "help": explain,
    "hint": hint,
    "language": language,
    "rules": rules,
    "set": set_rule,
    "quick": quick,
    "full": full,
    "remove": remove,
    "cut": ask_for_cut,
    "cutword": cut,
    "join": join,
    "admit": admit,
    "deny": deny,
    "cover": hand_over,
    "concede": concede,
    "cancel": cancel,
    "playon": play_on,
    "close": close,
}
