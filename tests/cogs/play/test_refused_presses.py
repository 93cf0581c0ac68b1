"""Presses that must change nothing."""

import re

import pytest


async def test_a_double_tap_and_a_second_card_play_one_card(club):
    await club.start(4)
    await club.move()
    mover = club.mover
    first, second = (mover.view.actions[move] for move in mover.view.moves[:2])
    assert await mover.send(mover.view, first) is None
    for again in (first, second):
        refusal = await mover.send(mover.view, again)
        assert "earlier turn" in refusal.text
        assert refusal.stored.is_ephemeral
    assert club.step == 2


async def test_a_button_from_an_earlier_trick_is_refused_even_if_its_card_is_legal_now(club):
    await club.start(4)
    await club.move(5)
    mover = club.mover
    assert (
        "earlier turn"
        in (await mover.send(mover.view, f"hokm:{club.live.table.id}:1:{mover.view.moves[0]}")).text
    )
    assert club.step == 5


async def test_a_card_off_suit_is_refused_with_the_suit_to_play(club):
    await club.start(4)
    await club.move(2)
    while not (
        wrong := set(club.live.snapshot.view(club.live.snapshot.turn).hand) - set(club.mover.view.moves)
    ):
        await club.move()
    step, mover = club.step, club.mover
    refusal = await mover.send(mover.view, f"hokm:{club.live.table.id}:{step}:{min(wrong)}")
    assert re.match(r"(Spades|Hearts|Diamonds|Clubs) were led and you hold one", refusal.text)
    assert club.step == step


async def test_nobody_else_can_press_the_movers_button_or_take_their_view(club):
    players = await club.start(4)
    mover, stranger = club.mover, club.join("Stranger")
    other = next(player for player in players if player is not mover)
    view, button, before = mover.view, mover.view.actions["trump:S"], mover.view.raw
    assert "no seat" in (await stranger.send(view, button)).text
    assert "not your turn" in (await other.send(view, button)).text
    for action in ("hand", "stay", "language:fa"):
        await other.send(view, f"hokm:{club.live.table.id}:0:{action}")
    assert (club.step, view.raw) == (0, before)


async def test_a_button_of_another_table_moves_neither(club):
    await club.start(4)
    first, button = club.live, club.mover.view.actions["trump:S"]
    (solo,) = await club.start([club.join("Solo")])
    steps = club.step, first.snapshot.step
    assert "no seat" in (await solo.send(solo.view, button)).text
    assert (club.step, first.snapshot.step) == steps


@pytest.mark.parametrize(
    "custom_id",
    [
        "",
        "hokm",
        "hokm:x:0:AS",
        "hokm:1:0:AS",
        "hokm:{table}:-1:AS",
        "hokm:{table}:0:ZZ",
        "hokm:{table}:0:sit:x",
        "hokm:{table}:0:language:xx",
        f"hokm:{'9' * 30}:0:hand",
        "stats:on:x",
        "past:list:x",
        f"past:list:{'9' * 30}",
        "pick:x",
        "house:x",
        "other:1",
    ],
)
async def test_an_id_that_does_not_parse_gets_a_private_answer(club, custom_id):
    ali, *_ = await club.start(4)
    refusal = await ali.send(ali.view, custom_id.format(table=club.live.table.id))
    assert refusal.stored.is_ephemeral
    assert re.search("no longer works|Manage Server", refusal.text)
    assert club.step == 0
