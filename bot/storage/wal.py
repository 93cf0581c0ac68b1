"""Whether a write-ahead log belongs to the SQLite file beside it.

SQLite never asks, and lays any log over any file. So the owner stamps the header at the start of each log:
`user_version` gets a random number, and `application_id` the one before. The log then names every stamp that
its own file can have. The layout of both files is at https://www.sqlite.org/fileformat2.html.
"""

import secrets
import struct
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple, Self

from sqlalchemy import Connection

HEADER_BYTES = 100
_LOG = struct.Struct(">4x4xI4x8s8x")  # page size, salts
_FRAME = struct.Struct(">II8s8x")  # page, the database's pages if this ends a commit, salts
_LOCK_BYTE = 2**30  # its page is never written


class Header(NamedTuple):
    page_size: int
    in_wal_mode: bool
    schema: int
    stamp: int
    stamp_before: int

    @classmethod
    def read(cls, page: bytes) -> Self:
        size, mode, *rest = struct.unpack_from(">16xHB21xI16xI4xI", page.ljust(HEADER_BYTES, b"\0"))
        return cls(65536 if size == 1 else size, mode == 2, *rest)


class _Frame(NamedTuple):
    page: int
    pages: int
    start: bytes


def new_stamp() -> int:
    return 1 + secrets.randbelow(2**31 - 1)


def stamp(connection: Connection, number: int) -> None:
    connection.exec_driver_sql("BEGIN IMMEDIATE")
    before = connection.exec_driver_sql("PRAGMA user_version").scalar()
    connection.exec_driver_sql(f"PRAGMA application_id = {before}")
    connection.exec_driver_sql(f"PRAGMA user_version = {number}")


def belongs(log: Path, header: Header, size: int) -> bool:
    """False only for what no crash can leave. `header` and `size` are the database file's."""
    frames = list(_frames(log))
    while frames and not frames[-1].pages:
        frames.pop()
    if not frames:
        return True
    if not header.in_wal_mode or not header.page_size:  # as every backup is
        return False
    # A log from an earlier release has no stamps, but it does hold each page by which the file has yet to grow.
    written = {frame.page for frame in frames} | {_LOCK_BYTE // header.page_size + 1}
    if not written.issuperset(range(size // header.page_size + 1, frames[-1].pages + 1)):
        return False
    if not (firsts := _headers(frames)):
        return size <= frames[-1].pages * header.page_size
    return header.schema <= firsts[-1].schema and any(
        first.page_size == header.page_size and header.stamp in (first.stamp, first.stamp_before)
        for first in firsts
    )


def stamps(log: Path) -> list[int]:
    return [header.stamp for header in _headers(_frames(log))]


def _headers(frames: Iterable[_Frame]) -> list[Header]:
    return [Header.read(frame.start) for frame in frames if frame.start.startswith(b"SQLite format 3\0")]


def _frames(log: Path) -> Iterator[_Frame]:
    """Up to the first that is left over from an earlier use of the file."""
    if not log.is_file():
        return
    with log.open("rb") as file:
        page_size, salts = _LOG.unpack(file.read(_LOG.size).ljust(_LOG.size, b"\0"))
        whole = _FRAME.size + page_size
        while 512 <= page_size <= 65536 and len(frame := file.read(whole)) == whole:
            page, pages, own_salts = _FRAME.unpack_from(frame)
            if own_salts != salts:
                return
            yield _Frame(page, pages, frame[_FRAME.size :][:HEADER_BYTES] if page == 1 else b"")
