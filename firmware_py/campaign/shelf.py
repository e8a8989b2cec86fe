"""The box's campaigns: their folders, their names, and which of them is in use."""

import shutil
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import dataclass
from itertools import chain, count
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
SET_ASIDE = "set-aside-gm.jsonl"  # A catch-up keeps here the idle entries that it replaced.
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
    """What the shelf keeps of one campaign."""

    name: str | None = None
    saved: int | None = None  # How many of its entries a stick was given. None if that is unknown.


class Shelf:
    """The box's campaigns, by number. The first is in the data folder itself, and the rest in `campaigns/N`.

    `campaigns.json` lists them, so that a start need open only one. Nothing is stored until `save`.
    """

    def __init__(self, data: Path) -> None:
        self._data = data
        self.incoming = data / "incoming"  # A record from a stick waits here until it has been checked.
        self._memory = FilePair(data / "campaigns.json")
        self._stored = stored = old_formats.shelf_index(self._memory.load() or {})
        self.slots = {number: Slot(*slot) for number, *slot in stored.get("slots", ())}
        self.file = TableFile(*stored.get("file", NO_FILE))  # The card's table file, as it was last seen.
        written = self._last_written()
        self.in_use: int = stored.get("in use") or max(written, key=written.__getitem__, default=FIRST)
        # The campaign that the card's table file last went into, or 0 if that has been deleted.
        self.described: int = stored.get("described", self.in_use)
        for number in sorted(written.keys() - self.slots.keys()):
            # A record that is not listed, as after a power cut in a load, knows its own name.
            name = None
            with suppress(RecordError):
                if written.keys() != {self.in_use}:  # A lone record is read anyway when it is opened.
                    name = file_of(*read_record(self.folder(number))).campaign
            self.slots[number] = Slot(name and self.free_name(name))
        self.slots.setdefault(self.in_use, Slot(None, 0))

    def _last_written(self) -> dict[int, float]:
        """When each record on the card was last written, by its campaign's number."""
        records = {n: list(self.folder(n).glob(f"{FILE_NAME}*")) for n in self._on_card()}
        return {n: max(each.stat().st_mtime for each in files) for n, files in records.items() if files}

    def _on_card(self) -> set[int]:
        """The numbers of the campaigns that have a folder, whether or not they are listed."""
        return {FIRST, *(int(each.name) for each in self._data.glob("campaigns/*") if each.name.isdecimal())}

    def save(self) -> None:
        slots = [(number, *vars(slot).values()) for number, slot in self.slots.items()]
        stored = {"in use": self.in_use, "file": self.file, "described": self.described, "slots": slots}
        with explained():
            self._memory.save(old_formats.kept_of_index(self._stored) | stored)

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
        """The number of the campaign with this title. A real name wins over a title like "Campaign 2"."""
        named_first = sorted(self.numbers, key=lambda number: not self.name(number))
        return next((number for number in named_first if same_name(self.title(number), name)), None)

    def free_name(self, name: str) -> str:
        """The name itself if no campaign has it, or else with "(stick)", "(stick 2)" and so on after it."""
        tails = chain(("", " (stick)"), (f" (stick {n})" for n in count(2)))
        candidates = (name[: MAX_NAME - len(tail)] + tail for tail in tails)
        return next(each for each in candidates if not self.find(each))

    def folder_of(self, name: str | None) -> Path:
        """The folder of the campaign that a command's `--campaign` names, or with None, of the one in use."""
        number = self.in_use if name is None else self.find(name)
        if number is None:
            titles = ", ".join(map(self.title, self.numbers))
            raise UserError(f"There is no campaign called {quoted(name)}. This box has: {titles}")
        return self.folder(number)

    @property
    def next_number(self) -> int:
        return max({*self.slots, *self._on_card()}) + 1

    def add(self, name: str | None = None) -> int:
        """Add a campaign, and return its number. Its record is made when it is first opened."""
        number = self.next_number
        self.slots[number] = Slot(name or None, 0)
        return number

    def delete(self, number: int) -> None:
        """Delete a campaign's files at once, which on a full card makes room for the `save` to come."""
        folder = self.folder(number)
        with explained():
            if number == FIRST:
                paths = sorted(each for pattern in _CAMPAIGNS_FILES for each in folder.glob(pattern))
            else:
                paths = [folder] if folder.exists() else []
            for path in paths:
                if path.is_dir():
                    shutil.rmtree(path)
                else:
                    path.unlink()
                sync(path.parent)
        del self.slots[number]
        if not self.slots:
            self.slots = {FIRST: Slot(None, 0)}
        if self.in_use not in self.slots:
            self.in_use = self.numbers[-1]
        if self.described == number:
            self.described = 0

    def follow(self, file: TableFile) -> None:
        """Work out which campaign the card's table file is for. A new `campaign` line also selects it."""
        edited = file != self.file
        if not file.campaign:
            if self.file.blank:
                self.described = self.in_use
        elif not same_name(file.campaign, self.file.campaign or "") or (edited and not self.described):
            self.in_use = self.described = self.named_in(file.campaign, file)
        elif edited:
            # Another group may have kept the line and started a campaign. The file can return to its own.
            owner = self.find(file.campaign)
            if owner and (owner in (self.in_use, self.described) or self._could_be(owner, file)):
                if self.file_is_for_this:
                    self.in_use = owner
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
        if self.described == number and self.file.sheets and self.file.players == file.players:
            return True  # The last file that went into that campaign had the same players.
        return not table.stored or file.players - away == seated

    @property
    def file_is_for_this(self) -> bool:
        """Whether the table file names the campaign in use, or last went into it."""
        return self.described == self.in_use


def _folded(reader: Reader, last: int | None) -> Snapshot:
    """The snapshot at entry `last`, or at the end. It starts from the stored one, unless that is past it."""
    snapshot = Snapshot.load(reader.note("snapshot"))
    if last and last < snapshot.n:
        snapshot = Snapshot()
    for entry in reader.entries(snapshot.n + 1, last):
        snapshot.fold(entry)
    return snapshot


def _table_of(snapshot: Snapshot, reader: Reader) -> Table:
    old_formats.bring_up_to_date(snapshot, reader)
    return catalogue.table(game_of(snapshot), snapshot.history.sheets)


def read_record(folder: Path, last: int | None = None) -> tuple[Snapshot, Table]:
    """Read a campaign that is not open, as it stands or as it stood at entry `last`."""
    with closing(Reader(folder / FILE_NAME)) as reader:
        snapshot = _folded(reader, last)
        return snapshot, _table_of(snapshot, reader)


def file_of(snapshot: Snapshot, table: Table) -> TableFile:
    """The table file that a save of this campaign would write."""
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
    """Whether entry `n` has a hash that starts so. False if the record is damaged. Raises `CardFault`."""
    try:
        return any(each["hash"].startswith(hash) for each in entries_of(folder, n, n))
    except CardFault:
        raise
    except RecordError:
        return False
