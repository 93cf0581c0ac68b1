"""`hokm-bot` with a fast clock of a few seconds, as `python -m tests.loopback.hurried`.

SIGUSR1 sets its system clock back by two minutes.
"""

import signal
import sys
import time
from datetime import UTC, datetime

from bot.cli import main
from bot.network import answers, discord_time, watch
from bot.table import clocks
from bot.table.setup import Clock

PROGRAM = (sys.executable, "-m", "tests.loopback.hurried", "run")
FIRST_TURN = 8


def set_back(*_) -> None:
    real = time.time
    time.time = lambda: real() - 120
    discord_time.utcnow = lambda: datetime.fromtimestamp(time.time(), UTC)


if __name__ == "__main__":
    clocks.LIMITS[Clock.FAST], clocks.ALERTS[Clock.FAST] = FIRST_TURN / 2, 2
    answers.PATIENCE = watch.PATIENCE = watch.QUIET = 2
    signal.signal(signal.SIGUSR1, set_back)
    sys.exit(main())
