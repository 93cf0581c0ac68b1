"""The moderators' log."""

from bot.storage import schema
from bot.storage.people import mod_log
from tests.cogs.moderation.steps import DAY, ban, everything, forget, remove, rows
from tests.cogs.moderation.test_bans import tournament


async def test_the_log_says_who_did_what_newest_first_and_forgets_names(club):
    mod, (ali, sara, _) = club.moderator("Warden"), await club.lobby(3)
    await remove(mod, sara)
    await ali.press(club.table, "start")
    await remove(mod, ali)
    await mod.press(await mod.slash("end"), "close")
    await club.start([ali, sara], players=2, target=1)
    table = club.live.table.id
    await club.finish()
    await mod.slash("void", table=str(table))
    await ban(mod, sara, 1)
    message, live = await tournament(club, mod, ali)
    await mod.send(message, f"hokm-event:{live.event.id}:remove:{ali.id}")
    await mod.send(message, f"hokm-event:{live.event.id}:off:yes")

    said = [line for line in (await mod.slash("mod")).text.splitlines() if line.startswith("**Warden** ")]
    expected = [
        "called it off",
        "withdrew Ali",
        "banned Sara for 1 day.",
        "voided",
        "closed",
        "Ali's seat",
        "removed Sara",
    ]
    assert [words in line for words, line in zip(expected, said, strict=True)] == [True] * 7

    await forget(sara)
    await forget(mod)
    stored = await everything(club)
    assert not any(word in stored for word in ("Sara", "Warden", str(sara.id), str(mod.id)))
    assert "**A former player** banned A former player" in (await club.moderator("Next").slash("mod")).text


async def test_the_log_is_paged_and_bounded(club, monkeypatch):
    monkeypatch.setattr(mod_log, "KEPT", 10)
    mod, troll = club.moderator(), club.join("Troll")
    for days in range(2, 14):
        await ban(mod, troll, days)
    desk = await mod.slash("mod")
    assert desk.text.count("banned") == 8
    assert "13 days" in desk.text
    await mod.press(desk, "Older")
    assert desk.text.count("banned") == 2
    assert "for 4 days" in desk.text
    await club.wait(91 * DAY)
    assert await rows(club, schema.mod_log) == []
