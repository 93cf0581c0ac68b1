"""`/hokm forget`. Every process releases the person, one erases them, and every process clears its memory.

The request is stored first, so that one which a kill or a failure leaves unfinished is taken up again.
A new feature that stores people must add a step to `unload`, and its rows to `storage/people/privacy.py`.
"""

from collections import Counter
from functools import partial

from bot.art.tabletop import forget_names
from bot.cogs.settings.pages.forget_question import confirm_forget
from bot.locales.voice import N_
from bot.routing.context import Context
from bot.routing.processes.relay import Relay
from bot.routing.request import Request
from bot.routing.routes import Call, here, page_button, routable
from bot.storage.people.preferences import RealmSettings
from bot.table import names
from bot.table.forgetting import Cost, cost, may_change
from bot.table.model import Person, Table
from bot.table.place import Place
from bot.ui.kit.components import Screen

# A kill leaves this sentence for good, since no token of theirs is stored to change it with.
SAVED = N_("Your request is saved. The bot deletes your data even if this message does not change.")


async def ask_to_forget(context: Context) -> None:
    await context.reply.send(_question(context, await _costs(context)))


@page_button("forget:yes")
async def forget(context: Context, agreed: Counter[Cost] | None = None) -> None:
    costs = await _costs(context)
    if costs - (agreed or Counter()):  # they have sat down, or their match has begun
        await context.replace(_question(context, costs, again=True))
        return
    await context.forgetting.processes.roll_call()
    dms = await context.forgetting.own_dms(context.person.id)
    if context.place.private:
        dms = [*{*dms, context.place.channel}]
    await context.forgetting.store_request(context.person.id, dms)
    pen = context.pen  # now, since their language is about to be erased
    await context.promise(pen.t(SAVED))
    await context.forgetting.carry_out(context.person.id, dms)
    await context.replace(
        pen.say(pen.t("You are forgotten. Messages that are already in Discord stay there."))
    )


@page_button("forget:leave")
async def leave_and_forget(context: Context) -> None:
    await forget(context, context.forgetting.costs_shown.get(context.person.id))


@page_button("forget:no")
async def keep(context: Context) -> None:
    stands = await context.forgetting.is_requested(context.person.id)  # from an earlier question
    await context.replace(context.pen.say(context.t(SAVED) if stands else context.t("Nothing changed.")))


class EveryProcess:
    """Takes the steps of forgetting to every process."""

    def __init__(self, relay: Relay) -> None:
        self._relay = relay

    async def roll_call(self) -> None:
        await self._relay.roll_call()

    async def unload(self, user: int, dms: list[int]) -> None:
        await self._everywhere(user, here(unload, dms=dms))

    async def clear_memory(self, user: int, dms: list[int]) -> None:
        await self._everywhere(user, here(clear_memory, dms=dms))

    async def _everywhere(self, user: int, call: Call) -> None:
        await self._relay.everywhere(Request(0, "", 0, Person(user, ""), Place.bot_dm(0), call=call))


@routable
async def unload(context: Context, dms: list[int]) -> None:
    await context.events.forget(context.person.id, dms)  # first, or an event could seat them again
    await context.forgetting.leave_tables(context.person.id, dms)
    for messages in context.delivery.tables.values():  # or one could be stored again after it is erased
        messages.forget(context.person.id)


@routable
async def clear_memory(context: Context, dms: list[int]) -> None:
    changed = partial(may_change, user=context.person.id, dms=dms)
    await context.host.read_ended_again(changed)
    for messages in list(context.delivery.tables.values()):  # an ended table may still owe its result
        table = messages.snapshot.table
        if table.ending and changed(table) and (ended := await context.host.find(table.id)):
            messages.audience.follow(ended.snapshot)
    context.delivery.forget(context.person.id)
    context.members.forget(context.person.id)
    context.forgetting.costs_shown.pop(context.person.id, None)
    names.forget_all()
    forget_names()
    for realm in dms:
        context.delivery.preferences.realm(realm).value = RealmSettings()


def _question(context: Context, costs: Counter[Cost], *, again: bool = False) -> Screen:
    if costs:
        context.forgetting.costs_shown[context.person.id] = costs
    return confirm_forget(context.pen, costs, again=again)


async def _costs(context: Context) -> Counter[Cost]:
    user = context.person.id
    tables = [
        listed.table for listed in await context.directory.naming(user) if _counts_as_table(listed.table)
    ]
    at_tables = [one for table in tables if (one := cost(table, user))]
    return Counter(at_tables + await context.events.costs_of_forgetting(user))


def _counts_as_table(table: Table) -> bool:
    """Whether the table is a cost of its own, besides its event. A tournament's match in play is."""
    return table.kind.run_by_players or (table.in_play and not table.kind.duplicate)
