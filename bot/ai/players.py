"""The three levels of computer player."""

from collections.abc import Collection
from random import Random

from bot.ai import easy, normal
from bot.ai.efforts import LIGHT
from bot.ai.reading import Reading
from bot.ai.warming import is_compiled, ready
from bot.engine.cards import Move
from bot.engine.view import SeatView
from bot.table.setup import Level, Partner


def choose(
    view: SeatView,
    level: Level,
    seed: int,
    effort: float = 1.0,
    partner: Partner = Partner.SIGNALLING,
    experts: Collection[int] = (),
) -> Move:
    """The move for the seat whose turn it is. `effort` scales the search, which is light until compiled.

    `experts` are the seats that `expert` plays. A light search imagines too few deals to gain by knowing them.
    """
    if len(view.legal) == 1:
        return view.legal[0]
    effort = max(0, min(effort, 1 if is_compiled() else LIGHT))
    seat = Reading(view, partner, experts if effort > LIGHT else ())
    if level == Level.EASY:
        return easy.move(seat, Random(f"{seed}:{view.step}"))
    if level == Level.NORMAL or not ready():
        return normal.move(seat)
    from bot.ai.search import expert

    return expert.move(seat, seed, effort)
