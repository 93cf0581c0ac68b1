"""A club whose reviews are quick."""

import pytest

from tests.ai.examiner import examine_by_normal


@pytest.fixture
def examined(monkeypatch):
    return examine_by_normal(monkeypatch)


@pytest.fixture
def searching(club, examined):
    return club
