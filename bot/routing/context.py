"""One command or press, from its arrival to its answer."""

import logging
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractContextManager, asynccontextmanager, suppress
from dataclasses import dataclass

from bot.delivery.delivery import Delivery
from bot.delivery.home.homes import Homes
from bot.delivery.requests.failure import Code, Failed
from bot.delivery.sync.message import SyncedMessage
from bot.delivery.sync.reply import Answer, Reply
from bot.delivery.tables.panel import Need, PanelScreen, following
from bot.delivery.tables.table_messages import TableMessages
from bot.engine.presets import BadRules
from bot.events.model import Event
from bot.hosting.archive import Archive
from bot.hosting.computers import Computers
from bot.hosting.events.duplicate_host import DuplicateHost
from bot.hosting.events.event_host import EventHost
from bot.hosting.forgetting import Forgetting
from bot.hosting.moderation import Moderation
from bot.hosting.preference_cache import voice_for
from bot.hosting.status import Status
from bot.hosting.tables.directory import Directory
from bot.hosting.tables.host import Host
from bot.hosting.tables.live_table import LiveTable
from bot.hosting.tables.lobbies import Lobbies
from bot.locales.voice import N_, Voice
from bot.routing.hints import Hints
from bot.routing.members import Members
from bot.routing.noise import Noise
from bot.routing.pressed import Pressed
from bot.routing.request import Request
from bot.runtime import metrics
from bot.storage.errors import StorageError
from bot.table.model import Table
from bot.table.place import Place
from bot.table.refusal import CLOSED, Refusal, need_open
from bot.table.setup import Setup
from bot.table.snapshot import Snapshot
from bot.ui.kit import ids, refusals
from bot.ui.kit.components import Screen
from bot.ui.kit.panel import marked
from bot.ui.kit.pen import Pen
from bot.ui.table import notices
from bot.ui.table.viewer import Viewer

log = logging.getLogger(__name__)

# Translators: {home} is a link to a channel.
ONLY_AT_HOME = N_("This server plays in {home}. Go there to open a game.")


def channel_link(channel: int) -> str:
    return f"\u2068<#{channel}>\u2069"


@dataclass(frozen=True)
class App:
    """The services that handlers use. A handler never reaches the database itself."""

    host: Host
    lobbies: Lobbies
    archive: Archive
    computers: Computers
    delivery: Delivery
    members: Members
    hints: Hints
    directory: Directory
    forgetting: Forgetting
    events: EventHost
    duplicate: DuplicateHost
    noise: Noise
    status: Status
    homes: Homes
    moderation: Moderation


