"""Copies a hand of the engine, hidden cards and all, onto the search's bitboards."""

import numpy as np

from bot.ai.search.native import Array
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
