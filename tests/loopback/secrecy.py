"""Reads every message as it is written, and holds its cards against what its readers may know."""

import json
import re
from collections.abc import Iterable, Iterator

from bot.delivery.requests.emoji import NAMES
from bot.demo.simulation.world import Message, User
from bot.engine.cards import CARDS, DECK, Card
from bot.engine.hand import Hand
from bot.engine.terms import Phase
from bot.hosting import puzzles
from bot.hosting.events.event_host import EventHost
from bot.hosting.tables.host import Host
from bot.locales.voice import LANGUAGES, voice
from bot.table.snapshot import Snapshot
from bot.table.state import TableState
from bot.ui.kit.pen import card_label, spell
from bot.ui.table.status import DRAW_SHOWN

_FORMS = {
    form: card
    for card in DECK
    for form in (card, card_label(card)[:-1], NAMES[card], *(spell(voice(code), card) for code in LANGUAGES))
}
_CARD = re.compile(r"(?<![^\W_])(" + "|".join(map(re.escape, _FORMS)) + r")(?![^\W_])")
_TABLE = re.compile(r"(?<!\d)\d{12}(?!\d)")
_BOARD = re.compile(r"hokm-event:(\d+):(?:replay|rival):(\d+)")
_EXAMPLES = re.compile(r'"custom_id": "learn:')  # the lesson's hand is the same for all
_RULE = re.compile(r'(?:\n- |◂ )[^\n"]*')
_NAMED_BY_RULES = {"2C", "2H"}  # the card that three players leave out, and the wild one
_LOOKS_BACK = re.compile(r'"custom_id": "(past:|hokm:\d+:\d+:(review|retry|replay))')
_PUZZLE = re.compile(r"puzzle:(?:set|next):([a-z0-9-]+):(\d+):(\d+)|puzzle:own:(\d+)")


def cards_in(said: str) -> set[Card]:
    """As notation, a symbol, an emoji or words, in any language."""
    return {_FORMS[form] for form in _CARD.findall(said)}


def written(message: Message) -> str:
    """Text, labels, emoji, ids and alt text alike."""
    whole = json.dumps([message.content, message.components, message.attachments], ensure_ascii=False)
    return whole.replace(r"\n", "\n")


def known_in(hand: Hand, seats: Iterable[int]) -> set[Card]:
    """Worked out from the whole hand, so that a fault in `SeatView` cannot excuse itself."""
    if hand.outcome:
        return set(CARDS)
    plays = [*hand.trick, *(play for trick in hand.tricks for play in trick.plays)]
    known = {play.card for play in plays if not play.face_down} | {hand.shown}
    for seat in seats:
        known |= {*hand.held[seat], *(play.card for play in plays if play.seat == seat)}
        known |= {card for owner, card in (*hand.discards, *hand.passes) if owner == seat}
        if seat == hand.hakem:
            known.add(hand.hidden)
        if seat == hand.turn and hand.phase is Phase.DRAW:
            known |= {*hand.stock[:1]}
    return known & CARDS


def known_at(state: TableState, reader: User | None) -> set[Card]:
    if state.match is None:
        return set()
    if state.table.revealed:
        return set(CARDS)
    seats = [
        n
        for n, seat in enumerate(state.table.seats)
        if reader and seat.person and seat.person.id == reader.id
    ]
    if state.table.board and not seats:  # they may have it still to play
        return set()
    known = known_in(state.match.hands[-1], seats)
    if len(state.match.hands) == 1 and not state.match.hands[0].tricks:
        known |= set(state.table.start.draw[-DRAW_SHOWN:])  # for the hakem, from another shuffle
    if len(state.match.hands) > 1 and not state.match.hands[-1].tricks:  # how the last hand ended still shows
        last, claimed = state.match.hands[-2], state.snapshot({}).claimed
        known |= {play.card for trick in last.tricks[-1:] for play in trick.plays}
        known |= {play.card for trick in last.tricks for play in trick.plays if play.face_down}
        known |= set(claimed[1] if claimed else () if last.outcome else last.held[last.movers[-1]])
    return known


def _is_done_with(board: TableState, reader: User | None) -> bool:
    return bool(reader and board.table.ending and board.table.has_played(reader.id))


class Secrecy:
    def __init__(self) -> None:
        self.leaks: list[str] = []
        self.secrets_seen = 0  # messages that showed a hidden card to its holder
        self.states: dict[int, list[TableState]] = {}  # by table: those that a message on its way may show
        self._puzzles: dict[Message, re.Match[str] | None] = {}  # an answer does not name its question
        self._closed: set[int] = set()  # events

    def follow(self, host: Host, events: EventHost) -> None:
        def note(snapshot: Snapshot) -> None:
            self.states.setdefault(snapshot.table.id, []).append(host._known(snapshot.table.id).state)

        host._listeners.insert(0, note)
        events._listeners.insert(0, lambda event: event.over and self._closed.add(event.id))

    def settled(self) -> None:
        for states in self.states.values():
            del states[:-1]

    def read(self, message: Message) -> None:
        said = written(message)
        rules = "".join(_RULE.findall(said))
        cards = cards_in(_RULE.sub("", said)) | (cards_in(rules) - _NAMED_BY_RULES)
        if message.deleted or _EXAMPLES.search(said) or not cards:
            return
        if '"custom_id": "puzzle:' in said:
            self._read_puzzle(message, cards)
            return
        states = list(self._about(message))
        if any(one.table.board and one.table.event in self._closed for one in states):
            return
        if _LOOKS_BACK.search(said) and any(
            one.match and one.match.hands[0].outcome and not one.table.board for one in states
        ):
            return
        if _BOARD.search(said) and any(_is_done_with(one, message.viewer) for one in states):
            return
        if leaked := cards.difference(*(known_at(state, message.viewer) for state in states)):
            reader = message.viewer.name if message.viewer else "everybody"
            at = next(found for found in _CARD.finditer(said) if _FORMS[found[0]] in leaked).start()
            self.leaks.append(f"{reader} can see {sorted(leaked)}: {said[max(at - 150, 0) : at + 80]}")
        self.secrets_seen += bool(cards.difference(*(known_at(state, None) for state in states)))

    def _read_puzzle(self, message: Message, cards: set[Card]) -> None:
        """It is one of the computers', or from a match of the reader's that is over and was no board."""
        answered = self._puzzles.get(message)
        named = self._puzzles[message] = _PUZZLE.search(written(message)) or answered
        assert named is not None
        if named[4]:
            table = self.states[int(named[4])][-1].table
            fair = message.viewer and table.has_played(message.viewer.id) and table.ending and not table.board
        else:
            puzzle = puzzles.find(puzzles.Key(named[1], int(named[2]), int(named[3])))
            fair = puzzle and cards - _NAMED_BY_RULES <= cards_in(str(puzzle.view))
        if not fair:
            self.leaks.append(f"{named[0]} shows {sorted(cards)}")

    def _about(self, message: Message) -> Iterator[TableState]:
        """The board or table that it names, or the table that the pressed message does, or else any in play."""
        if boards := {tuple(map(int, found)) for found in _BOARD.findall(written(message))}:
            return (
                state
                for states in self.states.values()
                for state in states
                if (state.table.event, state.table.board) in boards
            )
        for one in (message, message.cause and message.cause.source):
            if named := one and self.states.keys() & set(map(int, _TABLE.findall(written(one)))):
                return (state for table in named for state in self.states[table])
        return (state for states in self.states.values() if not states[0].table.ending for state in states)
