"""An HTTP or SOCKS5 proxy on loopback. It is also the line that a test cuts."""

import asyncio
import base64
import ipaddress
from contextlib import suppress

USER = "me"


class Proxy:
    """It reaches only loopback, and the `names` that it is given, each with its loopback port."""

    def __init__(
        self, kind: str = "socks5", password: str | None = None, names: dict[str, int] | None = None
    ):
        self.kind, self.password, self.names = kind, password, names or {}
        self.tunnels = 0
        self.asked: list[tuple[str, int]] = []
        self._refusing = False
        self._flowing = asyncio.Event()
        self._flowing.set()
        self._open: set[asyncio.StreamWriter] = set()
        self._tasks: set[asyncio.Task] = set()

    async def __aenter__(self) -> "Proxy":
        self._server = await asyncio.start_server(self._serve, "127.0.0.1", 0)
        self.port = self._server.sockets[0].getsockname()[1]
        self.address = f"127.0.0.1:{self.port}"
        self.url = f"{self.kind}://{f'{USER}:{self.password}@' if self.password else ''}{self.address}"
        return self

    async def __aexit__(self, *_) -> None:
        self._server.close()
        self.cut()
        self._flowing.set()
        await asyncio.gather(*self._tasks)

    def cut(self, *, silently: bool = False) -> None:
        """Silently, every connection stays open and carries nothing."""
        if silently:
            self._flowing.clear()
            return
        self._refusing = True
        for writer in self._open:
            writer.transport.abort()

    def mend(self) -> None:
        self._refusing = False
        self._flowing.set()

    async def _serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._tasks.add(asyncio.current_task())
        self._open.add(writer)
        with suppress(OSError, asyncio.IncompleteReadError):
            await self._flowing.wait()
            if not self._refusing:
                await self._greet(reader, writer)
        self._open.remove(writer)
        writer.close()

    async def _greet(self, reader, writer) -> None:
        await (self._socks if self.kind == "socks5" else self._http)(reader, writer)

    async def _http(self, reader, writer) -> None:
        if await reader.readexactly(1) != b"C":
            return writer.write(b"HTTP/1.1 400 Bad Request\r\n\r\n")
        head = (await reader.readuntil(b"\r\n\r\n")).decode()
        if self.password and base64.b64encode(f"{USER}:{self.password}".encode()).decode() not in head:
            return writer.write(b"HTTP/1.1 407 Proxy Authentication Required\r\n\r\n")
        host, _, port = head.split()[1].rpartition(":")
        answers = b"HTTP/1.1 200 OK\r\n\r\n", b"HTTP/1.1 502 Bad Gateway\r\n\r\n"
        return await self._tunnel(reader, writer, host, int(port), *answers)

    async def _socks(self, reader, writer) -> None:
        async def counted() -> bytes:
            return await reader.readexactly((await reader.readexactly(1))[0])

        if await reader.readexactly(1) != b"\5":
            return None
        method = b"\2" if self.password else b"\0"
        if method not in await counted():
            return writer.write(b"\5\xff")
        writer.write(b"\5" + method)
        if self.password:
            await reader.readexactly(1)
            if (await counted(), await counted()) != (USER.encode(), self.password.encode()):
                return writer.write(b"\1\1")
            writer.write(b"\1\0")
        named = (await reader.readexactly(4))[3] == 3
        host = (await counted()).decode() if named else str(ipaddress.ip_address(await reader.readexactly(4)))
        port = int.from_bytes(await reader.readexactly(2))
        return await self._tunnel(reader, writer, host, port, b"\5\0\0\1" + bytes(6), b"\5\4\0\1" + bytes(6))

    async def _tunnel(self, reader, writer, host: str, port: int, yes: bytes, no: bytes) -> None:
        self.asked.append((host, port))
        far_writer = None
        if host == "127.0.0.1" or host in self.names:
            with suppress(OSError):
                far_reader, far_writer = await asyncio.open_connection(
                    "127.0.0.1", self.names.get(host, port)
                )
        writer.write(yes if far_writer else no)
        if far_writer:
            self.tunnels += 1
            await asyncio.gather(self._carry(reader, far_writer), self._carry(far_reader, writer))

    async def _carry(self, reader, writer) -> None:
        with suppress(OSError):
            while data := await reader.read(1 << 16):
                await self._flowing.wait()
                writer.write(data)
                await writer.drain()
        await self._flowing.wait()
        writer.close()


class Forwarder(Proxy):
    """A line to one port, for a client that knows no proxies."""

    def __init__(self, target: int):
        super().__init__()
        self._target = target

    async def _greet(self, reader, writer) -> None:
        await self._tunnel(reader, writer, "127.0.0.1", self._target, b"", b"")
