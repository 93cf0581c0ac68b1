"""The back-off and the token bucket."""

from types import SimpleNamespace

from bot.runtime.allowance import Allowance
from bot.runtime.backoff import Backoff


def test_waits_double_up_to_the_longest():
    backoff = Backoff(0.5, 3)
    assert [backoff.delay() for _ in range(5)] == [0.5, 1, 2, 3, 3]


def test_waits_start_over_after_a_quiet_time(monkeypatch):
    moments = iter([1000, 1299, 1599])
    monkeypatch.setattr("bot.runtime.backoff.time", SimpleNamespace(monotonic=lambda: next(moments)))
    backoff = Backoff(reset_after=300)
    assert [backoff.delay() for _ in range(3)] == [1, 2, 1]


def test_an_allowance_refills_and_never_holds_more_than_when_full():
    allowance = Allowance(2, 10)
    allowance.spend(25, 100)
    assert [allowance.left_at(now) for now in (99, 100, 101, 200)] == [0, 0, 2, 10]
    assert allowance.wait_for(6, 101) == 2
    allowance.spend(-50, 101)
    assert allowance.left_at(101) == 10


def test_a_debt_is_paid_off_at_the_same_rate():
    allowance = Allowance(2, 10, may_owe=True)
    allowance.spend(16, 100)
    assert (allowance.left_at(100), allowance.wait_for(0, 100), allowance.wait_for(0, 104)) == (-6, 3, 0)
