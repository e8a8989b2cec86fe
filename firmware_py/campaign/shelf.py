"""The box's campaigns: their folders, their names, and which of them is in use."""

from contextlib import closing, suppress
from pathlib import Path

from firmware_py.config.memory import Memory
from firmware_py.config.names import name_key, same_name
from firmware_py.config.table_file import TableFile
from firmware_py.config.toml_file import shown
from firmware_py.errors import UserError
from firmware_py.old_formats import ledger_of
from firmware_py.record.keys import CAMPAIGN
from firmware_py.record.reader import FILE_NAME, Reader, RecordError, explained
from firmware_py.record.snapshot import Snapshot
from rules.table import Table

FIRST = 1


class Shelf:
    """Campaigns are numbered. The first is in the data folder itself, and the rest in `campaigns/N`.

    An index keeps a start from opening more than one of them. Nothing is stored until `save`.
    """

    def __init__(self, data: Path) -> None:
        self._data = data
        self.incoming = data / "incoming"  # A record from a stick waits here until it has been checked.
        self._memory = Memory(data / "campaigns.json")
        index = self._memory.load() or {}
        self._names: dict[int, str] = dict(index.get("names", ()))
        self.in_use: int = index.get("in use", FIRST)
        # These are the table file's `campaign` line and its digest as last seen, and whom it described then.
        self._line: str | None = index.get("line")
        self._digest: str | None = index.get("digest")
        self._described: int = index.get("described", FIRST)
        if not index and len(self.numbers) > 1:
            self._rebuild()

    def _rebuild(self) -> None:
        """Each record knows its own name, and the one in use was written last."""

        def written(number: int) -> float:
            return max(
                (each.stat().st_mtime for each in self.folder(number).glob(f"{FILE_NAME}*")), default=0
            )

        self.in_use = self._described = max(self.numbers, key=written)
        for number in self.numbers:
            with suppress(RecordError):
                if name := self._read(number)[0].settings.read(CAMPAIGN):
                    self._names[number] = name

    def save(self) -> None:
        if not self._names and self.numbers == [FIRST]:
            return  # One campaign with no name needs no index.
        index = {"names": list(self._names.items()), "in use": self.in_use, "described": self._described}
        with explained():
            self._memory.save(index | {"line": self._line, "digest": self._digest})

    def folder(self, number: int) -> Path:
        return self._data if number == FIRST else self._data / "campaigns" / str(number)

    @property
    def numbers(self) -> list[int]:
        found = (each.name for each in self._data.glob("campaigns/*"))
        return sorted({FIRST, self.in_use, *self._names, *(int(name) for name in found if name.isdecimal())})

    def name(self, number: int) -> str | None:
        return self._names.get(number)

    def title(self, number: int) -> str:
        return self._names.get(number) or f"Campaign {number}"

    def find(self, name: str) -> int | None:
        named_first = sorted(self.numbers, key=lambda number: number not in self._names)
        return next((number for number in named_first if same_name(self.title(number), name)), None)

    def folder_of(self, name: str | None) -> Path:
        """For a command's `--campaign`, which defaults to the one in use."""
        if (number := self.in_use if name is None else self.find(name)) is None:
            titles = ", ".join(map(self.title, self.numbers))
            raise UserError(f"There is no campaign called {shown(name)}. This box has: {titles}")
        return self.folder(number)

    def add(self, name: str | None = None) -> int:
        """The number of a new campaign. Its record is made when it is first opened."""
        number = self.numbers[-1] + 1
        self.rename(number, name)
        return number

    def rename(self, number: int, name: str | None) -> None:
        if name:
            self._names[number] = name

    def hand_over(self, number: int, new_name: str, heir: int) -> None:
        """A campaign gives up its name to another, and with it any table file that was written for it."""
        self.rename(number, new_name)
        if self._described == number:
            self._described = heir

    def follow(self, file: TableFile) -> None:
        """Select the campaign that the table file names, if that line has changed."""
        line = file.campaign and name_key(file.campaign)
        if file.campaign and line != self._line:
            self.in_use = self._described = self.named_in(file.campaign, file)
        elif not line and file.digest != self._digest:
            self._described = self.in_use
        elif file.campaign and file.digest != self._digest:
            self._take_back(file.campaign, file)
        self._line, self._digest = line, file.digest

    def _take_back(self, name: str, file: TableFile) -> None:
        """Another group may have kept the line and started a campaign. The file can return to its own."""
        owner = self.find(name)
        if owner and owner != self._described and (owner == self.in_use or self._could_be(owner, file)):
            self.in_use = owner if self.file_is_for_this else self.in_use
            self._described = owner

    def named_in(self, name: str, file: TableFile) -> int:
        """The campaign of this name. If there is none, one with no name may take it, or else it is new."""
        if number := self.find(name):
            return number
        for number in dict.fromkeys((self.in_use, FIRST)):
            if number not in self._names and self._could_be(number, file):
                self.rename(number, name)
                return number
        return self.add(name)

    def _could_be(self, number: int, file: TableFile) -> bool:
        """Whether the file's players are a campaign's, who may include some back from an absence.

        A campaign with nothing in it yet could be anyone's.
        """
        try:
            _, table = self._read(number)
        except RecordError:
            return False
        seated = {name_key(each.name) for each in table.characters() if each.seat is not None}
        players = {name_key(each.name) for each in file.cast.characters if each.seat is not None}
        if seated:
            players -= {name_key(each.name) for each in table.characters() if each.away}
        return not table.stored or players == seated

    def _read(self, number: int) -> tuple[Snapshot, Table]:
        with closing(Reader(self.folder(number) / FILE_NAME)) as reader:
            snapshot = Snapshot.load(reader.note("snapshot"))
            for entry in reader.entries(snapshot.n + 1):
                snapshot.fold(entry)
            return snapshot, Table(ledger_of(snapshot, reader))

    @property
    def file_is_for_this(self) -> bool:
        """Whether the table file was written for the campaign in use."""
        return self._described == self.in_use

    def give_file_to(self, number: int) -> None:
        self._described = number
