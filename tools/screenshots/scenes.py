"""What is played for the camera. Each scene starts with four players who have chosen the language."""

from collections.abc import Callable

from bot.engine.presets import PRESETS
from bot.table.model import Person
from tests.cogs.club import Club, Player, Seen
from tools.screenshots.afterwards import forgetting, reviews
from tools.screenshots.camera import Camera
from tools.screenshots.company import company
from tools.screenshots.habits import habits
from tools.screenshots.home import home
from tools.screenshots.improving import improving
from tools.screenshots.moments import moments, readme
from tools.screenshots.order import order
from tools.screenshots.people import ALIKE, names
from tools.screenshots.pickup import pickup
from tools.screenshots.pictures import pictures
from tools.screenshots.several import several


async def sheet(camera: Camera, players: list[Player]) -> None:
    """A hand, a table, a result and a bracket, side by side."""
    club, opener = camera.club, players[0]
    await club.start(
        players, target=1, **({} if camera.language in ("en", "fa") else {"preset": "court-piece"})
    )
    await club.move(15)
    shots = [await camera.glance(club.mover, club.mover.view), await camera.glance(opener, club.table)]
    shots.append(await camera.glance(opener, await club.finish()))
    entrants = [*players, *map(club.join, names(camera.language)[len(players) :])]
    shots.append(await camera.glance(opener, await _knockout(camera, entrants)))
    camera.side_by_side("sheet", shots)


async def evening(camera: Camera, players: list[Player]) -> None:
    club, shoot, opener = camera.club, camera.shoot, players[0]
    await club.lobby(players[:3])
    await shoot("lobby", opener, club.table)
    await shoot("waiting", opener, opener.view)
    await shoot("panel", opener, await opener.press(club.table, "rules"))
    await players[3].press(club.table, "sit:3")
    await opener.press(club.table, "start")
    await shoot("call", club.mover, club.mover.view)
    await club.move(15)
    await shoot("hand", club.mover, club.mover.view)
    await shoot("more", mover := club.mover, more := await mover.press(mover.view, "more"))
    await mover.press(more, "option:card_words:on")
    await shoot("words", mover, mover.view)
    await mover.press(more, "option:card_words:off")
    await club.wait(25)
    await shoot("alert", club.mover, club.alerts[0])
    await shoot("table", opener, club.table)
    await shoot("rules", opener, await opener.slash("rules"))
    await shoot("how", opener, await opener.press(opener.view, "help"))
    await shoot("tips", opener, await _tab(opener, "help:tips:tab"))
    await shoot("result", opener, await club.finish())
    await shoot("review", opener, await opener.press(club.results[0], "review"))
    await shoot("board", opener, await opener.slash("stats"))
    await shoot("profile", opener, await opener.slash("stats", player=opener.member))
    await shoot("history", opener, listed := await opener.slash("history"))
    await opener.pick(listed, "open", listed.menu("open")["options"][0]["value"])
    await shoot("trick", opener, listed)


async def variants(camera: Camera, players: list[Player]) -> None:
    club, player = camera.club, players[0]
    for options in (
        *({"preset": preset} for preset in PRESETS),
        {"players": 2},
        {"players": 3, "no_trump": True},
    ):
        name = "-".join(map(str, options.values()))
        await club.start([player], level="normal", **options)
        await camera.shoot(f"{name}-first", player, player.view)
        await club.move(5)
        await player.press(player.view, "hint")
        await camera.shoot(f"{name}-later", player, player.view)
        await camera.shoot(f"{name}-table", player, club.table)
        await _play_until(club, lambda: "claim" in player.view.actions)
        if "claim" in player.view.actions:
            await camera.shoot(f"{name}-claim", player, player.view)
            await player.press(player.view, "claim")
            await camera.shoot(f"{name}-claimed", player, player.view)
        await player.slash("leave")


async def partner(camera: Camera, players: list[Player]) -> None:
    """A computer's conventions, and its reasons in a replay."""
    club, player = camera.club, players[0]
    await club.start([player], level="expert", target=1)
    await player.slash("rules")
    await camera.shoot("partner", player, await _tab(player, "help:partner:tab"))
    await club.finish()
    await player.pick(
        listed := await player.slash("history"), "open", listed.menu("open")["options"][0]["value"]
    )
    await player.send(listed, _button(listed, "why"))
    await camera.shoot("why", player, listed)


async def namesakes(camera: Camera, _: list[Player]) -> None:
    """People who look alike, a latecomer, a concession and a void."""
    club, shoot = camera.club, camera.shoot
    *players, late = (club.join(name) for name in ALIKE)
    opener = players[0]
    await opener.slash("language", language=camera.language)
    await shoot("language", opener, await opener.slash("language"))
    await club.lobby(players)
    await shoot("alike-lobby", opener, club.table)
    await opener.press(club.table, "start")
    number = club.live.table.id
    await club.move(70)
    await shoot("alike-table", opener, club.table)
    await players[2].slash("leave")
    await late.send(club.table, club.table.actions["join"].replace("join", "sit:2"))
    await opener.press(opener.view, f"admit:{late.id}")
    await late.press(club.table, "hand")
    await shoot("joined-result", opener, await club.finish())
    await club.start(players[:2], players=2)
    await opener.press(await opener.slash("end"), "concede")
    await shoot("conceded-result", opener, club.results[-1])
    await opener.pick(board := await opener.slash("stats"), "board", "wins:0")
    await shoot("alike-board", opener, board)
    await shoot("joined-history", opener, listed := await opener.slash("history"))
    await opener.pick(listed, "open", str(number))
    await shoot("joined-trick", opener, listed)
    await club.moderator().slash("void", table=str(number))
    await shoot("void-result", opener, club.results[0])


