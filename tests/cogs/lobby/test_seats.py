"""Leaving, latecomers, ending early and rematches."""


async def test_leave_asks_first_and_a_computer_covers(club):
    await club.start(4)
    leaver = club.mover
    await leaver.press(await leaver.press(leaver.view, "leave"), "stay")
    assert club.step == 0
    await leaver.press(await leaver.press(leaver.view, "leave"), "quit")
    assert club.live.state.movers[:2] == "vv"
    assert "left 🤖" in club.table.text


async def test_a_latecomer_takes_a_computers_seat_once_a_player_agrees(club):
    (ali,) = await club.start(1, target=1)
    late = club.join("Late")
    await late.press(await late.press(club.table, "join"), "sit:2")
    assert "once a player agrees" in late.view.text
    assert not [button for button in late.view.buttons if "♠" in button["label"]]
    assert "no seat" in (await late.send(late.view, ali.view.actions[f"admit:{late.id}"])).text
    await ali.press(ali.view, "Let them in")
    assert club.live.table.seat_of(late.id) == 2
    assert "hint" not in ali.view.actions
    assert "won the match" in (await club.finish()).text


async def test_a_latecomer_can_be_turned_away(club):
    (ali,) = await club.start(1)
    late = club.join("Late")
    await late.press(await late.press(club.table, "join"), "sit:1")
    await ali.press(ali.view, "No")
    assert "said no" in late.view.text


async def test_a_replaced_player_is_a_bystander_and_never_gets_a_second_seat(club):
    ali, sara = await club.start(2)
    await club.move(2)
    await sara.slash("leave")
    late, table = club.join("Late"), club.live.table.id
    await late.send(club.table, f"hokm:{table}:0:sit:1")
    await ali.press(ali.view, "Let them in")
    assert list(sara.view.actions) == ["hand"]
    assert len(sara.view.buttons) == 1
    assert "another seat's cards" in (await sara.send(club.table, f"hokm:{table}:0:sit:2")).text
    assert "taken" in (await sara.send(club.table, f"hokm:{table}:0:sit:0")).text


async def test_someone_who_left_cannot_come_back_while_seated_elsewhere(club):
    _, sara = await club.start(2)
    first = club.table
    await sara.slash("leave")
    await sara.slash("new")
    assert "already have a seat" in (await sara.press(first, "hand")).text


async def test_conceding_takes_the_whole_side_and_is_a_loss(club):
    ali, sara, reza, _ = await club.start(4)
    await ali.press(await ali.slash("end"), "concede")
    assert "Agree" not in sara.view.labels
    assert not club.results
    await reza.press(reza.view, "Agree")
    assert "Sara & Mina won the match" in club.results[0].text
    assert "conceded" in club.results[0].text


async def test_cancelling_takes_everyone_present_and_leaves_no_result(club):
    ali, sara, reza = await club.start(3)
    await ali.press(await ali.slash("end"), "cancel")
    await sara.press(sara.view, "Play on")
    assert "Agree" not in reza.view.labels
    await reza.slash("leave")
    await ali.press(await ali.slash("end"), "cancel")
    await sara.press(sara.view, "Agree")
    assert "cancelled" in club.table.text
    assert not club.results
    assert "Nobody is on this board" in (await ali.slash("stats")).text


async def test_a_moderator_closes_any_table_and_is_named(club):
    await club.start(1)
    first, stranger, moderator = club.table, club.join("Stranger"), club.moderator()
    assert "Only its players" in (await stranger.slash("end")).text
    assert "Only its players" in (await stranger.send(first, f"hokm:{club.live.table.id}:0:close")).text
    number = club.live.table.id
    await club.lobby([club.join("Sara")])
    picker = await moderator.slash("end")
    await moderator.pick(picker, "pick", str(number))
    await moderator.press(picker, "close")
    assert "Mod closed this table" in first.text
    assert club.live.table.in_lobby


async def test_the_opener_closes_a_lobby(club):
    ali, sara = await club.lobby(2)
    assert "Only Ali" in (await sara.slash("end")).text
    await ali.press(await ali.slash("end"), "Close the table")
    assert not club.bot.host.live


