"""Channels that take only tokens, tables that run out of edits, and second copies of a table."""

import pytest

from bot.delivery.sync.access import COOLDOWN
from bot.demo.simulation.api import delete
from bot.demo.simulation.world import MODAL, Message, Rejected
from tests.loopback.players import Party, read

SHUT_OUT = (403, 50001)
TOKEN_DEAD = 16 * 60


def public(party):
    return [message for message in party.channel.messages.values() if not message.viewer]


def alerts(party):
    return [message for message in public(party) if message.content]


def copy_of(message):
    """As a kill leaves it when it comes between posting a message and storing its id."""
    copy = Message(message.channel, None, message.flags, components=message.components, text=message.text)
    copy.buttons = dict(message.buttons)
    copy.channel.messages[copy.id] = copy
    return copy


async def caught_up(party, moves=0):
    await party.play(party.step + moves)
    await party.until(lambda: (party.turn or party.over) and not party.behind)


async def test_a_whole_match_runs_on_tokens_past_their_life_and_across_a_restart(discord, inside):
    await inside.start()
    party = Party(discord, discord.channel(discord.guild(), thread=True, private=True))
    await party.gather()
    tables = {party.public}
    for minute in range(0, 28, 2):
        await inside.skip(120)
        await caught_up(party, 2)
        tables.add(party.public)
        if minute == 16:
            await inside.restart()
    await party.play()
    await caught_up(party)
    await inside.until(lambda: public(party) == [party.public, *party.results])
    assert (len(tables), len(party.results)) == (3, 1)
    assert discord.front.errors[SHUT_OUT] == len(discord.front.invalid) <= 3

    (result,), moderator = party.results, discord.user("Mod")
    moderator.moderator, before = True, result.text
    await inside.until(lambda: not inside.bot.delivery.tables)
    discord.command(moderator, party.channel, "void", table=str(party.table))
    await party.until(lambda: result.text != before)

    discord.press(party.users[0], result, f"hokm:{party.table}:{party.step}:rematch")
    await inside.until(lambda: any(one.endswith(":start") for one in public(party)[-1].buttons))


async def test_a_tap_on_a_hand_that_is_deleted_meanwhile_is_answered(discord, inside):
    await inside.start()
    party = Party(discord, discord.channel(discord.guild()))
    await party.gather()
    await caught_up(party)
    view, tap = party.turn.view, party.press_move()
    delete(view)
    assert await tap.outcome()


async def test_a_result_that_a_restart_held_back_goes_by_a_stored_token(discord, inside):
    await inside.start()
    party = Party(discord, discord.channel(discord.guild(commands_only=True)), people=1)
    await party.gather()
    await caught_up(party)
    discord.api.refuses = lambda message, _: not (message.writes or message.viewer) and Rejected(503, 0, "")
    (ali,), more = party.users, party.turn.screen.actions["more"]
    discord.press(ali, party.turn.view, more.replace("more", "concede"))
    await inside.until(lambda: discord.front.errors[503, 0])
    inside.bot.delivery.close()
    await inside.stop()
    discord.api.refuses = lambda *_: None
    await inside.start()
    await inside.until(lambda: not inside.bot.delivery.tables)
    closed, result = ({one.rpartition(":")[2] for one in message.buttons} for message in public(party))
    assert closed == set()
    assert "rematch" in result


@pytest.mark.parametrize(
    ("server", "channel", "cure"),
    [
        ({}, {"thread": True, "private": True}, "Mention me"),
        ({}, {"voice": True}, "**Connect**"),
        ({"commands_only": True}, {}, "invite me"),
    ],
)
async def test_a_channel_that_refuses_gets_its_true_cure_and_is_tried_again_once_cured(
    discord, inside, server, channel, cure
):
    await inside.start()
    guild = discord.guild(**server)
    party = Party(discord, discord.channel(guild, **channel))
    party._heed = lambda *_, **__: None
    await party.gather()
    for _ in range(4):
        await caught_up(party)
        await inside.skip(121)
        await inside.until(
            lambda: [str(party.turn.user.id) in one.content for one in alerts(party)] == [True]
        )
        await caught_up(party, 1)
    assert cure in party.turn.view.text
    assert "View Channel" not in party.turn.view.text
    assert discord.front.errors[SHUT_OUT] == 1

    if guild.has_bot:
        discord.admit_bot(party.channel)
    else:
        discord.invite_bot(guild)
    await inside.skip(COOLDOWN * party.channel.voice)  # this Discord's permissions do not show Connect
    await caught_up(party, 2)
    await party.until(lambda: not any(cure in view.text for view in party.views.values()))
    assert discord.front.errors[SHUT_OUT] == 1


