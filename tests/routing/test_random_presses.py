"""In every kind of place, whatever people press or type, a hidden card reaches only its holder.

`HOKM_TEST_SEEDS=0-50` tries many more seeds, each for longer.
"""

import asyncio
import logging
import os
import re
from contextlib import suppress
from dataclasses import replace
from random import Random
from typing import NamedTuple

import pytest

from bot.delivery.requests.emoji import NAMES
from bot.demo.simulation.world import Channel
from bot.engine.presets import PRESETS
from bot.table.lobby import pickup
from bot.table.model import Person, Table
from bot.table.place import Place
from bot.table.refusal import Refusal
from tests.ai.examiner import examine_by_normal
from tests.loopback import limits
from tests.loopback.crowd import Crowd
from tests.loopback.places import PLACES, place
from tests.loopback.players import is_move
from tests.loopback.secrecy import Secrecy, cards_in

_WANTED = os.environ.get("HOKM_TEST_SEEDS")
SEEDS, STEPS = (range(*map(int, _WANTED.split("-"))), 200) if _WANTED else ([0], 12)
GAMES = [{"preset": preset} for preset in PRESETS] + [{"players": 2}, {"players": 3}, {"hints": True}]
LEARNING = re.compile("review:|retry:|puzzle:[a-z]+")


class Scene(NamedTuple):
    place: str
    guests: tuple[str, ...] = ()  # where each of those who come from elsewhere is
    strangers: bool = False
    in_dms: bool = False
    clock: str = "normal"
    event: str = ""  # its format
    substitute: bool = False  # one is asked before it starts
    home: bool = False  # the server has made that channel its home
    play: bool = False  # they come by Play
    repeat: bool = False


SCENES = {kind: Scene(kind) for kind in PLACES} | {
    "bot's DM": Scene("bot's DM", ("bot's DM",)),
    "forced-ephemeral server": Scene("forced-ephemeral server", ("forced-ephemeral server",)),
    "guests": Scene("server", ("group DM", "server without the bot")),
    "strangers": Scene("group DM", ("server", "bot's DM"), strangers=True),
    "daily": Scene("group DM", ("thread",), clock="daily"),
    "moved to DMs": Scene("server", in_dms=True),
    "knockout": Scene("server", event="knockout"),
    "substitute": Scene("server", event="swiss", substitute=True),
    "home": Scene("server", home=True, play=True),
    "Play with no home": Scene("server", play=True),
    "repeating": Scene("server", event="knockout", repeat=True),
    "daily deal": Scene("group DM", event="daily"),
}
if _WANTED:
    SCENES |= {
        "swiss": Scene("group DM", event="swiss"),
        "league": Scene("server", event="league"),
        "challenge": Scene("server", event="challenge"),
    }


