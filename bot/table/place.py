"""Where one message lives."""

from dataclasses import dataclass, field
from enum import StrEnum


class Chat(StrEnum):
    SERVER = "server"  # a channel or thread of one
    BOT_DM = "bot-dm"
    SHARED_DM = "shared-dm"  # between people, two or more


@dataclass(frozen=True, slots=True)
class Place:
    """A channel or DM. It alone decides whether a hand must be ephemeral there, and which routes may be tried."""

    chat: Chat
    channel: int
    server: int | None = None
    tokens_only: bool = False  # the bot is no member here, so only an interaction's token reaches it
    # The channel in which the bot made this thread for a table. An interaction's place does not tell it.
    parent: int | None = field(default=None, compare=False)

    @staticmethod
    def in_server(server: int, channel: int, *, tokens_only: bool = False) -> "Place":
        return Place(Chat.SERVER, channel, server, tokens_only)

    @staticmethod
    def bot_dm(channel: int) -> "Place":
        return Place(Chat.BOT_DM, channel)

    @staticmethod
    def shared_dm(channel: int) -> "Place":
        return Place(Chat.SHARED_DM, channel, tokens_only=True)

    @property
    def private(self) -> bool:
        """Whether an ordinary message here is seen by one person alone."""
        return self.chat is Chat.BOT_DM

    @property
    def realm(self) -> int:
        """Whose statistics, house rules and live seats apply here: the server's, else the chat's own."""
        return self.server or self.channel
