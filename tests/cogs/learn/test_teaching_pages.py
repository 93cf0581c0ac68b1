"""How to play follows the rules in force, and a hint is short."""

from dataclasses import replace
from itertools import product

import pytest

from bot.ai import Hint, Partner, Reason
from bot.cogs.learn.pages import rulebook
from bot.engine.presets import make_rules
from bot.engine.rules import Kot
from bot.locales.voice import LANGUAGES, voice
from bot.ui.kit.pen import Pen
from bot.ui.table.hand import hint_words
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