class Evening:
    """Three people play, and a fourth is in each of their chats."""

    def __init__(self, inside, scene: Scene, seed: int):
        self.inside, self.scene, discord = inside, scene, inside.discord
        seed = Random(f"{scene}{seed}").getrandbits(32)
        *self.players, watcher = users = [discord.user(name) for name in ("Ali", "Bahar", "دریا", "Watcher")]
        watcher.installed = watcher.moderator = True
        if scene.place == "group DM" and not scene.guests:  # the bot cannot write to her
            users[2].installed, users[2].shares_server = True, False
        self.guests = dict(zip(self.players[1:], scene.guests, strict=False))
        hosts = [user for user in self.players if user not in self.guests]
        self.home = place(discord, scene.place, [*hosts, watcher])
        self.guests = {user: place(discord, kind, [user, watcher]) for user, kind in self.guests.items()}
        channels: list[Channel] = [self.home, *self.guests.values()]
        for guild in discord.guilds:
            discord.role(guild, "Players")
            discord.role(guild, "Elders", mentionable=False)
        self.crowd, self.secrecy = Crowd(inside, users, channels, seed), Secrecy()
        pick = self.crowd.chance.choice
        self.settings = {"hokm_emoji": pick([True, False]), "hokm_pictures_per_second": pick([0, 0, 9])}
        self.crowd.numbers = lambda: list(self.secrecy.states)
        self.crowd.readers.append(self.secrecy.read)

    async def begin(self) -> None:
        for name in NAMES.values() if self.settings["hokm_emoji"] else ():
            self.inside.discord.api.add_emoji(name, b"")
        await self._start()
        if self.scene.home:
            await self.crowd.type(self.crowd.users[-1], self.home, "home")

    async def deal(self) -> None:
        """As far as the mess that they have made allows."""
        crowd, (opener, *others) = self.crowd, self.players
        if self.scene.event:
            await self._hold_event(opener)
            return
        if self.scene.play:
            await self._press_play()
            return
        if self.scene.strangers:
            await crowd.type(opener, self.home, "join")
        else:
            game = crowd.chance.choice(GAMES) | {"target": crowd.chance.choice([1, 1, 2])}
            await crowd.type(opener, self.home, "new", clock=self.scene.clock, **game)
            if self.guests:
                await crowd.press(opener, "invite")
        for user in others:
            if user in self.guests:
                await crowd.type(
                    user,
                    self.guests[user],
                    "join",
                    **({} if self.scene.strangers else {"code": crowd.code or "x"}),
                )
            else:
                await crowd.press(user, "sit")
        if self.scene.strangers:
            await crowd.wait(61)
        await crowd.press(opener, "start")
        for user in self.players[:2] if self.scene.in_dms else ():
            await crowd.press(user, "more")
            await crowd.press(user, "dm")

    @property
    def playing(self) -> list[Table]:
        return [states[-1].table for states in self.secrecy.states.values() if states[-1].table.in_play]

    async def run(self, steps: int, caplog) -> None:
        try:
            await self.begin()
            await self.deal()
            self.check(caplog)
            assert any(self.players[1].id in table.named for table in self.playing), "the scene was not set"
            for step in range(steps):
                roll = self.crowd.chance.random()
                if step % 5 == 0 and not self.playing:
                    await self.deal()
                elif roll < 0.01:
                    self.crowd.deeds.append("the bot restarts")
                    await self.inside.stop()
                    await self._start()
                else:  # now and then two act at once
                    await asyncio.gather(*(self.crowd.step() for _ in range(1 + (roll > 0.9))))
                self.check(caplog)
        finally:
            print(*self.crowd.deeds, sep="\n")

    def check(self, caplog) -> None:
        assert not self.secrecy.leaks, self.secrecy.leaks[0]
        assert not self.inside.discord.api.trespasses
        assert not self.inside.discord.front.violations
        assert not [record.getMessage() for record in caplog.records if record.levelno >= logging.WARNING]
        self.secrecy.settled()

    async def _press_play(self) -> None:
        """At home the watcher asks for a ping. Elsewhere they wait so long that they are asked if they are there."""
        crowd = self.crowd
        await crowd.press(crowd.users[-1], "ping")
        for user in self.players:
            if not self.scene.home:
                await crowd.type(user, self.home, "help")
            if play := next((c for c in crowd.controls(user) if c.part["custom_id"] == "home:play"), None):
                await crowd.touch(user, play)
        await crowd.wait(61 if self.scene.home else pickup.ASK_ANYWAY + 1)
        await crowd.press(self.players[0], "start")
        for user in self.players[1:]:
            await crowd.press(user, "here")

    async def _hold_event(self, opener) -> None:
        crowd, kind, opener.organiser = self.crowd, self.scene.event, True
        for user in self.players:
            user.installed = True
        if kind == "challenge":
            await crowd.type(opener, self.home, kind)
        elif kind != "daily":
            again = {"repeat": "daily", "start": "in 2 hours"} if self.scene.repeat else {}
            await crowd.type(opener, self.home, "tournament", format=kind, players=2, target=1, **again)
            for user in self.players[:2]:
                await crowd.press(user, "enter")
            if self.scene.substitute:
                live = [*self.inside.bot.events.live.values()][-1]
                with suppress(Refusal):
                    await live.offer_place(
                        live.event.organiser, opener.id, Person(self.players[2].id, "دریا")
                    )
            await crowd.press(opener, "start")
            if self.scene.repeat:
                await self._start_early(opener)
        for user in self.players[:2]:
            await (crowd.type(user, self.home, kind) if kind == "daily" else crowd.press(user, "play"))

    async def _start_early(self, organiser) -> None:
        await self.crowd.press(organiser, "start:")
        for user in self.players[:2]:
            await self.crowd.press(user, "enter")
        await self.crowd.wait(16 * 60)

    async def _start(self) -> None:
        await self.inside.start(Random(self.crowd.chance.random()), **self.settings)
        await self.inside.until(lambda: self.inside.discord.api.commands)
        self.secrecy.follow(self.inside.bot.host, self.inside.bot.events)


