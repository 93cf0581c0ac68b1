"""How a request to Discord fails."""

from enum import IntEnum


class Code(IntEnum):
    """Discord's error codes. A refusal with any other code is blamed on the message's content."""

    UNKNOWN_CHANNEL = 10003
    UNKNOWN_MEMBER = 10007
    UNKNOWN_MESSAGE = 10008
    TOO_MANY_OLD_EDITS = 30046
    DMS_TOO_FAST = 40003
    ALREADY_ANSWERED = 40060
    TOO_MANY_FOLLOW_UPS = 40094
    MISSING_ACCESS = 50001
    DMS_CLOSED = 50007
    NOT_FOR_TEXT = 50008
    MISSING_PERMISSIONS = 50013
    BAD_TOKEN = 50027
    ARCHIVED = 50083
    NO_SHARED_SERVER = 50278
    LOCKED = 160005
    TOO_MANY_THREADS = 160006
    AUTOMOD = 200000
    HARMFUL_LINK = 240000
    UPLOADS_LIMITED = 400001


class Failed(Exception):
    """A request did not go through, or its answer was lost. It never quotes a URL, which can hold a token."""

    def __init__(self, status: int, code: int = 0, text: str = "") -> None:
        super().__init__(f"status {status}, code {code}: {text}")
        self.status, self.code, self.text = status, code, text

    @property
    def temporary(self) -> bool:
        """Whether the same request could work later."""
        if self.code in (Code.BAD_TOKEN, Code.TOO_MANY_OLD_EDITS, Code.UPLOADS_LIMITED):
            return False
        return self.code == Code.DMS_TOO_FAST or self.status in (0, 401, 429) or self.status >= 500

    @property
    def by_automod(self) -> bool:
        return self.code in (Code.AUTOMOD, Code.HARMFUL_LINK)

    @property
    def of_content(self) -> bool:
        """Whether the request's content was refused. That is assumed unless the code says otherwise."""
        if self.by_automod or self.code == Code.UPLOADS_LIMITED:
            return True
        return self.status in (400, 403, 413) and self.code not in set(Code)

    @property
    def gone(self) -> bool:
        """Whether the message can no longer be edited."""
        return self.code in (Code.UNKNOWN_MESSAGE, Code.TOO_MANY_OLD_EDITS, Code.ARCHIVED)

    @property
    def shut_out(self) -> bool:
        """Whether the channel refuses the bot."""
        return self.status in (403, 404) or self.code == Code.LOCKED
