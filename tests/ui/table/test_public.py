"""Beside its picture a table says only what someone may have to act on. The alt text has the rest."""

from dataclasses import replace

import pytest

from bot.engine.presets import PRESETS, make_rules
from bot.table.clocks import Due
from bot.table.model import Ending, Presence, Tenure, Vote
from bot.table.snapshot import Claimed
from bot.table.state import TableState
from bot.ui.kit.pen import spell
from bot.ui.kit.table_name import table_name
from bot.ui.table import public, result
from tests.cogs.club import INVISIBLE, walk
from tests.cogs.history.test_replay import written
from tests.games import random_match
from tests.table.building import altered
from tests.ui.table.test_results import LATE, PEN, state_of
from tests.ui.test_screens import GAMES, PENS, table_for, text_of


def moment(when, rules=PRESETS["hokm"], **changes):
    match = next(
        match
        for seed in range(20)
        for match in random_match(rules, seed)
        if match.hands and match.turn is not None and when(match.view(None))
    )
    return state_of(match, ending=None, winner=None, **changes).snapshot({Due.TIMEOUT: 2e9})


def alt_text(snapshot, pen=PEN):
    parts = walk(public.table_screen(pen, snapshot, pictured=True).parts)
    (gallery,) = (part for part in parts if part["type"] == 12)
    return gallery["items"][0]["description"]


MID_TRICK = moment(lambda view: len(view.tricks) == 2 and len(view.trick) == 3)


def seated(seat, **changes):
    return replace(MID_TRICK, table=MID_TRICK.table.with_seat(seat, **changes))


def test_a_pictured_table_has_one_line_and_its_name():
    turn, foot = text_of(public.table_screen(PEN, MID_TRICK, pictured=True)).split("\n")
    assert f"{MID_TRICK.table.seats[MID_TRICK.turn].person.name} to play" in turn
    assert "<t:2000000000:R>" in turn
    assert foot.endswith(table_name(PEN, MID_TRICK.table).replace("\u00a0", " "))


@pytest.mark.parametrize("pictured", [True, False])
@pytest.mark.parametrize(
    ("snapshot", "said"),
    [
        (replace(MID_TRICK, table=replace(MID_TRICK.table, asks=(Tenure(LATE, 0),))), "Late asks to play"),
        (replace(MID_TRICK, table=altered(MID_TRICK.table, votes=(Vote(0, Ending.CONCEDED),))), "to concede"),
        (seated(1, presence=Presence.COVERED), "away"),
        (seated(1, presence=Presence.LEFT), "has left"),
        (seated(1, missed="AS"), "ran out of time"),
        (moment(lambda view: view.outcomes), "won the hand"),
        (moment(lambda view: view.reveal, PRESETS["hidden-rung"]), "revealed"),
        (replace(moment(lambda view: view.outcomes), claimed=Claimed(1, ("AS",))), written("AS")),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_the_picture_cannot_show_is_said_in_either_form(snapshot, said, pictured):
    assert said in text_of(public.table_screen(PEN, snapshot, pictured=pictured))


def test_a_result_shows_the_cards_of_the_claim_that_ended_the_match():
    snapshot = replace(state_of().snapshot({}), claimed=Claimed(1, ("AS", "KS")))
    assert f"{written('AS')} {written('KS')}" in text_of(result.result_screen(PEN, snapshot))


def test_the_alt_text_has_every_card_and_name_in_plain_words():
    view, alt = MID_TRICK.view(None), INVISIBLE.sub("", alt_text(MID_TRICK, PENS[1]))
    cards = [spell(PEN.t, play.card) for play in (*view.trick, *view.tricks[-1].plays)]
    assert all(word in alt for word in (*cards, "Trump", "Ali", "Sara", "Reza", "Mina", "point", "Dealer"))
    assert not {*"*`<\\#"} & {*alt}


@pytest.mark.parametrize("pen", PENS[::2], ids=lambda pen: pen.t.code)
@pytest.mark.parametrize("rules", [make_rules({"preset": "double-sar"}), GAMES[-2]], ids=["pile", "three"])
def test_the_alt_text_is_whole_even_with_the_longest_names(pen, rules):
    table = altered(table_for(rules), started_at=0)
    for match in random_match(rules, 3, hands=1):
        if match.turn is not None:
            assert len(alt_text(TableState(table, "", match).snapshot({}), pen)) < 1024
