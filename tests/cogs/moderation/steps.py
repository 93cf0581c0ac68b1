"""What these tests do again and again."""

from simcord.results import ResponseMessage
from sqlalchemy import select

from bot.storage import schema
from bot.storage.matches import states
from tests.cogs.club import INVISIBLE

DAY = 24 * 3600


def options(message, menu):
    return {INVISIBLE.sub("", one["label"]): one["value"] for one in message.menu(menu)["options"]}


async def choose(player, message, menu, label):
    (value,) = (value for text, value in options(message, menu).items() if label in text)
    return await player.pick(message, menu, value)


async def pick_user(player, message, verb, other):
    (menu,) = (one for one in message.parts if one.get("custom_id", "").endswith(verb))
    shown = ResponseMessage(player.club.env, message.stored)
    return player._answered(await player.member.select(shown, [other.member], custom_id=menu["custom_id"]))


async def question_about(moderator, player):
    """The moderator's question, or the refusal."""
    desk = await moderator.slash("mod")
    panel = await moderator.pick(desk, "table", str(moderator.club.live.table.id)) or desk
    return await choose(moderator, panel, "whom", player.name) or panel


async def remove(moderator, player):
    question = await question_about(moderator, player)
    return await moderator.press(question, "Remove") or question


async def ban(moderator, player, days=3):
    return await moderator.slash("ban", player=player.member, days=days)


async def forget(player):
    question = await player.slash("forget")
    (yes,) = (one["custom_id"] for one in question.buttons if one["custom_id"] != "forget:no")
    await player.send(question, yes)
    assert "You are forgotten" in question.text


async def rows(club, table):
    return await club.bot.database.read(lambda connection: connection.execute(select(table)).all())


async def everything(club):
    return repr([await rows(club, table) for table in schema.metadata.sorted_tables])


async def figures(club):
    """Each counted player's wins and the direction of their rating, which a rebuild must not change."""

    async def read():
        wins = {row.user_id: row.wins for row in await rows(club, schema.results)}
        moved = {row.user_id: row.mu - row.mu_before for row in await rows(club, schema.ratings)}
        return {
            one.name: (wins.get(one.id), (moved.get(one.id, 0) > 0) - (moved.get(one.id, 0) < 0))
            for one in club.people
            if one.id in wins or moved.get(one.id)
        }

    live = await read()
    await club.bot.database.write(states.rebuild_stats)
    assert await read() == live
    return live


async def home(club):
    """Makes the channel the home, and returns its panel."""
    await club.moderator("Admin", manage_guild=True).slash("home")
    return next(one for one in club.public if "home:play" in repr(one.parts))
