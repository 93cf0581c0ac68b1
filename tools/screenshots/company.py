"""Phrases in a lobby, in play, after a match and at a rated table, and a computer's line."""

from bot.table.remarks import remark
from tests.cogs.club import Player
from tools.screenshots.camera import Camera


async def company(camera: Camera, players: list[Player]) -> None:
    club, (first, second, *_) = camera.club, players

    async def say(player: Player, phrase: str, shot: str | None = None) -> None:
        await player.press(player.view, "talk")
        if shot:
            await camera.shoot(shot, player, player.view)
        await player.press(player.view, f"say:{phrase}")

    await club.lobby([first, second], target=20)
    await say(first, "luck", "talk-lobby")
    await first.press(club.table, "start")
    await club.move(2)
    await say(second, "thanks", "talk-choosing")
    await club.wait(30)
    await camera.shoot("talk-said", first, first.view)
    await camera.shoot("talk-table", first, club.table)
    while not remark(club.live.table, club.live.snapshot.view(None)):
        await club.move()
    await camera.shoot("talk-computer", first, first.view)
    await first.press(await first.slash("end"), "concede")
    await say(second, "game")
    await say(first, "well", "talk-after")

    await club.start(players)
    await club.move(2)
    await say(first, "sorry", "talk-rated")
    await camera.shoot("talk-waiting", first, first.view)
