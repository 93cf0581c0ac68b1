"""Turns a seat's view into what the kernels read: the hand's start, and clues to the rest."""

from collections.abc import Iterable, Mapping
from functools import cache
from math import comb

import numpy as np

from bot.ai import conventions
from bot.ai.reading import Reading
from bot.ai.search.bitboard import NO_SUIT, NOBODY, REVEAL, TABLE, WILD
from bot.ai.search.imagine import CLUES, FACE_DOWN, LAID, OUT
from bot.ai.search.kernels import Array, Record
from bot.ai.search.policy import EXPERT, SKILLED, family, policies_of
from bot.engine import tricks
from bot.engine.cards import DECK, SUITS, Card, Move, strength
from bot.engine.rules import Rules, Trump

_SKILLED_PARTNER, _SKILLED_RIVAL, _CAREFUL = 0.7, 0.45, 0.8
_EXPERTS_LAPSES = 0.1
_UNDER_A_LOSER, _UNDER_A_TRUMP = 0.04, 0.3
CALLED_WITH = (0.005, 0.03, 0.58, 1, 1, 1)  # the chance that a suit is called, by its cards in the five


@cache
def bits_of(call: str | None, wild: Card | None) -> Mapping[Move, int]:
    bits = {card: 16 * SUITS.index(card[1]) + strength(card, call) for card in DECK}
    return bits | {"reveal": REVEAL} | ({wild: WILD} if wild else {})


def mask(cards: Iterable[Card], bits: Mapping[Move, int]) -> int:
    return sum(1 << bits[card] for card in set(cards))


@cache
def _whole_deck(deck: tuple[Card, ...], call: str | None, wild: Card | None) -> int:
    return mask(deck, bits_of(call, wild))


def empty_table(rules: Rules, hakem: int, call: str | None) -> Array:
    """An array of one table before the first lead, with no cards dealt."""
    tables = np.zeros(1, TABLE)
    table = tables[0]
    table["players"], table["sides"], table["length"] = rules.players, rules.sides, rules.tricks
    table["hakem"] = table["turn"] = hakem
    table["hides_trump"], table["trump_known"] = rules.trump is Trump.HIDDEN, rules.trump is Trump.CALLED
    if pile := rules.pile:
        table["first_pickup"], table["ace_rule"] = pile.first_pickup, pile.ace_rule
        table["pickup_at_twelve"] = pile.pickup_at_twelve
    if call == "blind" and rules.wild:
        call = rules.wild[1]  # stands unless another card is turned up
    is_set = call in tuple(SUITS) and rules.trump is not Trump.FIRST_DISCARD
    table["trump"] = SUITS.index(call) if call and is_set else NO_SUIT
    table["streak"] = table["leader"] = NOBODY
    table["unplayed"] = _whole_deck(rules.deck, call, rules.wild)
    return tables


def position_of(seat: Reading) -> tuple[Array, Array]:
    """The start and the clues. Any cards that the seat has yet to receive are unseen like the rest."""
    view, rules = seat.view, seat.rules
    bits = bits_of(view.trump, rules.wild)
    start, all_clues = empty_table(rules, view.hakem, view.trump), np.zeros(1, CLUES)
    table, clues = start[0], all_clues[0]
    laid = view.hidden or (view.shown if rules.trump is Trump.HIDDEN else None)
    known = _known_cards(seat)
    for holder, cards in enumerate(known):
        table["held"][holder] = mask(cards - {laid}, bits)
        clues["room"][holder] = rules.tricks - len(cards)
        clues["skilled"][holder] = _SKILLED_PARTNER if seat.is_ours(holder) else _SKILLED_RIVAL
    clues["seat"], clues["skilled"][seat.seat] = seat.seat, 1
    table["secret"][seat.seat] = mask(view.discards, bits)
    if laid:
        table["hidden"] = table["secret"][view.hakem] = 1 << bits[laid]
    elif rules.trump is Trump.HIDDEN or view.trump == "blind":
        clues["room"][LAID] = 1
    clues["odds"] = clues["hunch"] = 1
    _note_conventions(seat, clues, bits)
    _note_experts(seat, clues)
    _note_hunches(seat, clues, bits)
    _note_history(seat, clues, bits)
    clues["room"][view.hakem] -= clues["room"][LAID:].sum()
    seen = set(view.discards).union(*known)
    unseen = [bits[card] for card in rules.deck if card not in seen]
    clues["room"][OUT] = len(unseen) - clues["room"].sum()
    _note_call(seat, clues)
    for holder, suit in seat.voids:
        clues["odds"][holder, _span(suit)] = 0
    odds = (clues["odds"] * clues["hunch"])[clues["room"] > 0][:, unseen]
    order = np.lexsort(((odds == 1).all(0), (odds > 0.5).sum(0), (odds > 0).sum(0)))
    clues["unseen_size"], clues["unseen"][: len(unseen)] = len(unseen), np.array(unseen, int)[order]
    return start, all_clues


