"""A server on the simulated Discord, in which days pass and the bot can be killed."""

import time
from dataclasses import replace
from datetime import datetime
from types import SimpleNamespace
from zoneinfo import ZoneInfo

from bot.demo.simulation import payloads, world
from bot.demo.simulation.roles import MANAGE_ROLES
from bot.demo.simulation.world import Role
from bot.events.formats import TOURNAMENTS
from tests.cogs.club import INVISIBLE
from tests.cogs.tournaments.cup import Cup
from tests.loopback.players import read

AMSTERDAM = ZoneInfo("Europe/Amsterdam")
HOUR, DAY = 3600, 86400


def moment(text):
    """A time in Amsterdam, where summer time begins on 30 March 2070 and ends on 26 October."""
    return datetime.fromisoformat(f"2070-{text}").replace(tzinfo=AMSTERDAM).timestamp()


class Server(Cup):
    def __init__(self, discord, inside, monkeypatch):
        super().__init__(discord, inside, 4)
        self.guild, self.now = self.channel.guild, inside._now
        monkeypatch.setattr(world, "time", SimpleNamespace(time=self.now, monotonic=time.monotonic))
        self.role = Role("Champion")
        self.bot_role = Role("Hokm", permissions=MANAGE_ROLES, position=5, managed=True, of_bot=True)
        self.admin_role = Role("Admin", permissions=MANAGE_ROLES, position=9)
        self.guild.roles += [self.role, self.bot_role, self.admin_role]
        self.guild.held[self.boss], self.boss.moderator = {self.admin_role}, True

    @property
    def editions(self):
        """The tournaments that are still in memory, in the order of their opening."""
        events = (one.event for one in self.inside.bot.events.live.values())
        return sorted((one for one in events if one.format in TOURNAMENTS), key=lambda one: one.opened_at)

    @property
    def event(self):
        (only,) = (one for one in self.editions if not one.over)
        return only

    @property
    def holders(self):
        return {user for user, held in self.guild.held.items() if self.role in held}

    def showing(self, words):
        return [one for one in self.public if words in INVISIBLE.sub("", one.text)]

    def jump_to(self, at):
        self.inside._skipped = moment(at) - time.time()

    async def open(self, at, **settings):
        self.jump_to(at)
        await self.inside.start()
        await self.set(time_zone="Europe/Amsterdam", **settings)

    async def set(self, **settings):
        change = self.inside.bot.delivery.preferences.change_realm
        await change(self.guild.id, lambda old: replace(old, **settings))
        await self.settle()

    async def edit_role(self, role, **changes):
        vars(role).update(changes)
        data = {"guild_id": str(self.guild.id), "role": payloads.role(role)}
        self.discord.gateway.dispatch(self.guild, "GUILD_ROLE_UPDATE", data)
        seen = self.inside.bot.get_guild(self.guild.id).get_role(role.id)
        wanted = role.permissions, role.position, role.managed
        await self.inside.until(lambda: (seen.permissions.value, seen.position, seen.managed) == wanted)

    async def settle(self):
        for _ in range(2):
            await self.inside.idle()

    async def until(self, at):
        """Time passes with the bot running, and each of its timers rings on time."""
        end = moment(at)
        while (now := self.now()) < end:
            step = min([end, *(one.at for one in self.inside._alarms if one.call)]) - now
            self._age_nonces(step)
            await self.inside.skip(max(step, 0) + 0.001)
        await self.settle()

    async def kill(self, back_at=None):
        """Nothing that was under way is finished, and no time of stopping is stored."""
        bot = self.inside.bot

        async def nothing():
            pass

        bot.outages.halt()
        bot._services.uptime.sign_off = nothing
        bot._services.tasks.cancel()
        bot.delivery.close()
        await self.inside.stop()
        if back_at:
            self._age_nonces(down := moment(back_at) - self.now())
            self.inside._skipped += down
            for interaction in self.discord.api.interactions.values():
                interaction.created -= down
        await self.inside.start()
        await self.settle()

    async def win(self, winner, loser):
        """A match of two at an ordinary table, played until the loser can concede it with a hand scored."""
        await self.command(winner, "new", players=2, target=3, clock="off")
        live = [*self.inside.bot.host.live.values()][-1]
        lobby = self.public[-1]
        await self.done(self.discord.press(loser, lobby, f"hokm:{live.table.id}:0:sit:1"))
        await self.done(self.discord.press(winner, lobby, f"hokm:{live.table.id}:0:start"))
        views = {user: await self.command(user, "hand") for user in (winner, loser)}
        while not live.table.ending and not any(live.snapshot.view(None).score):
            user = self.discord.api.users[live.snapshot.mover]
            await self._move(user, views[user])
        await self.done(self.discord.press(loser, views[loser], f"hokm:{live.table.id}:0:concede"))
        return self.discord.api.users[live.table.seats[live.table.winner].person.id]

    async def play_a_board(self, user):
        view = await self.command(user, "daily")
        live = self.inside.bot.host.live[read(view).table]
        while not live.table.ending:
            await self.inside.until(lambda: live.table.ending or self._to_move(view, live))
            if not live.table.ending:
                await self._move(user, view)

    async def win_the_edition(self, winner, loser):
        """The check-in is open. Both come, and the loser concedes."""
        for user in (winner, loser):
            await self.press(user, "enter")
        await self.until(f"{datetime.fromtimestamp(self.event.starts_at + 60, AMSTERDAM):%m-%d %H:%M}")
        (fixture,) = self.event.undecided
        await self.press(winner, "play")
        view = await self.press(loser, "play")
        await self.done(self.discord.press(loser, view, f"hokm:{fixture.table}:0:concede"))
        await self.settle()

    def _to_move(self, view, live):
        return (screen := read(view)) and screen.moves and screen.step == live.snapshot.step

    async def _move(self, user, view):
        screen = read(view)
        await self.done(self.discord.press(user, view, screen.actions[screen.moves[0]]))

    def _age_nonces(self, seconds):
        nonces = self.discord.api._nonces
        nonces.update({nonce: (sent - seconds, message) for nonce, (sent, message) in nonces.items()})
