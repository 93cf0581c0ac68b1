"""What the people of the club do. Whatever would spoil a scene comes last in it, or has a table of its own."""

from collections.abc import Awaitable, Callable
from itertools import product

from benchmarks.archive import GUILD
from benchmarks.commands import club
from benchmarks.commands.stopwatch import Stopwatch
from benchmarks.commands.visit import Visit
from bot.demo.simulation.world import Channel, Guild, Role, User
from bot.table.model import Person
from tests.loopback.server import Discord

ENDS = "leave|quit|cancel|close|concede|giveup|eject|banish|remove|pause|rematch|dm|start|elsewhere|anyone"
TYPED = "", "p", "peacock 42", "player 1"
SOON = 8  # seconds to wait for a button that follows by itself. A channel takes five posts in five


class Cast:
    """The club's server and people on the simulated Discord."""

    def __init__(self, discord: Discord) -> None:
        self.discord, self.guild = discord, Guild(GUILD)
        discord.guilds.append(self.guild)
        channels = {number: Channel(self.guild, id=number) for number in club.CHANNELS}
        self.guild.channels += channels.values()
        discord.api.channels |= channels
        self.guild.roles.append(Role("Players", mentionable=True))
        users = {person: self._user(person) for person in club.PEOPLE}
        self.regular, self.organiser = users[club.REGULAR], users[club.ORGANISER]
        self.organiser.moderator, self.rival = True, users[club.PEOPLE[1]]
        self._spare = (users[person] for person in club.PEOPLE[1100:1400])
        self.stopwatch: Stopwatch

    def some(self, count: int) -> list[User]:
        """Members with a past, who are at no table."""
        return [next(self._spare) for _ in range(count)]

    def visit(self, name: str, *users: User, channel: int | None = None) -> Visit:
        there = self.discord.api.channels[channel] if channel else self.discord.channel(self.guild)
        return Visit(self.discord, self.stopwatch, name, there, list(users))

    def _user(self, person: Person) -> User:
        user = self.discord.api.users[person.id] = User(person.name, id=person.id)
        self.discord.api.channels[user.dm.id] = user.dm
        return user


async def baseline(cast: Cast) -> None:
    """A button that no handler takes, so that nothing is left but the way there and back."""
    [user] = cast.some(1)
    shown = (await cast.visit("help", user).command(user, "help")).original
    for _ in range(20):
        await cast.stopwatch.time("baseline", cast.discord.press(user, shown, "nothing"))


async def pages(cast: Cast) -> None:
    regular, organiser, [other] = cast.regular, cast.organiser, cast.some(1)
    for name in ("help", "history", "tables", "rules", "block", "language", "hand"):
        await (visit := cast.visit(name, regular)).command(regular, name)
        await visit.explore("learn|daily|home:|anyone|block:add|hand|details|dm", each=3)
    for name in ("settings", "mod", "ban"):
        await (visit := cast.visit(name, organiser)).command(organiser, name)
        await visit.explore(f"{ENDS}|house:")
        await visit.press(organiser, "house.*")
    await visit.command(organiser, "ban", player=other)
    await visit.command(organiser, "ban", player=other, days=0)
    await (visit := cast.visit("block", *(two := cast.some(2)))).command(two[0], "block", player=other)
    await visit.command(two[0], "block")
    await visit.explore()
    await visit.command(two[1], "rules")
    await visit.press(two[1], "book.*")


async def leaderboards(cast: Cast) -> None:
    visit = cast.visit("stats", cast.organiser, cast.regular)
    await visit.command(cast.regular, "stats")
    await visit.command(cast.organiser, "stats", player=cast.regular)
    await visit.explore("past:", each=16)


async def names(cast: Cast) -> None:
    visit, organiser = cast.visit("void", cast.organiser), cast.organiser
    for name, typed in product(("history", "hand", "table", "leave", "end", "rules", "void"), TYPED):
        await visit.complete(cast.regular if name == "history" else organiser, name, "table", typed)
    for typed in ("", "in 30m", "tomorrow 19:30"):
        await visit.complete(organiser, "tournament", "start", typed)
    played = await visit.complete(cast.regular, "history", "table", "")
    await visit.command(cast.regular, "history", table=played.choices[0]["value"])
    for answer in ("void:keep", "void:do.*"):
        offered = await visit.complete(organiser, "void", "table", "")
        await visit.command(organiser, "void", table=offered.choices[-1]["name"])
        await visit.press(organiser, "void:which", answer)


async def pickers(cast: Cast) -> None:
    """Commands that could mean any of several tables."""
    visit = cast.visit("picker", cast.organiser, user := cast.some(1)[0], channel=club.HALL)
    for asker, name in ((user, "rules"), (user, "table"), (cast.organiser, "end")):
        await visit.command(asker, name)
        await visit.press(asker, "picks.*", f"pick:{name}")
    for _ in range(2):
        await visit.command(user, "new", clock="daily")
    for name in ("hand", "leave"):
        await visit.command(user, name)
        await visit.press(user, f"pick:{name}")


