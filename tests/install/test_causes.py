"""Failures that a test cannot bring about without being root, in the words that the tools use for them."""

import os
import sys

import pytest

from tools.install.causes import Cause, Failed
from tools.install.pip import run


@pytest.mark.parametrize(
    ("output", "cause"),
    [
        (
            "The virtual environment was not created successfully because ensurepip is not\navailable.",
            Cause.VENV,
        ),
        ("/usr/bin/python3: No module named venv", Cause.VENV),
        ("Could not install packages due to an OSError: [Errno 28] No space left on device", Cause.DISK),
        ("OSError: [Errno 122] Disk quota exceeded\nERROR: Failed building wheel for pillow", Cause.DISK),
        ("Error: [Errno 13] Permission denied: '/opt/hokm-bot/.venv'", Cause.PERMISSION),
        ("Error: [Errno 30] Read-only file system: '/opt/hokm-bot/.venv'", Cause.PERMISSION),
        ("Something new", Cause.UNKNOWN),
    ],
)
def test_a_failure_gets_the_cure_for_its_own_cause(output, cause):
    assert Failed(output).cause is cause
    assert ("-venv" in Failed(output).cure) == (cause is Cause.VENV)


@pytest.mark.skipif(os.name == "nt", reason="it sends a POSIX signal")
def test_an_installer_that_is_killed_is_taken_to_lack_memory():
    with pytest.raises(Failed, match="memory"):
        run([sys.executable, "-c", "import os; os.kill(os.getpid(), 9)"])
