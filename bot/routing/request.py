"""What the bot needs to know of an interaction. It is plain data, so it can pass to another process."""

from dataclasses import dataclass, field
from functools import partial
from typing import Any, cast

import discord

from bot.delivery.sync.access import ChannelPermissions
from bot.locales.languages import of_discord
from bot.routing.routes import Call
from bot.table.model import Person
from bot.table.place import Place
from bot.ui.kit import ids

USER_INSTALL = 1
ALERT_ACTIONS = (":hand", ":back")


@dataclass(frozen=True)
class Picked:
    """A user or a role, as a menu of them gave it."""

    id: int
    name: str
    bot: bool = False
    mentionable: bool = True
    username: str = ""

    @property
    def person(self) -> Person:
        return Person(self.id, self.name, self.username)


@dataclass(frozen=True)
class Request:
    """One command or press: who made it, where, on which message, and with what powers."""

    id: int
    token: str
    at: float
    person: Person
    place: Place
    custom_id: str = ""  # empty for a command
    values: tuple[str, ...] = ()  # picked in a menu, or typed in a modal
    answers: dict[str, str] = field(default_factory=dict)  # of a modal, by field; "" where it was left empty
    picked: tuple[Picked, ...] = ()  # in a menu of users or of roles
    message: int | None = None
    private: bool = False  # the pressed message is seen by this person alone
    moderator: bool = False
    manager: bool = False
    runs_events: bool = False
    permissions: ChannelPermissions = field(default_factory=ChannelPermissions)
    on_table: bool = False  # the pressed message is a public lobby or table
    on_alert: bool = False
    on_panel: bool = False  # it is a private panel, whether or not the bot still keeps it up to date
    on_picture: bool = False  # it has a picture at its top level, as a view may
    on_event: bool = False  # it is an event's public one, or a copy of it
    app_language: str | None = None  # of their Discord app, if we have it
    call: Call = field(default_factory=partial(Call, ""))

    @property
    def value(self) -> str:
        """The one thing that was picked or typed, if any."""
        return self.values[0] if self.values else ""

    @property
    def may_attach(self) -> bool:
        return self.permissions.may_attach

    def __repr__(self) -> str:
        return f"Request({self.id})"  # the token and the card must not reach a log

    @staticmethod
    def of(interaction: discord.Interaction[Any], now: float) -> "Request":
        data, message = cast(dict[str, Any], interaction.data or {}), interaction.message
        user, theirs, place = interaction.user, interaction.permissions, _place(interaction)
        made_for = message and message.interaction_metadata and message.interaction_metadata.user.id
        answers = _answers(data.get("components", []))
        return Request(
            id=interaction.id,
            token=interaction.token,
            at=now,
            person=as_person(user),
            place=place,
            custom_id=data.get("custom_id", ""),
            call=Call.of_button(data.get("custom_id", "")),
            values=tuple(data.get("values") or answers.values()),
            answers=answers,
            picked=_picked(data),
            message=message.id if message else None,
            private=bool(
                message and (place.private or message.flags.ephemeral) and made_for in (None, user.id)
            ),
            moderator=theirs.manage_messages or theirs.administrator,
            manager=theirs.manage_guild or theirs.administrator,
            runs_events=theirs.manage_events,
            app_language=of_discord(interaction.locale.value),
            permissions=_permissions(interaction, place),
            on_table=bool(message and not (place.private or message.flags.ephemeral) and _is_table(message)),
            on_alert=bool(message and message.content and data.get("custom_id", "").endswith(ALERT_ACTIONS)),
            on_panel=bool(
                message
                and message.components
                and getattr(message.components[0], "id", None) == ids.PANEL_MARK
            ),
            on_picture=bool(
                message
                and any(part.type is discord.ComponentType.media_gallery for part in message.components)
            ),
            on_event=bool(
                message and not message.flags.ephemeral and _is_event(message, data.get("custom_id", ""))
            ),
        )


