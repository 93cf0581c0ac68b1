"""A scene in which one player has several tables."""

from bot.locales.voice import voice
from bot.ui.kit.pen import Pen
from bot.ui.kit.table_name import table_name
from tests.cogs.club import Player
from tools.screenshots.camera import Camera


async def several(camera: Camera, players: list[Player]) -> None:
    """The picker, the lists and an alert, and then a void by name."""
    club, shoot, (player, rival, *_) = camera.club, camera.shoot, players
    for options in ({"clock": "daily", "title": "Friday night"}, {"clock": "daily"}, {}):
        await club.start([player, rival], players=2, target=1, **options)
        while not player.view.moves:
            await rival.press(rival.view, rival.view.moves[0])
    table = club.live.table
    await club.wait(25)
    await shoot("several-alert", player, club.alerts[-1])
    await shoot("several-picker", player, await player.slash("hand"))
    await shoot("several-list", player, await player.slash("tables"))
    await shoot("several-seated", player, await player.slash("new"))
    name = table_name(Pen(voice(camera.language)), table)
    await shoot("several-end", player, ways := await player.slash("end", table=name))
    await player.press(ways, "concede")
    await shoot("several-history", player, await player.slash("history"))
    await player.send(board := await player.slash("stats"), "stats:recent:0")
    await shoot("several-recent", player, board)
    moderator = club.moderator(manage_messages=True, manage_guild=True)
    await moderator.slash("language", language=camera.language)
    await shoot("several-void", moderator, question := await moderator.slash("void", table=name))
    await moderator.send(question, f"void:do:{table.id}")
    await shoot("several-voided", moderator, club.public[-1])
