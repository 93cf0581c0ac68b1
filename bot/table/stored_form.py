"""The JSON in which a table is stored. It is flat: the fields of a table's parts stand beside its own."""

import json
from typing import Annotated, Any, TypeVar

from pydantic import PlainSerializer, PlainValidator, TypeAdapter
from pydantic_core import to_json

from bot.engine.presets import chosen_in, make_rules
from bot.table.place import Place
from bot.table.setup import Clock, Level, Pace, Setup

T = TypeVar("T")

_FLATTENED = ("setup", "lobby", "series", "start", "proposals", "end")  # so no two of them may share a key


def _read_setup(stored: dict[str, Any]) -> Setup:
    return Setup(
        make_rules(stored["rules"]),
        Clock(stored.get("clock", Clock.NORMAL)),
        Level(stored.get("level", Level.EXPERT)),
        bool(stored.get("hints")),
        Pace(stored["pace"]) if stored.get("pace") else None,
    )


def _write_setup(setup: Setup) -> dict[str, Any]:
    return setup._asdict() | {"rules": chosen_in(setup.rules)}


StoredSetup = Annotated[Setup, PlainValidator(_read_setup), PlainSerializer(_write_setup)]


def write(codec: TypeAdapter[T], table: T) -> str:
    fields = codec.dump_python(table, mode="json", by_alias=True)
    for part in _FLATTENED:
        fields |= fields.pop(part)
    return to_json(fields).decode()


def read(codec: TypeAdapter[T], text: str) -> T:
    fields = json.loads(text)
    if "place" not in fields:  # stored with only its server and channel
        fields["place"] = Place.in_server(fields["guild"], fields.pop("channel"))
    return codec.validate_python(fields | dict.fromkeys(_FLATTENED, fields))
