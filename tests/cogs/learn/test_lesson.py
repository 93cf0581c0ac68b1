"""The guided hand, on every path through it."""

import pytest

from bot.cogs.learn.pages.guided_hand import lesson_screen
from bot.engine.cards import strength
from bot.engine.tricks import Play, best_play
from bot.table.play import lesson
from bot.table.play.lesson import PARTNER, Task, Why
from tests.ui.test_screens import every_pen, fits, text_of

RIGHT = ("trump:H", "AS", "7D", "3C", "2S", "5H", "KC", "AH")


def reachable(page):
    yield page
    for move in () if page.slip else lesson.offered(page.view) if page.task else ():
        yield from reachable(lesson.page((*page.played, move)))


@pytest.fixture(scope="module")
def pages():
    return list(reachable(lesson.page(())))


def test_every_way_through_ends_in_a_kot_after_seven_tricks(pages):
    endings = [page.view for page in pages if page.task is None]
    assert len(endings) == 2 * 2 * 4 * 4 * 2
    assert {(view.taken, view.outcomes[-1].kot, view.score) for view in endings} == {((7, 0), True, (2, 0))}


def test_equally_good_cards_are_all_accepted():
    def accepted(step):
        taps = lesson.offered(lesson.page(RIGHT[:step]).view)
        return " ".join(sorted(tap for tap in taps if not lesson.page((*RIGHT[:step], tap)).slip))

    assert list(map(accepted, range(len(Task)))) == [
        *("trump:H", "AH AS", "7D", "3C 4C", "2S 3S 4C 4S", "5H 6H 7H 8H", "AH KC", "AH")
    ]


def test_every_reason_is_true_of_the_card_tapped(pages):
    slips = [(page.view, *page.slip) for page in pages if page.slip]
    assert {why for _, _, why, _ in slips} == set(Why)
    for view, move, why, card in slips:
        assert (why is Why.MUST_FOLLOW) == (move not in view.legal)
        gone = {play.card for trick in view.tricks for play in trick.plays}
        if why is Why.BEATABLE:
            assert card not in {*gone, *view.hand}
            assert (card[1], True) == (move[1], strength(card) > strength(move))
        if why in (Why.PARTNER_WINS, Why.TRUMPS_PARTNER):
            assert best_play(view.trick, view.trump, view.rules) == Play(PARTNER, card)
            assert (move[1] == view.trump) == (why is Why.TRUMPS_PARTNER)
        if why in (Why.CANNOT_WIN, Why.TRUMP_TOO_BIG):
            best = best_play((*view.trick, Play(view.seat, move)), view.trump, view.rules)
            assert best.card == (card if why is Why.CANNOT_WIN else "AH")


def test_the_cards_that_the_script_speaks_of_are_on_the_table(pages):
    tricks = {(page.task, *(play.card for play in page.view.trick)) for page in pages if page.view.trick}
    assert tricks == {(Task.FOLLOW, "AC", "2C"), (Task.DISCARD, "KD", "5D"), (Task.TRUMP, "2D", "QD")}


@pytest.mark.parametrize(
    "taps", ["AS", "trump:S AS", "trump:H KS", "trump:H AS AS", " ".join((*RIGHT, "6H"))]
)
def test_taps_that_no_page_offers_are_refused(taps):
    with pytest.raises(ValueError, match=r"[AKH6]|trump"):
        lesson.page(taps.split())


@every_pen
def test_every_sort_of_page_fits_in_a_message(pen, pages):
    sorts = {(page.task, page.slip and page.slip.why): page for page in pages}
    screens = [lesson_screen(pen, page) for page in sorts.values()]
    for screen in screens:
        fits(screen)
    assert len(set(map(text_of, screens))) == len(sorts)
