"""`/hokm help`, and the commands that messages name."""

import re
from datetime import UTC, datetime
from pathlib import Path

import pytest

import bot
from bot.delivery.requests.command_mentions import CommandMentions
from bot.features import hokm_group
from bot.locales.voice import LANGUAGES, voice
from bot.runtime.version import version
from bot.storage.backends import backups
from bot.table.model import Person
from bot.ui.kit.components import Screen, boxed, button, rows
from bot.ui.kit.pen import Pen
from tests.loopback.places import PLACES, place
from tests.released.town import said

LEADING = ["home:play", "home:daily", "home:learn", "home:leaderboard"]
ID = "1234567890123456789"


@pytest.mark.parametrize("kind", PLACES)
async def test_help_is_private_and_its_buttons_work_in_every_place(town, discord, kind):
    ali = discord.user("Ali")
    channel = place(discord, kind, [ali])
    for custom_id in reversed(LEADING):
        page = await town.slash(ali, channel, "help")
        assert (page.viewer, list(page.buttons)[:4]) == (ali, LEADING)
        assert "Version" not in page.text
        assert "setup:" not in page.buttons
        answer = said(await town.answer(discord.press(ali, page, custom_id)))
        assert not re.search("Play Hokm|no longer works|went wrong", answer)
    assert [live.table.seat_of(ali.id) is not None for live in town.inside.bot.host.live.values()][-1]
    assert not discord.api.trespasses


@pytest.mark.parametrize("code", LANGUAGES)
async def test_help_is_in_the_readers_language_with_every_command_clickable(town, discord, admin, code):
    channel = discord.channel(discord.guild())
    await town.slash(admin, channel, "language", language=code)
    page = await town.slash(admin, channel, "help")
    assert voice(code)("Play Hokm") in page.text
    assert "setup:" in page.buttons
    assert re.findall(r"</hokm \w+:(\d+)>", page.text) == [discord.api.commands[0]["id"]] * 8
    assert "`" not in page.text


@pytest.mark.parametrize("owned_by", ["a person", "a team"])
async def test_the_owner_also_sees_how_the_bot_is_running(town, discord, inside, owned_by):
    owner, invited = discord.user("Owner"), discord.user("Invited")
    people = [
        {"id": str(one.id), "username": one.name, "discriminator": "0", "avatar": None}
        for one in (owner, invited)
    ]
    members = [
        {"user": one, "membership_state": state, "team_id": "5", "role": "developer"}
        for one, state in zip(people, (2, 1), strict=True)
    ]
    team = {"id": "5", "name": "Team", "icon": None, "owner_user_id": "1", "members": members}
    discord.api.application |= {"owner": people[0]} if owned_by == "a person" else {"team": team}
    await inside.restart()
    for backup in backups.of(inside.bot.database.path):
        backup.file.unlink()
    await town.slash(owner, owner.dm, "new")
    text = said(await town.slash(owner, owner.dm, "help"))
    assert f"Version `{version()}` · Up for 0 h 0 min" in text
    assert "1 open table · No backup yet" in text
    made = datetime(2030, 1, 2, tzinfo=UTC)
    backups.folder(inside.bot.database.path).mkdir(exist_ok=True)
    backups.next_name(inside.bot.database.path, made, "daily").touch()
    assert f"Last backup <t:{made.timestamp():.0f}:R>" in said(await town.slash(owner, owner.dm, "help"))
    assert "Version" not in (await town.slash(invited, invited.dm, "help")).text


@pytest.mark.parametrize("known", ["at the start", "from its first use"])
async def test_a_process_that_does_not_send_the_commands_learns_their_id(
    town, discord, inside, monkeypatch, known
):
    monkeypatch.setattr("bot.client.HokmBot._leads", False)
    ali, commands = discord.user("Ali"), discord.api.commands
    page = await town.slash(ali, ali.dm, "help")
    discord.api.commands = commands if known == "at the start" else []
    await inside.restart()
    discord.api.commands = commands
    mention = f"</hokm new:{commands[0]['id']}>"
    answer = await town.answer(discord.press(ali, page, "stale"))
    assert (mention if known == "at the start" else "`/hokm new`") in answer.text
    assert mention in (await town.slash(ali, ali.dm, "help")).text


def linked(screen):
    mentions = CommandMentions()
    mentions.learn([{"name": "hokm", "type": 1, "id": ID}, {"name": "hokm", "type": 4, "id": "9"}])
    return mentions.linked(screen)


def test_a_mention_keeps_its_own_direction_in_a_persian_line():
    (line,) = linked(Pen(voice("fa")).say("با `/hokm new` بازی کنید")).parts
    assert f"\u2066</hokm new:{ID}>\u2069" in line["content"]


def test_names_labels_and_a_command_to_copy_stay_as_they_are():
    pen = Pen(voice())
    text = pen.text(pen.name(Person(1, "`/hokm new`")), "`/hokm join code:AB23CD45`")
    screen = boxed([text, *rows([button("a", "`/hokm new`")])])
    assert linked(screen) == screen


@pytest.mark.parametrize("over", [0, 1])
def test_mentions_never_take_a_message_past_its_limit(over):
    mention, pen = f"</hokm new:{ID}>", Pen(voice())
    parts = boxed([pen.text("x" * (4000 + over - len(mention))), pen.text("`/hokm new`")])
    plain = Screen([], content="x" * (2000 + over - len(mention)) + "`/hokm new`")
    assert [mention in str(linked(one)) for one in (parts, plain)] == [not over] * 2


def test_every_command_that_a_catalogue_names_exists_and_is_written_to_be_clicked():
    names = {one.name for one in hokm_group().commands}
    for catalogue in Path(bot.__file__).with_name("locales").glob("*.po"):
        text = re.sub(r'^#.*|"\n"', "", catalogue.read_text("utf-8"), flags=re.MULTILINE)
        found = re.findall(r"(.)/hokm ?(\w*)(.)", text)
        assert found
        assert [one for one in found if not (one[0] == one[2] == "`" and one[1] in names)] == []
