"""People who use the bot only by typing commands and pressing what their screens show."""

from tests.cogs.club import INVISIBLE, walk
from tests.loopback.players import read


def said(message):
    return INVISIBLE.sub("", message.text).replace("\u00a0", " ")


def control(message, action):
    """The id of the first enabled button or menu that has `action` among the parts of its id."""
    menus = [
        part["custom_id"] for part in walk(message.components) if "custom_id" in part and part["type"] != 2
    ]
    enabled = [*(one for one, lit in message.buttons.items() if lit), *menus]
    return next((one for one in enabled if f":{action}:" in f":{one}:"), None)


class Town:
    """Each act waits until the bot has finished, and gives the message that answered it."""

    def __init__(self, discord, inside):
        self.discord, self.inside = discord, inside

    @property
    def messages(self):
        return [one for channel in self.discord.api.channels.values() for one in channel.messages.values()]

    async def slash(self, user, channel, command, /, **options):
        return await self.answer(self.discord.command(user, channel, command, **options))

    async def press(self, user, message, action):
        found = control(message, action)
        assert found, f"no {action} on: {said(message)}"
        return await self.answer(self.discord.press(user, message, found))

    async def pick(self, user, message, action, *values):
        return await self.answer(self.discord.pick(user, message, control(message, action), values))

    async def answer(self, interaction):
        assert await interaction.outcome(), "This interaction failed"
        await self.inside.idle()
        await self.inside.idle()
        return interaction.replies[0] if interaction.replies else interaction.source

    def screens(self, table):
        """That table's messages that have buttons, with the one that is furthest on last."""
        found = [(one, screen) for one in self.messages if (screen := read(one)) and screen.table == table]
        return sorted(found, key=lambda pair: (pair[1].step, pair[0].id))

    def table_of(self, message):
        return read(message).table

    def public(self, table):
        return [one for one, _ in self.screens(table) if not one.viewer][-1]

    def hand(self, user, table):
        theirs = [(one, screen) for one, screen in self.screens(table) if one.viewer is user]
        return [one for one, screen in theirs if "more" in screen.actions][-1]

    def turn(self, table):
        """The hand of whoever is to move, with the id of a legal move."""
        screens = self.screens(table)
        for message, screen in reversed(screens):
            if screen.moves and screen.step == screens[-1][1].step:
                return message, screen.actions[screen.moves[0]]
        return None

    async def play(self, table, moves=1000):
        """Until nobody has a move to make, or for so many moves. It gives how many were made."""
        for made in range(moves):
            if not self.turn(table):
                await self.inside.skip(1)  # for the computers
            if not (turn := self.turn(table)):
                return made
            hand, move = turn
            answer = await self.answer(self.discord.press(hand.viewer, hand, move))
            assert answer is hand or not answer.viewer, f"a lit card was refused: {said(answer)}"
        return moves
