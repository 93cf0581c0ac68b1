"""A table is a picture or text for a whole hand, and pictures stay within their allowance."""

import pytest

from bot.art.tabletop import plate_names
from bot.delivery.painter import SAVED_SECONDS, Painter
from bot.ui.table.scene import scene
from tests.cogs.club import open_club


@pytest.fixture
def drawn(monkeypatch):
    """Every scene that was drawn."""
    scenes, draw = [], Painter.table
    monkeypatch.setattr(Painter, "table", lambda painter, scene: scenes.append(scene) or draw(painter, scene))
    return scenes


def pictured(club):
    return bool(club.table.stored.attachments)


def shown_step(club):
    return int(club.table.actions["hand"].split(":")[2])


def exhaust(club, pictures):
    for _ in range(pictures):
        club.bot.delivery.painter.book(club.bot.delivery.outbox.time.now(), 0)


async def test_a_pictured_table_over_the_allowance_waits_and_skips_to_the_newest(sqlite_url, drawn):
    async with open_club(sqlite_url, hokm_pictures_per_second=1) as club:
        await club.start(4, clock="off")
        exhaust(club, SAVED_SECONDS + 30)
        await club.move(3)
        assert (pictured(club), shown_step(club), len(drawn)) == (True, 0, 1)
        await club.wait(33)
        assert (pictured(club), shown_step(club), len(drawn)) == (True, 3, 2)
        assert drawn[-1] == scene(
            club.bot.delivery.tables[club.live.table.id].audience.public_pen, club.live.snapshot
        )


async def test_a_name_that_the_font_lacks_is_drawn_as_the_username_after_a_restart_too(sqlite_url, drawn):
    async with open_club(sqlite_url, hokm_pictures_per_second=1000) as club:
        players = await club.start([club.join("李小龙"), club.join("प्रिया")], players=2, clock="off")
        assert plate_names(drawn[-1].chairs) == [players[0].user.name, "प्रिया"]
        await club.restart()
        drawn.clear()
        await players[1].slash("table")
        assert plate_names(drawn[-1].chairs) == [players[0].user.name, "प्रिया"]


@pytest.mark.parametrize("look", [True, False], ids=["picture", "text"])
async def test_a_table_keeps_its_look_through_a_repost_and_a_restart_until_the_hand_ends(
    sqlite_url, monkeypatch, look
):
    async with open_club(sqlite_url, hokm_pictures_per_second=1000) as club:
        monkeypatch.setattr(Painter, "admits", lambda *_: look)
        (ali,) = await club.start(1, clock="off", level="easy")
        monkeypatch.setattr(Painter, "admits", lambda *_: not look)
        await ali.slash("table")
        assert pictured(club) == look
        club.env.backend.delete_message(club.channel.id, club.table.id)
        await club.move()
        assert pictured(club) == look
        await club.restart()
        while not club.live.state.match.outcomes:
            assert pictured(club) == look
            await club.move()
        assert pictured(club) != look


@pytest.mark.parametrize(("status", "code"), [(403, 400001), (403, 50013), (400, 50035)])
async def test_a_table_whose_picture_is_refused_says_everything_in_text(sqlite_url, caplog, status, code):
    async with open_club(sqlite_url, hokm_pictures_per_second=1000) as club:
        await club.start(4)
        assert "Trump" not in club.table.text
        club.env.inject_error(
            "PATCH",
            f"/webhooks/*/{club.bot.delivery.tables[club.live.table.id].table.handle.token}/*",
            status=status,
            code=code,
        )
        await club.move()
        assert (pictured(club), shown_step(club)) == (False, 1)
        assert all(word in club.table.text for word in ("Trump", "Ali", "Sara", "Reza", "Mina"))
    caplog.clear()
