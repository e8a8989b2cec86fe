"""Copying a record from a stick to the card, and checking it on the way."""

import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from firmware_py import old_formats
from firmware_py.campaign.shelf import file_of, read_record
from firmware_py.config.names import MAX_NAME
from firmware_py.config.toml_file import Mistake
from firmware_py.record.entry import WITHHELD, Entry, is_players_copy
from firmware_py.record.gaps import which_are_missing
from firmware_py.record.reader import explained
from firmware_py.record.snapshot import Snapshot
from firmware_py.record.store import write_record
from firmware_py.reporting.errors import UserError
from firmware_py.reporting.heartbeat import stage
from firmware_py.stick.drive import Drive
from firmware_py.stick.layout import GM_RECORD
from firmware_py.verify.audit import Audit
from firmware_py.verify.fields import Flaw, number, require
from firmware_py.verify.jsonl import entries_in
from firmware_py.verify.report import latest_closing

MAX_RECORD_BYTES = 1_000_000_000  # About four times the size of 100,000 rolls.


class Incoming(NamedTuple):
    """What was learnt of a record as it was copied in."""

    snapshot: Snapshot
    name: str | None  # The campaign's name, if it has one.
    players: set[str]
    whole: bool  # It is the GM's copy, and so has the sheets.
    words: list[str]  # These go on the slip that announces it.


def copy_in(source: Path, table_file: Path | None, drive: Drive, into: Path) -> Incoming:
    """Make a record in the folder `into` from the export at `source`. Raises UserError unless it verifies."""
    audit = Audit()
    whole = True

    # The bytes that are checked are the bytes that are kept, whatever the stick would give later.
    def checked() -> Iterator[Entry]:
        nonlocal whole
        with drive.explained():
            for entry in entries_in(source):
                if audit.due == 1 and number(entry, "n") > 1:
                    raise UserError("That is only part of a record. Export all of it.")
                if WITHHELD in entry:
                    raise UserError(f"That is a players' copy, with parts left out. Load {GM_RECORD}.")
                audit.check(entry)
                whole = whole and not is_players_copy(entry)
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
            old_formats.keep_lists(into, table_file if whole else None)
            # Verify does not look into the sheets, and a malformed one would stop the box at every start.
            snapshot, table = read_record(into)
        saved = file_of(snapshot, table)
        name, players = saved.campaign, saved.players
        if name and not (name.strip() and name.isprintable() and len(name) <= MAX_NAME):
            raise ValueError("the campaign's name is not one that a box gives")
    except Flaw as flaw:
        raise UserError(f"The record does not verify. Entry {audit.due}: {flaw}.") from flaw
    except Mistake as mistake:
        raise UserError(f"Its lists are in its table file. {mistake.discreetly}") from mistake
    except (ArithmeticError, AttributeError, LookupError, RuntimeError, TypeError, ValueError) as error:
        raise UserError("The record has an entry that no box wrote.") from error
    return Incoming(snapshot, name, players, whole, _words(audit, snapshot.n, whole))


def _words(audit: Audit, count: int, whole: bool) -> list[str]:
    words = [*latest_closing(audit), f"The stick's {count} entries are checked."]
    if audit.gaps:
        words.append(f"Its {which_are_missing(audit.gaps)}.")
    if not whole:
        words.append("It is a players' copy, which has no sheets.")
    return words