@pytest.fixture(autouse=True)
def _hurried(monkeypatch):
    monkeypatch.setattr(limits.Limits, "spend_budget", lambda _: None)  # it counts real seconds


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("scene", SCENES)
async def test_a_hidden_card_reaches_only_its_holder_and_every_press_is_answered(inside, caplog, scene, seed):
    evening = Evening(inside, SCENES[scene], seed)
    await evening.run(STEPS, caplog)
    assert evening.secrecy.secrets_seen, "nobody was dealt a card"


@pytest.mark.parametrize("scene", ["server", "daily deal"])
async def test_random_presses_in_reviews_retries_and_puzzles(inside, caplog, monkeypatch, scene):
    examine_by_normal(monkeypatch)
    monkeypatch.setattr("tests.routing.test_random_presses.GAMES", [{"players": 4}])
    evening = Evening(inside, SCENES[scene], 0)
    crowd, first, pressed = evening.crowd, evening.players[0], set()

    def offered(users, wanted):
        return [(user, one) for user in users for one in crowd.controls(user, 3) if wanted(one)]

    await evening.begin()
    await evening.deal()
    while not (reviews := offered([first], lambda one: one.action.startswith(("review", "rival")))):
        moves = offered(evening.players, lambda one: is_move(one.action))
        await (crowd.touch(*crowd.chance.choice(moves)) if moves else crowd.wait(2))
    (table,) = (
        one
        for one, (*_, last) in evening.secrecy.states.items()
        if last.table.ending and last.table.seat_of(first.id) is not None
    )
    await inside.discord.press(first, reviews[0][1].message, f"hokm:{table}:0:review").outcome()
    await inside.until(lambda: offered([first], lambda one: one.action == "review:1"))
    await crowd.type(first, evening.home, "puzzle")
    for _ in range(30):
        choices = offered([first], lambda one: LEARNING.search(one.part["custom_id"]))
        user, control = crowd.chance.choice(choices)
        pressed.add(LEARNING.search(control.part["custom_id"])[0])
        await crowd.touch(user, control)
        evening.check(caplog)
    assert {"review:", "retry:", "puzzle:next"} <= pressed
    assert ("puzzle:own" in pressed) == (scene == "server")


async def test_a_hand_that_is_not_ephemeral_in_a_group_dm_is_caught(inside, caplog, monkeypatch):
    monkeypatch.setattr(Place, "private", property(lambda place: place.server is None))
    with pytest.raises(AssertionError, match="everybody can see"):
        await Evening(inside, SCENES["group DM"], 0).run(5, caplog)


@pytest.mark.parametrize(
    "said", ['"hokm:1:2:queue:TS"', "`10♠\ufe0e`", "<:10_of_spades:5>", "the 10 of Spades."]
)
def test_a_card_is_found_in_each_of_its_forms(said):
    assert cards_in(said) == {"TS"}


async def test_a_finished_board_shown_to_someone_who_has_it_still_to_play_is_caught(inside):
    evening = Evening(inside, SCENES["daily deal"], 0)
    crowd, (first, *_, last) = evening.crowd, evening.players
    await evening.begin()
    await evening.deal()
    while not await crowd.press(first, "rival"):
        await crowd.touch(first, next(one for one in crowd.controls(first) if is_move(one.action)))
    assert not evening.secrecy.leaks
    evening.secrecy.read(replace(next(crowd.controls(first)).message, viewer=last))
    assert evening.secrecy.leaks
