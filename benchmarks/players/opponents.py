"""Opponents for four-player Hokm that the policies never watch and that nothing is tuned against."""

from collections.abc import Callable, Mapping

from benchmarks.players.styles import Player
from bot.ai.reading import Reading
from bot.engine.cards import SUITS, Card, Move, strength
from bot.engine.terms import Phase
from bot.engine.view import SeatView


def _bully(seat: Reading, cards: list[Card]) -> Card:
    """Pulls trumps from the top, then runs its long suit, and fights for every trick with its best card."""
    if not seat.view.trick:
        trumps = [card for card in cards if card[1] == seat.trump]
        if trumps and 2 * len(trumps) >= len(seat.unseen[trumps[0][1]]) > 0:
            return trumps[-1]
        plain = [card for card in cards if card not in trumps] or cards
        return max(plain, key=lambda card: (not seat.above(card), len(seat.mine[card[1]]), seat.rank(card)))
    winners = list(filter(seat.beats, cards))
    if not winners or (
        seat.best.seat == seat.partner and seat.above(seat.best.card) <= len(seat.view.trick) - 2
    ):
        return cards[0]
    return winners[-1] if seat.rivals_to_play and winners[0][1] == seat.view.led else winners[0]


def _ruffer(seat: Reading, cards: list[Card]) -> Card:
    """Never leads trumps by choice, empties its short suits, returns its partner's lead and ducks early."""
    shortest = min(
        cards, key=lambda card: (card[1] == seat.trump, not seat.above(card), len(seat.mine[card[1]]))
    )
    if not seat.view.trick:
        plain = [card for card in cards if card[1] != seat.trump]
        asked = {trick.plays[0].card[1] for trick in seat.view.tricks if trick.plays[0].seat == seat.partner}
        tops = [card for card in plain if not seat.above(card) and len(seat.mine[card[1]]) <= 3]
        return next(iter([*tops, *(card for card in plain if card[1] in asked)]), shortest)
    winners = list(filter(seat.beats, cards))
    if not winners or (seat.best.seat == seat.partner and seat.above(seat.best.card) <= 1):
        return shortest
    if not seat.rivals_to_play:
        return shortest if seat.best.seat == seat.partner else winners[0]
    if winners[0][1] != seat.view.led:
        return winners[0]
    if len(seat.view.trick) == 1 and (seat.above(winners[-1]) or len(seat.view.tricks) < 2):
        return shortest
    return winners[-1]


def _reckoner(seat: Reading, cards: list[Card]) -> Card:
    """Weighs each card's chance of taking this trick against its chance of taking a later one."""

    def survives(card: Card, led: str, rivals: list[int]) -> float:
        chance = 1.0
        for rival in rivals:
            void = 1.0 if seat.lacks(rival, led) else (2 / 3) ** len(seat.unseen[led])
            trumps = led != seat.trump and not seat.lacks(rival, seat.trump or led)
            outranked = 1 - (2 / 3) ** seat.above(card)
            beaten = (1 - void) * outranked + void * trumps if card[1] == led else void * trumps * outranked
            chance *= 1 - beaten
        return chance

    def gain(card: Card) -> float:
        trick, led = seat.view.trick, seat.view.led or card[1]
        if not trick or seat.beats(card):
            now = survives(card, led, seat.rivals_to_play)
        else:
            now = survives(seat.best.card, led, seat.rivals_to_play) * (seat.best.seat == seat.partner)
        if len(trick) < 2:
            now += 0.4 * (1 - now)
        later = 0.5 * 0.55 ** seat.above(card) + 0.4 * (card[1] == seat.trump) + seat.rank(card) / 100
        return now - later * (0.8 if card[1] == seat.trump else 0.7)

    return max(cards, key=gain)


def _player(play: Callable[[Reading, list[Card]], Card], length: int) -> Player:
    """`length` is what one more card of a suit counts for in the call, against a step in rank."""

    def move(view: SeatView) -> Move:
        if view.phase is Phase.CALL:
            return "trump:" + max(
                SUITS, key=lambda s: sum(length + strength(c) for c in view.hand if c[1] == s)
            )
        seat = Reading(view)
        return play(seat, sorted(view.legal, key=seat.worth))

    return move


OPPONENTS: Mapping[str, Player] = {
    "bully": _player(_bully, 4),
    "ruffer": _player(_ruffer, 50),
    "reckoner": _player(_reckoner, 12),
}
