"""Being forgotten, and looking back at a cancelled match and at a board."""

from asyncio import CancelledError
from unittest.mock import patch

from bot.hosting.forgetting import Forgetting
from bot.table.kinds import DAY
from tests.cogs.club import Player
from tests.cogs.duplicate.test_playing import play_board
from tools.screenshots.camera import Camera


async def forgetting(camera: Camera, players: list[Player]) -> None:
    """The question with and without its costs, each answer, and the 💬 that is left to an opponent."""
    club, shoot, (first, second, third, fourth) = camera.club, camera.shoot, players
    await club.start([first, second])
    await first.press(await first.slash("end"), "concede")
    await shoot("forget-question", second, question := await second.slash("forget"))
    await second.send(question, "forget:yes")
    await shoot("forget-done", second, question)
    await shoot("forget-talk", first, await first.press(view := first.view, "talk"))
    await shoot("forget-last-view", first, view)

    await club.start([third, fourth])
    await third.slash("daily")
    await shoot("forget-costs", third, question := await third.slash("forget"))
    await third.send(question, "forget:yes")
    await shoot("forget-again", third, question)
    with patch.object(Forgetting, "erase", side_effect=CancelledError):  # as a kill would leave it
        await fourth.send(question := await fourth.slash("forget"), "forget:leave")
    await shoot("forget-saved", fourth, question)
    await shoot("forget-waiting", fourth, await fourth.slash("new"))


async def reviews(camera: Camera, players: list[Player]) -> None:
    """A match cancelled at once, one cancelled later and a board, each in the history and in its review."""
    club, shoot, first = camera.club, camera.shoot, players[0]

    async def look_back(name: str, table: str) -> None:
        await shoot(f"{name}-history", first, past := await first.slash("history", table=table))
        review = await first.press(past, "review")
        await club.wait(30)
        await shoot(f"{name}-review", first, review)

    await club.start([first])
    table = str(club.live.table.id)
    await first.press(await first.slash("end"), "cancel")
    await look_back("unplayed", table)

    await club.start([first], target=7)
    live = club.live
    while not live.state.match.outcomes:
        await club.move()
    await first.press(await first.slash("end"), "cancel")
    await look_back("cancelled", str(live.table.id))

    view = await first.slash("daily")
    board = str(club.live.table.id)
    await club.wait(600)
    await play_board(first, view)
    await shoot("board-hidden", first, await first.slash("history", table=board))
    await club.wait(2 * DAY)
    await look_back("board", board)
