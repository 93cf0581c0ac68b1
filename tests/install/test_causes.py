"""Failures that a test cannot bring about without being root, in the words that the tools use for them."""

import os
import sys

import pytest

from tools.install.causes import Failed
from tools.install.pip import run


@pytest.mark.parametrize(
    ("output", "cause"),
    [
        (
            "The virtual environment was not created successfully because ensurepip is not\navailable.",
            "-venv",
        ),
        ("/usr/bin/python3: No module named venv", "-venv"),
        ("Could not install packages due to an OSError: [Errno 28] No space left on device", "disk is full"),
        ("OSError: [Errno 122] Disk quota exceeded\nERROR: Failed building wheel for pillow", "disk is full"),
        ("Error: [Errno 13] Permission denied: '/opt/hokm-bot/.venv'", "may not write"),
        ("Error: [Errno 30] Read-only file system: '/opt/hokm-bot/.venv'", "may not write"),
        ("Something new", "lines above"),
    ],
)
def test_a_failure_gets_the_cure_for_its_own_cause(output, cause):
    assert cause in Failed(output).cure


@pytest.mark.skipif(os.name == "nt", reason="it sends a POSIX signal")
def test_an_installer_that_is_killed_is_taken_to_lack_memory():
    with pytest.raises(Failed, match="memory"):
        run(sys.executable, "-c", "import os; os.kill(os.getpid(), 9)")
