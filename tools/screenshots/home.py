"""A scene at a server's home."""

from tests.cogs.club import Player
from tests.cogs.home.house import House
from tools.screenshots.camera import Camera
from tools.screenshots.people import names


async def home(camera: Camera, players: list[Player]) -> None:
    """The panel, empty and busy, and Ping me from the request to the call."""
    club, shoot, late = camera.club, camera.shoot, players[-1]
    house = House(club)
    await house.choose(language=camera.language)
    await shoot("home-set", house.admin, await house.admin.slash("home"))
    await shoot("home-empty", late, house.panel)
    await house.admin.slash("tournament", start="in 2 hours", repeat="weekly")
    await house.play(*names(camera.language)[:4])
    await shoot("home-ping", late, await house.press(late, "ping"))
    for player in players[:-1]:
        await house.press(player, "play")
    await club.wait(1)
    await shoot("home-busy", late, house.panel)
    await shoot("home-call", late, club.alerts[-1])
