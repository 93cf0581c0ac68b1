"""The unmodified bot as a process of its own, pointed at the simulated Discord."""

import asyncio
import os
import re
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import NoReturn, Self

from bot.demo.simulation.server import Discord

_HOSTS_OWN = re.compile(r"(?i)(?!HOKM_(PACE|SEARCH)$)((HOKM|DISCORD|DATABASE|SHARD)_.*|.*_PROXY)")
_LOG_LINE = re.compile(r"\S+ \S+ (WARNING|ERROR|CRITICAL) ")


class Died(Exception):
    """The bot's process ended by itself. The message is its last output."""


class Child:
    """Starts, watches and stops the bot's process."""

    def __init__(self, keeper: asyncio.subprocess.Process) -> None:
        self._keeper = keeper

    @classmethod
    async def start(cls, discord: Discord, token: str) -> Self:
        keeper = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", "bot.demo.keeper"),
            env=_environment(discord, token),
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            # Out of reach of Ctrl+C and of a closing terminal, so that it can still tidy up.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        return cls(keeper)

    async def watch(self) -> NoReturn:
        """Passes on the bot's warnings until it ends."""
        assert self._keeper.stderr is not None
        last_words = ""
        async for raw in self._keeper.stderr:
            line = raw.decode(errors="replace").strip()
            if _LOG_LINE.match(line):
                print(line, file=sys.stderr)
            else:
                last_words = line or last_words
        status = await self._keeper.wait()
        raise Died(last_words or f"it ended with status {status}.")

    async def aclose(self) -> None:
        assert self._keeper.stdin is not None
        self._keeper.stdin.close()
        await self._keeper.wait()


def _environment(discord: Discord, token: str) -> Mapping[str, str]:
    return {
        **{name: value for name, value in os.environ.items() if not _HOSTS_OWN.fullmatch(name)},
        "PYTHONPATH": os.pathsep.join(str(Path(folder).absolute()) for folder in sys.path),
        "PYTHONIOENCODING": "utf-8",
        "DISCORD_API_URL": discord.url,
        "DISCORD_GATEWAY_URL": discord.gateway.url,
        "DISCORD_TOKEN": token,
        "HOKM_BACKUPS": "0",
        "HOKM_LOG_LEVEL": "WARNING",
    }
