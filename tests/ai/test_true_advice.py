"""A reason rests only on what the seats at that table really do."""

from random import Random

import pytest

from bot.ai import Level, Reason, advise, choose, why
from bot.ai.reading import Reading
from bot.ai.reasons import reason_for
from bot.engine.match import Match
from bot.engine.presets import PRESETS
from bot.locales.voice import voice
from bot.table.setup import Partner
from bot.ui.kit.pen import Pen
from bot.ui.table.hand import hint_words
from tests.ai.test_reasons import EASY_RULES, staged, to_move
from tests.games import random_deal

CONVENTIONS = {*hint_words.WITH_A_PERSON, Reason.FALSE_SIGNAL, Reason.FURTHER_JUDGEMENT}


def easy_moves(preset, hands):
    """Each view, with the move that an easy computer made there."""
    rules, chance = PRESETS[preset], Random(1)
    for seed in range(hands):
        match = Match(rules, 0).deal(random_deal(rules, chance))
        while not match.needs_deal and match.turn is not None:
            view = match.view(match.turn)
            yield view, (move := choose(view, Level.EASY, seed))
            match = match.play(move)


@pytest.mark.parametrize("preset", ["hokm", "double-sar", "hidden-rung"])
def test_no_hint_speaks_of_signals_to_or_from_an_easy_partner(preset):
    views = [view for view, _ in easy_moves(preset, 12) if len(view.legal) > 1]
    deaf, signalling = (
        {advise(view, 0, 0, one).reason for view in views} for one in (Partner.DEAF, Partner.SIGNALLING)
    )
    assert not deaf & CONVENTIONS
    assert signalling & CONVENTIONS


def test_with_a_person_a_convention_is_called_one():
    pen, rules, said = Pen(voice("en")), PRESETS["hokm"], set()
    for view, _ in easy_moves("hokm", 12):
        if len(view.legal) > 1 and (hint := advise(view, 0, 0, Partner.PERSON)).reason in CONVENTIONS:
            said.add(hint.reason)
            assert "convention" in hint_words.reason(pen, rules, hint, Partner.PERSON)
    assert len(said) > 2


@pytest.mark.parametrize("preset", ["hokm", "be-ranga", "hidden-rung", "satat"])
def test_why_gives_an_easy_computers_own_rule_and_each_is_true(preset):
    given = set()
    for view, move in easy_moves(preset, 6):
        (hint,), seat = why(view, move, Level.EASY), Reading(view)
        assert hint.reason not in CONVENTIONS
        if hint.reason not in EASY_RULES:
            continue
        given.add(hint.reason)
        cards = [card for card in view.legal if len(card) == 2]
        winners = [card for card in cards if view.trick and seat.beats(card)]
        cheapest = seat.worth(move) == min(map(seat.worth, cards))
        assert {
            Reason.RANDOM_LEAD: not view.trick,
            Reason.CHEAPEST_WINNER: move in winners
            and seat.worth(move) == min(map(seat.worth, winners), default=None),
            Reason.CHEAPEST_FOR_PARTNER: cheapest and view.trick and seat.best.seat == (view.seat + 2) % 4,
            Reason.CHEAPEST_LOSER: cheapest and not winners,
        }[hint.reason]
    assert given == EASY_RULES


@pytest.mark.parametrize(("five", "higher"), [("QS JS AH 8H 5C", False), ("AS JS QH 8H 5C", True)])
def test_a_suit_is_higher_only_card_for_card(five, higher):
    seat = Reading(to_move(staged([five, "", "", ""], "")))
    assert (reason_for(seat, "trump:S", "trump:H") is Reason.STRONGER_SUIT) == higher
