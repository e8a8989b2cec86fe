"""Loading from a stick. Nothing on it is trusted until it is checked, and no play on the box is replaced."""

import shutil
from collections.abc import Iterator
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
    file_of,
    has_entry,
    read_record,
)
from firmware_py.config.names import MAX_NAME, same_name
from firmware_py.config.table_file import by_name, parse_table, read_table_text
from firmware_py.config.toml_file import Mistake
from firmware_py.printing.cursor import MARKS_FILE, printed_elsewhere
from firmware_py.record import swap
from firmware_py.record.entry import WITHHELD, Entry, canonical, is_players_copy
from firmware_py.record.gaps import which_are_missing
from firmware_py.record.reader import CardFault, RecordError, explained
from firmware_py.record.store import write_record
from firmware_py.reporting.errors import UserError
from firmware_py.reporting.heartbeat import stage
from firmware_py.stick.drive import Drive
from firmware_py.stick.layout import GM_RECORD, Find
from firmware_py.stick.overlap import overlap
from firmware_py.stick.stamp import is_edited, place_of, stamp_of
from firmware_py.verify import latest_closing
from firmware_py.verify.audit import Audit
from firmware_py.verify.fields import Flaw, entries_in, number, require
from hw.storage import sync

MAX_RECORD_BYTES = 1_000_000_000  # This is about four times the size of 100,000 rolls.


def forewarning(find: Find) -> str:
    """What loading it will do, and above all what it cannot. A flaw is left for the load to name."""
    if find.record is None:
        return "Its characters are taken in. The record stays."
    with suppress(Flaw, OSError, RecursionError):
        with closing(entries_in(find.record)) as entries:
            telling = next((each for each in entries if "sealed" in each or WITHHELD in each), {})
        if is_players_copy(telling):
            return f"A players' copy has no sheets or scores. {GM_RECORD} has."
        with closing(entries_in(find.record)) as entries:
            if warning := old_formats.forewarning(entries):
                return warning
    if find.table and is_edited(find.table):
        return "Its table file was edited, and is taken in too."
    return "It is checked first. Nothing on this box is lost."


