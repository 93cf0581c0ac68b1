"""Results, history and boards say what happened, and to whom."""

import json
import re
from dataclasses import replace

import pytest

from bot.cogs.history import pages
from bot.cogs.play.pages import table_lists
from bot.cogs.stats.pages import leaderboard
from bot.cogs.stats.pages.choice import LeaderboardChoice
from bot.engine import record
from bot.engine.presets import make_rules
from bot.locales.voice import voice
from bot.storage.matches.directory import Listed
from bot.storage.stats.leaderboards import LeaderboardLine, LeaderboardPage, Measure, Profile
from bot.table.model import Ending, Person, Presence, Seat, Tenure
from bot.table.play.holders import last_steps, longest_streak
from bot.table.results.figures import Verdict
from bot.table.results.past import past_match
from bot.table.state import TableState
from bot.ui.kit import words
from bot.ui.kit.components import GOLD
from bot.ui.kit.pen import Pen
from bot.ui.kit.table_name import table_name
from bot.ui.table import public, result
from bot.ui.table.lobby import public_lobby
from bot.ui.table.scene import scene
from tests.games import random_match
from tests.spoken import every_language
from tests.table.building import altered
from tests.ui.test_screens import GAMES, fits, table_for, text_of

PEN, PERSIAN = Pen(voice()), Pen(voice("fa"))
ALI, SARA, REZA, MINA, LATE = PEOPLE = [
    Person(number, name) for number, name in enumerate(("Ali", "Sara", "Reza", "Mina", "Late"), 1)
]
NOTHING = Profile(None, 0, [], {}, [])


_MATCHES = ([*random_match(make_rules({"target": 4}), seed)][-1] for seed in range(500))
MATCH = next(one for one in _MATCHES if one.winner == 1 and one.score[0] and any(h.kot for h in one.outcomes))


def state_of(match=MATCH, **changes):
    people = PEOPLE[: match.rules.players]
    table = altered(
        table_for(match.rules),
        opener=ALI,
        seats=tuple(map(Seat, people)),
        tenures=tuple(Tenure(person, seat) for seat, person in enumerate(people)),
        started_at=0,
        ended_at=1,
        ending=Ending.PLAYED,
        winner=match.winner,
    )
    return TableState(altered(table, **changes), "f" * 64, match, "p" * match.step)


def joined(state, seat, step, person=LATE):
    table = state.table.put(seat, Seat(person))
    return state._replace(table=replace(table, tenures=(*table.tenures, Tenure(person, seat, step, True))))


def result_of(state, pen=PEN):
    return text_of(result.result_screen(pen, state.snapshot({})))


def listed(state, reader, pen=PEN):
    return text_of(pages.match_list(pen, [past_match(state)], reader.id, 0, 1))


def test_a_scoresheet_ends_with_its_headings_score_and_says_whose_figure_is_whose():
    blue, orange = MATCH.score
    text = result_of(state_of())
    assert f"Sara & Mina won the match {orange}–{blue}" in text
    assert re.findall(r"\*\*(\d+–\d+)\*\*", text)[-1] == f"{orange}–{blue}"
    assert re.search(
        rf"🟧 \*\*{orange}\*\* points · Sara & Mina\n🔵 \*\*{blue}\*\* .* Ali & Reza\n.*🟧–🔵", text
    )
    for mark, first, second in re.findall(r"(🟧|🔵) (\d+)–(\d+)", text):
        assert (int(first) > int(second)) == (mark == "🟧")


def test_history_puts_the_readers_side_first_and_gives_the_tables_name():
    (blue, orange), state = MATCH.score, state_of()
    assert re.search(rf"Lost {blue}–{orange}.*\n-# 🔵.*Ali", listed(state, ALI))
    assert re.search(rf"Won {orange}–{blue}.*\n-# 🟧.*Sara", listed(state, SARA))
    for text in (listed(state, ALI), text_of(pages.hand_screen(PEN, past_match(state), 0, 0))):
        assert text_of(PEN.say(table_name(PEN, state.table))) in text


@pytest.mark.parametrize(
    ("ending", "by", "said"), [(Ending.CONCEDED, SARA, "Sara conceded"), (Ending.FORFEITED, ALI, "Ali took")]
)
def test_a_match_that_was_given_up_has_a_cause_in_place_of_a_score(ending, by, said):
    state = state_of(ending=ending, ended_by=by, winner=0)
    for reader, verdict in ((ALI, "**Won**"), (SARA, "**Lost**")):
        assert verdict in listed(state, reader)
        assert said in listed(state, reader)


def test_both_of_two_level_opponents_have_won():
    match = next(match for match in random_match(make_rules({"players": 3}), 1) if match.hands)
    state = state_of(match, ending=Ending.CONCEDED, ended_by=ALI, winner=1, level_with_winner=2)
    assert ["**Won**" in listed(state, reader) for reader in (ALI, SARA, REZA)] == [False, True, True]


@pytest.mark.parametrize(("rated", "verdict"), [(True, "Abandoned"), (False, "No result")])
def test_history_owns_up_to_a_loss_by_expiry(rated, verdict):
    state = state_of(ending=Ending.EXPIRED, winner=None, rated=rated)
    state = state._replace(table=state.table.with_seat(0, presence=Presence.LEFT))
    assert verdict in listed(state, ALI)
    assert "No result" in listed(state, SARA)


def test_a_void_result_keeps_no_trophy_rating_or_record():
    state = state_of()._replace(verdict=Verdict({ALI.id: (1500, 1450), REZA.id: (1500, 1500)}, SARA.id))
    assert [result_of(state).count(mark) for mark in "🏆📈🎉"] == [1, 1, 1]
    void = state._replace(void=True)
    assert not {*"🏆📈🎉👑"} & {*result_of(void), *text_of(public.table_screen(PEN, void.snapshot({})))}
    assert result.result_screen(PEN, void.snapshot({})).parts[0]["accent_color"] != GOLD
    assert "**Void**" in listed(void, SARA)


