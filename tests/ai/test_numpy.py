"""numpy and numba must give the same results to the last bit, or a board would play differently on another host."""

from contextlib import contextmanager

import pytest

from bot.ai import LIGHT, Level, choose, warming
from bot.ai.reading import Reading
from bot.ai.search import batch, expert
from bot.ai.search.imagine import imagine
from bot.ai.search.playout import finish
from bot.ai.search.policy import rate
from bot.ai.search.prospects import candidates, prospects
from bot.ai.search.trials import Trials
from bot.engine.terms import Phase
from tests.ai.positions import GAMES, positions, to_move

pytestmark = pytest.mark.usefixtures("search")


@contextmanager
def without_numba():
    with pytest.MonkeyPatch.context() as patch:
        for kernel in (imagine, finish, rate):
            assert kernel.compiled
            patch.setattr(kernel, "compiled", None)
        patch.setattr(warming, "_compiled", False)
        yield


def findings(view):
    """What the search finds out about a decision, before any of it is rounded to a move."""
    seat = Reading(view, experts=[1])
    if view.phase is not Phase.PLAY:
        return prospects(seat, candidates(seat)[:2], 40, 3).worth.tolist()
    trials = Trials(seat, 3)
    doubts = trials.doubts()
    trials.imagine(96)
    trials.imagine(64)
    plain = doubts, trials._shares.tolist(), trials.run(list(doubts)[:2], 40).worth.tolist()
    trials.be_thorough(64)
    return plain, trials.run(list(doubts)[:2], 40).worth.tolist()


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(("hands", "every"), [(1, 17), pytest.param(4, 3, marks=pytest.mark.long)])
def test_both_imagine_and_play_out_alike(game, hands, every):
    views = [to_move(match) for match in positions(game, hands) if len(match.legal) > 1][::every]
    with without_numba():
        found = [findings(view) for view in views]
    assert found == [findings(view) for view in views]


def test_the_size_of_numpys_batches_changes_nothing(monkeypatch):
    view = [to_move(match) for match in positions("hidden-rung", 1) if len(match.legal) > 1][-3]
    monkeypatch.setattr(batch, "_MOST_LANES", 64)
    with without_numba():
        found = findings(view)
    assert found == findings(view)


def test_without_numba_expert_makes_the_moves_of_the_light_search():
    views = [to_move(match) for match in positions("hokm", 1)][10::2]
    with without_numba():
        moves = [choose(view, Level.EXPERT, 5) for view in views]
    assert moves == [choose(view, Level.EXPERT, 5, LIGHT) for view in views]


def test_a_light_search_plays_out_only_the_end_of_a_hand(monkeypatch):
    sizes, one_more_round = set(), expert._one_more_round

    def noted(trials, *rest):
        sizes.add(len(trials._seat.view.hand))
        return one_more_round(trials, *rest)

    monkeypatch.setattr(expert, "_one_more_round", noted)
    for match in positions("hokm", 2):
        choose(to_move(match), Level.EXPERT, 0, LIGHT)
    assert max(sizes) == 7
