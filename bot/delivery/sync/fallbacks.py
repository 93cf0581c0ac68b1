"""Sends ever plainer forms of a message that Discord refuses, whatever code the refusal has."""

import logging
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass, field
from typing import TypeVar

from bot.delivery.requests.emoji import CardEmoji
from bot.delivery.requests.failure import Code, Failed
from bot.delivery.sync import plain_forms
from bot.runtime.time import Time
from bot.ui.kit.components import Screen

log = logging.getLogger(__name__)

T = TypeVar("T")

SERVER_MEMORY = 3600  # seconds for which a server's limited uploads are remembered
MESSAGE_MEMORY = 600  # seconds for which a message keeps its plainer form


@dataclass
class RefusedContent:
    """Remembers the refusals that concern every message: a server's limited uploads, and a deleted emoji."""

    time: Time
    card_emoji: CardEmoji
    no_uploads_until: dict[int, float] = field(default_factory=dict)  # by realm

    def takes_uploads(self, realm: int) -> bool:
        return self.time.now() >= self.no_uploads_until.get(realm, 0)


class Fallbacks:
    """Remembers which of `plain_forms.FORMS` one message needs. `names` gives the people that it may show."""

    def __init__(self, refusals: RefusedContent, names: Callable[[], Iterable[str]] = tuple) -> None:
        self._refusals, self._now, self.names = refusals, refusals.time.now, names
        self._raised_to, self._until = 0, 0.0

    def takes_pictures(self, realm: int) -> bool:
        return self._level(realm) == 0

    def fit(self, screen: Screen, realm: int) -> Screen:
        if not self._refusals.takes_uploads(realm) and plain_forms.is_download(screen):
            raise Failed(403, Code.UPLOADS_LIMITED, "not offered again")
        return plain_forms.at_level(self._level(realm), screen, self.names)

    def learn(self, failure: Failed, screen: Screen, sent: Screen, realm: int) -> bool:
        """Notes that `sent`, a form of `screen`, was refused. Returns whether `fit` now has another to offer."""
        if failure.code == Code.UPLOADS_LIMITED and sent.file:
            log.warning("Discord limits uploads in %s, so nothing is attached there for an hour", realm)
            self._refusals.no_uploads_until[realm] = self._now() + SERVER_MEMORY
            return True
        may_not_attach = (
            failure.code == Code.MISSING_PERMISSIONS and plain_forms.without_picture(sent) != sent
        )
        if not (failure.of_content or may_not_attach):
            return False
        self._refusals.card_emoji.distrust(failure, sent)
        forms = [plain_forms.at_level(level, screen, self.names) for level in range(len(plain_forms.FORMS))]
        tried = forms[: forms.index(sent) + 1] if sent in forms else forms[:1]
        # If no form is taken, the form was not the cause, and the next try is of the whole message.
        self._raised_to = next((level for level, form in enumerate(forms) if form not in tried), 0)
        self._until = self._now() + MESSAGE_MEMORY
        if self._raised_to:
            log.warning("Discord refused a message in %s (%s), so a plainer form follows", realm, failure)
        return self._raised_to > 0

    async def offer(self, screen: Screen, realm: int, write: Callable[[Screen], Awaitable[T]]) -> T:
        """Writes ever plainer forms until one is taken."""
        while True:
            fitted = self.fit(screen, realm)
            try:
                return await write(fitted)
            except Failed as failure:
                if not self.learn(failure, screen, fitted, realm):
                    raise

    def _level(self, realm: int) -> int:
        raised_to = self._raised_to if self._now() < self._until else 0
        return raised_to if self._refusals.takes_uploads(realm) else max(raised_to, 1)
