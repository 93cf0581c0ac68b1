"""`setup`: from a token to a `.env` and the install links."""

import asyncio
import getpass
import os
import sys
import tempfile
from argparse import Namespace
from pathlib import Path

import discord

from bot.cli import Stop
from bot.cli.advice import STRAY_ENDPOINT, WHERE_FROM
from bot.network.gateway import plain_client, set_addresses, sign_in
from bot.network.trouble import UNREACHED, diagnose
from bot.routing.registration import ALLOW_USER_INSTALLS, bars_user_installs, invite_link, user_install_link
from bot.settings import (
    DOTENV,
    BadSettings,
    Settings,
    from_environment,
    load_settings,
    read_dotenv,
    unquoted,
)

_UNCHANGED = f"{DOTENV} was not changed."
_REFUSED = (
    "Discord refused that token. Copy it from the Bot page: the client secret and the public key are not it."
)
_ASKS = {"discord_token": "Paste it again", "discord_proxy": "Type a proxy, such as socks5://127.0.0.1:1080"}


def setup(_: Namespace) -> None:
    try:
        settings, application, proxy = _interview()
        chosen = {"DISCORD_TOKEN": settings.discord_token.get_secret_value()}
        _write(chosen | ({"DISCORD_PROXY": proxy} if proxy else {}))
    except BadSettings as error:
        raise Stop(f"{str(error).rstrip('.')}. {_UNCHANGED}") from None
    print(
        f"The token is that of {application.name}. It is now in {DOTENV.absolute()}, for you alone to read."
    )
    for name in chosen:
        if name.lower() in from_environment():
            print(f"{name} is also set in the environment, which wins over that file. Remove it there.")
    if application.interactions_endpoint_url:
        print(STRAY_ENDPOINT)
    print(f"Invite the bot to your server: {invite_link(application.id)}")
    print(f"Or add it to your account, to play in group DMs: {user_install_link(application.id)}")
    if bars_user_installs(application):
        print(ALLOW_USER_INSTALLS)
    print("Then start it, with `python3 run.py` or `hokm-bot run`.")


def _interview() -> tuple[Settings, discord.AppInfo, str]:
    """Asks for a token until Discord accepts one. Input from a pipe gets one try."""
    print(f"Get the bot's token at {WHERE_FROM}.", flush=True)
    given = {"discord_token": _ask("Paste the token and press Enter (nothing will show): ")}
    while True:
        try:
            settings = load_settings(DOTENV, **given)
            if not settings.discord_token.get_secret_value():
                raise Stop(f"No token was given, so {_UNCHANGED}")
            set_addresses(settings)
            return settings, asyncio.run(_application(settings)), given.get("discord_proxy", "")
        except discord.LoginFailure:
            problem, name = _REFUSED, "discord_token"
        except UNREACHED as error:
            problem, name = str(diagnose(error)), "discord_proxy"
        except BadSettings as error:
            problem, name = str(error).rstrip(".") + ".", str(error).partition(":")[0].lower()
            if (name := "discord_proxy" if name.endswith("_proxy") else name) not in _ASKS:
                raise
        if not sys.stdin.isatty():
            raise Stop(f"{problem} {_UNCHANGED}")
        print(problem, flush=True)
        given[name] = _ask(f"{_ASKS[name]} (nothing will show), or just press Enter to give up: ")
        if not given[name]:
            raise Stop(_UNCHANGED)


def _ask(prompt: str) -> str:
    try:
        typed = getpass.getpass(prompt) if sys.stdin.isatty() else sys.stdin.readline(1000)
    except (EOFError, UnicodeError):
        return ""
    name, _, value = typed.partition("=")  # a whole line of .env may be pasted
    named = name.strip().removeprefix("export ").lower() in Settings.model_fields
    return unquoted((value if named else typed).strip())


async def _application(settings: Settings) -> discord.AppInfo:
    async with plain_client() as client:
        await sign_in(client, settings)
        assert client.application is not None
        return client.application


def _write(chosen: dict[str, str]) -> None:
    """Writes `.env`, keeping its other lines. The file is never readable by others, and never half written."""
    unwritten, text = {name: f"{name}={value}\n" for name, value in chosen.items()}, ""
    for entry in read_dotenv(DOTENV):
        if entry.name.upper() in chosen:
            blank_lines = entry.text.removesuffix(entry.text.lstrip()).rstrip(" \t")
            text += blank_lines + unwritten.pop(entry.name.upper(), "")
        else:
            text += entry.text.removesuffix("\n") + "\n"
    file = DOTENV.resolve()
    try:
        handle, draft = tempfile.mkstemp(prefix=".env-", dir=file.parent)
        try:
            with os.fdopen(handle, "w", encoding="utf-8", errors="surrogateescape") as stream:
                stream.write(text + "".join(unwritten.values()))
            Path(draft).replace(file)
        finally:
            Path(draft).unlink(missing_ok=True)
    except OSError as error:
        raise Stop(f"Cannot write {file}: {error.strerror}.") from None
