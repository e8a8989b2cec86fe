"""Saving a campaign. Each file is whole on the stick, under another name, before any replaces an old one."""

import os
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import IO, Any

from firmware_py.campaign.intake import KEPT, last_loads
from firmware_py.campaign.shelf import file_of, read_record
from firmware_py.config.table_file import read_table_text
from firmware_py.config.table_writer import table_text
from firmware_py.config.toml_file import Mistake
from firmware_py.export.formats import checker, write_together
from firmware_py.old_formats import FILES_OF_A_FLAT_SAVE
from firmware_py.record.reader import FILE_NAME, Reader
from firmware_py.reporting.heartbeat import stage
from firmware_py.sheet_editor.page import Origin, editor_page
from firmware_py.stick import layout
from firmware_py.stick.drive import Drive
from firmware_py.stick.layout import CHECKER, DOCUMENT, EDITOR, GM_RECORD, PLAYERS, RECORD, TABLE
from firmware_py.stick.overlap import overlap
from firmware_py.stick.stamp import is_edited, stamp_of, stamped, unstamped
from firmware_py.verify.fields import Flaw
from firmware_py.verify.jsonl import MAX_ENTRY, entries_in
from hw.storage import sync

_FILES = (GM_RECORD, RECORD, DOCUMENT, TABLE, EDITOR, CHECKER)


def save(drive: Drive, source: Path, title: str, n: int) -> str:
    """Save the campaign in the folder `source` to the stick, and return words that say where its files are.

    Every file has the campaign as it stood at entry `n`, since play goes on meanwhile.
    """
    snapshot, table = read_record(source, n)
    loads = last_loads(snapshot.settings)
    with closing(Reader(source / FILE_NAME)) as reader:
        with stage(0, 0.1):
            folders = layout.folders_for(drive.root, title)
            folder = next(each for each in folders if _may_use(each, reader, n, loads))
        old = ""
        with suppress(Mistake):
            old = unstamped(read_table_text(folder / TABLE))
        file = file_of(snapshot, table)
        text = table_text(file, old)
        stamped_text = stamped(text, n, snapshot.hash)
        kept = None  # An edited table file is kept, under this path.
        if is_edited(folder / TABLE, loads):
            spares = (folder / f"{KEPT}{each}-gm.toml" for each in count(1))
            kept = next(each for each in spares if not each.exists())
        where = f"{layout.HOME}/{folder.name}"
        away = [each.with_secrets.name for each in table.characters() if each.away]
        origin = Origin(stamp_of(stamped_text).save, where, away, kept.name if kept else None)
        with _new_files(folder, kept) as files, _scratch(folder) as scratch, stage(0.1, 0.95):
            gms, players, document = files[GM_RECORD], files[RECORD], files[DOCUMENT]
            write_together(reader, n, gms=gms, players=players, html=document, scratch=scratch)
            files[TABLE].write(stamped_text.encode())
            files[EDITOR].write(editor_page(file, text, origin))
            files[CHECKER].write(checker())
    drive.await_unmount()
    remark = f" Your edited table file is now {kept.name}." if kept else ""
    return f"The files are in {where}.{remark}"


def _may_use(folder: Path, reader: Reader, n: int, loads: Mapping[str, Any]) -> bool:
    """Whether the save may go in this folder, with no loss of what is there already."""
    if folder.is_symlink() or not folder.is_dir():
        return not os.path.lexists(folder)
    if (folder / PLAYERS).is_symlink():
        return False
    records = layout.records_in(folder)
    if folder / GM_RECORD in records:  # The players' copy was saved with it, and has nothing more.
        records = [each for each in records if each != folder / RECORD]
    has_edits = is_edited(folder / TABLE, loads)
    return all(_may_replace(each, reader, n, has_edits=has_edits) for each in records)


def _may_replace(record: Path, reader: Reader, n: int, *, has_edits: bool) -> bool:
    """Whether our record has all the play of this one on the stick, and the base of any edited table file."""
    # Most often it is this box's last save, which the bytes show far sooner than the entries would.
    with record.open("rb") as file:
        ours = (body + b"\n" for _, body in reader.rows(1, n))
        theirs = iter(lambda: file.readline(MAX_ENTRY), b"")
        if all(line == next(ours, None) for line in theirs):
            return True
    try:
        with closing(entries_in(record)) as entries:
            found = overlap(reader.entries(1, n), entries)
    except (AttributeError, Flaw, LookupError, RecursionError, TypeError):
        return False
    return not found.they_differ or (found.common > 0 and not found.their_news and not has_edits)


@contextmanager
def _scratch(folder: Path) -> Iterator[IO[bytes]]:
    """A temporary file. It is on the stick, since the card may be full and a Pi has little memory."""
    path = folder / "scratch.part"
    path.unlink(missing_ok=True)
    try:
        with path.open("x+b") as file:
            yield file
    finally:
        path.unlink(missing_ok=True)


@contextmanager
def _new_files(folder: Path, keep_table_as: Path | None) -> Iterator[dict[str, IO[bytes]]]:
    """Files to write, which replace the last save once all are whole. Until then none is in `players`."""
    parts = {name: folder / f"{Path(name).name}.part" for name in _FILES}
    folder.parent.mkdir(exist_ok=True)
    folder.mkdir(exist_ok=True)
    try:
        for part in parts.values():
            part.unlink(missing_ok=True)
        with ExitStack() as stack:
            yield {name: stack.enter_context(part.open("xb")) for name, part in parts.items()}
        for part in parts.values():
            sync(part)
        _put_in_place(folder, parts, keep_table_as)
    except BaseException:
        with suppress(OSError):
            for part in parts.values():
                part.unlink(missing_ok=True)
        raise


def _put_in_place(folder: Path, parts: Mapping[str, Path], keep_table_as: Path | None) -> None:
    (folder / PLAYERS).mkdir(exist_ok=True)
    if keep_table_as:
        (folder / TABLE).rename(keep_table_as)
    for name, part in parts.items():
        part.replace(folder / name)
    for changed in (folder / PLAYERS, folder, folder.parent, folder.parent.parent):
        sync(changed)
    # An earlier release's files go last, since until now one of them may have been the stick's only record.
    for stale in filter(Path.is_file, (folder / name for name in FILES_OF_A_FLAT_SAVE)):
        stale.unlink()
        sync(folder)
