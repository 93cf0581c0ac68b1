"""Discord's limits on a command, its translations included, and on the choices of an autocomplete."""

from collections.abc import Iterator

import discord

from bot.demo.simulation.world import Json, Rejected, Violation

LOCALES = frozenset(locale.value for locale in discord.Locale)
LONGEST_TEXT, LONGEST_NAME, LONGEST_COMMAND, MOST_CHOICES = 100, 32, 8000, 25


def check(command: Json) -> None:
    _require(size(command) <= LONGEST_COMMAND, f"Command exceeds maximum size ({LONGEST_COMMAND})")


def checked_choices(choices: list[Json]) -> list[Json]:
    """Checks an autocomplete's choices of text against Discord's limits."""
    if len(choices) > MOST_CHOICES:
        raise Violation(f"over {MOST_CHOICES} choices")
    for one in choices:
        if not 0 < len(one["name"]) <= LONGEST_TEXT:
            raise Violation(f"a choice's name that is empty or over {LONGEST_TEXT} characters")
        if not isinstance(one["value"], str) or len(one["value"]) > LONGEST_TEXT:
            raise Violation(f"a choice's value that is no text or over {LONGEST_TEXT} characters")
    return choices


def autocompletes(registered: list[Json], command: str, option: str) -> bool:
    commands = (one for group in registered for one in group.get("options", []) if one["name"] == command)
    return any(one["name"] == option and one.get("autocomplete") for it in commands for one in it["options"])


def size(command: Json) -> int:
    """A command's length as Discord counts it: only the longest translation of each field counts."""
    choices, options = command.get("choices") or [], command.get("options") or []
    _require(max(len(choices), len(options)) <= MOST_CHOICES, f"Must be {MOST_CHOICES} or fewer in length.")
    _require(not (choices and command.get("autocomplete")), "An option with choices cannot autocomplete.")
    return (
        max(_lengths(command, "name", LONGEST_NAME))
        + max(_lengths(command, "description", LONGEST_TEXT))
        + sum(max(_lengths(one, "name", LONGEST_TEXT)) + len(str(one["value"])) for one in choices)
        + sum(map(size, options))
    )


def _lengths(part: Json, field: str, longest: int) -> Iterator[int]:
    translations = part.get(f"{field}_localizations") or {}
    _require(translations.keys() <= LOCALES, "a locale is not a valid enum value.")
    for text in (part[field], *translations.values()):
        _require(0 < len(text) <= longest, f"Must be between 1 and {longest} in length.")
        yield len(text)


def _require(holds: bool, refusal: str) -> None:
    if not holds:
        raise Rejected(400, 50035, f"Invalid Form Body: {refusal}")
