"""The screens of duplicate boards, for a crowd."""

import random
from dataclasses import replace

from bot.cogs.duplicate.pages import posts
from bot.cogs.duplicate.pages.overviews import overview
from bot.events import duplicate
from bot.events.model import Decision, Entrant, Fixture, FixtureResult, Format, Stage
from bot.locales.voice import voice
from bot.table.model import Person
from bot.table.place import Place
from bot.table.setup import Level
from bot.ui.events import board_view
from bot.ui.kit.pen import Pen
from tests.spoken import every_language
from tests.ui.test_screens import fits, text_of

RESULTS = [
    FixtureResult(Decision.UNFINISHED),
    *(
        FixtureResult(Decision.PLAYED, points=(points, 0)[::way], tricks=(7, lost)[::way])
        for way in (1, -1)
        for points, lost in ((3, 0), (2, 0), *((1, lost) for lost in range(1, 7)))
    ),
]


def crowd(size, kind=Format.CHALLENGE):
    people, chance = [Person(10**17 + n, "_*" * 16) for n in range(size)], random.Random(1)
    event = duplicate.opened(1, kind, Place.in_server(1, 2), people[0], Level.EXPERT, 1, 0, 100)
    entrants = (*event.entrants, *(Entrant(n, (person,)) for n, person in enumerate(people, 2)))
    goes = [(number, one.id) for one in entrants for number in range(1, event.rounds + (one.id % 2 == 0))]
    fixtures = (
        Fixture(n, number, 0, (entrant,), n, result=chance.choice(RESULTS), edition=1 + n % 2)
        for n, (number, entrant) in enumerate(goes, 1)
    )
    return replace(event, entrants=entrants, fixtures=tuple(fixtures)), people[0].id


@every_language
def test_a_field_of_500_with_the_longest_names_fits_in_every_message(code):
    pen, (event, reader) = Pen(voice(code)), crowd(500)
    for stage in (event, replace(event, stage=Stage.FINISHED)):
        fits(posts.challenge_screen(pen, stage))
        fits(board_view.page(pen, stage, 1, reader))
        fits(overview(pen, stage, reader, 20, stage, 100))


def test_a_shared_line_is_the_same_whichever_board_went_well_and_whoever_won_its_hand():
    event, _ = crowd(20, Format.DAILY)
    line = posts.share_line(Pen(voice()), event, 2)
    turned = (replace(one, round=5 - one.round) for one in event.fixtures)
    assert posts.share_line(Pen(voice()), replace(event, fixtures=tuple(turned)), 2) == line
    ahead = (
        replace(
            one,
            result=replace(
                one.result, points=one.result.points and (one.result.points[0] + 9, one.result.points[1])
            ),
        )
        for one in event.fixtures
    )
    assert posts.share_line(Pen(voice()), replace(event, fixtures=tuple(ahead)), 2) == line


def test_a_finished_day_shows_the_streak_and_who_won_the_day_before():
    event, reader = crowd(1, Format.DAILY)
    best, worst = RESULTS[1], RESULTS[-1]
    goes = (Fixture(n + 1, n % 4 + 1, 0, (n // 4 + 1,), result=best if n > 3 else worst) for n in range(8))
    event = replace(event.with_entrant(event.by_id[2], streak=6), day="2027-01-15", fixtures=tuple(goes))
    text = text_of(overview(Pen(voice()), event, reader, before=replace(event, stage=Stage.FINISHED)))
    assert "You: **100%**, place 1 of 2\n🔥 7 days in a row" in text
    assert "The day before, first with **100%**" in text
