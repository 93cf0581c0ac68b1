"""The simulated Discord's HTTP routes."""

import base64
import re
import time
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from bot.demo.simulation import content, mentions, modals, payloads, roles, threads
from bot.demo.simulation.commands import check, checked_choices
from bot.demo.simulation.gateway import Gateway
from bot.demo.simulation.world import (
    AUTOCOMPLETE,
    CHOICES,
    DEFERRED_REPLY,
    DEFERRED_UPDATE,
    EPHEMERAL,
    LOADING,
    MODAL,
    REPLY,
    SILENT,
    SUBMISSION,
    UPDATE,
    USER_INSTALL,
    Channel,
    Guild,
    Interaction,
    Json,
    Message,
    Rejected,
    Upload,
    User,
    Violation,
    snowflake,
)

TOKEN_LIFE = 15 * 60
NONCE_LIFE = 5 * 60
FOLLOW_UPS = 5  # for each interaction that only a user's install serves
SLASH_COMMAND, ENTRY_POINT = 1, 4  # types of command; the second launches an Activity


class Call(NamedTuple):
    body: Any
    files: dict[str, Upload]
    query: Mapping[str, str]


class Route(NamedTuple):
    """One HTTP route, and the function that serves it."""

    method: str
    path: str
    act: Callable[..., object]  # takes the call and the path's parts, and gives the answer's JSON or None
    as_bot: bool = True  # it needs the bot's token; the others have an interaction's in their path


