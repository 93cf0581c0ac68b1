"""Runs the bot in a temporary folder for as long as standard input stays open.

The system closes that pipe however the demo ends, `kill -9` included, so neither the bot nor its
folder is left behind.
"""

import os
import signal
import subprocess
import sys
import tempfile
import threading


def main() -> int:
    with tempfile.TemporaryDirectory(prefix="hokm-demo-", ignore_cleanup_errors=True) as folder:
        bot = subprocess.Popen(
            [sys.executable, "-m", "bot", "run"],
            cwd=folder,
            env={**os.environ, "DATABASE_URL": "sqlite:///demo.db", "TMPDIR": folder},
            stdin=subprocess.DEVNULL,
        )

        def end_with_demo() -> None:
            os.read(0, 1)
            bot.kill()  # nothing of the demo's is worth saving

        signal.signal(signal.SIGTERM, lambda *_: bot.kill())
        threading.Thread(target=end_with_demo, daemon=True).start()
        status = bot.wait()
    if status < 0:
        print(f"it was killed by signal {-status}.", file=sys.stderr)
    return abs(status)


if __name__ == "__main__":
    try:
        sys.exit(main())
    except OSError as error:
        sys.exit(f"it cannot start: {error}")
