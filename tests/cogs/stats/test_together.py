"""The record together, on a result and on another player's profile."""

from tests.cogs.lobby.test_invite import code_in, outsider


async def test_a_result_and_a_profile_show_the_record_from_the_readers_side(club):
    async def won_by_first(people, **options):
        await club.start(people, target=1, **options)
        live = club.live
        result = await club.finish()
        return live.table.winner == 0, result

    ali, sara, reza, mina = (club.join(name) for name in ("Ali", "Sara", "Reza", "Mina"))
    first, result = await won_by_first([ali, sara], players=2)
    assert f"Against Sara {int(first)}–{int(not first)}" in ali.view.text
    assert "⚔️" not in result.text
    second, result = await won_by_first([ali, sara], players=2)
    wins = first + second
    his, hers = f"{wins}–{2 - wins}", f"{2 - wins}–{wins}"
    assert (f"Ali {his} Sara" if second else f"Sara {hers} Ali") in result.text
    third, _ = await won_by_first([ali, reza, sara, mina])
    beside = f"{int(third)}–{int(not third)}"
    assert f"Against Ali {hers}; as partners {beside}" in sara.view.text
    assert "As partners with Mina" in reza.view.text
    assert f"Against Sara {his}; as partners {beside}" in (await ali.slash("stats", player=sara.member)).text
    assert "⚔️" not in (await ali.slash("stats", player=ali.member)).text
    assert "⚔️" not in (await club.join("New").slash("stats", player=ali.member)).text
    _, result = await won_by_first([ali, reza, sara, mina])
    assert (result.text.count("⚔️"), result.text.count("🤝"), ali.view.text.count("⚔️")) == (0, 2, 3)


async def test_a_guest_is_not_shown_the_record_of_their_hosts(club):
    ali, sara = await club.start(2, players=2, target=1)
    await club.finish()
    guest, afar = outsider(club, "Guest")
    await club.lobby([ali, sara], players=3, target=1)
    await guest.slash("join", afar, code=code_in(await ali.press(club.table, "invite")))
    await ali.press(club.table, "start")
    await club.finish()
    await club.start([ali, sara], players=2, target=1)
    await club.finish()
    for action in ("details", "language"):
        assert "⚔️" in (await sara.press(club.results[1], action)).text
        theirs = await guest.press(guest.private[0], action)
        assert "tricks and score" in theirs.text
        assert "⚔️" not in theirs.text + guest.private[0].text
