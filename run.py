"""Installs the project into `.venv` and runs it. It needs nothing but Python 3.11 or later.

python3 run.py             serve Discord, or open the demo if there is no token
python3 run.py test        run the tests
python3 run.py COMMAND     any other `hokm-bot` command
"""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
TOOLS = VENV / ("Scripts" if os.name == "nt" else "bin")
INSTALLER = "uv>=0.8"


def install(testing: bool) -> None:
    """Brings `.venv` to the versions in `uv.lock`. With nothing to do, that takes a moment and no network."""
    python = str(TOOLS / "python")
    if not any(TOOLS.glob("uv*")):
        print("Installing into .venv; the first time takes a minute.", flush=True)
        subprocess.run([sys.executable, "-m", "venv", str(VENV)], check=True)
        subprocess.run(
            [python, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", INSTALLER], check=True
        )
    sync = [
        python,
        "-m",
        "uv",
        "sync",
        "--quiet",
        "--frozen",
        "--inexact",
        "--all-extras",
        "--compile-bytecode",
        "--project",
        str(ROOT),
    ]
    environment = {**os.environ, "UV_PROJECT_ENVIRONMENT": str(VENV), "VIRTUAL_ENV": str(VENV)}
    subprocess.run(sync + ([] if testing else ["--no-dev"]), check=True, env=environment)


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("hokm-bot needs Python 3.11 or later: https://www.python.org/downloads/")
    testing = arguments[:1] == ["test"]
    try:
        install(testing)
    except subprocess.CalledProcessError:
        sys.exit(
            "The installation failed; the cause is above. On Debian or Ubuntu, python3-venv must be installed."
        )
    if testing:
        os.chdir(ROOT)
        command = [str(TOOLS / "python"), "-m", "pytest", "-n", "auto", "--maxprocesses", "4", *arguments[1:]]
    else:
        command = [str(TOOLS / "hokm-bot"), *(arguments or ["run", "--or-demo"])]
    if os.name != "nt":
        os.execv(command[0], command)  # so that signals reach the bot itself
    try:
        return subprocess.run(command, check=False).returncode
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
