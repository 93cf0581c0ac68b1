"""`doctor --channel`, on a Discord that behaves as the bot expects and on one that does not."""

import re
from pathlib import Path

import pytest

from bot.cli import Stop
from bot.cli.doctor import _channel, service
from bot.cli.doctor import channel as in_channel
from bot.cli.doctor.report import Report
from bot.cli.doctor.samples import samples
from bot.delivery.requests.emoji import NAMES
from bot.demo.simulation import api, gateway, payloads
from bot.demo.simulation.world import Message, Rejected
from bot.settings import Settings
from tests.loopback import limits
from tests.loopback.server import TOKEN

PROBES = ("heartbeats", "history", "marks", "picture", "buttons", "mentions", "member", "threads", "nonce")


class Doctor:
    def __init__(self, discord, capsys):
        self.discord, self.capsys = discord, capsys
        self.channel, self.seen = discord.channel(discord.guild()), set()
        self.channel.watchers.append(self.seen.add)
        self.channel.thread_watchers.append(self.post_notice)
        discord.api.commands = [{"id": "7", "name": "hokm", "type": 1}]
        for name in NAMES.values():
            discord.api.add_emoji(name, b"")

    def post_notice(self, thread):
        self.channel.messages[thread.id] = Message(self.channel, None, 0, id=thread.id)

    async def marks(self):
        """Each check's FAIL, or else its first mark. It always leaves no message, and mentions nobody."""
        where = {"discord_api_url": self.discord.url, "discord_gateway_url": self.discord.gateway.url}
        settings = Settings(discord_token=TOKEN, discord_proxy="off", **where)
        await service.check(Report(), settings, self.channel.id)
        self.said = self.capsys.readouterr().out
        assert not any(one.messages for one in (self.channel, *self.channel.threads))
        assert not any(one.pinged for one in self.seen)
        assert self.discord.gateway.logins == 0
        lines = re.findall(r"^(\w+) +(\w+):", self.said, re.MULTILINE)
        return {check: "FAIL" if ("FAIL", check) in lines else mark for mark, check in reversed(lines)}

    async def amiss(self):
        marks = await self.marks()
        return {check: marks[check] for check in PROBES if marks[check] != "ok"}


@pytest.fixture
def thorough(discord, inside, capsys, monkeypatch):
    """`inside` is there to put discord.py's addresses back."""
    monkeypatch.setattr(limits.Limits, "spend_budget", lambda _: None)
    monkeypatch.setattr(service, "HEARTBEATS", 1)
    return Doctor(discord, capsys)


@pytest.fixture
def doctor(thorough, monkeypatch):
    monkeypatch.setattr(in_channel, "samples", lambda pen, *_: {"a sentence": pen.say("Done.")})
    return thorough


async def test_every_screen_and_probe_passes_and_the_rest_is_left_to_a_person(thorough):
    assert await thorough.amiss() == {}
    assert "FAIL" not in thorough.said
    for screen in ("a home's panel", "the welcome", "the help", "the daily post", "a tournament"):
        assert f"posted, edited and deleted {screen}" in thorough.said
    assert any("</hokm new:7>" in one.text for one in thorough.seen)
    page = (Path(__file__).parents[2] / "docs/first-evening.md").read_text("utf-8")
    steps = re.findall(r"^## (\d+\. .*)", page, re.MULTILINE)
    assert steps
    assert re.findall(r"^ +(\d+\. .*)", thorough.said, re.MULTILINE) == steps


@pytest.mark.parametrize("may_delete", [False, True])
async def test_its_thread_is_deleted_or_else_archived(doctor, may_delete):
    doctor.channel.guild.manages_threads = may_delete
    assert await doctor.amiss() == {}
    assert [one.archived for one in doctor.channel.threads] == ([] if may_delete else [True])
    assert ("Manage Threads" in doctor.said) != may_delete


async def test_what_the_bot_can_do_without_is_no_failure(doctor):
    doctor.channel.guild.shows_history = doctor.channel.guild.allows_threads = False
    unread = dict.fromkeys(("marks", "picture", "buttons", "mentions"), "skip")
    assert await doctor.amiss() == {"history": "note", "threads": "note", **unread}