class Load:
    """Making one does the long work, which leaves any record in the shelf's `incoming`, ready to `shelve`."""

    def __init__(self, find: Find, shelf: Shelf, drive: Drive) -> None:
        self.has_record = self._whole = bool(find.record)
        self.table: StickFile | Mistake | None = None
        self.words: list[str] = []  # These go on a record's slip.
        self.number = 0  # This is the campaign that it is, catches up or becomes, if that is known.
        self.already_here = False
        self.parted = False  # It began as one with the campaign in use, and both have gone on.
        self._shelf, self._common = shelf, 0
        try:
            if find.record:
                self._copy_in(find.record, find.table, drive)
                self.number = self._find_place()
            if find.record and not self.already_here:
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

    def _copy_in(self, source: Path, table: Path | None, drive: Drive) -> None:
        audit, into = Audit(), self._shelf.incoming

        def checked() -> Iterator[Entry]:
            """The bytes that are checked are the bytes that are kept, whatever the stick would give later."""
            with drive.explained():
                for entry in entries_in(source):
                    if audit.due == 1 and number(entry, "n") > 1:
                        raise UserError("That is only part of a record. Export all of it.")
                    if WITHHELD in entry:
                        raise UserError(f"That is a players' copy, with parts left out. Load {GM_RECORD}.")
                    audit.check(entry)
                    self._whole = self._whole and not is_players_copy(entry)
                    yield entry
            require(audit.due > 1, "it is missing: the file is empty")
            audit.finish()

        if source.stat().st_size > MAX_RECORD_BYTES:
            raise UserError(f"It is over the limit of {MAX_RECORD_BYTES // 10**6:,} MB.")
        try:
            with explained(), stage(0, 0.8):
                shutil.rmtree(into, ignore_errors=True)
                into.mkdir()
                write_record(into, checked(), {})
                # Verify does not look into the sheets, and a malformed one would stop the box at every start.
                old_formats.keep_lists(into, table if self._whole else None)
                self._loaded, sheets = read_record(into)
            saved = file_of(self._loaded, sheets)
            self._name, self._players = saved.campaign, saved.players
            if (name := self._name) and not (name.strip() and name.isprintable() and len(name) <= MAX_NAME):
                raise ValueError("the campaign's name is not one that a box gives")
        except Flaw as flaw:
            raise UserError(f"The record does not verify. Entry {audit.due}: {flaw}.") from flaw
        except Mistake as mistake:
            raise UserError(f"Its lists are in its table file. {mistake.discreetly}") from mistake
        except (ArithmeticError, AttributeError, LookupError, RuntimeError, TypeError, ValueError) as error:
            raise UserError("The record has an entry that no box wrote.") from error
        self.words = [*latest_closing(audit), f"The stick's {self._loaded.n} entries are checked."]
        self.words += [f"Its {which_are_missing(audit.gaps)}."] if audit.gaps else []
        self.words += [] if self._whole else ["It is a players' copy, which has no sheets."]

    def _find_place(self) -> int:
        shelf, place = self._shelf, self._shelf.next_number
        # A campaign that has only been switched on, as on a new card, gives way to one that is meant for it.
        same_players = not shelf.file.players or shelf.file.players & self._players
        unnamed = shelf.in_use if same_players and not shelf.name(shelf.in_use) else None
        namesake = shelf.find(self._name) if self._name else unnamed
        for each in dict.fromkeys((shelf.in_use, *shelf.numbers)):
            if each != namesake and not has_entry(shelf.folder(each), 1, self._loaded.first_hash):
                continue
            try:
                own_from = FileNotes(shelf.folder(each)).loaded + 1
                found = overlap(entries_of(shelf.folder(each)), entries_of(shelf.incoming), own_from)
            except CardFault:
                raise
            except RecordError:  # A campaign that cannot be read is left as it is.
                continue
            is_behind = self._whole and found.they_differ and not found.our_news
            if found.common and not (found.their_news or is_behind):
                self._common, self.already_here, self.parted = found.common, True, False
                return each
            if is_behind and not self._common:
                place, self._common, self.parted = each, found.common, False
            elif found.common and each == shelf.in_use:
                self.parted = True
        return place

    def _get_ready(self) -> None:
        """No entry is erased, and a slip that is still waiting here is not taken to be printed elsewhere."""
        folder, incoming = self._shelf.folder(self.number), self._shelf.incoming
        with explained():
            for name in filter(lambda name: (folder / name).exists(), (SET_ASIDE, MARKS_FILE)):
                shutil.copyfile(folder / name, incoming / name)
            if has_entry(folder, first := self._common + 1, ""):
                self.words.append(f"This box's own entries from #{first:04d} had no play, and are set aside.")
                with (incoming / SET_ASIDE).open("a") as file:
                    file.writelines(canonical(entry) + "\n" for entry in entries_of(folder, first))
            printed_elsewhere(incoming, self._loaded.first_hash, self._loaded.n, had=self._common)
            for path in (*incoming.iterdir(), incoming):
                sync(path)

    def _read_table(self, path: Path) -> StickFile:
        """A table file alone belongs to the campaign that has the entry at which it was saved."""
        shelf, stamp, saved = self._shelf, stamp_of(text := read_table_text(path)), None
        save = stamp.save

        def saved_in(folder: Path) -> bool:
            return bool(stamp.n) and has_entry(folder, stamp.n, stamp.hash)

        owners = (each for each in (shelf.in_use, *shelf.numbers) if saved_in(shelf.folder(each)))
        self.number = self.number or next(owners, 0)
        folders = [shelf.incoming] if self._whole else []
        folders += [shelf.folder(self.number)] if self.number else []
        if folder := next(filter(saved_in, folders), None):
            saved = file_as_saved(folder, stamp.n)
        elif self._whole:
            saved = old_formats.saved_file(shelf.incoming, text)
            save = f"{self._loaded.n} {self._loaded.hash}"
        # A file that nobody has edited is not read, so that whatever the box has saved, it loads.
        file = by_name(saved) if saved and stamp.now == stamp.then else parse_table(text)
        if file.blank:
            raise Mistake("", "it is empty")
        # A campaign line that nobody edited selects nothing, whatever that campaign is called here.
        name = saved.campaign if saved else self.has_record and (self._name or file.campaign)
        if name and same_name(file.campaign or name, name):
            file = file._replace(campaign=None)
        return StickFile(file, None if file.campaign else saved, save, place_of(path), stamp.now)

    def shelve(self) -> tuple[str, str]:
        """Returns what was done, in words. Nothing may have a folder open that this changes."""
        shelf, name, place, folder = self._shelf, self._name, self.number, self._shelf.folder(self.number)
        slot = shelf.slots.get(place) or Slot(name and shelf.free_name(name), 0)
        if self.already_here:
            shutil.rmtree(shelf.incoming, ignore_errors=True)
            slot.saved = max(slot.saved or 0, self._common) if self._whole else slot.saved
            shelf.save()
            return "Already here", f"{shelf.title(place)} on this box has all that the stick's record has."
        FileNotes(folder).carry_over(shelf.incoming, self._loaded.n, self._common)
        with explained():
            if place in shelf.slots:
                shelf.save()
                swap.commit(folder, shelf.incoming)
            else:
                folder.parent.mkdir(exist_ok=True)
                sync(folder.parent.parent)
                shelf.incoming.rename(folder)
                sync(folder.parent)
        shelf.slots[place], slot.saved = slot, self._loaded.n
        slot.name = name if name and not shelf.find(name) else slot.name
        shelf.save()
        if self.parted:
            return "Loaded beside", f"Each has play that the other lacks. # 0 0 2 has {shelf.title(place)}."
        outcome = "has caught up, and is" if self._common else "is now"
        return "Loaded", f"{shelf.title(place)} {outcome} in use."
