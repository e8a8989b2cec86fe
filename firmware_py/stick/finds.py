"""What a stick has that could be loaded."""

from contextlib import closing, suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from firmware_py import old_formats
from firmware_py.long_work import heartbeat
from firmware_py.record.entry import is_players_copy
from firmware_py.stick import layout
from firmware_py.stick.drive import Drive
from firmware_py.verify.fields import Flaw
from firmware_py.verify.json_stream import entries_in

MOST_FINDS = 100
_TABLE_ENDINGS = (".toml", ".toml.txt")  # Notepad adds the second unasked.


class Find(NamedTuple):
    label: str
    record: Path | None = None
    table: Path | None = None


def look_over(drive: Drive) -> list[Find]:
    """Saved campaigns come first, and then any export or table file that someone has put there."""
    with drive.explained():
        home = drive.root / layout.HOME
        folders = [each for each in _listed(home) if each.is_dir()]
        saves = [each for each in folders if layout.record_in(each)]
        taken = {each / name for each in saves for name in (layout.RECORD, layout.GM_RECORD, layout.TABLE)}
        files = (
            each for place in (drive.root, home, *folders) for each in _listed(place) if each not in taken
        )
        loose = filter(None, (_loose(each, drive.root) for each in files))
        finds = [*map(_campaign, saves), *islice(loose, MOST_FINDS)][:MOST_FINDS]
    if not finds:
        drive.await_unmount()
    return finds


def _listed(folder: Path) -> list[Path]:
    """A Mac leaves a hidden file beside each one that it touches."""
    heartbeat()
    shown = (each for each in folder.iterdir() if not each.name.startswith(".")) if folder.is_dir() else ()
    return sorted(shown, key=lambda each: each.name.casefold())


def _campaign(folder: Path) -> Find:
    table = folder / layout.TABLE
    return Find(_label(folder.name), layout.record_in(folder), table if table.is_file() else None)


def _loose(path: Path, root: Path) -> Find | None:
    name = path.name.lower()
    label = _label(
        path.name if path.parent in (root, root / layout.HOME) else f"{path.name}, {path.parent.name}"
    )
    if name.endswith(".jsonl") and path.is_file():
        return Find(label, record=path)
    if name.endswith(_TABLE_ENDINGS) and not name.startswith("hardware.") and path.is_file():
        return Find(label, table=path)
    return None


def _label(name: str) -> str:
    return "".join(each if each.isprintable() else "?" for each in name)


def forewarning(find: Find) -> str:
    """What loading it will do, and above all what it cannot. A flaw is left for the load to name."""
    if find.record is None:
        return "Its characters are taken in. The record stays."
    lacks_scores = False
    with suppress(Flaw, OSError, RecursionError), closing(entries_in(find.record)) as entries:
        for entry in entries:
            if is_players_copy(entry):
                return f"A players' copy has no sheets or scores. {layout.GM_RECORD} has."
            if "private" in entry:
                lacks_scores = False
                break
            lacks_scores = old_formats.lacks_scores(entry, lacks_scores)
    if lacks_scores:
        return "This old record has no scores. Load its table file next."
    if find.table and layout.is_edited(find.table):
        return "Its table file was edited, and is taken in too."
    return "It is checked first. Nothing on this box is lost."
