"""A shuffle that players can check. `docs/fair-deal.md` specifies it; it must never change."""

import hashlib
import hmac
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count

from bot.engine.cards import Card
from bot.engine.rules import Rules
from bot.engine.terms import Deal


def commitment(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


@dataclass(frozen=True)
class Shuffle:
    """Derives every deal of a match from its secret and the players' cuts."""

    secret: str
    cuts: tuple[str, ...] = ()

    def draw(self, rules: Rules) -> tuple[Card, ...]:
        """The cards turned up, from seat 0 onwards, until one finds the first hakem."""
        deck = self._deck(0, rules)
        last = next(place for place, card in enumerate(deck) if card[0] == rules.draw_rank)
        return tuple(deck[: last + 1])

    def first_hakem(self, rules: Rules) -> int:
        return (len(self.draw(rules)) - 1) % rules.players

    def deal(self, number: int, rules: Rules) -> Deal:
        """The match's deal of that number, from 1, counting those thrown in."""
        deck, each = self._deck(number, rules), 5 if rules.draws else rules.tricks
        hands = tuple(tuple(deck[seat * each : (seat + 1) * each]) for seat in range(rules.players))
        return Deal(hands, tuple(deck[rules.players * each :]))

    def _deck(self, number: int, rules: Rules) -> list[Card]:
        deck, stream = list(rules.deck), self._bytes(number)
        for last in range(len(deck) - 1, 0, -1):
            # A byte past the last whole multiple would favour the low places, so it is passed over.
            limit = 256 - 256 % (last + 1)
            other = next(byte for byte in stream if byte < limit) % (last + 1)
            deck[last], deck[other] = deck[other], deck[last]
        return deck

    def _bytes(self, number: int) -> Iterator[int]:
        for block in count():
            message = "\n".join((str(number), str(block), *self.cuts))
            yield from hmac.digest(self.secret.encode(), message.encode(), "sha256")
