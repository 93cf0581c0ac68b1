"""Builds tables in states that would take many presses to reach."""

from dataclasses import fields, replace

from bot.table.setup import Setup

_RENAMED = {"started_at": ("start", "at"), "ended_at": ("end", "at"), "ended_by": ("end", "by")}


def altered(table, **changes):
    """Like `replace`, but by the stored form's flat names, whichever part of the table holds each."""
    homes = _RENAMED | {
        field.name: (part, field.name)
        for part in ("lobby", "series", "start", "proposals", "end")
        for field in fields(getattr(table, part))
    }
    for name, value in changes.items():
        if name in Setup._fields:
            table = replace(table, setup=table.setup._replace(**{name: value}))
        elif name in homes:
            part, field = homes[name]
            table = replace(table, **{part: replace(getattr(table, part), **{field: value})})
        else:
            table = replace(table, **{name: value})
    return table
