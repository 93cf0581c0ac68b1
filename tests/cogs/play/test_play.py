"""What the private view and the table show."""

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
