"""A tournament on the simulated Discord, with its organiser and players."""

from bot.events.tournaments import progress
from tests.cogs.club import INVISIBLE, is_move


class Cup:
    def __init__(self, discord, inside, people, *, in_group=False):
        self.discord, self.inside = discord, inside
        self.boss, self.users = (
            discord.user("Boss", installed=in_group),
            [discord.user(f"P{n}") for n in range(people)],
        )
        self.boss.organiser = not in_group
        self.channel = discord.group(self.boss, *self.users) if in_group else discord.channel(discord.guild())

    @property
    def event(self):
        return [*self.inside.bot.events.live.values()][-1].event

    @property
    def public(self):
        return [one for one in self.channel.messages.values() if one.viewer is None]

    @property
    def message(self):
        (only,) = (one for one in self.public if f"`{self.event.id}`" in one.text)
        return only

    def told(self, words):
        return [one for one in self.public if words in INVISIBLE.sub("", one.content)]

    def private(self, user):
        return [one for one in self.channel.messages.values() if one.viewer is user][-1]

    def players(self, fixture):
        return [self.discord.api.users[one.id] for one in progress.players_of(self.event, fixture)]

    async def done(self, interaction):
        assert await interaction.outcome(), "This interaction failed"
        await self.inside.idle()
        await self.inside.idle()
        return interaction.replies[-1] if interaction.replies else interaction.source

    async def command(self, user=None, name="tournament", /, **options):
        return await self.done(self.discord.command(user or self.boss, self.channel, name, **options))

    async def press(self, user, action, message=None, pick=None):
        message = message or self.message
        found = next(one for one in _ids(message.components) if f":{action}:" in f"{one}:")
        touch = (
            self.discord.pick(user, message, found, [pick])
            if pick
            else self.discord.press(user, message, found)
        )
        return await self.done(touch)

    async def begin(self, **options):
        await self.inside.start()
        await self.command(players=2, target=1, **options)
        for user in self.users:
            await self.press(user, "enter")
        await self.press(self.boss, "start")

    async def concede(self, fixture):
        views = {user: await self.press(user, "play") for user in self.players(fixture)}
        for user in [*views][: self.event.side_size]:
            await self.done(self.discord.press(user, views[user], f"hokm:{fixture.table}:0:concede"))

    async def play_out(self, fixture):
        views = {user: await self.press(user, "play") for user in self.players(fixture)}
        table = self.inside.bot.host.live[fixture.table]
        while not table.table.ending:
            user, step = self.discord.api.users[table.snapshot.mover], table.snapshot.step
            lit = (one for one, enabled in views[user].buttons.items() if enabled and one.startswith("hokm:"))
            self.discord.press(user, views[user], next(one for one in lit if is_move(one.split(":", 3)[3])))
            await self.inside.until(lambda step=step: table.snapshot.step > step)
            await self.inside.idle()
        await self.inside.idle()


def _ids(parts):
    for part in parts:
        yield from [part["custom_id"]] if "custom_id" in part else _ids(part.get("components", []))


def said(message):
    return INVISIBLE.sub("", message.text)
