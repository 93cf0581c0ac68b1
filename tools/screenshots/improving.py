"""A review, a second try at a mistake, puzzles, and the record together on a result and a profile."""

from tests.cogs.club import Player, Seen
from tools.screenshots.camera import Camera


async def improving(camera: Camera, players: list[Player]) -> None:
    club, shoot, (first, second, third, fourth) = camera.club, camera.shoot, players

    async def tap(message: Seen) -> None:
        lit = next(one for one in message.buttons if not one.get("disabled"))
        await first.send(message, lit["custom_id"])

    await shoot("puzzle", first, puzzle := await first.slash("puzzle"))
    await tap(puzzle)
    await shoot("puzzle-answer", first, puzzle)
    for seating, target in (([first, third, second, fourth], 1), (players, 1), (players, 3)):
        await club.wait(600)
        await club.start(seating, target=target)
        result = await club.finish()
        last_view, review = first.view, await first.press(result, "review")
        await club.wait(30)
    await shoot("together-view", first, last_view)
    await shoot("together-result", first, result)
    await shoot("together-profile", second, await second.slash("stats", player=first.member))
    await shoot("review-summary", first, review)
    await first.press(review, "review:1")
    await shoot("retry", first, review)
    await tap(review)
    await shoot("retry-answer", first, review)
    await shoot("puzzle-own", first, await first.slash("puzzle"))
