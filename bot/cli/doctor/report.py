"""Prints the doctor's findings."""

from collections import Counter
from collections.abc import Iterable


class Report:
    """Prints a line for each check, and remembers whether any failed."""

    def __init__(self) -> None:
        self._counts: Counter[str] = Counter()

    def ok(self, check: str, finding: str) -> None:
        self._say("ok", check, finding)

    def note(self, check: str, finding: str) -> None:
        """Reports something that does not stop the bot, but could be better."""
        self._say("note", check, finding)

    def fail(self, check: str, finding: str) -> None:
        self._say("FAIL", check, finding)

    def skip(self, checks: list[str], why: str) -> None:
        for check in checks:
            self._say("skip", check, f"not checked, as {why}")

    def left(self, heading: str, tasks: Iterable[str]) -> None:
        print(heading, *(f"{number:>4}. {task}" for number, task in enumerate(tasks, 1)), sep="\n")

    def close(self) -> int:
        """Ends the report, and returns the exit status."""
        failed = self._counts["FAIL"]
        print(f"{failed} to mend, marked FAIL above." if failed else "Nothing stops the bot.")
        return int(failed > 0)

    def _say(self, mark: str, check: str, finding: str) -> None:
        self._counts[mark] += 1
        print(f"{mark:<4}  {check + ':':<13} {' '.join(finding.split())}", flush=True)
