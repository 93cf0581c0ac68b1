"""Tries moves on imagined deals, by calling the kernels."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import numpy as np

from bot.ai.reading import Reading
from bot.ai.search.bitboard import TABLE
from bot.ai.search.features import MOST_OPTIONS
from bot.ai.search.imagine import PLACES, imagine
from bot.ai.search.kernels import Array
from bot.ai.search.lanes import LANES, uniform
from bot.ai.search.playout import NO_MOVE, play_out
from bot.ai.search.policy import SHREWD, SKILLED, UNIT, family, policies_of, rate
from bot.ai.search.position import bits_of, position_of
from bot.ai.search.stakes import DECIDED, stakes_of
from bot.engine.cards import Move

_FEW = 32  # deals; nearly always enough to hold a possible one
_CAUTION = 6  # deals; a card seen in a place fewer times than this hardly moves the hunch
_MOST_LESSONS = 8  # stocks that move the hunch. After more it only drifts, until the weights overflow


class Results(NamedTuple):
    """The outcomes of playouts. `worth` and `won` have a row for each move and a column for each deal."""

    worth: Array
    won: Array
    variety: float  # the independent deals that the columns were, in effect, drawn from

    def noise(self, move: int) -> Array:
        """The standard error of each move's lead over that one."""
        spread = (self.worth - self.worth[move]).std(1)
        return spread * (1 / self.worth.shape[1] + 1 / self.variety) ** 0.5

    def of(self, moves: Array) -> "Results":
        return Results(self.worth[moves], self.won[moves], self.variety)

    def joined(self, more: "Results") -> "Results":
        """These results, with those of the same moves on other deals."""
        worth, won = np.hstack((self.worth, more.worth)), np.hstack((self.won, more.won))
        return Results(worth, won, self.variety + more.variety)


class Trials:
    """A stock of deals that fit a view. They depend on nothing but that view and the seed."""

    def __init__(self, seat: Reading, seed: int) -> None:
        view, rules = seat.view, seat.rules
        self.bits, self._seat = bits_of(view.trump, rules.wild), seat
        self._policies = policies_of(family(rules))
        # Not numpy's generator: it takes megabytes, and a new version of it may change a board's moves.
        self._position, self._random = position_of(seat), Random(f"{seed}:{view.step}")
        self._tables, self._shares, self.variety = np.empty(0, TABLE), np.empty(0), 0.0
        self._lessons, self._shrewd = 0, False
        self.imagine(_FEW, learns=False, reads_play=False)
        if not self.possible:
            self._position[1]["hunch"] = 1
            self.imagine(_FEW**2, learns=False, reads_play=False)

    @property
    def possible(self) -> bool:
        """False if the search cannot explain the play so far, and so has nothing to try moves on."""
        return self.variety > 0

    def be_thorough(self, deals: int, stocks: int = 1) -> None:
        """Learns from stocks of that many deals where the cards are likely to lie, and makes the playouts more lifelike.

        A good player works out where some cards lie, which the skilled policy cannot. So in the playouts that
        follow, each skilled seat guesses half of them right, if the family of games has a style for that.
        """
        self._shrewd = len(self._policies) > SHREWD
        for _ in range(stocks):
            self.imagine(deals)

    def imagine(self, deals: int, *, learns: bool = True, reads_play: bool = True) -> None:
        """Replaces the stock with one of that size, unless none of the new deals is possible.

        If it `learns` where the cards are likely to lie, the next stock wastes fewer deals on the rest.
        """
        deals += -deals % LANES
        learns = learns and self._lessons < _MOST_LESSONS
        tables, weights, clues = np.empty(deals, TABLE), np.empty(deals), self._position[1][0]
        dealt = np.zeros((2 if learns else 0, PLACES, 64))
        imagine(*self._position, self._policies, self._seed(), reads_play, tables, weights, dealt)
        if not (total := weights.sum()):
            return
        weights /= total
        self._tables, self._shares, self.variety = tables, weights.cumsum(), 1 / np.square(weights).sum()
        if learns:
            self._lessons += 1
            tried, found = dealt[0] / np.count_nonzero(weights), dealt[1] / total
            clues["hunch"] *= (found * self.variety + _CAUTION) / (tried * self.variety + _CAUTION)

    def doubts(self) -> dict[Move, float]:
        """The moves worth trying, each with how far the skilled policy scores it below its favourite."""
        rated, names = np.empty((MOST_OPTIONS, 2), np.int64), {bit: move for move, bit in self.bits.items()}
        scores = dict(rated[: rate(self._draw(1), self._policies, rated)].tolist())
        return {names[move]: (max(scores.values()) - score) / UNIT for move, score in scores.items()}

    def run(self, moves: Sequence[Move | None], deals: int) -> Results:
        """Plays each move out on the imagined deals. A move of None plays the hand out as it stands."""
        bits = np.array([NO_MOVE if move is None else self.bits[move] for move in moves], np.int64)
        tables = self._draw(deals)
        if self._shrewd:
            skilled = tables["style"] == SKILLED
            halves = np.frombuffer(self._random.randbytes(8 * skilled.size), "<i8").reshape(skilled.shape)
            tables["guessed"], tables["style"][skilled] = halves * skilled, SHREWD
        return played_out(self._seat, tables, bits, self._seed(), self.variety)

    def _draw(self, deals: int) -> Array:
        """Samples deals at evenly spaced points, which gives each its share with less noise than random draws."""
        marks = (np.arange(deals) + self._random.uniform(0.001, 0.999)) * (self._shares[-1] / deals)
        return self._tables.take(self._shares.searchsorted(marks))

    def _seed(self) -> int:
        return self._random.getrandbits(62)


def played_out(seat: Reading, tables: Array, moves: Array, seed: int, variety: float) -> Results:
    view, side = seat.view, seat.rules.side(seat.seat)
    stakes = stakes_of(view.rules, view.hakem, view.needs, view.runs, view.going_on)
    tables["luck"] = uniform(seed, 0, len(tables)) * 2**15
    tries = moves.repeat(len(tables)).reshape(len(moves), len(tables))
    ends = play_out(tables, tries, stakes.ends, policies_of(family(view.rules)))[DECIDED]
    return Results(stakes.worth[side][ends], stakes.winner[ends] == side, variety)
