"""The operator's settings, from the environment or from `.env` in the working directory."""

import io
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from difflib import get_close_matches
from pathlib import Path
from typing import Literal, NamedTuple, Self

from dotenv.parser import parse_stream
from platformdirs import user_data_path
from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    SecretStr,
    ValidationError,
    field_validator,
    model_validator,
)
from yarl import URL

from bot.runtime.text import read_text
from bot.storage.backends import urls

_QUOTES = "\"'“”‘’`"
_BLANKS = " \t\r\n\u00a0\u200b\u200e\u200f\ufeff"
_MOST_BYTES = 100_000
# In double quotes dotenv reads the \b of C:\bots as a control character, which no setting holds.
_ESCAPES = str.maketrans(
    {code: f"\\{letter}" for code, letter in zip("\a\b\f\n\r\t\v", "abfnrtv", strict=True)}
)

DOTENV = Path(".env")


class BadSettings(ValueError):
    """A setting is wrong. The message is one line that tells the operator what to mend."""


def _default_database() -> str:
    return urls.of_file(user_data_path("hokm-bot", appauthor=False) / "hokm.db")


class Settings(BaseModel):
    """Every setting of the bot. Each field is the environment variable of that name in upper case."""

    model_config = ConfigDict(hide_input_in_errors=True, frozen=True, extra="forbid")

    discord_token: SecretStr = SecretStr("")
    database_url: str = Field(default_factory=_default_database, repr=False)
    # `network.proxies` reads these, so that a bad one stops only the commands that need the network.
    discord_proxy: str = Field(default="", repr=False)
    https_proxy: str = Field(default="", repr=False)
    http_proxy: str = Field(default="", repr=False)
    all_proxy: str = Field(default="", repr=False)
    no_proxy: str = ""
    ssl_cert_file: str | None = None
    discord_api_url: str | None = Field(default=None, pattern=r"^https?://")
    discord_gateway_url: str | None = Field(default=None, pattern=r"^wss?://")
    shard_count: int | None = Field(default=None, ge=1)
    shard_ids: tuple[int, ...] | None = None
    hokm_backups: int = Field(default=7, ge=0, le=3650)
    hokm_pace: float = Field(default=1, ge=0, le=100)
    hokm_search: bool = True
    hokm_emoji: bool = True
    hokm_pictures_per_second: float = Field(default=80, ge=0, le=1000)
    hokm_tables_per_server: int = Field(default=1000, ge=1)
    hokm_tables_per_user: int = Field(default=50, ge=1)
    hokm_metrics_port: int | None = Field(default=None, ge=1, le=65535)
    hokm_metrics_host: str = "127.0.0.1"
    hokm_log_level: Literal["DEBUG", "INFO", "WARNING", "ERROR"] = "INFO"

    @field_validator("discord_token", mode="before")
    @classmethod
    def _as_pasted(cls, token: object) -> object:
        if not isinstance(token, str):
            return token
        token = re.sub(r"(?i)^bot\s+", "", token.strip(_QUOTES + _BLANKS)).strip(_QUOTES + _BLANKS)
        if not (token.isascii() and token.isprintable()):
            raise ValueError("it holds a character that cannot be sent to Discord; copy the token again")
        return token

    @field_validator("discord_api_url", "discord_gateway_url")
    @classmethod
    def _has_a_host(cls, url: str | None) -> str | None:
        with suppress(ValueError):
            if url is None or URL(url).host:
                return url
        raise ValueError("it is not an address")

    @field_validator("shard_ids", mode="before")
    @classmethod
    def _as_listed(cls, ids: object) -> object:
        return re.findall(r"[^\s,\[\]]+", ids) or None if isinstance(ids, str) else ids

    @field_validator("hokm_log_level", mode="before")
    @classmethod
    def _in_capitals(cls, level: object) -> str:
        return str(level).upper()

    @model_validator(mode="after")
    def _shards_exist(self) -> Self:
        if self.shard_ids and not all(0 <= shard < (self.shard_count or 0) for shard in self.shard_ids):
            raise ValueError("SHARD_IDS needs a SHARD_COUNT, and each id must be below it")
        return self


