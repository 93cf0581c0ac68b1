"""Plays imagined deals to their end, each seat by its policy and on its own cards alone."""

import numpy as np

from bot.ai.search.bitboard import play, tally
from bot.ai.search.features import describe
from bot.ai.search.native import Array, Record, compiled, inlined, lowest, scrambled
from bot.ai.search.options import options
from bot.ai.search.policy import USUAL, score

NO_MOVE = -1

# The best of scores plus Gumbel noise is a draw from their softmax, without an exponential.
_GUMBEL = -np.log(-np.log((np.arange(256, dtype=np.float32) + 0.5) / 256))


@inlined
def pick(decision: Record, temperature: float, seed: int) -> int:
    best, best_score = 0, -np.inf
    for option in range(decision.size):
        move = decision.moves[option]
        noisy = decision.scores[option] + temperature * _GUMBEL[scrambled(seed + move) & 255]
        if noisy > best_score:
            best, best_score = move, noisy
    return best


@inlined
def finish(table: Record, ends: Array, policies: Array, decision: Record, seed: int) -> int:
    """Plays on until the hand's tally is one that `ends` marks, and returns that tally."""
    while table.placed or not ends[tally(table)]:
        moves = options(table)
        move = lowest(moves)
        if moves & moves - 1:
            style = table.style[table.turn]
            describe(table, moves, decision)
            score(policies[style], decision)
            move = pick(decision, 0.7 * (style == USUAL), seed + (table.finished << 6))
        play(table, move)
    return tally(table)


@compiled
def play_out(
    tables: Array, moves: Array, ends: Array, policies: Array, decisions: Array, seed: int, tallies: Array
) -> None:
    """Tries each move on each table. The moves share their luck, so that their differences stand out."""
    scratch = tables[:1].copy()
    for deal in range(len(tables)):
        for option in range(len(moves)):
            scratch[0] = tables[deal]
            if moves[option] != NO_MOVE:
                play(scratch[0], moves[option])
            tallies[option, deal] = finish(scratch[0], ends, policies, decisions[0], seed + (deal << 11))
