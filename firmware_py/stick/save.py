"""Saving a campaign. Each file is whole on the stick, under another name, before any replaces an old one."""

import os
from collections.abc import Iterable, Mapping
from contextlib import closing, suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

from firmware_py.config.table_file import TableFile, parse_table
from firmware_py.config.table_writer import table_text
from firmware_py.config.toml_file import read_text
from firmware_py.errors import UserError
from firmware_py.export.formats import checker, pieces
from firmware_py.long_work import stage
from firmware_py.record.reader import Reader
from firmware_py.stick import layout
from firmware_py.stick.drive import Drive
from firmware_py.stick.overlap import lacking_in
from firmware_py.verify.fields import Flaw
from firmware_py.verify.json_stream import entries_in
from hw.storage import sync

_STAGES = {layout.RECORD: (0.15, 0.4), layout.DOCUMENT: (0.4, 0.95)}


class Saved(NamedTuple):
    folder: str
    edited_table: str | None  # An edited table file that was in the way now has this name.


def save(drive: Drive, record: Path, title: str, table: TableFile) -> Saved:
    with closing(Reader(record)) as reader, drive.explained():
        folders = layout.folders_for(drive.root, title)
        with stage(0, 0.15):
            folder = next(each for each in folders if _may_use(each, reader))
        files = {
            layout.RECORD: pieces(reader, "jsonl", gm=True),
            layout.DOCUMENT: pieces(reader, "html"),
            layout.TABLE: [layout.stamped(table_text(table)).encode()],
            layout.CHECKER: [checker()],
        }
        edited_table = _write(folder, files, table)
    drive.await_unmount()
    return Saved(f"{layout.HOME}/{folder.name}", edited_table)


def _may_use(folder: Path, reader: Reader) -> bool:
    """A record on the stick is written over only by one that has all of its entries."""
    if not os.path.lexists(folder):
        return True
    if folder.is_symlink() or not folder.is_dir():
        return False
    if not (folder / layout.RECORD).is_file():
        return True
    try:
        with closing(entries_in(folder / layout.RECORD)) as entries:
            return next(lacking_in(reader.entries(), entries), None) is None
    except (Flaw, RecursionError):
        return False


def _write(folder: Path, files: Mapping[str, Iterable[bytes]], table: TableFile) -> str | None:
    drafts = {name: folder / f"{name}.part" for name in files}
    new_folders = [each for each in (folder.parent, folder) if not each.is_dir()]
    try:
        for each in new_folders:
            each.mkdir()
        for name, draft in drafts.items():
            draft.unlink(missing_ok=True)
            with draft.open("xb") as file, stage(*_STAGES.get(name, (0.95, 1))):
                file.writelines(files[name])
            sync(draft)
        edited_table = _keep_edited_table(folder, table)
        for name, draft in drafts.items():
            draft.replace(folder / name)
        for each in (folder, folder.parent, folder.parent.parent):
            sync(each)
    except BaseException:
        with suppress(OSError):
            for draft in drafts.values():
                draft.unlink(missing_ok=True)
            for each in reversed(new_folders):
                each.rmdir()
        raise
    return edited_table


def _keep_edited_table(folder: Path, table: TableFile) -> str | None:
    """An edit is written over only if the box has taken it in."""
    path = folder / layout.TABLE
    if not path.is_file():
        return None
    with suppress(UserError):
        if not layout.is_edited(text := read_text(path)) or _facts(parse_table(text)) == _facts(table):
            return None
    kept = next(each for n in count(1) if not (each := folder / f"table-edited-{n}.toml").exists())
    path.rename(kept)
    return kept.name


def _facts(table: TableFile) -> list[str]:
    """What a table file says, in whatever order it lists the characters."""
    return sorted(table_text(table).strip().split("\n\n"))
