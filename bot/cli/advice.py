"""What several commands tell a host about the token."""

from bot.settings import DOTENV, stray_lines

PORTAL = "https://discord.com/developers/applications"
WHERE_FROM = f"{PORTAL} (New Application, Bot, Reset Token)"
GET_A_TOKEN = f"get one at {WHERE_FROM} and run the command `setup`, or put DISCORD_TOKEN=... in .env"
BAD_TOKEN = f"Discord refused the token: {GET_A_TOKEN}."
STRAY_ENDPOINT = f"Discord sends every press to the Interactions Endpoint URL. Clear it at {PORTAL}, under General Information."


def no_token() -> str:
    for misnamed in (DOTENV.with_name(name) for name in (".env.txt", "env", "env.txt")):
        if misnamed.is_file() and not DOTENV.exists():
            return f"No Discord token: rename {misnamed.absolute()} to .env, with DISCORD_TOKEN=... in it."
    return (
        f"No Discord token: put DISCORD_TOKEN=... in the file {DOTENV.absolute()} or among your panel's variables. "
        f"Get one at {WHERE_FROM}. {''.join(stray_lines(DOTENV)[:1])}"
    ).strip()
