"""A scene in which a moderator keeps order, and a player blocks another."""

from tests.cogs.club import Player
from tools.screenshots.camera import Camera


async def order(camera: Camera, players: list[Player]) -> None:
    """A seat handed to a computer, a ban, the log and a list of blocks."""
    club, shoot, (player, troll, third, _) = camera.club, camera.shoot, players
    moderator = club.moderator()
    await moderator.slash("language", language=camera.language)
    await club.start(players)
    await club.move(3)
    await shoot("order-end", moderator, panel := await moderator.slash("end"))
    await moderator.press(panel, "people")
    await shoot("order-people", moderator, panel)
    await moderator.pick(panel, "whom", panel.menu("whom")["options"][1]["value"])
    await shoot("order-question", moderator, panel)
    view = troll.view
    await moderator.press(panel, next(action for action in panel.actions if action.startswith("eject")))
    await shoot("order-removed", troll, view)
    await shoot("order-view", player, player.view)
    await shoot("order-ban", moderator, await moderator.slash("ban", player=troll.member, days=3))
    await shoot("order-banned", troll, await troll.slash("new"))
    await shoot("order-bans", moderator, await moderator.slash("ban"))
    await shoot("order-log", moderator, await moderator.slash("mod"))
    await shoot("order-blocks", third, await third.slash("block", player=troll.member))
