"""Everyone is told what happened, and a press does only what it said."""


async def test_a_first_timeout_is_shown_to_everyone_and_its_card_to_nobody_else(club):
    players = await club.start(2, players=2, clock="fast")
    await club.move(1)
    late = club.mover
    await club.wait(21)
    (other,) = set(players) - {late}
    assert "ran out of time" in other.view.text
    assert "ran out of time" in club.table.text
    assert "a computer chose" not in other.view.text + club.table.text


async def test_the_proposer_learns_of_a_refusal_and_of_a_lapse(club):
    ali, sara, reza, _ = await club.start(4)
    await ali.press(dialog := await ali.slash("end"), "concede")
    await reza.press(reza.view, "Play on")
    assert "Reza said no" in ali.view.text
    assert "said no" not in sara.view.text
    assert "Your hand shows" in dialog.text
    await ali.press(await ali.slash("end"), "concede")
    await reza.slash("leave")
    assert "has lapsed" in ali.view.text
    assert not club.results


async def test_reading_takes_no_left_seat_back_and_the_win_is_offered_meanwhile(club):
    ali, sara = await club.start(2, players=2)
    await sara.slash("leave")
    await sara.press(sara.view, "help")
    assert "no say" in (await sara.press(await sara.slash("end"), "cancel")).text
    assert "has left" in ali.view.text
    assert "opponents may take the win" in sara.view.text
    assert "cannot cost you" in (await ali.press(ali.view, "leave")).text
    assert "Take the win" in (await ali.slash("end")).labels
    await ali.press(ali.view, "Take the win")
    assert "Ali took the win" in club.results[0].text


async def test_a_lobby_s_question_confirmed_after_start_is_asked_again(club):
    ali, sara = await club.lobby(2, players=2)
    dialog = await sara.press(sara.view, "leave")
    await club.restart(down_for=15 * 60)  # or Start would close the question
    await ali.press(ali.view, "start")
    await sara.press(dialog, "Leave")
    assert "counts as your loss" in dialog.text
    assert club.live.table.seats[1].present
    await sara.press(dialog, "Leave")
    assert not club.live.table.seats[1].present


async def test_a_rematch_s_opener_is_warned_that_leaving_closes_it(club):
    ali, _ = await club.start(2, players=2)
    await ali.press(await ali.slash("end"), "concede")
    await ali.press(club.results[0], "rematch")
    dialog = await ali.slash("leave")
    assert "closes this table" in dialog.text
    assert club.live.table.in_lobby
    await ali.press(dialog, "Leave")
    assert not club.bot.host.live


async def test_any_press_by_an_opponent_makes_a_week_s_silence_a_loss(club):
    players = await club.start(2, players=2, clock="off")
    (waiting,) = set(players) - {sitter := club.mover}
    await club.wait(3600)
    await waiting.press(club.table, "hand")
    await club.wait(7 * 24 * 3600 - 3599)
    assert f"waiting for {sitter.name}, whose loss it is" in club.table.text


async def test_the_table_keeps_the_language_that_its_opener_had_at_start(club):
    ali, _ = await club.start(2, players=2)
    await ali.slash("language", language="fa")
    await club.restart()
    assert "My hand" in club.table.labels
