"""Describes a decision to a policy, from nothing but what the seat to move knows or, in a playout, has guessed.

Each feature is a few small numbers packed into one, which picks a row of the policy's weights.
"""

from itertools import accumulate

import numpy as np

from bot.ai.search.batch import Batch, batch_of
from bot.ai.search.bitboard import (
    ACE,
    NO_SUIT,
    NOBODY,
    SUITED,
    WILD,
    after,
    bit_of,
    bottom,
    just,
    may_collect,
    over,
    power,
    side_of,
    top,
    under,
    unseen_cards,
)
from bot.ai.search.kernels import called, inlined
from bot.ai.search.lanes import (
    Cards,
    Lanes,
    any_of,
    anywhere,
    at_least,
    at_most,
    count,
    each,
    first_of,
    flag,
    lanes,
    suits,
    where,
)

_LEAD, _LEAD_TRUMP, _FOLLOW, _TRUMP_IN, _THROW, _FOLLOW_TRUMP = range(6)  # the uses of a card
_USES = 6
_SHARED_SIZES = (64, 81, 70, 32, 60, 72, 80, 96, 125, 128, 135, 720)
_OWN_SIZES = (60, 108, 128, 60, 56, 32, 104, 64, 216, 80)  # for each use
SHARED, OWN = len(_SHARED_SIZES) + 3, len(_OWN_SIZES)  # the last shared feature is given for each suit
*_starts, _SUITLESS = accumulate((*_SHARED_SIZES, *(_USES * size for size in _OWN_SIZES)), initial=0)
_SHARED_AT, _OWN_AT = tuple(_starts[: len(_SHARED_SIZES)]), tuple(_starts[len(_SHARED_SIZES) :])
ROWS = _SUITLESS + 2 * OWN
MOST_OPTIONS = 18
_BEFORE_GUESSING = 4  # tricks; until then too little has been played to place any card

DECISION = np.dtype(
    [
        ("size", "i2"),
        ("moves", "i2", MOST_OPTIONS),
        ("scores", "i2", MOST_OPTIONS),
        ("shared", "i2", SHARED),  # the rows that describe the position
        ("own", "i2", (MOST_OPTIONS, OWN)),  # the rows that describe each move
    ],
    align=True,
)

# What the seat to move makes of the table. Its neighbours are to the left, across and to the right;
# with fewer than four players, some are the same.
_OUTLOOK = np.dtype(
    [
        ("held", "i8"),
        ("unseen", "i8"),
        ("likely", "i8", 3),  # by neighbour, the unseen cards that nothing in its play speaks against
        ("threat", "i8", 3),  # by neighbour and suit: 0 if it may follow, 1 if it may trump, else 2
        ("honours", "i8"),  # by suit, which of the five best cards left are held
        ("trump", "i2"),  # as far as the seat knows
    ],
    align=True,
)


@inlined
def _place(table: Batch, seat: Lanes) -> Lanes:
    """0 for nobody, then 1 for the seat to move and upwards in the order of play."""
    return where(seat == NOBODY, 0, seat - table.turn + where(seat < table.turn, table.players, 0) + 1)


@inlined
def _few(cards: Lanes, most: int) -> Lanes:
    """The number of cards, counted up to `most`."""
    return at_most(count(cards), most)


@inlined
def _room(first: Lanes, second: Lanes, third: Lanes, most: int) -> Lanes:
    """The sizes of three sets of cards, as the digits of one number."""
    return (_few(first, most) * (most + 1) + _few(second, most)) * (most + 1) + _few(third, most)


@inlined
def _holders(first: Lanes, second: Lanes, third: Lanes, cards: Lanes) -> Lanes:
    """A bit for each of three sets that has any of these cards."""
    return flag(first & cards != 0) * 4 + flag(second & cards != 0) * 2 + (third & cards != 0)


@inlined
def _in_all(by_suit: Cards, most: int) -> Lanes:
    return at_most(by_suit[0] + by_suit[1] + by_suit[2] + by_suit[3], most)


