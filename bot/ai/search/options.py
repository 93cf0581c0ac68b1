"""Cuts the legal moves down to those worth thinking about."""

from bot.ai.search.bitboard import ACE, EVERY_SUIT, SUITED, WILD, cards_of, legal, unseen_cards
from bot.ai.search.native import Record, inlined


@inlined
def distinct(table: Record) -> int:
    """The legal moves, with only the lowest of each run of cards that nothing in play can tell apart."""
    moves = legal(table)
    dividers = unseen_cards(table)
    if table.placed:
        dividers |= 1 << table.best
    if table.ace_rule:
        dividers |= EVERY_SUIT << ACE
    # Adding a card to a gap between dividers carries through the gap, and leaves the higher cards set.
    gaps = SUITED & ~dividers
    return moves & ~((gaps + (moves & gaps)) & gaps)


@inlined
def options(table: Record) -> int:
    """The distinct moves, less those that lose a trick, or win it from the last seat, dearer than need be."""
    moves = distinct(table)
    if table.placed == 0:
        return moves
    winners = moves & _beating(table)
    losers = _lowest_of_each_suit(moves & SUITED & ~winners)
    if table.placed == table.players - 1:
        winners = _lowest_of_each_suit(winners)
    return losers | winners | moves & ~SUITED


@inlined
def _beating(table: Record) -> int:
    if table.best == WILD:
        return 0
    higher: int = cards_of(table.best >> 4) & -2 << table.best
    if table.best >> 4 != table.led or (table.hides_trump and not table.trump_known):
        return higher
    trumps = cards_of(table.trump) if table.trump_known else SUITED
    return higher | trumps & ~cards_of(table.led)


@inlined
def _lowest_of_each_suit(cards: int) -> int:
    return cards & (SUITED & ~cards) + EVERY_SUIT
