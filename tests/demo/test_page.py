"""The page in a real browser, with the test in the bot's place."""

import asyncio
import re
import time
from pathlib import Path

import pytest
from playwright.async_api import expect

from bot.art.emoji import draw_emoji
from bot.demo.simulation.world import DEFERRED_REPLY, EPHEMERAL, MODAL, REPLY, UPDATE
from bot.locales.voice import voice
from bot.table.model import Person
from bot.ui.kit.components import Choice, File, box, button, download, link, menu, picture, question, rows
from bot.ui.kit.pen import Pen
from tests.demo.running import until
from tests.demo.stand_in import text

pytestmark = pytest.mark.long

NAMES = [
    "<img src=x onerror=alert(1)>",
    "**a** _b_ `c` \\",
    "[a](http://b.c) <@1> <t:1:R>",
    "# a ||b|| ~~c~~",
]


def buttons(*ids):
    return rows(button(one, one) for one in ids)


def lines(count):
    return text("\n".join(f"line {number}" for number in range(count)))


def named(page, name):
    return page.get_by_role("button", name=name, exact=True)


async def test_whatever_a_bot_sends_is_shown_and_names_stay_text(club, bot, page):
    [ace], mina, pen = club.discord.api.emojis, club.people["mina"].user, Pen(voice("en"))
    mina.name = NAMES[0]
    marked = f"### Head\n-# small\n> quote\n- item\n__**both**__ *slant* `a*b*` <:ace:{ace}> <@{mina.id}> [site](https://example.com)"
    await bot.post(
        box([text(marked), picture("a.png", "An ace")], 0xFF0000), file=File("a.png", draw_emoji("AS"))
    )
    await bot.post(*buttons("go"), content=f"Plain, <t:{round(time.time()) + 59}:R>")
    await bot.post(download("match.json"), file=File("match.json", b"{}"))
    names = await bot.post(pen.text(*(f"**{pen.name(Person(1, name), 32)}**" for name in NAMES)))
    await bot.post(Pen(voice("fa")).text("Mina نوبت"))
    await page.goto(club.discord.origin)

    shown = {"h5": "Head", ".subtext": "small", "blockquote": "quote", ".item": "item", "u > strong": "both"}
    shown |= {
        "em": "slant",
        "code": "a*b*",
        ".mention": f"@{NAMES[0]}",
        "a[href='https://example.com']": "site",
    }
    for selector, words in shown.items():
        await expect(page.locator(f".container {selector}")).to_have_text(words)
    await expect(page.locator(".container")).to_have_css("border-left-color", "rgb(255, 0, 0)")
    for image in (".container .emoji", ".container .picture"):
        await expect(page.locator(image)).to_have_js_property("naturalWidth", 128)
    written = await page.locator(f"[id='{names.id}'] .text strong").all_text_contents()
    assert [re.sub("[\u200b\u2068\u2069]", "", name) for name in written] == NAMES
    await expect(page.locator(f"[id='{names.id}'] .text strong *, img[src=x]")).to_have_count(0)
    starts = "line => { const all = new Range(); all.selectNodeContents(line); return all.getBoundingClientRect().x }"
    assert await page.locator(".text p").last.evaluate(starts) > 390 / 2

    countdown = page.locator("p:has-text('Plain') time")
    await expect(countdown).not_to_have_text(await countdown.inner_text())
    async with page.expect_download() as saving:
        await page.get_by_text("match.json").tap()
    assert Path(await (await saving.value).path()).read_bytes() == b"{}"


async def test_a_button_keeps_the_focus_when_a_picture_arrives_above_it(club, bot, page):
    parts = [text("Your turn"), *buttons("card"), *buttons("more")]
    message = await bot.post(*parts)
    await page.goto(club.discord.origin)
    await named(page, "more").focus()
    await bot.edit(message, picture("a.png", "An ace"), *parts, file=File("a.png", draw_emoji("AS")))
    await expect(page.get_by_alt_text("An ace").first).to_be_visible()
    await expect(named(page, "more")).to_be_focused()


