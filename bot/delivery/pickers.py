"""The menus that ask which table a command is for. They are panels that belong to no table, and are not stored."""

from bot.delivery.sync.access import Channels
from bot.delivery.sync.kind import MessageKind, Unwanted
from bot.delivery.sync.message import SyncedMessage
from bot.delivery.sync.outbox import Outbox
from bot.delivery.sync.panels import Panels
from bot.storage.matches.messages import Handle


def pickers(outbox: Outbox) -> Panels:
    def make(user: int, kind: MessageKind, handle: Handle) -> SyncedMessage:
        return SyncedMessage(outbox, "picker", kind, handle, Channels(outbox))

    def retire(message: SyncedMessage) -> None:
        message.retire(Unwanted())
        message.want()

    return Panels(outbox.time, make, retire)