async def test_a_rematch_is_one_lobby_with_the_same_rules_and_a_tally(club):
    ali, sara = await club.start(2, preset="court-piece", target=1, clock="fast")
    old = club.live.table
    result = await club.finish()
    await sara.press(sara.view, "rematch")
    await club.restart()
    assert "held for Ali" in (await club.join("Stranger").press(club.table, "sit:0")).text
    await ali.press(result, "rematch")
    (again,) = (live.table for live in club.bot.host.live.values())
    assert (again.setup, again.seats[:2]) == (old.setup, old.seats[:2])
    assert again.commitment != old.commitment
    await sara.press(sara.view, "start")
    assert sum(club.live.table.series.tally) == 1
    assert "Matches so far" in club.table.text


async def test_held_seats_open_after_two_minutes(club):
    ali, _ = await club.start(2, target=1)
    await ali.press(await club.finish(), "rematch")
    assert any("Held for Sara" in label for label in club.table.labels)
    await club.wait(121)
    stranger = club.join("Stranger")
    await stranger.press(club.table, "sit:1")
    assert club.live.table.seat_of(stranger.id) == 1


async def test_a_bystander_cannot_open_the_rematch(club):
    await club.start(1, target=1)
    assert "no seat" in (await club.join("Stranger").press(await club.finish(), "rematch")).text
    assert not club.bot.host.live


async def test_starting_a_rematch_over_held_seats_asks_first_and_the_late_may_still_join(club):
    ali, sara = await club.start(2, target=1)
    result = await club.finish()
    await ali.press(result, "rematch")
    assert "Waiting for Sara" in ali.view.text
    asked = await ali.press(ali.view, "start")
    assert club.live.table.in_lobby
    await ali.press(asked, "Start")
    await sara.press(await sara.press(result, "rematch"), "sit:1")
    await ali.press(club.table, "Let them in")
    assert club.live.table.seat_of(sara.id) == 1


async def test_a_proposal_lapses_when_the_last_one_awaited_leaves(club):
    ali, sara = await club.start(2)
    await ali.press(await ali.slash("end"), "cancel")
    await sara.slash("leave")
    assert "has lapsed" in ali.view.text
    assert club.live.table.in_play


async def test_a_late_agree_does_not_revive_a_withdrawn_proposal(club):
    ali, sara = await club.start(2)
    await ali.press(await ali.slash("end"), "cancel")
    agree = sara.view.actions["cancel:agree"]
    await ali.press(ali.view, "Play on")
    assert "already been answered" in (await sara.send(sara.view, agree)).text
    assert not club.live.table.proposals.votes


async def test_someone_who_left_reads_the_rules_and_ends_a_paused_table_from_afar(club):
    (ali,) = await club.start(1)
    old, live = club.table, club.live
    await ali.slash("leave")
    await ali.press(old, "Rules")
    await ali.press(await ali.slash("end"), "stay")
    assert live.table.paused
    assert (
        "Nobody is at this table" in (await club.join("Late").send(old, f"hokm:{live.table.id}:0:sit:1")).text
    )
    await ali.slash("new")
    await ali.press(await ali.slash("end", table=str(live.table.id)), "cancel")
    assert "cancelled" in old.text


async def test_a_latecomer_withdraws_with_leave(club):
    (ali,) = await club.start(1)
    late = club.join("Late")
    await late.press(await late.press(club.table, "join"), "sit:1")
    await late.slash("leave")
    assert "Let them in" not in ali.view.labels


async def test_a_seated_moderator_picks_which_table_to_end_and_a_bystander_whose_rules_to_read(club):
    await club.lobby(1, preset="satat")
    number, moderator = str(club.live.table.id), club.moderator()
    await club.lobby([moderator])
    await moderator.pick(picker := await moderator.slash("end"), "pick", number)
    assert "Ali's table" in picker.text
    reader = club.join("Reader")
    await reader.pick(await reader.slash("rules"), "pick", number)
    assert "Satat" in reader.last.text


async def test_the_result_says_who_lost_by_leaving(club):
    _, sara = await club.start(2, target=1)
    await sara.slash("leave")
    assert "loss for leaving: Sara" in (await club.finish()).text
