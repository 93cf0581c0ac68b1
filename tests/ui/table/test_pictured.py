"""What the pictures of a view, a kot and a result show, and what the last view says."""

from dataclasses import replace

import pytest

from bot.art import pieces, seat_table
from bot.art.glyphs import showable
from bot.art.poster import SQUARE, draw_poster
from bot.art.scene import Poster, Scene
from bot.art.tabletop import forget_names
from bot.engine.presets import PRESETS
from bot.locales.voice import voice
from bot.storage.people.preferences import Preferences
from bot.table.model import Ending, Person, Seat
from bot.table.play.holders import last_steps, longest_streak
from bot.table.results.figures import Verdict
from bot.ui.kit.pen import Pen
from bot.ui.table import posters, result
from bot.ui.table.private import private_view, view_picture
from bot.ui.table.scene import scene
from bot.ui.table.viewer import Viewer
from tests.art.pictures import opened
from tests.cogs.club import walk
from tests.games import random_match
from tests.spoken import every_language
from tests.table.building import altered
from tests.ui.table.test_results import ALI, MATCH, PEN, SARA, state_of
from tests.ui.test_screens import text_of

IN_DM = Viewer(SARA.id, in_dm=True)


def in_play(match):
    return state_of(match, ending=None, winner=None).snapshot({})


def after_a_hand(*, kot):
    """The moment at which the next hand has been dealt, and then every move of it."""
    for seed in range(500):
        moments = [one for one in random_match(MATCH.rules, seed, 2) if one.turn is not None and one.outcomes]
        if moments and moments[0].outcomes[0].kot == kot:
            return moments
    raise AssertionError


def actions(screen):
    return [part["custom_id"].split(":")[3] for part in walk(screen.parts) if "custom_id" in part]


def test_a_hidden_trump_and_a_face_down_card_are_drawn_only_for_those_who_know_them():
    hidden = 0
    for match in random_match(PRESETS["hidden-rung"], 5, 1):
        for seat in range(4):
            view, shown = match.view(seat), scene(PEN, in_play(match), seat)
            if view.trick:
                cards = {(seat + n) % 4: chair.card for n, chair in enumerate(shown.chairs) if chair.card}
                assert cards == {play.seat: play.card for play in view.trick}
                assert (shown.trump, shown.chairs[0].name) == (view.trump, "You")
                hidden += view.trump is None
    assert hidden


def test_a_hands_last_trick_stays_on_the_table_until_trump_is_called():
    dealt, called, *_ = after_a_hand(kot=False)
    shown, last = scene(PEN, in_play(dealt)), dealt.view(None).previous
    assert {play.seat: play.card for play in last.tricks[-1].plays} == dict(
        enumerate(c.card for c in shown.chairs)
    )
    assert [chair.winning for chair in shown.chairs].index(True) == last.tricks[-1].winner
    assert [int(side.tricks) for side in shown.sides] == [*last.outcome.tricks]
    assert not any(chair.card for chair in scene(PEN, in_play(called)).chairs)


def test_a_kots_poster_takes_the_tables_place_until_the_next_card():
    moments = after_a_hand(kot=True)
    led = next(one for one in moments if one.view(None).trick)
    poster = view_picture(PEN, in_play(moments[0]), IN_DM)
    assert poster.score == "7 – 0"
    assert poster.winners == ("Ali & Reza", "Sara & Mina")[moments[0].outcomes[0].winner]
    assert opened(draw_poster(poster)).size == (seat_table.WIDTH, seat_table.HEIGHT)
    assert opened(draw_poster(poster, SQUARE)).size == (pieces.WIDTH, pieces.HEIGHT)
    assert isinstance(view_picture(PEN, in_play(led), IN_DM), Scene)
    assert isinstance(view_picture(PEN, in_play(after_a_hand(kot=False)[0]), IN_DM), Scene)


