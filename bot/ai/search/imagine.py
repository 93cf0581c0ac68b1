"""Deals the unseen cards, and weighs each deal by how well it explains the play so far."""

import numpy as np

from bot.ai.search.batch import Batch, batch_of, batches, empty_into, fill, only, size_of, store
from bot.ai.search.bitboard import (
    ACE,
    SUITED,
    TABLE,
    WILD,
    bit_of,
    bottom,
    just,
    legal,
    over,
    play,
    top,
    under,
    unseen_cards,
)
from bot.ai.search.features import DECISION, describe
from bot.ai.search.kernels import Array, Kernel, Record, called, inlined
from bot.ai.search.lanes import (
    Lanes,
    any_of,
    anywhere,
    at_least,
    count,
    first_of,
    flag,
    lanes,
    look_up,
    suits,
    total,
    uniform,
    where,
)
from bot.ai.search.options import distinct, options, standing_for
from bot.ai.search.policy import SKILLED, UNIT, USUAL, score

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
        ("hunch", "f8", (PLACES, 64)),  # biases the dealing away from layouts that the play makes unlikely
        ("called", "f8", 18),  # the weight of a deal, by the hakem's number of trumps
        ("skilled", "f8", 4),  # by seat, the chance of the skilled style before any play is seen
        ("careful", "f8", 4),  # likewise, that it wastes no card
        ("trust", "f8", 4),  # likewise, that it keeps the conventions
        ("lapses", "f8", 4),  # by seat, how often it departs from its traits, as a share of a person's
        ("model", "i8", 4),  # by seat, the style that best predicts its moves if it is skilled
        ("signal", "i8", 4),  # by seat, its first discard; -1 if it has made none
        ("asking", "i8"),  # the ranks that ask for their suit, as the bits of one suit
        ("history_size", "i8"),
        ("history", "i8", 53),  # moves; for a card played face down, minus its place
        ("movers", "i8", 53),  # the seat that made each move
    ],
    align=True,
)

# Real players follow neither policy exactly, so no legal play may rule a deal out.
_SLIP = 0.07
_SHARPNESS = (0.6, 0.75, 0.6, 1.0)  # by style

# Each seat has three traits, and the play shifts the odds of each between its two kinds.
_STYLE, _CARE, _CONVENTIONS = range(3)
_KEEPS, _IGNORES = range(2)
_WASTE = (0.01, 0.25)  # the chance of a card where a lower one would have done as well, with care or without
_TOUCHING = (0.03, 0.7)  # likewise, where the lower one touches it
_LEADS_LOWER = (0.03, 0.65)  # of touching cards, keeping the conventions or ignoring them
# How much likelier a first discard is if the seat means it as a signal
_ASKS, _ASKS_OVER_A_LOWER, _MISLEADS = 2, 25, 0.4

_GUESS = np.dtype(
    [
        ("lie", "i8", PLACES),  # the cards put in each place
        ("weight", "f8", 1),
        ("room", "f4", PLACES),
        ("fit", "f4", (4, 3, 2)),  # by seat, trait and kind, the chance of that kind and of the seat's play
    ],
    align=True,
)


@inlined
def _deal(clues: Record, guess: Batch, seed: int, first: int, size: int) -> None:
    """Puts each unseen card in a place, with the weight that makes up for doing so one by one."""
    for place in range(clues.places_size):
        guess.room[place], guess.lie[place] = clues.room[place], 0
    guess.weight[0] = 1
    for index in range(clues.unseen_size):
        card, whole = clues.unseen[index], lanes(0.0)
        for place in range(clues.places_size):
            if clues.room[place]:
                whole = whole + guess.room[place] * lanes(clues.odds[place, card] * clues.hunch[place, card])
        mark, passed, factor = whole * uniform(seed + index, first, size), lanes(0.0), lanes(0.0)
        alone = just(lanes(card))
        for place in range(clues.places_size):
            if clues.room[place]:
                before = passed
                passed = passed + guess.room[place] * lanes(
                    clues.odds[place, card] * clues.hunch[place, card]
                )
                here = (before <= mark) & (mark < passed)
                guess.room[place] -= here
                guess.lie[place] |= where(here, alone, 0)
                factor = where(here, lanes(1 / clues.hunch[place, card]), factor)
        guess.weight[0] *= whole * factor


