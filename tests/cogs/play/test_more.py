"""More, and a player's options."""


async def test_more_leaves_the_cards_playable_and_becomes_the_hand_in_a_new_language(club):
    (ali,) = await club.start(1)
    more = await ali.press(ali.view, "more")
    assert {"help", "deal", "dm", "leave", "option:hints_stay:on"} <= more.actions.keys()
    await club.move()
    await ali.press(more, "language")
    await ali.press(more, "language:fa")
    assert "بیشتر" in more.labels
    assert [one.id for one in ali.private] == [more.id]


async def test_cards_as_words_are_one_players_own_and_are_remembered(club):
    ali, sara = await club.start(2, players=2)
    more = await ali.press(ali.view, "more")
    assert "option:hints_stay:on" not in more.actions
    await ali.press(more, "Cards as words: off")
    assert "Cards as words: on" in more.labels
    await club.restart()
    await club.move()
    assert sum(" of " in label for label in ali.view.labels) == 5
    assert not set("♠♥♦♣") & set(ali.view.text + "".join(ali.view.labels))
    assert all(set("♠♥♦♣") & set(other.text) for other in (sara.view, club.table))
    for action in ("option:in_dm:on", "option:card_words:maybe", "option"):
        assert "no longer works" in (await ali.send(more, f"hokm:{club.live.table.id}:0:{action}")).text


async def test_a_player_has_one_more_and_it_goes_with_the_match(club):
    def mores():
        return [one.id for one in ali.private if "more:close" in one.actions]

    (ali,) = await club.start(1)
    await ali.press(await ali.press(ali.view, "more"), "more:close")
    await ali.press(ali.view, "more")
    newest = await ali.press(ali.view, "more")
    assert mores() == [newest.id]
    await ali.press(await ali.slash("end"), "concede")
    assert mores() == []


async def test_a_more_that_outlives_its_match_still_sets_an_option_and_stops_offering_a_seat(club):
    (ali,) = await club.start(1)
    more = await ali.press(ali.view, "more")
    await club.restart(down_for=16 * 60)
    await ali.press(await ali.slash("end"), "concede")
    await ali.press(more, "option:card_words:on")
    assert "Cards as words: on" in more.labels
    assert not {"leave", "pause", "dm"} & more.actions.keys()


async def test_a_tap_on_the_hand_that_close_has_just_deleted_leaves_the_new_one_in_use(club):
    await club.start(2, players=2)
    mover = club.mover
    old, more = mover.view, await mover.press(mover.view, "more")
    await mover.press(more, "Close")
    await mover.press(old, old.moves[0])
    assert (club.step, mover.view.id) == (1, more.id)
    assert "discard" in mover.view.text
