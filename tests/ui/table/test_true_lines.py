"""A screen says only what is true of its reader, their table and their game."""

from dataclasses import replace

import pytest

from bot.cogs.learn.pages import rulebook
from bot.engine.presets import PRESETS
from bot.events.model import Decision, FixtureResult
from bot.locales.voice import LANGUAGES, voice
from bot.storage.people.preferences import Preferences
from bot.table.model import Ending, Mover
from bot.table.place import Place
from bot.table.play import cover, endings, moves
from bot.table.setup import Clock
from bot.table.slow import pause
from bot.table.state import TableState
from bot.ui.events import board_view
from bot.ui.kit import words
from bot.ui.kit.pen import Pen
from bot.ui.table import ending_words
from bot.ui.table.hand.more import more_screen
from bot.ui.table.public import table_screen
from bot.ui.table.slow import paused
from bot.ui.table.viewer import Viewer
from tests.cogs.club import INVISIBLE
from tests.cogs.duplicate.test_pages import crowd
from tests.table.building import altered
from tests.ui import test_terms
from tests.ui.table.test_heading import PEN, played
from tests.ui.table.test_slow_screens import (
    ALI,
    DAY,
    MINA,
    PEOPLE,
    REZA,
    SARA,
    changed,
    lit,
    on_pause,
    shot,
    state_of,
    view,
)
from tests.ui.test_screens import text_of


def run_out():
    """Sara has not come back from the pause, and it is Ali's turn."""
    return changed(on_pause(ALI, REZA, MINA), pause.run_out, 14 * DAY)


def back_late():
    return changed(run_out(), cover.come_back, 15 * DAY, SARA)


def all_that_is_said(state):
    public = (table_screen(PEN, shot(state), pictured=pictured) for pictured in (False, True))
    return "\n".join(map(text_of, (*public, *(view(state, person) for person in PEOPLE))))


def moved(state, mover):
    return moves.make(state, 15 * DAY, state.match.legal[0], mover)[0]


def until_turn_of(state, person):
    while state.mover != person.id:
        state = moved(state, Mover.PERSON)
    return state


def opponents_left():
    state = state_of(played("hokm", "trump:S"))
    return changed(changed(state, cover.leave, 0, SARA), cover.leave, 0, MINA)


@pytest.mark.parametrize("reached", [run_out, back_late, opponents_left])
def test_a_player_who_may_take_the_win_is_told_when_the_table_closes_and_not_that_all_are_away(reached):
    state = reached()
    assert "everyone is away" not in all_that_is_said(state)
    own = view(state, ALI)
    assert "takewin" in lit(own)
    assert "Unless you act, the table closes <t:" in text_of(own)
    assert "24 hours" not in text_of(own)


def test_when_all_are_away_each_is_told_so_and_has_the_button():
    state = changed(changed(opponents_left(), cover.leave, 0, ALI), cover.leave, 0, REZA)
    for person in PEOPLE:
        own = view(state, person)
        assert "everyone is away. Press **I'm back**" in text_of(own)
        assert "I'm back" in [one["label"] for one in lit(own).values()]


def test_a_late_return_from_a_pause_is_never_called_two_missed_moves():
    state = back_late()
    assert "two moves" not in all_that_is_said(state)
    assert "You came back after the pause ended" in text_of(view(state, SARA))
    assert "Not back when the pause ended: Sara. You may take" in text_of(view(state, ALI))
    assert "back late" in text_of(table_screen(PEN, shot(state), pictured=True))
    ended = endings.end(state.table, 0, Ending.FORFEITED, winner=0, by=ALI)
    told = INVISIBLE.sub("", ending_words.given_up(PEN, ended))
    assert told == "Ali took the win. Not back when the pause ended: Sara."


def test_moves_missed_after_a_late_return_has_been_made_good_are_called_missed():
    state = moved(until_turn_of(back_late(), SARA), Mover.PERSON)
    for _ in range(2):
        state = moved(until_turn_of(state, SARA), Mover.CLOCK)
    assert "You missed two moves in a row" in text_of(view(state, SARA))
    assert "pause ended" not in all_that_is_said(state)


def test_each_overdue_opponent_is_named_for_their_own_reason():
    state = changed(back_late(), lambda table: table.with_seat(3, misses=2))
    assert "pause ended: Sara. Missed two moves in a row: Mina." in text_of(view(state, ALI))


