"""The settings name the computers that the next table will really have."""

from bot.ai import warming
from bot.table.setup import Level


async def test_the_level_menu_says_whether_a_newcomer_gets_easy_computers(club):
    def shown():
        (label,) = (one["label"] for one in settings.menu("level")["options"] if one["default"])
        return label

    async def newcomers_level(name):
        await club.lobby([club.join(name)])
        return club.live.table.setup.level

    manager = club.moderator(manage_guild=True)
    settings = await manager.slash("settings")
    assert (shown(), await newcomers_level("Ali")) == ("Expert computers, easy for a newcomer", Level.EASY)
    await manager.pick(settings, "level", "expert")
    assert (shown(), await newcomers_level("Sara")) == ("Expert computers", Level.EXPERT)
    await manager.pick(settings, "level", "normal")
    await manager.pick(settings, "level", "auto")
    await manager.pick(settings, "clock", "fast")
    assert (shown(), await newcomers_level("Reza")) == ("Expert computers, easy for a newcomer", Level.EASY)


async def test_a_host_without_numpy_names_and_offers_no_expert(club, monkeypatch):
    monkeypatch.setattr(warming, "_load_numpy", lambda: False)
    (ali,) = await club.lobby(1, level="expert")
    assert "Normal computers" in club.table.text
    settings = await club.moderator(manage_guild=True).slash("settings")
    for panel in (settings, await ali.press(ali.view, "rules")):
        labels = [one["label"] for one in panel.menu("level")["options"]]
        assert "Normal computers" in labels
        assert "Expert" not in " ".join([panel.text, *labels])
