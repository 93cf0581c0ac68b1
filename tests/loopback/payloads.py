"""The JSON that Discord sends for each thing in the world."""

from tests.loopback.world import Channel, Guild, Interaction, Message, User

APPLICATION_ID = 1_100_000_000_000_000_001
LONG_AGO = "2024-01-01T00:00:00+00:00"
# View Channel, Send Messages, Attach Files, Send Messages in Threads.
PERMISSIONS = str(1 << 10 | 1 << 11 | 1 << 15 | 1 << 38)

BOT = {"id": str(APPLICATION_ID), "username": "Hokm", "discriminator": "0", "avatar": None, "bot": True}
APPLICATION = {
    "id": str(APPLICATION_ID),
    "name": "Hokm",
    "description": "",
    "icon": None,
    "bot_public": True,
    "bot_require_code_grant": False,
    "owner": {"id": "1", "username": "operator", "discriminator": "0", "avatar": None},
    "verify_key": "",
    "flags": 0,
}
_MEMBER = {"roles": [], "joined_at": LONG_AGO, "flags": 0, "deaf": False, "mute": False}


def user(person: User) -> dict:
    names = {"username": f"user{person.id}", "global_name": person.name}
    return {"id": str(person.id), "discriminator": "0", "avatar": None, **names}


def channel(place: Channel) -> dict:
    if place.recipient:
        return {"id": str(place.id), "type": 1, "recipients": [user(place.recipient)]}
    common = {"id": str(place.id), "guild_id": str(place.guild.id), "name": "hokm"}
    if place.parent is None:
        return {**common, "type": 0, "position": 0, "permission_overwrites": []}
    return {
        **common,
        "type": 11,
        "parent_id": str(place.parent.id),
        "owner_id": "1",
        "message_count": len(place.messages),
        "member_count": 1,
        "thread_metadata": {
            "archived": place.archived,
            "locked": place.locked,
            "auto_archive_duration": 60,
            "archive_timestamp": LONG_AGO,
        },
    }


def guild(server: Guild) -> dict:
    return {
        "id": str(server.id),
        "name": "Card club",
        "unavailable": False,
        "owner_id": "1",
        "member_count": 1,
        "roles": [{"id": str(server.id), "name": "@everyone", "permissions": PERMISSIONS}],
        "members": [{**_MEMBER, "user": BOT}],
        "channels": [channel(place) for place in server.channels if not place.parent],
        "threads": [channel(place) for place in server.channels if place.parent and not place.archived],
    }


def message(sent: Message) -> dict:
    return {
        "id": str(sent.id),
        "channel_id": str(sent.channel.id),
        "type": 0,
        "author": BOT,
        "content": sent.content,
        "flags": sent.flags,
        "components": sent.components,
        "attachments": sent.attachments,
        "embeds": [],
        "mentions": [],
        "mention_roles": [],
        "mention_everyone": False,
        "pinned": False,
        "tts": False,
        "timestamp": LONG_AGO,
        "edited_timestamp": None,
        **({"interaction_metadata": _metadata(sent.cause)} if sent.cause else {}),
    }


def _metadata(event: Interaction) -> dict:
    about = {"id": str(event.id), "type": 3 if event.source else 2}
    return {**about, "user": user(event.user), "authorizing_integration_owners": {}}


def interaction(event: Interaction, data: dict) -> dict:
    payload = {
        "id": str(event.id),
        "application_id": str(APPLICATION_ID),
        "type": 3 if event.source else 2,
        "token": event.token,
        "version": 1,
        "data": data,
        "channel_id": str(event.channel.id),
        "channel": channel(event.channel),
        "app_permissions": PERMISSIONS,
        "attachment_size_limit": 10 << 20,
        "locale": "en-US",
        "entitlements": [],
    }
    if event.source:
        payload["message"] = message(event.source)
    if (server := event.channel.guild) is None:
        return {**payload, "context": 1, "user": user(event.user)}
    return {
        **payload,
        "context": 0,
        "guild_id": str(server.id),
        "guild": {"id": str(server.id), "locale": "en-US", "features": []},
        "guild_locale": "en-US",
        "member": {**_MEMBER, "user": user(event.user), "permissions": PERMISSIONS},
    }


def command(name: str, options: dict) -> dict:
    """The data of `/hokm NAME`."""
    types = {str: 3, int: 4, bool: 5}
    given = [{"name": key, "type": types[type(value)], "value": value} for key, value in options.items()]
    return {"id": "1", "name": "hokm", "type": 1, "options": [{"name": name, "type": 1, "options": given}]}
