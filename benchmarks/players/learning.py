"""The inner loops of training. They go lane by lane, so they run only when compiled."""

import numpy as np

from bot.ai.search.batch import Batch, batch_of, fill, size_of
from bot.ai.search.bitboard import TABLE, play, tally
from bot.ai.search.features import DECISION, MOST_OPTIONS, OWN, SHARED, describe
from bot.ai.search.kernels import Array, inlined
from bot.ai.search.lanes import LANES, anywhere, lanes, uniform, where
from bot.ai.search.native import compiled
from bot.ai.search.native.batch import take
from bot.ai.search.options import options, spoken
from bot.ai.search.playout import WHIM, pick
from bot.ai.search.policy import SKILLED, UNIT, hidden_units, score
from bot.ai.search.units import WIDTH, added

# A decision at which the policy's favourite and one other move are both to be played out
QUESTION = np.dtype(
    [
        ("moves", "i8", 2),
        ("doubt", "f8"),  # how far the other move scores below the favourite
        ("weight", "f8"),  # makes up for asking only some of the questions
    ]
)
_ASKED = 4  # a decision's chance of a question, over the policy's chance of not playing its favourite
_FLOOR = 0.1  # a gradient much smaller than this moves its weight less than a full step
_DECAY = 0.0003
_PLAYING = np.dtype([("playing", "i2", 1)])


@inlined
def _softmax(decision: Batch, lane: int, chances: Array) -> int:
    """Fills in each option's chance, and returns the favourite."""
    best, whole, size = 0, 0.0, decision.size[lane]
    for option in range(size):
        if decision.scores[option, lane] > decision.scores[best, lane]:
            best = option
    for option in range(size):
        chances[option] = np.exp(
            np.float32((decision.scores[option, lane] - decision.scores[best, lane]) / UNIT)
        )
        whole += chances[option]
    for option in range(size):
        chances[option] /= whole
    return best


@compiled
def explore(
    tables: Array, ends: Array, policies: Array, seed: int, positions: Array, questions: Array
) -> int:
    """Plays each table, and notes questions about the skilled seats' close decisions. Returns their number."""
    table, decision, state = batch_of(TABLE), batch_of(DECISION), batch_of(_PLAYING)
    chances, asked = np.empty(MOST_OPTIONS), 0
    for first in range(0, len(tables), LANES):
        fill(table, tables, first)
        state.playing[0] = 1
        while anywhere(state.playing[0]):
            style, seed = table.style[table.turn], seed + 1
            longest = describe(table, where(state.playing[0], options(table), 0), decision)
            score(policies, style, decision)
            learning, marks = (style == SKILLED) & (decision.size > 1), uniform(seed, 0, LANES)
            for lane in range(LANES):
                if not learning[lane]:
                    continue
                best = _softmax(decision, lane, chances)
                weight = max(1 - chances[best], 1 / _ASKED)
                mark = marks[lane] * weight
                for option in range(decision.size[lane]):
                    mark -= chances[option] * (option != best)
                    if mark < 0:
                        take(table, lane, positions[asked])
                        question, asked = questions[asked], asked + 1
                        question.moves[0], question.moves[1] = (
                            decision.moves[best, lane],
                            decision.moves[option, lane],
                        )
                        question.doubt = (decision.scores[best, lane] - decision.scores[option, lane]) / UNIT
                        question.weight = weight
                        break
            play(table, spoken(table, pick(table, decision, longest, lanes(WHIM))))
            now, placed = tally(table), table.placed
            for lane in range(LANES):
                if state.playing[0, lane] and not placed[lane] and ends[now[lane]]:
                    state.playing[0, lane] = 0
    return asked


@compiled
def encourage(
    tables: Array, moves: Array, amounts: Array, policies: Array, style: int, gradient: Array
) -> None:
    """Adds the gradient of the log-chance of each table's move, times its amount."""
    table, decision = batch_of(TABLE), batch_of(DECISION)
    chances, styles = np.empty(MOST_OPTIONS), lanes(style)
    shared_back, back = np.empty(WIDTH, np.float32), np.empty(WIDTH, np.float32)
    signs = np.where(np.arange(WIDTH) < WIDTH // 2, np.float32(1), np.float32(-1))
    for first in range(0, len(tables), LANES):
        fill(table, tables, first)
        describe(table, options(table), decision)
        score(policies, styles, decision)
        for lane in range(size_of(tables, first)):
            _softmax(decision, lane, chances)
            shared = added(policies, styles, decision.shared, lane)
            shared_back[:] = 0
            for option in range(decision.size[lane]):
                push = (decision.moves[option, lane] == moves[first + lane]) - chances[option]
                if abs(push) < 0.003:
                    continue
                push = np.float32(push * amounts[first + lane])
                hidden = hidden_units(policies, styles, decision, lane, option, shared)
                for unit in range(WIDTH):
                    back[unit] = push * signs[unit] * np.float32(hidden[unit] > 0)
                    shared_back[unit] += back[unit]
                for feature in range(OWN):
                    row = decision.own[option, feature, lane]
                    for unit in range(WIDTH):
                        gradient[row, unit] += back[unit]
            for feature in range(SHARED):
                row = decision.shared[feature, lane]
                for unit in range(WIDTH):
                    gradient[row, unit] += shared_back[unit]


@compiled
def adam(state: Array, steps: int, rate: float, rows: Array) -> None:
    """Climbs the gradient, and rounds the weights into `rows`."""
    weights, gradient, mean, square = state[0], state[1], state[2], state[3]
    fast, slow, tiny = np.float32(0.1), np.float32(0.002), np.float32(1e-12)
    early, step, kept = np.float32(1 / (1 - 0.998**steps)), np.float32(rate), np.float32(1 - rate * _DECAY)
    floor, limit = np.float32(_FLOOR), np.float32(127)
    for index in range(len(weights)):
        slope, gradient[index] = (
            gradient[index],
            tiny,
        )  # not 0, or unused rows decay into slow subnormal numbers
        mean[index] += fast * (slope - mean[index])
        square[index] += slow * (slope * slope - square[index])
        weight = kept * weights[index] + step * mean[index] / (np.sqrt(square[index] * early) + floor)
        weights[index] = min(max(weight, -limit), limit)
        rows[index] = np.int32(np.rint(weights[index]))
