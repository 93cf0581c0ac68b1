"""The JSON that Discord sends for each thing in the world."""

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from typing import TypeAlias

from bot.demo.simulation.content import CHANNEL_SELECT, ROLE_SELECT, STRING_SELECT, USER_SELECT
from bot.demo.simulation.world import Channel, Guild, Interaction, Json, Message, Role, User

Option: TypeAlias = str | int | bool | User | Role
Choice: TypeAlias = str | User | Role | Channel

APPLICATION_ID = 1_100_000_000_000_000_001
LONG_AGO = "2024-01-01T00:00:00+00:00"
# View Channel, Send Messages, Attach Files, Send Messages in Threads.
PERMISSIONS = str(1 << 10 | 1 << 11 | 1 << 15 | 1 << 38)
_READ_HISTORY = 1 << 16
_MODERATION = 1 << 5 | 1 << 13  # Manage Server, Manage Messages
_VIEW_CHANNEL, _MANAGE_EVENTS, _CREATE_PUBLIC_THREADS = 1 << 10, 1 << 33, 1 << 35
_EMBED_AND_ATTACH, _MENTION_EVERYONE, _EXTERNAL_EMOJI, _EXTERNAL_APPS = 3 << 14, 1 << 17, 1 << 18, 1 << 50

BOT = {"id": str(APPLICATION_ID), "username": "Hokm", "discriminator": "0", "avatar": None, "bot": True}
APPLICATION: Json = {
    "id": str(APPLICATION_ID),
    "name": "Hokm",
    "description": "",
    "icon": None,
    "bot_public": True,
    "bot_require_code_grant": False,
    "owner": {"id": "1", "username": "operator", "discriminator": "0", "avatar": None},
    "verify_key": "",
    "flags": 0,
    "integration_types_config": {"0": {}, "1": {}},
}
_MEMBER = {"roles": [], "joined_at": LONG_AGO, "flags": 0, "deaf": False, "mute": False}


def user(person: User) -> Json:
    names = {"username": f"user{person.id}", "global_name": person.name}
    return {"id": str(person.id), "discriminator": "0", "avatar": None, **names}


def channel(place: Channel) -> Json:
    if place.recipient:
        return {"id": str(place.id), "type": 1, "recipients": [user(place.recipient)]}
    if place.guild is None:  # Discord does not promise to tell an app who is in it
        sort: Json = {"type": 3, "name": None, "icon": None, "owner_id": "1"} if place.group else {"type": 1}
        return {"id": str(place.id), **sort}
    common = {"id": str(place.id), "guild_id": str(place.guild.id), "name": place.name}
    if place.parent is None:
        text = {"type": 5 if place.announcements else 0}
        sort = {"type": 2, "bitrate": 64_000, "user_limit": 0} if place.voice else text
        denial = {"id": str(place.guild.id), "type": 0, "allow": "0", "deny": str(_VIEW_CHANNEL)}
        hidden = {"name": "___hidden___", "permission_overwrites": [denial]} if place.hidden else {}
        public = (one.id for one in reversed(place.messages.values()) if one.viewer is None)
        last = {"last_message_id": next(map(str, public), None)}
        return {**common, **sort, **last, "position": 0, "permission_overwrites": [], **hidden}
    return {
        **common,
        "type": 12 if place.private else 10 if place.parent.announcements else 11,
        "parent_id": str(place.parent.id),
        "owner_id": BOT["id"] if place.by_bot else "1",
        "message_count": len(place.messages),
        "member_count": 1,
        "thread_metadata": {
            "archived": place.archived,
            "locked": place.locked,
            "auto_archive_duration": 60,
            "archive_timestamp": LONG_AGO,
        },
    }


def role(one: Role) -> Json:
    looks = {"color": 0, "colors": {"primary_color": 0}, "hoist": False, "flags": 0}
    about = {"id": str(one.id), "name": one.name, "mentionable": one.mentionable}
    return {
        **about,
        **looks,
        "permissions": str(one.permissions),
        "position": one.position,
        "managed": one.managed,
    }


def guild(server: Guild) -> Json:
    return {
        "id": str(server.id),
        "name": "Card club",
        "unavailable": False,
        "owner_id": "1",
        "system_channel_id": server.system_channel and str(server.system_channel.id),
        "member_count": 1,
        "roles": [
            {"id": str(server.id), "name": "@everyone", "permissions": str(_everyones(server))},
            *map(role, server.roles),
        ],
        "members": [bot_in(server)],
        "channels": [channel(place) for place in server.channels if not place.parent],
        "threads": [
            channel(place)
            for place in server.channels
            if place.parent and place.admits_bot and not place.archived
        ],
    }


def bot_in(server: Guild) -> Json:
    joined = datetime.fromtimestamp(server.joined_at, UTC).isoformat() if server.joined_at else LONG_AGO
    roles = [str(one.id) for one in server.roles if one.of_bot]
    return {**_MEMBER, "user": BOT, "roles": roles, "joined_at": joined}


