"""A quick stand-in for a review's playouts, so that tests of its screens do not depend on the trained policy."""

import numpy as np

from bot.ai import normal
from bot.ai.search.trials import Results
from tests.hosting.quick_computers import QuickComputers


def examine_by_normal(monkeypatch) -> list:
    """`normal`'s move wins 60% of hands, and any other 40%. The list gathers the seats that are examined."""
    seats = []

    def compare(seat, moves, *_):
        seats.append(seat)
        best = normal.move(seat)
        won = np.array([np.arange(100) < (60 if move == best else 40) for move in moves])
        return Results(won * 2.0 - 1, won, np.inf)

    def worth_trying(seat, _):
        return [move for move in seat.view.legal if move != "redeal"]

    monkeypatch.setattr("bot.ai.search.review.compare", compare)
    monkeypatch.setattr("bot.ai.search.review.worth_trying", worth_trying)
    monkeypatch.setattr(QuickComputers, "searching", True)
    return seats
