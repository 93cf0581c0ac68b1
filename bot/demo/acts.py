"""Carries out what the demo's page asks for, if Discord's own app would allow it."""

from bot.demo.club import Club, DemoPlayer
from bot.demo.simulation.commands import autocompletes
from bot.demo.simulation.content import CHANNEL_SELECT, ROLE_SELECT, USER_SELECT, controls
from bot.demo.simulation.payloads import Choice, Option
from bot.demo.simulation.world import EPHEMERAL, Channel, Interaction, Json, Message
from bot.locales.voice import LANGUAGES

_KINDS = {3: str, 4: int, 5: bool}
_USER, _ROLE = 6, 8


def perform(club: Club, person: DemoPlayer, act: Json) -> Interaction | None:
    """Carries out an act once, however often it is sent. Raises LookupError or ValueError if it cannot."""
    discord, user, seen = club.discord, person.user, club.seen_by(person)
    match act:
        case {"id": known} if known in person.acts:
            return person.acts[known]
        case {"kind": "dismiss", "message": str(message)} if seen[message].flags & EPHEMERAL:
            person.dismissed.add(seen[message].id)
            return None
        case {"kind": "press", "message": str(message), "control": str(control)}:
            event = discord.press(user, seen[message], control)
            _speak(person, control.partition("language:")[2].partition(":")[0])
        case {"kind": "pick", "message": str(message), "control": str(control), "values": list(values)}:
            event = discord.pick(
                user, seen[message], control, _picked(club, seen[message], control, list(map(str, values)))
            )
        case {"kind": "submit", "asked": str(asked), "typed": dict(typed)} if person.acts[asked].modal:
            event = discord.submit(person.acts[asked], {name: str(text) for name, text in typed.items()})
        case {"kind": "command", "name": str(name), "options": dict(given)}:
            channel = club.places_of(person)[str(act.get("place", club.channel.id))]
            event = discord.command(user, channel, name, **_options(club, channel, name, given))
            _speak(person, given.get("language"))
        case {"kind": "autocomplete", "name": str(name), "option": str(option), "typed": str(text)}:
            channel = club.places_of(person)[str(act.get("place", club.channel.id))]
            if not autocompletes(discord.api.commands, name, option):
                raise ValueError("that option has no autocomplete")
            event = discord.autocomplete(user, channel, name, option, text)
        case _:
            raise ValueError("no such act")
    person.acts[act["id"]] = event
    return event


def _speak(person: DemoPlayer, code: str | None) -> None:
    """Switches the page's own words to the language that its person chooses in the bot."""
    if code in LANGUAGES:
        person.language = code


def _picked(club: Club, message: Message, control: str, values: list[str]) -> list[Choice]:
    kind = controls(message).get(control, {}).get("type")
    if kind == CHANNEL_SELECT:
        return [{str(club.channel.id): club.channel}[value] for value in values]
    if kind not in (USER_SELECT, ROLE_SELECT):
        return [*values]
    offered = club.users_in(message.channel) if kind == USER_SELECT else club.roles_in(message.channel)
    return [offered[value] for value in values]


def _options(club: Club, channel: Channel, command: str, given: Json) -> dict[str, Option]:
    commands = {one["name"]: one for group in club.discord.api.commands for one in group["options"]}
    offered = {option["name"]: option for option in commands[command].get("options", [])}
    if any(option.get("required") and name not in given for name, option in offered.items()):
        raise ValueError("a required option is missing")
    return {name: _value(club, channel, offered[name], value) for name, value in given.items()}


def _value(club: Club, channel: Channel, option: Json, value: Option) -> Option:
    if option["type"] == _USER:
        return club.users_in(channel)[str(value)]
    if option["type"] == _ROLE:
        return club.roles_in(channel)[str(value)]
    if not isinstance(value, str | int) or type(value) is not _KINDS[option["type"]]:
        raise ValueError("an option of the wrong type")
    size, measure = (len(value), "length") if isinstance(value, str) else (value, "value")
    if not option.get(f"min_{measure}", size) <= size <= option.get(f"max_{measure}", size):
        raise ValueError("an option out of range")
    if option.get("choices") and value not in [choice["value"] for choice in option["choices"]]:
        raise ValueError("not one of the choices")
    return value
