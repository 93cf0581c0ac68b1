"""What each button of a table does, moves aside."""

from collections.abc import Awaitable, Callable

from bot.cogs import review
from bot.cogs.visit import Visit
from bot.delivery.opening import open_view
from bot.engine.presets import full_target
from bot.hosting import endings, lobby, seating
from bot.hosting.live import LiveTable
from bot.hosting.refusal import Refusal, need_lobby, need_open, need_play, seat_of
from bot.hosting.setup import QUICK_TARGET
from bot.hosting.table import Ending, Table
from bot.i18n import LANGUAGES, N_
from bot.ui import dialogs, ids, options, refusals, rulebook, teaching
from bot.ui import lobby as lobby_screens
from bot.ui.parts import link
from bot.ui.private import Viewer, private_view

Action = Callable[[Visit, LiveTable, str], Awaitable[None]]


async def sit(visit: Visit, live: LiveTable, seat: str) -> None:
    person, number = visit.person, _number(seat)
    if live.table.seat_of(person.id) is None:
        need_open(live.table)
        visit.host.seats.need_free(visit.guild, person.id, but=live.table.id)
    await live.change(
        lambda table, now: (lobby.sit if table.in_lobby else seating.ask)(table, now, person, number)
    )
    if visit.on_own_message:  # the latecomer's choice of seats
        await visit.conclude(visit.t("Done."))
    else:
        await visit.acknowledge()
    await visit.fresh_view()


async def start(visit: Visit, live: LiveTable, anyway: str) -> None:
    if live.table.awaited and not anyway and live.table.opener.id == visit.person.id:
        await visit.reply.send(dialogs.confirm_start(visit.pen, live.snapshot))
        return
    await live.start(visit.person)
    await (visit.conclude(visit.t("Done.")) if visit.call.private else visit.acknowledge())
    view = visit.stage.hands.get(visit.person.id)
    if live.table.seat_of(visit.person.id) is not None and not (view and view.reachable):
        await visit.fresh_view()


async def hand(visit: Visit, live: LiveTable, _: str = "") -> None:
    table, user = live.table, visit.person.id
    if table.ending:  # perhaps a view that could no longer be edited when the table ended
        await visit.replace(private_view(visit.pen, live.snapshot, Viewer(user)))
        return
    if not (visit.own_view or table.opener.id == user or table.has_asked(user)):
        seat_of(table, visit.person)
    await visit.show_view()


async def dm(visit: Visit, live: LiveTable, again: str) -> None:
    """In a server it moves the view to a DM. In the DM it switches that choice off, and `dm:again` on."""
    need_open(live.table)
    seat_of(live.table, visit.person)
    user, call = visit.person.id, visit.call
    if call.guild:
        await visit.courier.tastes.prefer(user, in_dm=True)
        await open_view(visit.stage, visit.reply, user, pressed=call.message if visit.own_view else None)
        return
    await visit.courier.tastes.prefer(user, in_dm=bool(again), dm_channel_id=call.channel)
    await visit.show_view()
    if not visit.preferences.value.in_dm:
        back = visit.t("Press **My hand** on the table, and your cards open there.")
        await visit.reply.send(visit.pen.say(back, link(visit.stage.url, visit.t("Go to the table"))))


async def ask_to_leave(visit: Visit, live: LiveTable, _: str) -> None:
    need_open(live.table)
    seat_of(live.table, visit.person)
    await visit.reply.send(dialogs.confirm_leave(visit.pen, live.snapshot))


async def leave(visit: Visit, live: LiveTable, _: str = "") -> None:
    t, person = visit.t, visit.person
    await live.change(
        lambda table, now: (lobby.leave if table.in_lobby else seating.leave)(table, now, person)
    )
    if not live.table.in_play or live.table.seat_of(person.id) is None:
        await visit.conclude(t("You left the table."))
    elif live.table.paused:
        await visit.conclude(
            t("You left, and the table is paused. **My hand** takes you back, and `/hokm end` ends it.")
        )
    else:
        await visit.conclude(
            t("You left, and a computer has your seat. Press **My hand** on the table to come back.")
        )


async def stay(visit: Visit, live: LiveTable, _: str) -> None:
    await visit.conclude(visit.t("Nothing changed."))


async def rematch(visit: Visit, live: LiveTable, _: str) -> None:
    again = await visit.host.rematch(live, visit.person)
    visit.watch(again)
    await again.change(seating.come_back, visit.person)
    await (visit.fresh_view() if again.table.in_lobby else join(visit, again, ""))


async def explain(visit: Visit, live: LiveTable, page: str) -> None:
    """`help` and `help:PAGE` open the rule book; its own tabs are `help:PAGE:tab`."""
    name, _, tab = page.partition(":")
    screen = rulebook.page(
        visit.pen, live.table.rules, name, lambda key: ids.of(live.snapshot, f"help:{key}:tab")
    )
    await (visit.replace(screen) if tab else visit.reply.send(screen))