@inlined
def _lay_out(table: Batch, clues: Record, guess: Batch) -> None:
    """Puts the dealt cards on the table as it was at the first lead."""
    for seat in range(table.players):
        table.held[seat] |= guess.lie[seat]
    for place in range(FACE_DOWN, clues.places_size):
        table.held[table.hakem] |= guess.lie[place]
    if clues.room[OUT]:
        table.secret[1 - clues.seat] = guess.lie[OUT]
    if clues.room[LAID]:
        laid = guess.lie[LAID]
        table.trump = where(first_of(laid) == WILD, table.trump, first_of(laid) >> 4)
        if table.hides_trump:
            table.hidden = table.secret[table.hakem] = laid
        else:
            table.held[table.hakem] |= laid


@inlined
def _chance(decision: Batch, longest: int, move: Lanes, sharpness: float, slip: float) -> Lanes:
    """The chance that a player with these scores makes this move."""
    best, whole, chosen = decision.scores[0], lanes(0.0), lanes(0.0)
    for option in range(1, longest):
        best = where(option < decision.size, at_least(decision.scores[option], best), best)
    for option in range(longest):
        odds = at_least(1 + (decision.scores[option] - best) * lanes(sharpness / UNIT / 32), 0.5)
        for _ in range(5):  # (1 + x / 32) ** 32 is near enough to the exponential
            odds = odds * odds
        odds = where(option < decision.size, odds, 0)
        whole = whole + odds
        chosen = chosen + where(decision.moves[option] == move, odds, 0)
    return where(decision.size > 1, lanes(1 - slip) * chosen / whole + lanes(slip) / decision.size, 1)


@inlined
def _weigh_lead(table: Batch, seat: int, card: Lanes, lapses: float, fit: Batch) -> None:
    """A seat that keeps the conventions leads the top of touching cards, and any other more often a lower."""
    held = table.held[seat][card >> 4] & SUITED
    live = held | unseen_cards(table)[card >> 4]
    if table.ace_rule:
        held = where(card & 15 == ACE, 0, held & ~(1 << ACE))
    lower, upper = held & bottom(live & over(card)), held & top(live & under(card))
    fit[seat, _CONVENTIONS, _KEEPS] *= where(lower, lanes(lapses * _LEADS_LOWER[_KEEPS]), 1)
    ignores = _LEADS_LOWER[_IGNORES]
    fit[seat, _CONVENTIONS, _IGNORES] *= where(lower, ignores, where(upper, 1 - ignores, 1))


@inlined
def _weigh_signal(table: Batch, seat: int, card: Lanes, wasteful: Lanes, clues: Record, fit: Batch) -> None:
    """A seat that keeps the conventions asks for a suit with its first discard only if it wants that suit."""
    held, best_out, asking = table.held[seat] & SUITED, top(unseen_cards(table) & SUITED), lanes(clues.asking)
    wanted = (count(held) == 1) & (held[table.trump] != 0) | (held > best_out)
    requests = where(wanted & (suits() != table.trump), held & asking & at_least(best_out - 1, 0), 0)
    asks, misleads = any_of(requests & just(card)), any_of(requests | just(card) & asking)
    meant = where(wasteful, lanes(_ASKS_OVER_A_LOWER / clues.lapses[seat]), _ASKS)
    fit[seat, _CONVENTIONS, _KEEPS] *= where(asks, meant, where(misleads, _MISLEADS, 1))


