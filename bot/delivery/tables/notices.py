"""Tells each player once of a table's news, such as a rematch or the end, unless they are looking."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.delivery.sync.access import ChannelAccess
from bot.delivery.sync.message import SyncedMessage
from bot.delivery.sync.store import MessageStore
from bot.delivery.tables import routes
from bot.delivery.tables.alert_timing import AT_THE_TABLE
from bot.delivery.tables.alerts import awaited_players
from bot.delivery.tables.audience import Audience
from bot.delivery.tables.categories import NOTICES, RESULT, TABLE
from bot.delivery.tables.last_match import LastMatch
from bot.delivery.tables.table_kinds import MatchResult, PublicTable, TableMessageKind
from bot.delivery.tables.told import Heard, Told
from bot.storage.matches.messages import Handle
from bot.table.model import Ending, Table
from bot.table.slow.news import News, owed
from bot.ui.kit.components import Screen
from bot.ui.table.slow import news as screens

CHAT = 0  # in place of a user: the one notice for everyone who is told in the table's own chat
POSTS = {News.REMATCH: TABLE, News.ENDED: RESULT}  # the public message that can carry its mentions
SAID_BY_ALERT = (News.STARTED, News.WIN)


class Mentioned(NamedTuple):
    """A notice's topic: whom it mentioned, as one bit for each seat."""

    seats: int

    @staticmethod
    def of(table: Table, users: Iterable[int]) -> "Mentioned":
        return Mentioned(sum({_seat_bit(table, user) for user in users}))

    def has(self, table: Table, user: int) -> bool:
        return bool(self.seats & _seat_bit(table, user))


def _seat_bit(table: Table, user: int) -> int:
    """An opener who has no seat gets the bit after the last seat's."""
    holders = [person and person.id for person in (seat.person or seat.held_for for seat in table.seats)]
    return 1 << (holders.index(user) if user in holders else len(holders))


@dataclass
class Notice(TableMessageKind):
    """A plain message that lasts as long as its news is true."""

    notices: "Notices"
    news: News
    user: int

    def render(self, handle: Handle) -> Screen:
        audience = self.audience
        pen = audience.public_pen if self.user == CHAT else audience.pen(self.user)
        at_home = self.user == CHAT and audience.snapshot.table.posted
        readers, after = self.readers(handle), self.notices.last_match.number
        return screens.notice(pen, audience.snapshot, self.news, readers, at_home=at_home, rematch_of=after)

    def wanted(self, handle: Handle) -> bool:
        """An edit notifies nobody, so the notice is replaced when someone else is to be told."""
        untold = self._untold
        if not handle.exists:
            return bool(untold)
        readers = self.readers(handle)
        return bool(readers) and untold.keys() <= {*readers}

    def destination(self, handle: Handle) -> Handle | None:
        table, untold = self.audience.snapshot.table, self._untold
        way = next(iter(untold.values()), None)
        return way and replace(way, posts=handle.posts, topic=Mentioned.of(table, untold).seats)

    def posting_token(self, target: Handle, access: ChannelAccess) -> Handle | None:
        if target.exists:  # a change of wording is no reason to notify twice
            return None if self.wanted(target) else access.follow_up_token()
        return routes.token_for(target, access, self.notices.own_token(self.user))

    def readers(self, handle: Handle) -> list[int]:
        mentioned = Mentioned(handle.topic or 0)
        return [
            user
            for user in self.notices.concerned(self.news)
            if self.user in (CHAT, user) and mentioned.has(self.audience.snapshot.table, user)
        ]

    @property
    def _untold(self) -> dict[int, Handle]:
        return self.notices.untold().get((self.news, self.user), {})


@dataclass
class MentioningTable(PublicTable):
    """The first post of a rematch's lobby mentions those whose seats it holds."""

    mentions: Callable[[News], list[int]] = lambda _: []

    def render(self, handle: Handle) -> Screen:
        users = [] if handle.posts else self.mentions(News.REMATCH)
        return screens.mentioning(super().render(handle), users)


@dataclass
class MentioningResult(MatchResult):
    """A slow match's result mentions the players who did not see it end."""

    mentions: Callable[[News], list[int]] = lambda _: []

    def render(self, handle: Handle) -> Screen:
        return screens.mentioning(super().render(handle), self.mentions(News.ENDED))


