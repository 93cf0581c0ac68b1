"""Hokm for two: imagines the rest of the discards and the draw, with both seats keeping by rule of thumb."""

import numpy as np

from bot.ai.reading import Reading
from bot.ai.search.kernels import Array
from bot.ai.search.policy import SKILLED, USUAL
from bot.ai.search.position import CALLED_WITH, bits_of, empty_table, mask
from bot.engine.cards import SUITS, Move
from bot.engine.terms import Phase

_DEALT, _HAKEM_KEEPS, _OTHER_KEEPS = 5, 2, 3


def tables_after(seat: Reading, move: Move, deals: int, seed: int) -> Array:
    """Tables at the first lead. For one view and seed, every move meets the same cards."""
    view, rules, random = seat.view, seat.rules, np.random.default_rng([seed % 2**64, seat.view.step])
    call = view.trump or move.removeprefix("trump:")
    bits, trump = bits_of(call, None), SUITS.index(call) if call in tuple(SUITS) else None
    keeps = [_HAKEM_KEEPS if who == view.hakem else _OTHER_KEEPS for who in (seat.seat, 1 - seat.seat)]
    seen = {*view.hand, *view.discards, view.offered}
    unseen = [bits[card] for card in rules.deck if card not in seen]
    cards = _shuffled(unseen, deals, None if view.hakem == seat.seat else trump, random)
    pairs = 2 * (rules.tricks - keeps[1])
    five, drawn, stock = np.split(cards, [_DEALT, _DEALT + pairs], axis=1)
    theirs = _best(five, keeps[1], trump) | _drawn(drawn, trump)

    hand = np.array([[bits[card] for card in view.hand if move != f"discard:{card}"]])
    if view.phase is Phase.DRAW:
        assert view.offered
        ours = mask(view.hand, bits) | 1 << (bits[view.offered] if move == "keep" else stock[:, 0])
        ours |= _drawn(stock[:, 1:], trump)
    else:
        ours = _best(hand, keeps[0], trump) | _drawn(stock, trump)

    tables = empty_table(rules, view.hakem, call).repeat(deals)
    passed_by = (1 << five).sum(1) | (1 << drawn).sum(1)
    tables["held"][:, seat.seat], tables["secret"][:, seat.seat] = (
        ours,
        tables["unplayed"] & ~passed_by & ~ours,
    )
    tables["held"][:, 1 - seat.seat], tables["secret"][:, 1 - seat.seat] = theirs, passed_by & ~theirs
    tables["style"][:, seat.seat] = SKILLED
    tables["style"][:, 1 - seat.seat] = random.choice((SKILLED, USUAL), deals)
    return tables


def _shuffled(cards: list[int], deals: int, called: int | None, random: "np.random.Generator") -> Array:
    """Orders of these cards, whose first five would have made that call."""
    orders = random.permuted(np.tile(cards, (deals, 1)), axis=1)
    if called is None:
        return orders
    chances = np.array(CALLED_WITH)[(orders[:, :_DEALT] >> 4 == called).sum(1)]
    orders = orders[random.choice(deals, deals, p=chances / chances.sum())]
    orders[:, _DEALT:] = random.permuted(orders[:, _DEALT:], axis=1)
    return orders


def _worth(cards: Array, trump: int | None) -> Array:
    return (cards & 15) + 13 * (cards >> 4 == trump)


def _best(cards: Array, size: int, trump: int | None) -> Array:
    order = np.argsort(-_worth(cards, trump), axis=1, kind="stable")[:, :size]
    return (1 << np.take_along_axis(cards, order, axis=1)).sum(1)


def _drawn(stock: Array, trump: int | None) -> Array:
    """From each pair, the first card if it is a trump or high, and else the second."""
    first, second = stock[:, ::2], stock[:, 1::2]
    return (1 << np.where(_worth(first, trump) >= (9 if trump is None else 10), first, second)).sum(1)