async def endings(camera: Camera, players: list[Player]) -> None:
    """A timeout, a refused concession, leaving, and taking the win."""
    club, shoot = camera.club, camera.shoot
    first, second, third, fourth = await club.start(players, clock="fast")
    await club.move(4)
    await club.wait(41)
    await first.press(await first.slash("end"), "concede")
    await third.press(third.view, "playon")
    await shoot("refused", first, first.view)
    for leaver in (second, fourth):
        await leaver.slash("leave")
    await shoot("left", second, second.view)
    await shoot("win-offered", first, first.view)
    await shoot("leave", first, await first.press(first.view, "leave"))
    await first.press(first.view, "takewin")
    await shoot("win-taken", first, club.results[-1])


async def slow(camera: Camera, players: list[Player]) -> None:
    """A pause and the spell after it, then a daily table with a queued card."""
    club, shoot = camera.club, camera.shoot
    first, *others = await club.start(players)
    await club.move(6)
    await shoot("slow-more", first, more := await first.press(first.view, "more"))
    await first.press(more, "pause")
    await shoot("pause-asked", others[0], others[0].view)
    for player in others:
        await player.press(player.view, "pause:agree")
    await first.press(first.view, "back")
    await shoot("paused", others[0], others[0].view)
    await shoot("paused-table", first, club.table)
    await club.wait(660)
    for player in others:
        await player.press(club.table, "back")
    await shoot("spell", others[-1], others[-1].view)
    await club.lobby(players, clock="daily")
    await shoot("daily-waiting", first, first.view)
    await first.press(club.table, "start")
    await club.move(6)
    await shoot("daily-turn", club.mover, club.mover.view)
    waiter = players[(players.index(club.mover) + 1) % len(players)]
    await waiter.press(waiter.view, next(one for one in waiter.view.actions if one.startswith("queue:")))
    await shoot("queued", waiter, waiter.view)


async def organising(camera: Camera, players: list[Player]) -> None:
    club, shoot, (*entrants, spare) = camera.club, camera.shoot, players
    organiser = club.moderator(manage_events=True)
    await organiser.slash("language", language=camera.language)
    await organiser.slash("tournament", players=2, format="swiss", rounds=3)
    cup = club.public[-1]
    for player in entrants:
        await player.send(cup, _button(cup, "enter"))
    await organiser.send(cup, _button(cup, "start"))
    await club.wait(5)
    event, gone = _button(cup := club.public[0], "play").removesuffix(":play"), entrants[0].member.id
    for name, action in (
        ("withdraw", "player:withdraw"),
        ("substitute", "player:substitute"),
        ("call-off", "off"),
    ):
        await organiser.send(cup, f"{event}:{action}", values=[str(gone)])
        await shoot(name, organiser, organiser.last)
    live = next(iter(club.env.bot.events.live.values()))
    fixture = live.event.undecided[0]
    comer, absent = (
        next(one for one in entrants if live.event.by_id[side].has(one.member.id)) for side in fixture.sides
    )
    await comer.send(cup, f"{event}:play")
    await club.wait(610)
    await shoot("left-out", absent, club.public[0])
    await absent.send(cup, f"{event}:play")
    await shoot("back-in", absent, absent.last)
    await live.offer_place(live.event.organiser, comer.member.id, Person(spare.member.id, spare.member.name))
    await club.wait(5)
    await shoot("offer", spare, club.public[-1])


async def _play_until(club: Club, reached: Callable[[], bool]) -> None:
    while club.mover and not reached():
        await club.move()


async def _tab(player: Player, action: str) -> Seen:
    await player.press(player.last, action)
    return player.last


async def _knockout(camera: Camera, entrants: list[Player]) -> Seen:
    organiser = camera.club.moderator(manage_events=True)
    await organiser.slash("language", language=camera.language)
    await organiser.slash("tournament", players=2, target=1)
    cup = camera.club.public[-1]
    for player in entrants:
        await player.send(cup, _button(cup, "enter"))
    await organiser.send(cup, _button(cup, "start"))
    await camera.club.wait(5)
    return cup


def _button(message: Seen, action: str) -> str:
    return next(one["custom_id"] for one in message.buttons if one["custom_id"].endswith(f":{action}"))


SCENES = {
    scene.__name__: scene
    for scene in (
        evening,
        sheet,
        moments,
        readme,
        company,
        several,
        pictures,
        pickup,
        home,
        order,
        habits,
        improving,
        reviews,
        forgetting,
        variants,
        partner,
        namesakes,
        endings,
        slow,
        organising,
    )
}
