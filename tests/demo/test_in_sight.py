"""After a panel or the lesson, the whole hand is on a phone's screen."""

import pytest
from playwright.async_api import expect

from tests.demo.running import running_demo

pytestmark = pytest.mark.long


async def test_the_hand_is_last_and_in_sight_after_the_lesson_and_after_more(tmp_path, page):
    def button(action):
        return page.locator(f"[data-press$='{action}']").last

    async def hand_is_in_sight():
        hand = page.locator("article").last
        await expect(hand).to_contain_text("Your turn")
        await expect(hand.locator(".body")).to_be_in_viewport(ratio=0.99)

    async with running_demo(tmp_path) as demo:
        await page.goto(demo.address)
        await button("home:play").tap()
        await page.locator("[data-press='learn']").tap()
        await expect(page.get_by_text("Lesson: 1")).to_be_in_viewport()
        await button(":start").tap()
        await hand_is_in_sight()
        await button(":more").tap()
        await button(":more:close").tap()
        await hand_is_in_sight()
