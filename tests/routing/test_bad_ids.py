"""An id or a pick that no screen offers is refused, and a fault in a handler is not mistaken for one."""

import pytest

from bot.routing.routes import Scope
from tests.cogs.play.test_finding import answer, typed
from tests.loopback.players import Party
from tests.routing.test_router import verbs

HUGE = "9" * 19
SETTINGS = ("language", "zone", "typed", "guests", "role", "clock", "level", "pace", "target", "switches")


@pytest.mark.parametrize("fault", [ValueError, IndexError, OverflowError])
async def test_a_fault_in_a_handler_is_logged_and_owned_up_to(discord, inside, monkeypatch, caplog, fault):
    def broken(*_, **__):
        raise fault("a bug")

    await inside.start()
    ali = discord.user("Ali")
    page = await typed(inside, ali, discord.channel(discord.guild()), "rules")
    monkeypatch.setattr("bot.cogs.learn.pages.rulebook.page", broken)
    assert "went wrong" in (await answer(inside, discord.press(ali, page, "book:tips"))).text
    assert f"{fault.__name__}: a bug" in caplog.text


async def test_no_id_or_pick_is_a_fault(discord, inside, caplog):
    await inside.start()
    party = Party(discord, discord.channel(discord.guild()), people=1, target=1, level="easy")
    await party.gather()
    await party.play()
    (ali,), table = party.users, party.table
    ali.moderator = True
    page = await typed(inside, ali, party.channel, "rules")
    lobby = Party(discord, party.channel, people=[ali])
    await lobby.open()

    rests = ("", "x", "-1", HUGE, "wins:0:all:all:0", f"{table}", f"{table}:x:x", f"{table}:0:{HUGE}")
    ids = [f"{name}:{rest}" for name in verbs(Scope.PAGE) if not name.startswith("forget") for rest in rests]
    menus = [f"{stem}:{name}" for stem in ("house", f"hokm:{lobby.table}:0:set") for name in SETTINGS]
    menus += [f"stats:{name}:wins:0:all:all:0" for name in ("board", "period", "game")]
    menus += [
        "stats:month",
        "stats:replay",
        "pick:hand",
        f"past:hand:{table}",
        f"hokm:{lobby.table}:0:remove",
    ]
    touches = [(one, []) for one in (*ids, *menus, f"past:why:{table}:0:-2", "learn:language:fa:x")]
    touches += [(one, [value]) for one in menus for value in ("x", "1:x", HUGE)]
    for custom_id, values in touches:
        assert await discord.pick(ali, page, custom_id, values).outcome()
        assert "A command or press failed" not in caplog.text, (custom_id, values)
