"""What is seldom needed before Start stands behind Rules or More, two taps away."""

from bot.locales.voice import voice
from bot.ui.kit.pen import Pen
from bot.ui.kit.table_name import table_name
from tests.cogs.club import INVISIBLE


async def test_a_lobby_and_its_views_carry_the_name_and_nothing_seldom_needed(club):
    ali, sara = await club.lobby(2)
    table = club.live.table
    name = INVISIBLE.sub("", table_name(Pen(voice()), table)).replace("\u00a0", " ")
    for message in (club.table, ali.view, sara.view):
        assert not {"deal", "cut", "dm"} & message.actions.keys()
        assert "Refresh" not in message.labels
        assert name in message.text
        assert str(table.id) not in message.text


async def test_rules_leads_everyone_to_the_check_and_those_seated_to_the_cut_until_start(club):
    async def behind_rules(person, message, label="Rules"):
        return {"deal", "cut"} & (await person.press(message, label)).actions.keys()

    ali, sara = await club.lobby(2)
    stranger = club.join("Stranger")
    assert await behind_rules(stranger, club.table) == {"deal"}
    assert await behind_rules(sara, club.table) == await behind_rules(sara, sara.view) == {"deal", "cut"}
    assert await behind_rules(ali, ali.view, "Change the rules") == {"deal", "cut"}
    assert await behind_rules(ali, club.table) == {"deal", "cut"}
    await ali.press(ali.last, "cut")
    await ali.member.submit_modal(ali.result, {"answer": "plum"})
    assert "Ali cut the deck: plum" in club.table.text
    await ali.press(club.table, "start")
    assert await behind_rules(sara, club.table) == await behind_rules(stranger, club.table) == {"deal"}