@called
def _weigh(
    table: Batch,
    seat: int,
    move: Lanes,
    known: int,
    clues: Record,
    policies: Array,
    decision: Batch,
    guess: Batch,
) -> None:
    """Multiplies the fit of the seat to move by its chance of making this move, by trait and kind."""
    fit, lapses = guess.fit, clues.lapses[seat]
    moves, equal = options(table), standing_for(distinct(table), move)
    wasteful = any_of(moves & just(equal)) == 0
    if known == clues.signal[seat]:
        _weigh_signal(table, seat, move, wasteful, clues, fit)
    if table.players == 4 and known >= 0 and known & 15 <= ACE and anywhere(table.placed == 0):
        _weigh_lead(table, seat, move, lapses, fit)
    touching = (table.placed > 0) & (move != equal)
    for care in range(2):
        waste, touch = lanes(lapses * _WASTE[care]), lanes(lapses * _TOUCHING[care])
        fit[seat, _CARE, care] *= where(wasteful, waste, where(touching, touch, 1))
    choosing = (guess.weight[0] > 0) & (wasteful == 0) & any_of(moves & ~just(equal))
    if anywhere(choosing):
        longest = describe(table, where(choosing, moves, 0), decision)
        for kind in range(2 if clues.skilled[seat] < 1 else 1):
            style = clues.model[seat] if kind == SKILLED else USUAL
            score(policies, lanes(style), decision)
            fit[seat, _STYLE, kind] *= _chance(decision, longest, equal, _SHARPNESS[style], lapses * _SLIP)


@inlined
def _replay(table: Batch, clues: Record, policies: Array, guess: Batch, reads_play: bool) -> None:
    """Plays the history on these deals. One on which a move is not legal loses all its weight."""
    decision = batch_of(DECISION)
    for seat in range(4):
        for trait, chance in enumerate((clues.skilled[seat], clues.careful[seat], clues.trust[seat])):
            guess.fit[seat, trait, 0], guess.fit[seat, trait, 1] = chance, 1 - chance
    for step in range(clues.history_size):
        known, seat = clues.history[step], int(clues.movers[step])
        move = lanes(known) if known >= 0 else first_of(guess.lie[-known])
        guess.weight[0] *= any_of(legal(table) & just(move)) & (table.turn == seat)
        if not anywhere(guess.weight[0]):
            return
        if reads_play and seat != clues.seat:
            _weigh(table, seat, move, known, clues, policies, decision, guess)
        play(table, move)


@inlined
def _record(clues: Record, guess: Batch, dealt: Array) -> None:
    weight = guess.weight[0]
    for place in range(clues.places_size):
        for index in range(clues.unseen_size if clues.room[place] else 0):
            card = clues.unseen[index]
            here = where(guess.lie[place][card >> 4] & bit_of(lanes(card)), weight, 0)
            dealt[0, place, card] += total(flag(here > 0))
            dealt[1, place, card] += total(here)


@Kernel
def imagine(
    start: Array,
    all_clues: Array,
    policies: Array,
    seed: int,
    reads_play: bool,
    tables: Array,
    weights: Array,
    dealt: Array,
) -> None:
    """Fills `tables`, a multiple of `LANES`, with deals played from `start` up to now. An impossible one weighs 0.

    Without `reads_play`, the cards that others chose to play change no weight, which is much quicker.
    `dealt`, unless it is empty, gets how often each place had each card: by count, and by weight.
    """
    clues = only(all_clues)
    for first in batches(tables):
        table, guess, size = batch_of(TABLE), batch_of(_GUESS), size_of(tables, first)
        fill(table, start, 0)
        _deal(clues, guess, seed, first, size)
        _lay_out(table, clues, guess)
        trumps = count((table.held[table.hakem] | table.hidden)[table.trump] & SUITED)
        guess.weight[0] *= look_up(clues.called, trumps)
        _replay(table, clues, policies, guess, reads_play)
        fit = guess.fit
        for seat in range(4):
            either = fit[seat, _STYLE, SKILLED] + fit[seat, _STYLE, USUAL]
            mark = either * uniform(seed + 60 + seat, first, size)
            table.style[seat] = where(mark < fit[seat, _STYLE, SKILLED], SKILLED, USUAL)
            for trait in range(3):
                guess.weight[0] *= fit[seat, trait, 0] + fit[seat, trait, 1]
        guess.weight[0] = where(guess.weight[0] > 0, guess.weight[0], 0)
        if len(dealt):
            _record(clues, guess, dealt)
        store(guess.weight[0], weights, first)
        empty_into(table, tables, first)