class Context:
    """What a handler is given: the request, the services, the reader's language, and the reply to make."""

    def __init__(
        self,
        app: App,
        request: Request,
        *,
        given: Answer | None = None,
        sees: Callable[[Table | Event], bool] = lambda _: True,
    ) -> None:
        """`given` is the answer that another process gave. `sees` says whether this person can see a table's channel."""
        self.host, self.lobbies, self.archive = app.host, app.lobbies, app.archive
        self.computers, self.delivery, self.members = app.computers, app.delivery, app.members
        self.hints, self.directory, self.forgetting = app.hints, app.directory, app.forgetting
        self.events, self.duplicate, self.moderation = app.events, app.duplicate, app.moderation
        self._noise, self.homes, self.status = app.noise, app.homes, app.status
        self.request, self.person, self.sees = request, request.person, sees
        pressed, preferences = request.message is not None, self.delivery.preferences
        self.reply = Reply(
            self.delivery.outbox,
            request.place,
            request.id,
            request.token,
            request.at,
            pressed=pressed,
            given=given,
        )
        self.reply.wants_pressed = request.on_panel
        self._visited: list[TableContext] = []
        self._promised = False
        self.at_event: int | None = None  # the event that may use this request's token for its messages
        self.preferences = preferences.player(request.person.id)
        self.realm_settings = preferences.realm(request.place.realm)

    @property
    def pen(self) -> Pen:
        return self.pen_for(public=False)

    def pen_for(self, *, public: bool) -> Pen:
        t = voice_for(self.preferences.value, self.realm_settings.value, public=public)
        return Pen(
            t, self.delivery.outbox.card_emoji.emoji, spelled=not public and self.preferences.value.card_words
        )

    @property
    def t(self) -> Voice:
        return self.pen.t

    @property
    def place(self) -> Place:
        return self.request.place

    @property
    def realm(self) -> int:
        return self.place.realm

    @property
    def house(self) -> Setup:
        return self.realm_settings.value.house

    @property
    def on_own_message(self) -> bool:
        """Whether the pressed message is theirs to replace."""
        return self.request.private

    @asynccontextmanager
    async def answered(self) -> AsyncIterator[None]:
        """Whatever happens inside, the person gets an answer in time."""
        self.reply.watch(self.delivery.outbox.tasks)
        self.delivery.outbox.write_queue.count_press()
        self.delivery.pickers.release(
            self.person.id, self.request.message
        )  # the answer replaces or closes it
        try:
            try:
                await self.delivery.preferences.load([self.person.id], [self.realm])
                if self.request.app_language != self.preferences.value.app_language:
                    await self.delivery.preferences.follow_app(self.person.id, self.request.app_language)
                    self.redraw_their_tables()
                yield
                await self.reply.defer()
            except (Refusal, BadRules) as refusal:
                metrics.REFUSALS.labels("rules").inc()
                await self._report(refusals.refusal(self.pen, refusal))
            except StorageError:
                metrics.REFUSALS.labels("database").inc()
                await self._report(self.pen.say(self.t(refusals.NOT_SAVED)))
            except Failed:
                raise
            except Exception:
                metrics.REFUSALS.labels("fault").inc()
                log.exception("A command or press failed")
                await self._report(self.pen.say(self.t(refusals.FAILED)))
        except Failed as failure:
            gone = failure.code == Code.UNKNOWN_MESSAGE  # it was tapped just as it was deleted
            log.log(
                logging.INFO if gone else logging.WARNING, "An answer did not reach Discord (%s)", failure
            )
            if gone:
                with suppress(Failed):
                    await self.reply.defer()
            elif failure.of_content or failure.code == Code.MISSING_PERMISSIONS:
                await self._excuse(failure)
        if self.reply.given not in (None, Answer.THINKING, Answer.MODAL):
            for event in {self.at_event, *(at.table.event for at in self._visited)}:
                self.delivery.events.add_token(event, self.reply.handle(None))
        lost_panel = self.request.on_panel and not any(at.own_panel for at in self._visited)
        while self._visited:  # each refers to the list, and a cycle would keep the whole interaction alive
            await self._visited.pop(0).tidy_up()
        if lost_panel and self.reply.given is Answer.ACKNOWLEDGED and not self.reply.rewrote:
            with suppress(Failed):  # nothing keeps it true, and this press's token can delete it
                await self.reply.remove()

    async def _report(self, failure: Screen) -> None:
        if not self._promised:
            await self.reply.send(failure)

    async def _excuse(self, failure: Failed) -> None:
        """Says why, when Discord has refused the answer and every plainer form of it."""
        no_files = failure.code in (Code.UPLOADS_LIMITED, Code.MISSING_PERMISSIONS) or failure.status == 413
        why = notices.NO_FILES if no_files else notices.BLOCKED if failure.by_automod else notices.NOT_SHOWN
        with suppress(Failed):
            await self.reply.defer()
            await self.say(self.t(why))

    async def at(self, live: LiveTable) -> "TableContext":
        """Goes on at that table. In the bot's DM, the language is then that of the realm that they play from."""
        if self.place.private and self.person.id in live.table.named:
            realm = live.table.realm_of(self.person.id)
            self.realm_settings = self.delivery.preferences.realm(realm)
            await self.delivery.preferences.load([], [realm])
        self._visited.append(at := TableContext(self, live))
        return at

    def redraw_their_tables(self) -> None:
        self.delivery.redraw(lambda messages: self.person.id in messages.audience.people)

    def need_permissions(self) -> None:
        if missing := self.request.permissions.missing:
            raise Refusal(notices.NEED_PERMISSIONS, permissions=notices.permission_names(self.pen, missing))

    def need_home(self, place: Place | None = None) -> None:
        """Refuses to open a game here, or in `place`, or to move one there, if the server keeps games to its home."""
        if home := self.homes.keeping_games_from(place or self.place):
            raise Refusal(ONLY_AT_HOME, home=channel_link(home))

    def need_public_answers(self) -> None:
        if not self.request.permissions.may_post:
            raise Refusal(notices.NOTHING_PUBLIC)

    def causing_noise(self, *, pings: int = 0, messages: int = 0) -> AbstractContextManager[None]:
        """Charges the body to this person's allowance, or refuses it. A body that raises costs nothing.

        A message that mentions two people is one message and two pings. In their own server, moderators
        pay only for pings, since they set out tables for others and can delete any message.
        """
        messages = 0 if self.request.moderator else messages
        return self._noise.spending(self.person.id, self.request.at, pings=pings, messages=messages)

    def taking_turn(self, every: float, refusal: str) -> AbstractContextManager[None]:
        """Keeps this person from taking every turn at what a realm may do once in `every` seconds."""
        return self._noise.taking_turn(self.person.id, self.realm, self.request.at, every, refusal)

    async def before_asking_discord(self) -> None:
        """Call it before a request that the answer depends on. If that must wait for the budget, it defers now."""
        if not self.delivery.outbox.budget.has_room(2, urgent=True):  # a first DM takes two
            await self.reply.defer()

    async def is_member(self, server: int, user: int) -> bool:
        """Asks Discord now. True if it cannot tell."""
        await self.before_asking_discord()
        return await self.members.is_in(server, user)

    async def say(self, sentence: str) -> None:
        await self.reply.send(self.pen.say(sentence))

    async def replace(self, screen: Screen) -> None:
        """Puts a screen in place of the dialog that was pressed, or else in a new private message."""
        if self.on_own_message:
            await self.reply.update(screen)
        else:
            await self.reply.send(screen)

    async def promise(self, sentence: str) -> None:
        """Replaces the pressed dialog, for stored work that is tried until it succeeds. No failure is shown after it."""
        await self.replace(self.pen.say(sentence))
        self._promised = True

    async def show_picker(self, screen: Screen) -> None:
        """Asks which table is meant. The question closes once they do anything at a table, as that may outdate it."""
        pressed = self.request.message if self.on_own_message else None
        await self.delivery.pickers.open(self.reply, self.person.id, self.place, lambda: screen, pressed)