def _span(suit: str) -> slice:
    return slice(16 * SUITS.index(suit), 16 * SUITS.index(suit) + 13)


def _known_cards(seat: Reading) -> list[set[Card]]:
    """By seat, the cards that it certainly had at the first lead."""
    view, rules = seat.view, seat.rules
    known: list[set[Card]] = [set() for _ in range(rules.players)]
    known[seat.seat].update(view.hand, [view.hidden] if view.hidden else [])
    if view.debt:
        known[view.debt.receiver(seat.seat, rules)].update(view.passed)
    for plays in seat.rounds:
        for play in plays:
            if play.card != tricks.FACE_DOWN:
                known[play.seat].add(play.card)
    # After an exchange, the card that a blind call showed may be with the next seat.
    if view.shown and not view.debt:
        known[view.hakem].add(view.shown)
    return known


def _note_history(seat: Reading, clues: Record, bits: Mapping[Move, int]) -> None:
    view, history, place = seat.view, [], FACE_DOWN
    barred = [seat.trump] if seat.trump else []
    for number, plays in enumerate(seat.rounds):
        for play in plays:
            if view.reveal == (number, play.seat):
                history.append((REVEAL, play.seat))
            if play.card != tricks.FACE_DOWN:
                history.append((bits[play.card], play.seat))
                continue
            barred.append(plays[0].card[1])
            for suit in barred:
                clues["odds"][place, _span(suit)] = 0
            clues["room"][place] = 1
            history.append((-place, play.seat))
            place += 1
    if view.must_trump:
        history.append((REVEAL, seat.seat))
    clues["places_size"], clues["history_size"] = place, len(history)
    for step, (move, mover) in enumerate(history):
        clues["history"][step], clues["movers"][step] = move, mover


def _note_conventions(seat: Reading, clues: Record, bits: Mapping[Move, int]) -> None:
    clues["signal"] = -1
    if seat.partner is None:
        return
    clues["asking"] = sum(1 << strength(rank + SUITS[0], seat.view.trump) for rank in conventions.ASKING)
    for who in (seat.partner, *seat.rivals):
        clues["trust"][who] = conventions.trust(seat, who)
        if card := conventions.first_discard(seat.rounds, who, seat.view.trump, seat.rules):
            clues["signal"][who] = bits[card]


def _note_experts(seat: Reading, clues: Record) -> None:
    """There is no need to guess how an `expert` plays."""
    clues["careful"], clues["lapses"], clues["model"] = _CAREFUL, 1, SKILLED
    for who in seat.experts:
        clues["skilled"][who] = clues["careful"][who] = 1
        clues["trust"][who], clues["lapses"][who] = seat.partner is not None, _EXPERTS_LAPSES
        if len(policies_of(family(seat.rules))) > EXPERT:
            clues["model"][who] = EXPERT


def _note_hunches(seat: Reading, clues: Record, bits: Mapping[Move, int]) -> None:
    """A seat that lost a trick with a card seldom held a lower one, and one that trumped, a lower trump."""
    for plays in seat.rounds:
        seen = [play for play in plays if play.card != tricks.FACE_DOWN]
        for place, (who, card, *_) in enumerate(seen[1:], 2):
            bit = bits[card]
            if (
                who == seat.seat
                or bit == WILD
                or (bit == clues["signal"][who] and card[0] in conventions.ASKING)
            ):
                continue
            lower = clues["hunch"][who, bit & ~15 : bit]
            if tricks.best_play(seen[:place], seat.view.trump, seat.rules).seat != who:
                lower[:] = _UNDER_A_LOSER
            elif card[1] != seen[0].card[1]:
                lower.clip(max=_UNDER_A_TRUMP, out=lower)


def _note_call(seat: Reading, clues: Record) -> None:
    """A hakem is long in trumps, and a player who drew from the stock kept trumps and top cards."""
    view, rules = seat.view, seat.rules
    clues["called"] = 1
    if rules.draws:
        for suit in SUITS:
            keeps = [6] * 13 if suit == seat.trump else [1] * 10 + [1.5, 4, 6]
            clues["odds"][:2, _span(suit)] = keeps if seat.trump else [1] * 9 + [4, 6, 6, 6]
        return
    blind = view.shown is not None and rules.trump is Trump.CALLED
    if view.hakem != seat.seat and rules.trump is not Trump.FIRST_DISCARD and not blind:
        if seat.trump or rules.trump is Trump.HIDDEN:
            clues["called"][: rules.tricks + 1] = _call_chances(rules.tricks)
        else:
            for suit in SUITS:
                clues["odds"][view.hakem, _span(suit)][-3:] = 1.5, 2, 2.5


@cache
def _call_chances(size: int) -> list[float]:
    return [
        sum(chance * comb(held, few) * comb(size - held, 5 - few) for few, chance in enumerate(CALLED_WITH))
        / comb(size, 5)
        for held in range(size + 1)
    ]
