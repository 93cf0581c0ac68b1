import discord
import pytest

from bot.engine.presets import OPTIONS, PRESETS
from tests.cogs.club import open_club


async def test_new_seats_the_opener_and_opens_their_view(club):
    ali = club.join("Ali")
    await ali.slash("new")
    assert len(club.public) == 1
    assert "Hokm** · first to 7 points" in club.table.text
    assert {"sit:1", "sit:2", "sit:3", "start", "quick"} <= club.table.actions.keys()
    assert "sit:0" not in club.table.actions
    assert {"start", "more", "rules", "language"} <= ali.view.actions.keys()


async def test_sitting_down_opens_a_view_without_start(club):
    _, sara = await club.lobby(2)
    assert "Waiting for Ali to start" in sara.view.text
    assert "start" not in sara.view.actions


async def test_the_second_person_to_take_a_seat_is_refused(club):
    await club.lobby(1)
    sara, reza, seat = club.join("Sara"), club.join("Reza"), club.table.actions["sit:1"]
    await sara.send(club.table, seat)
    assert "Sara has that seat" in (await reza.send(club.table, seat)).text
    assert club.live.table.seat_of(reza.id) is None


async def test_a_player_switches_seats_and_holds_only_one(club):
    _, sara = await club.lobby(2)
    await sara.press(club.table, "sit:2")
    assert [seat.person and seat.person.name for seat in club.live.table.seats] == ["Ali", None, "Sara", None]


async def test_quick_and_full_set_the_target_and_tell_those_seated(club):
    ali, sara = await club.lobby(2)
    assert "Only Ali" in (await sara.press(club.table, "quick")).text
    await ali.press(club.table, "quick")
    assert "first to 3" in sara.view.text
    assert "rules above have been changed" in sara.view.text
    await ali.press(club.table, "full")
    assert "first to 7" in club.table.text


async def test_when_the_opener_vanishes_another_player_starts_after_three_minutes(club):
    _, sara = await club.lobby(2)
    assert "after 3 minutes" in (await sara.press(club.table, "start")).text
    await club.wait(181)
    assert "no seat" in (await club.join("Bystander").press(club.table, "start")).text
    await sara.press(sara.view, "start")
    assert club.live.table.in_play


async def test_anyone_seated_starts_a_full_table(club):
    *_, mina = await club.lobby(4)
    await mina.press(mina.view, "start")
    assert club.live.table.in_play


async def test_the_lobby_passes_to_the_next_player_and_closes_when_empty(club):
    ali, sara = await club.lobby(2)
    await ali.slash("leave")
    assert "start" in sara.view.actions
    await sara.press(await sara.press(sara.view, "leave"), "Leave")
    assert not club.public
    assert not club.bot.host.live


async def test_the_opener_removes_someone(club):
    ali, sara = await club.lobby(2)
    await ali.pick(await ali.press(club.table, "rules"), "remove", str(sara.id))
    assert "sit:1" in club.table.actions
    assert "no longer have a seat" in sara.last.text


async def test_an_abandoned_lobby_expires_and_frees_its_seats(club):
    (ali,) = await club.lobby(1)
    await club.lobby([club.join("Sara"), club.join("Reza")])
    start = club.table.actions["start"]
    await club.wait(29 * 60)
    assert club.live.table.in_lobby
    await club.wait(61)
    assert ["expired" in one.text for one in club.public] == [True]  # nobody joined Ali's, so it has gone
    assert "closed" in (await ali.send(club.table, start)).text
    await ali.slash("new")
    assert club.live.table.in_lobby


async def test_one_person_has_one_live_seat_in_a_server(club):
    (ali,) = await club.lobby(1)
    assert "already have a seat" in (await ali.slash("new")).text
    await club.lobby([club.join("Sara")])
    refusal = await ali.press(club.table, "sit:1")
    assert "already have a seat" in refusal.text
    assert len(club.bot.host.live) == 2
    await ali.press(await ali.press(refusal, "leave"), "Leave")
    await ali.press(club.table, "sit:1")
    assert club.live.table.seat_of(ali.id) == 1


async def test_only_a_moderator_opens_a_table_without_sitting(club):
    assert "Only a moderator" in (await club.join("Ali").slash("new", sit=False)).text
    moderator = club.moderator()
    await moderator.slash("new", sit=False)
    assert "sit:0" in club.table.actions
    assert "must sit down" in (await moderator.press(club.table, "start")).text


