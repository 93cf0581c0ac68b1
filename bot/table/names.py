"""People's names: replacing them, shortening them, and tagging those that look alike."""

import unicodedata
from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from operator import is_
from typing import Any, TypeVar, get_args, get_type_hints

from bot.locales.clusters import cut
from bot.locales.voice import N_, in_every_language
from bot.table.model import Person, Table

SHORT_NAME, WHOLE_NAME = 16, 32  # the first fits beside a card on one line of a phone
NAMELESS, FORGOTTEN = N_("Player"), N_("A former player")

_LONGEST_TAG = 8
_JOINERS = "\u200c\u200d"  # invisible, but Persian and emoji need them
_CYRILLIC, _GREEK = "\u0430\u0441\u0435\u043e\u0440\u0445\u0443\u0456", "\u03b1\u03bf\u03b9"
_SAME_SHAPE = str.maketrans(f"iيىك{_CYRILLIC}{_GREEK}", "lییکaceopxylaol")

_STORED_PERSON = get_type_hints(Person).keys()

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Namesake(Person):
    """A person with a tag that tells them from another. It is never stored, and shortening keeps the tag."""

    tag: str = ""


def renamed(whole: T, people: Mapping[int, Person]) -> T:
    """Puts each of `people` in the place of whoever has their id, anywhere in a table, an event or parsed JSON.

    A part that names none of them stays the same object, which is how storage knows not to write it again.
    """

    def visit(part: Any) -> Any:
        if part is None or isinstance(part, (str, int, float)):
            return part
        if isinstance(part, Person):
            return people.get(part.id, part)
        if isinstance(part, (tuple, list)):
            items = [*map(visit, part)]
            make = getattr(part, "_make", type(part))  # a named tuple has its own
            return part if all(map(is_, items, part)) else make(items)
        if isinstance(part, dict):
            if "name" in part and part.keys() <= _STORED_PERSON and isinstance(part.get("id"), int):
                new = people.get(part["id"])
                return {key: getattr(new, key) for key in part} if new else part
            values = [*map(visit, part.values())]
            return part if all(map(is_, values, part.values())) else dict(zip(part, values, strict=True))
        changes = {
            name: value
            for name in _fields_with_people(part.__class__)
            if (value := visit(getattr(part, name))) is not getattr(part, name)
        }
        return replace(part, **changes) if changes else part

    result: T = visit(whole)
    return result


@cache
def _fields_with_people(kind: type) -> tuple[str, ...]:
    """The fields whose annotations lead to a `Person`. Skipping the rest keeps a long schedule cheap."""

    def leads_to_person(hint: Any) -> bool:
        if isinstance(hint, type):
            return bool(_fields_with_people(hint)) or issubclass(hint, Person)
        return any(map(leads_to_person, get_args(hint)))

    return tuple(name for name, hint in get_type_hints(kind).items() if leads_to_person(hint))


def told_apart(table: Table) -> Table:
    """The table as screens show it, with look-alike names tagged."""
    starters = {tenure.seat for tenure in table.tenures if not tenure.late}
    computers = tuple(
        name for seat, name in enumerate(table.start.cast.names[: len(table.seats)]) if seat not in starters
    )
    # Screens do not name those who are only invited, so they need no tags.
    people = tuple((table.with_lobby(invited=()) if table.lobby.invited else table).named.values())
    # Strangers are to learn nothing of an id, so their tags come from their places in the list.
    numbered = (replace(one, id=n if one.id > 0 else -n) for n, one in enumerate(people, 1))
    shown = tuple(numbered) if table.lobby.open_since else people
    tagged = namesakes(shown, SHORT_NAME, computers if starters else ())
    if not tagged:
        return table
    pairs = zip(people, shown, strict=True)
    return renamed(
        table, {one.id: replace(tagged[as_.id], id=one.id) for one, as_ in pairs if as_.id in tagged}
    )