def test_someone_who_left_is_not_hailed_for_a_record():
    state = state_of()._replace(verdict=Verdict({}, SARA.id))
    left = state._replace(table=state.table.with_seat(state.table.seat_of(SARA.id), presence=Presence.LEFT))
    assert ("🎉" in result_of(state), "🎉" in result_of(left)) == (True, False)


def test_a_latecomer_has_no_credit_for_a_streak_or_a_kot_from_before():
    before = result_of(state_of())
    for seat in range(4):
        text = result_of(joined(state_of(), seat, MATCH.step))
        assert re.findall("^[👑💥].*", text, re.MULTILINE) == re.findall("^[👑💥].*", before, re.MULTILINE)
        assert f"Late (after {PEOPLE[seat].name})" in text


def test_a_streak_ends_when_its_seat_changes_hands():
    won = MATCH.outcomes[0]._replace(hakem=0, winner=0)
    table = joined(state_of(), 0, 25).table
    assert longest_streak(table, [won] * 5, [10, 20, 30, 40, 50]) == (3, 0, LATE)
    assert longest_streak(table, [won] * 3, [10, 20, 30]) == (2, 0, ALI)


def test_history_names_whoever_played_each_card():
    second_trick = last_steps(MATCH)[0] + 1 + 1 + 4  # after the call, and one trick
    state = joined(state_of(), 2, second_trick)
    state = state._replace(movers="p" * (second_trick - 4) + "vvvv" + "p" * MATCH.step)
    first, covered, then = (
        text_of(pages.hand_screen(PEN, past_match(state), *at)) for at in ((0, 99), (1, 0), (1, 1))
    )
    assert ["Reza" in text for text in (first, covered, then)] == [True, True, False]
    assert ["Late" in text for text in (first, covered, then)] == [False, False, True]
    assert ["🤖" in text for text in (first, covered, then)] == [False, True, False]
    assert "Ali & Late (after Reza)" in listed(state, REZA)


@pytest.mark.parametrize("rules", GAMES, ids=lambda rules: f"{rules.preset}-{rules.players}")
def test_each_card_of_history_is_traced_to_its_own_move(rules):
    *_, match = random_match(rules, 3, hands=3)
    past = past_match(state_of(match))
    moves = [pair for hand in match.hands for pair in zip(hand.movers, hand.moves, strict=True)]
    assert past.hands
    for hand, steps in zip(past.hands, past.card_steps, strict=True):
        played = [(play.seat, play.card) for trick in hand.tricks for play in trick.plays]
        assert [moves[step] for step in steps] == played


def test_an_export_names_who_began_and_who_joined_when():
    state = joined(state_of(), 2, 60)
    exported = json.loads(json.dumps(state.export(finished_only=True)))
    assert exported["players"] == ["Ali", "Sara", "Reza", "Mina"]
    assert exported["joined"] == [{"name": "Late", "seat": 2, "step": 60}]
    assert (exported["format"], record.replay(exported)) == (1, MATCH)


@every_language
def test_however_often_seats_changed_hands_the_reader_is_named_and_the_list_fits(code):
    pen = Pen(voice(code))
    state = state_of(ending=Ending.CONCEDED, ended_by=Person(99, "*" * 32))
    for number in range(24):
        state = joined(state, number % 4, number, Person(100 + number, "*" * 31 + chr(65 + number)))
    reader = state.table.tenures[16].person
    fits(pages.match_list(pen, [past_match(state)] * pages.PAGE, reader.id, 0, 99))
    fits(result.result_screen(pen, state.snapshot({})))
    assert f"#{reader.id % 100}" in listed(state, reader, pen)


def test_a_board_gives_no_medal_for_nothing():
    lines = [LeaderboardLine(1, 1, "Ali", 1, 1, False), LeaderboardLine(2, 2, "Sara", 0, 1, False)]
    text = text_of(
        leaderboard.leaderboard_screen(
            PEN,
            LeaderboardChoice(Measure.KOTS, False),
            LeaderboardPage(lines, 2),
            ALI,
            NOTHING,
        )
    )
    assert [medal in text for medal in words.MEDALS.values()] == [True, False, False]


def test_a_persian_score_cannot_break_at_its_dash():
    assert re.fullmatch("۴\u2060\u200f–\u200f\u2060۱", words.tally(PERSIAN.t, (4, 1)))


def test_no_raised_dot_is_left_in_persian_where_it_reads_as_a_zero():
    state = state_of()
    playing = state_of(next(match for match in random_match(MATCH.rules, 1) if match.step), ending=None)
    waiting = state_of(ending=None, started_at=None).snapshot({})
    for shown in (
        leaderboard.leaderboard_screen(
            PERSIAN,
            LeaderboardChoice(Measure.WINS, False),
            LeaderboardPage([], 0),
            ALI,
            NOTHING,
        ),
        table_lists.table_picker(
            PERSIAN, [Listed(playing.table, ALI.id, 9000), Listed(waiting.table)], "end", ALI.id, 0
        ),
        pages.match_list(PERSIAN, [past_match(state)], ALI.id, 0, 1),
        pages.hand_screen(PERSIAN, past_match(state), 0, 0),
        public_lobby.lobby(PERSIAN, waiting),
        public_lobby.panel(PERSIAN, waiting),
        public.table_screen(PERSIAN, playing.snapshot({}), pictured=True),
        scene(PERSIAN, playing.snapshot({})),
    ):
        assert "·" not in repr(shown)
    assert " · " in words.dotted("2 tricks", PEN.name(Person(1, "علی")))
