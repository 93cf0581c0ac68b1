"""Hints, and why a computer moved as it did."""

from typing import NamedTuple

from bot.ai import conventions, easy, normal
from bot.ai.obvious import alternatives
from bot.ai.players import choose
from bot.ai.reading import Reading
from bot.ai.reasons import Reason, convention_for, reason_for
from bot.ai.warming import ready
from bot.engine.cards import CARDS, Move
from bot.engine.view import SeatView
from bot.table.setup import Level, Partner

_HINT_EFFORT = 0.5  # at the most, as someone is waiting for a hint
_MESSAGES = {Reason.RETURN_SUIT, Reason.ANSWER_SIGNAL, Reason.PARTNER_MAY_TRUMP, Reason.ASK_FOR_SUIT}


class Hint(NamedTuple):
    """A move, and the reason for it."""

    move: Move
    reason: Reason
    other: Move | None = None  # the alternative that the reason argues against


def advise(view: SeatView, seed: int, effort: float = 1.0, partner: Partner = Partner.SIGNALLING) -> Hint:
    """The expert's move or, if no rule of thumb explains that, an explainable one that does as well."""
    seat = Reading(view, partner)
    hint = explain(seat, choose(view, Level.EXPERT, seed, min(effort, _HINT_EFFORT), partner))
    if hint.reason is not Reason.JUDGEMENT or effort <= 0 or not ready():
        return hint
    from bot.ai.search import review

    others = (conventions.spoken(seat, move) for move in (*alternatives(seat, hint.move), normal.move(seat)))
    plain = {
        move: explain(seat, move)
        for move in others
        if conventions.breaches(seat, move) <= conventions.breaches(seat, hint.move)
        and not seat.squanders(move)
    }
    moves = [move for move, its_hint in plain.items() if its_hint.reason is not Reason.JUDGEMENT]
    as_good = review.as_good(seat, hint.move, moves, seed, min(effort, 1))
    return plain[as_good] if as_good else hint


def explain(seat: Reading, move: Move) -> Hint:
    """The move with its reason. It gets one only if it has one against each obvious alternative."""
    if len(seat.view.legal) == 1:
        return Hint(move, Reason.ONLY_MOVE)
    hints = [Hint(move, reason_for(seat, move, other), other) for other in alternatives(seat, move)]
    return min(hints, key=lambda hint: (hint.reason is not Reason.JUDGEMENT, hint.reason not in _MESSAGES))


def why(
    view: SeatView, move: Move, level: Level = Level.EXPERT, partner: Partner = Partner.SIGNALLING
) -> list[Hint]:
    """Explains a move from its player's view: conventions kept, its rule of thumb, and conventions broken.

    It runs no search, so it serves for a move of any effort or edition. An easy computer has only its own rules.
    """
    seat = Reading(view, Partner.DEAF if level is Level.EASY else partner)
    if level is Level.EASY and move in CARDS and len(view.legal) > 1:
        return [Hint(move, easy.rule_for(seat, move))]
    kept = {
        reason: Hint(move, reason, other)
        for other in sorted(filter(CARDS.__contains__, view.legal), key=seat.worth, reverse=True)
        if (reason := convention_for(seat, move, other))
    }
    hint = explain(seat, move)
    if (lowest := kept.get(Reason.LOWEST_OF_TOUCHING)) and hint.reason is not lowest.reason:
        if not seat.beats(move):  # playing low needs no convention to explain it
            del kept[lowest.reason]
        elif hint.reason is Reason.HIGH_ENOUGH and hint.other == lowest.other:
            hint = lowest
    if hint.reason is not Reason.JUDGEMENT or not kept:
        kept.setdefault(hint.reason, hint)
    elif not _MESSAGES & kept.keys():
        kept[Reason.FURTHER_JUDGEMENT] = hint._replace(reason=Reason.FURTHER_JUDGEMENT)
    return [*kept.values(), *_broken(seat, move)]


def _broken(seat: Reading, move: Move) -> list[Hint]:
    """What a partner who went by the conventions would hold against the move."""
    if not (seat.signals and conventions.breaches(seat, move)):
        return []
    if seat.view.trick:
        return [Hint(move, Reason.FALSE_SIGNAL)] * (move[0] in conventions.ASKING)
    invited = (card for suit in conventions.invitations(seat) for card in seat.mine[suit])
    return [Hint(move, Reason.OTHER_LEAD, card) for card in invited if card in seat.view.legal][:1]
