"""The simulated Discord keeps Discord's rules, so a bot that breaks one fails against it."""

import asyncio
import json
from types import SimpleNamespace

import aiohttp
import pytest

from bot.demo.simulation.world import COMPONENTS_V2, EPHEMERAL
from tests.loopback.limits import peak
from tests.loopback.network import Fault
from tests.loopback.server import TOKEN, Discord

IDENTIFY = {"op": 2, "d": {"token": TOKEN, "shard": [0, 2]}}


def v2(*components, **more):
    return {"flags": COMPONENTS_V2, "components": list(components), **more}


def text(content="Hokm"):
    return {"type": 10, "content": content}


def row(*ids, **more):
    return {
        "type": 1,
        "components": [{"type": 2, "style": 1, "label": "A", "custom_id": i, **more} for i in ids],
    }


PICTURE = {"type": 12, "items": [{"media": {"url": "attachment://table.png"}}]}


def picture():
    form = aiohttp.FormData(quote_fields=False)
    form.add_field("payload_json", json.dumps(v2(PICTURE, attachments=[{"id": 0}])))
    form.add_field("files[0]", b"\r\npng\r\n", filename="table.png")
    return form


class Client:
    def __init__(self, discord, session):
        self.discord, self.session = discord, session
        self.user = discord.user("Ali")
        self.channel = discord.channel(discord.guild(shard=1), thread=True)

    async def call(self, method, path, body=None, **more):
        async with self.session.request(method, self.discord.url + path, json=body, **more) as response:
            self.headers = response.headers
            self.body = await response.json() if response.content_type == "application/json" else {}
            return response.status, self.body.get("code") if isinstance(self.body, dict) else None

    async def send(self, body=None, channel=None, **more):
        return await self.call("POST", f"/channels/{(channel or self.channel).id}/messages", body, **more)

    async def answer(self, event, kind=4, flags=0):
        body = {"type": kind, "data": v2(row("a"), flags=COMPONENTS_V2 | flags)}
        return await self.call("POST", f"/interactions/{event.id}/{event.token}/callback", body)

    async def edit(self, event, message="@original"):
        return await self.call("PATCH", f"/webhooks/1/{event.token}/messages/{message}", v2(text()))

    async def edit_in_channel(self, message):
        return await self.call("PATCH", f"/channels/{message.channel.id}/messages/{message.id}", v2(text()))

    def command(self):
        return self.discord.command(self.user, self.channel, "new")

    async def answered(self, flags=0):
        await self.answer(event := self.command(), flags=flags)
        return event

    async def connect(self, hello):
        socket = await self.session.ws_connect(self.discord.gateway.url)
        await socket.receive_json(timeout=10)
        await socket.send_json(hello)
        return socket, await socket.receive_json(timeout=10)


@pytest.fixture
async def client():
    headers = {"Authorization": f"Bot {TOKEN}"}
    async with Discord(shards=2) as discord, aiohttp.ClientSession(headers=headers) as session:
        yield Client(discord, session)


async def test_an_interaction_takes_one_answer_and_only_in_time(client):
    assert await client.answer(await client.answered()) == (400, 40060)
    client.discord.deadline = 0
    assert await (late := client.command()).outcome() is None
    assert await client.answer(late) == (404, 10062)


async def test_a_token_works_from_its_answer_until_it_is_fifteen_minutes_old(client):
    assert await client.edit(client.command()) == (404, 10015)
    event = await client.answered()
    assert await client.edit(event) == (200, None)
    event.created -= 15 * 60
    assert await client.edit(event) == (401, 50027)
    assert len(client.discord.front.invalid) == 1


async def test_a_token_may_be_older_than_the_machine_has_been_up(client, monkeypatch):
    event = await client.answered()
    monkeypatch.setattr("bot.demo.simulation.api.time", SimpleNamespace(monotonic=lambda: 5.0))
    event.created = -60.0
    assert await client.edit(event) == (200, None)


@pytest.mark.parametrize(("kind", "status"), [(4, 404), (6, 200), (7, 200)])
async def test_only_an_update_gives_a_token_for_the_pressed_message(client, kind, status):
    message = (await client.answered()).original
    await client.answer(press := client.discord.press(client.user, message, "a"), kind)
    assert (await client.edit(press, message.id))[0] == status


async def test_channel_routes_cannot_reach_an_ephemeral_message(client):
    assert await client.edit_in_channel((await client.answered(EPHEMERAL)).original) == (404, 10008)


async def test_the_budget_is_fifty_a_second_and_tokens_are_exempt(client, monkeypatch):
    monkeypatch.setattr("tests.loopback.limits.time", type("Still", (), {"monotonic": float, "time": float}))
    client.discord.limits.shut_budget(0)
    answers = [await client.call("GET", "/users/@me") for _ in range(51)]
    assert [status for status, _ in answers] == [200] * 50 + [429]
    assert client.body["global"]
    assert await client.edit(await client.answered()) == (200, None)


async def test_a_channel_has_a_bucket_of_its_own_which_the_headers_describe(client):
    for left in "43210":
        await client.send(v2(text()))
        assert client.headers["X-RateLimit-Remaining"] == left
    assert await client.send(v2(text())) == (429, 0)
    assert 0 < client.body["retry_after"] < 5.01
    assert await client.send(v2(text()), client.user.dm) == (200, None)