@inlined
def _look(table: Batch, outlook: Batch) -> None:
    held, unseen = table.held[table.turn] & SUITED, unseen_cards(table) & SUITED
    outlook.held, outlook.unseen = held, unseen
    outlook.trump = where(table.trump_known | (table.turn == table.hakem), table.trump, NO_SUIT)
    guessed = where(table.finished < _BEFORE_GUESSING, 0, table.guessed[table.turn])
    for neighbour, places in enumerate((1, 2, table.players - 1)):
        seat = after(table, table.turn, places)
        possible = where(table.voids[seat] & 1 << suits(), 0, unseen) & (table.held[seat] | ~guessed)
        outlook.likely[neighbour] = possible & (guessed | ~table.denied[seat])
        outlook.threat[neighbour] = where(possible, 0, 1 + flag(possible[outlook.trump] == 0))
    honours, live = held & 0, held | unseen
    for _ in range(5):
        # Of two sets with no card in common, the greater number has the best card.
        honours, live = honours * 2 + (live & held > live & unseen), live ^ top(live)
    outlook.honours = honours


@inlined
def _describe_position(table: Batch, outlook: Batch, rows: Batch) -> None:
    held, unseen, trump, likely = outlook.held, outlook.unseen, outlook.trump, outlook.likely
    placed, side, follows = table.placed, side_of(table, table.turn), table.placed > 0
    led = where(follows, table.led, NO_SUIT)
    turn = placed * 2 + (follows & (side_of(table, table.best_seat) == side))
    setting = flag(trump == NO_SUIT) * 2 + 1 - table.trump_known
    rows[0] = _SHARED_AT[0] + (turn * 2 + (follows & (led == trump))) * 4 + setting
    left, right = after(table, table.turn, 1), after(table, table.turn, table.players - 1)
    theirs = at_least(table.taken[side_of(table, left)], table.taken[side_of(table, right)])
    rows[1] = _SHARED_AT[1] + at_most(table.taken[side], 8) * 9 + at_most(theirs, 8)
    rows[2] = _SHARED_AT[2] + _few(held[trump], 6) * 10 + _few(unseen[trump], 9)
    threat = outlook.threat
    out = _holders(threat[0][trump], threat[1][trump], threat[2][trump], lanes(3))
    rows[3] = _SHARED_AT[3] + out * 4 + _place(table, table.hakem) - 1
    rows[4] = (
        _SHARED_AT[4] + (at_most(table.pile, 5) * 5 + _place(table, table.streak)) * 2 + may_collect(table)
    )
    wild = (table.held[table.turn][0] >> WILD & 1) + 2 * (unseen_cards(table)[0] >> WILD & 1)
    rows[5] = _SHARED_AT[5] + table.finished * 3 + wild
    beating = over(table.best)
    best = (turn * 2 + (table.best_power >= 32)) * 5 + _few(unseen[table.best >> 4] & beating, 4)
    rows[6] = _SHARED_AT[6] + where(follows, best, 0)
    threats = threat[0][led] * 2 + (threat[1][led] > 0)
    rows[7] = _SHARED_AT[7] + flag(placed > 1) * 48 + threats * 8 + _few(unseen[led], 7)
    rows[8] = _SHARED_AT[8] + _room(likely[0][trump], likely[1][trump], likely[2][trump], 4)
    none, near, far = lanes(0), likely[0][led], likely[1][led]
    rows[9] = (
        _SHARED_AT[9]
        + _holders(none, near, far, beating) * 32
        + flag(placed > 1) * 16
        + _room(none, near, far, 3)
    )
    length, plain = count(held), suits() != trump
    winners = _in_all(where(plain, count(held & ~at_least(2 * top(unseen) - 1, 0)), 0), 4)
    live = plain & (unseen != 0)
    voids, singles = _in_all(flag(live & (length == 0)), 2), _in_all(flag(live & (length == 1)), 2)
    seconds = _in_all(flag(plain & (length > 1) & (outlook.honours >> 3 == 1)), 2)
    rows[10] = _SHARED_AT[10] + ((winners * 3 + voids) * 3 + singles) * 3 + seconds
    kind = where(plain, 1 + flag((threat[0] == 1) | (threat[2] == 1)), 0)
    shapes = ((kind * 6 + at_most(length, 5)) * 8 + (outlook.honours >> 2)) * 5 + at_most(
        count(unseen) + 1 >> 1, 4
    )
    for suit in range(4):
        rows[11 + suit] = _SHARED_AT[11] + shapes[suit]