async def big_tournaments(cast: Cast) -> None:
    for name, channel in (("league", club.LEAGUE), ("Swiss", club.SWISS)):
        visit = cast.visit(name, cast.organiser, cast.regular, channel=channel)
        await visit.press(cast.organiser, "organise", "results.*", "match", "rule.*", "whom.*", "player.*")
        await visit.explore(f"{ENDS}|off|withdraw|down", each=4)
    visit = cast.visit("league, by DM", cast.organiser, cast.rival, channel=club.LEAGUE)
    await visit.press(cast.rival, "play", "more", "dm")
    await visit.press(cast.organiser, "organise", "time")  # which redraws all 128 tables
    await visit.press(cast.rival, "play")
    await visit.command(cast.rival, "stats")


async def small_tournament(cast: Cast) -> None:
    organiser, players = cast.organiser, cast.some(9)
    visit = cast.visit("knockout", organiser, *players)
    await visit.command(organiser, "tournament")
    for player in players[:-1]:
        await visit.press(player, "enter")
    for asker, answer in zip(players, ("decline.*", "accept.*"), strict=False):
        await visit.press(asker, "enter", "ask")
        await visit.press(players[-1], answer, patience=SOON)
    await visit.press(players[2], "withdraw", "withdraw.*")
    await visit.press(organiser, "start", "organise")
    await visit.press(players[3], "withdraw", "stay")
    visit = cast.visit("knockout", organiser, *players, comer := cast.some(1)[0], channel=visit.channel.id)
    for answer in ("pass.*", "take.*"):
        await visit.press(organiser, "organise", "whom:substitute.*", "player:substitute", "swap.*")
        await visit.press(comer, answer, patience=SOON)
    await visit.press(organiser, "organise", "whom:withdraw.*", "player:withdraw", "remove.*")
    await visit.explore(f"{ENDS}|off|withdraw", each=3)
    await visit.press(organiser, "off", "off:.*")
    await visit.command(organiser, "tournament", start="in 2h", repeat="daily")
    await visit.press(organiser, "organise", "last", "last:.*")
    await visit.command(organiser, "tournament")
    await visit.press(organiser, "another")


async def boards(cast: Cast) -> None:
    user, other = cast.some(2)
    await (visit := cast.visit("daily deal", user)).command(user, "daily")
    for _ in range(4):
        await visit.play()
        await visit.press(user, "replay.*", "why.*", "rival:.*", "rival_why.*", "next")
    await visit.explore(ENDS, each=3)
    await (visit := cast.visit("challenge", other)).command(other, "challenge")
    await visit.press(other, "language", "play", "more", "leave|giveup", "giveup.*")


async def learning(cast: Cast) -> None:
    [user] = cast.some(1)
    await (visit := cast.visit("lesson", user)).command(user, "learn")
    await visit.explore(ENDS)
    await visit.play(3)
    await (visit := cast.visit("alone", user := cast.some(1)[0])).command(user, "new", target=1, hints=True)
    await visit.press(user, "start", "hand")
    await visit.play(2)
    await visit.press(user, "hint")
    await visit.play()
    await visit.press(user, "details", "replay", "past:why.*", "review")
    await visit.explore(ENDS)
    for _ in range(2):
        await visit.command(user, "puzzle")
        await visit.press(user, "puzzle:own.*")
        await visit.explore(ENDS)
    await visit.press(user, "rematch")
    await (visit := cast.visit("puzzle", faultless := cast.some(1)[0])).command(faultless, "puzzle")
    await visit.press(faultless, "puzzle:set.*")


async def tables(cast: Cast) -> None:
    """The first table of each clock is explored. Each of the others is left in a way of its own."""
    ways_out = "pause", "leave", "cancel", "concede", "eject", "banish", "close", "dm"
    for clock, way_out in (("normal", ""), ("daily", ""), *product(["normal"], ways_out)):
        opener, *others = four = cast.some(4)
        visit = cast.visit("table", cast.organiser, *four)
        await visit.command(opener, "new", clock=clock)
        if not way_out:
            await visit.explore(f"{ENDS}|set|game|join|sit|hold")
            await visit.press(opener, "rules", "full", "set:level", "quick", "invite", "hold.*", "release.*")
            await visit.press(opener, "hold.*", "rules", "remove")
        for user in others:
            await visit.press(user, "join|sit.*")
        await visit.press(opener, "start", "start:.*")
        for user in four:
            await visit.command(user, "hand")
        await visit.play(2)
        if not way_out:
            await visit.command(opener, "table")
            await visit.command(opener, "rules")
            await visit.explore(ENDS)
            continue
        await visit.command(opener, "leave" if way_out == "leave" else "end")
        await visit.press(opener, f"({way_out}|quit).*", "more", f"{way_out}.*", f"{way_out}.*")
        await visit.command(cast.organiser, "end")
        await visit.press(cast.organiser, "people", "whom", f"{way_out}.*")
        await visit.command(cast.organiser, "mod")
        await visit.press(cast.organiser, "mod:table")
        await visit.explore("(?!back|stay|playon|wait|cover|takewin|here|done|remove|cancel|concede)", each=1)