class Api:
    """Holds the simulated Discord's state, and carries out each HTTP request on it."""

    def __init__(self, gateway: Gateway) -> None:
        self.application = dict(payloads.APPLICATION)
        self.users = gateway.users
        self.channels: dict[int, Channel] = {}
        self.interactions: dict[str, Interaction] = {}
        self.commands: list[Json] = []
        self.emojis: dict[str, Json] = {}
        self.emoji_images: dict[str, bytes] = {}
        self.trespasses: list[Channel | Guild] = []  # where the bot's own routes were tried and cannot work
        self._gateway = gateway
        self._nonces: dict[str, tuple[float, Message]] = {}

    def allow_user_installs(self, allowed: bool) -> None:
        self.application["integration_types_config"] = {"0": {}, "1": {}} if allowed else {"0": {}}

    def enable_activities(self) -> None:
        launch = {"name": "launch", "description": "Launch an activity", "type": ENTRY_POINT, "handler": 2}
        self._sync(Call([*self.commands, launch], {}, {}))

    def routes(self) -> list[Route]:
        webhook, messages = "/webhooks/{_}/{token}", "/channels/{channel}/messages"
        application = "/applications/{_}"
        return [
            Route("POST", "/interactions/{_}/{token}/callback", self._answer, as_bot=False),
            Route("POST", webhook, self._follow_up, as_bot=False),
            Route("GET", webhook + "/messages/{message}", self._get_by_token, as_bot=False),
            Route("PATCH", webhook + "/messages/{message}", self._edit_by_token, as_bot=False),
            Route("DELETE", webhook + "/messages/{message}", self._delete_by_token, as_bot=False),
            Route("GET", "/channels/{channel}", self._get_channel),
            Route("PATCH", "/channels/{channel}", self._amend_thread),
            Route("DELETE", "/channels/{channel}", self._delete_thread),
            Route("POST", "/channels/{channel}/threads", self._start_thread),
            Route("POST", messages + "/{message}/threads", self._start_thread),
            Route("GET", messages, self._history),
            Route("GET", messages + "/{message}", self._get_in_channel),
            Route("POST", messages, self._send),
            Route("PATCH", messages + "/{message}", self._edit_in_channel),
            Route("DELETE", messages + "/{message}", self._delete_in_channel),
            Route("GET", "/guilds/{guild}/threads/active", self._active_threads),
            Route("GET", "/guilds/{guild}/members/{user}", self._get_member),
            Route("PUT", "/guilds/{guild}/members/{user}/roles/{role}", self._give_role),
            Route("DELETE", "/guilds/{guild}/members/{user}/roles/{role}", self._take_role),
            Route("POST", "/users/@me/channels", self._open_dm),
            Route("GET", application + "/commands", lambda _: self.commands),
            Route("PUT", application + "/commands", self._sync),
            Route("GET", application + "/emojis", lambda _: {"items": list(self.emojis.values())}),
            Route("POST", application + "/emojis", self._upload_emoji),
            Route("GET", "/users/@me", lambda _: payloads.BOT),
            Route("GET", "/oauth2/applications/@me", lambda _: self.application),
            Route("GET", "/applications/@me", lambda _: self.application),
            Route("GET", "/gateway/bot", self._gateway_bot),
        ]

    def _answer(self, call: Call, token: str) -> Json | None:
        event = self.interactions.get(token)
        if event and event.answer_type:
            raise Rejected(400, 40060, "Interaction has already been acknowledged.")
        if event is None or event.closed.is_set():
            raise Rejected(404, 10062, "Unknown interaction")
        kind, data = call.body["type"], call._replace(body=call.body.get("data") or {})
        if (kind == CHOICES) != (event.kind == AUTOCOMPLETE):
            raise Violation(f"an answer of type {kind} to an interaction of type {event.kind}")
        if kind == CHOICES:
            event.choices = checked_choices(data.body.get("choices") or [])
        elif kind in (DEFERRED_UPDATE, UPDATE) and event.source:
            event.original = self._edit(event.source, data) if kind == UPDATE else event.source
        elif kind in (REPLY, DEFERRED_REPLY):
            event.original = self._reply(event, data, loading=kind == DEFERRED_REPLY)
        elif kind == MODAL and event.kind != SUBMISSION:
            event.modal = modals.checked(data.body)
        else:
            raise Violation(f"an answer of type {kind}")
        event.answer_type, event.answered = kind, time.monotonic()
        event.closed.set()
        if call.query.get("with_response", "").lower() not in ("1", "true"):
            return None
        about = {"id": str(event.id), "type": event.kind}
        if event.original is None:
            return {"interaction": about, "resource": {"type": kind}}
        about |= {
            "response_message_id": str(event.original.id),
            "response_message_loading": kind == DEFERRED_REPLY,
            "response_message_ephemeral": bool(event.original.flags & EPHEMERAL),
        }
        shown = {"message": payloads.message(event.original)} if kind in (REPLY, UPDATE) else {}
        return {"interaction": about, "resource": {"type": kind, **shown}}

    def _follow_up(self, call: Call, token: str) -> Json:
        event = self._live(token)
        if event.original and event.original.flags & LOADING:
            return payloads.message(self._edit(event.original, call))
        if event.by_user_install and event.follow_ups >= FOLLOW_UPS:
            raise Rejected(400, 40094, "This interaction has hit the maximum number of follow up messages")
        message = self._reply(event, call)
        event.follow_ups += 1
        return payloads.message(message)

    def _get_by_token(self, _: Call, token: str, message: str) -> Json:
        return payloads.message(self._held(token, message))

    def _edit_by_token(self, call: Call, token: str, message: str) -> Json:
        return payloads.message(self._edit(self._held(token, message), call))

    def _delete_by_token(self, _: Call, token: str, message: str) -> None:
        delete(self._held(token, message))

    def _get_channel(self, _: Call, channel: str) -> Json:
        return payloads.channel(self._reachable(channel))

    def _start_thread(self, call: Call, channel: str, message: str = "") -> Json:
        source = self._posted(channel, message) if message else None
        thread = threads.start(self._reachable(channel), call.body, source)
        self.channels[thread.id], shown = thread, payloads.channel(thread)
        self._gateway.dispatch(thread.guild, "THREAD_CREATE", shown | {"newly_created": True})
        return shown

    def _amend_thread(self, call: Call, channel: str) -> Json:
        threads.amend(thread := self._reachable(channel), call.body)
        self._gateway.dispatch(thread.guild, "THREAD_UPDATE", shown := payloads.channel(thread))
        return shown

    def _delete_thread(self, _: Call, channel: str) -> Json:
        thread = self._reachable(channel)
        if not (thread.parent and thread.guild and thread.guild.manages_threads):
            raise Rejected(403, 50013, "Missing Permissions")
        del self.channels[thread.id]
        thread.guild.channels.remove(thread)
        self._gateway.dispatch(thread.guild, "THREAD_DELETE", shown := payloads.channel(thread))
        return shown

    def _send(self, call: Call, channel: str) -> Json:
        place, nonce = self._reachable(channel), str(call.body.get("nonce") or "")
        _hiccup(place.recipient)
        if place.recipient and not place.recipient.dms_open:
            raise Rejected(403, 50007, "Cannot send messages to this user")
        if place.recipient and not place.recipient.shares_server:
            raise Rejected(403, 50278, "Cannot send messages to this user due to having no mutual guilds")
        if len(nonce) > 25:
            raise Violation("a nonce over 25 characters")
        if call.body.get("enforce_nonce") and nonce in self._nonces:
            sent, message = self._nonces[nonce]
            if time.monotonic() - sent < NONCE_LIFE:
                return payloads.message(message)
        message = self._post(Message(place, place.recipient, 0), call)
        if nonce:
            self._nonces[nonce] = (time.monotonic(), message)
        return payloads.message(message)

    def _history(self, call: Call, channel: str) -> list[Json]:
        """The newest first, also of those that follow `after`."""
        limit, after = int(call.query.get("limit", 50)), call.query.get("after")
        if not 1 <= limit <= 100:
            raise Violation("a limit outside 1 to 100")
        place = self._reachable(channel)
        messages = place.messages if not place.guild or place.guild.shows_history else {}
        public = [messages[one] for one in sorted(messages) if not messages[one].flags & EPHEMERAL]
        found = [one for one in public if one.id > int(after)][:limit] if after else public[-limit:]
        return [payloads.message(one) for one in reversed(found)]

    def _get_in_channel(self, _: Call, channel: str, message: str) -> Json:
        if (guild := self._reachable(channel).guild) and not guild.shows_history:
            raise Rejected(403, 50001, "Missing Access")
        return payloads.message(self._posted(channel, message))

    def _edit_in_channel(self, call: Call, channel: str, message: str) -> Json:
        return payloads.message(self._edit(self._posted(channel, message), call))

    def _delete_in_channel(self, _: Call, channel: str, message: str) -> None:
        delete(self._posted(channel, message))

    def _active_threads(self, _: Call, guild: str) -> Json:
        return {"threads": payloads.guild(self._joined(guild))["threads"], "members": []}

    def _get_member(self, _: Call, guild: str, user: str) -> Json:
        server = self._joined(guild)
        if user == payloads.BOT["id"]:
            return payloads.bot_in(server)
        if (person := self.users.get(int(user))) is None:
            raise Rejected(404, 10013, "Unknown User")
        if not server.admits(person):
            raise Rejected(404, 10007, "Unknown Member")
        return payloads.member(server, person)

    def _give_role(self, call: Call, guild: str, user: str, role: str, *, give: bool = True) -> None:
        self._get_member(call, guild, user)
        roles.move(self._joined(guild), self.users[int(user)], int(role), give=give)

    def _take_role(self, call: Call, guild: str, user: str, role: str) -> None:
        self._give_role(call, guild, user, role, give=False)

    def _open_dm(self, call: Call) -> Json:
        if (user := self.users.get(int(call.body["recipient_id"]))) is None:
            raise Rejected(400, 50033, "Invalid Recipient(s)")
        _hiccup(user)
        return payloads.channel(user.dm)

    def _sync(self, call: Call) -> list[Json]:
        for command in call.body:
            check(command)
        if _has_entry_point(self.commands) and not _has_entry_point(call.body):
            raise Rejected(400, 50240, "The Entry Point command cannot be removed in a bulk update")
        owner = {"application_id": str(payloads.APPLICATION_ID), "version": "1"}
        installs = list(map(int, self.application["integration_types_config"]))
        ids = {(one["type"], one["name"]): one["id"] for one in self.commands}  # a command keeps its id
        typed = ({"type": SLASH_COMMAND, **one} for one in call.body)
        commands = [
            {
                **one,
                **owner,
                "id": ids.get((one["type"], one["name"])) or str(snowflake()),
                "integration_types": one.get("integration_types") or installs,
            }
            for one in typed
        ]
        if USER_INSTALL not in installs and any(USER_INSTALL in one["integration_types"] for one in commands):
            raise Rejected(400, 50035, "Invalid Form Body: the application does not allow user installs")
        self.commands = commands
        return self.commands

    def _upload_emoji(self, call: Call) -> Json:
        name, image = call.body["name"], base64.b64decode(call.body["image"].partition(";base64,")[2])
        if not re.fullmatch(r"\w{2,32}", name, re.ASCII) or not 0 < len(image) <= 256 << 10:
            raise Violation("an emoji's name or image")
        if any(emoji["name"] == name for emoji in self.emojis.values()):
            raise Rejected(400, 50035, "The emoji's name is taken")  # as after a lost answer
        return self.add_emoji(name, image)

    def add_emoji(self, name: str, image: bytes) -> Json:
        emoji: Json = {"id": str(snowflake()), "name": name, "animated": False, "available": True}
        self.emojis[emoji["id"]], self.emoji_images[emoji["id"]] = emoji, image
        return emoji

    def _gateway_bot(self, _: Call) -> Json:
        left, at_once = 1000 - self._gateway.logins, self._gateway.max_concurrency
        limit = {"total": 1000, "remaining": left, "reset_after": 86_400_000, "max_concurrency": at_once}
        return {"url": self._gateway.url, "shards": self._gateway.shards, "session_start_limit": limit}

    def _live(self, token: str) -> Interaction:
        event = self.interactions.get(token)
        if event is None or time.monotonic() - event.created > TOKEN_LIFE:
            raise Rejected(401, 50027, "Invalid Webhook Token")
        if event.answer_type is None:
            raise Rejected(404, 10015, "Unknown Webhook")
        if event.channel.guild and not event.channel.guild.has_commands and USER_INSTALL not in event.owners:
            raise Rejected(403, 50001, "Missing Access")
        return event

    def _held(self, token: str, message: str) -> Message:
        event = self._live(token)
        for held in (event.original, *event.replies):
            if held and message in ("@original", str(held.id)):
                if event.created < held.tokens_from:
                    raise Rejected(401, 50027, "Invalid Webhook Token")
                return _existing(held)
        return _existing(None)

    def _joined(self, guild: str) -> Guild:
        server = next((one for one in self._gateway.guilds if one.id == int(guild)), None)
        if server is None or not server.has_bot:
            self.trespasses += [server] if server else []
            raise Rejected(404, 10004, "Unknown Guild")
        return server

    def _reachable(self, channel: str) -> Channel:
        if (place := self.channels.get(int(channel))) is None:
            raise Rejected(404, 10003, "Unknown Channel")
        if not (place.guild.has_bot and place.admits_bot if place.guild else place.recipient):
            self.trespasses.append(place)
            raise Rejected(403, 50001, "Missing Access")
        return place

    def _posted(self, channel: str, message: str) -> Message:
        found = self._reachable(channel).messages.get(int(message))
        return _existing(None if found and found.flags & EPHEMERAL else found)

    def _reply(self, event: Interaction, call: Call, *, loading: bool = False) -> Message:
        flags = (call.body.get("flags") or 0) & EPHEMERAL
        if event.by_user_install and event.channel.guild and not event.channel.guild.external_apps:
            flags = EPHEMERAL
        message = Message(event.channel, event.user if flags else event.channel.recipient, flags, event)
        if loading:
            message.flags |= LOADING
            event.channel.messages[message.id] = message
        else:
            self._post(message, call)
        event.replies.append(message)
        return message

    def _post(self, message: Message, call: Call) -> Message:
        if message.channel.locked:
            raise Rejected(403, 160005, "Thread is locked")
        allowed = mentions.allowed(call.body, by_token=message.cause is not None)
        self._write(message, call)
        message.flags |= (call.body.get("flags") or 0) & SILENT
        message.pinged = mentions.pinged(message, allowed, self.users)
        if not message.flags & EPHEMERAL:
            message.channel.archived = False
        message.channel.messages[message.id] = message
        message.channel.announce(message)
        return message

    def _edit(self, message: Message, call: Call) -> Message:
        if _existing(message).channel.archived:
            raise Rejected(400, 50083, "Thread is archived")
        self._write(message, call)
        message.channel.announce(message)
        return message

    def _write(self, message: Message, call: Call) -> None:
        guild = message.channel.guild
        if guild and guild.uploads_limited and call.files:
            raise Rejected(403, 400001, "Access to file uploads has been limited for this guild")
        if guild and guild.picture_refusal and call.files:
            raise Rejected(*guild.picture_refusal, "The file was refused")
        if guild and any(word in content.wording(call.body) for word in guild.blocked_words):
            raise Rejected(400, 200000, "Message was blocked by automatic moderation")
        content.write(message, call.body, call.files, self.emojis)


def delete(message: Message) -> None:
    del message.channel.messages[message.id]
    message.channel.announce(message)


def _has_entry_point(commands: list[Json]) -> bool:
    return any(one.get("type") == ENTRY_POINT for one in commands)


def _hiccup(user: User | None) -> None:
    if user and user.dm_hiccups:
        user.dm_hiccups -= 1
        raise Rejected(403, 50001, "Missing Access")


def _existing(message: Message | None) -> Message:
    if message is None or message.deleted:
        raise Rejected(404, 10008, "Unknown Message")
    return message