def storable(name: str) -> str:
    """Drops what a database cannot store: lone surrogates and NUL."""
    return name.encode(errors="ignore").decode().replace("\0", "")


def as_person(user: discord.User | discord.Member) -> Person:
    return Person(user.id, storable(user.display_name), storable(user.name))


def person_of(user: dict[str, Any], member: dict[str, Any]) -> Person:
    name = member.get("nick") or user.get("global_name") or user["username"]
    return Person(int(user["id"]), storable(name), storable(user["username"]))


def _picked(data: dict[str, Any]) -> tuple[Picked, ...]:
    users, members, roles = (data.get("resolved", {}).get(sort, {}) for sort in ("users", "members", "roles"))
    picked = []
    for value in data.get("values") or ():
        if user := users.get(value):
            one = person_of(user, members.get(value, {}))
            picked.append(Picked(one.id, one.name, bot=user.get("bot", False), username=one.username))
        elif role := roles.get(value):
            picked.append(
                Picked(int(value), storable(role["name"]), mentionable=role.get("mentionable", False))
            )
    return tuple(picked)


def _permissions(interaction: discord.Interaction[Any], place: Place) -> ChannelPermissions:
    ours, channel = interaction.app_permissions, interaction.channel
    may_attach = ours.attach_files or ours.administrator
    if place.server is None:
        return ChannelPermissions(may_attach=may_attach)
    if place.tokens_only:
        theirs = interaction.permissions
        return ChannelPermissions(
            may_attach=may_attach, may_post=theirs.use_external_apps or theirs.administrator
        )
    send = "send_messages_in_threads" if isinstance(channel, discord.Thread) else "send_messages"
    needed = () if ours.administrator else ("view_channel", send)
    server = interaction.client.get_guild(place.server)
    if server is None:
        hurdle = "invitation"
    elif isinstance(channel, discord.Thread) and channel.is_private():
        hurdle = "thread"
    else:
        hurdle = "connect" if isinstance(channel, discord.channel.VocalGuildChannel) else "view_channel"
    known = bool(server and server.get_channel_or_thread(interaction.channel_id or 0))
    missing = tuple(name for name in needed if not getattr(ours, name))
    return ChannelPermissions(missing, may_attach, hurdle, ours.value, known)


def _is_table(message: discord.Message) -> bool:
    """Only a lobby or a table has **My hand** inside a container: a result lacks one, an alert the other."""
    boxes = [part for part in message.components if isinstance(part, discord.Container)]
    rows = [part for box in boxes for part in box.children if isinstance(part, discord.ActionRow)]
    return any((one.custom_id or "").endswith(":hand") for row in rows for one in row.children)


def _is_event(message: discord.Message, custom_id: str) -> bool:
    """An event's public message is the only one whose container ends with the event's number."""
    if (pressed := ids.parse_event(custom_id)) is None:
        return False
    feet = [part.children[-1] for part in message.components if isinstance(part, discord.Container)]
    return any(isinstance(one, discord.TextDisplay) and f"`{pressed[0]}`" in one.content for one in feet)


def _place(interaction: discord.Interaction[Any]) -> Place:
    channel = interaction.channel_id or 0
    if interaction.guild_id:
        # A private name: `is_user_integration` is true only for whoever installed it, not for others who
        # press, and `is_guild_integration` is false whenever the server's id is not given as the owner.
        installed_by_user = interaction._integration_owners.keys() == {USER_INSTALL}
        return Place.in_server(interaction.guild_id, channel, tokens_only=installed_by_user)
    # Unless Discord says that it is the bot's own DM, others may be reading.
    return Place.bot_dm(channel) if interaction.context.dm_channel else Place.shared_dm(channel)


def _answers(components: list[dict[str, Any]]) -> dict[str, str]:
    """A modal's text field has a `value`, and its menu has `values`."""
    inputs = [one for part in components for one in part.get("components") or [part.get("component", {})]]
    return {
        one["custom_id"]: one.get("value") or next(iter(one.get("values") or ()), "")
        for one in inputs
        if "custom_id" in one
    }
