"""What players see at a daily table, in a pause, and after one."""

from dataclasses import replace

import pytest

from bot.cogs.learn.pages import rulebook
from bot.engine.presets import PRESETS
from bot.storage.people.preferences import Preferences
from bot.table import clocks
from bot.table.model import Ending, Mover, Person, Presence, Respite, Seat, Tenure
from bot.table.play import cover, endings, moves
from bot.table.setup import Clock
from bot.table.slow import pause, queued_cards
from bot.table.slow.queued import Queued
from bot.table.state import TableState
from bot.ui.kit.components import Style
from bot.ui.table import ending_words
from bot.ui.table.hand.more import more_screen
from bot.ui.table.private import private_view
from bot.ui.table.public import table_screen
from bot.ui.table.slow import offers, paused
from bot.ui.table.viewer import Viewer
from tests.cogs.club import INVISIBLE, walk
from tests.games import random_match
from tests.table.building import altered
from tests.ui.table.test_heading import PEN, played
from tests.ui.test_screens import GAMES, every_pen, fits, table_for, text_of

DAY = 86_400
PEOPLE = ALI, SARA, REZA, MINA = [
    Person(n + 1, name) for n, name in enumerate(("Ali", "Sara", "Reza", "Mina"))
]


def state_of(match, clock=Clock.DAILY):
    people = PEOPLE[: match.rules.players]
    tenures = tuple(Tenure(one, seat) for seat, one in enumerate(people))
    table = replace(table_for(match.rules), seats=tuple(map(Seat, people)), opener=ALI, tenures=tenures)
    return TableState(altered(table, started_at=0, clock=clock, hints=False), "", match)


def shot(state):
    return state.snapshot(clocks.slow_agenda(state.table, state.match, 0, 1, lambda _: 0))


def view(state, person, **viewer):
    return private_view(PEN, shot(state), Viewer(person.id, **viewer))


def buttons(screen):
    return [part for part in walk(screen.parts) if part["type"] == 2]


def lit(screen):
    return {one["custom_id"].split(":", 3)[-1]: one for one in buttons(screen) if not one["disabled"]}


def changed(state, act, *arguments):
    return state._replace(table=act(state.table, *arguments))


def on_pause(*back):
    state = changed(state_of(played("hokm", "trump:S"), Clock.NORMAL), pause.begin, 0)
    for person in back:
        state = changed(state, pause.come_back, 1, person)
    return state


def mid_trick():
    """With a card led, and the seat after next holding both that suit and another."""
    for match in random_match(PRESETS["hokm"], 1, hands=1):
        if len(match.hands[-1].trick) == 1:
            later = match.view((match.turn + 1) % 4)
            if len({card[1] == later.led for card in later.hand}) == 2:
                return state_of(match), PEOPLE[later.seat], later
    raise AssertionError


@pytest.mark.parametrize("rules", GAMES, ids=lambda rules: f"{rules.preset}-{rules.players}")
def test_no_card_that_turns_out_legal_was_dark_for_queueing(rules):
    offered = {}
    for match in random_match(rules, 2, hands=1):
        if match.turn is None or len(match.hands) > 1:
            break
        own = match.view(match.turn)
        for held, possible in offered.pop(match.turn, []):
            assert held & {*own.legal} <= possible
        for seat in {*range(rules.players)} - {match.turn}:
            waiting = match.view(seat)
            offered.setdefault(seat, []).append(({*waiting.hand}, {*queued_cards.possible(waiting)}))


def test_waiting_cards_queue_in_the_places_where_they_will_play_and_those_that_cannot_follow_are_dark():
    state, person, later = mid_trick()
    waiting = view(state, person)
    their_turn = view(moves.make(state, 0, state.match.legal[0], Mover.PERSON)[0], person)
    follow = {card for card in later.hand if card[1] == later.led}
    assert lit(waiting).keys() - {"more", "hand", "talk"} == {f"queue:{card}" for card in follow}
    assert all(lit(waiting)[f"queue:{card}"]["style"] != lit(their_turn)[card]["style"] for card in follow)
    assert [one["label"] for one in buttons(waiting)] == [one["label"] for one in buttons(their_turn)]
    assert text_of(waiting).count("\n") == text_of(their_turn).count("\n")
    assert f"Move by <t:{DAY}:f>" in text_of(their_turn)
    live = state._replace(table=altered(state.table, clock=Clock.NORMAL))
    assert lit(view(live, person)).keys() == {"more", "talk"}


def test_a_queued_card_is_marked_for_its_player_alone():
    state, person, later = mid_trick()
    card = queued_cards.possible(later)[0]
    queued = moves.queue(state, person, card)
    assert lit(view(queued, person))[f"queue:{card}"]["style"] == Style.GREEN
    assert "**Queued:**" in text_of(view(queued, person))
    assert all(view(queued, other) == view(state, other) for other in PEOPLE if other != person)
    assert table_screen(PEN, shot(queued)) == table_screen(PEN, shot(state))
    their_turn, _ = moves.make(queued, 0, state.match.legal[0], Mover.PERSON)
    assert "### Playing your queued card" in text_of(view(their_turn, person))


def test_a_queued_card_that_cannot_follow_is_said_to_be_dropped_before_the_turn_and_on_it():
    state, person, later = mid_trick()
    renege = next(card for card in later.hand if card[1] != later.led)
    state = state._replace(queued=(Queued(later.seat, later.step - 1, renege),))
    their_turn, _ = moves.make(state, 0, state.match.legal[0], Mover.PERSON)
    assert all("is dropped" in text_of(view(one, person)) for one in (state, their_turn))
    assert "Your turn: follow" in text_of(view(their_turn, person))


