"""Saving a campaign. Each file is whole on the stick, under another name, before any replaces an old one."""

import os
from collections.abc import Iterable, Mapping
from contextlib import closing, suppress
from itertools import count
from pathlib import Path
from typing import Any

from firmware_py.campaign.intake import KEPT, last_loads
from firmware_py.campaign.shelf import file_of, read_record
from firmware_py.config.table_file import read_table_text
from firmware_py.config.table_writer import table_text
from firmware_py.config.toml_file import Mistake
from firmware_py.export.formats import checker, pieces
from firmware_py.long_work import stage
from firmware_py.record.entry import Entry
from firmware_py.record.reader import FILE_NAME, Reader
from firmware_py.stick import layout
from firmware_py.stick.drive import Drive
from firmware_py.stick.overlap import overlap
from firmware_py.stick.stamp import is_edited, stamped, unstamped
from firmware_py.verify.fields import Flaw, entries_in
from hw.storage import sync

_STAGES = {layout.GM_RECORD: (0.1, 0.25), layout.RECORD: (0.25, 0.4), layout.DOCUMENT: (0.4, 0.95)}


def save(drive: Drive, source: Path, title: str, n: int) -> str:
    """Every file has the campaign as it stood at entry `n`, since play goes on. Returns where they are."""
    snapshot, sheets = read_record(source, n)
    taken = last_loads(snapshot.settings)
    with closing(Reader(source / FILE_NAME)) as reader:
        with stage(0, 0.1):
            folders = layout.folders_for(drive.root, title)
            folder = next(each for each in folders if _may_use(each, reader.entries(1, n), taken))
        table, old = folder / layout.TABLE, ""
        with suppress(Mistake):
            old = unstamped(read_table_text(table))
        files = {
            layout.GM_RECORD: pieces(reader, "jsonl", gm=True, last=n),
            layout.RECORD: pieces(reader, "jsonl", last=n),
            layout.DOCUMENT: pieces(reader, "html", last=n),
            layout.TABLE: [stamped(table_text(file_of(snapshot, sheets), old), n, snapshot.hash).encode()],
            layout.CHECKER: [checker()],
        }
        spares = (folder / f"{KEPT}{each}-gm.toml" for each in count(1))
        kept = next(each for each in spares if not each.exists()) if is_edited(table, taken) else None
        _write(folder, files, kept)
    drive.await_unmount()
    remark = f" Your edited table file is now {kept.name}." if kept else ""
    return f"The files are in {layout.HOME}/{folder.name}.{remark}"


def _may_use(folder: Path, ours: Iterable[Entry], taken: Mapping[str, Any]) -> bool:
    """A record on the stick is written over only by one that has all its play, and the base of any edit."""
    if folder.is_symlink() or not folder.is_dir():
        return not os.path.lexists(folder)
    if (record := layout.record_in(folder)) is None:
        return True
    try:
        with closing(entries_in(record)) as entries:
            found = overlap(ours, entries)
    except (AttributeError, Flaw, LookupError, RecursionError, TypeError):
        return False
    has_edits = is_edited(folder / layout.TABLE, taken)
    return not found.they_differ or (found.common > 0 and not found.their_news and not has_edits)


def _write(folder: Path, files: Mapping[str, Iterable[bytes]], keep_table_as: Path | None) -> None:
    drafts = {name: folder / f"{name}.part" for name in files}
    folder.parent.mkdir(exist_ok=True)
    folder.mkdir(exist_ok=True)
    try:
        for name, draft in drafts.items():
            draft.unlink(missing_ok=True)
            with draft.open("xb") as file, stage(*_STAGES.get(name, (0.95, 1))):
                file.writelines(files[name])
            sync(draft)
        if keep_table_as:
            (folder / layout.TABLE).rename(keep_table_as)
        for name, draft in drafts.items():
            draft.replace(folder / name)
        for each in (folder, folder.parent, folder.parent.parent):
            sync(each)
    except BaseException:
        with suppress(OSError):
            for draft in drafts.values():
                draft.unlink(missing_ok=True)
        raise
