"""The private view, and presses that must change nothing."""

import re

import pytest

from bot.engine.cards import CARDS
from bot.ui.kit.pen import card_label
from tests.cogs.club import INVISIBLE


def card_places(view):
    return [
        found[1]
        for button in view.buttons
        if (found := re.search(r":([2-9TJQKA][SHDC])$", button["custom_id"]))
    ]


async def test_each_legal_move_is_one_lit_button_for_the_mover_alone(club):
    players = await club.start(4, target=1)
    for _ in range(12):
        match = club.live.state.match
        assert [sorted(player.view.moves) for player in players] == [
            sorted(match.legal) if seat == match.turn else [] for seat in range(4)
        ]
        assert all("more" in player.view.actions for player in players)
        assert all(one.split(":")[2] == str(match.step) for one in club.mover.view.actions.values())
        await club.move()


async def test_a_played_card_leaves_a_gap_and_no_button_moves(club):
    ali, *_ = await club.start(4)
    await club.move()
    before = card_places(ali.view)
    await club.move(8)
    assert card_places(ali.view) == before
    assert len(before) == 13
    assert sum(":gap:" in button["custom_id"] for button in ali.view.buttons) == 2


@pytest.mark.parametrize("options", [{}, {"preset": "hidden-rung"}, {"players": 2}], ids=str)
async def test_no_message_shows_a_card_that_another_player_holds(club, options):
    players = await club.start(options.get("players", 4), target=1, **options)
    drawn = set(club.live.table.start.draw)
    while club.mover:
        hand = club.live.state.match.hands[-1]
        unseen = {
            *hand.stock[1:],
            hand.hidden,
            *(play.card for trick in hand.tricks for play in trick.plays if play.face_down),
        }
        for seat, message in (*enumerate(player.view for player in players), (None, club.table)):
            secret = {card for other, held in enumerate(hand.held) if other != seat for card in held}
            secret |= {card for other, card in hand.discards if other != seat} | (
                unseen if seat != hand.hakem else set()
            )
            shown = {card for card in CARDS if f"`{INVISIBLE.sub('', card_label(card))}`" in message.text}
            assert not (shown - drawn | set(card_places(message))) & secret - {hand.shown}
        await club.move()


async def test_the_ace_draw_and_each_hands_outcome_stay_for_a_trick(club):
    await club.start(4, target=5)
    await club.move(4)
    assert re.search(r"Drawing for hakem: .*`A.` picks \w+", club.table.text)
    while len(club.live.state.match.hands) == 1:
        await club.move()
    await club.move(4)
    assert "won the hand 7–" in club.table.text
    assert "won the hand 7–" in club.mover.view.text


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


@pytest.mark.parametrize(
    "name", ["@everyone", "**x**", "علی‌رضا", "<@123>", "[a](http://b.cd)", "\u202eevil`", "# a\n> b"]
)
async def test_a_name_stays_text_and_pings_nobody(club, name):
    odd = club.join(name)
    await club.start([odd, club.join("Sara")], target=1, players=2)
    await club.finish()
    await odd.slash("stats")
    for message in club.messages:
        assert not re.search(r"@everyone|<@123>|(?<!\\)\*\*x|http://|\u202e|evil`|\n> b", message.raw)
    assert name.replace("\u202e", "").replace("\n", " ") in club.results[0].text.replace("\\", "")
    sent = [
        request.json.get("data", request.json)
        for request in club.env.http_requests
        if isinstance(request.json, dict)
    ]
    assert all(
        body["allowed_mentions"] == {"parse": [], "users": []} for body in sent if "components" in body
    )


async def test_two_tables_run_in_one_channel(club):
    players = [club.join("Ali"), club.join("Sara")]
    for player in players:
        await club.start([player], target=1)
    await club.finish()
    assert len(club.results) == 2


async def test_a_hint_names_a_legal_move_and_goes_with_the_turn(club):
    (ali,) = await club.start(1)
    assert "Hints are on" in club.table.text
    while not set(ali.view.moves) <= CARDS:
        await club.move()
    await ali.press(ali.view, "hint")
    hinted = re.search(r"💡 `(.+?)` · \w", ali.view.text)[1]
    assert hinted in {INVISIBLE.sub("", card_label(card)) for card in ali.view.moves}
    await club.move()
    assert "💡" not in ali.view.text


async def test_among_people_hints_are_a_lobby_option(club):
    await club.start(2)
    mover = club.mover
    assert "hint" not in mover.view.actions
    assert "Hints are off" in (await mover.send(mover.view, f"hokm:{club.live.table.id}:0:hint")).text
    others = await club.start([club.join("Reza"), club.join("Mina")], hints=True)
    assert "Hints are on" in club.table.text
    assert any("hint" in player.view.actions for player in others)
