"""Loading from a stick. Nothing on it is trusted until it is checked, and no play on the box is replaced."""

import shutil
from contextlib import closing, suppress
from pathlib import Path

from firmware_py import old_formats
from firmware_py.campaign.intake import FileNotes, StickFile
from firmware_py.campaign.shelf import (
    SET_ASIDE,
    Shelf,
    Slot,
    entries_of,
    file_as_saved,
    has_entry,
)
from firmware_py.config.names import same_name
from firmware_py.config.table_file import by_name, parse_table, read_table_text
from firmware_py.config.toml_file import Mistake
from firmware_py.printing.cursor import MARKS_FILE, printed_elsewhere
from firmware_py.record import swap
from firmware_py.record.entry import WITHHELD, canonical, is_players_copy
from firmware_py.record.reader import CardFault, RecordError, explained
from firmware_py.stick.drive import Drive
from firmware_py.stick.incoming import copy_in
from firmware_py.stick.layout import GM_RECORD, Find
from firmware_py.stick.overlap import overlap
from firmware_py.stick.stamp import is_edited, short_path, stamp_of
from firmware_py.verify.fields import Flaw
from firmware_py.verify.jsonl import entries_in
from hw.storage import sync


def forewarning(find: Find) -> str:
    """Say what loading a find will do, and above all what it cannot. A flaw is left for the load to name."""
    if find.record is None:
        return "Its characters go to its campaign. Records stay."
    with suppress(Flaw, OSError, RecursionError):
        with closing(entries_in(find.record)) as entries:
            first_with_secrets = next((each for each in entries if "sealed" in each or WITHHELD in each), {})
        if is_players_copy(first_with_secrets):
            return f"A players' copy has no sheets or scores. {GM_RECORD} has."
        with closing(entries_in(find.record)) as entries:
            if warning := old_formats.forewarning(entries):
                return warning
    if find.table and is_edited(find.table):
        return "Its table file was edited, and is taken in too."
    return "It is checked first. Nothing on this box is lost."