@pytest.mark.parametrize("code", LANGUAGES)
def test_be_ranga_has_a_starter_and_no_trump_caller(code):
    pen, rules = Pen(voice(code)), PRESETS["be-ranga"]
    caller, starter = (words.terms(pen.t, one)["hakem"].lower() for one in (PRESETS["double-sar"], rules))
    said = "\n".join(map(text_of, (*test_terms.pages(pen, rules), *test_terms.played(pen, rules)))).lower()
    assert starter in said
    assert caller not in said


@pytest.mark.parametrize(
    ("table_in", "in_dm", "chosen", "label"),
    [
        (Place.in_server(1, 2), False, False, "DM me my hand"),
        (Place.shared_dm(2), False, False, "DM me my hand"),
        (Place.in_server(1, 2), True, False, "Always play here"),
        (Place.in_server(1, 2), True, True, "Play in the channel"),
        (Place.shared_dm(2), True, True, "Play in the chat"),
        (Place.bot_dm(2), True, False, None),
    ],
)
def test_the_button_that_moves_a_hand_fits_where_it_is_read(table_in, in_dm, chosen, label):
    state = changed(state_of(played("hokm", "trump:S")), lambda table: replace(table, place=table_in))
    more = lit(more_screen(PEN, shot(state), Viewer(ALI.id, in_dm, Preferences(in_dm=chosen))))
    assert (more.get("dm") or more.get("dm:again") or {}).get("label") == label


@pytest.mark.parametrize(
    ("points", "tricks", "said"),
    [
        ((1, 0), (7, 1), "Won 7–1"),
        ((2, 0), (7, 0), "Won 7–0 💥 kot, 2 points"),
        ((0, 3), (0, 7), "Lost 0–7 💥 hakem koti, 3 points"),
    ],
)
def test_a_board_names_a_kot_and_says_what_one_is(points, tricks, said):
    result, (event, reader) = FixtureResult(Decision.PLAYED, points=points, tricks=tricks), crowd(1)
    event = replace(event, fixtures=tuple(replace(one, result=result) for one in event.fixtures))
    text = text_of(board_view.page(PEN, event, 1, reader))
    assert text.splitlines()[0].endswith(said)
    assert ("A kot is the first seven tricks" in text) == ("💥" in said)


@pytest.mark.parametrize(
    ("made", "pauses"), [({}, True), ({"event": 1}, False), ({"event": 1, "board": 1}, False)]
)
def test_the_rule_book_speaks_of_pause_only_where_more_has_it(made, pauses):
    snapshot = shot(changed(state_of(played("hokm", "trump:S")), lambda table: replace(table, **made)))
    assert ("pause" in lit(more_screen(PEN, snapshot, Viewer(ALI.id)))) == pauses
    assert ("**Pause**" in text_of(rulebook.table_page(PEN, snapshot, "how", ALI.id))) == pauses


def test_the_usual_clock_is_not_promised_while_the_win_may_be_taken():
    state = back_late()
    for person in PEOPLE:
        state = changed(state, pause.come_back, 15 * DAY, person)
    assert pause.over(state.table, 15 * DAY) is None
    assert "until all tap" not in all_that_is_said(state)
    assert paused.after_showing_up(PEN, state.table, 15 * DAY) == "Daily clock while a side may take the win"


@pytest.mark.parametrize(
    ("clock", "in_dm", "here"),
    [(Clock.NORMAL, False, True), (Clock.DAILY, True, True), (Clock.DAILY, False, False)],
)
def test_cards_are_promised_only_in_a_view_that_will_last_until_start(clock, in_dm, here):
    lobby = TableState(altered(state_of(played("hokm", ""), clock).table, started_at=None), "")
    text = text_of(view(lobby, SARA, in_dm=in_dm))
    assert ("will appear here" in text, "`/hokm hand`" in text) == (here, not here)


@pytest.mark.parametrize("name", ["rules", "how"])
def test_the_rule_book_at_a_board_speaks_of_no_match(name):
    state = changed(state_of(played("hokm", "trump:S")), lambda table: replace(table, event=1, board=1))
    text = text_of(rulebook.table_page(PEN, shot(state), name, ALI.id))
    assert "A board is one hand" in text
    assert "wins the match" not in text
