"""Counts how often a player keeps each convention, in hands of four-player Hokm with it in every seat.

python -m benchmarks.players.manners expert@e078b3c expert --hands 120

The counts are made from the engine's hands, with none of the players' own code.
"""

import argparse
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from benchmarks.players.strength import NAMES, named, play_hand
from bot.engine.cards import RANKS, Card, strength
from bot.engine.hand import Hand
from bot.engine.match import Match
from bot.engine.presets import make_rules
from bot.engine.shuffle import Shuffle
from bot.engine.tricks import Play, best_play


class Chance(NamedTuple):
    convention: str
    taken: bool
    by_luck: float  # the share of the legal cards that would have taken it


def chances(match: Match) -> Iterator[tuple[int, Chance]]:
    """Each chance in the match's last hand, after the seat that had it."""
    played = match.hands[-1]
    replayed = Match(match.rules, played.hakem).deal(played.deal).play(played.moves[0])
    for card in played.moves[1:]:
        hand, legal = replayed.hands[0], replayed.legal
        for convention, cards, among in (_following if hand.trick else _leading)(hand, card, list(legal)):
            if 0 < len(cards) < len(among):
                yield hand.turn, Chance(convention, card in cards, len(cards) / len(among))
        replayed = replayed.play(card)


def _leading(hand: Hand, card: Card, legal: list[Card]) -> Iterator[tuple[str, list[Card], list[Card]]]:
    run, partner = _touching(hand, card), hand.rules.after(hand.turn, 2)
    yield "leads the top of touching " + ("cards" if _above(hand, card) else "winners"), run[-1:], run
    side = [card for card in legal if card[1] != hand.trump]
    leads = [trick.plays[0] for trick in hand.tricks if trick.plays[0].seat in (hand.turn, partner)]
    if leads and leads[-1].seat == partner:
        returns = [c for c in side if c[1] == leads[-1].card[1]]
        yield "returns the partner's suit", returns, legal
        if all(led != leads[-1].card[1] for seat in range(4) for led, _ in _renounces(hand, seat)):
            yield "returns it while nobody has shown out of it", returns, legal
    voids = {suit for suit, _ in _renounces(hand, partner)}
    if hand.trump not in voids:
        yield "leads what the partner can trump", [c for c in side if c[1] in voids], legal
    signal = _discards(hand, partner)[:1]
    if signal and signal[0][0] in "789":
        since = next(n for n, trick in enumerate(hand.tricks) if Play(partner, signal[0]) in trick.plays)
        if all(trick.plays[0].seat != hand.turn for trick in hand.tricks[since + 1 :]):
            yield "leads the suit asked for", [c for c in side if c[1] == signal[0][1]], legal


def _following(hand: Hand, card: Card, legal: list[Card]) -> Iterator[tuple[str, list[Card], list[Card]]]:
    def winner(*cards: Card) -> int:
        return best_play([*hand.trick, *(Play(hand.turn, c) for c in cards)], hand.trump, hand.rules).seat

    def wanted(thrown: Card) -> bool:
        rest = [c for c in legal if c[1] == thrown[1] and c != thrown]
        return any(not _above(hand, c) for c in rest) if rest else any(c[1] == hand.trump for c in legal)

    if card[1] in (hand.trick[0].card[1], hand.trump):
        run = [c for c in _touching(hand, card) if winner(c) == winner(card)]
        yield "follows with the lowest of touching cards", run[:1], run
    elif not _discards(hand, hand.turn):
        side = [c for c in legal if c[1] != hand.trump]
        asking = [c for c in side if c[0] in "789"]
        yield "asks for a suit that it wants", [c for c in asking if wanted(c) and _above(hand, c)], side
        yield (
            "asks for no suit that it does not want",
            [c for c in side if c not in asking or wanted(c)],
            side,
        )
    if len(hand.trick) == 3 and winner() == hand.rules.after(hand.turn, 2):
        yield "plays last and leaves its partner's trick", [c for c in legal if winner(c) != hand.turn], legal


def _above(hand: Hand, card: Card) -> int:
    """How many higher cards of its suit the other seats hold."""
    others = {other for seat, held in enumerate(hand.held) if seat != hand.turn for other in held}
    return sum(rank + card[1] in others for rank in RANKS[strength(card) :])


def _touching(hand: Hand, card: Card) -> list[Card]:
    suit = sorted((other for other in hand.held[hand.turn] if other[1] == card[1]), key=strength)
    return [other for other in suit if _above(hand, other) == _above(hand, card)]


def _renounces(hand: Hand, seat: int) -> list[tuple[str, Card]]:
    """Each suit that the seat did not follow, with the card that it played instead."""
    plays = [(trick.plays[0].card[1], play) for trick in hand.tricks for play in trick.plays]
    return [(led, play.card) for led, play in plays if play.seat == seat and play.card[1] != led]


def _discards(hand: Hand, seat: int) -> list[Card]:
    return [card for _, card in _renounces(hand, seat) if card[1] != hand.trump]


def report(found: Iterable[Chance]) -> Iterator[str]:
    by_convention = defaultdict(list)
    for chance in found:
        by_convention[chance.convention].append(chance)
    for convention, all_chances in sorted(by_convention.items()):
        taken, by_luck = sum(c.taken for c in all_chances), sum(c.by_luck for c in all_chances)
        yield f"  {convention}: {taken} of {len(all_chances)}, where luck gives {by_luck:.0f}"


def main() -> None:
    parser = argparse.ArgumentParser(description="Counts how often a player keeps each convention.")
    parser.add_argument("players", nargs="+", help=NAMES)
    parser.add_argument("--hands", type=int, default=120)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    for name in args.players:
        seats = [named(name, partner=name, rivals=name)] * 4
        hands = (play_hand(make_rules({}), Shuffle(f"{args.seed}:{n}"), seats) for n in range(args.hands))
        print(name, *report(chance for match in hands for _, chance in chances(match)), sep="\n", flush=True)


if __name__ == "__main__":
    main()
