"""The gateway: shards, sessions, and the replay of missed events on a resume."""

import asyncio
import secrets
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from aiohttp import WSMsgType, web
from pydantic_core import from_json, to_json

from bot.demo.simulation import payloads
from bot.demo.simulation.world import Guild, Json, User

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, RECONNECT, INVALID_SESSION, HELLO, ACK = 0, 1, 2, 6, 7, 9, 10, 11
REQUEST_MEMBERS = 8
MOST_MEMBERS = 100  # in the answer to a request by ids


class Link:
    """One connection. Its frames arrive in order."""

    def __init__(self, socket: web.WebSocketResponse, transport: asyncio.Transport) -> None:
        self.socket, self.transport = socket, transport
        self._frames: asyncio.Queue[bytes] = asyncio.Queue()

    def send(self, frame: bytes) -> None:
        self._frames.put_nowait(frame)

    def send_op(self, op: int, data: object = None) -> None:
        self.send(to_json({"op": op, "d": data}))

    async def carry(self) -> None:
        with suppress(ConnectionError):
            while True:
                await self._pass_on(await self._frames.get())

    async def _pass_on(self, frame: bytes) -> None:
        await self.socket.send_frame(frame, WSMsgType.TEXT)


@dataclass
class Session:
    """One shard's session, which keeps the events sent so that a resume can replay them."""

    link: Link | None
    id: str = field(default_factory=secrets.token_hex)
    sequence: int = 0
    sent: deque[tuple[int, bytes]] = field(default_factory=lambda: deque(maxlen=1000))

    def dispatch(self, event: str, data: Json) -> None:
        self.sequence += 1
        frame = to_json({"op": DISPATCH, "t": event, "s": self.sequence, "d": data})
        self.sent.append((self.sequence, frame))
        if self.link:
            self.link.send(frame)


class Gateway:
    """The simulated gateway, which sends each event to its shard's session."""

    def __init__(self, token: str, shards: int = 1) -> None:
        self.url = ""
        self.shards = shards
        self.logins = self.resumes = 0
        self.heartbeat_interval = 41_250  # milliseconds
        self.max_concurrency = 1
        self.guilds: list[Guild] = []
        self.users: dict[int, User] = {}
        self.member_requests = 0
        self._token = token
        self._sessions: dict[int, Session] = {}
        self._links: set[Link] = set()
        self._online = [asyncio.Event() for _ in range(shards)]

    def shard_of(self, guild: Guild | None) -> int:
        return (guild.id >> 22) % self.shards if guild else 0

    def is_online(self, shard: int = 0) -> bool:
        return self._online[shard].is_set()

    async def online(self, shard: int = 0) -> None:
        await self._online[shard].wait()

    def dispatch(self, guild: Guild | None, event: str, data: Json, shard: int | None = None) -> None:
        """An event waits in a dropped session for its resume; a new session never sees it."""
        if session := self._sessions.get(self.shard_of(guild) if shard is None else shard):
            session.dispatch(event, data)

    def close(self) -> None:
        for link in self._links:
            link.transport.abort()

    async def serve(self, request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        if request.transport is None:
            return socket
        self._links.add(link := self._link(socket, request.transport))
        carrier = asyncio.create_task(link.carry())
        link.send_op(HELLO, {"heartbeat_interval": self.heartbeat_interval})
        try:
            async for frame in socket:
                if frame.type is WSMsgType.TEXT:
                    await self._receive(link, **from_json(frame.data))
        finally:
            carrier.cancel()
            self._links.remove(link)
            for shard, session in self._sessions.items():
                if session.link is link:
                    session.link = None
                    self._online[shard].clear()
        return socket

    def _link(self, socket: web.WebSocketResponse, transport: asyncio.Transport) -> Link:
        return Link(socket, transport)

    async def _receive(self, link: Link, op: int, d: Any) -> None:
        if op == HEARTBEAT:
            link.send_op(ACK)
        elif op in (IDENTIFY, RESUME) and d["token"] != self._token:
            await link.socket.close(code=4004, message=b"Authentication failed.")
        elif op == RESUME:
            self._resume(link, d["session_id"], d["seq"])
        elif op == REQUEST_MEMBERS:
            self._send_members(link, int(d["guild_id"]), d.get("user_ids", []), d.get("nonce"))
        elif op == IDENTIFY:
            shard, count = d.get("shard", (0, 1))
            if count == self.shards:
                self._identify(link, shard)
            else:
                await link.socket.close(code=4010, message=b"Invalid shard.")

    def _send_members(self, link: Link, server: int, ids: list[int | str], nonce: str | None) -> None:
        """Without the privileged intent, members must be named by id. Any other request is not answered."""
        self.member_requests += 1
        guild = next((one for one in self.guilds if one.id == server and one.has_bot), None)
        session = self._sessions.get(self.shard_of(guild))
        if not (guild and ids and session and session.link is link):
            return
        people = [user for one in ids if (user := self.users.get(int(one))) and guild.admits(user)]
        members = [payloads.member(guild, one) for one in people]
        members += [payloads.bot_in(guild)] if str(payloads.BOT["id"]) in map(str, ids) else []
        chunk = {"guild_id": str(server), "chunk_index": 0, "chunk_count": 1, "nonce": nonce}
        session.dispatch("GUILD_MEMBERS_CHUNK", chunk | {"members": members[:MOST_MEMBERS]})

    def _identify(self, link: Link, shard: int) -> None:
        self.logins += 1
        session = self._sessions[shard] = Session(link)
        guilds = [guild for guild in self.guilds if guild.has_bot and self.shard_of(guild) == shard]
        ready = {
            "v": 10,
            "user": payloads.BOT,
            "application": payloads.APPLICATION,
            "guilds": [{"id": str(guild.id), "unavailable": True} for guild in guilds],
            "session_id": session.id,
            "resume_gateway_url": self.url,
            "shard": [shard, self.shards],
        }
        session.dispatch("READY", ready)
        for guild in guilds:
            session.dispatch("GUILD_CREATE", payloads.guild(guild))
        self._online[shard].set()

    def _resume(self, link: Link, session_id: str, seen: int) -> None:
        shard = next((shard for shard, known in self._sessions.items() if known.id == session_id), None)
        if shard is None:
            link.send_op(INVALID_SESSION, False)
            return
        self.resumes += 1
        session = self._sessions[shard]
        session.link = link
        for sequence, frame in session.sent:
            if sequence > seen:
                link.send(frame)
        session.dispatch("RESUMED", {})
        self._online[shard].set()
