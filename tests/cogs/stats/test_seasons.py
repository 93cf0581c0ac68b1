"""Choosing a time zone and posting a board, wherever the bot can be asked."""

import pytest

from bot.demo.simulation.content import controls
from bot.storage.people.preferences import POST_EVERY
from tests.delivery.test_chats import public, town  # noqa: F401


def control(message, start):
    return next(one for one in controls(message) if one.startswith(start))


@pytest.mark.parametrize("kind", ["server without the bot", "group DM"])
async def test_a_posted_board_is_public_named_silent_and_rationed(town, kind):  # noqa: F811
    chat = town.chat(kind)
    await town.played(chat, town.ali, town.sara)
    board = await town.slash(town.reza, chat, "stats")
    await town.press(town.reza, board, control(board, "stats:post"))
    (posted,) = public(chat)
    assert all(word in posted.text for word in ("Ali", "Posted by", "Reza"))
    assert not posted.pinged
    own = await town.press(town.sara, posted, control(posted, "stats:back"))
    assert (own.viewer, "You, all time" in own.text) == (town.sara, True)

    await town.press(town.sara, own, control(own, "stats:months"))
    assert "just now" in (await town.press(town.sara, own, control(own, "stats:post-months"))).text
    await town.inside.skip(POST_EVERY + 1)
    await town.press(town.sara, own, control(own, "stats:post-months"))
    assert ["Monthly champions" in one.text for one in public(chat)] == [False, True]


async def test_a_zone_is_picked_or_typed_and_a_typo_gets_suggestions(town):  # noqa: F811
    group, ali = town.chat("group DM"), town.ali
    page = await town.slash(ali, group, "settings")
    await town.pick(ali, page, "house:zone", "Asia/Kabul")
    assert "Kabul" in public(group)[0].text

    async def typing(text):
        asked = town.discord.press(ali, page, "house:city")
        assert await asked.outcome()
        assert await town.discord.submit(asked, {"answer": text}).outcome()
        await town.inside.idle()
        return (await town.stored(group.id)).time_zone, controls(page)["house:zone"]["options"]

    zone, offered = await typing("Stokholm")
    assert (zone, offered[0]["value"], "nothing changed" in page.text) == (
        "Asia/Kabul",
        "Europe/Stockholm",
        True,
    )
    zone, offered = await typing(" سوئد")
    assert [one["value"] for one in offered if one["default"]] == [zone] == ["Europe/Stockholm"]
    await town.press(ali, page, "house:reset")
    assert (await town.stored(group.id)).time_zone == "Europe/Stockholm"
