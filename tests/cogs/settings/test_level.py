"""The settings name the computers that the next table will really have."""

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