async def friends(cast: Cast) -> None:
    """Four come by an invitation, a code and the lobby. They pause, claim, concede, and ask for a rematch."""
    opener, typist, third, invited = four = cast.some(4)
    visit = cast.visit("friends", *four)
    await visit.command(opener, "new")
    await visit.press(opener, "invite", "title")
    for answer in ("decline", "accept"):
        await visit.press(opener, "hold.*")
        await visit.press(invited, answer, patience=SOON)
    await visit.command(typist, "join", code=visit.read(r"join code:(\w+)"))
    await visit.press(third, "sit.*")
    await visit.press(opener, "start")
    await visit.command(opener, "end")
    for user in four:
        await visit.press(user, "pause.*", patience=SOON)
    for user in four:
        await visit.press(user, "back", patience=SOON)
    await visit.play(until="claim")
    await visit.command(opener, "end")
    for user in (opener, typist):  # partners
        await visit.press(user, "concede.*", patience=SOON)
    await visit.press(opener, "rematch", "swap", patience=SOON)


async def comings_and_goings(cast: Cast) -> None:
    """A latecomer is let in at the second try, sits idle, and leaves."""
    opener, late = two = cast.some(2)
    visit = cast.visit("latecomer", *two)
    await visit.command(opener, "new", players=2, clock="off")
    await visit.press(opener, "start")
    for answer in ("deny.*", "admit.*"):
        await visit.press(late, "join", "sit.*", patience=SOON)
        await visit.press(opener, answer, patience=SOON)
    await cast.visit("latecomer", opener, channel=visit.channel.id).play()
    await visit.press(opener, "cover", patience=SOON)
    await visit.command(late, "leave")
    await visit.press(opener, "takewin", patience=SOON)


async def abroad(cast: Cast) -> None:
    """In a group chat, where the bot is only installed, and in Urdu."""
    [user] = cast.some(1)
    user.installed = True
    visit = cast.visit("group", user, channel=cast.discord.group(user).id)
    await visit.command(user, "language")
    await visit.press(user, "language:ur")
    await visit.command(user, "new", clock="daily")
    await visit.press(user, "game.*", "alerts:on")


async def home(cast: Cast) -> None:
    visit = cast.visit("home", cast.organiser, *(three := cast.some(3)))
    await visit.command(cast.organiser, "home")
    await visit.press(three[0], "home:ping", "home:unping", "home:play", "home:play", patience=SOON)
    await visit.command(three[1], "join")
    await visit.command(three[2], "join", anywhere=True)
    await visit.command(three[2], "join", code="nothing")
    await visit.explore(ENDS, each=1)
    await visit.command(cast.organiser, "home", off=True)
    await visit.command(opener := cast.some(1)[0], "new")
    await cast.visit("home", opener, channel=visit.channel.id).press(opener, "invite", "anyone", "anyone:yes")


async def strangers(cast: Cast) -> None:
    """In a server with no other lobby, so that nobody comes."""
    [user], channel = cast.some(1), cast.discord.channel(cast.discord.guild())
    visit = cast.visit("strangers", cast.organiser, user, channel=channel.id)
    await visit.command(cast.organiser, "home")
    await visit.press(user, "home:play", "elsewhere", "home:play", "elsewhere", patience=SOON)
    await visit.press(user, "quit.*", "anyone", "quit.*", patience=SOON)


async def setting_up(cast: Cast) -> None:
    """A new role or language redraws every table, and wakes those that sleep."""
    visit = cast.visit("set up", organiser := cast.organiser, opener := cast.some(1)[0])
    await visit.command(organiser, "settings")
    await visit.press(organiser, "house:page:server", "house:role")
    await visit.command(opener, "new")
    await visit.press(opener, "ping", patience=SOON)
    await visit.command(organiser, "help")
    await visit.press(organiser, "setup.*")


async def forgetting(cast: Cast) -> None:
    for user in (*cast.some(2), cast.regular):
        visit = cast.visit("forget, a regular" if user is cast.regular else "forget", user)
        for answer in ("forget:no", "forget:(yes|leave)"):
            await visit.command(user, "forget")
            await visit.press(user, answer)


SCENES: dict[str, Callable[[Cast], Awaitable[None]]] = {
    scene.__name__: scene
    for scene in (
        *(baseline, pages, leaderboards, names, pickers, big_tournaments, small_tournament),
        *(boards, learning, tables, friends, comings_and_goings, abroad, strangers, home),
        *(forgetting, setting_up),
    )
}
