"""Plays out the decisions that are not the play of a card: calls, hiding, the draw, passing and going on."""

from collections.abc import Sequence

import numpy as np

from bot.ai.reading import Reading
from bot.ai.search import drawing
from bot.ai.search.playout import NO_MOVE
from bot.ai.search.stakes import stakes_of, tally_of
from bot.ai.search.trials import Results, Trials, played_out
from bot.engine.cards import Move
from bot.engine.terms import Phase


def candidates(seat: Reading) -> list[Move]:
    """The moves worth playing out."""
    view, longest = seat.view, max(map(len, seat.mine.values()))
    too_short = {suit for suit, cards in seat.mine.items() if len(cards) < max(longest - 1, min(longest, 2))}
    match view.phase:
        case Phase.CALL:
            return [move for move in view.legal if move != "redeal" and move[6:] not in too_short]
        case Phase.HIDE:
            return [move for move in view.legal if move[-1] not in too_short]
        case Phase.PASS | Phase.DISCARD:
            return [move for move in view.legal if move[-2:] == seat.mine[move[-1]][0]]
    return list(view.legal)


def prospects(seat: Reading, moves: Sequence[Move], deals: int, seed: int) -> Results | None:
    rows = [_prospect(seat, move, deals, seed) for move in moves]
    if len(found := [row for row in rows if row]) < len(rows):
        return None
    worth, won, variety = zip(*found, strict=True)
    return Results(np.vstack(worth), np.vstack(won), min(variety))


def _prospect(seat: Reading, move: Move, deals: int, seed: int) -> Results | None:
    view, (verb, _, rest) = seat.view, move.partition(":")
    if view.stock:
        tables = drawing.tables_after(seat, move, deals, seed)
        return played_out(seat, tables, np.array([NO_MOVE]), seed % 2**62, np.inf)
    without = tuple(card for card in view.hand if card != rest)
    match verb:
        case "trump":
            view = view._replace(trump=rest)
        case "hide":
            view = view._replace(trump=rest[1], hidden=rest, hand=without)
        case "pass":
            view = view._replace(passed=(*view.passed, rest), hand=without)
        case "continue":
            view = view._replace(going_on=True)
        case "stop":
            stakes = stakes_of(view.rules, view.hakem, view.needs, view.runs, False)
            worth = stakes.worth[view.rules.side(seat.seat), tally_of(view.taken)]
            return Results(np.full((1, deals), worth), np.ones((1, deals), bool), np.inf)
    trials = Trials(Reading(view, experts=seat.experts), seed)
    trials.imagine(deals if view.phase is Phase.CALL else 2 * deals, learns=False)
    return trials.run([None], deals) if trials.possible else None
