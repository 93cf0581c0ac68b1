"""How to play follows the rules in force, a hint is short, and a review claims no more than it did."""

from dataclasses import replace
from itertools import product

import pytest

from bot.ai import Finding, Hint, Mistake, Partner, Reason
from bot.cogs.learn.pages import review, rulebook
from bot.engine.presets import make_rules
from bot.engine.rules import Kot
from bot.locales.voice import LANGUAGES, voice
from bot.table.model import Person, Seat
from bot.table.snapshot import Snapshot
from bot.ui.kit.pen import Pen
from bot.ui.table.hand import hint_words
from tests.ai.positions import positions, staged, to_move
from tests.cogs.club import INVISIBLE, walk
from tests.games import every_rules
from tests.ui.test_screens import table_for

PEN = Pen(voice("en"))


def text_of(screen):
    return INVISIBLE.sub("", "\n".join(part["content"] for part in walk(screen.parts) if part["type"] == 10))


def book(name, rules, pen=PEN):
    return text_of(rulebook.page(pen, rules, name, str))


def test_how_to_play_and_the_tips_speak_of_what_the_game_has_and_of_nothing_else():
    for rules in every_rules():
        how, tips = book("how", rules), book("tips", rules)
        assert ("partner" in how) == ("partner" in tips) == (rules.players == 4)
        assert ("**seven tricks**" in how) == (rules.players != 3)
        assert ("pile" in how) == ("pile" in tips) == (rules.pile is not None)
        assert ("picks the trump" in how) == ("Call your" in tips) == (rules.trump == "called")
        assert ("first seven tricks is" in how) == (rules.kot is Kot.FIRST_SEVEN)
        assert ("all thirteen tricks is" in how) == (rules.kot is Kot.ALL_THIRTEEN)
        assert ("seven hands" in how) == rules.seven_hands
        assert ("wins any trick" in how) == (rules.wild is not None)
        assert ("draw up to 13" in how) == rules.draws
        for always in ("Aces are high", "Follow the suit", f"first to **{rules.target}**", "/hokm learn"):
            assert always in how
        assert len(how) < 1600


def test_the_partners_page_is_offered_only_where_there_are_partners():
    for players in (2, 3, 4):
        rules = make_rules({"players": players})
        tabs = {part.get("custom_id") for part in walk(rulebook.page(PEN, rules, "how", str).parts)}
        assert ("partner" in tabs) == ("**first discard**" in book("partner", rules)) == (players == 4)


def test_how_to_play_reads_the_rules_and_not_their_name():
    hokm, sar = make_rules({}), make_rules({"preset": "double-sar"})
    assert "two in a row" in book("how", replace(hokm, pile=sar.pile))
    assert "A hand scores 1, and a kot 2 or 3." in book("how", hokm)
    assert "taking all 17 is a **bam**, and wins the match" in book(
        "how", make_rules({"players": 3, "bam": True})
    )


@pytest.mark.parametrize("code", LANGUAGES)
def test_every_hint_is_short(code):
    table = table_for(make_rules({"preset": "court-piece"}))
    for reason, partner in product(Reason, Partner):
        line = hint_words.hint_line(Pen(voice(code)), table, Hint("AS", reason, "7H"), partner)
        assert len(INVISIBLE.sub("", line).replace("`", "")) <= 72, line


def test_a_review_counts_only_what_it_judged_and_names_the_rest():
    views = [to_move(match) for match in positions("two", 1)]
    table, drawn = Snapshot(table_for(views[0].rules)), [(views[0], Finding.UNJUDGED)] * 12
    text = text_of(review.page(PEN, table, drawn + [(views[-1], Finding.SOUND)] * 6, earlier=3))
    assert "6 decisions judged" in text
    assert "positions that the computer cannot play out (12)" in text
    assert "this long match (3)" in text
    assert text_of(review.page(PEN, table, drawn)).startswith("### Nothing to judge\n-# Not judged")


def mistake_in(match, played, better, reason):
    table = table_for(match.rules)
    seats = tuple(Seat(Person(n, name)) for n, name in enumerate(("Ali", "Sara", "Reza", "Mina"), 1))
    found = [(to_move(match), Mistake(played, better, 0.4, 0.6, 1, reason))]
    return text_of(review.page(PEN, Snapshot(replace(table, seats=seats[: match.rules.players])), found))


def test_a_mistake_has_its_reason_the_pile_at_stake_and_whose_tricks_are_whose():
    hands = ["AH KH QH 9H", "2H 3H 4H 5H", "6H 7H 8H 2D 2C 3C 4C 5C 6C 7C 8C 9C TC", "TH JH 3D 4D"]
    moves = "trump:S AH 2H 6H TH KH 3H 7H JH QH 4H 8H 3D 9H"
    text = mistake_in(staged(hands, moves, preset="double-sar"), "5H", "5H", Reason.TAKE_PILE)
    assert "Tricks: your team 0, theirs 2" in text
    assert "At stake: 1 trick on the pile" in text
    assert "you collect the pile" in text
    three = staged(["AH KH", "2H 3H 4H", "6H"], "trump:S AH 2H 6H KH", players=3)
    text = mistake_in(three, "4H", "3H", Reason.CANNOT_WIN)
    assert "Tricks: you 0, Ali 1, Reza 0" in text
    assert "save your `4♥`" in text
    assert "pile" not in text
