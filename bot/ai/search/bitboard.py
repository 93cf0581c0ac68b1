"""The play of a hand on bitboards, under every preset's rules, on a batch of tables at once.

A card is the bit `16 * suit + strength`, so the calls that reverse the ranks need nothing here.
"""

import numpy as np

from bot.ai.search.batch import Batch
from bot.ai.search.kernels import called, inlined
from bot.ai.search.lanes import Cards, Lanes, any_of, anywhere, flag, highest, lanes, suits, where

ACE, WILD, REVEAL = 12, 13, 14  # the last two are moves, on bits that no suit uses
NO_SUIT, NOBODY = 4, -1
SUITED = 0x1FFF
TALLY_BASE = 18  # a tally has a digit for each side's tricks

TABLE = np.dtype(
    [
        ("held", "i8", 4),
        ("secret", "i8", 4),  # out of a seat's hand, and known to that seat alone
        ("denied", "i8", 4),  # by seat, the cards that its play suggests it does not hold
        ("guessed", "i8", 4),  # by seat, the cards whose holders it is taken to have worked out
        ("unplayed", "i8"),  # not yet seen by all
        ("hidden", "i8"),
        # The rules, which the tables of a batch share
        ("players", "u2"),
        ("sides", "u2"),
        ("length", "u2"),
        ("hides_trump", "u2"),
        ("first_pickup", "u2"),  # 0 where there is no pile
        ("pickup_at_twelve", "u2"),
        ("ace_rule", "u2"),
        # The trick
        ("hakem", "i2"),
        ("trump", "i2"),
        ("trump_known", "i2"),
        ("must_trump", "i2"),
        ("turn", "i2"),
        ("placed", "i2"),
        ("led", "i2"),
        ("best", "i2"),
        ("best_power", "i2"),
        ("best_seat", "i2"),
        ("best_after_reveal", "i2"),
        # The tricks before it
        ("finished", "i2"),
        ("pile", "i2"),
        ("streak", "i2"),  # the seat that has the first win of a pair
        ("streak_by_ace", "i2"),
        ("taken", "i2", 3),
        ("voids", "i2", 4),  # by seat, a bit for each suit
        ("thrown", "i2", 4),  # likewise, the suits played when not following
        ("leader", "i2", 4),  # by suit, the last seat to lead it
        # The players
        ("style", "i2", 4),  # by seat, the policy that plays it
        ("luck", "i2"),  # the random seed of every choice that a policy leaves to chance
    ],
    align=True,
)


@inlined
def cards_of(suit: Lanes) -> Cards:
    """Every card of the suit."""
    return where(suits() == suit, SUITED, 0)


@inlined
def bit_of(move: Lanes) -> Lanes:
    """The move's bit within its suit."""
    return 1 << (move & 15)


@inlined
def just(move: Lanes) -> Cards:
    """The set that has only this move."""
    return where(suits() == move >> 4, bit_of(move), 0)


@inlined
def over(card: Lanes) -> Lanes:
    """The bits of a suit that are higher than this card's."""
    return -2 << (card & 15) & SUITED


@inlined
def under(card: Lanes) -> Lanes:
    return bit_of(card) - 1


@inlined
def bottom(bits: Lanes) -> Lanes:
    return bits & 0 - bits


@inlined
def top(bits: Lanes) -> Lanes:
    return bits & 1 << highest(bits)


@inlined
def after(table: Batch, seat: Lanes, places: int) -> Lanes:
    return where(seat + places >= table.players, seat + places - table.players, seat + places)


@inlined
def side_of(table: Batch, seat: Lanes) -> Lanes:
    return seat & (1 if table.sides == 2 else 3)


@inlined
def tally(table: Batch) -> Lanes:
    """Every side's tricks, packed into one number."""
    return table.taken[0] + TALLY_BASE * (table.taken[1] + TALLY_BASE * table.taken[2])


@inlined
def unseen_cards(table: Batch) -> Cards:
    """The cards that, for all the seat to move knows, another seat may hold."""
    return table.unplayed & ~table.held[table.turn] & ~table.secret[table.turn]


@inlined
def legal(table: Batch) -> Cards:
    held, leads = table.held[table.turn], table.placed == 0
    follows = (table.placed > 0) & (held[table.led] & SUITED != 0)
    moves = where(follows, held & (cards_of(table.led) | 1 << WILD), held)
    if not table.hides_trump:
        return moves
    hidden, trumps = any_of(table.hidden), held & cards_of(table.trump)
    hiding, void = hidden & (table.turn == table.hakem), (leads | follows) == 0
    moves = where(hiding & void, moves & ~trumps, moves)
    moves = moves | where((hiding & leads | hidden & void) & (suits() == 0), 1 << REVEAL, 0)
    return where(table.must_trump, where(any_of(trumps), trumps, held), moves)


