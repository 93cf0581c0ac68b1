"""The commands that open, find and end tables."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import replace

from bot.cogs import actions
from bot.cogs.visit import Visit
from bot.delivery.opening import post_table
from bot.delivery.reply import Answer
from bot.engine.rules import Value
from bot.hosting import seating
from bot.hosting.live import LiveTable
from bot.hosting.refusal import Refusal, need_open
from bot.hosting.setup import Setup
from bot.i18n import N_
from bot.ui import dialogs, refusals, rulebook

_NO_SEAT = N_("You have no seat in this server. Open a table with `/hokm new`.")
_NO_TABLE = N_(
    "There is no table of yours, and none in this channel. See `/hokm tables`, or open one with `/hokm new`."
)


async def new(visit: Visit, options: Mapping[str, Value], *, sit: bool) -> None:
    visit.need_permissions()
    if not (sit or visit.call.moderator):
        raise Refusal(N_("Only a moderator can open a table without sitting at it."))
    house = visit.house
    if options.get("preset", house.rules.preset) != house.rules.preset:  # house rules are for their own game
        house = house._replace(rules=Setup().rules)
    live = await visit.host.open(
        visit.guild, visit.call.channel, visit.person, house.changed(options), sit=sit
    )
    visit.watch(live)
    await post_table(visit.stage, visit.reply)
    await visit.fresh_view()


async def listing(visit: Visit, page: int = 0) -> None:
    stages = visit.courier.stages
    seen = [live.table for live in visit.host.in_server(visit.guild) if visit.sees(live.table)]
    seen.sort(key=lambda table: (not table.in_lobby, -table.opened_at))
    await visit.replace(
        dialogs.table_list(visit.pen, [(table, stages[table.id].url) for table in seen], page)
    )


async def rules(visit: Visit, page: str | None = None) -> None:
    """The rules of the table that the caller must mean, else the house rules."""
    if page is None and _candidates(visit, "rules"):
        await run(visit, "rules")
    else:
        await visit.replace(
            rulebook.page(visit.pen, visit.house.rules, page or "rules", lambda key: f"book:{key}")
        )


async def run(visit: Visit, command: str, number: str | None = None) -> None:
    """Runs a command on the table of that number, or on the one that the caller must mean."""
    if command not in _COMMANDS:
        raise Refusal(refusals.UNKNOWN_BUTTON)
    found = _candidates(visit, command) if number is None else [_numbered(visit, number)]
    if not found:
        raise Refusal(_NO_SEAT if command in ("hand", "leave") else _NO_TABLE)
    if len(found) > 1:
        await visit.reply.send(dialogs.table_picker(visit.pen, [live.table for live in found], command))
    else:
        visit.watch(found[0])
        await _COMMANDS[command](visit, found[0])


def table_number(text: str) -> int:
    digits = text.strip().strip("`#\u2066\u2069")
    if not (digits.isdecimal() and len(digits) < 19):
        raise Refusal(N_("Give the number that stands at the foot of the table's message."))
    return int(digits)


def _numbered(visit: Visit, number: str) -> LiveTable:
    live = visit.host.live.get(table_number(number))
    if live is None or live.table.guild != visit.guild:
        raise Refusal(N_("No open table in this server has that number. See `/hokm tables`."))
    return live


def _candidates(visit: Visit, command: str) -> list[LiveTable]:
    user, moderating = visit.person.id, command == "end" and visit.call.moderator
    if (seated := visit.host.seated_at(visit.guild, user)) and not moderating:
        return [seated]
    there = sorted(visit.host.in_server(visit.guild), key=lambda live: -live.table.opened_at)
    if command == "leave":
        return [live for live in there if live.table.has_asked(user)]
    theirs = [
        live
        for live in there
        if live.table.counts_on(user) or (command == "hand" and live.table.has_asked(user))
    ]
    here = [live for live in there if live.table.channel == visit.call.channel and live not in theirs]
    return theirs if command == "hand" else theirs + here or (there if moderating else [])


async def _hand(visit: Visit, live: LiveTable) -> None:
    await live.change(seating.come_back, visit.person)
    await actions.hand(visit, live)


async def _repost(visit: Visit, live: LiveTable) -> None:
    visit.need_permissions()
    call = visit.call
    if call.channel != live.table.channel:
        if not call.moderator and live.table.seat_of(call.person.id) is None:
            raise Refusal(N_("Only its players or a moderator can move a table to another channel."))
        await live.change(lambda table, _: table if table.ending else replace(table, channel=call.channel))
        visit.watch(live)
    need_open(live.table)
    await post_table(visit.stage, visit.reply)
    if visit.reply.given is Answer.THINKING:
        await visit.say(visit.t("Done."))


async def _end(visit: Visit, live: LiveTable) -> None:
    table = live.table
    seated, may_close = table.seat_of(visit.person.id) is not None, actions.may_close(visit, table)
    if table.in_lobby and seated and not may_close:
        raise Refusal(
            N_("Only {name} or a moderator can close this lobby. You can `/hokm leave` it."),
            name=table.opener,
        )
    if not (seated or may_close):
        raise Refusal(N_("Only its players or a moderator can end this table."))
    await visit.replace(
        dialogs.ways_to_end(visit.pen, live.snapshot, playing=seated and table.in_play, may_close=may_close)
    )


_COMMANDS: Mapping[str, Callable[[Visit, LiveTable], Awaitable[None]]] = {
    "hand": _hand,
    "table": _repost,
    "leave": actions.leave,
    "end": _end,
    "rules": lambda visit, live: actions.explain(visit, live, "rules"),
}
