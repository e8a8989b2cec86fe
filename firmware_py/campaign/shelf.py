"""The box's campaigns: their folders, their names, and which of them is in use."""

import shutil
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from firmware_py import old_formats
from firmware_py.campaign.campaign import game_of
from firmware_py.config.names import MAX_NAME, name_key, same_name
from firmware_py.config.table_file import NO_FILE, TableFile
from firmware_py.record.entry import CAMPAIGN, Entry
from firmware_py.record.reader import FILE_NAME, CardFault, Reader, RecordError, explained
from firmware_py.record.snapshot import Snapshot
from firmware_py.reporting.errors import UserError
from firmware_py.roster.picture import picture_of
from firmware_py.state_files.pair import FilePair
from hw.storage import sync
from rules import catalogue
from rules.reading import quoted
from rules.table import Table

FIRST = 1
SET_ASIDE = "set-aside-gm.jsonl"  # A catch-up keeps here the idle entries that it took the place of.
# The first campaign shares its folder with the box's own files.
_CAMPAIGNS_FILES = (
    "record.*",
    "damaged-*",
    "mend*",
    "spool.marks",
    "notices.*",
    "files.*",
    SET_ASIDE,
    *old_formats.FILES_BESIDE_A_RECORD,
)


@dataclass
class Slot:
    """What the index has of a campaign. Of one that it did not see begin, `saved` is unknown."""

    name: str | None = None
    saved: int | None = None  # A stick was given this many of its entries.


class Shelf:
    """Campaigns are numbered. The first is in the data folder itself, and the rest in `campaigns/N`.

    An index keeps a start from opening more than one of them. Nothing is stored until `save`.
    """

    def __init__(self, data: Path) -> None:
        self._data = data
        self.incoming = data / "incoming"  # A record from a stick waits here until it has been checked.
        self._memory = FilePair(data / "campaigns.json")
        self._index = index = old_formats.shelf_index(self._memory.load() or {})
        self.slots = {number: Slot(*slot) for number, *slot in index.get("slots", ())}
        self.file = TableFile(*index.get("file", NO_FILE))  # This is the table file as last seen.
        records = {n: list(self.folder(n).glob(f"{FILE_NAME}*")) for n in self._on_card()}
        written = {n: max(each.stat().st_mtime for each in files) for n, files in records.items() if files}
        self.in_use: int = index.get("in use") or max(written, key=written.__getitem__, default=FIRST)
        self.described: int = index.get("described", self.in_use)  # The table file last went into this one.
        for number in sorted(written.keys() - self.slots.keys()):
            # A record that the index lacks, as after a power cut in a load, knows its own name.
            name = None
            with suppress(RecordError):
                if written.keys() != {self.in_use}:  # That one is read anyway when it is opened.
                    name = file_of(*read_record(self.folder(number))).campaign
            self.slots[number] = Slot(name and self.free_name(name))
        self.slots.setdefault(self.in_use, Slot(None, 0))

    def _on_card(self) -> set[int]:
        return {FIRST, *(int(each.name) for each in self._data.glob("campaigns/*") if each.name.isdecimal())}

    def save(self) -> None:
        slots = [(number, *vars(slot).values()) for number, slot in self.slots.items()]
        index = {"in use": self.in_use, "file": self.file, "described": self.described}
        with explained():
            self._memory.save(old_formats.kept_of_index(self._index) | index | {"slots": slots})

    def folder(self, number: int) -> Path:
        return self._data if number == FIRST else self._data / "campaigns" / str(number)

    @property
    def numbers(self) -> list[int]:
        return sorted(self.slots)

    def name(self, number: int) -> str | None:
        return self.slots[number].name

    def title(self, number: int) -> str:
        return self.name(number) or f"Campaign {number}"

    def find(self, name: str) -> int | None:
        named_first = sorted(self.numbers, key=lambda number: not self.name(number))
        return next((number for number in named_first if same_name(self.title(number), name)), None)

    def free_name(self, name: str) -> str:
        tails = ("" if n == 0 else " (stick)" if n == 1 else f" (stick {n})" for n in count())
        return next(each for tail in tails if not self.find(each := name[: MAX_NAME - len(tail)] + tail))

    def folder_of(self, name: str | None) -> Path:
        """For a command's `--campaign`, which defaults to the one in use."""
        if (number := self.in_use if name is None else self.find(name)) is None:
            titles = ", ".join(map(self.title, self.numbers))
            raise UserError(f"There is no campaign called {quoted(name)}. This box has: {titles}")
        return self.folder(number)

    @property
    def next_number(self) -> int:
        return max({*self.slots, *self._on_card()}) + 1

    def add(self, name: str | None = None) -> int:
        """The number of a new campaign. Its record is made when it is first opened."""
        self.slots[number := self.next_number] = Slot(name or None, 0)
        return number

    def delete(self, number: int) -> None:
        """The files go before the index is written, which makes room for that on a full card."""
        folder = self.folder(number)
        shared = sorted(each for pattern in _CAMPAIGNS_FILES for each in folder.glob(pattern))
        with explained():
            for path in shared if number == FIRST else filter(Path.exists, [folder]):
                shutil.rmtree(path) if path.is_dir() else path.unlink()
                sync(path.parent)
        del self.slots[number]
        self.slots = self.slots or {FIRST: Slot(None, 0)}
        self.in_use = self.in_use if self.in_use in self.slots else self.numbers[-1]
        self.described = 0 if self.described == number else self.described

    def follow(self, file: TableFile) -> None:
        """Find out which campaign the table file describes. A new `campaign` line also selects that one."""
        edited, owner = file != self.file, self.find(file.campaign or "")
        if not file.campaign:
            self.described = self.in_use if self.file.blank else self.described
        elif not same_name(file.campaign, self.file.campaign or "") or (edited and not self.described):
            self.in_use = self.described = self.named_in(file.campaign, file)
        elif edited and owner and (owner in (self.in_use, self.described) or self._could_be(owner, file)):
            # Another group may have kept the line and started a campaign. The file can return to its own.
            self.in_use = owner if self.file_is_for_this else self.in_use
            self.described = owner
        self.file = file

    def named_in(self, name: str, file: TableFile) -> int:
        """The campaign of this name. If there is none, one with no name may take it, or else it is new."""
        if number := self.find(name):
            return number
        for number in dict.fromkeys((self.in_use, FIRST)):
            if number in self.slots and not self.name(number) and self._could_be(number, file):
                self.slots[number].name = name
                return number
        return self.add(name)

    def _could_be(self, number: int, file: TableFile) -> bool:
        """Whether the file's players are a campaign's, who may include some back from an absence.

        A campaign with nothing in it yet could be anyone's.
        """
        try:
            table = read_record(self.folder(number))[1]
        except RecordError:
            return False
        seated = {name_key(each.name) for each in table.characters() if each.seat is not None}
        away = {name_key(each.name) for each in table.characters() if each.away and seated}
        filed = self.file.players if self.file.sheets and self.described == number else None
        return not table.stored or file.players - away == seated or file.players == filed

    @property
    def file_is_for_this(self) -> bool:
        """Whether the table file names the campaign in use, or last went into it."""
        return self.described == self.in_use


