"""What a seat can work out for certain from its view."""

from bisect import bisect
from collections.abc import Callable, Collection
from functools import cache, cached_property

from bot.engine.cards import CARDS, DECK, SUITS, Card, Move, strength
from bot.engine.tricks import FACE_DOWN, Play, best_play, collects
from bot.engine.view import SeatView
from bot.table.setup import Partner


@cache
def _ranks(call: str | None) -> Callable[[Card], int]:
    return {card: strength(card, call) for card in DECK}.__getitem__


class Reading:
    """The facts that follow from a view. Suits are listed from worst card to best; a wild card is in none."""

    def __init__(
        self, view: SeatView, partner: Partner = Partner.SIGNALLING, experts: Collection[int] = ()
    ) -> None:
        """`experts` are the seats that everyone at the table knows `expert` to be playing."""
        assert view.seat is not None
        self.view, self.rules, self.seat = view, view.rules, view.seat
        self.rank, self.experts = _ranks(view.trump), experts
        self.trump = view.trump if view.trump in tuple(SUITS) else None
        others = [self.rules.after(self.seat, places) for places in range(1, self.rules.players)]
        self.partner = next((seat for seat in others if self.is_ours(seat)), None)
        self.signals = self.partner is not None and partner is not Partner.DEAF  # the conventions apply
        self.rivals = [seat for seat in others if seat != self.partner]
        self.rivals_to_play = [
            seat for seat in others[: len(others) - len(view.trick)] if seat in self.rivals
        ]
        self.rounds = [*(trick.plays for trick in view.tricks), view.trick]

    def is_ours(self, seat: int) -> bool:
        return self.rules.side(seat) == self.rules.side(self.seat)

    def worth(self, card: Card) -> int:
        """A rough order of what is worth keeping: side cards, then trumps, then the wild card."""
        return 26 if card == self.rules.wild else self.rank(card) + 13 * (card[1] == self.trump)

    @cached_property
    def mine(self) -> dict[str, list[Card]]:
        return self._by_suit(set(self.view.hand))

    @cached_property
    def gone(self) -> set[Card]:
        return {play.card for plays in self.rounds for play in plays} | set(self.view.discards)

    @cached_property
    def unseen(self) -> dict[str, list[Card]]:
        """The cards that another seat may still play."""
        return self._by_suit(set(self.rules.deck) - self.gone - {*self.view.hand, self.view.hidden})

    @cached_property
    def voids(self) -> set[tuple[int, str]]:
        """Each seat with a suit that it has shown out of. The hidden trump is an exception to these."""
        voids = set()
        for number, plays in enumerate(self.rounds):
            for play in plays:
                led = self.rules.suit(plays[0].card) or self.trump
                if led and play.card != self.rules.wild and play.card[1] != led:
                    voids.add((play.seat, led))
                if self.trump and self.view.reveal == (number, play.seat) and play.card[1] != self.trump:
                    voids.add((play.seat, self.trump))
        return voids

    @cached_property
    def best(self) -> Play:
        """The play that is winning the trick, as far as this seat can see."""
        return best_play(
            [play for play in self.view.trick if play.card != FACE_DOWN], self.view.trump, self.rules
        )

    @property
    def partner_has_it(self) -> bool:
        return bool(self.view.trick) and self.best.seat == self.partner and self.stands(self.best.card)

    def above(self, card: Card) -> int:
        """How many unseen cards of its suit are better."""
        unseen = self.unseen[card[1]]
        return len(unseen) - bisect(unseen, self.rank(card), key=self.rank)

    def lacks(self, seat: int, suit: str) -> bool:
        view = self.view
        if seat == view.hakem and not view.debt and view.shown in self.unseen[suit]:
            return False
        return (seat, suit) in self.voids or not self.unseen[suit]

    def may_hold(self, seat: int, card: Card) -> bool:
        """Whether an unseen card can be in that seat's hand."""
        view = self.view
        if view.debt and card in view.passed:
            return seat == view.debt.receiver(self.seat, self.rules)
        if card == view.shown and not view.debt:
            return seat == view.hakem
        return not self.lacks(seat, card[1])

    def may_trump(self, seat: int, suit: str) -> bool:
        """Whether that seat is out of this side suit, and not known to be out of trumps."""
        if suit == self.trump or not self.lacks(seat, suit):
            return False
        return not self.lacks(seat, self.trump) if self.trump else self.view.trump is None

    def play_of(self, card: Card) -> Play:
        makes_trump = self.makes_trump(card)
        return Play(self.seat, card, self.view.trump_known or makes_trump)

    def makes_trump(self, card: Card) -> bool:
        view = self.view
        return view.trump is None and "reveal" not in view.legal and view.led not in (None, card[1])

    def beats(self, card: Card) -> bool:
        """Whether this card would be winning the trick once played."""
        trump = card[1] if self.makes_trump(card) else self.view.trump
        return best_play([*self.view.trick, self.play_of(card)], trump, self.rules).seat == self.seat

    def stands(self, card: Card) -> bool:
        """Whether a card that is winning the trick should survive the rivals still to play."""
        led = self.view.led or card[1]
        if card == self.rules.wild:
            return True
        if card[1] != led:
            return not self.above(card) or not any(
                self.lacks(seat, led) and not self.lacks(seat, card[1]) for seat in self.rivals_to_play
            )
        return not any(
            self.may_trump(seat, led) or (self.above(card) and not self.lacks(seat, led))
            for seat in self.rivals_to_play
        )

    def squanders(self, move: Move) -> bool:
        """Whether it beats the partner's sure winner, or throws a trump or a top card on a trick that it loses."""
        if move not in CARDS or not self.view.trick:
            return False
        if self.beats(move):
            return self.partner_has_it
        return move[1] != self.view.led and (move[1] == self.trump or not self.above(move))

    def takes_pile(self, play: Play) -> bool:
        """Whether winning this trick with that play collects a pile of earlier tricks."""
        return self.view.pile > 0 and collects(self.view.tricks, play, self.rules)

    def _by_suit(self, cards: set[Card]) -> dict[str, list[Card]]:
        suits: dict[str, list[Card]] = {suit: [] for suit in SUITS}
        for card in sorted(cards - {self.rules.wild}, key=self.rank):
            suits[card[1]].append(card)
        return suits
