from bot.demo.simulation.world import COMPONENTS_V2, EPHEMERAL, Message


async def test_in_a_group_dm_my_hand_is_seen_by_its_owner_alone(discord, playing):
    user, _, screen = playing.turn
    for player in playing.users:
        player.installed = True
    group = discord.group(*playing.users)
    shared = Message(group, None, COMPONENTS_V2)
    group.messages[shared.id] = shared
    group.watchers.append(playing._see)

    discord.press(user, shared, screen.actions["more"].replace("more", "hand"))
    await playing.until(lambda: playing.views[user].channel is group)
    assert playing.views[user].flags & EPHEMERAL
    await playing.play(12)

    await playing.until(lambda: playing.turn)
    user, _, screen = playing.turn
    await discord.press(user, shared, screen.actions[screen.moves[0]]).outcome()
    await playing.play(16)
    assert shared.writes == 0
    assert all(message.flags & EPHEMERAL for message in group.messages.values() if message is not shared)
    assert (403, 50001) not in discord.front.errors
