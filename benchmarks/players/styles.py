"""Rule-based players with random habits. The `usual` policy is learned by watching them."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import TypeAlias

from bot.ai import easy, normal
from bot.ai.reading import Reading
from bot.engine.cards import CARDS, Card, Move
from bot.engine.terms import Phase
from bot.engine.view import SeatView

Player: TypeAlias = Callable[[SeatView], Move]


@dataclass(frozen=True)
class Habits:
    cashes: bool
    draws_trumps_with: int
    minds_voids: bool
    opens: str  # the suit to lead when nothing better offers: "long", "short" or "low"
    second: str  # how to play on a rival's card: "low", "cover" or "high"
    third: str
    trusts_partner: bool
    throws: str

    def __call__(self, view: SeatView) -> Move:
        seat = Reading(view)
        if view.phase is not Phase.PLAY or not CARDS.issuperset(view.legal) or view.rules.wild in view.legal:
            return normal.move(seat)
        cards = sorted(view.legal, key=seat.worth)
        return self._follow(seat, cards) if view.trick else self._lead(seat, cards)

    def _lead(self, seat: Reading, cards: list[Card]) -> Card:
        trumps = [card for card in cards if card[1] == seat.trump]
        plain = [card for card in cards if card[1] != seat.trump]
        rivals_hold = seat.trump and not all(seat.lacks(rival, seat.trump) for rival in seat.rivals)
        if trumps and (not plain or (rivals_hold and len(trumps) >= self.draws_trumps_with)):
            if not seat.above(trumps[-1]):
                return trumps[-1]
            if not plain or len(trumps) > self.draws_trumps_with:
                return trumps[0]
        if self.minds_voids:
            plain = [c for c in plain if not any(seat.may_trump(r, c[1]) for r in seat.rivals)] or plain
        if self.cashes and (tops := [card for card in plain if not seat.above(card)]):
            return tops[-1]
        if self.minds_voids and (partner := seat.partner) is not None:
            plain = [card for card in plain if seat.may_trump(partner, card[1])] or plain
        return _low_card(seat, plain, self.opens)

    def _follow(self, seat: Reading, cards: list[Card]) -> Card:
        plain = [card for card in cards if card[1] != seat.trump]
        spare = _low_card(seat, [card for card in plain if seat.above(card)] or cards[:1], self.throws)
        winners = list(filter(seat.beats, cards))
        trusted = self.trusts_partner or seat.stands(seat.best.card)
        if not winners or (seat.best.seat == seat.partner and trusted):
            return spare
        if not seat.rivals_to_play or winners[0][1] != seat.view.led:
            return winners[0]
        if not seat.above(winners[-1]) and (seat.stands(winners[-1]) or not self.minds_voids):
            return winners[-1]
        habit = self.second if len(seat.view.trick) == 1 else self.third
        return {"low": spare, "cover": winners[0], "high": winners[-1]}[habit]


def _low_card(seat: Reading, cards: list[Card], suit: str) -> Card:
    sign = {"long": -1, "low": 0, "short": 1}[suit]
    return min(cards, key=lambda card: (sign * len(seat.mine[card[1]]), seat.rank(card)))


def random_style(random: Random) -> Player:
    kind = random.random()
    if kind < 0.05:
        return lambda view: easy.move(Reading(view), random)
    if kind < 0.3:
        return lambda view: normal.move(Reading(view))
    return Habits(
        cashes=random.random() < 0.9,
        draws_trumps_with=random.choice((1, 3, 4, 4, 5, 13)),
        minds_voids=random.random() < 0.7,
        opens=random.choice(("long", "long", "short", "low")),
        second=random.choice(("low", "low", "low", "cover")),
        third=random.choice(("high", "high", "high", "cover")),
        trusts_partner=random.random() < 0.35,
        throws=random.choice(("short", "low", "low")),
    )
