"""A match in which one side plays to lose, so that it has kots."""

from collections.abc import Callable

from bot import ai
from bot.engine.cards import CARDS, strength
from bot.engine.view import SeatView
from bot.ui.table import moments as lines
from tests.cogs.club import Club, Player
from tools.screenshots.camera import Camera


async def moments(camera: Camera, players: list[Player]) -> None:
    club, (winner, loser, *_) = camera.club, players

    async def shoot(name: str) -> None:
        await club.wait(3)
        await camera.shoot(f"{name}-us", winner, winner.view)
        await camera.shoot(f"{name}-them", loser, loser.view)
        await camera.shoot(f"{name}-table", winner, club.table)

    await club.start(players, hints=True, target=20)
    await play_until(club, lambda view: len(view.tricks) == 1)
    await shoot("taken")
    await winner.press(winner.view, "option:cards_played:on")
    await play_until(club, lambda view: len(view.trick) == 2 and sorted(view.taken) == [0, 5])
    await shoot("kot-on")
    await winner.press(winner.view, "option:cards_played:off")
    await play_until(club, is_after_a_kot)
    await shoot("kot")
    await play_until(club, lambda view: view.trump is not None)
    await shoot("called")
    await play_until(club, lambda view: bool((ended := lines.hand_just_ended(view)) and not ended.kot))
    await shoot("hand-won")


async def readme(camera: Camera, _: list[Player]) -> None:
    """The README's picture: a trick taken while a kot is on, that kot on the public table, and a Persian hand in a DM."""
    club = camera.club
    sara, _ali, _reza, mina = players = [club.join(name) for name in ("Sara", "Ali", "Reza", "مینا")]
    await club.start(players, target=20)
    await mina.slash("language", language="fa")
    await mina.press(mina.view, "dm")
    for _hand in range(50):
        await play_until(club, lambda view: view.taken == (6, 0) and not view.trick)
        await club.wait(3)
        leader = club.mover
        shots = [await camera.glance(leader, leader.view), await camera.glance(mina, mina.view)]
        await play_until(club, lambda view: view.taken != (6, 0))
        if is_after_a_kot(club.live.snapshot.view(None)):
            break
    await club.wait(3)
    camera.side_by_side("readme", [*shots, await camera.glance(sara, club.table)])


def is_after_a_kot(view: SeatView) -> bool:
    return bool((ended := lines.hand_just_ended(view)) and ended.kot)


async def play_until(club: Club, reached: Callable[[SeatView], bool]) -> None:
    while not reached(club.live.snapshot.view(None)):
        view, mover = club.live.snapshot.view(club.live.snapshot.turn), club.mover
        await mover.press(
            mover.view, _worst(view) if (view.seat or 0) % 2 else ai.choose(view, ai.Level.NORMAL, 0)
        )


def _worst(view: SeatView) -> str:
    cards = [move for move in view.legal if move in CARDS]
    return min(
        cards, key=lambda card: (card[1] == view.trump, strength(card, view.trump)), default=view.legal[0]
    )
