"""The order of background writes, with the processor's time and the clock's in the test's hands."""

import asyncio
from types import SimpleNamespace

import pytest

from bot.delivery.sync import write_queue
from bot.delivery.sync.write_queue import AT_ONCE, FEW, LASTING, Priority, WriteQueue
from bot.runtime import allowance

URGENT, HAND, SPARE = Priority


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=100.0, used=0.0)
    time = SimpleNamespace(perf_counter=lambda: clock.now, thread_time=lambda: clock.used)
    for module in (write_queue, allowance):
        monkeypatch.setattr(module, "time", time)
    return clock


def queue(gate, order, name, priority=SPARE):
    turn = gate.queue(priority)
    turn.add_done_callback(lambda _: order.append(name))
    return turn


async def turns(count):
    for _ in range(count):
        await asyncio.sleep(0)


@pytest.mark.usefixtures("clock")
async def test_the_urgent_go_first_and_whoever_becomes_urgent_joins_them():
    gate, order = WriteQueue(), []
    patient = [queue(gate, order, f"table {n}") for n in range(3)]
    urgent = [queue(gate, order, f"hand {n}", URGENT) for n in range(3)]
    gate.hurry(patient[2], URGENT)
    await asyncio.gather(*patient, *urgent)
    assert [name for name in order if name != "table 0"] == [
        "hand 0",
        "hand 1",
        "hand 2",
        "table 2",
        "table 1",
    ]
    assert len(gate) == 0


@pytest.mark.usefixtures("clock")
async def test_a_crowd_goes_a_few_in_each_turn_of_the_loop():
    gate = WriteQueue()
    waiting = [gate.queue(URGENT) for _ in range(100)]
    await turns(5)
    assert 0 < sum(turn.done() for turn in waiting) <= 5 * AT_ONCE


@pytest.mark.usefixtures("clock")
async def test_a_flood_of_presses_leaves_hands_their_share():
    gate = WriteQueue()
    waiting = [gate.queue(URGENT) for _ in range(100)]
    for _ in range(40 * write_queue.PRESSES_EACH):
        gate.count_press()
    await waiting[0]
    assert waiting[40].done()
    assert not waiting[60].done()


async def test_with_no_time_to_spare_only_a_trickle_of_the_patient_goes(clock):
    gate, order = WriteQueue(), []
    patient = [queue(gate, order, n) for n in range(10 * FEW)]
    clock.used += 1
    await asyncio.gather(*(gate.queue(URGENT) for _ in range(50)))
    await turns(50)
    assert order == [0]
    clock.now += 1.1 * write_queue.TRICKLE
    await patient[1]
    await turns(50)
    assert order == [0, 1]
    clock.now += 1
    await asyncio.gather(*patient)
    assert order == list(range(10 * FEW))


@pytest.mark.parametrize("priority", Priority)
async def test_while_moves_wait_for_their_commit_only_a_trickle_of_a_crowd_goes(clock, priority):
    behind = True
    gate = WriteQueue(gives_way=lambda: behind)
    waiting = [gate.queue(priority) for _ in range(10 * FEW)]
    await turns(50)
    assert sum(turn.done() for turn in waiting) == 1
    clock.now += 1.1 * write_queue.TRICKLE
    await waiting[1]
    behind = False
    await asyncio.gather(*waiting)


async def test_hands_need_no_spare_time(clock):
    gate = WriteQueue()
    tables, hands = ([gate.queue(priority) for _ in range(10 * FEW)] for priority in (SPARE, HAND))
    clock.used += 1
    await asyncio.gather(*hands)
    assert sum(turn.done() for turn in tables) == 1


async def test_a_passing_crowd_is_no_strain(clock):
    gate = WriteQueue()
    waiting = [gate.queue(SPARE) for _ in range(10 * FEW)]
    assert gate.crowded
    assert not gate.strained
    clock.now += LASTING + 1
    assert gate.strained
    await asyncio.gather(*waiting)
    assert not gate.strained


async def test_a_few_are_never_held_back(clock):
    gate = WriteQueue(gives_way=lambda: True)
    waiting = [gate.queue(SPARE) for _ in range(FEW)]
    clock.used += 1
    await turns(2 * FEW)
    assert all(turn.done() for turn in waiting)


async def test_it_is_overloaded_only_while_the_urgent_have_long_been_waiting(clock, caplog):
    gate = WriteQueue()
    clock.now += 60
    waiting = [gate.queue(URGENT) for _ in range(20)]
    waiting[3].cancel()
    assert not gate.overloaded
    clock.now += LASTING + 1
    assert gate.overloaded
    await waiting[-1]
    assert not gate.overloaded
    assert caplog.text.count("cannot keep up") == 1
