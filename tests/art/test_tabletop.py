import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import Any

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from bot.art.colours import BLUE, FELT, ORANGE, PURPLE, WHITE
from bot.art.lettering import _packed, line
from bot.art.pieces import HEIGHT, PLATE_WIDTH, WIDTH
from bot.art.scene import Scene, Side
from bot.art.tabletop import draw_table
from tests.art.pictures import changed, drawn, scene, seated, where


def card_position(table: Scene, seat: int) -> str:
    left, top, right, bottom = changed(table, seated(table, seat, card="AS"))
    across, down = (left + right - WIDTH) // 2, (top + bottom - HEIGHT) // 2
    if abs(across) > 50:
        return "right" if across > 0 else "left"
    return "bottom" if down > 0 else "top"


@pytest.mark.parametrize("rtl", [False, True])
@pytest.mark.parametrize(
    ("clockwise", "order"),
    [
        (True, "bottom left top right"),
        (False, "bottom right top left"),
        (True, "bottom left right"),
        (False, "bottom right left"),
        (True, "bottom top"),
        (False, "bottom top"),
    ],
)
def test_seats_follow_the_direction_of_play_in_any_language(clockwise: bool, order: str, rtl: bool) -> None:
    table = scene(len(order.split()), clockwise=clockwise, rtl=rtl)
    assert [card_position(table, seat) for seat in range(len(table.chairs))] == order.split()


def test_the_arrow_turns_with_the_direction() -> None:
    assert draw_table(scene(clockwise=True)) != draw_table(scene(clockwise=False))


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize(
    "change",
    [
        {"name": "Omid"},
        {"card": "AC"},
        {"card": "KS"},
        {"card": "??"},
        {"winning": True},
        {"hakem": True},
        {"to_move": True},
        {"computer": True},
    ],
    ids=str,
)
def test_everything_about_a_seat_shows(players: int, change: dict[str, Any]) -> None:
    for seat in range(players):
        table = seated(scene(players), seat, card="AS")
        assert draw_table(table) != draw_table(seated(table, seat, **change))


@pytest.mark.parametrize(
    "change",
    [
        {"trump": "C"},
        {"trump": None},
        {"trump_text": "Naras"},
        {"caption": "Last trick"},
        {"pile": "Pile: 3"},
        {"tricks_label": "دست"},
        {"points_label": "امتیاز"},
    ],
    ids=str,
)
def test_everything_about_the_table_shows(change: dict[str, Any]) -> None:
    assert draw_table(scene()) != draw_table(scene(**change))


@pytest.mark.parametrize("rtl", [False, True])
def test_tricks_come_before_points_in_reading_order(rtl: bool) -> None:
    table = scene(rtl=rtl)
    tricks = changed(table, replace(table, sides=(Side("5", "0"), Side("0", "0"))))
    points = changed(table, replace(table, sides=(Side("0", "5"), Side("0", "0"))))
    assert (tricks[0] > points[0]) == rtl


@pytest.mark.parametrize(("seat", "colour"), [(0, BLUE), (1, ORANGE), (2, PURPLE)])
def test_a_name_is_written_on_its_sides_colour(seat: int, colour: str) -> None:
    table = scene(3)
    name = drawn(table).crop(changed(table, seated(table, seat, name="Omid")))
    assert len(where(name, colour)) > name.width * name.height / 3


def test_a_label_is_white_on_the_felt_with_no_box_around_it() -> None:
    table = scene(pile="Pile: 3")
    label = drawn(table).crop(changed(table, replace(table, pile="Pile: 12")))
    assert len(where(label, FELT)) > len(where(label, WHITE)) > 0


@settings(max_examples=60, deadline=None)
@given(st.text(st.characters(), max_size=32))
@example("W" * 32)
@example("ﷺ" * 32)
@example("</text><rect width='999'/>&amp;")
@example("\x00\x1b\u202e\u2069\ud800\uffff\n")
@example("a" + "\u0301" * 31)
def test_any_name_stays_on_its_plate(name: str) -> None:
    left, top, right, bottom = changed(scene(), seated(scene(), 0, name=name))
    assert right - left < PLATE_WIDTH - 40
    assert bottom - top <= 48


def test_a_name_that_cannot_be_shown_gives_way_to_the_fallback() -> None:
    assert draw_table(seated(scene(), 0, name="李小龙")) == draw_table(seated(scene(), 0, name="Seat"))


@pytest.mark.parametrize("name", ["李小龙", "முருகன்", "ਗੁਰਪ੍ਰੀਤ 99", "😀😀", "𐌀𐌋𐌉", "\u3164"])
def test_a_name_that_cannot_be_shown_gives_way_to_the_username_without_a_tag(name: str) -> None:
    theirs = seated(scene(), 0, name=name, username="gur.preet_7", tag="#12")
    assert draw_table(theirs) == draw_table(seated(scene(), 0, name="gur.preet_7"))


def test_a_name_that_can_be_shown_hides_the_username() -> None:
    assert draw_table(seated(scene(), 0, username="sara_k")) == draw_table(scene())


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_crowded_table_is_under_40_kb(players: int) -> None:
    words = "محمدرضا Wg&8 شجریان پژوهش QB@ قشنگ " * 3
    table = scene(
        players, trump_text=words, caption=words, pile=words, tricks_label=words, points_label=words
    )
    table = replace(table, sides=(Side("۱۲۳", "888"),) * len(table.sides))
    for seat, card in enumerate(["QC", "??", "TH", "8S"][:players]):
        table = seated(
            table, seat, name=words[seat:][:32], card=card, winning=True, hakem=True, computer=True
        )
    assert len(draw_table(table)) < 40_000


def test_threads_draw_what_one_thread_draws() -> None:
    tables = [seated(scene(), n % 4, name=f"بازیکن {n}", card="9D") for n in range(24)]
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(draw_table, tables))
    line.cache_clear()
    _packed.cache_clear()
    assert together == [draw_table(table) for table in tables]


def test_describing_a_scene_loads_no_drawing_library() -> None:
    check = "import sys, bot.art.scene; assert not {'PIL', 'resvg_py'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", check], check=True)
