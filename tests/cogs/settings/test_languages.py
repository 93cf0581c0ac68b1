"""Whose language each message speaks."""

import logging
import re

import pytest

from bot.demo.simulation.content import controls
from bot.locales.languages import LANGUAGES
from bot.locales.voice import voice
from bot.routing import request
from bot.storage.people import preferences
from bot.ui.kit.components import Screen
from tests.delivery.test_chats import public as in_the_open
from tests.delivery.test_chats import town as town
from tests.routing.test_random_presses import SCENES, Evening
from tests.spoken import marked as marked
from tests.ui.test_screens import fits


def speaks(message):
    """In `marked` catalogues, every string begins with its language's code."""
    found = {code for code in LANGUAGES if f"«{code}»" in message.text}
    assert len(found) <= 1, message.text
    return found.pop() if found else "en"


def id_of(message, action):
    return next(one for one in message.buttons if one.endswith(f":{action}"))


@pytest.mark.parametrize(
    ("own", "server", "app", "private", "public"),
    [
        (None, None, "nl", "nl", "nl"),
        (None, None, "hi", "hi", "hi"),
        (None, None, "de", "en", "en"),
        (None, "fa", "nl", "fa", "fa"),
        (None, "fa", "en-US", "fa", "fa"),
        ("fa", None, "en-GB", "fa", "fa"),
        ("fa", None, "nl", "fa", "fa"),
        ("en", None, "nl", "en", "en"),
        ("ur-Latn", "ur", "hi", "ur-Latn", "ur"),
    ],
)
async def test_own_choice_comes_before_the_server_s_and_that_before_the_app_s(
    marked, town, own, server, app, private, public
):
    ali, sara, channel = town.ali, town.sara, town.chat("server")
    ali.locale, sara.moderator = app, True
    if own:
        await town.slash(ali, channel, "language", language=own)
    if server:
        await town.pick(sara, await town.slash(sara, channel, "settings"), "house:language", server)
    assert speaks(await town.slash(ali, channel, "rules")) == private
    assert speaks(await town.slash(ali, channel, "new")) == public


async def test_the_app_s_language_outlives_a_restart_follows_the_app_and_is_forgotten(marked, town):
    ali, sara, channel, inside = town.ali, town.sara, town.chat("server"), town.inside
    ali.locale = "nl"
    lobby = await town.slash(ali, channel, "new")
    await inside.restart()
    assert speaks(await town.press(sara, lobby, id_of(lobby, "sit:1"))) == "en"
    await inside.until(lambda: "Sara" in str(lobby.components))
    assert speaks(lobby) == "nl"
    ali.locale = "en-US"
    await town.slash(ali, channel, "rules")
    await inside.until(lambda: speaks(lobby) == "en")
    town.reza.locale = "hi"
    assert (
        speaks(await town.press(town.reza, await town.slash(town.reza, channel, "forget"), "forget:yes"))
        == "hi"
    )
    stored = await inside.bot.database.read(preferences.of_players, [town.reza.id])
    assert stored[town.reza.id].app_language is None


async def test_the_button_opens_a_menu_of_every_language_and_the_released_id_still_switches(town):
    ali, channel = town.ali, town.chat("server")
    lobby = await town.slash(ali, channel, "new")
    button = id_of(lobby, "language")
    menu = await town.press(town.sara, lobby, button)
    assert [one["label"] for row in menu.components[1:3] for one in row["components"]] == [
        *("English", "فارسی", "اردو", "Roman Urdu", "हिन्दी", "Nederlands")
    ]
    lobby.buttons[released := f"{button}:fa"] = True
    await town.press(ali, lobby, released)
    await town.inside.until(lambda: "میز" in lobby.text)


async def test_everyone_gets_the_scoresheet_in_their_own_language(town):
    ali, sara, reza, channel, inside = town.ali, town.sara, town.reza, town.chat("server"), town.inside
    english, persian = (voice(code)("Hand, trump, winner, tricks and score") for code in ("en", "fa"))
    for user in (sara, reza):
        await town.slash(user, channel, "language", language="fa")
    lobby = await town.slash(ali, channel, "new", players=2, target=1, clock="off")
    hers = await town.press(sara, lobby, id_of(lobby, "sit:1"))
    his = await town.press(ali, lobby, id_of(lobby, "start"))
    (live,) = inside.bot.host.live.values()
    while live.table.ending is None:
        match = live.state.match
        await live.play(live.table.seats[match.turn].person, match.step, match.legal[0])
    await inside.until(
        lambda: "🏆" in hers.text and any(english in one.text for one in channel.messages.values())
    )
    assert persian in (await town.press(sara, hers, id_of(hers, "details"))).text
    assert english not in his.text  # the public one serves him
    result = next(one for one in channel.messages.values() if english in one.text)
    await inside.restart()
    watched = await town.press(reza, result, id_of(result, "language"))
    assert persian in watched.text
    assert english in (await town.press(reza, watched, id_of(watched, "language:en"))).text


