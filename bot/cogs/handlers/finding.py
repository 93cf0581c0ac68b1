"""The commands that open, find and end tables."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import replace

from bot.cogs.context import Context
from bot.cogs.handlers import buttons
from bot.delivery.opening import post_table
from bot.delivery.reply import Answer
from bot.engine.rules import Value
from bot.hosting.live import LiveTable
from bot.locales.voice import N_
from bot.table import cover
from bot.table.refusal import Refusal, need_open
from bot.table.setup import Setup
from bot.ui.pages import dialogs, refusals, rulebook

_NO_SEAT = N_("You have no seat in this server. Open a table with `/hokm new`.")
_NO_TABLE = N_(
    "There is no table of yours, and none in this channel. See `/hokm tables`, or open one with `/hokm new`."
)


async def new(context: Context, options: Mapping[str, Value], *, sit: bool) -> None:
    context.need_permissions()
    if not (sit or context.request.moderator):
        raise Refusal(N_("Only a moderator can open a table without sitting at it."))
    house = context.house
    if options.get("preset", house.rules.preset) != house.rules.preset:  # house rules are for their own game
        house = house._replace(rules=Setup().rules)
    live = await context.host.open(
        context.guild, context.request.channel, context.person, house.changed(options), sit=sit
    )
    context.watch(live)
    await post_table(context.stage, context.reply)
    await context.fresh_view()


async def listing(context: Context, page: int = 0) -> None:
    stages = context.delivery.stages
    seen = [live.table for live in context.host.in_server(context.guild) if context.sees(live.table)]
    seen.sort(key=lambda table: (not table.in_lobby, -table.opened_at))
    await context.replace(
        dialogs.table_list(context.pen, [(table, stages[table.id].url) for table in seen], page)
    )


async def rules(context: Context, page: str | None = None) -> None:
    """The rules of the table that the caller must mean, else the house rules."""
    if page is None and _candidates(context, "rules"):
        await run(context, "rules")
    else:
        await context.replace(
            rulebook.page(context.pen, context.house.rules, page or "rules", lambda key: f"book:{key}")
        )


async def run(context: Context, command: str, number: str | None = None) -> None:
    """Runs a command on the table of that number, or on the one that the caller must mean."""
    if command not in _COMMANDS:
        raise Refusal(refusals.UNKNOWN_BUTTON)
    found = _candidates(context, command) if number is None else [_numbered(context, number)]
    if not found:
        raise Refusal(_NO_SEAT if command in ("hand", "leave") else _NO_TABLE)
    if len(found) > 1:
        await context.reply.send(dialogs.table_picker(context.pen, [live.table for live in found], command))
    else:
        context.watch(found[0])
        await _COMMANDS[command](context, found[0])


def table_number(text: str) -> int:
    digits = text.strip().strip("`#\u2066\u2069")
    if not (digits.isdecimal() and len(digits) < 19):
        raise Refusal(N_("Give the number that stands at the foot of the table's message."))
    return int(digits)


def _numbered(context: Context, number: str) -> LiveTable:
    live = context.host.live.get(table_number(number))
    if live is None or live.table.guild != context.guild:
        raise Refusal(N_("No open table in this server has that number. See `/hokm tables`."))
    return live


def _candidates(context: Context, command: str) -> list[LiveTable]:
    user, moderating = context.person.id, command == "end" and context.request.moderator
    if (seated := context.host.seated_at(context.guild, user)) and not moderating:
        return [seated]
    there = sorted(context.host.in_server(context.guild), key=lambda live: -live.table.opened_at)
    if command == "leave":
        return [live for live in there if live.table.has_asked(user)]
    theirs = [
        live
        for live in there
        if live.table.counts_on(user) or (command == "hand" and live.table.has_asked(user))
    ]
    here = [live for live in there if live.table.channel == context.request.channel and live not in theirs]
    return theirs if command == "hand" else theirs + here or (there if moderating else [])


async def _hand(context: Context, live: LiveTable) -> None:
    await live.change(cover.come_back, context.person)
    await buttons.hand(context, live)


async def _repost(context: Context, live: LiveTable) -> None:
    context.need_permissions()
    request = context.request
    if request.channel != live.table.channel:
        if not request.moderator and live.table.seat_of(request.person.id) is None:
            raise Refusal(N_("Only its players or a moderator can move a table to another channel."))
        await live.change(lambda table, _: table if table.ending else replace(table, channel=request.channel))
        context.watch(live)
    need_open(live.table)
    await post_table(context.stage, context.reply)
    if context.reply.given is Answer.THINKING:
        await context.say(context.t("Done."))


async def _end(context: Context, live: LiveTable) -> None:
    table = live.table
    seated, may_close = table.seat_of(context.person.id) is not None, buttons.may_close(context, table)
    if table.in_lobby and seated and not may_close:
        raise Refusal(
            N_("Only {name} or a moderator can close this lobby. You can `/hokm leave` it."),
            name=table.opener,
        )
    if not (seated or may_close):
        raise Refusal(N_("Only its players or a moderator can end this table."))
    await context.replace(
        dialogs.ways_to_end(context.pen, live.snapshot, playing=seated and table.in_play, may_close=may_close)
    )


_COMMANDS: Mapping[str, Callable[[Context, LiveTable], Awaitable[None]]] = {
    "hand": _hand,
    "table": _repost,
    "leave": buttons.leave,
    "end": _end,
    "rules": lambda context, live: buttons.explain(context, live, "rules"),
}
