"""The operator's settings, from the environment or from `.env` in the working directory."""

import codecs
import io
import os
import re
from pathlib import Path
from typing import Annotated, Literal, Self

from dotenv import dotenv_values
from platformdirs import user_data_path
from pydantic import Field, SecretStr, ValidationError, field_validator, model_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

_QUOTES = "\"'“”‘’`"
_BLANKS = " \t\r\n\u00a0\u200b\u200e\u200f\ufeff"
_MOST_BYTES = 100_000


class BadSettings(ValueError):
    """One line that tells the operator what to mend."""


def _default_database() -> str:
    return f"sqlite+aiosqlite:///{user_data_path('hokm-bot', appauthor=False) / 'hokm.db'}"


class Settings(BaseSettings):
    model_config = SettingsConfigDict(hide_input_in_errors=True, env_ignore_empty=True, frozen=True)

    discord_token: SecretStr = SecretStr("")
    database_url: str = Field(default_factory=_default_database, repr=False)
    discord_api_url: str | None = Field(default=None, pattern=r"^https?://")
    discord_gateway_url: str | None = Field(default=None, pattern=r"^wss?://")
    shard_count: int | None = Field(default=None, ge=1)
    shard_ids: Annotated[tuple[int, ...] | None, NoDecode] = None
    hokm_pace: float = Field(default=1, ge=0, le=100)
    hokm_search: bool = True
    hokm_emoji: bool = True
    hokm_pictures_per_second: float = Field(default=5, ge=0, le=1000)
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


def load_settings(dotenv: Path = Path(".env")) -> Settings:
    """The environment wins over the file."""
    values = {**_read(dotenv), **{name.lower(): value for name, value in os.environ.items() if value}}
    wanted = {name: value.strip(_BLANKS) for name, value in values.items() if name in Settings.model_fields}
    try:
        return Settings(**wanted)  # type: ignore[arg-type]
    except ValidationError as error:
        first = error.errors()[0]
        name = str(first["loc"][0]).upper() if first["loc"] else "Settings"
        raise BadSettings(f"{name}: {first['msg'].removeprefix('Value error, ')}") from None


def _read(dotenv: Path) -> dict[str, str]:
    if not dotenv.is_file():
        return {}
    try:
        with dotenv.open("rb") as file:
            data = file.read(_MOST_BYTES + 1)
    except OSError as error:
        raise BadSettings(f"Cannot read {dotenv}: {error.strerror}") from None
    if len(data) > _MOST_BYTES:
        raise BadSettings(f"{dotenv} is over 100 KB, so it cannot be a settings file")
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))  # PowerShell's `>` writes UTF-16
    text = data.decode("utf-16" if wide else "utf-8-sig", errors="replace")
    values = dotenv_values(stream=io.StringIO(text, newline=None), interpolate=False)
    cleaned = {
        name.strip(_BLANKS).lower(): (value or "").strip(_QUOTES + _BLANKS) for name, value in values.items()
    }
    return {name: value for name, value in cleaned.items() if value}
