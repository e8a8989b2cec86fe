"""Picking sound entries out of damaged files. An entry's hash vouches for it, wherever it is found."""

import io
import json
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from firmware_py.record.entry import Entry, sound_entry

_BLOCK = 4096  # This is SQLite's page size, and the size of a block on the card.
_LOG_HEADER, _FRAME_HEADER = 32, 24
_OBJECT = re.compile(r'\{"[a-z]+":')

Found = tuple[Entry, bytes]


class _Forgiving(io.FileIO):
    """A block that the card cannot read comes back as zeros, so that the rest of the file can be read."""

    def readinto(self, buffer: Any) -> int:
        view = memoryview(buffer)[:_BLOCK]
        try:
            return super().readinto(view) or 0
        except OSError:
            size = max(0, min(len(view), os.fstat(self.fileno()).st_size - self.tell()))
            view[:size] = bytes(size)
            self.seek(size, os.SEEK_CUR)
            return size


def pieces(path: Path, size: int | None = None, start: int = 0) -> Iterator[bytes]:
    """A file's lines, or its blocks of `size` bytes. A file that is not there has none."""
    with suppress(FileNotFoundError), io.BufferedReader(_Forgiving(path)) as file:
        file.seek(start)
        yield from iter(partial(file.read, size), b"") if size else file


def _carve(block: bytes) -> Iterator[Found]:
    text, decoder, at = block.decode("latin-1"), json.JSONDecoder(), 0
    while match := _OBJECT.search(text, at):
        at = match.end()
        with suppress(ValueError, RecursionError):
            entry, end = decoder.raw_decode(text, match.start())
            if sound_entry(body := block[match.start() : end]):
                yield entry, body
                at = end


def in_copy(path: Path) -> Iterator[Found]:
    """A damaged line's end may have joined it to a sound one."""
    for line in pieces(path):
        yield from [(entry, line.strip())] if (entry := sound_entry(line)) else _carve(line)


def in_database(path: Path) -> Iterator[Found]:
    """This needs none of SQLite's structure, but it misses any entry too long for one block."""
    for block in pieces(path, _BLOCK):
        yield from _carve(block)


def in_log(path: Path) -> Iterator[Found]:
    """SQLite drops all of its log from the first bad checksum on, however sound the entries there are."""
    for frame in pieces(path, _FRAME_HEADER + _BLOCK, _LOG_HEADER):
        yield from _carve(frame)
