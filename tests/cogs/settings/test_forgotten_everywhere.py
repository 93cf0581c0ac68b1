"""After `/hokm forget`, no screen that anybody can open names the person."""

import logging
import re

import pytest

from bot.art import glyphs
from bot.hosting.events.event_host import KEPT_AFTER_END
from tests.cogs.play.test_finding import answer, typed
from tests.cogs.tournaments.cup import Cup
from tests.loopback import limits
from tests.loopback.crawl import Crawl
from tests.loopback.players import Party, read

NAME = "Zubin"
# All but `/hokm learn`, whose many screens have no people.
COMMANDS = ("daily", "hand", "table", "tables", "end", "rules", "stats", "history", "language", "settings")
COMMANDS += ("challenge", "tournament", "new", "join", "leave", "forget")
AVOID = r"forget:(yes|leave)|house:|language:(?!en)\w|:(dm|option:.*)$"


@pytest.fixture(autouse=True)
def _hurried(monkeypatch):
    monkeypatch.setattr(limits.Limits, "spend_budget", lambda _: None)  # it counts real seconds
    monkeypatch.setattr("bot.delivery.requests.budget.PER_SECOND", 10_000)


class Past:
    """All that one person can have done with two others."""

    def __init__(self, discord, inside):
        self.discord, self.inside, self.cup = discord, inside, Cup(discord, inside, 0)
        self.gone, self.sara = self.cup.users = [discord.user(one, installed=True) for one in (NAME, "Sara")]
        self.boss, self.hall = self.cup.boss, self.cup.channel
        self.boss.moderator = self.gone.organiser = True
        self.held = []  # as the garbage collector may hold them, for any length of time

    async def press(self, user, message, ending):
        found = next(one for one, lit in message.buttons.items() if lit and one.endswith(ending))
        return await answer(self.inside, self.discord.press(user, message, found))

    async def concede(self, user, place):
        self.held += self.inside.bot.host.live.values()
        await self.press(user, await typed(self.inside, user, place, "end"), ":concede")

    async def match(self, people, place=None, **options):
        party = Party(self.discord, place or self.hall, people=people, players=2, **options)
        await party.gather()
        await self.inside.idle()
        return party

    async def rated_match_and_rematch(self):
        party = await self.match([self.gone, self.sara], preset="hokm", target=7, title=f"{NAME}'s")
        live = self.inside.bot.host.live[party.table]
        while not live.state.match.outcomes:
            match = live.state.match
            await live.play(live.table.seats[match.turn].person, match.step, match.legal[0])
        await self.concede(self.sara, self.hall)
        assert live.table.start.rated
        await self.press(self.sara, party.results[0], ":rematch")
        await self.press(self.gone, party.results[0], ":rematch")
        (again,) = self.inside.bot.host.live.values()
        if again.table.in_lobby:
            await again.start(again.table.opener)
        assert (again.table.opener.id, again.table.title) == (self.sara.id, f"{NAME}'s")
        await self.concede(self.gone, self.hall)

    async def guest_matches(self):
        await self.match([self.sara, self.gone], guests={1: self.gone.dm})
        await self.concede(self.sara, self.hall)
        hosted = Party(self.discord, self.gone.dm, people=[self.gone], players=2)
        await hosted.open()
        await typed(self.inside, self.sara, self.sara.dm, "join", code=await hosted.invite())
        await answer(self.inside, hosted.press(self.gone, hosted.views[self.gone], "start"))
        await self.concede(self.gone, self.gone.dm)

    async def tournament(self, organiser, *, finished=True, **options):
        cup = self.cup
        await cup.command(organiser, players=2, target=1, **options)
        for user in (self.sara, self.gone):
            await cup.press(user, "enter")
        await cup.press(organiser, "start")
        self.held += [*self.inside.bot.host.live.values(), *self.inside.bot.events.live.values()]
        if finished:
            await cup.concede(cup.event.undecided[0])
        else:
            self.unfinished = [await cup.press(user, "play") for user in (self.gone, self.sara)][-1]
        assert NAME in self.hall.threads[-1].name

    async def boards(self):
        challenge = await typed(self.inside, self.gone, self.hall, "challenge")
        for user in (self.gone, self.sara):
            for opening in (
                self.press(user, challenge, ":play"),
                typed(self.inside, user, self.hall, "daily"),
            ):
                number = read(await opening).table
                live = self.inside.bot.host.live[number]
                self.held.append(live)
                while live.table.in_play:
                    await self.inside.until(lambda live=live: live.snapshot.mover or live.table.ending)
                    if (match := live.state.match) and live.snapshot.mover:
                        await live.play(live.table.seats[match.turn].person, match.step, match.legal[0])
                await self.inside.idle()

    async def make(self):
        await self.inside.start(hokm_pictures_per_second=1000)
        await self.tournament(self.gone, name=f"{NAME} Cup")
        await self.match([self.sara, self.boss], self.hall.threads[-1])
        await self.concede(self.sara, self.hall.threads[-1])
        await self.inside.skip(KEPT_AFTER_END + 60)
        assert not self.inside.bot.events.live
        await self.rated_match_and_rematch()
        await self.guest_matches()
        await self.tournament(self.boss)
        await self.boards()
        await self.match([self.gone, self.sara], clock="daily")
        lobby = Party(
            self.discord, self.hall, people=[self.gone, self.boss], title=f"With {NAME}", clock="daily"
        )
        await lobby.open()
        await answer(self.inside, lobby.press(self.boss, lobby.lobby, "sit:1"))
        await self.tournament(self.boss, finished=False)


@pytest.mark.parametrize("restart", [False, pytest.param(True, marks=pytest.mark.long)])
async def test_no_screen_names_someone_who_is_forgotten(discord, inside, monkeypatch, caplog, restart):
    past = Past(discord, inside)
    await past.make()
    gone, others = past.gone, [past.sara, past.boss]
    question = await typed(inside, gone, past.hall, "forget")
    assert "backups for some days" in question.text
    await past.press(gone, question, "forget:leave")
    assert "You are forgotten" in question.text
    await past.press(past.sara, past.unfinished, ":takewin")
    if restart:
        await inside.restart()

    drawn, showable = [], glyphs.showable
    monkeypatch.setattr(glyphs, "showable", lambda text: drawn.append(text) or showable(text))
    crawl = Crawl(inside, [past.hall, *past.hall.threads, *(one.dm for one in others)], AVOID)
    voiding = [("void", {"table": str(one.table.id)}) for one in past.held if hasattr(one, "table")]
    await crawl.run(others, [("stats", {"player": past.sara}), *((name, {}) for name in COMMANDS), *voiding])

    traces = NAME, str(gone.id), str(gone.dm.id)
    leaks = [one for one in (*crawl.shown, *drawn) if any(trace in one for trace in traces)]
    assert not leaks, [one.partition("\n")[0] for one in leaks]
    reached = {word for _, kind in crawl.tried for word in re.split("[: ]", kind)}
    assert {"language", "recent", "cups", "months", "replay", "export", "rematch", "list"} <= reached
    assert any("Sara" in one for one in drawn), "no picture was drawn"
    assert not [record.getMessage() for record in caplog.records if record.levelno >= logging.ERROR]
