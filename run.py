"""Installs what the command needs into `.venv` and runs it. It needs nothing but Python 3.11 or later.

python3 run.py             serve Discord, or open the demo if there is no token
python3 run.py test        run the tests
python3 run.py COMMAND     any other `hokm-bot` command
"""

import os
import subprocess
import sys
from pathlib import Path

from bot.__main__ import check_python

ROOT = Path(__file__).resolve().parent


def install(arguments: "list[str]") -> Path:
    """The folder with the commands. With nothing to install, this takes a moment and no network."""
    from tools.install.causes import Failed
    from tools.install.environment import SCRIPTS, provide

    try:
        provide("help" if {"-h", "--help"} & set(arguments) else arguments[0])
    except (Failed, OSError) as error:
        sys.exit(str(error if isinstance(error, Failed) else Failed(str(error))))
    return SCRIPTS


def main(arguments: "list[str]") -> int:
    check_python()  # an old one gets this far because the annotations are quoted and the imports wait
    scripts = install(arguments)
    if arguments[0] == "test":
        os.chdir(ROOT)
        workers = min(4, 2 * (os.cpu_count() or 1))  # many tests only wait, for a clock or a process
        command = [
            str(scripts / "python"),
            "-m",
            "pytest",
            f"-n{workers}",
            "--dist=worksteal",
            *arguments[1:],
        ]
    else:
        command = [str(scripts / "hokm-bot"), *arguments]
    if os.name != "nt":
        os.execv(command[0], command)  # so that signals reach the bot itself
    return subprocess.run(command, check=False).returncode


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:] or ["run", "--or-demo"]))
    except KeyboardInterrupt:
        sys.exit(130)
