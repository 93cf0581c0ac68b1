"""What a card would do in a position, as far as its seat can tell. `reasons` compares two cards by these."""

from bot.ai.reading import Reading
from bot.engine.cards import Card
from bot.engine.tricks import Play, best_play

_SCARCE = 3  # with no more of a suit unseen, a rival may well be out of it
_BURIED = 4  # with this many unseen cards above it, a plain card seldom wins a trick


def is_small(seat: Reading, card: Card) -> bool:
    takes_trick = seat.view.trick and seat.beats(card)
    return seat.rules.suit(card) not in (seat.trump, None) and seat.above(card) >= _BURIED and not takes_trick


def threats(seat: Reading, play: Play | None) -> set[Card]:
    """The cards with which a rival still to play could well take the trick after that play, or as it stands."""
    return winners(seat, seat.rivals_to_play, play)


def winners(seat: Reading, players: list[int], play: Play | None) -> set[Card]:
    view, led = seat.view, seat.view.led or ""
    trick = [*view.trick, play] if play else view.trick
    return {
        card
        for who in players
        for suit, unseen in seat.unseen.items()
        if suit == led or seat.lacks(who, led) or len(seat.unseen[led]) <= _SCARCE
        for card in unseen
        if seat.may_hold(who, card)
        and best_play([*trick, Play(who, card, view.trump_known)], view.trump, seat.rules).seat == who
    }


def are_equals(seat: Reading, card: Card, other: Card) -> bool:
    alike = not seat.view.trick or seat.beats(card) == seat.beats(other)
    ace_matters = seat.rules.pile and seat.rules.pile.ace_rule and "A" in (card[0], other[0])
    return alike and not ace_matters and seat.above(card) == seat.above(other)


def takes_pile(seat: Reading, card: Card) -> bool:
    return seat.takes_pile(seat.play_of(card))


def only_piles_up(seat: Reading, card: Card) -> bool:
    return seat.rules.pile is not None and not takes_pile(seat, card)


def could_trump(seat: Reading, suit: str) -> bool:
    """Whether being out of this suit would let the seat trump it."""
    has_trumps = seat.trump is not None and bool(seat.mine[seat.trump])
    return has_trumps and suit != seat.trump and seat.view.stock == 0 and bool(seat.unseen[suit])


def makes_void(seat: Reading, card: Card) -> bool:
    return seat.mine[card[1]] == [card] and could_trump(seat, card[1])


def guards(seat: Reading, card: Card) -> bool:
    """Whether the best card of its suit has just enough below it to outlast those above."""
    held = seat.mine[card[1]]
    return card != held[-1] and seat.above(held[-1]) == len(held) - 1 <= 3


def forces(seat: Reading, card: Card) -> bool:
    """Whether it draws the one higher card, and leaves the next. A partner's card is not to be forced out."""
    held = seat.mine[card[1]]
    return (
        sum(seat.above(other) == 1 for other in held) > 1
        and seat.above(card) == seat.above(held[-1]) == 1
        and any(seat.may_hold(rival, seat.unseen[card[1]][-1]) for rival in seat.rivals)
    )


def partner_may_trump(seat: Reading, suit: str) -> bool:
    return seat.partner is not None and seat.may_trump(seat.partner, suit)


def rival_may_trump(seat: Reading, suit: str) -> bool:
    return any(seat.may_trump(rival, suit) for rival in seat.rivals)
