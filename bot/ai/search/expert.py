"""The `expert` player: the conventional move, unless the search finds a better one."""

from math import ceil
from typing import NamedTuple

import numpy as np

from bot.ai import conventions, normal
from bot.ai.efforts import LIGHT
from bot.ai.reading import Reading
from bot.ai.reasons import Reason, reason_for
from bot.ai.search.lanes import LANES
from bot.ai.search.prospects import candidates, prospects
from bot.ai.search.trials import Results, Trials
from bot.engine.cards import CARDS, Move
from bot.engine.rules import GoOn
from bot.engine.terms import Phase

# A round tries the moves on fresh deals; after each, those that have fallen behind are dropped.
_ROUNDS, _DEALS, _PLAYOUTS = 10, 1280, 512
_MORE_DEALS = 6  # times as many at full effort, as few of them explain every card that has been played
_REUSE = 2  # playouts for each independent deal, so that a round which found few counts for little
_DEEP_ROUNDS = 12  # more, before a trump or a winner is given up
_BEHIND = 2  # standard errors
_SETTLED = 0.008  # the standard error, in plain wins, below which more rounds would gain next to nothing
_MOST_DOUBT = 12  # a move that the policy scores this far below its favourite (its doubt) is not tried
_MOST_LIGHT_DOUBT = 6  # likewise for a light search, which seldom overrules a greater doubt
_LIGHT_CARDS = 7  # a light search waits until the hand is this small; earlier, it costs more and gains little
_DOUBT_ALONE = 0.012  # the cost of a unit of doubt, in plain wins, where nothing is played out
_TRUST, _LEAST_TRUST = 2, 0.0003  # the cost of a unit of doubt: per unit of variance, and at the least
_PROSPECTS, _FEWEST_PROSPECTS = 2048, 256  # playouts for a decision that is not a card
_HAKEMS_EDGE = 1.18  # a fresh deal's chance for the hakem, over an even share

# What a move must gain, in plain wins, to be worth surprising a partner. 0.03 is about one point of chance.
_UNUSUAL, _SQUANDERING = 0.002, 0.08
_OTHER_LEAD, _OTHER_DISCARD = 0.05, 0.025  # than the conventions ask for
_NO_RUFF = 0.11  # a partner who waits to trump notices most when the suit is not led


class _Round(NamedTuple):
    size: float  # as a share of a full round
    deals: int
    is_last: bool


def move(seat: Reading, seed: int, effort: float) -> Move:
    """At an effort of 0 nothing is played out: the policy chooses the cards, and `normal` the rest."""
    usual, view = normal.move(seat), seat.view
    if effort <= LIGHT and (view.phase not in (Phase.PLAY, Phase.GO_ON) or len(view.hand) > _LIGHT_CARDS):
        effort = 0
    if view.phase is Phase.PLAY:
        return conventions.spoken(seat, _play(seat, usual, seed, effort))
    if not effort or (view.phase is Phase.GO_ON and seat.rules.go_on is not GoOn.DOUBLE_OR_NOTHING):
        return usual
    return _decide(seat, usual, seed, effort)


def _decide(seat: Reading, usual: Move, seed: int, effort: float) -> Move:
    moves = candidates(seat)
    if usual != "redeal":
        moves = [usual, *(move for move in moves if move != usual)]
    if moves in ([], [usual]) or not (results := prospects(seat, moves, _prospects(effort), seed)):
        return usual
    best = int((results.worth.mean(1) - 0.7 * results.noise(0)).argmax())
    return "redeal" if _better_redealt(seat, results.won[best].mean()) else moves[best]


