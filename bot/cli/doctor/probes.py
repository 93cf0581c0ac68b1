"""Tests what the bot takes for granted about Discord. Each probe removes what it made."""

import json
import secrets
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from typing import Any

from bot.art.emoji import draw_emoji
from bot.cli.doctor.cures import NO_FILES, OURS, cure_for
from bot.cli.doctor.report import Report
from bot.delivery.requests.api import Api
from bot.delivery.requests.failure import Code, Failed
from bot.delivery.sync.late_picture import FILE_NAME
from bot.table.place import Place
from bot.ui.kit import ids
from bot.ui.kit.components import File, Screen, button, picture
from bot.ui.kit.panel import marked
from bot.ui.kit.pen import Pen

BUTTON = "hokm:1:0:hand"  # no real table has so short a number
CARD = "AS"
TEXT_CHANNEL = 0  # Discord's type of the only channels in which the bot makes threads
NO_HISTORY = "the bot lacks Read Message History there"
_ALLOW_THREADS = "Give the bot Create Public Threads and Send Messages in Threads"
_NO_THREAD = {
    Code.MISSING_ACCESS: _ALLOW_THREADS,
    Code.MISSING_PERMISSIONS: _ALLOW_THREADS,
    Code.TOO_MANY_THREADS: "Archive some of the server's threads",
}


class Untrue(Exception):
    """Discord does not behave as the bot expects."""


class Untried(Exception):
    """The probe cannot be made here. The message says why."""


