"""`hokm-bot` whose slow tables fall asleep at once, as `python -m tests.loopback.drowsy`."""

import sys

from bot.cli import main
from bot.hosting.tables import sleepers

PROGRAM = (sys.executable, "-m", "tests.loopback.drowsy", "run")

if __name__ == "__main__":
    sleepers.SLEEP_AFTER = 0.3
    sys.exit(main())
