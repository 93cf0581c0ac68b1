"""What the claimer knows of the cards, and how each card played changes that."""

from collections.abc import Iterator
from typing import NamedTuple

from bot.engine.cards import Move
from bot.engine.claim.pack import WILD, Cards, Pack, downwards, pack_for
from bot.engine.rules import Trump
from bot.engine.terms import Phase
from bot.engine.tricks import FACE_DOWN, best_play
from bot.engine.view import SeatView


class Position(NamedTuple):
    """A moment of the hand, as far as the claimer can know it."""

    pack: Pack
    me: int
    mine: Cards
    # By seat, with nothing for the claimer's. One more place, the last, holds cards that left play unseen.
    may: tuple[Cards, ...]  # what each may hold
    counts: tuple[int, ...]
    turn: int
    waiting: int  # the seats yet to play to this trick, the mover's included
    follow: Cards = 0  # the suit to follow
    best: Cards = 0  # the card that is winning the trick
    winner: int = 0  # the seat that played it
    counted: bool = True  # false if it was played before a hidden trump was revealed
    only: Cards = -1  # what the claimer must choose from, having just revealed or made trump

    @property
    def players(self) -> int:
        return len(self.may) - 1

    @property
    def outstanding(self) -> Cards:
        """The cards that another seat may still play."""
        cards = 0
        for may in self.may[:-1]:
            cards |= may
        return cards

    @property
    def legal(self) -> Cards:
        """The cards that the claimer may play."""
        mine = self.mine & self.only
        return mine & (self.follow | WILD) if mine & self.follow else mine

    def beaters(self) -> Cards:
        return self.pack.beaters[self.best] if self.best else -1

    def later(self) -> list[int]:
        """The seats that play to this trick after the mover."""
        return [(self.turn + places) % self.players for places in range(1, self.waiting)]

    def choices(self) -> list[Cards]:
        """The claimer's legal cards, less those that equal another. Those that win so far come first."""
        pack = self.pack
        apart, beaters = self.outstanding | self.best, self.beaters()
        cards: list[Cards] = []
        before = 0
        for card in downwards(self.legal):
            equal = (
                before & pack.calls_for[card]
                and not (before | card) & pack.aces
                and not apart & before - card
            )
            if not equal:
                cards.append(card)
            before = card
        return [card for card in cards if card & beaters] + [card for card in cards[::-1] if card & ~beaters]

    def after(self, card: Cards) -> "Position | None":
        """None if no layout lets the mover play that card."""
        pack, me, mine, may, counts, turn, waiting, follow, best, winner, counted, _ = self
        if turn == me:
            mine ^= card
        else:
            left = [cards & ~card for cards in may]
            counts = (*counts[:turn], counts[turn] - 1, *counts[turn + 1 :])
            if not counts[turn]:
                left[turn] = 0
            elif not card & (follow | WILD):
                left[turn] &= ~follow
            if not _fits(may := tuple(left), counts):
                return None
        if not best:
            follow = pack.calls_for[card]
        if not best or card & pack.beaters[best]:
            best, winner, counted = card, turn, True
        turn = (turn + 1) % (len(may) - 1)
        return Position(pack, me, mine, may, counts, turn, waiting - 1, follow, best, winner, counted)

    def next_trick(self) -> "Position":
        return Position(self.pack, self.me, self.mine, self.may, self.counts, self.winner, self.players)


def _fits(may: tuple[Cards, ...], counts: tuple[int, ...]) -> bool:
    """Hall's condition: a layout exists if every group of places may hold as many cards as it does."""
    groups = [(0, 0)]
    for cards, count in zip(may, counts, strict=True):
        if count:
            for union, total in groups[:]:
                union, total = union | cards, total + count
                if union.bit_count() < total:
                    return False
                groups.append((union, total))
    return True


def openings(view: SeatView) -> Iterator[tuple[Move | None, Position]]:
    """The positions that the mover can play a card from, each with any move that must come first.

    Nothing is proved while trump is not out, unless the mover can bring it out with this very move.
    """
    if view.trump and view.trump_known:
        position = _position(view, view.trump)
        if view.must_trump:
            position = _forced(position)
        yield "continue" if view.phase is Phase.GO_ON else None, position
    elif view.trump and view.hidden and "reveal" in view.legal:
        yield "reveal", _forced(_position(view._replace(hand=(*view.hand, view.hidden)), view.trump))
    elif view.rules.trump is Trump.FIRST_DISCARD and view.trick and view.legal[0][1] != view.led:
        for suit in dict.fromkeys(card[1] for card in view.hand):
            yield None, _forced(_position(view, suit))


def _forced(position: Position) -> Position:
    """The mover must play a trump if they hold one."""
    return position._replace(only=position.mine & position.pack.trumps or -1)


def _position(view: SeatView, call: str) -> Position:
    rules, me = view.rules, view.seat
    assert me is not None
    pack = pack_for(call, rules.wild, rules.deck)
    bit, mine = pack.bit, pack.cards(view.hand)
    seen, lacks, face_down = mine | pack.cards(view.discards), [0] * rules.players, 0
    for number, plays in enumerate((*(trick.plays for trick in view.tricks), view.trick)):
        follow = pack.calls_for[bit[plays[0].card]] if plays else 0
        for seat, name, _, _ in plays:
            card = bit.get(name, 0)
            seen |= card
            if not card & (follow | WILD):
                lacks[seat] |= follow
                face_down += name == FACE_DOWN
            if view.reveal and view.reveal == (number, seat) and not card & pack.trumps:
                lacks[seat] |= pack.trumps
    unseen = pack.all & ~seen
    may = [unseen & ~suits for suits in lacks]
    may.append(unseen & ~pack.trumps if face_down else unseen)
    for card, seats in _placed(view, pack):
        may = [cards if seat in seats else cards & ~card for seat, cards in enumerate(may)]
    if view.reveal and view.shown:  # the hidden card was in no hand, so no void says anything of it
        may[view.hakem] |= bit[view.shown] & unseen
    counts = [0 if seat == me else count for seat, count in enumerate(view.counts)]
    counts.append(unseen.bit_count() - sum(counts))
    may = [cards if count else 0 for cards, count in zip(may, counts, strict=True)]
    position = Position(pack, me, mine, tuple(may), tuple(counts), me, rules.players - len(view.trick))
    if not view.trick:
        return position
    best = best_play([play for play in view.trick if play.card != FACE_DOWN], call, rules)
    return position._replace(
        follow=pack.calls_for[bit[view.trick[0].card]],
        best=bit[best.card],
        winner=best.seat,
        counted=best.trump_known or rules.trump is not Trump.HIDDEN,
    )


def _placed(view: SeatView, pack: Pack) -> Iterator[tuple[Cards, tuple[int, ...]]]:
    """Cards that were seen to go to a hand, each with the seats that it can be with."""
    rules, debt = view.rules, view.debt
    assert view.seat is not None
    if view.shown:
        passed_to = (debt.receiver(view.hakem, rules),) if debt else ()
        yield pack.bit[view.shown], (view.hakem, *passed_to)
    if debt:
        yield pack.cards(view.passed), (debt.receiver(view.seat, rules),)
