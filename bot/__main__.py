"""`python -m bot`: the `hokm-bot` command, which serves Discord when given no arguments.

An old Python must get as far as the check of its version, so this file uses no new syntax.
"""

import sys


def check_python() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(
            f"hokm-bot needs Python 3.11 or later, and this is {sys.version.split()[0]}. "
            "Choose a newer one in your panel, or get it at https://www.python.org/downloads/"
        )


def main() -> int:
    check_python()
    try:
        from bot import cli

        return cli.main(sys.argv[1:] or ["run"])
    except ModuleNotFoundError as error:
        if not error.name or error.name.partition(".")[0] == "bot":
            raise
        sys.exit(
            f"The module {error.name} is missing. Install what hokm-bot needs: "
            f"{sys.executable} -m pip install -r requirements.txt"
        )


if __name__ == "__main__":
    sys.exit(main())
