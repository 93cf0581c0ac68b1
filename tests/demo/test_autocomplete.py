"""The demo's page shows a start time's readings, and sends the one that is picked."""

from playwright.async_api import expect

from tests.demo.running import until
from tests.loopback.inside import Inside


async def test_a_reading_is_picked_from_below_the_field(club, page, sqlite_url, monkeypatch):
    monkeypatch.setattr("tests.loopback.inside.TOKEN", club.token)
    inside = Inside(club.discord, sqlite_url)
    try:
        await inside.start()
        await until(lambda: club.discord.api.commands)
        await page.goto(club.discord.origin)
        await page.locator("#composer input").fill("/hokm tournament")
        await page.locator("#suggestions .choice").click()
        await page.locator("input[name=start]").fill("tomorrow at 8")
        await expect(page.locator(".offers .choice")).to_contain_text(["Tomorrow 20:00", "Tomorrow 08:00"])
        await page.locator(".offers .choice").last.click()
        await page.locator("dialog .primary").click()
        [live] = await until(lambda: [*inside.bot.events.live.values()])
        assert live.event.starts_at % 86400 == 8 * 3600
    finally:
        await inside.stop()
