"""What the simulated Discord knows: people, servers, channels, messages and interactions."""

import asyncio
import itertools
import math
import secrets
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeAlias

Json: TypeAlias = dict[str, Any]

EPOCH_MS = 1_420_070_400_000
EPHEMERAL = 1 << 6
LOADING = 1 << 7
SILENT = 1 << 12
COMPONENTS_V2 = 1 << 15

COMMAND, PRESS, AUTOCOMPLETE, SUBMISSION = 2, 3, 4, 5
REPLY, DEFERRED_REPLY, DEFERRED_UPDATE, UPDATE, CHOICES, MODAL = 4, 5, 6, 7, 8, 9
GUILD_INSTALL, USER_INSTALL = 0, 1
IN_GUILD, IN_BOT_DM, IN_SHARED_DM = 0, 1, 2

_serial = itertools.count()


def snowflake() -> int:
    return (int(time.time() * 1000) - EPOCH_MS) << 22 | next(_serial) % (1 << 22)


class Rejected(Exception):
    """An error answer, with the status and the code that Discord gives it."""

    def __init__(
        self, status: int, code: int, message: str, headers: dict[str, str] | None = None, **extra: object
    ) -> None:
        super().__init__(message)
        self.status, self.code, self.headers = status, code, headers or {}
        self.body = {"code": code, "message": message, **extra}


class Violation(Rejected):
    """A request that no correct bot makes, whatever has gone wrong before."""

    def __init__(self, problem: str) -> None:
        super().__init__(400, 50035, f"Invalid Form Body: {problem}")


class Upload(NamedTuple):
    name: str
    data: bytes


@dataclass(eq=False)
class Role:
    name: str
    mentionable: bool = True
    permissions: int = 0
    position: int = 1
    managed: bool = False  # by an integration
    of_bot: bool = False  # the bot has it
    id: int = field(default_factory=snowflake)


@dataclass(eq=False)
class Guild:
    """A server, with the settings that decide what the bot may do in it."""

    id: int
    has_bot: bool = True
    joined_at: float | None = None  # when the bot was added, unless that was long ago
    system_channel: "Channel | None" = field(default=None, repr=False)
    commands_only: bool = False  # it added the commands, which work without the bot
    external_apps: bool = True  # if not, all that a user's install says here is ephemeral
    roles: list[Role] = field(default_factory=list, repr=False)
    held: dict["User", set[Role]] = field(default_factory=dict, repr=False)
    shows_history: bool = True  # the bot has Read Message History
    allows_threads: bool = True  # the bot has Create Public Threads
    manages_threads: bool = False  # it has Manage Threads, which it does not ask for
    most_threads: int = 1000  # that are not archived
    uploads_limited: bool = False
    blocked_words: set[str] = field(default_factory=set)  # by AutoMod
    picture_refusal: tuple[int, int] | None = None  # the status and code that a message with a file gets
    thread_name_refusal: int = 200001  # the code for a blocked word in a thread's name
    channels: list["Channel"] = field(default_factory=list, repr=False)
    nicks: dict["User", str] = field(default_factory=dict, repr=False)
    left: set["User"] = field(default_factory=set, repr=False)  # everybody else is a member

    @property
    def has_commands(self) -> bool:
        return self.has_bot or self.commands_only

    def admits(self, user: "User") -> bool:
        return user not in self.left and (user.shares_server or not self.has_bot)


