"""The `expert` player: `normal`'s move, unless the search finds a better one."""

import numpy as np

from bot.ai import normal
from bot.ai.reading import Reading
from bot.ai.search.prospects import candidates, prospects
from bot.ai.search.trials import Trials
from bot.engine.cards import CARDS, Move
from bot.engine.rules import GoOn
from bot.engine.terms import Phase

_DEALS = 2400  # imagined for a card
_ROUNDS, _ROUND = 8, 125  # of playouts; after each, the moves that have fallen behind are dropped
_BEHIND = 2  # standard errors
_HOPELESS = 11  # the policy's doubt at which a move is not tried at all
_TRUST = 2  # what a unit of that doubt costs, for each unit of the search's variance
_PROSPECTS = 600  # playouts for a decision that is not a card
_HAKEMS_EDGE = 1.18  # a fresh deal's chance for the hakem, over an even share

# What a move must gain, in plain wins, to be worth surprising a partner.
_UNUSUAL, _WASTEFUL = 0.008, 0.08


def move(seat: Reading, seed: int, effort: float) -> Move:
    usual = normal.move(seat)
    if seat.view.phase is Phase.PLAY:
        return _play(seat, usual, seed, effort)
    if seat.view.phase is Phase.GO_ON and seat.rules.go_on is not GoOn.DOUBLE_OR_NOTHING:
        return usual
    return _decide(seat, usual, seed, effort)


def _decide(seat: Reading, usual: Move, seed: int, effort: float) -> Move:
    moves = candidates(seat)
    if usual != "redeal":
        moves = [usual, *(move for move in moves if move != usual)]
    if moves in ([], [usual]) or not (results := prospects(seat, moves, _scaled(_PROSPECTS, effort), seed)):
        return usual
    best = int((results.worth.mean(1) - 0.7 * results.noise(0)).argmax())
    return "redeal" if _better_redealt(seat, results.won[best].mean()) else moves[best]


def _play(seat: Reading, usual: Move, seed: int, effort: float) -> Move:
    trials = Trials(seat, seed)
    if not trials.possible:
        return usual
    doubts = trials.doubts()
    if usual == "redeal":
        trials.imagine(_scaled(_DEALS, effort))
        usual = min(doubts, key=doubts.__getitem__)
        if _better_redealt(seat, trials.run([usual], _scaled(_PROSPECTS, effort)).won.mean()):
            return "redeal"
    # The usual card stands in for the lowest of its equals.
    doubts[usual] = doubts.pop(
        max((m for m in doubts if trials.bits[m] <= trials.bits[usual]), key=trials.bits.__getitem__)
    )
    doubts = {move: doubt for move, doubt in doubts.items() if doubt < _HOPELESS}
    if len(doubts) == 1 and usual in doubts:
        return usual
    doubts.setdefault(usual, _HOPELESS)
    trials.imagine(_scaled(_DEALS, effort))
    return _race(trials, doubts, {move: _handicap(seat, move, usual) for move in doubts}, effort)


def _race(trials: Trials, doubts: dict[Move, float], handicaps: dict[Move, float], effort: float) -> Move:
    moves = list(doubts)
    worth = np.empty((len(moves), 0))
    for _ in range(_ROUNDS):
        worth = np.hstack((worth, trials.run(moves, _scaled(_ROUND, effort)).worth))
        means = worth.mean(1)
        variance = (worth - worth[means.argmax()]).var(1) / worth.shape[1]
        trust = _TRUST * variance.sum() / (len(moves) - 1)
        merits = means - [handicaps[move] + trust * doubts[move] for move in moves]
        best = int(merits.argmax())
        close = merits[best] - merits <= _BEHIND * (worth - worth[best]).std(1) / worth.shape[1] ** 0.5
        leader, moves, worth = moves[best], [moves[index] for index in close.nonzero()[0]], worth[close]
        if len(moves) == 1:
            break
    return leader


def _handicap(seat: Reading, move: Move, usual: Move) -> float:
    if move == usual:
        return 0
    if move not in CARDS or not seat.view.trick:
        return _UNUSUAL
    precious = move[1] == seat.trump or move == seat.rules.wild or not seat.above(move)
    wasteful = seat.partner_has_it if seat.beats(move) else precious and move[1] != seat.view.led
    return _WASTEFUL if wasteful else _UNUSUAL + seat.worth(move) / 10_000


def _better_redealt(seat: Reading, chance: float) -> bool:
    return "redeal" in seat.view.legal and chance < _HAKEMS_EDGE / seat.rules.sides


def _scaled(deals: int, effort: float) -> int:
    return max(round(deals * effort), 16)
