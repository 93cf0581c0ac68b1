"""A player's view on a phone, measured in a real browser."""

from collections import defaultdict
from dataclasses import replace

from bot.delivery.requests.emoji import NAMES
from bot.engine.presets import PRESETS, make_rules
from bot.engine.terms import Phase
from bot.locales.voice import voice
from bot.table import clocks
from bot.table.clocks import Due
from bot.table.model import Person, Seat
from bot.table.setup import Clock
from bot.table.slow import pause
from bot.table.slow.queued import Queued
from bot.table.state import TableState
from bot.ui.kit.pen import Emoji, Pen
from bot.ui.table.moments import hand_just_ended
from bot.ui.table.private import private_view
from bot.ui.table.viewer import Viewer
from tests.games import random_match
from tests.spoken import every_language
from tests.table.building import altered
from tests.ui.test_screens import table_for

PEOPLE = ("Sara", "محمدرضا میرمحمدصادقی", "Wolfgang Amadeus Maximilian Hess", "Mohammad Hossein Tehrani")
GAMES = (PRESETS["hokm"], PRESETS["hidden-rung"], make_rules({"players": 2}))
HEIGHTS = """async (screens) => {
  const { article } = await import("/page/components.js");
  const drawn = screens.map((components) => article({ id: "1", at: 0, ephemeral: true, files: [], pinged: [], components }));
  document.querySelector("#log").replaceChildren(...drawn);
  return drawn.map((one) => one.getBoundingClientRect().height);
}"""


def seated(rules):
    seats = tuple(Seat(Person(n + 1, name)) for n, name in enumerate(PEOPLE[: rules.players]))
    return altered(table_for(rules), seats=seats, started_at=0, draw=rules.deck[:13])


def moments(rules, seed, hands=2):
    table = seated(rules)
    for match in random_match(rules, seed, hands):
        if match.turn is not None:
            yield TableState(table, "", match).snapshot({Due.TIMEOUT: 2e9}, frozenset())


def slow_moments(rules, seed):
    """In turn: at a daily table, with a card queued, and on the daily clock after a pause. Then in a pause."""
    for n, match in enumerate(list(random_match(rules, seed, 1))[:-1:4]):
        table = altered(seated(rules), clock=Clock.DAILY, active_at=2e9)
        if n % 3 == 2:
            seats = tuple(replace(seat, back_at=0) for seat in table.seats)
            table = altered(table, clock=Clock.NORMAL, paused_at=0, seats=seats)
        queued = tuple(Queued(0, match.step, card) for card in match.view(0).hand[: n % 3])
        for one in (table, pause.begin(table, 2e9))[: 2 if n == 1 else 1]:
            due = clocks.slow_agenda(one, match, 0, 1, lambda _: 0)
            yield TableState(one, "", match, queued=queued).snapshot(due)


@every_language
async def test_a_hand_is_at_most_480_px_tall_and_keeps_its_height_through_play(club, page, code):
    await page.goto(club.discord.origin)
    await page.get_by_role("link", name="Omid").wait_for()
    ace = Emoji("ace", int(*club.discord.api.emojis))
    pens = [Pen(voice(code), emoji) for emoji in ({}, dict.fromkeys(NAMES, ace))]
    live = [list(moments(rules, 5, hands=3))[::3] for rules in GAMES]
    for shown in (*live, list(slow_moments(PRESETS["hidden-rung"], 5))):
        for pen in pens:
            screens = [private_view(pen, snapshot, Viewer(1)).parts for snapshot in shown]
            heights = await page.evaluate(HEIGHTS, screens)
            in_play = defaultdict(list)
            for tall, one in zip(heights, shown, strict=True):
                if (view := one.view(0)).phase is Phase.PLAY and not (
                    one.table.on_pause or hand_just_ended(view)
                ):
                    in_play[view.number].append(tall)
            assert max(heights) <= 480
            # A kot that is on takes ordinary type, in the place of a line of small print.
            assert max(max(hand) - min(hand) for hand in in_play.values()) <= 4