class TableContext(Context):
    """The same command or press, once it is known which table it is about."""

    def __init__(self, context: Context, live: LiveTable) -> None:
        vars(self).update(vars(context))
        self.live = live
        self._messages = self.delivery.tables.get(live.table.id)  # an ended table may have none
        self.delivery.pickers.forget(self.person.id)
        if messages := self._messages:
            messages.observe(self.place, self.request.permissions)
            messages.audience.saw(self.person.id)
        self._pressed = Pressed(self.request, self.reply, live.table.id, messages)
        self.reply.fallbacks.names = lambda: [person.name for person in live.table.named.values()]

    @property
    def table(self) -> Table:
        return self.live.table

    @property
    def snapshot(self) -> Snapshot:
        return self.live.snapshot

    @property
    def pressed_step(self) -> int:
        """The step at which the pressed button was drawn."""
        pressed = ids.parse(self.request.custom_id)
        assert pressed is not None
        return pressed.step

    @property
    def seated(self) -> bool:
        return self.table.seat_of(self.person.id) is not None

    @property
    def messages(self) -> TableMessages:
        if self._messages is None:
            raise Refusal(CLOSED)
        return self._messages

    @property
    def own_view(self) -> SyncedMessage | None:
        """This person's present view, if that is what they pressed."""
        view = self._messages.views.get(self.person.id) if self._messages else None
        return (
            view if view and self.request.private and view.handle.message_id == self.request.message else None
        )

    @property
    def own_panel(self) -> SyncedMessage | None:
        """This person's open panel, if that is what they pressed."""
        return self._messages.panels.at(self.person.id, self.request.message) if self._messages else None

    @property
    def on_own_message(self) -> bool:
        """Whether the pressed message is a private dialog, and so neither an alert nor a view."""
        messages, pressed = self._messages, self.request.message
        kept = messages and (messages.uses(pressed) or messages.deleted_views.get(self.person.id) == pressed)
        return self.request.private and not (kept or self.request.on_alert)

    async def conclude(self, sentence: str) -> None:
        """Answers after a change: with the view if that was pressed, else with a sentence."""
        if (view := self.own_view) and self.request.message:
            await view.answer(self.reply, self.request.message)
        else:
            await self.replace(self.pen.say(sentence))

    async def show_view(self) -> None:
        """Redraws the view that was pressed, or else posts a fresh one."""
        need_open(self.messages.snapshot.table)
        if (view := self.own_view) and self.request.message:
            await view.answer(self.reply, self.request.message)
        else:
            await self.fresh_view()

    async def fresh_view(self) -> None:
        if self.preferences.value.in_dm or (self.table.posted and not self.messages.table.handle.exists):
            await self.before_asking_discord()
        await self.messages.open_view(self.reply, self.person.id, self.request.place)

    async def show_panel(self, screen: PanelScreen, need: Need = lambda *_: None) -> None:
        """Answers with a private panel, in place of the one that was pressed. It then follows the table.

        `need` refuses the press now, or closes the panel later.
        """
        need(self.table, self.person)
        user, place = self.person.id, self.place
        in_place = self.on_own_message and (self.request.on_panel or self.own_panel)
        if self.table.ending:  # nothing changes any more
            last = marked(
                screen(self.pen, self.snapshot, Viewer(user, place.private, self.preferences.value))
            )
            await (self.reply.update(last) if in_place else self.reply.send(last))
            return
        draw = following(self.messages.audience, self.person, place, screen, need)
        await self.messages.panels.open(
            self.reply, user, place, draw, self.request.message if in_place else None
        )

    async def close_panel(self) -> None:
        """Turns the pressed panel into the player's view, which is then where they are looking, below all else."""
        user, pressed = self.person.id, self.request.message
        if self.own_view:  # a second tap
            await self.show_view()
        elif not (self.on_own_message and pressed):
            return
        elif self.table.ending or not self.table.counts_on(user):
            await self.reply.remove()
        elif (view := self.messages.views.get(user)) and view.handle.in_dm and not self.place.private:
            await self.reply.update(notices.retired(self.pen, self.snapshot, view.handle.channel))
        else:
            self.messages.panels.release(user, pressed)
            here = bool(view and view.handle.place == self.place)
            await self.messages.adopt_view(user, self.place, pressed, delete_old=here).answer(
                self.reply, pressed
            )

    async def acknowledge(self) -> None:
        """Answers a press with nothing. On the public table, that earns a token to edit it with."""
        table = self._messages.table if self._messages else None
        if table and table.handle.message_id == self.request.message is not None:
            with table.held():
                await self.reply.defer()
                table.adopt(self.reply.handle(self.request.message))
        else:
            await self.reply.defer()

    async def tidy_up(self) -> None:
        """After the answer, lends its token to the table, and mends the pressed message if it is a stale copy."""
        self.hints.offer(self.snapshot)
        messages = self.delivery.tables.get(self.table.id)
        spare = self._pressed.lend_token(messages)
        if spare and not messages and self.request.permissions.may_post:
            await self.delivery.post_owed_result(self.snapshot, spare)
        await self._pressed.mend(messages, self.pen_for(public=True), self.snapshot)
