"""Whatever Discord refuses in a message, a plainer form goes, and the refused one is not offered again."""

import pytest

from bot.delivery.sync import fallbacks, plain_forms
from bot.delivery.sync.access import COOLDOWN
from bot.demo.simulation.world import Rejected
from bot.ui.kit.components import File, Screen, boxed, download, picture
from tests.delivery.test_shut_out import TOKEN_DEAD, caught_up
from tests.loopback.players import Party

PNG = File("chart.png", b"png")


async def answer(inside, event):
    assert await event.outcome()
    await inside.idle()
    return event.replies[-1]


@pytest.mark.parametrize("status", [400, 403, 429])
async def test_limited_uploads_cost_a_server_one_refusal_and_only_its_files(discord, inside, status):
    def refuses(message, call):
        limited = call.files and message.channel.guild is guild
        return limited and Rejected(status, 400001, "Uploads are limited", retry_after=600)

    guild, discord.api.refuses = discord.guild(), refuses
    await inside.start(hokm_pictures_per_second=1000)
    first, second, elsewhere = (
        Party(discord, discord.channel(server), people=1, level="easy")
        for server in (guild, guild, discord.guild())
    )
    for party in (first, second, elsewhere):
        await party.gather()
        await caught_up(party, 1)
    await elsewhere.until(lambda: elsewhere.public.has_picture)
    assert not first.public.has_picture
    assert discord.front.errors == {(status, 400001): 1}

    discord.api.refuses = lambda *_: None
    await inside.skip(fallbacks.SERVER_MEMORY)
    await caught_up(first, 1)
    await first.until(lambda: first.public.has_picture)


@pytest.mark.parametrize(
    "refusal", [(400, 200000), (403, 200000), (400, 987654), (403, 987654), (413, 40005)]
)
@pytest.mark.parametrize("by_token", [True, False])
async def test_a_picture_refused_with_any_code_costs_the_table_only_its_picture(
    discord, inside, refusal, by_token
):
    await inside.start(hokm_pictures_per_second=1000)
    party = Party(discord, discord.channel(discord.guild()), people=1, level="easy", clock="off")
    await party.gather()
    await party.until(lambda: party.turn and party.public.has_picture)
    await inside.skip(0 if by_token else TOKEN_DEAD)
    party.channel.guild.picture_refusal = refusal
    await caught_up(party, 8)
    assert not party.public.has_picture
    assert all(word in party.public.text for word in ("Trump", "Ali"))
    assert discord.front.errors == {refusal: 1}

    party.channel.guild.picture_refusal = None
    await inside.skip(fallbacks.MESSAGE_MEMORY)
    await caught_up(party, 1)
    await party.until(lambda: party.public.has_picture)


async def test_a_channel_that_takes_no_form_is_left_alone_and_then_gets_the_whole_table(discord, inside):
    await inside.start()
    party = Party(discord, discord.channel(discord.guild()), people=1, level="easy", clock="off", target=7)
    await party.gather()
    await caught_up(party)
    await inside.skip(TOKEN_DEAD)
    discord.api.refuses = lambda message, _: not message.viewer and Rejected(403, 987654, "No")
    await party.play(party.step + 8)
    await inside.idle()
    refused = discord.front.errors[403, 987654]
    await party.play(party.step + 8)
    assert 0 < refused == discord.front.errors[403, 987654] <= 2 * len(plain_forms.FORMS)

    discord.api.refuses = lambda *_: None
    await inside.skip(COOLDOWN)
    await caught_up(party, 1)
    assert "Trump" in party.public.text


async def test_an_answer_goes_without_its_chart_and_an_export_says_why_it_cannot(
    discord, inside, monkeypatch
):
    screens = iter([Screen([download(PNG.name)], file=PNG)] * 2)

    async def show(context, *_):
        chart = boxed([context.pen.text("Rating"), picture(PNG.name, "A chart")], file=PNG)
        await context.reply.send(next(screens, chart))

    monkeypatch.setattr("bot.cogs.history.past_matches.list_matches", show)
    await inside.start()
    user, channel, other = discord.user("Ali"), *(discord.channel(discord.guild()) for _ in range(2))
    channel.guild.uploads_limited = other.guild.uploads_limited = True
    said = [
        (await answer(inside, discord.command(user, place, "history"))).text
        for place in (channel, channel, channel, other)
    ]
    assert ["no files" in text for text in said[:2]] == [True, True]
    assert said[2:] == ["Rating", "Rating"]
    assert discord.front.errors == {(403, 400001): 2}


@pytest.mark.parametrize("seat", [0, 1])
async def test_a_name_that_automod_blocks_is_shortened_from_lobby_to_result(discord, inside, seat):
    await inside.start()
    party = Party(discord, discord.channel(discord.guild()), people=2, players=2)
    party.users[seat].name, party.channel.guild.blocked_words = "Rude_b4dword", {"b4dword"}
    await party.gather()
    await caught_up(party, 2)
    assert "b4…" in party.public.text
    assert "Trump" in party.public.text
    ali, screen = party.users[0], party.screen(party.public)
    discord.press(ali, party.views[ali], screen.actions["hand"].replace("hand", "concede"))
    await party.until(lambda: party.over)
    assert 0 < discord.front.errors[400, 200000] <= 4  # the table, two views and the result


async def test_play_goes_on_when_automod_blocks_a_cut_word_or_a_word_of_our_own(discord, inside):
    await inside.start()
    party = Party(discord, discord.channel(discord.guild()), people=1)
    party.channel.guild.blocked_words = {"hogwash", "trump"}
    await party.open()
    asked = discord.press(
        party.users[0], party.public, party.screen(party.public).actions["start"].replace("start", "cut")
    )
    await asked.outcome()
    discord.submit(asked, {"answer": "Hogwash"})
    await party.until(lambda: "Ho…" in party.public.text)
    await party.gather()
    await caught_up(party, 8)
    refused = discord.front.errors[400, 200000]
    await caught_up(party, 8)
    assert "AutoMod" in party.turn.view.text
    assert discord.front.errors[400, 200000] == refused


async def test_an_invalid_form_is_sent_flat_and_what_no_form_mends_is_still_answered(discord, inside, caplog):
    def no_boxes(_, call):
        return call.body["components"][0]["type"] == 17 and Rejected(400, 50035, "Invalid Form Body")

    discord.api.refuses = no_boxes
    await inside.start()
    party = Party(discord, discord.channel(discord.guild()), people=1)
    await party.gather()
    await caught_up(party, 8)
    assert discord.front.errors == {(400, 50035): 4}  # the table and the view, with names whole and cut
    assert "Invalid Form Body" in caplog.text

    discord.api.refuses = lambda _, call: "Discord" not in str(call.body) and Rejected(400, 200000, "Blocked")
    assert "AutoMod" in (await answer(inside, party.press_move())).text
    discord.api.refuses = lambda *_: Rejected(400, 200000, "Blocked")
    assert await party.press(party.users[0], party.public, "help:rules").outcome()


@pytest.mark.parametrize(("name", "short"), [("रीमा", "र…"), ("प्रियंका", "प्…"), ("Rene\u0301e", "Re…")])
def test_a_blocked_name_is_one_word_with_its_vowel_signs(name, short):
    screen = Screen([{"type": 10, "content": f"\u2068{name}\u2069 to play"}])
    assert plain_forms.short_names(screen, [name]).parts[0]["content"] == f"\u2068{short}\u2069 to play"
