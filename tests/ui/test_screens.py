"""Every screen of play stays within Discord's limits, at its worst, in every game and language."""

import pytest

from bot.ai import Reason
from bot.cogs.history import pages as history
from bot.cogs.learn.pages import rulebook
from bot.cogs.play.pages import table_lists
from bot.delivery.requests.emoji import NAMES
from bot.engine.cards import parse_card
from bot.engine.match import Match
from bot.engine.presets import PRESETS, make_rules
from bot.engine.terms import Deal
from bot.locales.voice import LANGUAGES, voice
from bot.table.clocks import Due
from bot.table.model import Ending, Person, Seat, Table, Tenure, Vote
from bot.table.place import Place
from bot.table.results.figures import Verdict
from bot.table.results.past import past_match
from bot.table.setup import Setup
from bot.table.snapshot import Snapshot
from bot.table.state import TableState
from bot.ui.kit.components import Choice, button, menu
from bot.ui.kit.pen import Emoji, Pen
from bot.ui.table import result
from bot.ui.table.hand import hint_words
from bot.ui.table.hand.cards import by_suit
from bot.ui.table.lobby import public_lobby
from bot.ui.table.private import private_view
from bot.ui.table.public import table_screen
from bot.ui.table.viewer import Viewer
from tests.cogs.club import INVISIBLE, walk
from tests.games import every_rules, random_match
from tests.table.building import altered

EMOJI = {card: Emoji(name, 10**19 - 1) for card, name in NAMES.items()}
PENS = [Pen(voice(code), emoji) for code in LANGUAGES for emoji in ({}, EMOJI)]
every_pen = pytest.mark.parametrize(
    "pen",
    PENS,
    ids=lambda pen: f"{pen.t.code}-{'emoji' if pen.emoji else 'text'}",
)
PEOPLE = [Person(10**18 + number, "*" * 32) for number in range(5)]
GAMES = [
    *PRESETS.values(),
    make_rules({"players": 3, "bam": True, "no_trump": True, "blind_call": True}),
    make_rules({"players": 2}),
]


def table_for(rules):
    people = PEOPLE[: rules.players]
    table = Table(
        10**12 - 1,
        10**18,
        Place.in_server(10**18, 10**18),
        people[0],
        Setup(rules),
        tuple(Seat(one, cut="*" * 32) for one in people),
        "f" * 64,
        0,
        0,
    )
    return altered(table, hints=True, tenures=tuple(Tenure(one, seat) for seat, one in enumerate(people)))


def text_of(screen):
    text = "\n".join(part["content"] for part in walk(screen.parts) if part["type"] == 10)
    return INVISIBLE.sub("", text).replace("\u00a0", " ")


