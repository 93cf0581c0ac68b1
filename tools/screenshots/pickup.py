"""Play's lobby from the first press to the question, and a lobby and a rematch with the partners' buttons."""

from dataclasses import replace

from bot.table.lobby.pickup import ASK_IF_RATED
from tests.cogs.club import Player
from tools.screenshots.camera import Camera


async def pickup(camera: Camera, players: list[Player]) -> None:
    club, (first, second, *others) = camera.club, players

    async def play(player: Player) -> None:
        await player.send(await player.slash("help"), "home:play")

    await play(first)
    await camera.shoot("pickup-alone", first, first.view)
    await play(second)
    await camera.shoot("pickup-message", second, club.table)
    await club.wait(ASK_IF_RATED + 1)
    await camera.shoot("pickup-waited", second, second.view)
    for player in others:
        await play(player)
    await camera.shoot("pickup-asked", first, first.view)
    await camera.shoot("pickup-question", first, club.alerts[0])
    for player in (first, second):
        await player.press(player.view, "here")
    for player in players:
        if club.live.table.seat_of(player.id) in (0, 2):
            await player.press(await player.slash("end"), "concede")
            if not club.bot.host.live:
                break
    await club.bot.delivery.preferences.change_realm(
        club.guild.id, lambda old: replace(old, rates_drawn_only=True)
    )
    await first.press(club.results[-1], "rematch")
    await camera.shoot("pickup-drawn", first, club.table)
    await first.press(club.table, "partners")
    await camera.shoot("pickup-chosen", first, club.table)
