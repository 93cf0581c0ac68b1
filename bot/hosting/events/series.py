"""The calendar of a repeating tournament, and how one edition follows another."""

from dataclasses import replace
from datetime import datetime, timedelta, tzinfo

from bot.events.model import Event, Series
from bot.events.tournaments import entries
from bot.storage.people.preferences import RealmSettings

TOO_LATE = 3600  # seconds past its start after which an outage moves an edition to the next day or week


def first(days: int, starts_at: float, zone: tzinfo) -> Series:
    return Series(days, _local(starts_at, zone).isoformat(), str(zone))


def following(series: Series, now: float, zone: tzinfo) -> tuple[Series, float]:
    """The series at its next start that leaves time for the check-in, and that start.

    The local time is kept apart from the instant, so an hour that summer time skips moves one edition only:
    02:30 is then 03:30. Of an hour that comes twice, the first is taken. A change of zone moves no start,
    but the new zone's summer time applies from then on.
    """
    local = datetime.fromisoformat(series.local_start)
    if str(zone) != series.zone:
        local = _local(local.replace(tzinfo=RealmSettings(time_zone=series.zone).zone).timestamp(), zone)
    while True:
        local += timedelta(days=series.days)
        if (starts_at := local.replace(tzinfo=zone).timestamp()) >= now + entries.CHECK_IN:
            return replace(series, local_start=local.isoformat(), zone=str(zone)), starts_at


def is_missed(event: Event, now: float) -> bool:
    """Whether an outage has held an edition so far past its start that its players will have gone."""
    repeats = event.series is not None and not event.series.stopped
    return repeats and event.taking_entries and (event.starts_at or now) < now - TOO_LATE


def moved_on(event: Event, now: float, zone: tzinfo) -> Event:
    """A missed edition at its next start. Its entries stand."""
    assert event.series is not None
    series, starts_at = following(event.series, now, zone)
    return replace(entries.put_off(event, now, starts_at), series=series)


def _local(moment: float, zone: tzinfo) -> datetime:
    return datetime.fromtimestamp(moment, zone).replace(tzinfo=None)
