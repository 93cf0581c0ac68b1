"""Where talk stands in a view, and that it always fits."""

from dataclasses import replace

from bot.engine.match import Match
from bot.engine.presets import PRESETS
from bot.engine.terms import Deal
from bot.storage.people.preferences import Preferences
from bot.table.model import Tenure
from bot.table.phrases import Phrase, Said
from bot.table.remarks import remark
from bot.table.state import TableState
from bot.ui.kit.components import Screen, divider
from bot.ui.table import talk
from bot.ui.table.private import private_view
from bot.ui.table.public import table_screen
from bot.ui.table.viewer import Viewer
from tests.cogs.club import walk
from tests.games import random_match
from tests.table.building import altered
from tests.table.test_talk import dealt, with_computers
from tests.ui.test_screens import GAMES, PENS, PEOPLE, every_pen, fits, table_for, text_of

PEN = PENS[0]


def ways_to_speak(screen):
    return [part["type"] for part in walk(screen.parts) if ":say" in part.get("custom_id", "")]


@every_pen
def test_the_fullest_view_still_offers_the_phrases_and_has_room_for_a_picture(pen):
    rules = GAMES[-2]
    six_rows = (*(f"{rank}S" for rank in "AKQJT987654"), "2H", "3H", "2D", "3D", "3C", "4C")
    rest = tuple(card for card in rules.deck if card not in six_rows)
    match = Match(rules, 0).deal(Deal((six_rows, rest[:17], rest[17:]))).play("trump:S")
    table = altered(table_for(rules), started_at=0, asks=(Tenure(PEOPLE[4], 0),))
    table = replace(table, seats=tuple(replace(one, said=Said(Phrase.GOOD_GAME)) for one in table.seats))
    snapshot = TableState(table, "", match).snapshot({})
    screen = private_view(pen, snapshot, Viewer(PEOPLE[0].id, choosing_phrase=True))
    fits(Screen([divider(), *screen.parts]))
    assert ways_to_speak(screen) == [3]


def test_buttons_give_way_to_a_menu_as_room_runs_out():
    state, viewer = dealt(), Viewer(PEOPLE[0].id, choosing_phrase=True)
    snapshot = state._replace(table=state.table.with_seat(1, said=Said(Phrase.THANKS))).snapshot({})
    for used in range(40):
        screen = talk.with_talk(PEN, snapshot, viewer, Screen([divider()] * used))
        assert len(list(walk(screen.parts))) < 40
        assert ways_to_speak(screen) == ([2] * 6 if used <= 29 else [3] if used <= 37 else [])


def test_a_computers_line_has_its_face_and_its_mark_for_every_reader_who_has_not_muted():
    table = with_computers(PRESETS["hokm"])
    matches = (one for seed in range(9) for one in random_match(table.rules, seed) if one.turn is not None)
    match = next(one for one in matches if remark(table, one.view(None)))
    snapshot, user = TableState(table, "", match).snapshot({}), PEOPLE[0].id
    seat, occasion = remark(table, match.view(None))
    line = f"{'🐼🦊🦁🐰'[seat]} **{table.start.cast.names[seat]} 🤖**: {talk.REMARKS[seat][occasion]}"
    assert f"{line}\n## 💥" in text_of(private_view(PEN, snapshot, Viewer(user)))
    for pictured in (False, True):
        assert line in text_of(table_screen(PEN, snapshot, pictured=pictured))
    muted = private_view(PEN, snapshot, Viewer(user, preferences=Preferences(muted=True)))
    assert talk.REMARKS[seat][occasion] not in text_of(muted)
