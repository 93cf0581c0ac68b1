"""`/hokm learn`: one guided hand on a prepared deal, replayed from the taps in a button's id. It needs no table."""

from collections.abc import Callable, Mapping, Sequence
from enum import Enum, auto
from typing import NamedTuple

from bot.engine.cards import DECK, Card, Move, strength
from bot.engine.match import Match
from bot.engine.presets import PRESETS
from bot.engine.rules import Tradition
from bot.engine.terms import Deal, Phase
from bot.engine.view import SeatView

# Each variant is taught by its basic game.
TAUGHT = {
    Tradition.HOKM: PRESETS["hokm"],
    Tradition.RUNG: PRESETS["court-piece"],
    Tradition.SATAT: PRESETS["court-piece"],
    Tradition.TROEFCALL: PRESETS["troefcall"],
}
LEARNER, PARTNER = 0, 2

# The other three always play the first of their cards that is legal.
_HANDS = (
    "AH 8H 6H AS 3C 7H 5H 4S 3S 2S KC 4C 7D",
    "6D 8D 9D TD 5C 8C QC 5S 9S KS 2H 9H KH",
    "AD AC KD 2D 3D 6C 9C 6S 8S JS 3H JH QH",
    "4D 5D QD JD 2C 7C TC JC 7S TS QS 4H TH",
)


class Task(Enum):
    """What the learner is asked to do, in order."""

    CALL = auto()
    LEAD_ACE = auto()
    EMPTY_A_SUIT = auto()
    FOLLOW = auto()
    DISCARD = auto()
    TRUMP = auto()
    LEAD_TOP = auto()
    FINISH = auto()


class Why(Enum):
    """What is wrong with a tap."""

    MUST_FOLLOW = auto()
    SHORT_SUIT = auto()  # `card` is a suit of which they hold fewer
    BEATABLE = auto()  # by `card`, which is still out
    KEEPS_SUIT = auto()  # they would still hold `card`
    PARTNER_WINS = auto()  # with `card`, so a high one is wasted
    TRUMPS_PARTNER = auto()  # who is winning with `card`
    CANNOT_WIN = auto()  # against `card`
    TRUMP_TOO_BIG = auto()  # for `card`


class Slip(NamedTuple):
    move: Move
    why: Why
    card: Card


class LessonPage(NamedTuple):
    view: SeatView
    played: tuple[Move, ...]
    task: Task | None  # None once the hand is won
    slip: Slip | None = None  # the last tap, which was not played


def page(taps: Sequence[Move], tradition: Tradition = Tradition.HOKM) -> LessonPage:
    """The page after these taps. Only the last may be a slip; a tap that no page offers raises `ValueError`."""
    match = Match(TAUGHT[tradition], LEARNER).deal(Deal(tuple(tuple(cards.split()) for cards in _HANDS)))
    tasks, played = iter(Task), tuple(taps)
    for number, move in enumerate(taps):
        view, task = match.view(LEARNER), next(tasks, None)
        if task is None or move not in offered(view):
            raise ValueError(move)
        if fault := _judge(task, view, move):
            if number < len(taps) - 1:
                raise ValueError(move)
            return LessonPage(view, played[:-1], task, Slip(move, *fault))
        match = match.play(move)
        while match.turn not in (LEARNER, None):
            match = match.play(match.legal[0])
        if "stop" in match.legal:
            match = match.play("stop")
    return LessonPage(match.view(LEARNER), played, next(tasks, None))


def offered(view: SeatView) -> tuple[Move, ...]:
    """Cards that break the rules can be tapped too, so that the rule is learnt."""
    return view.hand if view.phase is Phase.PLAY else view.legal


_Fault = tuple[Why, Card] | None


def _judge(task: Task, view: SeatView, move: Move) -> _Fault:
    if move not in view.legal:
        return Why.MUST_FOLLOW, view.trick[0].card
    return _JUDGES[task](view, move)


def _longest_suit(view: SeatView, call: Move) -> _Fault:
    suits = [card[1] for card in view.hand]
    return None if suits.count(call[-1]) == max(map(suits.count, suits)) else (Why.SHORT_SUIT, call[-1])


def _top_card(view: SeatView, card: Card) -> _Fault:
    return (Why.BEATABLE, better) if (better := _best_out(view, card)) else None


def _lone_card(view: SeatView, card: Card) -> _Fault:
    suits = [held[1] for held in view.hand]
    lone = next(held for held in view.hand if suits.count(held[1]) == 1)
    return None if card == lone else (Why.KEEPS_SUIT, lone)


def _under_partner(view: SeatView, card: Card) -> _Fault:
    partners = view.trick[0].card
    if card[1] == view.trump:
        return Why.TRUMPS_PARTNER, partners
    return (Why.PARTNER_WINS, partners) if card[0] in "AK" else None


def _small_trump(view: SeatView, card: Card) -> _Fault:
    theirs = view.trick[-1].card
    if card[1] != view.trump:
        return Why.CANNOT_WIN, theirs
    return None if _best_out(view, card) else (Why.TRUMP_TOO_BIG, theirs)


def _best_out(view: SeatView, card: Card) -> Card | None:
    """The highest card of its suit that another player still holds, if that beats it."""
    seen = {*view.hand, *(play.card for trick in view.tricks for play in trick.plays)}
    out = [other for other in DECK if other[1] == card[1] and other not in seen]
    return max((other for other in out if strength(other) > strength(card)), key=strength, default=None)


_JUDGES: Mapping[Task, Callable[[SeatView, Move], _Fault]] = {
    Task.CALL: _longest_suit,
    Task.LEAD_ACE: _top_card,
    Task.EMPTY_A_SUIT: _lone_card,
    Task.FOLLOW: _under_partner,
    Task.DISCARD: _under_partner,
    Task.TRUMP: _small_trump,
    Task.LEAD_TOP: _top_card,
    Task.FINISH: _top_card,
}
