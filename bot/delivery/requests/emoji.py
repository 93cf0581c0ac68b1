"""The cards as the application's own emoji."""

import base64
import logging

from bot.art.scene import GAP
from bot.delivery.painter import Painter
from bot.delivery.requests.api import Api
from bot.delivery.requests.budget import Budget
from bot.delivery.requests.failure import Failed
from bot.engine.cards import DECK, SUITS
from bot.engine.tricks import FACE_DOWN
from bot.locales.voice import voice
from bot.ui.kit.components import Screen
from bot.ui.kit.pen import Emoji, spell

log = logging.getLogger(__name__)


def _in_words(card: str) -> str:
    return spell(voice(), card).lower().replace(" ", "_")


# A screen reader says these names. An emoji's picture cannot be replaced, so a new drawing needs a new name.
NAMES = {card: _in_words(card) for card in (*SUITS, *DECK, FACE_DOWN)} | {GAP: "played"}
CARD_NAMED = {name: card for card, name in NAMES.items()}
MOST_REFUSALS = 3


def cards_among(ids: dict[str, int]) -> dict[str, Emoji]:
    return {card: Emoji(name, ids[name]) for name, card in CARD_NAMED.items() if name in ids}


class CardEmoji:
    """Uploads the card emoji, and knows which of them exist."""

    def __init__(self, api: Api, budget: Budget, painter: Painter) -> None:
        self._api, self._budget, self._painter = api, budget, painter
        self.emoji: dict[str, Emoji] = {}

    @property
    def whole(self) -> bool:
        return len(self.emoji) == len(NAMES)

    async def sync(self, *, upload: bool) -> None:
        """Finds the emoji that exist, and uploads the rest. Cards without one stay text."""
        try:
            async with self._budget.place("emoji", urgent=False):
                ids = await self._api.emoji()
        except Failed as failure:
            log.warning("Cannot list the card emoji (%s); cards are shown as text", failure)
            return
        self.emoji = cards_among(ids)
        refusals = 0
        for card, name in NAMES.items():
            if upload and name not in ids and refusals < MOST_REFUSALS:
                try:
                    ids[name] = await self._upload(card, name)
                except Failed as failure:
                    refusals += 1
                    log.warning(
                        "Discord refused the emoji %s (%s); that card is shown as text", name, failure
                    )
        self.emoji = cards_among(ids)

    async def _upload(self, card: str, name: str) -> int:
        image = base64.b64encode(await self._painter.emoji(card)).decode()
        async with self._budget.place("emoji", urgent=False):
            return await self._api.add_emoji(name, f"data:image/png;base64,{image}")

    def distrust(self, failure: Failed, sent: Screen) -> None:
        """One deleted emoji fails every message that has it, so after such a failure all cards become text."""
        if self.emoji and "emoji" in failure.text.lower() and "'emoji':" in str(sent):
            log.warning("Discord no longer takes a card emoji; cards are shown as text until a restart")
            self.emoji = {}