class Probes:
    """Each probe reports one line. It raises `Untrue`, `Untried` or `Failed` to report that instead."""

    def __init__(self, report: Report, api: Api, channel: int, pen: Pen, bot: int) -> None:
        self._report, self._api, self._channel, self._pen, self._bot = report, api, channel, pen, bot
        self._sentence = pen.say("The bot is checking this channel. This message will go.")

    async def run(self) -> None:
        probes = {
            "history": self._history,
            "marks": self._marks,
            "picture": self._picture,
            "buttons": self._emoji,
            "mentions": self._mentions,
            "member": self._member,
            "threads": self._thread,
        }
        for check, probe in probes.items():
            with self._reporting(check):
                await probe(check)

    @asynccontextmanager
    async def repeating_a_nonce(self) -> AsyncIterator[None]:
        """Posts one message before the block and again after it, as the bot does after a lost answer."""
        nonce, began, first = secrets.token_hex(12), time.monotonic(), None
        async with AsyncExitStack() as made:
            with self._reporting("nonce"):
                first = await made.enter_async_context(self._posted(self._sentence, nonce))
            yield
            if first is None:
                return
            with self._reporting("nonce"):
                if (second := await self._api.send(self._channel, self._sentence, nonce)) != first:
                    await self._delete(self._channel, second)
                    raise Untrue(
                        "a message that was sent twice appeared twice, so a restart could double one"
                    )
                waited = time.monotonic() - began
                self._report.ok("nonce", f"a message that was sent again after {waited:.0f} s appeared once")

    async def _history(self, check: str) -> None:
        async with self._posted(self._pen.say("…", button(BUTTON, "…"))) as message:
            listed = {one.id: one for one in await self._api.newest_messages(self._channel, 100)}
        if message not in listed:
            self._report.note(check, f"{NO_HISTORY}. Give it that, or a buried home panel stays buried.")
        elif BUTTON not in listed[message].buttons:
            raise Untrue("the bot's message is listed without its buttons, so a home could keep two panels")
        else:
            self._report.ok(check, "the bot finds its own message and buttons among the channel's")

    async def _marks(self, check: str) -> None:
        async with self._posted(marked(self._sentence)) as message:
            if (await self._read(message))["components"][0].get("id") != ids.PANEL_MARK:
                raise Untrue("a component lost its id, by which the bot knows its menus and its daily post")
        self._report.ok(check, "a component keeps the id that the bot gave it")

    async def _picture(self, check: str) -> None:
        parts = [picture(FILE_NAME, "A card"), *self._sentence.parts]
        pictured = Screen(parts, file=File(FILE_NAME, draw_emoji(CARD)))
        async with AsyncExitStack() as made:
            try:
                message = await made.enter_async_context(self._posted(pictured))
            except Failed as failure:
                if failure.code not in NO_FILES:
                    raise
                self._report.note(check, f"{NO_FILES[failure.code]}, so tables are text.")
                return
            edited = Screen([parts[0], self._pen.text("…")], keeps_file=True)
            await self._api.edit(self._channel, message, edited)
            if FILE_NAME not in json.dumps((await self._read(message))["components"]):
                raise Untrue("an edit dropped the picture, so a hand would lose its own at each press")
        self._report.ok(check, "a picture stays through an edit that uploads none")

    async def _emoji(self, check: str) -> None:
        if (emoji := self._pen.emoji.get(CARD)) is None:
            raise Untried("the cards have no emoji yet")
        async with self._posted(
            self._pen.say("…", self._pen.card_button(BUTTON, CARD, enabled=False))
        ) as sent:
            if str(emoji.id) not in json.dumps((await self._read(sent))["components"]):
                raise Untrue("a button lost its card. Set HOKM_EMOJI=false")
        self._report.ok(check, "a button keeps its card's emoji")

    async def _mentions(self, check: str) -> None:
        screen = self._pen.say("`/hokm help`")
        if self._api.command_mentions.linked(screen) == screen:
            raise Untried("Discord does not have the commands yet")
        async with self._posted(screen) as message:
            if "</hokm help:" not in json.dumps((await self._read(message))["components"]):
                raise Untrue("the mention of a command was changed, so it cannot be clicked")
        self._report.ok(check, "a message keeps the mention of a command")

    async def _member(self, check: str) -> None:
        if not (await self._api.member(await self._server(), self._bot)).get("joined_at"):
            raise Untrue("Discord does not say when the bot joined, so a new server gets no welcome")
        self._report.ok(check, "Discord tells of one member, and of when they joined")

    async def _thread(self, check: str) -> None:
        api, ending = self._api, secrets.token_hex(4)
        place = Place.in_server(await self._server(), self._channel)
        if (await api.channel(self._channel))["type"] != TEXT_CHANNEL:
            self._report.note(check, "matches get none there. Only an ordinary text channel can have them.")
            return
        try:
            thread = await api.make_thread(self._channel, f"Hokm test {ending}", slow=False)
        except Failed as failure:
            if failure.code not in _NO_THREAD:
                raise
            self._report.note(check, f"matches get none there. {cure_for(failure, _NO_THREAD)}.")
            return
        try:
            if await api.ask_for_thread_ending_in(place, ending) != thread:
                raise Untrue("a new thread is not among the active ones, so a match could get two")
            await self._delete(thread, await api.send(thread, self._sentence, ending))
            await api.archive_thread(thread)
            await api.rename_thread(thread, "Hokm test")
            self._report.ok(check, "made a thread, found it, wrote in it, archived it and renamed it")
        except Failed as failure:
            self._report.fail(check, f"Discord refused ({failure}). {cure_for(failure, _NO_THREAD)}.")
        finally:
            await self._remove_thread(check, thread)

    async def _remove_thread(self, check: str, thread: int) -> None:
        await self._delete(self._channel, thread)  # Discord's notice of a new thread has the thread's id
        try:
            await self._api.delete_thread(thread)
        except Failed:
            await self._api.archive_thread(thread)
            self._report.note(
                check, "the empty thread Hokm test is archived. Deleting it takes Manage Threads."
            )

    async def _server(self) -> int:
        if (server := (await self._api.channel(self._channel)).get("guild_id")) is None:
            raise Untried("the channel is in no server")
        return int(server)

    async def _read(self, message: int) -> dict[str, Any]:
        for one in await self._api.messages_after(self._channel, message - 1):
            if int(one["id"]) == message:
                return one
        raise Untried(NO_HISTORY)

    @asynccontextmanager
    async def _posted(self, screen: Screen, nonce: str | None = None) -> AsyncIterator[int]:
        message = await self._api.send(self._channel, screen, nonce or secrets.token_hex(12))
        try:
            yield message
        finally:  # also at Ctrl+C
            await self._delete(self._channel, message)

    async def _delete(self, channel: int, message: int) -> None:
        try:
            await self._api.delete(channel, message)
        except Failed as failure:
            if failure.code != Code.UNKNOWN_MESSAGE:
                self._report.fail("channel", f"a test message stays ({failure}). Delete it yourself.")

    @contextmanager
    def _reporting(self, check: str) -> Iterator[None]:
        try:
            yield
        except Untried as why:
            self._report.skip([check], str(why))
        except Untrue as finding:
            self._report.fail(check, f"{finding}. {OURS}.")
        except Failed as failure:
            self._report.fail(check, f"Discord refused ({failure}). {cure_for(failure)}.")