@lru_cache(2048)
def namesakes(
    people: tuple[Person, ...], longest: int, computers: tuple[str, ...] = ()
) -> Mapping[int, Namesake]:
    """Tags the people whose names look like one another's, or like a computer's, in any language."""
    groups = defaultdict(list)
    for person in people:
        groups[likeness(cleaned(person.name, longest) or stand_in(person))].append(person)
    taken = {likeness for name in computers for likeness in _in_every_language(name)}
    for person in people:
        if not cleaned(person.name, longest):
            taken |= _in_every_language(stand_in(person)) - {likeness(stand_in(person))}
    tagged: dict[int, Namesake] = {}
    # A tag can make a name read as a third person's, who then needs one too.
    while alike := [key for key, group in groups.items() if len(group) > 1 or key in taken]:
        for key in alike:
            group = groups.pop(key)
            for person, tag in zip(group, _last_words(group) or _numbers(group), strict=True):
                tagged[person.id] = one = Namesake(person.id, person.name, person.username, tag)
                taken.add(likeness(shortened(one, longest, stand_in(one))))
    return tagged


def forget_all() -> None:
    """Empties the caches here, which would otherwise hold the name of someone who is forgotten."""
    namesakes.cache_clear()
    cleaned.cache_clear()


def stand_in(person: Person) -> str:
    """What to call someone of whose name nothing can be shown."""
    return FORGOTTEN if person.id < 0 else NAMELESS


def parts(person: Person) -> tuple[str, str]:
    """A name's two parts: the text that may be shortened, and the tag that may not."""
    if not isinstance(person, Namesake):
        return person.name, ""
    return cleaned(person.name, WHOLE_NAME).removesuffix(f" {person.tag}"), person.tag


def shortened(person: Person, longest: int, otherwise: str) -> str:
    name, tag = parts(person)
    if not tag:
        return cleaned(name, longest) or otherwise
    return f"{cleaned(name, longest - len(tag) - 1) or otherwise}\u00a0{tag}"


@lru_cache(4096)
def cleaned(name: str, longest: int) -> str:
    """The name as one short line, with no control characters that could reverse the text around it."""
    seen = (
        c
        for c in " ".join(name.split())
        if c in _JOINERS or unicodedata.category(c) not in ("Cc", "Cf", "Cs")
    )
    name = "".join(seen).strip(" " + _JOINERS)
    return name if len(name) <= longest else cut(name, longest - 1).rstrip() + "…"


def likeness(name: str) -> str:
    """The name without case, accents, styling or ornaments, for finding names that look alike."""
    plain = unicodedata.normalize("NFKD", name).casefold().translate(_SAME_SHAPE)
    return "".join(filter(_spells, plain)) or plain


def _spells(char: str) -> bool:
    """Whether a character is part of the spelling. Indic vowel marks are: राम and रीमा are two names."""
    return char.isalnum() or any(sign in unicodedata.name(char, "") for sign in ("VOWEL SIGN", "VIRAMA"))


@cache
def _in_every_language(name: str) -> frozenset[str]:
    return frozenset(map(likeness, in_every_language(name)))


def _last_words(group: Collection[Person]) -> list[str] | None:
    """The last word of each name, as tags for long names that differ only there. None if those do not serve."""
    names = [cleaned(person.name, WHOLE_NAME) for person in group]
    words = [name.rpartition(" ")[2] for name in names]
    short = all(
        len(word) <= _LONGEST_TAG < len(name) - len(word) for name, word in zip(names, words, strict=True)
    )
    distinct = len({*map(likeness, words)}) == len({*map(likeness, names)}) == len(group) > 1
    return words if short and distinct and all(map(_spells, "".join(words))) and all(words) else None


def _numbers(group: Collection[Person]) -> list[str]:
    """Tags made of the end of each id, so that a person has the same one at every table and leaderboard."""
    ids, digits = [f"{abs(person.id):02}" for person in group], 2
    while len({one[-digits:] for one in ids}) < len({*ids}):
        digits += 1
    return [f"#{one[-digits:]}" for one in ids]