@pytest.mark.parametrize(("code", "cause"), [(50013, "Attach Files"), (400001, "limited")])
async def test_a_channel_that_takes_no_files_is_no_failure_either(doctor, monkeypatch, code, cause):
    def two(pen, *where):
        return {name: samples(pen, *where)[name] for name in ("a sentence", "an exported record")}

    monkeypatch.setattr(in_channel, "LANGUAGES", ("en", "fa"))
    monkeypatch.setattr(in_channel, "samples", two)
    doctor.channel.guild.picture_refusal = 403, code
    assert await doctor.amiss() == {"picture": "note"}
    assert "FAIL" not in doctor.said
    blamed = re.findall(rf"^(\w+) +(\w+):.*{cause}", doctor.said, re.MULTILINE)
    assert blamed == [("skip", "channel"), ("note", "picture")]


async def test_a_file_that_is_refused_for_another_reason_is_a_failure(doctor):
    doctor.channel.guild.picture_refusal = 400, 50035
    assert await doctor.amiss() == {"picture": "FAIL"}


@pytest.mark.parametrize(
    ("status", "code", "cure"),
    [
        (404, 10003, "Copy the link of a text channel"),
        (400, 50008, "a forum or a category"),
        (403, 50001, "View Channel"),
        (403, 50013, "Send Messages in Threads"),
        (403, 160005, "Unlock"),
    ],
)
async def test_a_place_that_takes_no_message_gets_one_line_with_its_cure(doctor, status, code, cure):
    doctor.discord.api.refuses = lambda *_: Rejected(status, code, "No")
    await doctor.marks()
    (line,) = re.findall(r"^FAIL.*", doctor.said, re.MULTILINE)
    assert cure in line


@pytest.mark.parametrize("kind", ["thread", "announcements", "voice"])
async def test_no_thread_is_tried_where_the_bot_would_make_none(doctor, monkeypatch, kind):
    guild = doctor.channel.guild
    doctor.channel = doctor.discord.channel(guild, thread=kind == "thread", voice=kind == "voice")
    doctor.channel.announcements, doctor.channel.admits_bot = kind == "announcements", True
    tried = []
    monkeypatch.setattr(api.threads, "start", lambda *asked: tried.append(asked))
    assert await doctor.amiss() == {"threads": "note"}
    assert ("ordinary text channel" in doctor.said, tried) == (True, [])


@pytest.mark.parametrize(
    "typed",
    ["77", " <#77> ", *(f"https://discord.com/channels/5/77{end}" for end in ("", "/", "/9", "/9/"))],
)
def test_a_channel_is_read_from_its_id_its_mention_or_a_link(typed):
    assert _channel(typed) == 77


@pytest.mark.parametrize("typed", ["", "#general", "https://discord.gg/77", "77" * 10])
def test_anything_else_is_told_how_to_copy_the_link(typed):
    with pytest.raises(Stop, match="Copy Link"):
        _channel(typed)


async def test_before_the_first_start_there_are_no_emoji_or_commands_to_try(doctor):
    doctor.discord.api.commands, doctor.discord.api.emojis = [], {}
    assert await doctor.amiss() == {"buttons": "skip", "mentions": "skip"}


async def test_a_discord_that_changes_what_it_is_sent_is_found_out(doctor, monkeypatch):
    bare, true = [{"type": 10, "id": 1, "content": "…"}], payloads.message
    monkeypatch.setattr(payloads, "message", lambda sent: true(sent) | {"components": bare})
    assert await doctor.amiss() == dict.fromkeys(
        ("history", "marks", "picture", "buttons", "mentions"), "FAIL"
    )


async def test_a_discord_that_forgets_nonces_threads_and_heartbeats_is_found_out(doctor, monkeypatch):
    monkeypatch.setattr(api, "NONCE_LIFE", 0)
    monkeypatch.setattr(payloads, "guild", lambda _: {"threads": []})
    monkeypatch.setattr(gateway, "ACK", 99)
    monkeypatch.setattr("bot.network.gateway.PATIENCE", 0.05)
    assert await doctor.amiss() == dict.fromkeys(("nonce", "threads", "heartbeats"), "FAIL")


async def test_an_answer_without_the_time_is_not_taken_for_agreement(doctor, monkeypatch):
    assert (await doctor.marks())["clock"] == "ok"
    respond = doctor.discord.front.respond

    def undated(*call):
        (response := respond(*call)).headers["Date"] = ""
        return response

    monkeypatch.setattr(doctor.discord.front, "respond", undated)
    assert (await doctor.marks())["clock"] == "note"
    assert "no Date header" in doctor.said
