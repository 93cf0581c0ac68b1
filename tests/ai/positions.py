"""Positions for the computer players' tests."""

from collections.abc import Iterator
from random import Random

from bot.ai import Level, choose
from bot.engine.match import Match
from bot.engine.presets import PRESETS, make_rules
from bot.engine.shuffle import Shuffle
from bot.engine.terms import Deal, Debt

GAMES = {
    **{preset: {"preset": preset} for preset in PRESETS},
    "two": {"players": 2, "no_trump": True, "redeal": True},
    "three": {"players": 3, "no_trump": True, "blind_call": True, "bam": True},
    "every-call": {"no_trump": True, "blind_call": True, "redeal": True, "bam": True},
    "late-pickup": {"preset": "be-ranga", "first_pickup": 5, "pickup_at_twelve": False, "ace_rule": True},
    "hidden-aces": {"preset": "hidden-rung", "ace_rule": True, "scoring": "kots"},
}


def positions(game: str, hands: int, slips: float = 0.3) -> Iterator[Match]:
    """Every position of some hands, played by `normal` with a share of random moves."""
    rules = make_rules(GAMES[game])
    for number in range(hands):
        random = Random(f"{game}:{number}")
        match = Match(rules, number % rules.players).deal(Shuffle(game).deal(number, rules))
        if rules.exchange and number % 2:
            match = match._replace(hands=(match.hands[0]._replace(debt=Debt(0, 1 + number % 3 % 2)),))
        while match.turn is not None:
            yield match
            slip = random.random() < slips
            match = match.play(
                random.choice(match.legal) if slip else choose(match.view(match.turn), Level.NORMAL, 0)
            )


def staged(hands: list[str], moves: str, **options) -> Match:
    """Seat 0 is hakem. Each hand starts with the cards named, and is filled up from the rest of the deck."""
    rules, held = make_rules(options), [hand.split() for hand in hands]
    rest = [card for card in rules.deck if not any(card in cards for cards in held)]
    Random(0).shuffle(rest)
    for cards in held:
        cards += [rest.pop() for _ in range((5 if rules.draws else rules.tricks) - len(cards))]
    match = Match(rules, 0).deal(Deal(tuple(map(tuple, held)), tuple(rest)))
    for move in moves.split():
        match = match.play(move)
    return match


def to_move(match: Match):
    return match.view(match.turn)


def disguised(match: Match, random: Random) -> Match:
    """The same position for the seat to move, with the other seats' cards dealt again."""
    hand = match.hands[-1]
    others = [seat for seat in range(match.rules.players) if seat != match.turn]
    cards = [card for seat in others for card in hand.held[seat]]
    random.shuffle(cards)
    held = [tuple(cards.pop() for _ in own) if seat in others else own for seat, own in enumerate(hand.held)]
    return match._replace(hands=(hand._replace(held=tuple(held)),))
