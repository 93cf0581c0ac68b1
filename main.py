"""What hosting panels start, after `pip install -r requirements.txt`: `python -m bot`, in this folder."""

import os
import sys
from pathlib import Path

from bot.__main__ import main

ROOT = Path(__file__).resolve().parent

if __name__ == "__main__":
    # A panel may start this from elsewhere. That folder is kept only if it alone has the settings.
    if (ROOT / ".env").is_file() or not Path(".env").is_file():
        os.chdir(ROOT)
    sys.exit(main())
