"""Why a DM could not be sent."""

from bot.delivery.api import Code, Failed
from bot.storage.errors import StorageError
from bot.ui.play.notices import NoDm

_BY_CODE: dict[int, NoDm] = {
    Code.DMS_CLOSED: NoDm.CLOSED,
    Code.NO_SHARED_SERVER: NoDm.NO_SHARED_SERVER,
    Code.DMS_TOO_FAST: NoDm.TOO_FAST,
}


def why_no_dm(failure: Failed | StorageError) -> NoDm:
    if isinstance(failure, StorageError):
        return NoDm.NOT_SAVED
    return _BY_CODE.get(failure.code, NoDm.NO_ANSWER if failure.passing else NoDm.REFUSED)
