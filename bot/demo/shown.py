"""Turns messages and channels into the JSON that the demo's page draws."""

import base64
import io
from contextlib import suppress

from PIL import Image

from bot.demo.club import Club, DemoPlayer
from bot.demo.simulation import payloads
from bot.demo.simulation.world import COMMAND, EPHEMERAL, EPOCH_MS, LOADING, Json, Message, Upload
from bot.demo.words import languages


def surroundings(club: Club, person: DemoPlayer) -> Json:
    people = [
        {
            "id": str(one.user.id),
            "name": one.user.name,
            "address": "/" if one is club.guest else f"/{one.address}",
        }
        for one in club.people.values()
    ]
    return {
        "me": str(person.user.id),
        "people": people,
        "bot": payloads.BOT["username"],
        "channel": str(club.channel.id),
        "roles": [{"id": str(role.id), "name": role.name} for role in club.roles],
        "group": str(club.group.id),
        "dm": str(person.user.dm.id),
        "emojis": list(club.discord.api.emojis),
        "languages": languages(),
    }


def message(sent: Message) -> Json:
    cause = sent.cause
    command = cause.data if cause and cause.kind == COMMAND and cause.original is sent else None
    return {
        "id": str(sent.id),
        "channel": str(sent.channel.id),
        "at": (sent.id >> 22) + EPOCH_MS,
        "ephemeral": bool(sent.flags & EPHEMERAL),
        "loading": bool(sent.flags & LOADING),
        "answers": cause and str(cause.user.id),
        "command": command and f"/{command['name']} {command['options'][0]['name']}",
        "pinged": [str(one.id) for one in sent.pinged if not isinstance(one, str)],
        "content": sent.content,
        "components": sent.components,
        "files": list(map(_file, sent.files.values())),
    }


def _file(upload: Upload) -> Json:
    """A file travels inside its message, so a picture is never late for its text, or already replaced."""
    kind, shape = "application/octet-stream", {}
    with suppress(OSError), Image.open(io.BytesIO(upload.data), formats=["PNG"]) as picture:
        kind, shape = "image/png", {"width": picture.width, "height": picture.height}
    url = f"data:{kind};base64,{base64.b64encode(upload.data).decode()}"
    return {"name": upload.name, "size": len(upload.data), "url": url, **shape}
