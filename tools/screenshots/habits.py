"""A scene of what a server does by itself: a repeating tournament, and the daily and monthly posts."""

from datetime import UTC

from bot.locales.months import end_of, month_of
from tests.cogs.club import Player
from tools.screenshots.camera import Camera


async def habits(camera: Camera, players: list[Player]) -> None:
    club, shoot, player = camera.club, camera.shoot, players[0]
    now = club.bot.delivery.outbox.time.now()
    await club.restart(down_for=end_of(month_of(now, UTC), UTC) - now - 3 * 86400 + 60)
    admin = club.moderator(manage_messages=True, manage_guild=True)
    settings = await admin.slash("settings")
    await admin.send(settings, "house:language", component_type=3, values=[camera.language])
    await club.start(players, target=1)
    await club.finish()

    await admin.slash("tournament", repeat="daily", start="20:00")
    first = club.public[-1]
    await shoot("habit-repeats", admin, first)
    event = first.buttons[0]["custom_id"].rpartition(":")[0]
    await shoot("habit-organise", admin, panel := await admin.send(first, f"{event}:organise"))
    await admin.send(panel, f"{event}:off")
    await shoot("habit-call-off", admin, panel)
    await club.wait(3 * 86400)
    await shoot("habit-next", admin, first)
    await shoot("habit-stopped", admin, club.public[-1])

    await admin.slash("home")
    await admin.send(settings, "house:home_posts", component_type=3, values=["on"])
    for one in players[:2]:
        await one.slash("daily")
        while one.view.moves:
            await one.press(one.view, one.view.moves[0])
    await club.wait(86400)
    posts = [one for one in club.public if one.parts and one.parts[0].get("id", 0) > 10**5]
    await shoot("habit-day", player, [one for one in posts if one.parts[0]["id"] > 10**7][-1])
    await shoot("habit-month", player, next(one for one in posts if one.parts[0]["id"] < 10**7))
