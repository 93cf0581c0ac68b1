"""Opening a table, and what is done in its lobby."""

from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager

from bot.cogs.lobby import inviting, seats, strangers
from bot.cogs.lobby.pages import dialogs
from bot.delivery.sync.reply import Answer
from bot.engine.presets import full_target
from bot.engine.rules import Value
from bot.locales.voice import N_
from bot.routing.context import Context, TableContext
from bot.routing.routes import Scope, handler_of, number, read, routable, table_button
from bot.routing.shared import bars_guests, deal, open_lobby, view_below_table
from bot.table import removal, rights
from bot.table.lobby import pickup, seating, titles
from bot.table.model import Person, Table
from bot.table.play import cover
from bot.table.play.cover import Back
from bot.table.refusal import Outdated, Refusal, need_lobby, seat_of
from bot.table.setup import QUICK_TARGET, Level, Setup
from bot.table.whereabouts import is_guest
from bot.ui.kit import options
from bot.ui.table import notices
from bot.ui.table.lobby import public_lobby


@routable
async def new(context: Context, given: Mapping[str, Value], *, sit: bool, title: str | None = None) -> None:
    context.need_permissions()
    if not (sit or context.request.moderator):
        raise Refusal(N_("Only a moderator can open a table without sitting at it."))
    setup = (house_for_opener(context) if sit else context.house).for_a_table(given)
    at = await open_lobby(context, setup, sit=sit, title=titles.read(title or ""))
    if at.table.posted:
        await at.messages.post_table(at.reply)
        if at.reply.given is Answer.THINKING:  # or the view would become the deferred answer, above the table
            await at.say(at.t("Done."))
    await at.fresh_view()
    if not at.request.permissions.may_post:
        await inviting.invite(at, at.t(notices.NOTHING_PUBLIC))


@table_button("rematch")
async def rematch(old: TableContext) -> None:
    server, user = old.table.place.server, old.person.id
    guest = is_guest(old.table, user)
    if guest and old.table.lobby.open_since:
        await strangers.find_another(old)
    from_afar = old.realm != server and not guest
    if server and from_afar and not await old.is_member(server, user):
        raise Refusal(N_("You are no longer in that table's server, so you cannot open a rematch there."))

    def opening_anew(**noise: int) -> AbstractContextManager[None]:
        old.need_home(old.table.place)
        return old.causing_noise(**noise)

    no_guests = await bars_guests(old)
    live = await old.lobbies.rematch(
        old.live, old.person, old.realm, no_guests=no_guests, charge=opening_anew
    )
    at = await old.at(live)
    await at.live.change(cover.come_back, at.person)
    await (view_below_table(at) if at.table.in_lobby else seats.join(at))


@table_button("start", bool)
async def start(at: TableContext, anyway: bool) -> None:
    if at.table.kind.runs_itself or (at.seated and pickup.must_ask(at.table, at.request.at, at.person)):
        with at.causing_noise(messages=1 if at.table.solo else 0):  # for the result, as `deal` charges it
            await at.live.change(pickup.ask_to_start, at.person)
        await at.show_view()
        return
    if at.table.awaited and not anyway and at.table.in_lobby:
        seating.need_start(at.table, at.request.at, at.person)
        await at.show_panel(lambda pen, snapshot, _: dialogs.confirm_start(pen, snapshot), _need_held_seats)
        return
    if _on_dialog(at):
        if at.table.in_lobby:
            await deal(at)
        await back_to_view(at)
        return
    await deal(at)
    await (at.conclude(at.t("Done.")) if at.request.private else at.acknowledge())
    view = at.messages.views.get(at.person.id)
    if at.seated and not (view and view.reachable):
        await at.fresh_view()


@table_button("rules")
async def rules(at: TableContext) -> None:
    if rights.runs_lobby(at.table, at.person):
        await _show_rules_panel(at)
    else:
        await handler_of(Scope.TABLE, "help")(at)


@table_button("done", takes_seat_back=Back.UNLESS_LEFT)
async def back_to_view(at: TableContext) -> None:
    await (at.close_panel() if at.on_own_message else handler_of(Scope.TABLE, "hand")(at))


@table_button("set", str)
async def set_rule(at: TableContext, name: str) -> None:
    def change(table: Table, now: float) -> Table:
        return seating.change_rules(
            table, now, at.person, options.changes(table.setup, name, at.request.values)
        )

    await _from_panel(at, change)


@table_button("game", str)
async def game(at: TableContext, preset: str) -> None:
    await at.live.change(seating.change_rules, at.person, {"preset": preset})
    await at.show_view()


@table_button("quick")
async def quick(at: TableContext) -> None:
    await at.live.change(seating.change_rules, at.person, {"target": QUICK_TARGET})
    await at.acknowledge()


@table_button("full")
async def full(at: TableContext) -> None:
    await at.live.change(seating.change_rules, at.person, {"target": full_target(at.table.rules)})
    await at.acknowledge()


@table_button("remove")
async def remove(at: TableContext) -> None:
    user = read(number, at.request.value)
    await _from_panel(at, lambda table, now: removal.by_opener(table, now, at.person, user))


@table_button("cut")
async def ask_for_cut(at: TableContext) -> None:
    need_lobby(at.table)
    seating.need_friends(at.table)
    seat_of(at.table, at.person)
    await at.reply.ask(dialogs.cut_question(at.pen, at.snapshot))


@table_button("cutword")
async def cut(at: TableContext) -> None:
    await at.live.change(seating.cut, at.person, "".join(at.request.values))
    await at.say(at.t("You cut the deck. Your word now shapes every deal."))


def house_for_opener(context: Context) -> Setup:
    """The house rules, with easy computers for a first-time player unless someone chose the level."""
    house, picked = context.house, context.realm_settings.value.level_chosen
    spared = context.preferences.value.first_time and house.spares_newcomers(level_chosen=picked)
    return house._replace(level=Level.EASY) if spared else house


def _on_dialog(at: TableContext) -> bool:
    return at.request.private and not at.own_view


def _need_held_seats(table: Table, _: Person) -> None:
    if not table.awaited:
        raise Outdated


async def _show_rules_panel(at: TableContext) -> None:
    await at.show_panel(lambda pen, snapshot, _: public_lobby.panel(pen, snapshot), seating.need_opener)


async def _from_panel(at: TableContext, change: Callable[[Table, float], Table]) -> None:
    if _on_dialog(at) and not rights.runs_lobby(at.table, at.person):  # Discord would not let us remove it
        if at.table.in_play:
            at.messages.audience.note(
                at.person.id, lambda pen: pen.t("The match has begun, so the rules stay as they are.")
            )
        await back_to_view(at)
        return
    await at.live.change(change)
    await _show_rules_panel(at)
