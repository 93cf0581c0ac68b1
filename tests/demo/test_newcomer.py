"""The README's first command, in a real browser at phone width."""

import asyncio
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.async_api import expect

from bot.engine import record
from tests.demo.running import HOKM_BOT, PATIENCE, ROOT, running_demo, until
from tests.loopback.players import CODE

pytestmark = pytest.mark.long

INSTALLING = 900
# The id and the middle of the next button to press. Playwright's own waiting polls too slowly for 100 moves.
NEXT = """async (last) => {
  const offered = "button.primary:enabled:is(:has(.emoji), [data-press$=':stop']), [data-press$=':rematch']";
  while (document.querySelector(`[data-press="${last}"]`) || !document.querySelector(offered)) {
    await new Promise(requestAnimationFrame);
  }
  const button = document.querySelector(offered);
  const { x, y, width, height } = button.getBoundingClientRect();
  return [button.dataset.press, x + width / 2, y + height / 2];
}"""


def first_command(folder):
    if not os.environ.get("HOKM_TEST_FRESH_CLONE"):
        return HOKM_BOT, "run", "--or-demo"
    for name in subprocess.check_output(["git", "ls-files", "-z"], cwd=ROOT, text=True).split("\0")[:-1]:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, folder / name)
    return "python3", "run.py"


async def play(page):
    """Taps each move once, where it is on the screen, so a lost tap or a card out of sight fails."""
    pressed, taps = None, 0
    while True:
        pressed, x, y = await asyncio.wait_for(page.evaluate(NEXT, pressed), PATIENCE)
        if pressed.endswith(":rematch"):
            return taps
        await page.touchscreen.tap(x, y)
        taps += 1


async def test_a_newcomer_plays_a_whole_match_and_saves_its_record(tmp_path, page):
    opened = tmp_path / "opened"
    browser = f"{sys.executable} -c \"import sys; open(sys.argv[1], 'w').write(sys.argv[2])\" {opened} %s"
    async with running_demo(tmp_path, first_command(tmp_path), INSTALLING, BROWSER=browser) as demo:
        await page.goto(await until(lambda: opened.exists() and opened.read_text()))
        await expect(page.get_by_text("A simulation of Discord")).to_be_in_viewport()
        await expect(play_button := page.get_by_role("button", name="Play", exact=True)).to_be_in_viewport(
            ratio=1
        )
        await play_button.tap()
        start = page.locator("article", has_text="Only you can see this").get_by_role("button", name="Start")
        await expect(start).to_be_in_viewport(ratio=1)
        await start.tap()
        await expect(page.locator("button .emoji").first).to_have_js_property("naturalWidth", 128)
        taps = await play(page)
        print(f"{taps} taps, none lost")

        await page.get_by_role("combobox").press_sequentially("/hokm history\n\n")
        await page.locator(".menu").tap()
        await page.locator("dialog .choice").tap()
        await page.locator("[data-press^='past:export']").tap()
        async with page.expect_download() as saving:
            await page.locator(".file").tap()
        match = record.replay(json.loads(Path(await (await saving.value).path()).read_bytes()))
        assert max(match.score) >= 7
        assert "ERROR" not in demo.printed


async def test_a_friend_sits_down_and_plays_from_their_dms(tmp_path, page):
    async with running_demo(tmp_path) as demo:
        await page.goto(demo.address)
        await expect(page.get_by_text("The card room")).to_be_visible()
        await page.get_by_role("combobox").press_sequentially("/hokm new\n\n")
        await page.get_by_role("button", name="Change the rules").tap()
        await page.get_by_role("button", name="Cut the deck").tap()
        await page.get_by_label("Type any word").press_sequentially("<b>*x*\n")
        await expect(page.get_by_text("cut the deck:")).to_contain_text("<b>*x*")
        await page.get_by_role("combobox").press_sequentially("/hokm stats player:mina\n\n")
        await expect(page.locator("article").last).to_contain_text("Mina")

        await page.get_by_role("link", name="دریا").tap()
        await expect(page).to_have_url(f"{demo.address}darya")
        await page.get_by_role("button", name="Sit here").first.tap()
        await page.get_by_role("button", name="More").tap()
        await page.get_by_role("button", name="DM me my hand").tap()
        await page.get_by_role("link", name="Open it").last.tap()
        await page.get_by_role("button", name="More").tap()
        await expect(page.get_by_role("button", name="Play in the channel")).to_be_in_viewport()

        await page.get_by_role("link", name="Guest").tap()
        await page.get_by_role("button", name="Start").last.tap()
        await expect(page.locator("article .picture")).not_to_have_js_property("naturalWidth", 0)
        await page.get_by_role("link", name="دریا").tap()
        await expect(page.get_by_text("Trump:")).to_be_in_viewport()
        await expect(page.locator("article [data-live]")).to_be_visible()


async def test_a_table_in_the_group_dm_seats_a_guest_from_the_bots_dm(tmp_path, page):
    async with running_demo(tmp_path) as demo:
        await page.goto(f"{demo.address}mina")
        await page.get_by_role("button", name="Group").tap()
        await page.get_by_role("combobox").press_sequentially("/hokm new clock:daily\n\n")
        await page.get_by_role("button", name="Invite").first.tap()
        code = CODE.search(await page.get_by_text("/hokm join code:").inner_text())[0]

        await page.get_by_role("link", name="Omid").tap()
        await expect(page).to_have_url(f"{demo.address}omid")
        await page.get_by_role("button", name="DMs").tap()
        await page.get_by_role("combobox").press_sequentially(f"{code}\n\n")
        await expect(page.locator("article")).to_contain_text("Mina")
        await page.get_by_role("link", name="Mina").tap()
        await page.get_by_role("button", name="Start").last.tap()
        await page.get_by_role("link", name="Omid").tap()
        await expect(page.locator("article").first).to_contain_text("Trump:")
        await expect(page.get_by_text("Only you can see this")).to_have_count(0)
        assert "ERROR" not in demo.printed


async def test_a_persian_admin_sets_the_server_up_and_clicks_a_command(tmp_path, page):
    async with running_demo(tmp_path) as demo:
        await page.goto(demo.address)
        await page.get_by_role("button", name="راه‌اندازی").tap()
        await expect(page.locator("select[name=zone]")).to_have_value("Asia/Tehran")
        await page.locator("select[name=zone]").select_option("Asia/Kabul")
        await page.locator("dialog .primary").tap()
        await expect(page.locator("article").last).to_contain_text("کابل")
        await page.get_by_role("link", name="/hokm help").first.tap()
        await expect(page.locator("article", has_text="/hokm rules")).to_be_in_viewport(ratio=0.99)
        await page.get_by_role("link", name="/hokm settings").last.tap()
        for tab in ("server", "home", "rules"):
            await page.locator(f"[data-press$='page:{tab}']").tap()
            await expect(page.locator(f".primary[data-press$='page:{tab}']")).to_be_visible()
            assert (await page.locator("article .body").last.bounding_box())["height"] < 520
        assert "ERROR" not in demo.printed