async def hint(visit: Visit, live: LiveTable, _: str) -> None:
    snapshot = live.snapshot
    need_play(snapshot.table)
    if not snapshot.table.hints_on:
        raise Refusal(N_("Hints are off at this table."))
    if (seat := seat_of(snapshot.table, visit.person)) != snapshot.turn:
        raise Refusal(N_("It is not your turn yet. Your cards light up when it is."))
    line = teaching.hint_line(
        visit.pen, snapshot.table, await visit.host.computers.advise(snapshot.view(seat))
    )
    if (view := visit.own_view) and live.snapshot.step == snapshot.step:
        view.note(line)
    await visit.conclude(line)


async def language(visit: Visit, live: LiveTable, code: str) -> None:
    await set_language(visit, code)
    if live.table.seat_of(visit.person.id) is None and not visit.own_view:
        await visit.reply.send(dialogs.language_picker(visit.pen))
    else:
        await visit.show_view()


async def set_language(visit: Visit, code: str) -> None:
    if code not in LANGUAGES:
        raise Refusal(refusals.UNKNOWN_BUTTON)
    await visit.courier.tastes.prefer(visit.person.id, language=code)
    visit.courier.redraw(lambda stage: visit.person.id in stage.people)


async def rules(visit: Visit, live: LiveTable, _: str) -> None:
    if live.table.in_lobby and live.table.opener.id == visit.person.id:
        await visit.reply.send(lobby_screens.panel(visit.pen, live.snapshot))
    else:
        await explain(visit, live, "rules")


async def set_rule(visit: Visit, live: LiveTable, name: str) -> None:
    def change(table: Table, now: float) -> Table:
        return lobby.change_rules(
            table, now, visit.person, options.changes(table.setup, name, visit.call.values)
        )

    await live.change(change)
    await visit.replace(lobby_screens.panel(visit.pen, live.snapshot))


async def quick(visit: Visit, live: LiveTable, _: str) -> None:
    await live.change(lobby.change_rules, visit.person, {"target": QUICK_TARGET})
    await visit.acknowledge()


async def full(visit: Visit, live: LiveTable, _: str) -> None:
    await live.change(lobby.change_rules, visit.person, {"target": full_target(live.table.rules)})
    await visit.acknowledge()


async def remove(visit: Visit, live: LiveTable, _: str) -> None:
    await live.change(lobby.remove, visit.person, _number("".join(visit.call.values[:1])))
    await visit.replace(lobby_screens.panel(visit.pen, live.snapshot))


async def ask_for_cut(visit: Visit, live: LiveTable, _: str) -> None:
    need_lobby(live.table)
    seat_of(live.table, visit.person)
    await visit.reply.ask(lobby_screens.cut_question(visit.pen, live.snapshot))


async def cut(visit: Visit, live: LiveTable, _: str) -> None:
    await live.change(lobby.cut, visit.person, "".join(visit.call.values))
    await visit.say(visit.t("You cut the deck. Your word now shapes every deal."))


async def join(visit: Visit, live: LiveTable, _: str) -> None:
    need_play(live.table)
    if live.table.seat_of(visit.person.id) is None:
        await visit.reply.send(dialogs.seats_to_join(visit.pen, live.snapshot, visit.person.id))
    else:
        await visit.show_view()


async def admit(visit: Visit, live: LiveTable, asker: str) -> None:
    if visit.host.seats.table_of(live.table.guild, _number(asker)) not in (None, live.table.id):
        await live.change(seating.turn_away, visit.person, _number(asker))
        raise Refusal(N_("They have sat down at another table meanwhile."))
    await live.admit(visit.person, _number(asker))
    await visit.conclude(visit.t("Done."))


async def deny(visit: Visit, live: LiveTable, asker: str) -> None:
    await live.change(seating.turn_away, visit.person, user := _number(asker))
    if view := visit.stage.hands.get(user):
        view.note(visit.stage.pen(user).t("The players said no this time."))
    await visit.conclude(visit.t("Done."))


async def cover(visit: Visit, live: LiveTable, _: str) -> None:
    await live.cover_staller(visit.person)
    await visit.conclude(visit.t("Done."))


async def concede(visit: Visit, live: LiveTable, agree: str) -> None:
    await _vote(visit, live, Ending.CONCEDED, bool(agree))


async def cancel(visit: Visit, live: LiveTable, agree: str) -> None:
    await _vote(visit, live, Ending.CANCELLED, bool(agree))


async def play_on(visit: Visit, live: LiveTable, _: str) -> None:
    await live.change(endings.play_on, visit.person)
    await visit.conclude(visit.t("Done."))


async def close(visit: Visit, live: LiveTable, _: str) -> None:
    def end(table: Table, now: float) -> Table:
        if not may_close(visit, table):
            raise Refusal(N_("Only its players or a moderator can end this table."))
        return endings.end(table, now, Ending.CANCELLED, by=visit.person)

    await live.change(end)
    await visit.conclude(visit.t("The table is closed."))


def may_close(visit: Visit, table: Table) -> bool:
    return visit.call.moderator or (table.in_lobby and table.opener.id == visit.person.id)


async def _vote(visit: Visit, live: LiveTable, ending: Ending, seconding: bool) -> None:
    await live.vote(visit.person, ending, seconding=seconding)
    asked = visit.t("The others are asked now. The match goes on until they agree.")
    await visit.conclude(visit.t("The match is over.") if live.table.ending else asked)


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
    "cover": cover,
    "concede": concede,
    "cancel": cancel,
    "playon": play_on,
    "close": close,
}