class Notices:
    """Decides who is told what and where, and keeps the messages that tell them."""

    def __init__(
        self, audience: Audience, store: MessageStore, last_match: LastMatch, on_change: Callable[[], None]
    ) -> None:
        self._audience, self._store, self.last_match = audience, store, last_match
        self._now = audience.services.outbox.time.now
        self._told, self._dms = Told(store), routes.DmRetries(audience, on_change)
        self.present = {
            (news, user): store.restore(category, user, Notice(audience, self, news, user))
            for category, news in NOTICES.items()
            for user in store.keys_of(category)
        }
        self._answering = 0
        self._last_untold: dict[tuple[News, int], dict[int, Handle]] = {}  # `untold`, as it was last acted on
        # News whose public message may have been sent already, so that it is too late for a mention in it.
        self._posted = {news for news, category in POSTS.items() if store.stored(category)}
        # A table stored with no record of who was told has only old news.
        if store.has_any and not self._told.has_record:
            for news, user in self._owed:
                self._told.note(news, user, Heard.BY_LOOKING, self._now())

    @property
    def busy(self) -> bool:
        return self._dms.busy or self._answering > 0 or self.last_match.reading

    @contextmanager
    def answering(self) -> Iterator[None]:
        """Holds news back until an interaction ends, as its token shows who is looking and may open a route."""
        self._answering += 1
        try:
            yield
        finally:
            self._answering -= 1
            self.show()

    def show(self) -> None:
        table = self._audience.snapshot.table
        if table.tempo.watched and not (table.series.lineup or self._told.has_record):
            return
        self._told.begin()
        self._told.keep_only(self._owed)
        self._last_untold = {}
        self.follow_up()
        for message in list(self.present.values()):
            if message.handle.exists and not self.last_match.reading:
                message.want()

    def follow_up(self) -> None:
        """Notes who has heard, and starts a notice for whoever has not, by the best way that is still open."""
        self._note_who_heard()
        pending = {user for _, user in self._pending()}
        self._dms.keep_only({user for _, user in self._unheard()})
        for user in pending:
            self._dms.open(user)
        self._mention_in_posts()
        before, self._last_untold = self._last_untold, self.untold()
        for user in pending - {user for ways in self._last_untold.values() for user in ways}:
            self._dms.retry_later(user)
        for key, ways in self._last_untold.items():
            if ways != before.get(key):
                self._message(*key).want()

    def concerned(self, news: News) -> list[int]:
        """The users to whom the news is owed, unless the alert to their turn tells it."""
        alerted = awaited_players(self._audience.snapshot) if news in SAID_BY_ALERT else ()
        return sorted(user for one, user in self._owed if one is news and user not in alerted)

    def untold(self) -> dict[tuple[News, int], dict[int, Handle]]:
        """For each notice that is still to be posted, the way to each of its readers."""
        found: dict[tuple[News, int], dict[int, Handle]] = defaultdict(dict)
        for news, user in self._pending():
            ways = (
                one
                for one in self._ways(news, user)
                if routes.is_open(self._audience, one, self.own_token(user))
            )
            if way := next(ways, None):
                found[news, CHAT if self._is_chat(way) else user][user] = way
        return found

    def mentions(self, news: News) -> list[int]:
        """The users to mention in the public lobby or result, which is about to be sent."""
        self._posted.add(news)
        if not self._told.has_record:
            return []
        return [user for user in self.concerned(news) if self._told.how(news, user) == Heard.BY_MENTION]

    def own_token(self, user: int) -> Handle | None:
        view = self._audience.views.get(user)
        return view.handle if view else self.last_match.views.get(user)

    def forget(self, user: int) -> None:
        self._dms.stop(user)
        self.last_match.views.pop(user, None)
        for news in News:
            if message := self.present.pop((news, user), None):
                self._store.retire(message)

    @property
    def _owed(self) -> set[tuple[News, int]]:
        return owed(self._audience.snapshot.table, self._audience.snapshot.step)

    def _must_wait(self, news: News) -> bool:
        """A rematch cannot wait for its opener's answer, which comes after the lobby is posted."""
        return self.last_match.reading if news is News.REMATCH else self._answering > 0

    def _unheard(self) -> list[tuple[News, int]]:
        return sorted(one for one in self._owed if not self._told.how(*one))

    def _pending(self) -> list[tuple[News, int]]:
        return [
            (news, user)
            for news, user in self._unheard()
            if not (
                self._must_wait(news)
                or self._told.was_notified_recently(news, user, self._now())
                or self._knows(news, user)
            )
        ]

    def _note_who_heard(self) -> None:
        for news, user in self._unheard():
            if any(self._is_reader(news, owner, user) for owner in (user, CHAT)):
                self._told.note(news, user, Heard.BY_NOTICE, self._now())
            elif not self._must_wait(news) and self._knows(news, user):
                self._told.note(news, user, Heard.BY_LOOKING, self._now())

    def _is_reader(self, news: News, owner: int, user: int) -> bool:
        handle = self.present[news, owner].handle if (news, owner) in self.present else Handle()
        return handle.exists and user in Notice(self._audience, self, news, owner).readers(handle)

    def _knows(self, news: News, user: int) -> bool:
        """Whether the user needs no notice."""
        if news is News.REMATCH:
            return self.last_match.has_heard(user, looking_since=self._now() - AT_THE_TABLE)
        return (
            user not in self.concerned(news) or self._audience.pressed_at(user) > self._now() - AT_THE_TABLE
        )

    def _mention_in_posts(self) -> None:
        table = self._audience.snapshot.table
        coming = {News.REMATCH, *([] if table.winner is None else [News.ENDED])} - self._posted
        for news, user in self._pending() if table.posted else ():
            if news in coming and self._is_chat(next(self._ways(news, user), Handle())):
                self._told.note(news, user, Heard.BY_MENTION, self._now())

    def _is_chat(self, way: Handle) -> bool:
        return way == Handle(self._audience.snapshot.table.place) and not way.in_dm

    def _ways(self, news: News, user: int) -> Iterator[Handle]:
        """Where a notice may go, the best first. A DM leads for whoever asked for DMs, as it spares the chat."""
        audience, table = self._audience, self._audience.snapshot.table
        if self._dms.is_opening(user):
            return
        here = (
            self.last_match.way_to(user) if news is News.REMATCH else routes.where_they_play(audience, user)
        )
        # A match that has no thread uses its event's channel, as an ephemeral mention may not notify.
        at_event = Handle(table.place) if table.kind.has_thread and not table.posted else None
        for way in filter(None, (routes.by_dm(audience, user), at_event, here)):
            if not (table.ending is Ending.REMOVED and way.place and way.place.server == table.place.server):
                yield way

    def _message(self, news: News, user: int) -> SyncedMessage:
        if (news, user) not in self.present:
            kind = Notice(self._audience, self, news, user)
            self.present[news, user] = self._store.make(f"notice-{news}", user, kind)
        return self.present[news, user]
