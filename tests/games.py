"""Seeded matches for tests of any room."""

import json
import random
from itertools import product
from pathlib import Path

from bot.engine.cards import DECK
from bot.engine.match import Match
from bot.engine.presets import OPTIONS, PRESETS, BadRules, make_rules
from bot.engine.terms import Deal

CASES = [
    json.loads(line)
    for line in (Path(__file__).parent / "engine/cases.jsonl").read_text("utf-8").splitlines()
]


def every_rules(**fixed):
    """Every preset with every valid mix of its options, `target` aside."""
    found = {}
    for preset in PRESETS:
        options = [one for one in OPTIONS.values() if preset in one.presets and one.name != "target"]
        for values in product(*([None, *option.values] for option in options)):
            chosen = {
                option.name: value for option, value in zip(options, values, strict=True) if value is not None
            }
            try:
                found[make_rules({"preset": preset, **chosen, **fixed})] = None
            except BadRules:
                continue
    return list(found)


def random_deal(rules, chance):
    """One in three is stacked by suit or by rank, since fair deals seldom reach a sweep or a redeal."""
    deck, each = chance.sample(rules.deck, len(rules.deck)), 5 if rules.draws else rules.tricks
    if (kind := chance.randrange(6)) < 2:
        deck.sort(key=[DECK.index, lambda card: DECK.index(card) % 13][kind])
    hands = [tuple(deck[seat * each : (seat + 1) * each]) for seat in range(rules.players)]
    return Deal(tuple(chance.sample(hands, len(hands))), tuple(deck[rules.players * each :]))


def random_match(rules, seed, hands=None):
    """Yields the match after every deal and every move, to its end or for that many deals."""
    chance = random.Random(seed)
    match = Match(rules, chance.randrange(rules.players))
    while match.winner is None and not (match.needs_deal and len(match.hands) == hands):
        match = (
            match.deal(random_deal(rules, chance))
            if match.needs_deal
            else match.play(chance.choice(match.legal))
        )
        yield match