def fits(screen):
    parts = list(walk(screen.parts))
    ids = [part["custom_id"] for part in parts if "custom_id" in part]
    texts = [part["content"] for part in parts if part["type"] == 10]
    options = [option for part in parts for option in part.get("options", [])]
    assert len(parts) <= 40
    assert all(texts)
    assert sum(len(text.encode("utf-16-le")) // 2 for text in texts) <= 4000
    assert len(set(ids)) == len(ids)
    assert all(len(one) <= 100 for one in ids)
    assert all(0 < len(part["components"]) <= 5 for part in parts if part["type"] == 1)
    assert all(len(option.get("description", "")) < 100 for option in options)
    assert all(len(part.get("label", "")) < 80 and len(part.get("placeholder", "")) < 150 for part in parts)
    assert not any("{" in text for text in texts)


@every_pen
@pytest.mark.parametrize("rules", GAMES, ids=lambda rules: f"{rules.preset}-{rules.players}")
def test_every_moment_of_a_match_fits_in_a_message(pen, rules):
    table = altered(
        table_for(rules),
        started_at=0,
        draw=rules.deck[:49],
        asks=(Tenure(PEOPLE[4], 0),),
        votes=(Vote(0, Ending.CANCELLED),),
    )
    for match in random_match(rules, 3, hands=4):
        if match.turn is not None:
            snapshot = TableState(table, "", match).snapshot({Due.TIMEOUT: 2e9}, frozenset())
            fits(private_view(pen, snapshot, Viewer(PEOPLE[match.turn].id, note="x" * 200)))
            fits(table_screen(pen, snapshot, pictured=True))
    for number in range(len(match.outcomes)):
        fits(history.hand_screen(pen, past_match(TableState(table, "", match)), number, 0))


def test_the_fullest_view_fits():
    rules = GAMES[-2]
    six_rows = (*(f"{rank}S" for rank in "AKQJT987654"), "2H", "3H", "2D", "3D", "3C", "4C")
    rest = tuple(card for card in rules.deck if card not in six_rows)
    match = Match(rules, 0).deal(Deal((six_rows, rest[:17], rest[17:])))
    while "continue" not in match.legal:
        match = match.play(match.legal[0])
    table = altered(table_for(rules), started_at=0, asks=(Tenure(PEOPLE[4], 0),))
    screen = private_view(
        PENS[0], TableState(table, "", match).snapshot({}, frozenset()), Viewer(PEOPLE[match.turn].id)
    )
    fits(screen)


@every_pen
def test_the_longest_result_and_list_fit(pen):
    *_, match = random_match(make_rules({"preset": "court-piece", "target": 99}), 1)
    table = altered(table_for(match.rules), started_at=0, ending=Ending.PLAYED, winner=match.winner)
    verdict = Verdict({person.id: (1500, 1234) for person in PEOPLE[:4]}, PEOPLE[0].id)
    state = TableState(table, "f" * 64, match, verdict=verdict)
    fits(result.result_screen(pen, state.snapshot({}, frozenset())))
    fits(private_view(pen, state.snapshot({}, frozenset()), Viewer(1, in_dm=True)))
    fits(history.hand_screen(pen, past_match(state), 30, 0))
    fits(
        table_lists.table_list(
            pen, [(table, "https://discord.com/channels/" + "/".join(["9" * 19] * 3))] * 30, 1
        )
    )


@every_pen
def test_every_mix_of_rules_has_its_own_explanation_and_a_menu(pen):
    mixes, pages = every_rules(), set()
    for rules in mixes:
        snapshot, page = Snapshot(table_for(rules)), rulebook.page(pen, rules, "rules", str)
        for screen in (page, public_lobby.lobby(pen, snapshot), public_lobby.panel(pen, snapshot)):
            fits(screen)
        pages.add(
            page.parts[0]["components"][0]["content"].split("\n", 2)[2]
        )  # less the heading and the summary
    assert len(pages) == len(mixes)


def test_every_reason_for_a_hint_has_words():
    assert hint_words.REASONS.keys() == set(Reason)


@pytest.mark.parametrize(
    ("hand", "call", "shown"),
    [
        ("2S AS 3H 4C 5D", "S", "AS 2S|3H|4C|5D"),
        ("2S 4C 5D", "S", "2S|5D|4C"),
        ("3H 4C 5D", "H", "3H|4C|5D"),
        ("AS 2S KS", "naras", "2S KS AS"),
    ],
)
def test_suits_alternate_in_colour_with_the_best_card_first(hand, call, shown):
    assert "|".join(map(" ".join, by_suit(map(parse_card, hand.split()), call))) == shown


@pytest.mark.parametrize(
    ("code", "english", "name", "turned"),
    [
        ("ur", "Learn in 3 minutes", "", True),
        ("ur", "Held for {name}", "Sara", True),
        ("fa", "Held for {name}", "अमित", True),
        ("fa", "Held for {name}", "سارا", False),  # which needs no help
        ("en", "Held for {name}", "سارا", False),
    ],
)
def test_a_label_runs_in_its_language_s_direction_whatever_it_holds(code, english, name, turned):
    pen = Pen(voice(code))
    text = pen.t(english, name=pen.plain_name(Person(1, name)))
    (select,) = menu("id", text, [Choice("value", text, text)])["components"]
    (option,) = select["options"]
    shown = {button("id", text)["label"], select["placeholder"], option["label"], option["description"]}
    assert shown == {f"\u2067{text}\u2069" if turned else text}
    assert len(button("id", text * 20)["label"]) == 80


def test_a_persian_line_runs_right_to_left_round_a_latin_name_and_a_command():
    pen = Pen(voice("fa"))
    line = pen.text(f"### {pen.name(Person(1, 'Sara'))} `/hokm new`")["content"]
    assert line == "### \u200f\u2067\u2068Sara\u2069 \u2066`/hokm new`\u2069\u2069"
