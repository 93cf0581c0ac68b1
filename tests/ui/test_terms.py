"""Each game is picked by its players' names for it, and played in their words."""

import re
from dataclasses import replace

import pytest

from bot.ai import Hint, Reason
from bot.cogs.history import pages as history
from bot.cogs.learn.pages import rulebook
from bot.cogs.learn.pages.guided_hand import carried, lesson_screen, page_in
from bot.engine.presets import PRESETS, make_rules
from bot.engine.rules import Tradition
from bot.engine.terms import Outcome
from bot.locales.voice import LANGUAGES, voice
from bot.table.lobby.computer_names import Cast, cast_for
from bot.table.model import Ending, Person, Seat, Table
from bot.table.names import told_apart
from bot.table.play import lesson
from bot.table.results.past import OPENING, past_match
from bot.table.setup import Setup
from bot.table.snapshot import Snapshot
from bot.table.state import TableState
from bot.ui.kit import options, words
from bot.ui.kit.pen import Pen
from bot.ui.table import result
from bot.ui.table.hand import hint_words
from bot.ui.table.lobby import public_lobby
from bot.ui.table.private import private_view
from bot.ui.table.public import table_screen
from bot.ui.table.viewer import Viewer
from tests.cogs.club import walk
from tests.cogs.learn.test_lesson import RIGHT
from tests.games import every_rules, random_match
from tests.table.building import altered
from tests.ui.test_screens import PEOPLE, fits, table_for, text_of

OTHERS = [rules for rules in PRESETS.values() if rules.tradition is not Tradition.HOKM]
ENGLISH = Pen(voice())

_LATIN = (
    r"(?i:\b(h[aâ]kem|kots?|koti|bam|(?<!/)hokm(?!-bot)|boridan|kardan|[aâ]madan|l[aâ]zem|[sn]aras"
    r"|kaveh|shirin|rostam|tahmineh)\b)"
)
# In Persian حکم is also the only plain word for trump, and in Urdu it is spades.
_IN_SCRIPT = {
    "fa": r"حاکم|\bکوت(?! پیس)(\b|ی)|\bبام\b|حکم لازم|بریدن|رد کردن|آمدن\*|کاوه|شیرین\b|رستم|تهمینه",
    "ur": r"حاکم|\bبام\b|حکم لازم|بریدن|رستم|شیریں",
    "hi": r"हाकिम|हाकेम|रुस्तम|शीरीं",
}
# Urdu and Hindi players have the word kot too.
_SHARED = {"ur-Latn": {"kot", "kots"}}


def persian_terms(parts, code):
    """Those in anything that is read. The menu of games may name Hokm."""
    shown = [one for part in walk(parts) for one in (part, *part.get("options", ()), *part.get("items", ()))]
    text = "\n".join(
        one.get(field) or ""
        for one in shown
        if str(one.get("value")) not in ("hokm", "hokm-13")
        for field in ("content", "label", "description", "placeholder")
    )
    pattern = "|".join(filter(None, (_LATIN, _IN_SCRIPT.get(code))))
    return {found[0].lower() for found in re.finditer(pattern, text)} - _SHARED.get(code, set())


def with_computers(rules):
    table = table_for(rules)
    seats = (table.seats[0], *[Seat()] * (rules.players - 1))
    return altered(table, seats=seats, tenures=table.tenures[:1], cast=cast_for(rules.tradition, None))


def pages(pen, rules):
    yield from (rulebook.page(pen, rules, name, str) for name in rulebook.PAGES)
    snapshot = Snapshot(table_for(rules))
    yield from (public_lobby.lobby(pen, snapshot), public_lobby.panel(pen, snapshot))


def played(pen, rules):
    table = altered(with_computers(rules), started_at=0, draw=rules.deck[:3])
    for match in random_match(rules, 3, hands=3):
        if match.turn is not None:
            snapshot = TableState(table, "", match).snapshot({}, frozenset())
            yield private_view(pen, snapshot, Viewer(PEOPLE[0].id))
            yield table_screen(pen, snapshot, pictured=False)
            yield table_screen(pen, snapshot, pictured=True)
    *_, match = random_match(rules, 1)
    state = TableState(altered(table, ending=Ending.PLAYED, winner=match.winner), "f" * 64, match)
    yield result.result_screen(pen, state.snapshot({}, frozenset()))
    for number in range(len(match.outcomes)):
        yield from (history.hand_screen(pen, past_match(state), number, trick) for trick in (OPENING, 0))
    yield from (pen.say(hint_words.reason(pen, rules, Hint("AS", reason, "2H"))) for reason in Reason)


def taught(pen, rules):
    for step in range(len(RIGHT) + 1):
        yield lesson_screen(pen, lesson.page(RIGHT[:step], rules.tradition))


