"""The table files that wait to be taken in, and the base that each is compared with.

A file that has been taken in is its own next base. That is kept in the entry that has its edits, so neither a
power cut nor a catch-up can part the two. Each kind has no `base` while there is nothing in it to take.
A saved file is known again by its stamp: a line with the entry that it was saved at, and its digest.
"""

import json
import re
from collections.abc import Collection
from pathlib import Path
from typing import Any, NamedTuple

from firmware_py import old_formats
from firmware_py.campaign.shelf import Shelf
from firmware_py.config.table_file import NO_FILE, STAMP, TableFile
from firmware_py.config.toml_file import Mistake, parse, read_text
from firmware_py.record.entry import CARD_FILE, STICK_FILES, Settings, digest_of

_STICK_FILES_KEPT = 4
_ADVICE = "# Edit this and load it with # 0 0 5."


class CardFile(NamedTuple):
    file: TableFile
    shelf: Shelf

    def base(self, settings: Settings) -> TableFile | None:
        own = settings.get(self.shelf.file_key) or self.shelf.slots[self.shelf.in_use].first_base
        if own and not (base := TableFile(*own)).blank:
            return None if base.says == self.file.says else base
        # Another box's base serves if this is its very file, or if this box may have forgotten its own id.
        bases = [TableFile(*each) for key, each in settings.items() if key.startswith(CARD_FILE)]
        twins = (each for each in bases if each.says == self.file.says)
        return next(twins, bases[-1] if bases and own is None else NO_FILE)

    def as_next_base(self, taken: TableFile, settings: Settings) -> dict[str, Any]:
        return {self.shelf.file_key: list(taken)}


class StickFile(NamedTuple):
    """`saved` is what it said when a box saved it. Any other file has no base, and so removes nothing."""

    file: TableFile
    saved: TableFile | None
    identity: str  # It stays the same however the file is edited.
    digest: str
    written: float

    @property
    def edited(self) -> bool:
        return self.saved is None or self.file.says != self.saved.says

    def base(self, settings: Settings) -> TableFile | None:
        if self.saved is None:
            return NO_FILE
        for last in (each for each in settings.read(STICK_FILES) if each["identity"] == self.identity):
            # An untouched copy of a save undoes nothing, but a file that was edited back since does.
            is_new = last["digest"] != self.digest and (self.edited or self.written > last["written"])
            return TableFile(*last["file"]) if is_new else None
        return self.saved if self.edited else None

    def as_next_base(self, taken: TableFile, settings: Settings) -> dict[str, Any]:
        others = [each for each in settings.read(STICK_FILES) if each["identity"] != self.identity]
        own = {"identity": self.identity, "digest": self.digest, "written": self.written, "file": list(taken)}
        return {STICK_FILES.name: [*others, own][-_STICK_FILES_KEPT:]} if self.saved else {}


class Stamp(NamedTuple):
    """`then` and `now` are the digests of what the file said when it was saved, and of what it says."""

    n: int
    hash: str
    then: str
    now: str


def stamped(text: str, n: int, hash: str) -> str:
    return f'{_ADVICE} Leave the next line as it is.\n{STAMP} = "{n} {hash[:8]} {stamp_of(text).now}"\n{text}'


def unstamped(text: str) -> str:
    return re.sub(rf"(?m)^({re.escape(_ADVICE)}|{STAMP} *=).*\n", "", text)


def stamp_of(text: str) -> Stamp:
    """Its `n` is 0 unless this release saved the file. Comments and layout make no difference."""
    said = parse(text)
    stamps = [str(said.pop(key)).split() for key in list(said) if key.lower() == STAMP]
    now = digest_of(json.dumps(said, sort_keys=True, default=str))[:8]
    match stamps:
        case []:
            return Stamp(0, "", now if old_formats.is_untouched(text) else "", now)
        case [[n, hash, then]] if n.isdecimal() and len(n) < 10:
            return Stamp(int(n), hash, then, now)
    raise Mistake("", f'its "{STAMP}" line has been changed. Put that back, or save again')


def is_edited(table: Path, taken: Collection[str] = ()) -> bool:
    """Whether it says anything but what was saved, or what one of the digests that were `taken` in says."""
    try:
        stamp = stamp_of(read_text(table))
    except Mistake:
        return table.is_file()
    return stamp.now not in (stamp.then, *taken)
