"""Reading a campaign from a stick into a folder on the card. Nothing in it is trusted until it is checked."""

import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from firmware_py import old_formats
from firmware_py.campaign.intake import StickFile
from firmware_py.campaign.shelf import Shelf, file_of, has_entry, read_record
from firmware_py.config.names import MAX_NAME, same_name
from firmware_py.config.table_file import parse_table
from firmware_py.config.toml_file import Mistake, read_text
from firmware_py.long_work import stage
from firmware_py.record.entry import Entry, is_players_copy
from firmware_py.record.gaps import which_are_missing
from firmware_py.record.reader import explained
from firmware_py.record.store import write_record
from firmware_py.stick import layout
from firmware_py.stick.drive import Drive, StickError
from firmware_py.stick.finds import Find
from firmware_py.stick.shelving import Place, find_place
from firmware_py.verify.audit import Audit
from firmware_py.verify.fields import Flaw, number, require
from firmware_py.verify.json_stream import entries_in
from firmware_py.verify.report import latest_closing

MAX_RECORD_BYTES = 1_000_000_000  # This is about four times the size of 100,000 rolls.
REFUSED = "Not loaded"


class Arrival(NamedTuple):
    """A checked record waits in the shelf's `incoming` for its `place`. A table file alone has none."""

    place: Place | None
    words: list[str]  # These go on its slip.
    table: StickFile | Mistake | None
    saved_from: int | None = None  # This is the box's campaign that a table file alone was saved from.


def load(drive: Drive, find: Find, shelf: Shelf) -> Arrival:
    try:
        place, words = _load_record(drive, find, find.record, shelf) if find.record else (None, [])
        try:
            table, saved_from = _table(find.table, place, shelf) if find.table else (None, None)
        except Mistake as mistake:
            return Arrival(place, words, mistake)
        return Arrival(place, words, table, saved_from)
    except BaseException:
        shutil.rmtree(shelf.incoming, ignore_errors=True)
        raise
    finally:
        drive.await_unmount()


def _load_record(drive: Drive, find: Find, source: Path, shelf: Shelf) -> tuple[Place, list[str]]:
    audit, into, whole = Audit(), shelf.incoming, True

    def checked() -> Iterator[Entry]:
        """The bytes that are checked are the bytes that are kept, whatever the stick would give next time."""
        nonlocal whole
        with drive.explained():
            if source.stat().st_size > MAX_RECORD_BYTES:
                raise StickError(REFUSED, f"It is over the limit of {MAX_RECORD_BYTES // 10**6:,} MB.")
            for entry in entries_in(source):
                if audit.due == 1 and number(entry, "n") > 1:
                    raise StickError(REFUSED, "That is only part of a record. Export all of it.")
                audit.check(entry)
                whole = whole and not is_players_copy(entry)
                yield entry
        require(audit.due > 1, "it is missing: the file is empty")
        audit.finish()

    try:
        with explained(), stage(0, 0.8):
            shutil.rmtree(into, ignore_errors=True)
            into.mkdir()
            write_record(into, checked(), {})
            old_formats.keep_lists(into, read_record(into)[0], find.table if whole else None)
        # Verify does not look into the sheets, and a malformed one would stop the box at every start.
        snapshot, table = read_record(into)
        name = (saved := file_of(snapshot, table)).campaign
        if name is not None and not (name.strip() and name.isprintable() and len(name) <= MAX_NAME):
            raise ValueError("the campaign's name is not one that a box gives")
    except Flaw as flaw:
        raise StickError(REFUSED, f"The record does not verify. Entry {audit.due}: {flaw}.") from flaw
    except Mistake as mistake:
        raise StickError(REFUSED, f"Its lists are in its table file. {mistake.discreetly}") from mistake
    except (ArithmeticError, AttributeError, LookupError, RuntimeError, TypeError, ValueError) as error:
        raise StickError(REFUSED, "The record has an entry that no box wrote.") from error
    words = [*latest_closing(audit), f"The stick's {snapshot.n} entries are checked."]
    words += [f"Its {which_are_missing(audit.gaps)}."] if audit.gaps else []
    words += [] if whole else ["It is a players' copy, which has no sheets."]
    place = find_place(shelf, snapshot, saved.players, whole=whole)
    idle = f"This box's own entries from #{place.common + 1:04d} had no play, and are set aside."
    return place, [*words, idle] if place.set_aside else words


def _table(path: Path, place: Place | None, shelf: Shelf) -> tuple[StickFile, int | None]:
    if (file := parse_table(text := read_text(path))).blank:
        raise Mistake("", "it is empty")
    stamp = layout.stamp_of(text)
    numbers = [place.number] if place else [shelf.in_use, *shelf.numbers]
    folders: dict[int | None, Path] = {None: shelf.incoming} if place and place.whole else {}
    folders |= {each: shelf.folder(each) for each in numbers}
    saved, saved_from = None, None
    if holders := [each for each in folders if stamp.n and has_entry(folders[each], stamp.n, stamp.hash)]:
        saved_from = holders[0]
        saved = file if stamp.now == stamp.then else file_of(*read_record(folders[saved_from], stamp.n))
    elif place and place.whole:
        sheets_here = read_record(shelf.folder(place.number))[1] if place.already_here else None
        saved = old_formats.saved_file(read_record(shelf.incoming)[0], text, sheets_here)
    # A campaign line that nobody edited selects nothing, whatever that campaign is called here.
    name = saved.campaign if saved else place and (place.name or file.campaign)
    if name and same_name(file.campaign or name, name):
        file = file._replace(campaign=None)
    saved = None if file.campaign else saved
    identity = f"{stamp.n} {stamp.hash} {stamp.then} {path.name}"
    return StickFile(file, saved, identity, stamp.now, path.stat().st_mtime), saved_from
