"""Whom a table's messages are for, and what each of them should be told."""

from collections.abc import Callable, Mapping

from bot.delivery.services import DeliveryServices
from bot.delivery.sync.access import ChannelAccess, Channels
from bot.delivery.sync.message import SyncedMessage
from bot.engine.cards import Move
from bot.events.model import Event
from bot.hosting.preference_cache import Held, voice_for
from bot.storage.people.preferences import Preferences, RealmSettings
from bot.table.clocks import Due
from bot.table.model import Table
from bot.table.place import Place
from bot.table.snapshot import Snapshot
from bot.table.whereabouts import sees_public_table
from bot.ui.kit.pen import Pen
from bot.ui.table import notices
from bot.ui.table.viewer import Viewer

OFFERS = frozenset({Due.STALL, Due.WIN_OPENS})  # each gives the waiting players a new button

Note = Callable[[Pen], str | None]  # it is written at each redraw, as its reader may change language


class Audience:
    """What all of a table's messages are drawn from: its newest snapshot, and each reader's preferences and notes."""

    def __init__(self, snapshot: Snapshot, channels: Channels, services: DeliveryServices) -> None:
        self.snapshot, self.channels, self.services = snapshot, channels, services
        self.views: dict[int, SyncedMessage] = {}  # each user's present view
        self.unreached: Callable[[], int | None] = lambda: None  # the mover, if no alert can get to them
        self.on_first_hand: Callable[[], None] = lambda: None
        self._hand_owed = False  # the mover has a view, and nothing has been sent to it in this turn
        self.events: Mapping[int, Event] = {}
        self.major_changes = 0  # counts what is more than a move, such as a proposal, a timeout or the end
        self._cards, self._now = services.outbox.card_emoji, services.outbox.time.now
        self._moved_at = self._now()
        self._realms: dict[int, Held[RealmSettings]] = {}
        self._players: dict[int, Held[Preferences]] = {}
        self._guests: dict[int, int] = {}  # each guest's realm, which an ended table no longer has
        self._notes: dict[int, tuple[int, Note | None]] = {}
        self._pressed: dict[int, float] = {}
        self._chosen: dict[int, tuple[int, Move]] = {}
        self.choosing_phrase: set[int] = set()  # until their next press
        self.follow(snapshot)

    @property
    def access(self) -> ChannelAccess:
        """What the bot may do in the table's own channel."""
        return self.channels[self.snapshot.table.place.channel]

    @property
    def event(self) -> Event | None:
        return self.events.get(self.snapshot.table.event or 0)

    @property
    def people(self) -> list[int]:
        return list(self._players)

    @property
    def realms(self) -> list[int]:
        return list(self._realms)

    @property
    def settings(self) -> RealmSettings:
        return self._realms[self.snapshot.table.realm].value

    @property
    def changed_at(self) -> float:
        """When the table last changed. A slow table uses stored times alone, so that waking changes no screen."""
        table = self.snapshot.table
        return max(table.active_at, table.turn_from or 0, 0 if table.tempo.sleeps else self._moved_at)

    @property
    def language(self) -> str | None:
        """The table's language, which its realm's overrides. In a rematch only the opener's choice changes it."""
        table = self.snapshot.table
        if table.language and (table.start.at is not None or not table.kind.run_by_players):
            return table.language
        opener = self.player(table.opener.id)
        return opener.language or table.language or opener.app_language

    @property
    def public_pen(self) -> Pen:
        return Pen(voice_for(Preferences(self.language), self.settings, public=True), self._cards.emoji)

    def follow(self, snapshot: Snapshot) -> None:
        if snapshot.step != self.snapshot.step:
            self._moved_at = self._now()
        changed = snapshot.table is not self.snapshot.table and snapshot.table != self.snapshot.table
        if changed or (snapshot.passed & OFFERS) - self.snapshot.passed:
            self.major_changes += 1
        if snapshot.due.get(Due.ALERT) != self.snapshot.due.get(Due.ALERT):  # a turn begins
            view = self.views.get(snapshot.mover or 0)
            self._hand_owed = bool(view and view.reachable)
        self.snapshot, table = snapshot, snapshot.table
        if not table.ending:
            self._guests = guests_of(table)
        for realm in {table.realm, *self._guests.values()} - self._realms.keys():
            self._realms[realm] = self.services.preferences.realm(realm)

    @property
    def hand_is_queued(self) -> bool:
        view = self.views.get(self.snapshot.mover or 0)
        return bool(self._hand_owed and view and view.busy)

    def before_view(self, user: int) -> None:
        """Called before a view is rendered. If the mover has been waiting for it, their clock may start again."""
        if self._hand_owed and user == self.snapshot.mover:
            self.on_first_hand()
            self._hand_owed = False

    def names(self) -> list[str]:
        return [person.name for person in self.snapshot.table.named.values()]

    def pen(self, user: int) -> Pen:
        player, realm = self.player(user), self._realms[self._guests.get(user, self.snapshot.table.realm)]
        return Pen(voice_for(player, realm.value), self._cards.emoji, player.card_words)

    def player(self, user: int) -> Preferences:
        """A user's preferences, which from then on stay in memory with the table."""
        if user not in self._players:
            self._players[user] = self.services.preferences.player(user)
        return self._players[user].value

    def saw(self, user: int) -> None:
        """Notes that a user has pressed one of the table's buttons, or typed a command about it."""
        self._pressed[user] = self._now()
        self.choosing_phrase.discard(user)

    def pressed_at(self, user: int) -> float:
        """When a user last pressed. After a restart, the token of their view tells that."""
        view = self.views.get(user)
        return max(self._pressed.get(user, 0), view.handle.token_at if view else 0)

    def place_of(self, user: int) -> Place | None:
        """Where a user plays, and so where they are alerted: at the public table, or else at their own view."""
        if sees_public_table(self.snapshot.table, user):
            return self.snapshot.table.place
        return self.views[user].handle.place if user in self.views else None

    def viewer(self, user: int, place: Place | None, note: str | None = None) -> Viewer:
        """Describes the reader of a private message in `place`."""
        player, called_in = self.player(user), self.place_of(user) or place
        table = self.snapshot.table
        threadless = table.kind.has_thread and not (table.posted or table.tempo.watched)
        needs_dm = bool(called_in and (called_in.tokens_only or threadless) and not player.in_dm)
        other_language = table.ending is not None and self.pen(user).t is not self.public_pen.t
        return Viewer(
            user,
            bool(place and place.private),
            player,
            note,
            needs_dm,
            self.event,
            other_language,
            chosen=self.chosen_by(user),
            choosing_phrase=user in self.choosing_phrase,
            apart=place is not None and table.place.parent is not None and place != table.place,
        )

    def choose(self, user: int, move: Move) -> None:
        """Marks the card that a user has tapped once, until the next move."""
        self._chosen[user] = self.snapshot.step, move

    def chosen_by(self, user: int) -> Move | None:
        step, move = self._chosen.get(user, (None, None))
        return move if step == self.snapshot.step else None

    def note(self, user: int, note: Note | None) -> None:
        """Puts a line in a user's view until the next move."""
        self._notes[user] = self.snapshot.step, note

    def drop_note(self, user: int, note: Note) -> None:
        """Takes that note out of a user's view, and leaves any other."""
        if self._notes.get(user) == (self.snapshot.step, note):
            del self._notes[user]

    def note_for(self, user: int, pen: Pen) -> str | None:
        step, note = self._notes.get(user, (None, None))
        if note and step == self.snapshot.step and (line := note(pen)):
            return line
        if (trouble := self._trouble(pen)) and sees_public_table(self.snapshot.table, user):
            return "⚠️ " + trouble
        return None if user == self.snapshot.mover else self.unreached_line(pen)

    def unreached_line(self, pen: Pen) -> str | None:
        user = self.unreached()
        return None if user is None else notices.unreached(pen, self.snapshot.table.named[user])

    def forget(self, user: int) -> None:
        for kept in (self._players, self._guests, self._notes, self._pressed, self._chosen):
            kept.pop(user, None)
        self.choosing_phrase.discard(user)

    def _trouble(self, pen: Pen) -> str | None:
        if lacking := self.access.lacking:
            return notices.cure(pen, lacking)
        if self.access.blocked:
            return pen.t("The table's channel is gone or locked. Type `/hokm table` in another one.")
        return None


def guests_of(table: Table) -> dict[int, int]:
    """Maps each guest to the realm that they play from."""
    return {seat.person.id: seat.guest_from for seat in table.seats if seat.person and seat.guest_from}
