"""Details, on a result."""

from bot.ui.kit import ids


async def test_the_deal_is_two_taps_from_a_result_and_only_for_those_who_may_see_it(club):
    ali, _ = await club.start(2, players=2, clock="off")
    bystander, early = club.join("Omid"), ids.of(club.live.snapshot, "details")
    assert not (await bystander.send(club.table, early)).actions
    await ali.press(await ali.slash("end"), "concede")
    details = await bystander.press(club.results[0], "details")
    assert "The secret" in (await bystander.press(details, "deal")).text
    elsewhere = await bystander.slash("rules", club.guild.create_text_channel("other"))
    assert "Ali" not in (await bystander.send(elsewhere, early)).text
