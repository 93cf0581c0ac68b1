"""Every screen of a tournament fits Discord, whatever its size and its names."""

import random
from dataclasses import replace
from io import BytesIO

import pytest
from PIL import Image

from bot.cogs.tournaments.pages import drawings, entering, lists, notices, panel, public_message
from bot.events.format_rules import Seeding
from bot.events.model import Entrant, Format, Stage
from bot.events.tournaments import organising
from bot.locales.voice import LANGUAGES, voice
from bot.table.model import Person
from bot.ui.events.display import foot
from bot.ui.events.wording import Wording
from bot.ui.kit.pen import Pen
from tests.cogs.club import walk
from tests.events import field

PEN, FIRST = Pen(voice("fa")), 10**19


def entered(kind, size):
    people = [Person(FIRST + n, "*_" * 16) for n in range(2 * size)]
    entrants = tuple(Entrant(n + 1, tuple(people[2 * n : 2 * n + 2])) for n in range(size))
    return field.opened(kind, choices={}, entrants=entrants, name="*" * 40)


def begun(event):
    return field.advanced(organising.start(event, 0, Seeding({}, random.Random(0).shuffle)))


def assert_fits(screen):
    parts = list(walk(screen.parts))
    custom_ids = [part["custom_id"] for part in parts if "custom_id" in part]
    assert len(parts) <= 38, "a picture and the foot are still to come"
    assert sum(len(part.get("content", "")) for part in parts) <= 4000 - len(
        foot(PEN, field.opened(Format.SWISS), 1e9)["content"]
    )
    assert len(screen.content) <= 2000
    assert len(custom_ids) == len({*custom_ids})
    assert all(0 < len(part["options"]) <= 25 for part in parts if "options" in part)


@pytest.mark.parametrize(
    ("kind", "size"), [(Format.KNOCKOUT, 2), (Format.KNOCKOUT, 256), (Format.LEAGUE, 255)]
)
@pytest.mark.parametrize("code", LANGUAGES)
def test_every_screen_fits_in_a_message(kind, size, code):
    pen = Pen(voice(code))
    entering_, started = entered(kind, size), begun(entered(kind, size))
    later = field.advanced(field.decided(started, random.Random(1), 0.1))
    for event in (entering_, replace(entering_, stage=Stage.CHECKING_IN, starts_at=9), started, later):
        w = Wording(pen, event)
        for screen in (
            public_message.public_screen(pen, event),
            *(words(pen) for words in notices.due(event, 0).values()),
            *(lists.page(w, lists.ListPosition(number, page))[0] for number in (0, 1) for page in (1, 99)),
            entering.no_table(w, FIRST),
            panel.panel(w),
            panel.whom(w, panel.Purpose.WITHDRAW, 1),
            panel.results(w, 0, 1),
        ):
            assert_fits(screen)


def test_a_round_mentions_each_player_once_in_pieces_that_a_result_does_not_shift():
    def called(event):
        return {key: words(PEN).ping for key, words in notices.due(event, 0).items() if key[0] == "round-1"}

    event = begun(entered(Format.KNOCKOUT, 256))
    before, after = called(event), called(organising.rule(event, 0, field.BOSS, 1, None))
    assert sorted(user for piece in before.values() for user in piece) == list(range(FIRST, FIRST + 512))
    assert all(len(before[key]) <= 100 and {*after[key]} <= {*before[key]} for key in before)


def test_a_list_opens_at_the_reader_s_own_page():
    event = begun(entered(Format.KNOCKOUT, 100))
    last = event.by_id[event.fixtures[-1].sides[0]].players[0]
    w = Wording(Pen(voice()), event)
    assert w.name(last) in str(
        lists.page(w, lists.own_spot(event, last.id))[0].parts[0]["components"][1]["content"]
    )


@pytest.mark.parametrize("size", [2, 3, 12, 256])
def test_a_bracket_stays_a_phone_s_size_and_ends_in_one_gold_line(size):
    for event in field.rounds(field.begun(Format.KNOCKOUT, size), 1):
        bracket = drawings.bracket(Wording(PEN, event), event.round)
        lines = [line for ties in bracket.rounds for tie in ties for line in tie]
        assert len(lines) <= 28
        assert sum(line.champion for line in lines) == event.over
    assert Image.open(BytesIO(drawings.of_tournament(PEN, event).draw())).width == 720


def test_a_bracket_names_its_byes_and_leaves_blank_what_is_not_yet_known():
    first, final = drawings.bracket(Wording(Pen(voice()), field.begun(Format.KNOCKOUT, 3)), 1).rounds
    assert [line.names for line in (*first[0], *final[0])] == [("P1",), ("Bye",), ("P1",), ()]


def test_a_bracket_and_standings_show_the_username_of_a_name_that_the_font_lacks():
    people = (
        Person(1, "முருகன்", "murugan"),
        Person(2, "முருகன்", "m.k"),
        Person(3, "प्रिया", "p"),
        Person(4, "李"),
    )
    entrants = (Entrant(1, people[:2]), Entrant(2, people[2:]))
    w = Wording(Pen(voice()), begun(field.opened(Format.KNOCKOUT, choices={}, entrants=entrants)))
    ((final,),) = drawings.bracket(w, 1).rounds
    w = Wording(Pen(voice()), begun(field.opened(Format.LEAGUE, choices={}, entrants=entrants)))
    (ladder,) = drawings.of_standings(w).draw.args
    for lines in (final, ladder.rungs):
        assert {line.names for line in lines} == {("murugan", "m.k"), ("प्रिया", "Player")}


@pytest.mark.parametrize(("code", "joint"), [("en", "&"), ("fa", "و")])
def test_a_picture_joins_partners_as_the_text_does(code, joint):
    w = Wording(Pen(voice(code)), begun(entered(Format.KNOCKOUT, 2)))
    assert drawings.bracket(w, 1).joint == joint