def _play(seat: Reading, usual: Move, seed: int, effort: float) -> Move:
    trials = Trials(seat, seed)
    if not trials.possible or (usual == "redeal" and not effort):
        return usual
    doubts = _worth_trying(seat, trials.doubts(), usual, effort)
    if usual == "redeal":
        usual = min(doubts, key=doubts.__getitem__)
        trials.imagine(_prospects(effort))
        if _better_redealt(seat, trials.run([usual], _prospects(effort)).won.mean()):
            return "redeal"
    handicaps = {move: _handicap(seat, move, usual) for move in doubts}
    thrifty = {move: doubt for move, doubt in doubts.items() if not seat.squanders(move)}
    if not effort:
        return min(thrifty or doubts, key=lambda move: handicaps[move] + _DOUBT_ALONE * doubts[move])
    if effort > LIGHT and len(doubts) > 1:
        trials.be_thorough(_DEALS // 2, round(_breadth(effort)))
    best = _race(trials, doubts, handicaps, effort)
    if best in thrifty or not thrifty:
        return best
    plain = _race(trials, thrifty, handicaps, effort)
    return best if _really_gains(seat, trials, best, plain, effort) else plain


def _worth_trying(seat: Reading, options: dict[Move, float], usual: Move, effort: float) -> dict[Move, float]:
    """The moves as they would be played, each with the policy's doubt. A conventional one is always tried."""
    doubts = {conventions.spoken(seat, move): doubt for move, doubt in options.items()}
    for card in conventions.requests(seat):
        lowest = next(move for move in options if move[1:] == card[1])
        doubts.setdefault(conventions.spoken(seat, card), options[lowest])
    if usual != "redeal":
        doubts.setdefault(usual, _MOST_DOUBT)
    proper = min(
        doubts, key=lambda move: (seat.squanders(move), conventions.breaches(seat, move), doubts[move])
    )
    if effort > LIGHT:
        kept = [move for move in doubts if doubts[move] < _MOST_DOUBT or move in (usual, proper)]
    else:
        kept = [move for move in doubts if doubts[move] < _MOST_LIGHT_DOUBT or move == proper]
    return {move: min(doubts[move], _MOST_DOUBT) for move in kept}


def _race(trials: Trials, doubts: dict[Move, float], handicaps: dict[Move, float], effort: float) -> Move:
    """Plays the moves out in rounds, drops those that fall behind, and returns the leader."""
    moves = list(doubts)
    leader, results = moves[0], None
    for round_ in _rounds(_ROUNDS, effort):
        if len(moves) == 1:
            break
        results = _one_more_round(trials, moves, results, round_)
        means = results.worth.mean(1)
        trust = _LEAST_TRUST + _TRUST * np.square(results.noise(means.argmax())).sum() / (len(moves) - 1)
        merits = means - [handicaps[move] + trust * doubts[move] for move in moves]
        best = int(merits.argmax())
        close = (merits[best] - merits <= _BEHIND * results.noise(best)).nonzero()[0]
        leader, moves, results = moves[best], [moves[index] for index in close], results.of(close)
        if results.worth.shape[1] > _PLAYOUTS and results.noise(0).max() < _SETTLED:
            break
    return leader


def _really_gains(seat: Reading, trials: Trials, move: Move, plain: Move, effort: float) -> bool:
    """Measures the gain again, as the winner of a race is overrated. Overtaking a partner also needs a reason."""
    if seat.partner_has_it and seat.beats(move) and reason_for(seat, move, plain) is Reason.JUDGEMENT:
        return False
    first, *rest = _rounds(_DEEP_ROUNDS, effort)
    results = _one_more_round(trials, [plain, move], None, first)
    for round_ in rest:
        results = _one_more_round(trials, [plain, move], results, round_)
    return bool((results.worth[1] - results.worth[0]).mean() - 2 * results.noise(0)[1] > _SQUANDERING / 2)


def _rounds(most: int, effort: float) -> list[_Round]:
    """Less effort means fewer rounds before it means smaller ones, since each has a fixed cost."""
    rounds = ceil(most * effort)
    size = most * effort / rounds
    deals = _scaled(_DEALS, size * _breadth(effort))
    return [_Round(size, deals, number == rounds - 1) for number in range(rounds)]


def _breadth(effort: float) -> float:
    return max(_MORE_DEALS * effort, 1)


def _one_more_round(trials: Trials, moves: list[Move], so_far: Results | None, round_: _Round) -> Results:
    trials.imagine(round_.deals, learns=not round_.is_last)
    results = trials.run(moves, min(_scaled(_PLAYOUTS, round_.size), round(_REUSE * trials.variety)))
    return so_far.joined(results) if so_far else results


def _handicap(seat: Reading, move: Move, usual: Move) -> float:
    """A penalty on a move's score, so that of moves that do equally well the cheapest card is played."""
    breach = _OTHER_DISCARD if seat.view.trick else _OTHER_LEAD
    if not seat.view.trick and conventions.Invitation.CAN_TRUMP in conventions.invitations(seat).values():
        breach = _NO_RUFF
    cost = breach * conventions.breaches(seat, move) + _SQUANDERING * seat.squanders(move)
    if move == usual:
        return cost
    return cost + _UNUSUAL + (seat.worth(move) / 10_000 if move in CARDS and seat.view.trick else 0)


def _better_redealt(seat: Reading, chance: float) -> bool:
    return "redeal" in seat.view.legal and chance < _HAKEMS_EDGE / seat.rules.sides


def _prospects(effort: float) -> int:
    return max(round(_PROSPECTS * effort), _FEWEST_PROSPECTS)


def _scaled(deals: int, effort: float) -> int:
    return max(round(deals * effort), LANES)