@pytest.mark.parametrize(
    ("app", "own", "again"), [("en-US", None, "fa"), ("nl", None, "fa"), ("nl", "ur", "ur")]
)
async def test_a_rematch_keeps_its_language_unless_its_opener_has_chosen_one(marked, town, app, own, again):
    ali, sara, channel, inside = town.ali, town.sara, town.chat("server"), town.inside
    sara.locale = app
    await town.slash(ali, channel, "language", language="fa")
    if own:
        await town.slash(sara, channel, "language", language=own)
    lobby = await town.slash(ali, channel, "new", players=2, target=1, clock="off")
    await town.press(sara, lobby, id_of(lobby, "sit:1"))
    await town.press(ali, lobby, id_of(lobby, "start"))
    (live,) = inside.bot.host.live.values()
    while live.table.ending is None:
        match = live.state.match
        await live.play(live.table.seats[match.turn].person, match.step, match.legal[0])

    def having(action):
        return next(
            (one for one in in_the_open(channel) if any(b.endswith(action) for b in one.buttons)), None
        )

    await inside.until(lambda: having(":rematch"))
    await town.press(sara, result := having(":rematch"), id_of(result, "rematch"))
    await inside.until(lambda: having(":start"))
    lobby = having(":start")
    assert speaks(lobby) == again
    await inside.restart()
    await town.press(ali, lobby, id_of(lobby, "sit:0"))
    await town.press(sara, lobby, id_of(lobby, "start"))
    assert [one.table.language for one in inside.bot.host.live.values() if one.table.in_play] == [again]


@pytest.mark.parametrize("command", ["tournament", "challenge"])
async def test_an_event_s_message_leads_to_the_languages(town, command):
    town.ali.organiser, channel = True, town.chat("server")
    await town.slash(town.ali, channel, command)
    (event,) = in_the_open(channel)
    menu = await town.press(town.sara, event, id_of(event, "language"))
    assert menu.viewer is town.sara
    assert "اردو میں" in (await town.press(town.sara, menu, "language:ur")).text


async def test_descriptions_and_choices_are_registered_in_discord_s_locales_and_names_stay(marked, town):
    await town.inside.until(lambda: town.discord.api.commands)
    (group,) = town.discord.api.commands
    new = next(one for one in group["options"] if one["name"] == "new")
    clock = next(one for one in new["options"] if one["name"] == "clock")
    for part in (group, new, clock):
        assert part["description_localizations"] == {
            code: f"«{code}»{part['description']}" for code in ("hi", "nl")
        }
        assert not part.get("name_localizations")
    assert clock["choices"][0] == {
        "name": "fast",
        "value": "fast",
        "name_localizations": {"hi": "«hi»fast", "nl": "«nl»fast"},
    }


@pytest.mark.parametrize("code", [code for code in LANGUAGES if code != "en"])
@pytest.mark.parametrize("scene", ["server", "strangers", "daily", "knockout", "daily deal"])
async def test_discord_takes_whatever_an_evening_shows_in_each_language(
    inside, caplog, monkeypatch, scene, code
):
    monkeypatch.setattr(request, "of_discord", lambda _: code)
    await Evening(inside, SCENES[scene], 0).run(25, caplog)


@pytest.mark.long
@pytest.mark.parametrize("code", LANGUAGES)
async def test_discord_takes_every_page_behind_a_command_in_each_language(town, caplog, code):
    ali, channel = town.ali, town.chat("server")
    ali.moderator = True
    await town.played(channel, ali, town.sara)
    await town.slash(ali, channel, "language", language=code)
    seen = set()

    async def visit(command, path):
        page = await town.slash(ali, channel, command)
        for custom_id, values in path:
            if custom_id not in controls(page):
                return  # an earlier visit changed a setting
            page = await (
                town.pick(ali, page, custom_id, *values) if values else town.press(ali, page, custom_id)
            )
        fits(Screen(page.components))
        for custom_id, part in controls(page).items():
            kind = re.sub(r"\d+", "", custom_id)
            picks = [(one["value"],) for one in part.get("options", [])[-1:]]
            if kind not in seen and (picks or page.buttons.get(custom_id)) and "language" not in custom_id:
                seen.add(kind)
                await visit(command, [*path, (custom_id, picks[0] if picks else ())])

    for command in ("rules", "stats", "history", "tables", "settings"):
        await visit(command, [])
    assert len(seen) > 25
    assert not [record.getMessage() for record in caplog.records if record.levelno >= logging.WARNING]


async def test_the_language_button_of_a_last_view_in_a_dm_takes_nothing_away(club):
    ali, _ = await club.start(2, players=2)
    await ali.press(ali.view, "dm")
    await ali.press(await ali.slash("end"), "concede")
    last = next(one for one in ali.private if "rematch" in one.actions and not one.stored.is_ephemeral)
    sheet = await ali.press(last, "language")
    await ali.press(sheet, "language:nl")
    assert "Ali conceded" in last.text
    assert "Ali conceded" not in sheet.text
    assert all({"rematch", "review"} <= one.actions.keys() for one in (last, sheet))
