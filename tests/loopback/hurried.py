"""`hokm-bot` with a fast clock of a few seconds, as `python -m tests.loopback.hurried`."""

import sys

from bot.cli import main
from bot.hosting import timing
from bot.hosting.setup import Clock
from bot.network import watch

PROGRAM = (sys.executable, "-m", "tests.loopback.hurried", "run")
FIRST_TURN = 8

if __name__ == "__main__":
    timing.LIMITS[Clock.FAST], timing.ALERTS[Clock.FAST] = FIRST_TURN / 2, 2
    watch.PATIENCE = watch.QUIET = 2
    sys.exit(main())