class Entry(NamedTuple):
    """A setting, a comment or a stray line of `.env`."""

    name: str  # in lower case; empty if it sets nothing
    value: str
    text: str  # as written, with the blank lines before it
    line: int


def load_settings(dotenv: Path = DOTENV, **given: str) -> Settings:
    """Reads the settings. `given` wins over the environment, and the environment over `.env`."""
    values = {**_from_file(dotenv), **from_environment(), **given}
    try:
        return Settings.model_validate(values)
    except ValidationError as error:
        first = error.errors()[0]
        name = str(first["loc"][0]).upper() if first["loc"] else "Settings"
        raise BadSettings(f"{name}: {first['msg'].removeprefix('Value error, ')}") from None


def from_environment() -> dict[str, str]:
    """Reads the environment, dropping the quotes and comments that `docker run --env-file` leaves in."""
    return {
        name.lower(): value
        for name, written in sorted(os.environ.items())  # so https_proxy wins over HTTPS_PROXY
        if name.lower() in Settings.model_fields
        and (value := written if _names_a_file(written) else unquoted(written))
    }


def unquoted(written: str) -> str:
    """The value that this text would have in `.env`."""
    entry = next(_parse(f"name={written}"))
    return entry.value if entry.name else written.strip(_QUOTES + _BLANKS)


def stray_lines(dotenv: Path) -> list[str]:
    """A warning for each line that sets no known setting. It never quotes the line, which may be secret."""
    found = []
    for entry in read_dotenv(dotenv):
        text = entry.text.strip(_BLANKS)
        if text[:1] not in ("", "#") and entry.name not in Settings.model_fields:
            meant = get_close_matches(re.split("[=:]", text)[0].lower(), Settings.model_fields, 1, 0.55)
            cure = f"Is it meant to begin with {meant[0].upper()}=?" if meant else "A line is NAME=value."
            found.append(f"Line {entry.line} of {dotenv} is no setting of hokm-bot's, and is ignored. {cure}")
    return found


def read_dotenv(dotenv: Path) -> list[Entry]:
    """The file's entries, in order. A missing file has none."""
    try:
        if not dotenv.is_file():
            return []
        if dotenv.stat().st_size > _MOST_BYTES:
            raise BadSettings(f"{dotenv} is over 100 KB, so it cannot be a settings file")
        return list(_parse(read_text(dotenv)))
    except OSError as error:
        raise BadSettings(f"Cannot read {dotenv}: {error.strerror}") from None
    except UnicodeError:
        raise BadSettings(f"Cannot read {dotenv}: save it as UTF-8") from None


def _from_file(dotenv: Path) -> dict[str, str]:
    entries = read_dotenv(dotenv)
    for entry in entries:
        # A bad quote loses its own setting or swallows the next ones, and the wrong database might be opened.
        written = re.findall(r"(?m)^[^\w#\n]*(?:export +)?(\w+) *=", entry.text)
        if [name for name in map(str.lower, written) if name in Settings.model_fields] not in (
            [],
            [entry.name],
        ):
            raise BadSettings(
                f"Line {entry.line} of {dotenv} has a quote that does not close at the end of its value; "
                "remove its quotes"
            )
        if entry.name in Settings.model_fields and re.search(r"[\udc80-\udcff]", entry.value):
            raise BadSettings(
                f"Line {entry.line} of {dotenv} has a letter that cannot be read; save it as UTF-8"
            )
    return {
        entry.name: entry.value for entry in entries if entry.value and entry.name in Settings.model_fields
    }


def _parse(text: str) -> Iterator[Entry]:
    """Unlike `dotenv_values`, this tells where each entry stands, and never expands a `${}`."""
    for name, value, (written, line), _ in parse_stream(io.StringIO(text)):
        value = (value or "").translate(_ESCAPES).strip(_QUOTES + _BLANKS)
        yield Entry(
            name=(name or "").strip(_BLANKS).lower(),
            value="" if value.startswith("#") else value,
            text=written,
            line=line + written.removesuffix(written.lstrip()).count("\n"),
        )


def _names_a_file(value: str) -> bool:
    """A database that is there already keeps its name, even if that seems to end in a comment."""
    return value.startswith("sqlite") and os.path.isfile(value.partition(":///")[2])  # noqa: PTH113