async def test_menus_modals_and_commands_reach_the_bot(club, bot, page):
    choices = [Choice("a", "Ace", chosen=True), Choice("k", "King"), Choice("q", "Queen")]
    parts = [menu("one", "One", choices), menu("many", "Many", choices, many=True), *buttons("ask")]
    message = await bot.post(*parts)
    await page.goto(club.discord.origin)
    dialog = page.get_by_role("dialog")

    await page.get_by_title("One").tap()
    await bot.edit(message, text("Redrawn"), *parts)
    await expect(page.get_by_text("Redrawn")).to_be_attached()
    await dialog.get_by_text("King").tap()
    assert (await bot.hear()).data["values"] == ["k"]
    await page.get_by_title("Many").tap()
    await dialog.get_by_text("Queen").tap()
    await named(page, "Confirm").tap()
    assert (await bot.hear()).data["values"] == ["a", "q"]

    await named(page, "ask").tap()
    await bot.hear(MODAL, question("cut", "Cut", "A word", "Any", 5))
    await dialog.get_by_label("A word").press_sequentially("سلام دنیا\n")
    assert (await bot.hear()).data["components"][0]["component"]["value"] == "سلام "

    await page.get_by_role("combobox").press_sequentially("/hokm new target:100 clock:off\n")
    await named(page, "Send").tap()
    await expect(dialog.locator("input:invalid")).to_have_value("100")
    await dialog.get_by_label("target").fill("3")
    await dialog.get_by_label("hints").select_option("No")
    await dialog.get_by_label("player").select_option("Omid")
    await named(page, "Send").tap()
    event = await bot.hear(DEFERRED_REPLY, {"flags": EPHEMERAL})
    given = {option["name"]: option["value"] for option in event.data["options"][0]["options"]}
    assert given == {"target": 3, "clock": "off", "hints": False, "player": str(club.people["omid"].user.id)}
    await expect(page.get_by_text("is thinking")).to_be_in_viewport()
    await bot.call("PATCH", f"/webhooks/1/{event.token}/messages/@original", {"content": "Opened"})
    await expect(page.locator("article", has_text="Opened")).to_contain_text("Only you can see this")
    await named(page, "Dismiss").tap()
    await expect(page.get_by_text("Opened")).to_have_count(0)

    club.discord.deadline = 0
    await named(page, "ask").tap()
    await expect(page.locator("article").get_by_text("This interaction failed")).to_be_visible()


async def test_people_and_roles_are_picked_and_a_command_goes_to_the_open_place(club, bot, page):
    mina, omid, role = club.people["mina"].user, club.people["omid"].user, club.roles[0]
    people = {"type": 5, "custom_id": "who", "placeholder": "Who", "max_values": 3}
    people["default_values"] = [{"id": str(mina.id), "type": "user"}]
    selects = [people, {"type": 6, "custom_id": "role", "placeholder": "Role"}]
    await bot.post(text(f"<@&{role.id}>"), *({"type": 1, "components": [one]} for one in selects))
    await page.goto(club.discord.origin)
    dialog = page.get_by_role("dialog")
    await expect(page.locator(".pinged .mention")).to_have_text("@Players")

    await page.get_by_title("Who").tap()
    await dialog.get_by_text("Omid").tap()
    await named(page, "Confirm").tap()
    assert [*(await bot.hear()).data["resolved"]["members"]] == [str(mina.id), str(omid.id)]
    await page.get_by_title("Role").tap()
    await dialog.get_by_text("Players").tap()
    assert [*(await bot.hear()).data["resolved"]["roles"]] == [str(role.id)]

    for tab, channel in (("Group", club.group), ("DMs", club.guest.user.dm)):
        await named(page, tab).tap()
        await page.get_by_role("combobox").press_sequentially("/hokm new target:1\n\n")
        assert (await bot.hear(REPLY, {"content": f"Hello {tab}"})).channel is channel
        await expect(page.locator("article .text")).to_have_text(f"Hello {tab}")
    await expect(page.get_by_role("link", name="Guest")).to_be_in_viewport(ratio=1)
    await expect(page.get_by_role("link", name="دریا")).to_be_in_viewport(ratio=0.99)


