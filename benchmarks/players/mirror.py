"""Copies a hand of the engine, hidden cards and all, onto the search's bitboards."""

import numpy as np

from bot.ai.search.batch import batch_of, empty_into, fill, store
from bot.ai.search.bitboard import TABLE, legal, play
from bot.ai.search.kernels import Array, Kernel
from bot.ai.search.lanes import lanes
from bot.ai.search.options import options
from bot.ai.search.position import bits_of, empty_table, mask
from bot.engine.hand import Hand


def mirror(hand: Hand) -> Array:
    """An array of one table, for a hand that waits for its first lead."""
    bits, tables = bits_of(hand.trump, hand.rules.wild), empty_table(hand.rules, hand.hakem, hand.trump)
    table = tables[0]
    for seat, cards in enumerate(hand.held):
        table["held"][seat] = mask(cards, bits)
        table["secret"][seat] = mask((card for who, card in hand.discards if who == seat), bits)
    if hand.hidden:
        table["hidden"] = table["secret"][hand.hakem] = np.int64(1) << bits[hand.hidden]
    return tables


def follow(start: Array, moves: Array) -> tuple[Array, Array, Array]:
    """The table before each move and after the last, with its legal moves and its options as bitboards."""
    tables, offers = np.empty((len(moves) + 1, 1), TABLE), np.empty((2, len(moves) + 1, 4, 1), np.int16)
    retrace(start, moves, tables, offers)
    return tables.ravel(), offers[0].ravel().view(np.int64), offers[1].ravel().view(np.int64)


@Kernel
def retrace(start: Array, moves: Array, tables: Array, offers: Array) -> None:
    table = batch_of(TABLE)
    fill(table, start, 0)
    for step in range(len(tables)):
        empty_into(table, tables[step], 0)
        for kind, cards in enumerate((legal(table), options(table))):
            for suit in range(4):
                store(cards[suit], offers[kind, step, suit], 0)
        if step < len(moves):
            play(table, lanes(moves[step]))
