"""The requests that the bot makes, through discord.py's two HTTP layers.

Screens are already JSON, so they skip discord.py's views. Those would parse every answer, register
listeners that time out, and drop a press whose button has left its message.
"""

import asyncio
import io
from collections.abc import Awaitable, Collection, Iterator
from contextlib import suppress
from typing import Any, NamedTuple

import aiohttp
import discord
from discord.http import Route
from discord.webhook.async_ import async_context
from pydantic_core import to_json

from bot.delivery.requests.command_mentions import CommandMentions
from bot.delivery.requests.failure import Failed
from bot.table.place import Place
from bot.ui.kit.components import File, Part, Screen

EPHEMERAL, SILENT, COMPONENTS_V2 = 1 << 6, 1 << 12, 1 << 15
ORIGINAL = "@original"
PUBLIC_THREAD = 11
TIMEOUT, GATEWAY_TIMEOUT = 20, 3
UPLOAD = "application/octet-stream"


class Posted(NamedTuple):
    """All that the bot keeps of a message that it has looked up."""

    id: int
    pinned: bool
    buttons: frozenset[str]  # their ids, if the message is the bot's own


class Api:
    """One method for each request. Every failure is raised as `Failed`."""

    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self.command_mentions = CommandMentions()

    def content(self, screen: Screen, *, private: bool = False) -> dict[str, Any]:
        return content(self.command_mentions.linked(screen), private=private)

    def is_in(self, realm: int) -> bool:
        """Whether the realm is a server of this process, with the bot in it."""
        return self._client.get_guild(realm) is not None

    def server(self, server: int) -> discord.Guild | None:
        """What the gateway has told of a server that has the bot."""
        return self._client.get_guild(server)

    def has_lost(self, place: Place) -> bool:
        """Whether that channel has been deleted, or is an archived thread. Only known where the bot is in the server."""
        guild = self._client.get_guild(place.server or 0)
        return bool(guild and not guild.unavailable and guild.get_channel_or_thread(place.channel) is None)

    def may_ping(self, server: int, role: int) -> bool | None:
        """Whether the role is still there, and mentionable. None where the bot is not in the server."""
        guild = self._client.get_guild(server)
        return None if guild is None else bool((found := guild.get_role(role)) and found.mentionable)

    def may_post(self, place: Place) -> bool:
        """Whether that is a text channel, not a thread, in which the bot may write."""
        ours = self._permissions_in(place)
        return ours.view_channel and ours.send_messages

    def may_read_history(self, place: Place) -> bool:
        return self._permissions_in(place).read_message_history

    def is_within(self, place: Place, channel: int) -> bool:
        """Whether the place is that channel, or a thread of it that all of its readers can open."""
        guild = self._client.get_guild(place.server or 0)
        thread = guild.get_thread(place.channel) if guild else None
        parent = thread.parent_id if thread and not thread.is_private() else place.parent
        return channel in (place.channel, parent)

    def is_open_to_readers(self, place: Place, of: Place) -> bool:
        """Whether everyone who can see one channel is sure to see that place too."""
        if self.is_within(place, of.channel):
            return True
        guild = self._client.get_guild(of.server or 0)
        there = guild.get_channel_or_thread(place.parent or place.channel) if guild else None
        if isinstance(there, discord.Thread):
            there = None if there.is_private() else there.parent
        here = guild.get_channel(of.channel) if guild else None
        # Discord hides the real overwrites of a channel that the bot cannot view.
        if not (guild and here and there and guild.me and there.permissions_for(guild.me).view_channel):
            return False
        if getattr(there, "nsfw", False):
            return False
        viewers = _viewers(there)
        open_to_all = there.permissions_for(guild.default_role).view_channel and all(viewers.values())
        return open_to_all or viewers == _viewers(here)

    def knows_viewers(self, place: Place) -> bool:
        """Whether the bot can tell who sees that channel. Discord hides the overwrites of one that the bot cannot see."""
        server = self._client.get_guild(place.server or 0)
        channel = server and server.get_channel_or_thread(place.channel)
        if not (server and server.me and channel):
            return False
        if isinstance(channel, discord.Thread) and (channel.is_private() or channel.parent is None):
            return False
        return channel.permissions_for(server.me).view_channel

    def may_thread(self, place: Place) -> bool:
        """Whether the bot may make a public thread there, and write in it."""
        channel = self._text_channel(place)
        ours = channel.permissions_for(channel.guild.me) if channel and channel.guild.me else None
        return bool(
            ours and ours.view_channel and ours.create_public_threads and ours.send_messages_in_threads
        )

    def thread_ending_in(self, place: Place, words: str) -> int | None:
        """Finds an active thread that the bot has made in that channel, by the end of its name."""
        channel, bot = self._text_channel(place), self._client.user
        ours = (one for one in (channel.threads if channel else ()) if bot and one.owner_id == bot.id)
        return next((one.id for one in ours if one.name.endswith(words)), None)

    def name_of_own_thread(self, place: Place) -> str | None:
        """The name of that place, if it is an active thread that the bot has made."""
        guild, bot = self._client.get_guild(place.server or 0), self._client.user
        thread = guild.get_thread(place.channel) if guild else None
        return thread.name if thread and bot and thread.owner_id == bot.id else None

    async def members(self, server: int, users: Collection[int]) -> list[discord.Member]:
        """Those of up to 99 users who are in the server. It asks through the gateway, outside the request budget."""
        guild, bot = self._client.get_guild(server), self._client.user
        found = []
        if guild and bot:
            with suppress(OSError, aiohttp.ClientError, discord.ConnectionClosed):  # a timeout too
                async with asyncio.timeout(GATEWAY_TIMEOUT):
                    found = await guild.query_members(user_ids=[*users, bot.id], limit=100, cache=False)
        # While it logs in again, discord.py may end a question with no members, not even the bot.
        if bot not in found:
            raise Failed(0, text="the gateway did not answer")
        return found

    # With an interaction's token: outside the request budget.

    async def answer(
        self, interaction: int, token: str, kind: int, data: Any = None, *, report: bool = False
    ) -> Any:
        payload = {"type": kind} if data is None else {"type": kind, "data": data}
        path = "/interactions/{webhook_id}/{webhook_token}/callback"
        route = Route("POST", path, webhook_id=interaction, webhook_token=token)
        return await self._by_token(route, payload=payload, params={"with_response": "1"} if report else None)

    async def follow_up(self, token: str, screen: Screen, *, private: bool) -> int:
        made = await self._webhook("POST", token, "", self.content(screen, private=private), screen.file)
        return int(made["id"])

    async def edit_by_token(self, token: str, message: int | str, screen: Screen) -> int:
        edited = await self._webhook(
            "PATCH", token, f"/messages/{message}", self.content(screen), screen.file
        )
        return int(edited["id"])

    async def delete_by_token(self, token: str, message: int | str) -> None:
        await self._webhook("DELETE", token, f"/messages/{message}")

    # With the bot's token: the caller holds a place in the budget.

    async def send(self, channel: int, screen: Screen, nonce: str) -> int:
        payload = self.content(screen) | {"nonce": nonce, "enforce_nonce": True}
        route = Route("POST", "/channels/{channel_id}/messages", channel_id=channel)
        return int((await self._as_bot(route, **_body(payload, screen.file)))["id"])

    async def edit(self, channel: int, message: int, screen: Screen) -> None:
        await self._as_bot(
            _message_route("PATCH", channel, message), **_body(self.content(screen), screen.file)
        )

    async def delete(self, channel: int, message: int) -> None:
        await self._as_bot(_message_route("DELETE", channel, message))

    async def newest_messages(self, channel: int, count: int) -> list[Posted]:
        """The newest first. It needs Read Message History."""
        route = Route("GET", "/channels/{channel_id}/messages", channel_id=channel)
        return [self._posted(one) for one in await self._as_bot(route, params={"limit": count})]

    async def message(self, channel: int, message: int) -> Posted:
        return self._posted(await self._as_bot(_message_route("GET", channel, message)))

    async def make_thread(self, channel: int, name: str, *, slow: bool) -> int:
        route = Route("POST", "/channels/{channel_id}/threads", channel_id=channel)
        payload = {"name": name, "type": PUBLIC_THREAD, "auto_archive_duration": 3 * 24 * 60 if slow else 60}
        return int((await self._as_bot(route, json=payload))["id"])

    async def rename_thread(self, thread: int, name: str) -> None:
        route = Route("PATCH", "/channels/{channel_id}", channel_id=thread)
        await self._as_bot(route, json={"name": name, "archived": False})

    async def archive_thread(self, thread: int) -> None:
        route = Route("PATCH", "/channels/{channel_id}", channel_id=thread)
        await self._as_bot(route, json={"archived": True})

    async def delete_thread(self, thread: int) -> None:
        """It needs Manage Threads, even for the bot's own."""
        await self._as_bot(Route("DELETE", "/channels/{channel_id}", channel_id=thread))

    async def channel(self, channel: int) -> dict[str, Any]:
        return dict(await self._as_bot(Route("GET", "/channels/{channel_id}", channel_id=channel)))

    async def ask_for_thread_ending_in(self, place: Place, words: str) -> int | None:
        """Like `thread_ending_in`, but asks Discord, as the gateway may not have reported the thread yet."""
        route = Route("GET", "/guilds/{guild_id}/threads/active", guild_id=place.server)
        ours = (str(place.channel), self._client.user and str(self._client.user.id))
        for one in (await self._as_bot(route))["threads"]:
            if (one["parent_id"], one["owner_id"]) == ours and one["name"].endswith(words):
                return int(one["id"])
        return None

    async def open_dm(self, user: int) -> int:
        return int(
            (await self._as_bot(Route("POST", "/users/@me/channels"), json={"recipient_id": str(user)}))["id"]
        )

    async def member(self, server: int, user: int) -> dict[str, Any]:
        route = Route("GET", "/guilds/{guild_id}/members/{user_id}", guild_id=server, user_id=user)
        return dict(await self._as_bot(route))

    async def move_role(self, server: int, user: int, role: int, *, give: bool) -> None:
        path = "/guilds/{guild_id}/members/{user_id}/roles/{role_id}"
        route = Route("PUT" if give else "DELETE", path, guild_id=server, user_id=user, role_id=role)
        await self._as_bot(route)

    async def messages_after(self, channel: int, message: int) -> list[dict[str, Any]]:
        """The next hundred. Discord gives none without Read Message History."""
        route = Route("GET", "/channels/{channel_id}/messages", channel_id=channel)
        return list(await self._as_bot(route, params={"after": message, "limit": 100}))

    async def emoji(self) -> dict[str, int]:
        return {
            item["name"]: int(item["id"]) for item in (await self._as_bot(self._emoji_route("GET")))["items"]
        }

    async def add_emoji(self, name: str, image: str) -> int:
        return int((await self._as_bot(self._emoji_route("POST"), json={"name": name, "image": image}))["id"])

    async def commands(self) -> list[dict[str, Any]]:
        route = Route(
            "GET", "/applications/{application_id}/commands", application_id=self._client.application_id
        )
        return list(await self._as_bot(route))

    async def probe(self) -> None:
        """One harmless read, without discord.py's retries and waits. The session's trace sees how it goes."""
        route = Route("GET", f"/applications/{self._client.application_id}/commands")
        http = self._client.http
        headers = {"Authorization": f"Bot {http.token}", "User-Agent": http.user_agent}
        async with self._session.get(route.url, headers=headers) as response:
            await response.read()

    @property
    def _session(self) -> aiohttp.ClientSession:
        """The adapter needs discord.py's session, with its proxy and trace, and that has no public name."""
        return self._client.http._HTTPClient__session  # type: ignore[attr-defined, no-any-return]

    def _posted(self, message: dict[str, Any]) -> Posted:
        ours = self._client.user and message["author"]["id"] == str(self._client.user.id)
        buttons = _button_ids(message.get("components", []) if ours else [])
        return Posted(int(message["id"]), bool(message.get("pinned")), frozenset(buttons))

    def _permissions_in(self, place: Place) -> discord.Permissions:
        """The bot's own in a text or announcement channel, and none anywhere else."""
        guild = self._client.get_guild(place.server or 0)
        channel = guild.get_channel(place.channel) if guild else None
        if guild and guild.me and isinstance(channel, discord.TextChannel):
            return channel.permissions_for(guild.me)
        return discord.Permissions.none()

    def _text_channel(self, place: Place) -> discord.TextChannel | None:
        guild = self._client.get_guild(place.server or 0)
        channel = guild.get_channel(place.channel) if guild else None
        return channel if isinstance(channel, discord.TextChannel) and not channel.is_news() else None

    def _emoji_route(self, method: str) -> Route:
        return Route(
            method, "/applications/{application_id}/emojis", application_id=self._client.application_id
        )

    def _webhook(
        self, method: str, token: str, rest: str, payload: Part | None = None, file: File | None = None
    ) -> Awaitable[Any]:
        path = "/webhooks/{webhook_id}/{webhook_token}" + rest
        route = Route(method, path, webhook_id=self._client.application_id, webhook_token=token)
        return self._by_token(route, **_body(payload, file, "payload", "multipart"))

    async def _by_token(self, route: Route, **body: Any) -> Any:
        try:
            async with asyncio.timeout(TIMEOUT):
                return await _checked(async_context.get().request(route, self._session, **body))
        except TimeoutError:
            raise Failed(0, text="timed out") from None

    async def _as_bot(self, route: Route, **body: Any) -> Any:
        # Never cancelled from outside: a cancelled sleep on a global 429 would leave discord.py's global lock held.
        return await _checked(
            self._client.http.request(route, timeout=aiohttp.ClientTimeout(TIMEOUT), **body)
        )


