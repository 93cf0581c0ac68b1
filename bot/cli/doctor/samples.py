"""One of each kind of screen, from a match that is stored nowhere."""

import json
import time
from collections.abc import Callable
from dataclasses import replace

from bot import ai
from bot.engine.match import Match
from bot.engine.shuffle import Shuffle, commitment
from bot.hosting import archive, endings, lobby, timing
from bot.hosting.setup import Setup
from bot.hosting.sitting import Sitting, Snapshot
from bot.hosting.table import Ending, Mover, Person, Seat, Table
from bot.storage.boards import Line, Measure, Page, Profile
from bot.storage.results import Figures
from bot.ui import dialogs, history, private, result, rulebook, stats, table
from bot.ui import lobby as lobby_screens
from bot.ui.art.chart import draw_chart
from bot.ui.art.table import draw_table
from bot.ui.parts import File, Screen
from bot.ui.pen import Pen

SECRET = "5a" * 32


def samples(pen: Pen, channel: int, bot: int) -> dict[str, Screen]:
    """By name, the plainest first. The one player is the bot itself, so that nobody is mentioned."""
    player = Person(bot, "Hokm · حکم")
    waiting = _lobby(channel, player, Setup().changed({"target": 1}))
    calling, playing = _played(waiting, lambda _: True), _played(waiting, lambda match: match.step == 7)
    over = _played(waiting, lambda match: match.winner is not None)
    largest = _played(_lobby(channel, player, Setup().changed({"players": 3})), lambda match: match.step == 1)
    picture = File(table.PICTURE, draw_table(table.scene(pen, _shown(playing))))
    past = archive.past_match(over)
    record = File("hokm-sample.json", json.dumps(over.export(finished_only=True)).encode())
    showing, ratings = stats.Showing(Measure.WINS, computers=False), [1000, 1040, 1020]
    profile = Profile(ratings[-1], 2, ratings, {False: (2, Figures(wins=1))}, [True, False])
    board = Page([Line(1, bot, player.name, 1, 2, provisional=False)], 1)

    def view(sitting: Sitting) -> Screen:
        return private.private_view(pen, _shown(sitting), private.Viewer(bot))

    return {
        "a sentence": pen.say(pen.t("Done.")),
        "a lobby": table.table_screen(pen, _shown(waiting)),
        "a player's view of a lobby": view(waiting),
        "the menus of house rules": lobby_screens.panel(pen, _shown(waiting)),
        "the call of trump": view(calling),
        "the largest hand": view(largest),
        "a table as text": table.table_screen(pen, _shown(playing)),
        "a table with its picture": table.table_screen(pen, _shown(playing), pictured=True)._replace(
            file=picture
        ),
        "a turn alert": private.alert(pen, _shown(playing), bot),
        "a dialog": dialogs.ways_to_end(pen, _shown(playing), playing=True, may_close=True),
        "a result": result.result_screen(pen, _shown(over)),
        "the rules": rulebook.page(pen, waiting.table.rules, "rules", lambda key: f"book:{key}"),
        "a leaderboard": stats.board(pen, showing, board, player, profile),
        "a profile with its chart": stats.profile_screen(
            pen, player, profile, draw_chart(ratings, pen.t.language.digits), showing
        ),
        "a past hand": history.hand_screen(pen, past, 0, 1),
        "an exported record": history.exported(pen, record),
    }


def _lobby(channel: int, player: Person, setup: Setup) -> Sitting:
    now, seats = time.time(), (Seat(player), *[Seat()] * (setup.rules.players - 1))
    # No real table has so short a number, so a press on a sample finds none.
    opened = Table(1, 0, channel, player, setup.rules, seats, commitment(SECRET), now, now)
    return Sitting(opened, SECRET)


def _played(waiting: Sitting, far_enough: Callable[[Match], bool]) -> Sitting:
    now, rules = time.time(), waiting.table.rules
    started = lobby.start(waiting.table, now, waiting.table.opener, SECRET)
    match = Match(rules, 0).deal(Shuffle(SECRET, ()).deal(1, rules))
    while not far_enough(match):
        assert match.turn is not None
        match = match.play(ai.choose(match.view(match.turn), ai.Level.EASY, 0))
    if match.winner is not None:
        started = endings.end(started, now, Ending.PLAYED, winner=match.winner)
    return waiting._replace(table=replace(started, draw=()), match=match, movers=Mover.PERSON * match.step)


def _shown(sitting: Sitting) -> Snapshot:
    now = time.time()
    return Snapshot.of(sitting, timing.agenda(sitting.table, sitting.match, now, 1, now), frozenset())