@pytest.mark.parametrize("preset", PRESETS)
async def test_the_rules_menu_offers_exactly_the_options_that_fit(club, preset):
    (ali,) = await club.lobby(1)
    panel = await ali.press(ali.view, "rules")
    await ali.pick(panel, "preset", preset)
    menus = {part["custom_id"].rpartition(":")[2]: part for part in panel.parts if part["type"] == 3}
    switches = menus.pop("switches")["options"]
    offered = {*menus, *(switch["value"] for switch in switches)} - {
        "preset",
        "clock",
        "level",
        "hints",
        "pace",
    }
    assert offered == {name for name, option in OPTIONS.items() if preset in option.presets}
    assert all(option["description"] for menu in menus.values() for option in (*menu["options"], *switches))


async def test_changing_the_preset_drops_the_options_that_no_longer_fit(club):
    (ali,) = await club.lobby(1, no_trump=True, redeal=True)
    panel = await ali.press(ali.view, "rules")
    await ali.pick(panel, "preset", "double-sar")
    await ali.pick(panel, "switches", "redeal", "ace_rule")
    await ali.pick(panel, "first_pickup", "4")
    assert dict(club.live.table.rules.options) == {
        "redeal": True,
        "first_pickup": 4,
        "pickup_at_twelve": False,
        "ace_rule": True,
    }


async def test_a_table_cannot_shrink_under_its_players(club):
    ali, *_ = await club.lobby(3)
    panel = await ali.press(ali.view, "rules")
    assert "3 people are seated" in (await ali.pick(panel, "players", "2")).text
    await ali.pick(panel, "players", "3")
    assert len(club.live.table.seats) == 3


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ({"ace_rule": False}, ["ace_rule", "hokm"]),
        ({"preset": "satat", "players": 4}, ["players", "satat"]),
        (
            {"preset": "court-piece", "kot": "all-thirteen", "bam": True},
            ["bam", "court-piece", "all-thirteen"],
        ),
    ],
)
async def test_an_option_that_does_not_fit_is_refused_by_both_names(club, options, named):
    refusal = await club.join("Ali").slash("new", **options)
    assert refusal.stored.is_ephemeral
    assert all(name in refusal.text for name in named)
    assert not club.public


async def test_house_rules_are_the_default_for_their_own_game(club):
    ali, manager = club.join("Ali"), club.moderator(manage_guild=True)
    assert "Manage Server" in (await ali.slash("settings")).text
    panel = await manager.slash("settings")
    await manager.pick(panel, "preset", "double-sar")
    await manager.pick(panel, "switches", "ace_rule", "pickup_at_twelve")
    await club.restart()
    assert "both with aces" in (await ali.slash("rules")).text
    await ali.slash("new")
    assert "Double Sar** · first to 10 points · Ace rule" in club.table.text
    await manager.slash("new", preset="be-ranga")
    assert club.live.table.rules == PRESETS["be-ranga"]


async def test_rules_explains_the_callers_table_and_has_tips(club):
    (ali,) = await club.lobby(1, preset="court-piece", target=4)
    book = await ali.slash("rules")
    assert "trump caller" in book.text
    assert "hakem" not in book.text
    assert "The first to 4" in book.text
    await ali.press(book, "Tips")
    assert "**goon court**" in book.text


async def test_tables_links_to_each_table_that_the_asker_can_see(club):
    asker, staff = club.join("Asker"), club.join("Staff")
    hidden = club.guild.create_text_channel(
        "staff", overwrites={asker.member: discord.PermissionOverwrite(view_channel=False)}
    )
    await staff.slash("new", hidden)
    await club.lobby(2)
    listing = await asker.slash("tables")
    assert f"/{club.channel.id}/{club.table.id})" in listing.text
    assert "2 free seats" in listing.text
    assert "Staff" not in listing.text


async def test_the_limits_on_tables_refuse_at_once(sqlite_url):
    async with open_club(sqlite_url, hokm_tables_per_server=3, hokm_tables_per_user=2) as club:
        moderator = club.moderator()
        for _ in range(2):
            await moderator.slash("new", sit=False)
        assert "You have opened 2 tables" in (await moderator.slash("new", sit=False)).text
        await club.join("Ali").slash("new")
        assert "3 open tables here" in (await club.join("Sara").slash("new")).text


async def test_a_lobby_changed_twice_in_one_instant_still_expires_in_half_an_hour(club):
    await club.lobby(2)
    await club.wait(30 * 60 + 1)
    assert "expired" in club.table.text
