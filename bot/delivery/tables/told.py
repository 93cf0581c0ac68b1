"""The stored record of who has heard which news of one table."""

from enum import IntEnum

from bot.delivery.tables.message_store import MessageStore
from bot.storage.matches.messages import Handle
from bot.table.slow.news import News

QUIET = 24 * 3600  # seconds before news that ended and came back is told to the same person again
_HAS_RECORD = "told"  # a row whose presence says that this table has a record


class Heard(IntEnum):
    """Stored as the topic of a handle, whose `token_at` is when they were last notified."""

    BY_LOOKING = 1
    BY_NOTICE = 2
    BY_MENTION = 3  # in the public lobby or result


class Told:
    def __init__(self, store: MessageStore) -> None:
        self._store = store

    @property
    def has_record(self) -> bool:
        return self._store.stored(_HAS_RECORD) is not None

    def begin(self) -> None:
        if not self.has_record:
            self._store.keep(_HAS_RECORD, 0, Handle())

    def how(self, news: News, user: int) -> int | None:
        return self._row(news, user).topic

    def was_notified_recently(self, news: News, user: int, now: float) -> bool:
        return now < self._row(news, user).token_at + QUIET

    def note(self, news: News, user: int, how: Heard, now: float) -> None:
        at = self._row(news, user).token_at if how is Heard.BY_LOOKING else now
        self._store.keep(_category(news), user, Handle(token_at=at, topic=int(how)))

    def keep_only(self, owed: set[tuple[News, int]]) -> None:
        """Any other news is over, and is new if it comes back."""
        for news in News:
            for user in self._store.owners(_category(news)):
                if (news, user) not in owed and self.how(news, user):
                    self._store.keep(_category(news), user, Handle(token_at=self._row(news, user).token_at))

    def _row(self, news: News, user: int) -> Handle:
        return self._store.stored(_category(news), user) or Handle()


def _category(news: News) -> str:
    return f"told-{news}"