@pytest.mark.parametrize(
    ("chosen", "in_dm", "shown"), [(True, False, True), (False, True, False), (None, False, False)]
)
def test_anyone_can_turn_the_picture_on_or_off(chosen, in_dm, shown):
    viewer = Viewer(SARA.id, in_dm, Preferences(table_picture=chosen))
    assert bool(view_picture(PEN, in_play(after_a_hand(kot=False)[3]), viewer)) == shown


@every_language
def test_a_matchs_poster_has_its_kots_and_its_record_in_letters_that_the_font_has(code):
    run, _, holder = longest_streak(state_of().table, MATCH.outcomes, last_steps(MATCH))
    pen, state = Pen(voice(code)), state_of()._replace(verdict=Verdict({}, holder.id))
    poster = posters.match_poster(pen, state.snapshot({}))
    assert poster.kots
    assert holder.name in poster.record
    assert pen.t.number(run) in poster.record
    for line in (*posters.alt_text(poster).split("\n"), poster.footer):
        assert showable(line) == line
    assert opened(draw_poster(poster)).height > seat_table.HEIGHT


def test_a_void_result_has_no_poster_and_one_given_up_has_no_score():
    void = state_of()._replace(void=True).snapshot({})
    assert posters.match_poster(PEN, void) is view_picture(PEN, void, IN_DM) is None
    conceded = state_of(ending=Ending.CONCEDED, ended_by=SARA, winner=0)
    poster = posters.match_poster(PEN, conceded.snapshot({}))
    assert (poster.winners, poster.score) == ("Ali & Reza", "")


@pytest.mark.parametrize("strangers", [False, True])
def test_strangers_never_see_each_others_usernames(strangers):
    state = state_of()
    table = state.table.put(3, Seat(Person(4, "李小龙", "bruce")))
    snapshot = state._replace(table=altered(table, open_since=1 if strangers else None)).snapshot({})
    for shown in (posters.match_poster(PEN, snapshot), scene(PEN, snapshot, 0)):
        assert ("bruce" in repr(shown)) != strangers


def test_forgetting_empties_the_cache_of_posters():
    draw_poster(Poster("S", False, "Kot!", "Sara", "7 – 0", "against Ali", "Hokm"))
    forget_names()
    assert draw_poster.cache_info().currsize == 0


@pytest.mark.parametrize(
    ("viewer", "says_who_won", "has_result"),
    [
        (Viewer(SARA.id), False, False),
        (Viewer(SARA.id, other_language=True), True, False),
        (IN_DM, True, True),
    ],
    ids=["beside the result", "in another language", "alone"],
)
def test_the_last_view_shows_the_last_trick_and_the_result_only_if_none_follows(
    viewer, says_who_won, has_result
):
    snapshot = state_of(replayable=True).snapshot({})
    screen = private_view(PEN, snapshot, viewer)
    text = text_of(screen)
    assert {"rematch", "review", "replay"} <= {*actions(screen)}
    assert all(text_of(PEN.say(PEN.card(play.card))) in text for play in snapshot.view(None).tricks[-1].plays)
    assert "We won the hand" in text
    assert (text.count("won the match"), "streak" in text, "details" in actions(screen)) == (
        says_who_won,
        has_result,
        says_who_won,
    )


def test_check_the_deal_and_the_number_are_not_on_the_result_but_behind_details():
    snapshot = state_of().snapshot({})
    shown = result.result_screen(PEN, snapshot)
    assert "deal" not in actions(shown)
    assert str(snapshot.table.id) not in text_of(shown)
    assert "details" in actions(shown)
    assert actions(result.details_screen(PEN, snapshot, 0)) == ["deal"]


@pytest.mark.parametrize("ending", [Ending.PLAYED, Ending.FORFEITED])
def test_nothing_void_says_that_anyone_won(ending):
    state = state_of(ending=ending, ended_by=ALI)
    snapshot = replace(state.snapshot({}), void=True)
    for screen in (
        result.result_screen(PEN, snapshot),
        *(private_view(PEN, snapshot, one) for one in (Viewer(1), IN_DM)),
    ):
        assert "void" in text_of(screen)
        assert not any(word in text_of(screen) for word in ("won", "the win", "🏆"))