def test_a_peak_is_found_across_the_turn_of_a_second():
    assert peak([0.1, 0.8, 0.9, 1.2, 1.7, 3.0], 1) == 4


async def test_a_repeated_nonce_posts_once(client):
    for nonce in "aab":
        await client.send(v2(text(), nonce=nonce, enforce_nonce=True))
    assert len(client.channel.messages) == 2


@pytest.mark.parametrize(
    ("fits", "breaks"),
    [
        (v2(*[text()] * 40), v2({"type": 17, "components": [text()] * 40})),
        (v2(row(*"abcde")), v2(row(*"abcdef"))),
        (v2(text("x" * 2000), text("x" * 2000)), v2(text("x" * 2000), text("x" * 2001))),
        (v2(row("a"), row("b")), v2(row("a"), row("a"))),
        (v2(row("a" * 100)), v2(row("a" * 101))),
        (v2(row("a", emoji={"name": "♠️"})), v2(row("a", emoji={"name": "AS", "id": "5"}))),
        (v2(text()), v2(text(), content="Hokm")),
        (v2(text()), v2(PICTURE)),
    ],
    ids=["components", "row", "characters", "repeated id", "long id", "emoji", "content", "attachment"],
)
async def test_a_message_is_refused_just_past_each_limit(client, fits, breaks):
    assert await client.send(fits) == (200, None)
    assert await client.send(breaks) == (400, 50035)
    assert len(client.discord.front.violations) == len(client.channel.messages) == 1


async def test_a_picture_is_uploaded_with_its_message(client):
    assert await client.send(data=picture()) == (200, None)
    (sent,) = client.channel.messages.values()
    assert sent.attachments[0]["size"] == 7
    assert not client.body["attachments"], "Discord lists no file that a component shows"
    assert [message.files for message in client.channel.messages.values()] == [{}], "load would hoard them"


async def test_closed_dms_and_a_server_without_the_bot_are_forbidden(client):
    client.user.dms_open = False
    client.discord.remove_bot(client.channel.guild)
    assert await client.send(v2(text()), client.user.dm) == (403, 50007)
    assert await client.send(v2(text())) == (403, 50001)


async def test_an_archived_thread_takes_no_edit_until_a_message_reopens_it(client):
    event = await client.answered()
    client.channel.archived = True
    assert await client.edit(event) == await client.edit_in_channel(event.original) == (400, 50083)
    await client.send(v2(text()))
    assert await client.edit(event) == (200, None)


@pytest.mark.parametrize(("fault", "posted"), [(Fault.ERROR_500, 0), (Fault.ERROR_500_AFTER, 1)])
async def test_an_error_does_not_tell_whether_the_write_was_made(client, fault, posted):
    client.discord.network.fault_rate, client.discord.network.faults = 1, [fault]
    assert await client.send(v2(text())) == (500, None)
    assert len(client.channel.messages) == posted


async def test_shard_0_gets_a_press_in_a_dm_and_a_resume_replays_it(client):
    await client.send(v2(row("a")), client.user.dm)
    socket, ready = await client.connect(IDENTIFY)
    assert ready["d"]["guilds"] == []
    client.discord.gateway.drop()
    await asyncio.wait_for(socket.receive(), 10)
    client.command()  # in a server of shard 1
    press = client.discord.press(client.user, *client.user.dm.messages.values(), "a")
    resume = {"token": TOKEN, "session_id": ready["d"]["session_id"], "seq": ready["s"]}
    _, missed = await client.connect({"op": 6, "d": resume})
    assert missed["d"]["id"] == str(press.id)


@pytest.mark.parametrize(("at_once", "refused"), [(1, 1), (2, 0)])
async def test_logins_in_one_bucket_must_keep_their_distance(client, at_once, refused):
    gateway = client.discord.gateway
    gateway.identify_gap, gateway.max_concurrency = 3600, at_once
    await client.call("GET", "/gateway/bot")
    assert client.body["session_start_limit"]["max_concurrency"] == at_once
    await client.connect(IDENTIFY)
    _, answer = await client.connect({"op": 2, "d": {"token": TOKEN, "shard": [1, 2]}})
    assert (answer == {"op": 9, "d": False}) == gateway.refused_logins == refused


async def test_a_test_sets_the_heartbeat_and_the_application(client):
    client.discord.gateway.heartbeat_interval = 50
    socket = await client.session.ws_connect(client.discord.gateway.url)
    assert (await socket.receive_json(timeout=10))["d"] == {"heartbeat_interval": 50}
    client.discord.api.application["interactions_endpoint_url"] = "https://example.com"
    for path in ("/applications/@me", "/oauth2/applications/@me"):
        await client.call("GET", path)
        assert client.body["interactions_endpoint_url"] == "https://example.com"
    assert "interactions_endpoint_url" not in Discord().api.application


async def test_a_channel_can_be_looked_up(client):
    await client.call("GET", f"/channels/{client.channel.id}")
    assert client.body["guild_id"] == str(client.channel.guild.id)
    assert await client.call("GET", "/channels/1") == (404, 10003)


async def test_a_server_with_limited_uploads_takes_only_text(client):
    client.channel.guild.uploads_limited = True
    assert await client.send(data=picture()) == (403, 400001)
    assert await client.send(v2(text())) == (200, None)
