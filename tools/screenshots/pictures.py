"""The pictures of a hand in a DM, of a kot and of the result, and what a void leaves of them."""

from tests.cogs.club import Player
from tools.screenshots.camera import Camera
from tools.screenshots.moments import is_after_a_kot, play_until


async def pictures(camera: Camera, players: list[Player]) -> None:
    club, (beside, _, alone, _) = camera.club, players
    await club.start(players, target=7)
    number = club.live.table.id
    await alone.press(alone.view, "dm")
    await play_until(club, lambda view: len(view.tricks) == 2 and len(view.trick) == 2)
    await camera.shoot("picture-hand", alone, alone.view)
    await play_until(club, is_after_a_kot)
    await club.wait(3)
    await camera.shoot("picture-kot", alone, alone.view)
    await camera.shoot("picture-kot-table", beside, club.table)
    result = await club.finish()
    await camera.shoot("picture-last-beside", beside, beside.view)
    await camera.shoot("picture-last-alone", alone, alone.view)
    await camera.shoot("picture-result", beside, result)
    await club.moderator().slash("void", table=str(number))
    await camera.shoot("picture-void", beside, result)