@pytest.mark.parametrize("code", ["en", "fa"])
def test_the_search_finds_persian_terms_at_a_hokm_table(code):
    screens = pages(Pen(voice(code)), make_rules({"bam": True}))
    found = set().union(*(persian_terms(screen.parts, code) for screen in screens))
    assert found >= {"en": {"hakem", "kot", "bam", "boridan"}, "fa": {"حاکم", "کوت", "بام", "بریدن"}}[code]


@pytest.mark.long
@pytest.mark.parametrize("code", LANGUAGES)
def test_no_screen_of_another_game_has_a_persian_term(code):
    pen = Pen(voice(code))
    for rules in every_rules():
        if rules.tradition is not Tradition.HOKM:
            in_play = (*played(pen, rules), *taught(pen, rules)) if rules in OTHERS else ()
            for screen in (*pages(pen, rules), *in_play):
                assert not persian_terms(screen.parts, code), (rules.preset, text_of(screen))


@pytest.mark.parametrize(
    "name", ["Rung", "Rang", "Single Sar", "Coat Piece", "Court Piece", "Double Sir", "Troefcall"]
)
def test_the_menu_of_games_has_each_name(name):
    games, *_ = options.menus(voice(), Setup(), str)
    labels = [option["label"] for part in walk([games]) for option in part.get("options", ())]
    assert any(name in label for label in labels)


@pytest.mark.parametrize(
    ("preset", "page", "expected"),
    [
        ("court-piece", "rules", ("Rung", "Rang", "Coat Piece", "Single Sar", "goon court")),
        ("double-sar", "tips", ("**rang**", "**sar**", "**goon court**", "**hukum**")),
        ("troefcall", "rules", ("Suriname", "is a kap, and scores 5", "is a baunie, and scores 15")),
        ("troefcall", "tips", ("**troef**", "**slag**", "**kap**", "**baunie**")),
        ("satat", "rules", ("Mauritius", "trump maker", "is a sweep")),
        ("hokm", "tips", ("**Hokm lâzem**", "**Boridan**", "**Rad kardan**")),
    ],
)
def test_the_rule_book_teaches_the_games_own_words(preset, page, expected):
    text = text_of(rulebook.page(ENGLISH, PRESETS[preset], page, str))
    assert [one for one in expected if one not in text] == []


@pytest.mark.parametrize(
    ("chosen", "winner", "tricks", "expected"),
    [
        ({}, 0, 7, "kot"),
        ({}, 1, 7, "hakem koti"),
        ({"bam": True}, 0, 13, "bam"),
        ({"preset": "court-piece"}, 1, 7, "goon court"),
        ({"preset": "court-piece", "bam": True}, 0, 13, "bavney"),
        ({"preset": "double-sar"}, 0, 13, "court"),
        ({"preset": "troefcall"}, 1, 7, "kap"),
        ({"preset": "troefcall"}, 0, 13, "baunie"),
        ({"preset": "satat"}, 1, 7, "sweep"),
    ],
)
def test_a_sweep_has_its_games_name(chosen, winner, tricks, expected):
    outcome = Outcome(0, "S", (0, tricks) if winner else (tricks, 0), winner, 1, True)
    assert words.kot(voice(), make_rules(chosen), outcome) == expected


@pytest.mark.parametrize(
    ("tradition", "ending"),
    [
        (Tradition.HOKM, "A hand scores 1 point, and this kot 2 points. The first side to 7 "),
        (Tradition.RUNG, "A hand scores 1 point, and this court 3 points. The first side to 10 "),
        (Tradition.TROEFCALL, "A hand scores 2 points, and this kap 5 points. The first side to 20 "),
    ],
)
def test_the_lesson_keeps_its_game_from_tap_to_tap(tradition, ending):
    page = lesson.page((), tradition)
    for tap in RIGHT:
        fits(lesson_screen(ENGLISH, page))
        page = page_in(carried(page, tap))
    assert ending in text_of(lesson_screen(ENGLISH, page))


@pytest.mark.parametrize("code", LANGUAGES)
def test_a_cast_has_four_names_in_every_language(code):
    assert all(len({voice(code)(name) for name in cast.names}) == 4 for cast in Cast)


def test_a_table_stored_without_a_cast_keeps_its_computers():
    stored = altered(with_computers(PRESETS["court-piece"]), started_at=0).to_json()
    assert words.plain_player(ENGLISH, Table.from_json(stored), 2) == "Arjun"
    earlier = stored.replace(',"cast":"south-asia"', "")
    assert words.plain_player(ENGLISH, Table.from_json(earlier), 2) == "Rostam"


@pytest.mark.parametrize(("name", "tagged"), [("Priya", True), ("پریا", True), ("Shirin", False)])
def test_a_person_is_told_from_the_computers_of_their_own_table(name, tagged):
    table, person = with_computers(PRESETS["court-piece"]), Person(PEOPLE[0].id, name)
    table = replace(table.with_seat(0, person=person), tenures=(replace(table.tenures[0], person=person),))
    assert ("#" in words.plain_player(ENGLISH, told_apart(table), 0)) == tagged