async def test_after_a_long_silence_a_press_brings_the_table_back_and_the_old_one_can_be_retired(
    discord, inside
):
    await inside.start()
    party = Party(discord, discord.channel(discord.guild(), voice=True), people=1)
    await party.gather()
    await caught_up(party)
    old = party.public
    await inside.skip(TOKEN_DEAD)
    await caught_up(party, 1)
    assert party.public is not old
    asked = party.press(party.users[0], old, "help:rules")
    await party.until(lambda: old.deleted)
    assert [reply.viewer for reply in asked.replies] == party.users


@pytest.mark.parametrize(("code", "age"), [(30046, 0), (0, 3601)])
async def test_a_table_out_of_edits_is_posted_anew_without_waiting_for_discord(discord, inside, code, age):
    await inside.start()
    party = Party(discord, discord.channel(discord.guild()), people=1)
    if age:
        party.channel.messages = Backdated(age)
    await party.gather()
    await caught_up(party)
    await inside.skip(TOKEN_DEAD)
    old, party.public.worn, discord.api.worn_code = party.public, True, code
    await caught_up(party, 1)
    await party.until(lambda: old.deleted)
    assert discord.front.errors[429, code] == 1


async def test_a_table_is_posted_anew_although_its_nonce_was_used_before_a_kill(discord, inside, monkeypatch):
    async def too_late(_):
        return False

    await inside.start()
    party = Party(discord, discord.channel(discord.guild()))
    with monkeypatch.context() as killed:
        killed.setattr("bot.delivery.sync.reply.Reply.can_be_public", too_late)
        killed.setattr("bot.delivery.sync.state.MessageState._needs_saving", lambda *_: False)
        await party.open()
        await inside.stop()
    await inside.start()
    await party.until(lambda: party.copies)
    delete(*party.copies)
    await party.gather()
    await party.until(lambda: party.turn and not party.behind)
    await inside.idle()
    discord.expire_tokens(old := party.public)
    old.worn = True
    await party.play(1)
    await party.until(lambda: old.deleted)
    await inside.idle()
    assert (party.public.deleted, party.screen(party.public).step) == (False, 1)


class Backdated(dict):
    """A channel's messages, the first of which has the id of an older one."""

    def __init__(self, seconds):
        self.seconds = seconds

    def __setitem__(self, _, message):
        message.id -= (not self) * self.seconds * 1000 << 22
        super().__setitem__(message.id, message)


async def test_a_table_an_hour_old_is_posted_anew_before_its_edits_are_capped(discord, inside):
    await inside.start()
    party = Party(discord, discord.channel(discord.guild()), people=1)
    await party.gather()
    await caught_up(party)
    await inside.skip(3600)
    old, party.public.worn = party.public, True
    await caught_up(party, 1)
    await party.until(lambda: old.deleted)
    assert not discord.front.invalid


async def test_a_press_on_a_second_lobby_is_carried_out_and_leaves_one_true_table(discord, inside):
    await inside.start()
    party = Party(discord, discord.channel(discord.guild()), people=2)
    ali, bahar = party.users
    await party.open()
    await inside.idle()
    first, last, ids = party.public, copy_of(party.public), party.screen(party.public).actions

    discord.press(bahar, stale := copy_of(first), ids["sit:1"])
    await party.until(lambda: stale.deleted and bahar in party.views and "sit:1" not in read(first).actions)

    asked = copy_of(last)
    assert await discord.press(ali, asked, ids["start"].replace("start", "cut")).outcome() == MODAL
    await party.until(lambda: first.deleted and "sit:1" not in read(asked).actions)

    discord.press(ali, party.views[ali], ids["start"].replace("start", "close"))
    await inside.until(lambda: not asked.buttons and not inside.bot.delivery.tables)
    refused = discord.press(bahar, last, ids["sit:2"])
    await party.until(lambda: not last.buttons and refused.replies)
    assert last.text == asked.text


async def test_an_alert_is_plain_content_and_goes_with_its_turn(discord, inside):
    await inside.start()
    party = Party(discord, discord.channel(discord.guild()), clock="normal")
    await party.gather()
    await caught_up(party, 1)
    await inside.skip(21)
    await party.until(lambda: alerts(party))
    (alert,) = alerts(party)
    assert f"<@{party.turn.user.id}>\u2069, it is your turn." in alert.content
    assert (alert.flags, [*party.screen(alert).actions]) == (0, ["hand"])
    await caught_up(party, 1)
    await party.until(lambda: alert.deleted)
    assert not discord.front.errors
