"""Nobody is shown as someone else."""

import pytest

from bot.art.glyphs import readable_name
from bot.art.tabletop import plate_names
from bot.cogs.stats.pages import leaderboard
from bot.cogs.stats.pages.choice import LeaderboardChoice
from bot.engine.presets import make_rules
from bot.locales.voice import LANGUAGES, voice
from bot.storage.stats.leaderboards import LeaderboardLine, LeaderboardPage, Measure, Profile
from bot.table.model import Person, Seat, Tenure
from bot.table.names import SHORT_NAME, renamed
from bot.table.state import TableState
from bot.ui.kit import words
from bot.ui.kit.pen import Pen
from bot.ui.table.scene import scene
from tests.games import random_match
from tests.table.building import altered
from tests.ui.test_screens import table_for, text_of

PEN, RULES = Pen(voice()), make_rules({})
MATCH = next(match for match in random_match(RULES, 1) if match.turn is not None)
LONG = "Mohammad Hossein"


def state_of(*names, ids=(1011, 1022, 1033, 1044)):
    """Computers have the seats that are left."""
    people = [Person(*one) for one in zip(ids, names, strict=False)]
    seats = (*map(Seat, people), *[Seat()] * (4 - len(people)))
    tenures = tuple(Tenure(person, seat) for seat, person in enumerate(people))
    table = altered(table_for(RULES), opener=people[0], seats=seats, tenures=tenures, started_at=0)
    return TableState(table, "", MATCH)


def called(state, pen=PEN):
    table = state.snapshot({}).table
    return [
        words.plain_player(pen, table, seat).strip("\u2068\u2069").replace("\u00a0", " ") for seat in range(4)
    ]


@pytest.mark.parametrize(
    ("names", "shown"),
    [
        (("Ali", "Sara"), ["Ali", "Sara"]),
        (("Ali", "Ali", "Sara"), ["Ali #11", "Ali #22", "Sara"]),
        ((f"{LONG} Aaa", f"{LONG} Bbb"), ["Mohammad Ho… Aaa", "Mohammad Ho… Bbb"]),
        ((f"{LONG} Aaa", f"{LONG} Aaa"), ["Mohammad Ho… #11", "Mohammad Ho… #22"]),
        (
            ("Ali", "A\u200bli\u202e", "ALI 🌙", "\u0410Ii"),
            ["Ali #11", "Ali #22", "ALI 🌙 #33", "\u0410Ii #44"],
        ),
        (("علی", "علي"), ["علی #11", "علي #22"]),
        (("\u200b", "Player"), ["Player #11", "Player #22"]),
        (("Ali", "Ali", "Ali #11"), ["Ali #11", "Ali #22", "Ali #11 #33"]),
        (("Rostam 🤖", "تهمینه"), ["Rostam 🤖 #11", "تهمینه #22"]),
        (("Kaveh",), ["Kaveh"]),  # that computer's seat is his
        (("🌙", "⭐"), ["🌙", "⭐"]),
    ],
)
def test_names_that_look_alike_are_told_apart_and_no_others(names, shown):
    assert called(state_of(*names))[: len(names)] == shown


@pytest.mark.parametrize("code", LANGUAGES)
@pytest.mark.parametrize(
    "names",
    [
        ("Ali",) * 4,
        (f"{LONG} Aaa", f"{LONG} Bbb", f"{LONG}a", "Rostam"),
        ("W" * 14 + "a", "W" * 14 + "b", "Ali 李", "Ali 王"),
        ("Rostam李", "رستم"),
        ("", "", "بازیکن"),
    ],
)
def test_every_seat_reads_differently_in_text_and_in_the_picture(names, code):
    pen, state = Pen(voice(code)), state_of(*names)
    assert len(set(called(state, pen))) == 4
    assert max(map(len, called(state, pen))) <= SHORT_NAME
    plates = plate_names(scene(pen, state.snapshot({})).chairs)
    assert len(set(map(readable_name, plates))) == 4


def test_a_plate_keeps_the_tag_that_the_text_shows():
    shown = scene(PEN, state_of(f"{LONG} Aaa", f"{LONG} Bbb", "W" * 20, "W" * 20).snapshot({}))
    assert [name.split()[-1] for name in plate_names(shown.chairs)] == ["Aaa", "Bbb", "#33", "#44"]


def test_names_that_differ_in_their_vowel_signs_need_no_tag():
    assert called(state_of("राम", "रमा", "रीमा"))[:3] == ["राम", "रमा", "रीमा"]


@pytest.mark.parametrize(("open_since", "plate"), [(None, "bruce"), (1, "Seat 2")])
def test_a_picture_shows_a_guests_username_but_not_a_strangers(open_since, plate):
    state = state_of("李", "李")
    table = renamed(state.table, {1011: Person(1011, "李", "lee"), 1022: Person(1022, "李", "bruce")})
    table = altered(table.with_seat(1, guest_from=5), open_since=open_since)
    first, second, *_ = plate_names(scene(PEN, state._replace(table=table).snapshot({})).chairs)
    assert first == "lee"
    assert second.partition(" #")[0] == plate


def test_a_tag_grows_until_it_differs():
    assert called(state_of("Ali", "Ali", ids=(5111, 5211)))[:2] == ["Ali #111", "Ali #211"]


def test_a_board_gives_namesakes_the_tags_that_a_table_does():
    lines = [LeaderboardLine(1, 1022, "Ali", 2, 2, False), LeaderboardLine(2, 1011, "Ali", 1, 2, False)]
    asker, nothing = Person(1, "Sara"), Profile(None, 0, [], {}, [])
    text = text_of(
        leaderboard.leaderboard_screen(
            PEN,
            LeaderboardChoice(Measure.WINS, False),
            LeaderboardPage(lines, 2),
            asker,
            nothing,
        )
    )
    assert text.index(r"Ali \#22") < text.index(r"Ali \#11")


def test_a_new_name_reaches_every_place_where_a_table_names_someone():
    old = Person(1011, "Old")
    table = state_of("Old").table.with_seat(1, held_for=old)
    table = altered(table, ended_by=old, lineup=(old, None), asks=(Tenure(old, 2),))
    assert renamed(table, {old.id: Person(old.id, "New")}).to_json() == table.to_json().replace("Old", "New")
