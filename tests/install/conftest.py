import os
import re

import pytest

from tests.install.toy import Index

_SETTINGS = re.compile(
    r"(?i)(PIP|UV|DISCORD|DATABASE)_.*|.*_PROXY|HOKM_SEARCH|SERVER_MEMORY|SSL_CERT_FILE|.*_CA_BUNDLE"
)


@pytest.fixture
def unset(monkeypatch, tmp_path):
    """A machine with no settings of its own for the bot, pip or uv."""
    for name in list(filter(_SETTINGS.fullmatch, os.environ)):
        monkeypatch.delenv(name)
    for name in ("XDG_CONFIG_HOME", "XDG_CONFIG_DIRS", "APPDATA"):
        monkeypatch.setenv(name, str(tmp_path / "config"))
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.setenv("PIP_NO_CACHE_DIR", "1")
    monkeypatch.setenv("PIP_RETRIES", "0")


@pytest.fixture
def index(unset):
    with Index() as index:
        yield index
