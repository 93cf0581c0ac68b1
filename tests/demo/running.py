"""The demo as a real process."""

import asyncio
import os
import re
import signal
import subprocess
import sys
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).parents[2]
HOKM_BOT = str(Path(sys.executable).with_name("hokm-bot"))
PATIENCE = 60  # on a busy machine; nothing is timed by it
_NOT_INHERITED = ("HOKM_", "DISCORD_", "SHARD_", "DATABASE_", "PYTHONDONTWRITEBYTECODE")


@dataclass
class Demo:
    process: subprocess.Popen
    output: Path
    temporary: Path
    address: str = ""

    @property
    def printed(self) -> str:
        return self.output.read_text()


async def until(holds, seconds=PATIENCE):
    async with asyncio.timeout(seconds):
        while not (found := holds()):  # noqa: ASYNC110
            await asyncio.sleep(0.02)
    return found


@asynccontextmanager
async def running_demo(
    folder: Path, command=(HOKM_BOT, "demo", "--no-browser"), patience=PATIENCE, **settings
):
    (temporary := folder / "tmp").mkdir()
    environment = {
        **{name: value for name, value in os.environ.items() if not name.startswith(_NOT_INHERITED)},
        "TMPDIR": str(temporary),
        "HOKM_PACE": "0",
        "HOKM_SEARCH": "false",
        **settings,
    }
    with (folder / "output").open("w") as output:
        streams = {"stdin": subprocess.DEVNULL, "stdout": output, "stderr": output}
        # A shell starts its background jobs with Ctrl+C ignored, and their children would inherit that.
        if signal.getsignal(signal.SIGINT) is signal.SIG_IGN:
            signal.signal(signal.SIGINT, signal.default_int_handler)
        process = subprocess.Popen(command, cwd=folder, env=environment, process_group=0, **streams)  # noqa: ASYNC220
    demo = Demo(process, folder / "output", temporary)

    def address():
        assert process.poll() is None, demo.printed
        return re.search(r"The demo is at (http://\S+)\n", demo.printed)

    try:
        demo.address = (await until(address, patience))[1]
        yield demo
    finally:
        process.terminate()
        await asyncio.to_thread(process.wait, PATIENCE)
