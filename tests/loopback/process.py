"""The bot as a real process, in a folder of its own and pointed at the simulated Discord."""

import asyncio
import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from tests.loopback.server import TOKEN, Discord

ROOT = Path(__file__).parents[2]
HOKM_BOT = (str(Path(sys.executable).with_name("hokm-bot")),)
# Without cached bytecode, which any operator has, each start would spend seconds compiling.
_NOT_INHERITED = ("HOKM_", "DISCORD_", "SHARD_", "DATABASE_", "PYTHONDONTWRITEBYTECODE")
PATIENCE = 60  # for a start or a command on a busy machine; nothing is timed by it


def _is_inherited(name: str) -> bool:
    return not (name.startswith(_NOT_INHERITED) or name.lower().endswith("_proxy"))


class Bot:
    def __init__(self, discord: Discord, folder: Path, *, program=(*HOKM_BOT, "run"), **settings: str):
        folder.mkdir(parents=True, exist_ok=True)
        self.discord, self.folder, self.program = discord, folder, program
        self.database = folder / "hokm.db"
        self.environment = {
            **{key: value for key, value in os.environ.items() if _is_inherited(key)},
            "PYTHONPATH": str(ROOT),
            "DATABASE_URL": f"sqlite+aiosqlite:///{self.database}",
            "DISCORD_TOKEN": TOKEN,
            "HOKM_PACE": "0",
            "HOKM_SEARCH": "false",
            **settings,
            "DISCORD_API_URL": discord.url,
            "DISCORD_GATEWAY_URL": discord.gateway.url,
        }
        self.shard = int(settings.get("SHARD_IDS", "0").partition(",")[0])
        self.process: subprocess.Popen | None = None

    async def __aenter__(self) -> "Bot":
        return self

    async def __aexit__(self, *_) -> None:
        await self.kill()

    @property
    def log(self) -> str:
        """Everything that each run so far has printed."""
        return (self.folder / "bot.log").read_text()

    @property
    def running(self) -> bool:
        return self.process is not None and self.process.poll() is None

    def launch(self, program: tuple[str, ...] | None = None) -> None:
        with (self.folder / "bot.log").open("a") as log:
            self.process = self._spawn(program or self.program, stdout=log, stderr=log)

    async def start(self) -> None:
        """Launches the bot and waits until its shard is connected."""
        self.launch()
        async with asyncio.timeout(PATIENCE):
            while not self.discord.gateway.is_online(self.shard):
                assert self.running, f"the bot exited:\n{self.log[-3000:]}"
                await asyncio.sleep(0.01)

    async def says(self, words: str, times: int = 1) -> None:
        async with asyncio.timeout(PATIENCE):
            while self.log.count(words) < times:
                assert self.running, f"the bot exited:\n{self.log[-3000:]}"
                await asyncio.sleep(0.05)

    async def kill(self) -> None:
        """`kill -9`, and a wait until Discord has noticed."""
        if self.process and self.process.returncode is None:
            self.process.kill()
            await self.exit_status()
            async with asyncio.timeout(PATIENCE):
                while self.discord.gateway.is_online(self.shard):  # noqa: ASYNC110
                    await asyncio.sleep(0.005)
        if self.process:
            # Its workers, if any outlive it, are in the group that it led.
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process = None

    async def exit_status(self, seconds: float = PATIENCE) -> int:
        return await asyncio.to_thread(self.process.wait, seconds)

    async def run(
        self, *arguments: str, program: tuple[str, ...] = HOKM_BOT, typed: str = ""
    ) -> subprocess.CompletedProcess:
        """Runs another command to its end, with the same settings."""
        pipe = subprocess.PIPE
        with self._spawn((*program, *arguments), stdin=pipe, stdout=pipe, stderr=pipe, text=True) as process:
            try:
                output = await asyncio.to_thread(process.communicate, typed, timeout=PATIENCE)
            finally:
                process.kill()
        return subprocess.CompletedProcess(process.args, process.returncode, *output)

    def _spawn(self, command: tuple[str, ...], **streams) -> subprocess.Popen:
        where = {"cwd": self.folder, "env": self.environment, "process_group": 0}
        return subprocess.Popen(command, **where, **{"stdin": subprocess.DEVNULL} | streams)