@inlined
def power(table: Batch, card: Lanes) -> Lanes:
    """Orders the cards of the trick in play. Where no trump is set yet, a discard would set it."""
    suit, rank = card >> 4, card & 15
    trumps = where(table.trump_known, suit == table.trump, lanes(table.hides_trump == 0))
    plain = (table.placed == 0) | (suit == table.led)
    return where(card == WILD, 48, where(plain, 16 + rank, where(trumps, 32 + rank, 0)))


@inlined
def may_collect(table: Batch) -> Lanes:
    """Whether a pair of wins that ends with this trick takes the pile."""
    number = table.finished + 1
    return (number >= table.first_pickup) & ((number != 12) | table.pickup_at_twelve)


@inlined
def _denies(table: Batch, card: Lanes, wins: Lanes) -> Cards:
    """The cards that most players would sooner have played than this one."""
    suit, last = card >> 4, table.placed == table.players - 1
    live = table.unplayed[suit] & SUITED
    higher, lower, best_of_suit = live & over(card), live & under(card), table.best >> 4 == suit
    winners = where(best_of_suit & (table.best != WILD), over(table.best), where(wins, SUITED, 0))
    theirs = side_of(table, table.best_seat) != side_of(table, table.turn)
    late = last | (table.placed == 2)
    losing = lower | where(theirs, winners & where(late, SUITED, top(live)), 0)
    topped = where(higher == bottom(higher), 0, top(higher))
    winning = where(last | (suit != table.led), lower, top(lower) | topped) & winners
    denied = where(table.placed == 0, top(higher) | bottom(higher), where(wins, winning, losing))
    spared = theirs & table.trump_known & (table.placed > 0) & (suit != table.led) & (suit != table.trump)
    trumps = where(table.best_power >= 32, over(table.best), SUITED)
    spared = spared & (late | (table.unplayed[table.led] & over(table.best) == 0))
    return where(suits() == suit, denied, 0) | where(spared & (suits() == table.trump), trumps, 0)


@called
def play(table: Batch, move: Lanes) -> None:
    """Makes a move for the seat whose turn it is, and notes what it shows about that seat's hand."""
    seat, suit, strength, card = table.turn, move >> 4, power(table, move), just(move)
    plays, suited = move != REVEAL, move & 15 <= ACE
    leads, wins = plays & (table.placed == 0), plays & (strength > table.best_power)
    table.led = where(leads, where(move == WILD, table.trump, suit), table.led)
    table.leader[where(leads, table.led, NO_SUIT)] = seat
    void = suited & (suit != table.led)
    face_down = void & any_of(table.hidden) & (seat == table.hakem)
    table.denied[seat] |= where(suited > face_down, _denies(table, move, wins), 0)
    table.voids[seat] |= flag(void) << table.led | (table.must_trump & (suit != table.trump)) << table.trump
    table.thrown[seat] |= flag(void > face_down) << suit
    table.held[seat] &= ~card
    table.unplayed &= where(face_down, -1, ~card)
    if table.hides_trump:
        table.secret[seat] |= where(face_down, card, 0)
        _reveal(table, move == REVEAL)
    else:
        table.trump = where(void > table.trump_known, suit, table.trump)
        table.trump_known |= void
    table.best, table.best_power = where(wins, move, table.best), where(wins, strength, table.best_power)
    table.best_seat = where(wins, seat, table.best_seat)
    table.best_after_reveal = where(wins, table.trump_known, table.best_after_reveal)
    table.placed += plays
    table.turn = where(plays, after(table, seat, 1), seat)
    if anywhere(table.placed == table.players):
        _finish_trick(table, table.placed == table.players)


@inlined
def _reveal(table: Batch, now: Lanes) -> None:
    shown = where(now, table.hidden, 0)
    table.held[table.hakem] |= shown
    table.secret[table.hakem] &= ~shown
    table.voids[table.hakem] &= ~(flag(now) << table.trump)
    table.hidden &= ~shown
    table.trump_known |= now
    table.must_trump = now


@inlined
def _finish_trick(table: Batch, full: Lanes) -> None:
    winner, by_ace = table.best_seat, table.best & 15 == ACE
    pair = (table.streak == winner) > (table.ace_rule & by_ace & table.streak_by_ace)
    collects = (table.first_pickup == 0) | (table.finished + 1 == table.length) | pair & may_collect(table)
    counts = table.best_after_reveal if table.hides_trump else table.trump_known
    table.pile += full
    table.taken[side_of(table, winner)] += where(full & collects, table.pile, 0)
    table.pile = where(full & collects, 0, table.pile)
    table.streak = where(full, where(counts > collects, winner, NOBODY), table.streak)
    table.streak_by_ace = where(full, by_ace, table.streak_by_ace)
    table.finished += full
    table.turn = where(full, winner, table.turn)
    table.placed, table.best_power = where(full, 0, table.placed), where(full, 0, table.best_power)
