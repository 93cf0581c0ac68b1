"""The table from a player's own seat."""

import pytest
from PIL import ImageChops

from bot.art.portraits import PORTRAITS
from bot.art.scene import Side
from bot.art.seat_table import HEIGHT, WIDTH, draw_seat_table
from bot.art.tabletop import draw_table
from bot.table.lobby.computer_names import FACES
from tests.art.pictures import opened, scene, seated


def changed(before, after):
    return ImageChops.difference(
        *(opened(draw_seat_table(one)).convert("RGB") for one in (before, after))
    ).getbbox()


@pytest.mark.parametrize("rtl", [False, True])
@pytest.mark.parametrize(
    ("clockwise", "order"),
    [
        (True, "bottom left top right"),
        (False, "bottom right top left"),
        (False, "bottom right left"),
        (True, "bottom top"),
    ],
)
def test_the_reader_is_at_the_bottom_and_the_rest_follow_the_direction_of_play(clockwise, order, rtl):
    table = scene(len(order.split()), clockwise=clockwise, rtl=rtl)
    for seat, place in enumerate(order.split()):
        left, top, right, bottom = changed(table, seated(table, seat, card="AS"))
        across, down = (left + right - WIDTH) // 2, (top + bottom - HEIGHT) // 2
        assert place == (
            ("right" if across > 0 else "left") if abs(across) > 50 else "bottom" if down > 0 else "top"
        )


@pytest.mark.parametrize("players", [2, 3, 4])
def test_every_fact_shows_on_a_full_table_and_none_changes_its_size(players):
    table = scene(players, pile="Pile: 3")
    for seat in range(players):
        table = seated(table, seat, card="KH", name="W" * 32)
    changes = {
        "name": "Omid",
        "card": "??",
        "winning": True,
        "hakem": True,
        "to_move": True,
        "computer": True,
    }
    others = [
        seated(table, seat, **{key: value}) for seat in range(players) for key, value in changes.items()
    ]
    pictures = {draw_seat_table(one) for one in (table, *others)}
    assert len(pictures) == len(others) + 1
    assert {opened(one).size for one in pictures} == {(WIDTH, HEIGHT)}


def test_the_readers_figures_come_first():
    ours, theirs = (
        scene(sides=sides) for sides in ((Side("0", "0"), Side("5", "0")), (Side("5", "0"), Side("0", "0")))
    )
    level, ours, theirs = (seated(one, 0, side=1) for one in (scene(), ours, theirs))
    assert changed(level, ours)[0] < changed(level, theirs)[0]


@pytest.mark.parametrize("draw", [draw_table, draw_seat_table])
def test_each_computer_has_a_face_of_its_own(draw):
    assert set(FACES) == PORTRAITS.keys()
    assert (
        len({draw(seated(scene(), 1, computer=True, face=face)) for face in ("", *FACES)}) == len(FACES) + 1
    )
