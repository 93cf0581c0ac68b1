"""`hokm-bot` with a fast clock of a few seconds, as `python -m tests.loopback.hurried`."""

import sys

from bot.cli import main
from bot.network import watch
from bot.table import clocks
from bot.table.setup import Clock

PROGRAM = (sys.executable, "-m", "tests.loopback.hurried", "run")
FIRST_TURN = 8

if __name__ == "__main__":
    clocks.LIMITS[Clock.FAST], clocks.ALERTS[Clock.FAST] = FIRST_TURN / 2, 2
    watch.PATIENCE = watch.QUIET = 2
    sys.exit(main())
