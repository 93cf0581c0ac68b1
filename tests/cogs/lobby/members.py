"""A server whose members may press Play."""

from dataclasses import replace

from tests.cogs.lobby.test_strangers import Someone


class Member(Someone):
    """Someone in a given chat, who may press Play."""

    def __init__(self, inside, name, chat):
        self.inside, self.discord, self.user, self.chat = (
            inside,
            inside.discord,
            inside.discord.user(name),
            chat,
        )

    @property
    def messages(self):
        return [one for one in self.chat.messages.values() if one.viewer in (None, self.user)]

    @property
    def seat(self):
        """The table at which the bot has them."""
        tables = (live.table for live in self.inside.bot.host.live.values())
        return next((table for table in tables if self.user.id in table.occupants), None)

    async def button(self):
        panel = next((one for one in self.messages if not one.viewer and "home:play" in one.buttons), None)
        return panel or await self.slash("help")

    async def play(self):
        return await self.settled(self.discord.press(self.user, await self.button(), "home:play"))


async def server(inside, people, *, home=True, **settings):
    chat = inside.discord.channel(inside.discord.guild())
    await inside.start()
    admin = Member(inside, "Admin", chat)
    admin.user.moderator = True
    if home:
        await admin.slash("home")
        assert not (await admin.button()).viewer
    await change(admin, **settings)
    return [Member(inside, f"Player {n}", chat) for n in range(people)]


async def change(member, **settings):
    preferences = member.inside.bot.delivery.preferences
    await preferences.change_realm(member.chat.guild.id, lambda old: replace(old, **settings))


async def all_play(people):
    for one in people:
        await one.play()


def public(chat):
    return [one for one in chat.messages.values() if not one.viewer]