@inlined
def _describe_move(table: Batch, outlook: Batch, moves: Cards, decision: Batch, option: int) -> None:
    """Fills in the features of one of the `moves` on offer."""
    card = decision.moves[option]
    suit, trump, strength = card >> 4, outlook.trump, power(table, card)
    mine, out, rivals = outlook.held[suit], outlook.unseen[suit], moves[suit] & SUITED & ~bit_of(card)
    left, across, right = outlook.likely[0][suit], outlook.likely[1][suit], outlook.likely[2][suit]
    use = where(
        suit == table.led, where(suit == trump, _FOLLOW_TRUMP, _FOLLOW), where(strength, _TRUMP_IN, _THROW)
    )
    use = where(table.placed, use, where(suit == trump, _LEAD_TRUMP, _LEAD))
    higher, beats = over(card), strength > table.best_power
    above = count(out & higher)
    touches = mine & higher & bottom(out & higher) - 1 != 0
    beaten = beats & (rivals & under(card) & where(table.best >> 4 == suit, over(table.best), SUITED) != 0)
    threats = (outlook.threat[0][suit] * 3 + outlook.threat[1][suit]) * 3 + outlook.threat[2][suit]
    seat = table.turn
    thrown = table.thrown[after(table, seat, 1)] | table.thrown[after(table, seat, table.players - 1)]
    thrown = (table.thrown[after(table, seat, 2)] >> suit & 1) * 2 + (thrown >> suit & 1)
    role = (flag(rivals & under(card) == 0) * 2 + (rivals & higher == 0)) * 2 + touches
    features = (
        at_most(count(mine) - 1, 5) * 10 + _few(out, 9),
        (threats * 2 + (above == 0)) * 2 + (outlook.likely[0][trump] != 0),
        outlook.honours[suit] * 4 + at_most(above, 3),
        (_place(table, table.leader[suit]) * 4 + thrown) * 3 + at_most(above, 2),
        (at_most(above, 6) * 2 + beats) * 4 + table.placed,
        (role * 2 + beats) * 2 + beaten,
        (card & 15) * 8 + _few(out & under(card), 7),
        _room(left, across, right, 3),
        _holders(left, across, right, top(out)) * 27
        + _room(left & higher, across & higher, right & higher, 2),
        (_few(outlook.held[trump], 4) * 4 + at_most(count(outlook.unseen[trump]) + 1 >> 1, 3)) * 4
        + at_most(count(mine) - 1, 3),
    )
    for feature in range(OWN):
        decision.own[option, feature] = _OWN_AT[feature] + use * _OWN_SIZES[feature] + features[feature]
    suitless = card & 15 > ACE
    if anywhere(suitless):
        for feature in range(OWN):
            row = _SUITLESS + (card - WILD) * OWN + feature
            decision.own[option, feature] = where(suitless, row, decision.own[option, feature])


@called
def describe(table: Batch, moves: Cards, decision: Batch) -> int:
    """Lists each lane's `moves` in `decision`, with their features. Returns the length of the longest list."""
    outlook = batch_of(_OUTLOOK)
    _look(table, outlook)
    _describe_position(table, outlook, decision.shared)
    decision.size, rest, longest = lanes(0), moves, 0
    while anywhere(any_of(rest)):
        card = first_of(rest)
        decision.moves[longest], decision.scores[longest] = card, card & 0
        decision.size += any_of(rest)
        rest, longest = rest & ~just(card), longest + 1
    for option in each(longest):
        _describe_move(table, outlook, moves, decision, option)
    return longest
