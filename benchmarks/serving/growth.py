"""A big tournament and a rush on the daily deal, beside live tables: `python -m benchmarks.serving.growth --help`."""

import argparse
import asyncio
import math
from collections.abc import Sequence
from functools import partial

from benchmarks.serving import crowd, report, stored
from benchmarks.serving.express import run, serving
from benchmarks.serving.hall import Guest, Hall
from benchmarks.serving.window import Window, answers, eventually, observe, refused, unanswered, watching
from bot.demo.simulation.world import Interaction, Message, User
from tests.loopback.players import Party
from tests.loopback.process import Bot

ENTRIES_A_SECOND = 50
HEEDING = 1, 10  # seconds after their call in which people press My table
PATIENCE = 120  # seconds for the last table to be dealt


def press(hall: Hall, user: User, message: Message, action: str) -> Interaction:
    return hall.discord.press(user, message, next(one for one in message.buttons if f":{action}" in one))


async def enter(hall: Hall, organiser: User, players: int) -> Message:
    """Everybody enters alone, and gives the event's public message."""
    opening = hall.discord.command(organiser, hall.channel, "tournament", players=players)
    await eventually(lambda: opening.original and opening.original.buttons, PATIENCE)
    entries = []
    for user in hall.guests:
        entries.append(press(hall, user, opening.original, "enter"))
        await asyncio.sleep(1 / ENTRIES_A_SECOND)
    await asyncio.sleep(crowd.BEAT)
    tell(f"Enter, {ENTRIES_A_SECOND} a second", entries)
    return opening.original


async def tournament(bot: Bot, parties: Sequence[Party], given: argparse.Namespace) -> None:
    hall, tables = Hall(bot.discord, given.entrants * given.players // 2), given.entrants // 2
    guests, organiser = hall.guests.values(), bot.discord.user("Organiser")
    organiser.organiser = True
    print(f"a knockout of {given.entrants} entrants: {len(guests)} people at {tables} tables", flush=True)
    public = await enter(hall, organiser, given.players)

    async def come(guest: Guest) -> None:
        await guest.until(lambda: guest.call)
        await asyncio.sleep(hall.chance.uniform(*HEEDING))
        await hall.play(guest, partial(press, hall, guest.user, guest.call, "play"))

    async with crowd.meanwhile(map(come, guests)):
        async with watching(bot, parties) as opening:
            start = press(hall, organiser, public, "start")
            await eventually(lambda: len(hall.turns) >= tables, PATIENCE)
        playing = await observe(bot, parties, given.seconds)
        await asyncio.sleep(2 * crowd.BEAT)
    dealt = [min(turns.values()) for turns in hall.turns.values() if turns]
    tell("Start", [start])
    report.line("Start to their call", report.spread([one.called_at - start.created for one in guests], "s"))
    tell_of_asks(hall, "My table")
    dealt += [math.inf] * (tables - len(dealt))
    report.line("Start to the deal", report.spread([at - start.created for at in dealt], "s"))
    report.line("tables with a thread", f"{len(hall.channel.threads)} of {tables}")
    tell_of_moves(hall, "next hand updated", playing.end)
    beside("live tables, from Start to the last deal", opening)
    beside("live tables, while the round is played", playing)


async def daily(bot: Bot, parties: Sequence[Party], given: argparse.Namespace) -> None:
    """A few come first, as the baseline: the wait for a turn includes the pauses in which cards are seen."""
    await rush(bot, parties, 20, 10, given.seconds)
    await rush(bot, parties, given.people, given.within, given.seconds)


async def rush(bot: Bot, parties: Sequence[Party], people: int, within: float, seconds: float) -> None:
    hall = Hall(bot.discord, people)
    print(f"{people} people start the daily deal within {within:.0f} s, and play", flush=True)

    async def come(guest: Guest) -> None:
        await asyncio.sleep(hall.chance.uniform(0, within))
        await hall.play(guest, partial(bot.discord.command, guest.user, hall.channel, "daily"))

    async with crowd.meanwhile(map(come, hall.guests.values())):
        window = await observe(bot, parties, within + seconds)
        await asyncio.sleep(4 * crowd.BEAT)
    tell_of_asks(hall, "/hokm daily or Next")
    tell_of_moves(hall, "their next turn", window.end)
    beside("live tables meanwhile", window)


def tell(name: str, events: Sequence[Interaction]) -> None:
    report.line(name, f"{len(events)}: {unanswered(events)} unanswered; {report.spread(answers(events))}")


def tell_of_asks(hall: Hall, name: str) -> None:
    guests = [guest for guest in hall.guests.values() if guest.asks]
    again = sum(len(one.asks) > 1 and one.asks[1].created < one.shown_at for one in guests)
    tell(name, [ask for guest in guests for ask in guest.asks if ask.closed.is_set()])
    report.line(
        "until their table shows", report.spread([one.shown_at - one.asks[0].created for one in guests])
    )
    report.line("had to ask again", f"{again} of {len(guests)}")


def tell_of_moves(hall: Hall, following: str, until: float) -> None:
    moves = [(screen, event) for screen, event in hall.moves if event.created < until]
    tell("their moves", presses := [event for _, event in moves])
    report.line("refused", refused(presses))
    report.line(following, report.spread([hall.next_turn(*move) for move in moves]))


def beside(title: str, window: Window) -> None:
    print(title)
    report.play(window)
    report.cost(window)


async def measure(given: argparse.Namespace) -> None:
    for part in given.parts:
        async with serving() as bot:
            parties = await stored.resume(bot, given.tables)
            async with crowd.playing(parties):
                await asyncio.sleep(2 * crowd.BEAT)
                before = await observe(bot, parties, given.seconds)
                await asyncio.sleep(crowd.BEAT)
                beside(f"{given.tables} live tables, before the {part}", before)
                await PARTS[part](bot, parties, given)
            report.need_no_fault(bot)


PARTS = {"tournament": tournament, "daily": daily}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=list(PARTS), help="each has a new bot")
    parser.add_argument("--tables", type=int, default=300, help="live ones")
    parser.add_argument("--entrants", type=int, default=256, help="a power of two, so that none has a bye")
    parser.add_argument("--players", type=int, choices=(2, 4), default=4, help="at each of their tables")
    parser.add_argument("--people", type=int, default=500, help="who start the daily deal")
    parser.add_argument("--within", type=float, default=60, help="seconds in which they all do")
    parser.add_argument("--seconds", type=float, default=12, help="measured before, and once all are playing")
    run(measure(parser.parse_args()))


if __name__ == "__main__":
    main()
