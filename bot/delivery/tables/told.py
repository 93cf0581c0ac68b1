"""The stored record of who has heard which news of one table."""

from enum import IntEnum

from bot.delivery.sync.store import MessageStore
from bot.storage.matches.messages import Memo
from bot.table.slow.news import News

QUIET = 24 * 3600  # seconds before news that ended and came back is told to the same person again
_HAS_RECORD = "told"  # a row whose presence says that this table has a record


class Heard(IntEnum):
    """How a player learnt of some news. The numbers are stored."""

    BY_LOOKING = 1
    BY_NOTICE = 2
    BY_MENTION = 3  # in the public lobby or result


class Told:
    """Keeps a memo for each piece of news and each player: how they heard, and when they were last notified."""

    def __init__(self, store: MessageStore) -> None:
        self._store = store

    @property
    def has_record(self) -> bool:
        return self._store.stored(_HAS_RECORD) is not None

    def begin(self) -> None:
        if not self.has_record:
            self._store.keep_memo(_HAS_RECORD, 0, Memo())

    def how(self, news: News, user: int) -> Heard | None:
        how = self._store.memo(_category(news), user).value
        return Heard(how) if how else None

    def was_notified_recently(self, news: News, user: int, now: float) -> bool:
        return now < self._notified_at(news, user) + QUIET

    def note(self, news: News, user: int, how: Heard, now: float) -> None:
        at = self._notified_at(news, user) if how is Heard.BY_LOOKING else now
        self._store.keep_memo(_category(news), user, Memo(int(how), at))

    def keep_only(self, owed: set[tuple[News, int]]) -> None:
        """Any other news is over, and counts as unheard if it comes back."""
        for news in News:
            for user in self._store.keys_of(_category(news)):
                if (news, user) not in owed and self.how(news, user):
                    self._store.keep_memo(_category(news), user, Memo(at=self._notified_at(news, user)))

    def _notified_at(self, news: News, user: int) -> float:
        return self._store.memo(_category(news), user).at


def _category(news: News) -> str:
    return f"told-{news}"
