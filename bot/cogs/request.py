"""What the bot needs to know of an interaction. It is plain data, so it can pass to another process."""

from dataclasses import dataclass
from typing import Any, cast

import discord

from bot.table.model import Person
from bot.table.place import Place


@dataclass(frozen=True)
class Request:
    id: int
    token: str
    at: float
    person: Person
    place: Place
    custom_id: str = ""  # empty for a command
    values: tuple[str, ...] = ()  # picked in a menu, or typed in a modal
    message: int | None = None
    private: bool = False  # that message is seen by this person alone
    moderator: bool = False
    manager: bool = False
    missing: tuple[str, ...] = ()  # permissions that the bot lacks here
    may_attach: bool = True

    def __repr__(self) -> str:
        return f"Request({self.id})"  # the token and the card must not reach a log

    @staticmethod
    def of(interaction: discord.Interaction[Any], now: float) -> "Request":
        data, message = cast(dict[str, Any], interaction.data or {}), interaction.message
        user, ours, theirs = interaction.user, interaction.app_permissions, interaction.permissions
        send = (
            "send_messages_in_threads" if isinstance(interaction.channel, discord.Thread) else "send_messages"
        )
        place = _place(interaction)
        lacks = () if ours.administrator or place.server is None else ("view_channel", send)
        made_for = message and message.interaction_metadata and message.interaction_metadata.user.id
        return Request(
            id=interaction.id,
            token=interaction.token,
            at=now,
            person=Person(user.id, user.display_name.encode(errors="ignore").decode().replace("\0", "")),
            place=place,
            custom_id=data.get("custom_id", ""),
            values=tuple(data.get("values") or _typed(data.get("components", []))),
            message=message.id if message else None,
            private=bool(
                message and (place.private or message.flags.ephemeral) and made_for in (None, user.id)
            ),
            moderator=theirs.manage_messages or theirs.administrator,
            manager=theirs.manage_guild or theirs.administrator,
            missing=tuple(name for name in lacks if not getattr(ours, name)),
            may_attach=ours.attach_files or ours.administrator,
        )


def _place(interaction: discord.Interaction[Any]) -> Place:
    channel = interaction.channel_id or 0
    if interaction.guild_id:
        return Place.in_server(interaction.guild_id, channel)
    # Unless Discord says that it is the bot's own DM, others may be reading.
    return Place.bot_dm(channel) if interaction.context.dm_channel else Place.shared_dm(channel)


def _typed(components: list[dict[str, Any]]) -> list[str]:
    inputs = [one for part in components for one in part.get("components") or [part.get("component", {})]]
    return [one["value"] for one in inputs if "value" in one]
