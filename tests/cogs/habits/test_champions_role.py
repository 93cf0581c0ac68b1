"""The role that moves to each new champion."""

import pytest

from bot.delivery import champion_role
from bot.delivery.requests.failure import Failed
from bot.demo.simulation import payloads
from bot.storage import chores
from bot.storage.errors import StorageError
from bot.table.refusal import Refusal

KICK_MEMBERS = 1 << 1


async def cups(server):
    await server.open("03-10 19:50", champion_role=server.role.id)
    await server.command(repeat="daily", start="20:00", players=2)
    return server.users


async def next_cup(server, winner, loser):
    await server.kill(back_at="03-11 19:50")
    await server.win_the_edition(winner, loser)


async def pick(server, role=None):
    outbox = server.inside.bot.delivery.outbox
    await champion_role.need_pickable(outbox, server.guild.id, server.boss.id, role or server.role.id)


async def stored(server):
    return await server.inside.bot.database.read(chores.read, server.guild.id, chores.ROLES_GIVEN)


@pytest.mark.parametrize(
    ("which", "change", "why", "discord_refuses"),
    [
        ("role", {"permissions": KICK_MEMBERS}, "carries permissions", False),
        ("role", {"managed": True}, "Nobody can hand out", True),
        ("role", {"position": 6}, "above mine", True),
        ("bot_role", {"permissions": 0}, r"I need \*\*Manage Roles", True),
        ("admin_role", {"permissions": 0}, "Only someone with", False),
        ("admin_role", {"position": 0}, "Only someone with", False),
    ],
)
async def test_an_unfit_role_is_refused_with_its_cure(server, which, change, why, discord_refuses):
    await server.open("03-10 12:00")
    await pick(server)
    await server.edit_role(getattr(server, which), **change)
    with pytest.raises(Refusal, match=why):
        await pick(server)
    if discord_refuses:
        with pytest.raises(Failed, match="50013"):
            await server.inside.bot.delivery.outbox.api.move_role(
                server.guild.id, server.boss.id, server.role.id, give=True
            )


async def test_everyone_and_a_role_that_opens_a_channel_are_refused_and_a_hidden_channel_is_warned_of(
    server, discord
):
    await server.open("03-10 12:00")
    outbox = server.inside.bot.delivery.outbox

    def warning():
        return champion_role.warning(outbox, server.guild.id, server.role.id)

    with pytest.raises(Refusal, match="Nobody can hand out"):
        await pick(server, server.guild.id)
    assert warning() is None
    discord.hide_from_bot(discord.channel(server.guild))
    await server.inside.until(lambda: "hidden from me" in (warning() or ""))
    opens = {"permission_overwrites": [{"id": str(server.role.id), "type": 0, "allow": "1024", "deny": "0"}]}
    discord.gateway.dispatch(server.guild, "CHANNEL_UPDATE", payloads.channel(server.channel) | opens)
    await server.inside.until(lambda: "in a channel" in warning())
    with pytest.raises(Refusal, match="in a channel"):
        await pick(server)


async def test_it_moves_to_the_next_champion_and_comes_back_when_the_setting_is_cleared(server):
    ali, sara, *_ = await cups(server)
    await server.win_the_edition(ali, sara)
    assert server.holders == {ali}
    await next_cup(server, sara, ali)
    assert server.holders == {sara}
    await server.set(champion_role=None)
    assert (server.holders, await stored(server)) == (set(), [])


async def test_someone_who_had_it_already_keeps_it(server):
    ali, sara, reza, _ = await cups(server)
    server.guild.held |= {ali: {server.role}, reza: {server.role}}
    await server.win_the_edition(ali, sara)
    await next_cup(server, sara, ali)
    assert server.holders == {ali, sara, reza}


async def test_a_role_that_has_gained_a_permission_is_taken_back_and_given_to_nobody(server):
    ali, sara, *_ = await cups(server)
    await server.win_the_edition(ali, sara)
    await server.edit_role(server.role, permissions=KICK_MEMBERS)
    await next_cup(server, sara, ali)
    assert server.holders == set()


async def test_without_manage_roles_nothing_is_tried_and_it_catches_up_once_that_is_back(server, discord):
    ali, sara, *_ = await cups(server)
    await server.win_the_edition(ali, sara)
    allowed = server.bot_role.permissions
    await server.edit_role(server.bot_role, permissions=0)
    await next_cup(server, sara, ali)
    assert (server.holders, discord.front.errors[403, 50013]) == ({ali}, 0)
    await server.edit_role(server.bot_role, permissions=allowed)
    await server.until("03-11 21:05")
    assert server.holders == {sara}


async def test_a_role_that_was_given_just_before_a_kill_is_still_taken_back(server, monkeypatch):
    ali, sara, *_ = await cups(server)
    real = chores.write

    def write(connection, where, kind, value):
        if any(one.sure for one in value):
            raise StorageError("killed")
        real(connection, where, kind, value)

    with monkeypatch.context() as patch:
        patch.setattr(chores, "write", write)
        await server.win_the_edition(ali, sara)
    assert server.holders == {ali}
    await server.kill()
    await next_cup(server, sara, ali)
    assert server.holders == {sara}


async def test_a_champion_who_has_left_holds_nothing_up(server):
    ali, sara, reza, _ = await cups(server)
    await server.win_the_edition(ali, sara)
    server.guild.left.add(ali)
    await next_cup(server, sara, reza)
    assert await stored(server) == [[server.role.id, sara.id, True]]


async def test_a_banned_champion_loses_it(server):
    ali, sara, *_ = await cups(server)
    await server.win_the_edition(ali, sara)
    await server.command(server.boss, "ban", player=ali, days=3)
    await server.until("03-10 21:05")
    assert server.holders == set()


async def test_a_forgotten_champion_loses_it_and_is_not_stored(server):
    ali, sara, *_ = await cups(server)
    await server.win_the_edition(ali, sara)
    question = await server.command(ali, "forget")
    await server.done(server.discord.press(ali, question, next(iter(question.buttons))))
    assert (server.holders, await stored(server)) == (set(), [])
    await server.until("03-10 23:00")
    assert (server.holders, await stored(server)) == (set(), [])
