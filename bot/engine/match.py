"""A match: rules, deals and moves. Each move returns the next match or says why not."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from bot.engine.cards import CARDS, Card, Move
from bot.engine.hand import Hand
from bot.engine.legal import legal_moves
from bot.engine.play import FIRST_PHASE, advance, after_trick
from bot.engine.rules import Rules
from bot.engine.scoring import debt_after, hakem_after, runs_after
from bot.engine.terms import Deal, Outcome, Phase
from bot.engine.tricks import FACE_DOWN, Play
from bot.engine.view import Draw, Fault, FinishedHand, OpenHand, SeatView

_FAULTS = {
    Fault.NOT_YOUR_TURN: "it is nobody's turn",
    Fault.NOT_HELD: "seat {seat} does not hold that card",
    Fault.MUST_FOLLOW: "seat {seat} must follow suit",
    Fault.MUST_TRUMP: "seat {seat} must play a trump",
    Fault.REVEAL_FIRST: "seat {seat} must reveal before playing a trump",
    Fault.NOT_OFFERED: "seat {seat} may only choose from {legal}",
}


class Illegal(ValueError):
    """A move or a deal that the rules forbid."""


class Match(NamedTuple):
    """An immutable match: its rules, and the hands played so far."""

    rules: Rules
    first_hakem: int
    hands: tuple[Hand, ...] = ()
    outcomes: tuple[Outcome, ...] = ()
    step: int = 0  # the moves made so far

    @property
    def score(self) -> tuple[int, ...]:
        score = [0] * self.rules.sides
        for outcome in self.outcomes:
            score[outcome.winner] += outcome.points
        return tuple(score)

    @property
    def winner(self) -> int | None:
        return next((side for side, points in enumerate(self.score) if points >= self.rules.target), None)

    @property
    def turn(self) -> int | None:
        """The seat to move; None between hands and after the match."""
        return self.hands[-1].turn if self.hands and self.hands[-1].phase is not Phase.OVER else None

    @property
    def legal(self) -> tuple[Move, ...]:
        return legal_moves(self.hands[-1]) if self.hands else ()

    @property
    def needs_deal(self) -> bool:
        return self.turn is None and self.winner is None

    @property
    def open_hands(self) -> list[OpenHand]:
        return [_opened(hand, hand.outcome) for hand in self.hands if hand.outcome]

    def deal(self, deal: Deal) -> "Match":
        rules = self.rules
        if not self.needs_deal:
            raise Illegal("the match is over" if self.turn is None else "the hand before is not finished")
        _check(deal, rules)
        nothing = (0,) * rules.sides
        hakem, runs, redeals, debt = self.first_hakem, nothing, 0, None
        if self.hands and (outcome := self.hands[-1].outcome):
            hakem, debt = hakem_after(outcome, rules), debt_after(outcome, rules)
            runs = runs_after(self.hands[-1].runs, outcome)
        elif self.hands:
            thrown = self.hands[-1]
            hakem, runs, redeals, debt = thrown.hakem, thrown.runs, thrown.redeals + 1, thrown.debt
        needs = tuple(rules.target - points for points in self.score)
        phase = FIRST_PHASE[rules.trump]
        hand = Hand(rules, deal, hakem, needs, runs, redeals, debt, phase, hakem, deal.hands, nothing)
        return self._replace(hands=(*self.hands, hand._replace(stock=deal.stock)))

    def play(self, move: Move) -> "Match":
        if move not in (legal := self.legal):
            if self.turn is None:
                raise Illegal("the hand is over")
            raise Illegal(
                _FAULTS[self.view(self.turn).fault(move)].format(seat=self.turn, legal=" ".join(legal))
            )
        return self._moved_on(advance(self.hands[-1], move), 1)

    def play_trick(self, cards: Sequence[Move]) -> "Match | None":
        """A short cut for replays. With None, `play` must take the next move, and says what is wrong with it."""
        hand = after_trick(self.hands[-1], cards)
        return hand and self._moved_on(hand, len(cards))

    def _moved_on(self, hand: Hand, steps: int) -> "Match":
        outcomes = (*self.outcomes, hand.outcome) if hand.outcome else self.outcomes
        return Match(self.rules, self.first_hakem, (*self.hands[:-1], hand), outcomes, self.step + steps)

    def view(self, seat: int | None) -> SeatView:
        """The latest hand as `seat` sees it; None is a bystander."""
        rules, hand, turn = self.rules, self.hands[-1], self.turn
        to_move, is_hakem = seat is not None and seat == turn, seat == hand.hakem
        trick, tricks = hand.trick, hand.tricks
        if (hand.hidden or hand.shown) and not is_hakem and turn is not None:
            trick = _masked(trick)
            tricks = tuple(past._replace(plays=_masked(past.plays)) for past in tricks)
        cards = () if seat is None else hand.held[seat]
        if hand.phase in (Phase.CALL, Phase.HIDE) or hand.moves == ("redeal",):
            cards = cards[:5] if is_hakem or rules.early_look else ()
        debt = hand.debt if hand.phase is not Phase.PASS else None
        arrived = [(debt.receiver(giver, rules), card) for giver, card in hand.passes] if debt else ()
        return SeatView(
            rules=rules,
            seat=seat,
            step=self.step,
            number=len(self.outcomes) + (hand.outcome is None),
            score=self.score,
            winner=self.winner if turn is None else None,
            outcomes=self.outcomes,
            previous=_finished(self.hands[-2]) if len(self.hands) > 1 else None,
            runs=hand.runs,
            hakem=hand.hakem,
            dealer=rules.after(
                self.first_hakem + len(self.hands) - 1 if rules.dealer_rotates else hand.hakem, -1
            ),
            phase=hand.phase,
            turn=turn,
            trump=hand.trump if hand.trump_known or is_hakem else None,
            trump_known=hand.trump_known,
            shown=hand.shown,
            must_trump=hand.must_trump,
            reveal=_reveal(hand) if hand.shown else None,
            trick=trick,
            tricks=tricks,
            taken=hand.taken,
            pile=hand.pile,
            going_on=hand.going_on,
            debt=hand.debt,
            counts=tuple(map(len, hand.held)),
            stock=len(hand.stock),
            hand=cards,
            legal=legal_moves(hand) if to_move else (),
            hidden=hand.hidden if is_hakem else None,
            offered=hand.stock[0] if to_move and hand.phase is Phase.DRAW else None,
            discards=_own(hand.discards, seat),
            passed=_own(hand.passes, seat),
            received=_own(arrived, seat),
        )


def _own(cards: Sequence[tuple[int, Card]], seat: int | None) -> tuple[Card, ...]:
    return tuple(card for whose, card in cards if whose == seat) if cards else ()


def _masked(plays: tuple[Play, ...]) -> tuple[Play, ...]:
    return tuple(play._replace(card=FACE_DOWN) if play.face_down else play for play in plays)


def _reveal(hand: Hand) -> tuple[int, int] | None:
    if "reveal" not in hand.moves:
        return None
    place = hand.moves.index("reveal")
    return sum(move in CARDS for move in hand.moves[:place]) // hand.rules.players, hand.movers[place]


def _finished(hand: Hand) -> FinishedHand:
    shows = hand.outcome is None and hand.rules.redeal is not None and hand.rules.redeal.whole_hand
    return FinishedHand(hand.outcome, hand.hakem, hand.tricks, hand.held[hand.hakem] if shows else ())


def _opened(hand: Hand, outcome: Outcome) -> OpenHand:
    made, stock, debt = list(zip(hand.movers, hand.moves, strict=True)), hand.deal.stock, hand.debt
    turns = [(seat, move == "skip") for seat, move in made if move in ("keep", "skip")]
    draws = tuple(
        Draw(seat, second, first, blind) if blind else Draw(seat, first, second, blind)
        for (seat, blind), first, second in zip(turns, stock[::2], stock[1::2], strict=True)
    )
    return OpenHand(
        outcome=outcome,
        tricks=hand.tricks,
        unplayed=hand.held,
        dealt=hand.deal.hands,
        discards=hand.discards[: len(hand.discards) - len(draws)],
        draws=draws,
        passes=tuple((giver, debt.receiver(giver, hand.rules), card) for giver, card in hand.passes if debt),
        hidden=hand.shown if "reveal" in hand.moves else hand.hidden,
        reveal=_reveal(hand),
    )


def _check(deal: Deal, rules: Rules) -> None:
    each = 5 if rules.draws else rules.tricks
    if len(deal.hands) != rules.players:
        raise Illegal(f"the deal has {len(deal.hands)} hands, not {rules.players}")
    for seat, cards in enumerate(deal.hands):
        if len(cards) != each:
            raise Illegal(f"seat {seat} is dealt {len(cards)} cards, not {each}")
    if len(deal.stock) != (stock := len(rules.deck) - each * rules.players):
        raise Illegal(f"the stock has {len(deal.stock)} cards, not {stock}")
    dealt = list(chain(*deal.hands, deal.stock))
    for card in () if {*dealt} == {*rules.deck} else Counter(dealt) - Counter(rules.deck):
        raise Illegal(
            f"{card} is dealt twice" if card in rules.deck else f"{card} is not in this game's deck"
        )
