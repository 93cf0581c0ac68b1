"""How hard `expert` thinks, by what the host has and how busy it is."""

from random import Random

import pytest

from bot import ai
from bot.ai import LIGHT, Level, warming
from bot.hosting import computers
from bot.runtime.strain import Strain
from tests.ai.positions import positions, to_move

pytest.importorskip("numpy")


@pytest.fixture
def players(monkeypatch):
    monkeypatch.setattr(computers, "_remembered", computers._remembered.__wrapped__)
    players = computers.Computers(Random(0), Strain())
    yield players
    players.close()


@pytest.fixture
def views():
    return [to_move(match) for match in positions("hokm", 1) if len(match.legal) > 1]


@pytest.mark.parametrize(
    ("compiled", "strain", "effort"),
    [(True, 0, 1), (True, 0.5, 0.5), (True, 1, LIGHT), (False, 0, LIGHT), (False, 1, 0)],
)
def test_a_busy_host_thinks_less(players, monkeypatch, compiled, strain, effort):
    monkeypatch.setattr(warming, "_compiled", compiled)
    monkeypatch.setattr(Strain, "level", strain)
    assert players.effort == effort


async def test_at_its_busiest_a_host_plays_the_policy_and_not_normal(players, views, monkeypatch):
    monkeypatch.setattr(warming, "_compiled", False)
    monkeypatch.setattr(Strain, "level", 1)
    moves = [await players.choose(view, Level.EXPERT) for view in views]
    assert moves == [ai.choose(view, Level.EXPERT, 0, 0) for view in views]
    assert moves != [ai.choose(view, Level.NORMAL, 0) for view in views]


async def test_a_board_is_searched_alike_whatever_the_host_and_its_load(players, views, monkeypatch):
    searches = []
    monkeypatch.setattr(ai, "choose", lambda view, *how: searches.append(how) or view.legal[0])
    for compiled, strain in ((True, 0), (False, 0), (False, 1)):
        monkeypatch.setattr(warming, "_compiled", compiled)
        monkeypatch.setattr(Strain, "level", strain)
        await players.choose_steadily(views[5], Level.EXPERT, "secret")
    [(_, _, effort)] = set(searches)
    assert effort == LIGHT


async def test_without_numpy_a_board_of_experts_is_not_played_by_weaker_computers(
    players, views, monkeypatch
):
    monkeypatch.setattr(warming, "_load_numpy", lambda: False)
    assert players.best_level is Level.NORMAL
    with pytest.raises(computers.NotReady):
        await players.choose_steadily(views[5], Level.EXPERT, "secret")
