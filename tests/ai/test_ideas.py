"""The solver that `benchmarks.players.ideas` measures must be right, or its verdict means nothing."""

# ruff: noqa: E402

from random import Random

import pytest

from bot.ai import warm_up

pytest.importorskip("numba")
assert warm_up()  # before the search is imported, so that it comes from the cache

import numpy as np

from benchmarks.players.ideas import solved
from bot.ai.search.position import bits_of, mask
from bot.engine.match import Match
from bot.engine.presets import make_rules
from bot.engine.shuffle import Shuffle


def wins(match, side):
    if match.outcomes:
        return match.outcomes[0].winner == side
    later = (wins(match.play(move), side) for move in match.view(match.turn).legal)
    return any(later) if match.turn % 2 == side else all(later)


def test_the_solver_agrees_with_trying_every_card_in_the_engine():
    rules, verdicts = make_rules({}), set()
    for seed in range(60):
        chance, match = Random(seed), Match(rules, 0).deal(Shuffle(str(seed)).deal(1, rules))
        while not match.outcomes and match.step < 38 + seed % 4:
            match = match.play(chance.choice(match.view(match.turn).legal))
        if match.outcomes:
            continue
        view = match.view(match.turn)
        bits = bits_of(view.trump, None)
        held = np.array([mask(match.view(seat).hand, bits) for seat in range(4)])
        for move in view.legal:
            verdict = wins(match.play(move), view.seat % 2)
            assert (solved(view, held, bits, move) > 0) == verdict
            verdicts.add(verdict)
    assert verdicts == {True, False}
