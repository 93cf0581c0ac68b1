"""A week in a server whose admin sets it up once, and never comes back."""

import pytest

from bot.events.model import Stage
from tests.cogs.habits.server import DAY, HOUR, moment

# Summer time begins on 30 March.
DAYS = ("03-27", "03-28", "03-29", "03-30", "03-31", "04-01", "04-02", "04-03")


async def set_up(server):
    await server.inside.start()
    settings = await server.command(server.boss, "settings")
    for name, value in (("zone", "Europe/Amsterdam"), ("home_posts", "on"), ("champions", server.role)):
        await server.done(server.discord.pick(server.boss, settings, f"house:{name}", [value]))
    await server.command(server.boss, "home")
    await server.command(repeat="daily", start="20:00", players=2)


@pytest.mark.long
async def test_a_week_passes_with_kills_a_change_of_the_clocks_and_a_months_end(server):
    server.jump_to("03-27 12:00")
    await set_up(server)
    ali, sara, reza, mina = server.users
    of_march = await server.win(reza, mina)
    played = []
    for number, day in enumerate(DAYS[:-1]):
        tomorrow, (winner, loser) = DAYS[number + 1], (ali, sara)[:: 1 if number % 2 else -1]
        await server.until(f"{day} 19:50")
        assert (server.event.stage, server.event.starts_at) == (Stage.CHECKING_IN, moment(f"{day} 20:00"))
        played.append(server.event)
        await server.win_the_edition(winner, loser)
        if number % 2:
            await server.kill()
        assert server.holders == {winner, *[of_march] * (day >= "04-01")}
        for user in (winner, loser):  # they play alike, so they score something whatever the computer does
            await server.play_a_board(user)
        if number % 3 == 1:  # down over midnight, and so over the month's end
            await server.kill(back_at=f"{tomorrow} 07:00")
        await server.until(f"{tomorrow} 08:05")  # an outage leaves yesterday's boards open for an hour
        assert winner.name in server.showing(f"Daily deal 2070-{tomorrow}")[0].text

    assert played[3].starts_at - played[2].starts_at == DAY - HOUR
    assert [len(server.showing(f"Daily deal 2070-{day}")) for day in DAYS] == [1] * 8
    (monthly,) = server.showing("Champions of March 2070")
    assert of_march.name in monthly.text
    assert len(await server.inside.bot.router.app.archive.seasons.tournaments(server.guild.id)) == 7
    assert len(server.showing("The next one starts")) == len(server.told("Champion: ")) == 7
    assert len(server.showing("It repeats every day.")) == 2  # the open edition, and the panel
    (panel,) = (one for one in server.public if "home:play" in one.buttons)
    assert f"<t:{moment('04-03 20:00'):.0f}" in panel.text
