"""Deals the unseen cards, and weighs each deal by how well it explains the play so far."""

import numpy as np

from bot.ai.search.bitboard import WILD, cards_of, legal, play
from bot.ai.search.features import describe
from bot.ai.search.native import Array, Record, compiled, count, highest, inlined, lowest, scrambled
from bot.ai.search.options import distinct, options
from bot.ai.search.policy import SKILLED, USUAL, score

# Unseen cards lie in places: the four seats' hands, and these.
LAID = 4  # the card that sets trump: hidden, or turned up by a blind call
OUT = 5  # the other player's discards, in the game for two
FACE_DOWN = 6  # the first card that the hakem played face down; the others follow it
PLACES = FACE_DOWN + 12

CLUES = np.dtype(
    [
        ("seat", "i8"),
        ("unseen_size", "i8"),
        ("unseen", "i8", 52),  # the most constrained first
        ("places_size", "i8"),
        ("room", "i8", PLACES),
        ("odds", "f8", (PLACES, 64)),  # of a card lying in a place; 0 where it cannot
        ("called", "f8", 18),  # the weight of a deal, by the hakem's number of trumps
        ("skilled", "f8", 4),  # by seat, the chance of the skilled style before any play is seen
        ("history_size", "i8"),
        ("history", "i8", 53),  # moves; for a card played face down, minus its place
    ],
    align=True,
)

# Real players are neither policy, so no play may rule a deal out.
_SLIP = 0.1
_WASTE = 0.07  # the chance of a card where a lower one would have done as well
_SHARPNESS = (0.5, 0.65)  # by style


@inlined
def _deal(clues: Record, room: Array, lie: Array, seed: int) -> float:
    """Puts each unseen card in a place. Returns the weight that makes up for doing so one by one."""
    for place in range(clues.places_size):
        room[place], lie[place] = clues.room[place], 0
    weight = 1.0
    for index in range(clues.unseen_size):
        card, total = clues.unseen[index], 0.0
        for place in range(clues.places_size):
            total += room[place] * clues.odds[place, card]
        if total == 0:
            return 0.0
        mark, passed, chosen = total * scrambled(seed + index) / 2.0**32, 0.0, 0
        for place in range(clues.places_size):
            passed += room[place] * clues.odds[place, card]
            chosen += passed <= mark
        room[chosen] -= 1
        lie[chosen] |= 1 << card
        weight *= total
    return weight


@inlined
def _lay_out(table: Record, clues: Record, lie: Array) -> None:
    for seat in range(table.players):
        table.held[seat] |= lie[seat]
    for place in range(FACE_DOWN, clues.places_size):
        table.held[table.hakem] |= lie[place]
    if lie[OUT]:
        table.secret[1 - clues.seat] = lie[OUT]
    if lie[LAID]:
        table.trump = lowest(lie[LAID]) >> 4 if lie[LAID] != 1 << WILD else table.trump
        if table.hides_trump:
            table.hidden = table.secret[table.hakem] = lie[LAID]
        else:
            table.held[table.hakem] |= lie[LAID]


@inlined
def _chance(decision: Record, move: int, sharpness: float) -> float:
    total, chosen = 0.0, 0.0
    for option in range(decision.size):
        odds = np.exp(np.float32(sharpness * min(max(decision.scores[option], -80), 80)))
        total += odds
        chosen += odds * (decision.moves[option] == move)
    chance: float = (1 - _SLIP) * chosen / total + _SLIP / decision.size
    return chance


@inlined
def _replay(table: Record, clues: Record, lie: Array, policies: Array, decision: Record, fit: Array) -> bool:
    """Plays the history on this deal, multiplying `fit` by each seat's chance of it in each style."""
    for index in range(clues.history_size):
        move, seat = clues.history[index], table.turn
        if move < 0:
            move = lowest(lie[-move])
        if not legal(table) >> move & 1:
            return False
        if seat != clues.seat:
            moves, lowest_equal = options(table), highest(distinct(table) & (2 << move) - 1)
            if not moves >> lowest_equal & 1:
                fit[seat, SKILLED] *= _WASTE
                fit[seat, USUAL] *= _WASTE
            elif moves & moves - 1:
                describe(table, moves, decision)
                for style in range(2):
                    score(policies[style], decision)
                    fit[seat, style] *= _chance(decision, lowest_equal, _SHARPNESS[style])
        play(table, move)
    return True


@compiled
def imagine(
    start: Array,
    all_clues: Array,
    policies: Array,
    decisions: Array,
    seed: int,
    tables: Array,
    weights: Array,
) -> None:
    """Fills `tables` with deals played from `start` up to now. An impossible one weighs 0."""
    clues, fit = all_clues[0], np.empty((4, 2))
    room, lie = np.zeros(PLACES, np.int64), np.zeros(PLACES, np.int64)
    for deal in range(len(tables)):
        tables[deal] = start[0]
        table, luck = tables[deal], seed + (deal << 6)
        weights[deal] = 0
        weight = _deal(clues, room, lie, luck)
        if weight == 0:
            continue
        _lay_out(table, clues, lie)
        weight *= clues.called[count((table.held[table.hakem] | table.hidden) & cards_of(table.trump))]
        for seat in range(4):
            fit[seat, SKILLED], fit[seat, USUAL] = clues.skilled[seat], 1 - clues.skilled[seat]
        if not _replay(table, clues, lie, policies, decisions[0], fit):
            continue
        for seat in range(4):
            either = fit[seat, SKILLED] + fit[seat, USUAL]
            skilled = either * scrambled(luck + 60 + seat) / 2.0**32 < fit[seat, SKILLED]
            table.style[seat] = SKILLED if skilled else USUAL
            weight *= either
        weights[deal] = weight
