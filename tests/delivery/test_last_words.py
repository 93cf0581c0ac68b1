"""A match that ends just before a kill still has its last words said."""

from bot.client import HokmBot
from tests.loopback.audit import last_step
from tests.loopback.players import Party

LAST_TRICK = 49  # the step of its first card, after the trump and twelve tricks


def play_to_the_last_trick(party, match):
    """Has the party choose cards that leave the hand at six all."""

    def ends_early(match):
        while match.winner is None:
            match = match.play(party.choose(match.step, match.legal))
        return match.step <= LAST_TRICK

    while ends_early(match) and party.seed < 500:
        party.seed += 1
    return not ends_early(match)


async def test_a_press_before_a_restarted_bot_is_ready_does_not_cost_the_result(discord, inside, monkeypatch):
    await inside.start()
    while True:  # until a deal that is not hopelessly one-sided
        party = Party(discord, discord.channel(discord.guild()))
        await party.gather()
        live = inside.bot.host.live[party.table]
        if play_to_the_last_trick(party, live.state.match):
            break
    assert last_step(party, live.state.match) == LAST_TRICK - 1, "the last trick plays itself"
    with monkeypatch.context() as slowly:
        slowly.setattr(
            "bot.hosting.tables.only_move.OnlyMove.delay", lambda only, state: only.move(state) and 60
        )
        await party.play(LAST_TRICK)
        await party.until(lambda: party.turn and not party.behind)
    inside.bot.delivery.outbox.close()  # as a kill leaves it: the end is committed, and nothing of it is shown
    await inside.skip(60)
    await inside.until(lambda: live.table.ending)

    with monkeypatch.context() as not_ready:
        not_ready.setattr(HokmBot, "_finish_ended", lambda _: None)
        await inside.restart()
    assert await party.press_move().outcome()
    await inside.idle()
    inside.bot._finish_ended()
    await inside.idle()
    assert (len(party.results), party.behind) == (1, [])
    assert party.table not in inside.bot.delivery.tables