def message(sent: Message) -> Json:
    return {
        "id": str(sent.id),
        "channel_id": str(sent.channel.id),
        "type": 0,
        "author": APPLICATION["owner"] if sent.by_person else BOT,
        "content": sent.content,
        "flags": sent.flags,
        "components": sent.components,
        # Discord leaves out the files that a component shows, which in this bot is all of a V2 message's.
        "attachments": [] if sent.has_picture else sent.attachments,
        "embeds": [],
        "mentions": [],
        "mention_roles": [],
        "mention_everyone": False,
        "pinned": sent.pinned,
        "tts": False,
        "timestamp": LONG_AGO,
        "edited_timestamp": None,
        **({"interaction_metadata": _metadata(sent.cause)} if sent.cause else {}),
    }


def _metadata(event: Interaction) -> Json:
    about = {"id": str(event.id), "type": event.kind}
    return {**about, "user": user(event.user), "authorizing_integration_owners": _owners(event)}


def _owners(event: Interaction) -> Json:
    return {str(kind): str(owner) for kind, owner in event.owners.items()}


def _app_permissions(event: Interaction) -> str:
    if event.channel.guild is None:
        return str(
            _EMBED_AND_ATTACH | _MENTION_EVERYONE | (_EXTERNAL_EMOJI if event.channel.recipient else 0)
        )
    # What an app has in a server without it is not documented, so here it has little.
    return str(_EMBED_AND_ATTACH) if event.by_user_install else str(_everyones(event.channel.guild))


def _everyones(server: Guild) -> int:
    history = _READ_HISTORY if server.shows_history else 0
    return int(PERMISSIONS) | history | (_CREATE_PUBLIC_THREADS if server.allows_threads else 0)


def interaction(event: Interaction) -> Json:
    payload: Json = {
        "id": str(event.id),
        "application_id": str(APPLICATION_ID),
        "type": event.kind,
        "token": event.token,
        "version": 1,
        "data": event.data,
        "channel_id": str(event.channel.id),
        "channel": channel(event.channel),
        "context": event.channel.context,
        "authorizing_integration_owners": _owners(event),
        "app_permissions": _app_permissions(event),
        "attachment_size_limit": 10 << 20,
        "locale": event.user.locale,
        "entitlements": [],
    }
    if event.source:
        payload["message"] = message(event.source)
    if (server := event.channel.guild) is None:
        return {**payload, "user": user(event.user)}
    return {
        **payload,
        "guild_id": str(server.id),
        "guild": {"id": str(server.id), "locale": "en-US", "features": []},
        "guild_locale": "en-US",
        "member": {**_member(server, event.user), **member(server, event.user)},
    }


def member(server: Guild, person: User) -> Json:
    held = [str(one.id) for one in server.held.get(person, ())]
    return {**_MEMBER, "nick": server.nicks.get(person), "user": user(person), "roles": held}


def _member(server: Guild, person: User) -> Json:
    more = (_MODERATION if person.moderator else 0) | (_EXTERNAL_APPS if server.external_apps else 0)
    more |= _MANAGE_EVENTS if person.organiser else 0
    return {**_MEMBER, "nick": server.nicks.get(person), "permissions": str(_everyones(server) | more)}


def _resolved(values: Sequence[Option | Choice], server: Guild | None) -> Json:
    people = [value for value in values if isinstance(value, User)]
    found = {
        "users": {str(one.id): user(one) for one in people},
        "members": {str(one.id): _member(server, one) for one in people if server and server.admits(one)},
        "roles": {str(one.id): role(one) for one in values if isinstance(one, Role)},
        "channels": {str(one.id): channel(one) for one in values if isinstance(one, Channel)},
    }
    return {"resolved": {kind: some for kind, some in found.items() if some}} if any(found.values()) else {}


def choice(custom_id: str, kind: int | None, values: Sequence[Choice], server: Guild | None) -> Json:
    """The data of a select. Its `kind` is unknown if it has left its message."""
    kinds = {str: STRING_SELECT, User: USER_SELECT, Role: ROLE_SELECT, Channel: CHANNEL_SELECT}
    return {
        "component_type": kind or kinds[type(values[0]) if values else str],
        "custom_id": custom_id,
        "values": [value if isinstance(value, str) else str(value.id) for value in values],
        **_resolved(values, server),
    }


def command(name: str, options: Mapping[str, Option], server: Guild | None) -> Json:
    """The data of `/hokm NAME`."""
    types = {str: 3, int: 4, bool: 5, User: 6, Role: 8}
    given = [
        {
            "name": key,
            "type": types[type(value)],
            "value": str(value.id) if isinstance(value, User | Role) else value,
        }
        for key, value in options.items()
    ]
    data = {"name": "hokm", "type": 1, "options": [{"name": name, "type": 1, "options": given}]}
    return data | _resolved(list(options.values()), server)


def typing(name: str, option: str, typed: str) -> Json:
    """The data of `/hokm NAME` while that option is being typed."""
    data = command(name, {option: typed}, None)
    data["options"][0]["options"][0]["focused"] = True
    return data
