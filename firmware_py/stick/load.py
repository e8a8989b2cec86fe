"""Reading a campaign from a stick into a folder on the card. Nothing in it is trusted until it is checked."""

import shutil
from collections.abc import Iterator, Mapping
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from firmware_py.campaign.campaign import game_of
from firmware_py.config.names import MAX_NAME
from firmware_py.config.table_file import TableFile, parse_table
from firmware_py.config.toml_file import read_text
from firmware_py.errors import UserError
from firmware_py.long_work import heartbeat, stage
from firmware_py.printing.marks import Marks, MarksFile
from firmware_py.record.entry import Entry, canonical
from firmware_py.record.files import FILE_NAME, copy_of
from firmware_py.record.gaps import which_are_missing
from firmware_py.record.keys import CAMPAIGN, SHEETS
from firmware_py.record.notices import Notice, write_notices
from firmware_py.record.reader import Reader, RecordError, explained
from firmware_py.record.snapshot import Snapshot
from firmware_py.record.store import build
from firmware_py.stick.drive import Drive, StickError
from firmware_py.stick.offers import Offer
from firmware_py.stick.overlap import lacking_in
from firmware_py.verify.audit import Audit
from firmware_py.verify.fields import Flaw, number, require
from firmware_py.verify.json_stream import entries_in
from hw.storage import sync
from rules import catalogue

MAX_RECORD_BYTES = 1_000_000_000  # This is about four times the size of 100,000 rolls.
REFUSED = "Not loaded"


class Standing(NamedTuple):
    """How one of the box's campaigns stands to the stick's."""

    related: bool = False  # They began as one record.
    has_it_all: bool = False
    has_other_play: bool = True


class Arrival(NamedTuple):
    """`folder` holds the stick's record, ready to open. It is None if only a table file was asked for."""

    folder: Path | None
    name: str | None
    standings: Mapping[int, Standing]
    edited_table: TableFile | None
    table_fault: str = ""
    game: str | None = None


def load(drive: Drive, offer: Offer, into: Path, records: Mapping[int, Path]) -> Arrival:
    """`records` are the files of the box's own campaigns, by their numbers."""
    try:
        if offer.record is None:
            return Arrival(None, None, {}, _table(offer))
        try:
            return _load_campaign(drive, offer, offer.record, into, records)
        except BaseException:
            shutil.rmtree(into, ignore_errors=True)
            raise
    finally:
        drive.await_unmount()


def _table(offer: Offer) -> TableFile | None:
    try:
        if offer.table is None:
            return None
        if not (text := read_text(offer.table)).strip():
            raise UserError("it is empty")
        return parse_table(text)
    except UserError as error:
        raise StickError("Bad table file", f"{error.sentence} The characters stay as they were.") from error


def _load_campaign(
    drive: Drive, offer: Offer, source: Path, into: Path, records: Mapping[int, Path]
) -> Arrival:
    table, table_fault = None, ""
    try:
        table = _table(offer)
    except StickError as error:
        table_fault = str(error)
    record, audit, snapshot = into / FILE_NAME, Audit(), Snapshot()
    with explained():
        shutil.rmtree(into, ignore_errors=True)
        into.mkdir()
        # The bytes that are checked are the bytes that are kept, whatever the stick would give next time.
        with copy_of(record).open("w") as copy, stage(0, 0.7):
            entries = _checked(drive, source, audit, snapshot)
            copy.writelines(canonical(entry) + "\n" for entry in entries)
        sync(copy_of(record))
        notes = {"snapshot": snapshot.dump()}
        with stage(0.7, 0.8):
            build(record, _bodies(copy_of(record), snapshot.n), notes)
        gaps = f" Its {which_are_missing(audit.gaps)}." if audit.gaps else ""
        words = f"This campaign's first {snapshot.n} entries came from a stick, and were checked.{gaps}"
        write_notices(into, [Notice("Loaded", words)])
        # Its slips were printed where they were played.
        MarksFile(into).save(Marks(snapshot.first_hash, "", snapshot.n, snapshot.n + 1, snapshot.n + 1))
        sync(into)
    with closing(Reader(record)) as loaded, stage(0.8, 1):
        standings = {each: _standing(path, loaded) for each, path in records.items()}
    name = snapshot.settings.read(CAMPAIGN)
    edited = table if offer.edited else None
    return Arrival(into, name, standings, edited, table_fault, game_of(snapshot))


def _checked(drive: Drive, source: Path, audit: Audit, snapshot: Snapshot) -> Iterator[Entry]:
    try:
        with drive.explained():
            if source.stat().st_size > MAX_RECORD_BYTES:
                raise StickError(
                    REFUSED, f"The record is over the limit of {MAX_RECORD_BYTES // 10**6:,} MB."
                )
            for entry in entries_in(source):
                if audit.due == 1 and number(entry, "n") > 1:
                    raise StickError(REFUSED, "That is only part of a record. Export all of it.")
                audit.check(entry)
                snapshot.fold(entry)
                yield entry
        require(snapshot.n, "it is missing: the file is empty")
        audit.finish()
        _try_out(snapshot)
    except Flaw as flaw:
        raise StickError(REFUSED, f"The record does not verify. Entry {audit.due}: {flaw}.") from flaw
    except (ArithmeticError, AttributeError, LookupError, RuntimeError, TypeError, ValueError) as error:
        raise StickError(REFUSED, "The record has an entry that no box wrote.") from error


def _try_out(snapshot: Snapshot) -> None:
    """Verify does not look into the ledgers, and one that is malformed would stop the box at every start."""
    catalogue.table(game_of(snapshot), Snapshot.load(snapshot.dump()).ledger(SHEETS)).sheets()
    name = snapshot.settings.read(CAMPAIGN)
    if name is not None and not (name.strip() and name.isprintable() and len(name) <= MAX_NAME):
        raise ValueError("the campaign's name is not one that a box gives")


def _bodies(copy: Path, count: int) -> Iterator[str]:
    with copy.open() as lines:
        for n, line in enumerate(lines):
            heartbeat(n / count)
            yield line.rstrip()


def _standing(path: Path, loaded: Reader) -> Standing:
    def read(reader: Reader) -> Iterator[Entry]:
        count = reader.count()
        for entry in reader.entries():
            heartbeat(entry["n"] / count)
            yield entry

    with suppress(RecordError), closing(Reader(path)) as own:
        related = list(own.entries(1, 1)) == list(loaded.entries(1, 1))
        has_it_all = related and not any(lacking_in(own.entries(), read(loaded)))
        return Standing(
            related, has_it_all, any("play" in each for each in lacking_in(read(loaded), read(own)))
        )
    return Standing()