def content(screen: Screen, *, private: bool = False) -> dict[str, Any]:
    """A message's JSON. A phone's notification shows only `content`, which Components V2 does not allow."""
    files = [{"id": 0, "filename": screen.file.name}] if screen.file else []
    silent = screen.silent and not (screen.ping or screen.role)
    return {
        **({"content": screen.content} if screen.content else {}),
        "components": screen.parts,
        "flags": (0 if screen.content else COMPONENTS_V2) | EPHEMERAL * private | SILENT * silent,
        "allowed_mentions": screen.allowed_mentions,
        **({} if screen.keeps_file else {"attachments": files}),  # an edit with no list keeps every file
    }


def _viewers(channel: discord.abc.GuildChannel) -> dict[int, bool]:
    """The roles and members that the channel lets in or keeps out."""
    overwrites = channel.overwrites.items()
    return {who.id: may.read_messages for who, may in overwrites if may.read_messages is not None}


def _button_ids(parts: list[Part]) -> Iterator[str]:
    for part in parts:
        if "custom_id" in part:
            yield part["custom_id"]
        yield from _button_ids(part.get("components", []))


async def _checked(request: Awaitable[Any]) -> Any:
    try:
        answer = await request
    except discord.HTTPException as error:
        raise Failed(error.status, error.code, error.text[:200]) from None
    except (aiohttp.ClientError, OSError, discord.RateLimited) as error:
        raise Failed(0, text=type(error).__name__) from None
    if answer and isinstance(answer, str):
        raise Failed(0, text="a web page answered in Discord's place")
    return answer


def _message_route(method: str, channel: int, message: int) -> Route:
    return Route(
        method, "/channels/{channel_id}/messages/{message_id}", channel_id=channel, message_id=message
    )


def _body(payload: Part | None, file: File | None, plain: str = "json", form: str = "form") -> dict[str, Any]:
    """The body as keyword arguments, for which discord.py's two layers have different names."""
    if file is None:
        return {plain: payload}
    opened = discord.File(io.BytesIO(file.data), file.name)
    upload = {"name": "files[0]", "value": opened.fp, "filename": file.name, "content_type": UPLOAD}
    return {form: [{"name": "payload_json", "value": to_json(payload).decode()}, upload], "files": [opened]}
