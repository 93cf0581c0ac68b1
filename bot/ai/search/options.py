"""Cuts the legal moves down to those worth thinking about."""

from bot.ai.search.batch import Batch
from bot.ai.search.bitboard import (
    ACE,
    SUITED,
    WILD,
    bit_of,
    bottom,
    cards_of,
    just,
    legal,
    over,
    unseen_cards,
)
from bot.ai.search.kernels import called, inlined
from bot.ai.search.lanes import Cards, Lanes, highest, suits, where


@inlined
def dividers(table: Batch) -> Cards:
    """The cards that separate runs. A run is cards in hand with none of these between them, so all do the same."""
    return unseen_cards(table) | where(table.placed, just(table.best), 0) | table.ace_rule << ACE


@inlined
def distinct(table: Batch) -> Cards:
    """The legal moves, with only the lowest of each run."""
    moves, gaps = legal(table), SUITED & ~dividers(table)
    # Adding a card to a gap between dividers carries through the gap, and leaves the higher cards set.
    return moves & ~((gaps + (moves & gaps)) & gaps)


@called
def options(table: Batch) -> Cards:
    """The distinct moves, keeping only each suit's lowest loser and, in the last seat, its lowest winner."""
    moves = distinct(table)
    winners = moves & _beating(table)
    losers = bottom(moves & SUITED & ~winners)
    winners = where(table.placed == table.players - 1, bottom(winners), winners)
    return where(table.placed, losers | winners | moves & ~SUITED, moves)


@inlined
def standing_for(moves: Cards, move: Lanes) -> Lanes:
    """The nearest of these moves that is no higher than this one, in its suit."""
    return move & ~15 | highest(moves[move >> 4] & 2 * bit_of(move) - 1)


@inlined
def spoken(table: Batch, move: Lanes) -> Lanes:
    """The card that is really played for a move: a lead is made with the top of its run."""
    suit = move >> 4
    run = table.held[table.turn][suit] & SUITED & bottom(dividers(table)[suit] & over(move)) - 1
    return where((table.placed == 0) & (move & 15 <= ACE), 16 * suit + highest(run), move)


@inlined
def _beating(table: Batch) -> Cards:
    higher = where(suits() == table.best >> 4, over(table.best), 0)
    trumps = where(table.trump_known, cards_of(table.trump), 0 if table.hides_trump else SUITED)
    trumps = where((table.best >> 4 == table.led) & (suits() != table.led), trumps, 0)
    return where(table.best == WILD, 0, higher | trumps)