@dataclass(eq=False)
class Channel:
    """A server's channel or thread, or a DM."""

    guild: Guild | None
    parent: "Channel | None" = None  # set for a thread
    recipient: "User | None" = None  # set for the bot's DM
    members: list["User"] = field(default_factory=list, repr=False)  # of a group DM or a DM of two
    group: bool = False
    heard_by: int | None = None  # the shard that gets its interactions, in place of the usual one
    archived: bool = False
    locked: bool = False
    private: bool = False  # of a thread
    by_bot: bool = False  # it started this thread
    voice: bool = False
    announcements: bool = False
    name: str = "hokm"
    admits_bot: bool = True  # if not, only tokens work here, whatever the permissions say
    hidden: bool = False  # the bot lacks View Channel, so it is not told who else has it
    id: int = field(default_factory=snowflake)
    messages: dict[int, "Message"] = field(default_factory=dict, repr=False)
    watchers: list[Callable[["Message"], None]] = field(default_factory=list, repr=False)
    thread_watchers: list[Callable[["Channel"], None]] = field(default_factory=list, repr=False)

    @property
    def threads(self) -> list["Channel"]:
        return [one for one in self.guild.channels if one.parent is self] if self.guild else []

    @property
    def context(self) -> int:
        return IN_GUILD if self.guild else IN_BOT_DM if self.recipient else IN_SHARED_DM

    def admits(self, user: "User") -> bool:
        return self.guild.admits(user) if self.guild else user in (self.recipient, *self.members)

    def announce(self, message: "Message") -> None:
        for watcher in self.watchers:
            watcher(message)


@dataclass(eq=False)
class User:
    """A person on Discord."""

    name: str
    dms_open: bool = True
    dm_hiccups: int = 0  # how many of the next tries to open their DM, or to post in it, get 50001
    moderator: bool = False
    organiser: bool = False  # they have Manage Events
    installed: bool = False  # they have added the app to their own account
    shares_server: bool = True  # with the bot
    locale: str = "en-US"  # of their Discord app
    id: int = field(default_factory=snowflake)
    dm: Channel = field(init=False, repr=False)

    def __post_init__(self) -> None:
        self.dm = Channel(None, recipient=self)


@dataclass(eq=False)
class Message:
    """A message, as it stands after its last edit."""

    channel: Channel = field(repr=False)
    viewer: User | None  # the one person who can see it: an ephemeral message's or a DM's
    flags: int
    cause: "Interaction | None" = field(default=None, repr=False)  # whose token made it
    id: int = field(default_factory=snowflake)
    content: str = ""
    components: list[Json] = field(default_factory=list, repr=False)
    attachments: list[Json] = field(default_factory=list, repr=False)
    files: dict[str, Upload] = field(default_factory=dict, repr=False)  # by attachment id
    buttons: dict[str, bool] = field(default_factory=dict)  # custom id: whether it is enabled
    text: str = ""
    pinged: set[User | Role | str] = field(default_factory=set)  # when it was posted; an edit tells nobody
    has_picture: bool = False
    pinned: bool = False
    by_person: bool = False
    writes: int = 0
    worn: bool = False  # over an hour old, and out of edits
    tokens_from: float = -math.inf  # for it, the tokens of earlier interactions have expired

    @property
    def deleted(self) -> bool:
        return self.id not in self.channel.messages


@dataclass(eq=False)
class Interaction:
    """One command, press or submission, and what the bot answered."""

    user: User
    channel: Channel
    source: Message | None  # the message whose button was pressed
    kind: int
    data: Json = field(repr=False)
    owners: dict[int, int] = field(default_factory=dict)  # of each kind of install that serves it
    follow_ups: int = 0
    id: int = field(default_factory=snowflake)
    token: str = field(default_factory=lambda: secrets.token_urlsafe(150), repr=False)
    created: float = field(default_factory=time.monotonic)
    answered: float | None = None
    answer_type: int | None = None
    original: Message | None = None
    modal: Json | None = None
    choices: list[Json] = field(default_factory=list)  # that answered an autocomplete
    replies: list[Message] = field(default_factory=list)  # the new messages made with its token
    closed: asyncio.Event = field(default_factory=asyncio.Event, repr=False)  # answered, or too late

    @property
    def by_user_install(self) -> bool:
        """Nothing but a person's own install serves it."""
        return set(self.owners) == {USER_INSTALL}

    async def outcome(self) -> int | None:
        """The type of the first answer; None is "This interaction failed"."""
        await self.closed.wait()
        return self.answer_type
