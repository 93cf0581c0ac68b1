import asyncio
from types import SimpleNamespace

from bot.runtime import strain


async def test_strain_rises_while_callbacks_wait_and_is_forgotten_when_idle(monkeypatch):
    now, gauge = 100.0, strain.Strain()
    monkeypatch.setattr(strain, "time", SimpleNamespace(perf_counter=lambda: now))
    for wait, level in ((0.001, 0), (0.05, 1)):
        for _ in range(30):
            gauge.measure()
            now += wait
            await asyncio.sleep(0)
        assert gauge.level == level
    now += 3
    assert gauge.level == 0
