"""The lesson, a first table, and which message a player is left looking at."""

from bot.table.setup import Level, Pace
from tests.cogs.learn.test_lesson import RIGHT

LEARN = "Learn in 3 minutes"


async def tap(player, page, move):
    (custom_id,) = (
        one["custom_id"]
        for one in page.buttons
        if one["custom_id"].startswith("learn:tap") and one["custom_id"].endswith(move)
    )
    assert await player.send(page, custom_id) is None


def is_last(club, player):
    return [one.id for one in club.messages if one.stored.visible_to(player.id)][-1] == player.view.id


def panels(player):
    return [one for one in player.private if "done" in one.actions]


async def test_the_lesson_explains_a_slip_outlives_a_restart_and_ends_at_a_real_table(club):
    ali = club.join("Ali")
    page = await ali.slash("learn")
    for move in (*RIGHT[:3], "5H"):
        await tap(ali, page, move)
    assert "5♥` is not allowed" in page.text
    await club.restart()
    await ali.press(page, "🌐 فارسی")
    await ali.press(page, "فارسی")
    assert "خال زمینه" in page.text
    await ali.press(page, "🌐 English")
    await ali.press(page, "English")
    for move in RIGHT[3:]:
        await tap(ali, page, move)
    assert "Kot!" in page.text
    assert not club.public
    assert not club.bot.host.live
    assert "Start" in page.labels
    for _ in range(2):
        await ali.send(page, "learn:start")  # the second from a screen that is behind
        assert not page.buttons
        assert ali.view.moves
        assert is_last(club, ali)
    assert (len(club.bot.host.live), club.live.table.setup.level) == (1, Level.EASY)
    assert not club.alerts
    for stray in ("learn:tap:AS", "learn:language:xx:"):
        assert "no longer works" in (await ali.send(page, stray)).text


async def test_only_a_first_time_player_is_offered_the_lesson_and_spared_the_experts(club):
    (ali,) = await club.lobby(1, target=1)
    view = ali.view
    assert view.labels[:2] == ["Start", LEARN]
    await ali.press(await ali.press(view, LEARN), "Back to my table")
    assert club.live.table.in_lobby
    assert club.live.table.setup.level is Level.EASY
    await ali.press(ali.view, "start")
    await club.finish()
    await ali.press(club.results[-1], "rematch")
    assert club.table.id > club.results[-1].id
    assert is_last(club, ali)
    assert LEARN not in ali.view.labels
    await ali.press(await ali.slash("end"), "close:lobby")
    await club.restart()
    await ali.slash("new")
    assert LEARN not in ali.view.labels
    assert club.live.table.setup.level is Level.EXPERT


async def test_a_first_time_player_meets_experts_if_they_or_the_house_ask(club):
    manager = club.moderator(manage_guild=True)
    settings = await manager.slash("settings")
    await manager.pick(settings, "pace", "normal")
    await club.lobby([club.join("Ali")])
    assert (club.live.table.setup.level, club.live.table.setup.pace) == (Level.EASY, Pace.NORMAL)
    await club.lobby([club.join("Sara")], level="expert")
    assert club.live.table.setup.level is Level.EXPERT
    await manager.pick(settings, "level", "expert")
    await club.restart()
    await club.lobby([club.join("Reza")])
    assert club.live.table.setup.level is Level.EXPERT


async def test_every_view_follows_a_table_that_is_posted_again(club):
    players = await club.start(2, players=2)
    await players[0].slash("table")
    for player in players:
        assert is_last(club, player)
        assert sum(one.id > club.table.id for one in player.private) == 1
    await club.move(2)


async def test_the_panel_follows_the_lobby_and_done_leaves_the_view_last(club):
    (ali,) = await club.lobby(1)
    await ali.press(club.table, "rules")
    panel = await ali.press(club.table, "rules")
    assert [one.id for one in panels(ali)] == [panel.id]
    await ali.press(club.table, "quick")
    assert "first to 3" in panel.text
    assert "Short pauses" in club.table.text
    await club.join("Sara").press(club.table, "sit:1")
    assert [one["label"] for one in panel.menu("remove")["options"]] == ["Sara"]
    assert "Short pauses" not in club.table.text
    for picked, pace in (("quick", Pace.QUICK), ("auto", None)):
        await ali.pick(panel, "pace", picked)
        assert club.live.table.setup.pace is pace
    await ali.press(panel, "done")
    assert not panels(ali)
    assert is_last(club, ali)


async def test_start_on_the_panel_turns_it_into_the_hand(club):
    (ali,) = await club.lobby(1)
    panel = await ali.press(ali.view, "rules")
    outdated = panel.menu("level")["custom_id"]
    await ali.press(panel, "start")
    assert panel.moves
    assert is_last(club, ali)
    other = await ali.slash("rules")
    await ali.send(other, outdated, component_type=3, values=["expert"])
    assert "The match has begun" in other.text
    assert other.moves
    assert club.live.table.setup.level is Level.EASY


async def test_the_panel_goes_before_it_could_mislead(club):
    ali, sara = await club.lobby(2)
    await ali.press(club.table, "rules")
    await club.wait(13 * 60)  # its token is about to die
    assert not panels(ali)
    await ali.press(club.table, "rules")
    await ali.slash("leave")
    assert not panels(ali)
    await sara.press(club.table, "rules")
    await sara.press(club.table, "start")
    assert not panels(sara)
    assert is_last(club, sara)
    await ali.slash("new")
    await ali.press(club.table, "rules")
    await ali.press(await ali.slash("end"), "close:lobby")
    assert not panels(ali)