class Load:
    """One find on its way into the box.

    Making a load does the long work. It reads any table file into `table`, and leaves any record in the
    shelf's `incoming` folder, ready to `shelve`.
    """

    def __init__(self, find: Find, shelf: Shelf, drive: Drive) -> None:
        self.has_record = bool(find.record)
        self.table: StickFile | Mistake | None = None
        self.words: list[str] = []  # These go on a record's slip.
        self.number = 0  # The campaign that the find is, catches up or becomes, if that is known.
        self.already_here = False
        self.parted = False  # The record and the campaign in use began as one, and both have gone on.
        self._shelf = shelf
        self._whole = False  # There is a record, and it is the GM's copy.
        self._common = 0  # The record shares this many entries with the campaign that has `number`.
        try:
            if find.record:
                self._loaded, self._name, self._players, self._whole, self.words = copy_in(
                    find.record, find.table, drive, shelf.incoming
                )
                self.number = self._find_number()
                if not self.already_here:
                    self._get_ready()
            try:
                self.table = self._read_table(find.table) if find.table else None
            except Mistake as mistake:
                self.table = mistake
        except BaseException:
            shutil.rmtree(shelf.incoming, ignore_errors=True)
            raise
        finally:
            drive.await_unmount()

    def _find_number(self) -> int:
        """The number of the campaign that has the record already or is behind it, or else a new number.

        On the way, this sets `already_here`, `parted` and `_common`.
        """
        shelf = self._shelf
        chosen = shelf.next_number
        namesake = self._namesake()
        for number in dict.fromkeys((shelf.in_use, *shelf.numbers)):
            folder = shelf.folder(number)
            if number != namesake and not has_entry(folder, 1, self._loaded.first_hash):
                continue
            try:
                own_from = FileNotes(folder).loaded + 1
                found = overlap(entries_of(folder), entries_of(shelf.incoming), own_from)
            except CardFault:
                raise
            except RecordError:  # A campaign that cannot be read is left as it is.
                continue
            is_behind = self._whole and found.they_differ and not found.our_news
            if found.common and not (found.their_news or is_behind):
                self._common = found.common
                self.already_here = True
                self.parted = False
                return number
            if is_behind and not self._common:
                chosen = number
                self._common = found.common
                self.parted = False
            elif found.common and number == shelf.in_use:
                self.parted = True
        return chosen

    def _namesake(self) -> int | None:
        """The campaign here with the record's name, which gives way if it has only been switched on.

        A record with no name matches the campaign in use if that too has none, unless all its players differ.
        """
        shelf = self._shelf
        same_players = not shelf.file.players or shelf.file.players & self._players
        unnamed = shelf.in_use if same_players and not shelf.name(shelf.in_use) else None
        return shelf.find(self._name) if self._name else unnamed

    def _get_ready(self) -> None:
        """Add to the incoming folder what must outlast the record that it replaces.

        That record's idle entries are set aside, since no entry is erased. Its marks are carried over, so
        that a slip which is still waiting here is not taken to have been printed elsewhere.
        """
        folder, incoming = self._shelf.folder(self.number), self._shelf.incoming
        with explained():
            for name in (SET_ASIDE, MARKS_FILE):
                if (folder / name).exists():
                    shutil.copyfile(folder / name, incoming / name)
            first = self._common + 1
            if has_entry(folder, first, ""):
                self.words.append(f"This box's own entries from #{first:04d} had no play, and are set aside.")
                with (incoming / SET_ASIDE).open("a") as file:
                    file.writelines(canonical(entry) + "\n" for entry in entries_of(folder, first))
            printed_elsewhere(incoming, self._loaded.first_hash, self._loaded.n, had=self._common)
            for path in (*incoming.iterdir(), incoming):
                sync(path)

    def _read_table(self, path: Path) -> StickFile:
        """Read a table file, with its base if some record has the entry that it was saved at.

        A table file that comes alone belongs to the campaign with that entry, so this may set `number`.
        """
        shelf = self._shelf
        text = read_table_text(path)
        stamp = stamp_of(text)
        save = stamp.save

        def saved_in(folder: Path) -> bool:
            return bool(stamp.n) and has_entry(folder, stamp.n, stamp.hash)

        owners = (each for each in (shelf.in_use, *shelf.numbers) if saved_in(shelf.folder(each)))
        self.number = self.number or next(owners, 0)
        folders = [shelf.incoming] if self._whole else []
        if self.number:
            folders.append(shelf.folder(self.number))
        saved = None
        if folder := next(filter(saved_in, folders), None):
            saved = file_as_saved(folder, stamp.n)
        elif self._whole:
            saved = old_formats.saved_file(shelf.incoming, text)
            save = f"{self._loaded.n} {self._loaded.hash}"
        # A file that nobody has edited is not parsed, so that whatever the box has saved, it loads.
        file = by_name(saved) if saved and stamp.digest_now == stamp.digest_as_saved else parse_table(text)
        if file.blank:
            raise Mistake("", "it is empty")
        # A campaign line that nobody edited selects nothing, whatever that campaign is called here.
        name = None
        if saved:
            name = saved.campaign
        elif self.has_record:
            name = self._name or file.campaign
        if name and same_name(file.campaign or name, name):
            file = file._replace(campaign=None)
        return StickFile(file, None if file.campaign else saved, save, short_path(path), stamp.digest_now)

    def shelve(self) -> tuple[str, str]:
        """Put the record on the shelf, and return a title and a sentence that say what was done.

        Nothing may have the campaign's folder open.
        """
        shelf, name, number = self._shelf, self._name, self.number
        folder = shelf.folder(number)
        slot = shelf.slots.get(number) or Slot(shelf.free_name(name) if name else name, 0)
        if self.already_here:
            shutil.rmtree(shelf.incoming, ignore_errors=True)
            if self._whole:
                slot.saved = max(slot.saved or 0, self._common)
            shelf.save()
            return "Already here", f"{shelf.title(number)} on this box has all that the stick's record has."
        FileNotes(folder).carry_over(shelf.incoming, self._loaded.n, self._common)
        with explained():
            if number in shelf.slots:
                shelf.save()
                swap.commit(folder, shelf.incoming)
            else:
                folder.parent.mkdir(exist_ok=True)
                sync(folder.parent.parent)
                shelf.incoming.rename(folder)
                sync(folder.parent)
        shelf.slots[number] = slot
        slot.saved = self._loaded.n
        if name and not shelf.find(name):
            slot.name = name
        shelf.save()
        if self.parted:
            return "Loaded beside", f"Each has play that the other lacks. # 0 0 2 has {shelf.title(number)}."
        outcome = "has caught up, and is" if self._common else "is now"
        return "Loaded", f"{shelf.title(number)} {outcome} in use."