def _folded(reader: Reader, last: int | None) -> Snapshot:
    snapshot = Snapshot.load(reader.note("snapshot"))
    snapshot = Snapshot() if last and last < snapshot.n else snapshot
    for entry in reader.entries(snapshot.n + 1, last):
        snapshot.fold(entry)
    return snapshot


def _table_of(snapshot: Snapshot, reader: Reader) -> Table:
    old_formats.bring_up_to_date(snapshot, reader)
    return catalogue.table(game_of(snapshot), snapshot.history.sheets)


def read_record(folder: Path, last: int | None = None) -> tuple[Snapshot, Table]:
    """A campaign that is not open, as it stands or as it stood at an entry."""
    with closing(Reader(folder / FILE_NAME)) as reader:
        snapshot = _folded(reader, last)
        return snapshot, _table_of(snapshot, reader)


def file_of(snapshot: Snapshot, table: Table) -> TableFile:
    return TableFile(picture_of(table), table.game, snapshot.settings.read(CAMPAIGN))


def file_as_saved(folder: Path, n: int) -> TableFile:
    """The table file that a save at this entry wrote, by whichever release."""
    with closing(Reader(folder / FILE_NAME)) as reader:
        snapshot = _folded(reader, n)
        is_old = not snapshot.started
        file = file_of(snapshot, _table_of(snapshot, reader))
    return old_formats.as_it_was_saved(file) if is_old else file


def entries_of(folder: Path, first: int = 1, last: int | None = None) -> Iterator[Entry]:
    with closing(Reader(folder / FILE_NAME)) as reader:
        yield from reader.entries(first, last)


def has_entry(folder: Path, n: int, hash: str) -> bool:
    """A record that cannot be read has none, but a fault of the card is raised."""
    try:
        return any(each["hash"].startswith(hash) for each in entries_of(folder, n, n))
    except CardFault:
        raise
    except RecordError:
        return False
