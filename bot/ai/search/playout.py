"""Plays imagined deals to their end, each seat by its policy, on its own cards and any that it has guessed."""

import numpy as np

from bot.ai.search.batch import Batch, batch_of, batches, fill, load, store
from bot.ai.search.bitboard import TABLE, just, play, tally
from bot.ai.search.features import DECISION, describe
from bot.ai.search.kernels import Array, Kernel, inlined
from bot.ai.search.lanes import Lanes, any_of, anywhere, first_of, highest, lanes, look_up, where
from bot.ai.search.options import options, spoken
from bot.ai.search.policy import UNIT, USUAL, score

NO_MOVE = -1
WHIM = round(0.55 * UNIT)  # what each toss of heads adds to a score, for a seat that plays with some chance
_UNFINISHED = -1
_ENDINGS = np.dtype([("tally", "i2", 2)])  # by stage


@inlined
def pick(table: Batch, decision: Batch, longest: int, whim: Lanes) -> Lanes:
    """The best move after noise is added to each score. With `WHIM`, this is close to sampling their softmax."""
    best, best_score = decision.moves[0], lanes(-(2**15))
    for option in range(longest):
        move = decision.moves[option]
        tosses = (table.luck + 64 * table.finished + move) * 0x6A4D
        tosses = (tosses ^ tosses >> 7 & 0x1FF) * 0x2C1B
        noisy = decision.scores[option] + whim * (15 - highest(tosses))
        better = (option < decision.size) & (noisy > best_score)
        best, best_score = where(better, move, best), where(better, noisy, best_score)
    return best


@inlined
def _move(table: Batch, playing: Lanes, policies: Array, decision: Batch) -> Lanes:
    moves = options(table)
    move = first_of(moves)
    choosing = playing & any_of(moves & ~just(move))
    if anywhere(choosing):
        style = table.style[table.turn]
        longest = describe(table, where(choosing, moves, 0), decision)
        score(policies, style, decision)
        move = where(choosing, pick(table, decision, longest, where(style == USUAL, WHIM, 0)), move)
    return spoken(table, move)


@inlined
def _note_endings(table: Batch, ends: Array, stages: int, endings: Batch) -> None:
    """Notes the tally of each lane that has just reached the end of a stage."""
    for stage in range(stages):
        waiting = (endings.tally[stage] == _UNFINISHED) & (table.placed == 0)
        if anywhere(waiting):
            now = where(waiting, tally(table), 0)
            endings.tally[stage] = where(waiting & look_up(ends[stage], now), now, endings.tally[stage])


@Kernel
def finish(tables: Array, moves: Array, ends: Array, policies: Array, tallies: Array) -> None:
    """Plays each table's move and then the rest. `tallies` has a row for each stage that is wanted."""
    stages = len(tallies)
    for first in batches(tables):
        table, decision, endings = batch_of(TABLE), batch_of(DECISION), batch_of(_ENDINGS)
        fill(table, tables, first)
        for stage in range(stages):
            endings.tally[stage] = _UNFINISHED
        if moves[first] != NO_MOVE:
            play(table, load(moves, first))
        while True:
            _note_endings(table, ends, stages, endings)
            playing = endings.tally[stages - 1] == _UNFINISHED
            if not anywhere(playing):
                break
            play(table, _move(table, playing, policies, decision))
        for stage in range(stages):
            store(endings.tally[stage], tallies[stage], first)


def play_out(tables: Array, moves: Array, ends: Array, policies: Array, stages: int = 1) -> Array:
    """The tallies at which playouts end, by stage, try and table. `moves` has a row for each try.

    Either every move is `NO_MOVE` or none is. A table's tries share its luck, so that their differences stand out.
    """
    tallies = np.empty((stages, moves.size), np.int64)
    tries = tables.take(np.arange(moves.size) % len(tables))
    finish(tries, moves.astype(np.int64).ravel(), ends, policies, tallies)
    return tallies.reshape(stages, *moves.shape)
