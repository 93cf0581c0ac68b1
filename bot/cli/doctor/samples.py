"""One of each kind of screen, from a match that is stored nowhere."""

import json
import time
from collections.abc import Callable
from dataclasses import replace
from datetime import UTC, datetime

from bot import ai
from bot.art.chart import draw_chart
from bot.art.tabletop import draw_table
from bot.cogs.door import pages as door
from bot.cogs.habits import pages as habits
from bot.cogs.history import pages
from bot.cogs.home import pages as home_pages
from bot.cogs.learn.pages import guided_hand, rulebook
from bot.cogs.play.pages import dialogs
from bot.cogs.settings.pages import house_settings
from bot.cogs.stats.pages import player_profile
from bot.cogs.stats.pages.choice import LeaderboardChoice
from bot.cogs.stats.pages.leaderboard import leaderboard_screen
from bot.cogs.tournaments.pages import public_message
from bot.delivery.home.subject import Overview
from bot.engine.match import Match
from bot.engine.shuffle import Shuffle, commitment
from bot.events.model import Event, Format
from bot.storage.people.preferences import RealmSettings
from bot.storage.stats.leaderboards import LeaderboardLine, LeaderboardPage, Measure, Profile
from bot.table import clocks
from bot.table.lobby import seating
from bot.table.model import Ending, Mover, Person, Seat, Table
from bot.table.place import Place
from bot.table.play import endings, lesson
from bot.table.results import past
from bot.table.results.figures import Figures
from bot.table.setup import Setup
from bot.table.snapshot import Snapshot
from bot.table.state import TableState
from bot.ui.kit.components import File, Screen
from bot.ui.kit.pen import Pen
from bot.ui.table import notices, private, public, result
from bot.ui.table.lobby import public_lobby
from bot.ui.table.scene import scene
from bot.ui.table.viewer import Viewer

SECRET = "5a" * 32


def samples(pen: Pen, channel: int, bot: int) -> dict[str, Screen]:
    """The screens by name, the simplest first. The one player is the bot itself, so nobody is mentioned."""
    player = Person(bot, "Hokm · حکم")
    waiting = _lobby(channel, player, Setup().changed({"target": 1}))
    calling, playing = _played(waiting, lambda _: True), _played(waiting, lambda match: match.step == 7)
    over = _played(waiting, lambda match: match.winner is not None)
    largest = _played(_lobby(channel, player, Setup().changed({"players": 3})), lambda match: match.step == 1)
    picture = File(public.PICTURE, draw_table(scene(pen, _shown(playing))))
    finished = past.past_match(over)
    record = File("hokm-sample.json", json.dumps(over.export(finished_only=True)).encode())
    showing, ratings = LeaderboardChoice(Measure.WINS, computers=False), [1000, 1040, 1020]
    profile = Profile(ratings[-1], 2, ratings, {False: (2, Figures(wins=1))}, [True, False])
    leaderboard = LeaderboardPage([LeaderboardLine(1, bot, player.name, 1, 2, provisional=False)], 1)
    home = Place.in_server(channel, channel)
    cup = Event(1, Format.KNOCKOUT, home, player, {}, time.time())
    overview = Overview([(waiting.table, None), (playing.table, None)], [])

    def view(state: TableState) -> Screen:
        return private.private_view(pen, _shown(state), Viewer(bot))

    return {
        "a sentence": pen.say(pen.t("Done.")),
        "a lobby": public.table_screen(pen, _shown(waiting)),
        "a player's view of a lobby": view(waiting),
        "the menus of house rules": public_lobby.panel(pen, _shown(waiting)),
        "a server's settings": house_settings.server_page(
            pen, house_settings.SERVER, RealmSettings(), 0, house_settings.Warnings()
        ),
        "the settings of a home": house_settings.server_page(
            pen, house_settings.HOME, RealmSettings(home=channel), 0, house_settings.Warnings()
        ),
        "the welcome": door.welcome_screen(pen.t.code),
        "the help": door.help_screen(pen, door.Reader(home, manager=True, home=None)),
        "a home's panel": home_pages.panel(pen, overview),
        "the daily post": habits.day(pen, datetime.now(UTC).date(), None, [])._replace(silent=True),
        "a tournament": public_message.public_screen(pen, cup),
        "the lesson": guided_hand.lesson_screen(pen, lesson.page([])),
        "the call of trump": view(calling),
        "the largest hand": view(largest),
        "a table as text": public.table_screen(pen, _shown(playing)),
        "a table with its picture": public.table_screen(pen, _shown(playing), pictured=True)._replace(
            file=picture
        ),
        "a turn alert": notices.alert(pen, _shown(playing), bot),
        "a dialog": dialogs.ways_to_end(pen, _shown(playing), playing=True, may_close=True),
        "a result": result.result_screen(pen, _shown(over)),
        "the rules": rulebook.page(pen, waiting.table.rules, "rules", lambda key: f"book:{key}"),
        "a leaderboard": leaderboard_screen(pen, showing, leaderboard, player, profile),
        "a profile with its chart": player_profile.profile_screen(
            pen, player, profile, draw_chart(ratings, pen.t.language.digits), showing
        ),
        "a past hand": pages.hand_screen(pen, finished, 0, 1),
        "an exported record": pages.exported(pen, finished.table, record),
    }


def _lobby(channel: int, player: Person, setup: Setup) -> TableState:
    now, seats = time.time(), (Seat(player), *[Seat()] * (setup.rules.players - 1))
    # No real table has so short a number, so a press on a sample finds none.
    opened = Table(1, channel, Place.shared_dm(channel), player, setup, seats, commitment(SECRET), now, now)
    return TableState(opened, SECRET)


def _played(waiting: TableState, far_enough: Callable[[Match], bool]) -> TableState:
    now, rules = time.time(), waiting.table.rules
    started = seating.start(waiting.table, now, waiting.table.opener, SECRET)
    match = Match(rules, 0).deal(Shuffle(SECRET, ()).deal(1, rules))
    while not far_enough(match):
        assert match.turn is not None
        match = match.play(ai.choose(match.view(match.turn), ai.Level.EASY, 0))
    if match.winner is not None:
        started = endings.end(started, now, Ending.PLAYED, winner=match.winner)
    return waiting._replace(
        table=replace(started, start=replace(started.start, draw=())),
        match=match,
        movers=Mover.PERSON * match.step,
    )


def _shown(state: TableState) -> Snapshot:
    now = time.time()
    return state.snapshot(clocks.agenda(state.table, state.match, now, 1, now), frozenset())