def test_each_miss_says_what_it_cost_and_what_comes_next():
    once, _ = moves.make(state_of(played("hokm", "")), 0, "trump:S", Mover.CLOCK)
    assert "chose `♠` Spades. Miss the next one too" in text_of(view(once, ALI))
    assert "takewin" not in lit(view(once, SARA))
    twice, _ = moves.make(once, 0, "AS", Mover.CLOCK)
    assert "Until you make one, your opponents may take the win" in text_of(view(twice, ALI))
    assert "Until your partner plays again" in text_of(view(twice, REZA))
    assert "Missed two moves in a row: Ali. You may take" in text_of(view(twice, SARA))
    assert ["takewin" in lit(view(twice, one)) for one in PEOPLE] == [False, True] * 2
    ended = endings.end(twice.table, 0, Ending.FORFEITED, winner=1, by=SARA)
    assert (
        INVISIBLE.sub("", ending_words.given_up(PEN, ended))
        == "Sara took the win. Missed two moves in a row: Ali."
    )


def test_a_pause_is_put_even_to_someone_who_is_covered():
    state = state_of(played("hokm", "trump:S"), Clock.NORMAL)
    table = endings.vote(
        cover.step_away(state.table, 0, 1, Presence.COVERED),
        0,
        ALI,
        Respite.PAUSE,
        seconding=False,
        scored=False,
    )
    asked = private_view(PEN, state._replace(table=table).snapshot({}), Viewer(SARA.id))
    assert "Ali wants to pause the match" in text_of(asked)
    assert {"pause:agree", "playon"} <= lit(asked).keys()


def test_a_pause_shows_who_is_awaited_and_how_it_ends_and_lights_no_card():
    assert "If nobody is, there is no result" in text_of(view(on_pause(), ALI))
    state = on_pause(ALI, MINA)
    assert "Not back yet: you, Sara" in text_of(view(state, REZA))
    assert [lit(view(state, one)).keys() for one in (ALI, REZA)] == [
        {"more", "hand", "talk"},
        {"more", "back", "talk"},
    ]
    assert "pause" not in lit(more_screen(PEN, shot(state), Viewer(ALI.id)))
    for pictured in (False, True):
        public = table_screen(PEN, shot(state), pictured=pictured)
        assert f"Not back yet: Sara, Reza\n-# The pause ends <t:{14 * DAY}:R>" in text_of(public)
        assert "away" not in text_of(public)
        assert "back" in lit(public)


def test_a_pause_that_runs_out_names_who_stayed_away():
    state = changed(on_pause(ALI, REZA, MINA), pause.run_out, 14 * DAY)
    assert "Not back when the pause ended: Sara. You may take" in text_of(view(state, ALI))
    assert "While you are away, your opponents may take the win" in text_of(view(state, SARA))
    lapsed = changed(on_pause(), endings.end, 0, Ending.LAPSED)
    assert "No result: nobody came back" in text_of(view(lapsed, ALI))


def test_after_a_pause_the_view_says_how_the_usual_clock_returns():
    state = changed(on_pause(ALI, SARA, REZA), pause.come_back, DAY, MINA)
    assert "Daily clock until all tap **I'm here** together" in text_of(view(state, ALI))
    assert lit(view(state, SARA))["back"]["label"] == "I'm here"
    table = pause.come_back(state.table, DAY + 60, ALI)
    told = INVISIBLE.sub("", paused.after_showing_up(PEN, table, DAY + 60))
    assert f"Sara, Reza must tap **I'm here** by <t:{DAY + pause.TOGETHER}:t>" in told


@pytest.mark.parametrize(
    ("clock", "needed", "answer", "asked"),
    [
        (Clock.DAILY, True, None, True),
        (Clock.DAILY, True, False, False),
        (Clock.DAILY, True, True, False),
        (Clock.DAILY, False, None, False),
        (Clock.NORMAL, True, None, False),
    ],
)
def test_a_dm_is_asked_for_where_it_is_needed_until_there_is_an_answer(clock, needed, answer, asked):
    state = state_of(played("hokm", "trump:S"), clock)
    viewer = Viewer(SARA.id, preferences=Preferences(dm_alerts=answer), needs_dm=needed)
    lobby = TableState(altered(state.table, started_at=None), "")
    for one in (state, lobby):
        assert ("alerts:off" in lit(private_view(PEN, shot(one), viewer))) == asked
    assert bool(offers.in_lobby(PEN, shot(lobby), viewer)) == (clock is Clock.DAILY)


@pytest.mark.parametrize(
    ("clock", "said"), [(Clock.DAILY, {"24 hours"}), (Clock.FAST, {"time runs out"}), (Clock.OFF, set())]
)
def test_the_rule_book_tells_of_the_clock_in_force(clock, said):
    text = text_of(rulebook.page(PEN, PRESETS["hokm"], "how", str, clock))
    assert {one for one in ("24 hours", "time runs out") if one in text} == said


@every_pen
def test_the_fullest_slow_screens_fit(pen):
    viewer = Viewer(SARA.id, needs_dm=True, note="x" * 200)
    for match in list(random_match(GAMES[-2], 3, hands=1))[:-1:4]:
        state = changed(state_of(match, Clock.NORMAL), pause.begin, 0)
        for person in PEOPLE[:3]:
            state = changed(state, pause.come_back, 0, person)
            snapshot = shot(state)
            for screen in (private_view(pen, snapshot, viewer), more_screen(pen, snapshot, viewer)):
                fits(screen)
            fits(table_screen(pen, snapshot))