async def test_no_press_is_lost_to_a_redraw_or_a_broken_connection(club, bot, page):
    message, frames, sockets = await bot.post(*buttons("old")), [], []
    line_is_up = asyncio.Event()

    async def carry(socket):
        await line_is_up.wait()
        socket.connect_to_server().on_message(lambda frame: (socket.send(frame), frames.append(frame)))
        sockets.append(socket)

    line_is_up.set()
    await page.route_web_socket("**/socket/", carry)
    await page.goto(club.discord.origin)
    await named(page, "old").hover()
    await page.mouse.down()
    await bot.edit(message, text("Moved"), *buttons("other", "new"), lines(5))
    await until(lambda: "Moved" in frames[-1])
    await page.evaluate("new Promise(requestAnimationFrame)")
    await page.mouse.up()
    assert (await bot.hear()).data["custom_id"] == "old"

    line_is_up.clear()
    await sockets[0].close()
    await expect(page.get_by_text("Reconnecting")).to_be_visible()
    await named(page, "new").tap()
    line_is_up.set()
    assert (await bot.hear(UPDATE, {"components": [text("Heard")]})).data["custom_id"] == "new"
    await expect(page.get_by_text("Heard")).to_be_visible()
    assert len(bot.interactions) == 2


async def test_the_view_moves_only_for_what_its_person_asks(club, bot, page):
    table, hand = await bot.post(lines(2)), await bot.post(lines(3), *buttons("card"))
    await page.goto(club.discord.origin)
    card = named(page, "card")
    place = (await card.bounding_box())["y"]

    async def stays(count):
        await expect(page.locator(".text p")).to_have_count(count)
        assert abs((await card.bounding_box())["y"] - place) < 1

    await bot.edit(table, lines(60))
    await stays(63)
    await bot.edit(hand, lines(9), *buttons("card"))
    await stays(69)
    alert = await bot.post(lines(4), *buttons("alert"))
    await stays(73)
    await page.get_by_text("New messages").tap()
    await expect(named(page, "alert")).to_be_in_viewport(ratio=1)
    place = (await card.bounding_box())["y"]
    await bot.delete(alert)
    await stays(69)
    await bot.edit(table, lines(1))
    await stays(10)

    await card.tap()
    await bot.hear(REPLY, {"content": "Asked for\n" + "more\n" * 70})
    await expect(page.get_by_text("Asked for")).to_be_in_viewport(ratio=1)


async def test_links_lead_to_dms_and_back_and_the_page_follows_language_and_theme(club, bot, page):
    dm, discord = club.guest.user.dm, "https://discord.com/channels"
    table = await bot.post(text("The table"))
    await bot.post(lines(60), *rows([link(f"{discord}/@me/{dm.id}", "Open it")]))
    await page.goto(club.discord.origin)
    await expect(named(page, "DMs")).to_be_visible()
    back = text(f"[Back]({discord}/1/{club.channel.id}/{table.id})")
    await bot.post(back, *buttons("hokm:1:0:language:fa"), channel=dm)
    await expect(named(page, "DMs")).to_have_attribute("data-unread", "")
    await page.get_by_text("Open it").tap()
    await expect(named(page, "DMs")).to_have_attribute("aria-current", "page")

    await named(page, "hokm:1:0:language:fa").tap()
    await bot.hear()
    await expect(page.locator("html")).to_have_attribute("dir", "rtl")
    await expect(page.get_by_text("شبیه‌سازی دیسکورد")).to_be_visible()
    await page.get_by_text("Back").tap()
    await expect(page.get_by_text("The table", exact=True)).to_be_in_viewport()

    await page.emulate_media(color_scheme="dark")
    await expect(page.locator("body")).not_to_have_css("background-color", "rgb(255, 255, 255)")
    await page.locator("#theme").tap()
    await page.get_by_role("link", name="Omid").tap()
    await expect(page).to_have_url(f"{club.discord.origin}/omid")
    await expect(page.get_by_text("A simulation of Discord")).to_be_visible()
    await expect(page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")
