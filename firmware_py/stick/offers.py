"""What a stick has that could be loaded."""

from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from firmware_py.config.toml_file import read_text
from firmware_py.errors import UserError
from firmware_py.long_work import heartbeat
from firmware_py.stick import layout
from firmware_py.stick.drive import Drive

MOST_OFFERS = 100
_TABLE_ENDINGS = (".toml", ".toml.txt")  # Notepad adds the second unasked.


class Offer(NamedTuple):
    label: str
    record: Path | None = None
    table: Path | None = None
    edited: bool = True  # The table file is not as the box saved it.


def find_offers(drive: Drive) -> list[Offer]:
    """Saved campaigns come first, and then any export or table file that someone has put there."""
    with drive.explained():
        home = drive.root / layout.HOME
        folders = [each for each in _listed(home) if each.is_dir()] if home.is_dir() else []
        campaigns = [_campaign(each) for each in folders if (each / layout.RECORD).is_file()]
        taken = {path for each in campaigns for path in (each.record, each.table)}
        places = [drive.root, *([home] if home.is_dir() else []), *folders]
        files = (each for place in places for each in _listed(place) if each not in taken)
        loose = filter(None, (_loose(each, drive.root) for each in files))
        offers = [*campaigns, *islice(loose, MOST_OFFERS)][:MOST_OFFERS]
    if not offers:
        drive.await_unmount()
    return offers


def _listed(folder: Path) -> list[Path]:
    """A Mac leaves a hidden file beside each one that it touches."""
    heartbeat()
    shown = (each for each in folder.iterdir() if not each.name.startswith("."))
    return sorted(shown, key=lambda each: each.name.casefold())


def _campaign(folder: Path) -> Offer:
    table = folder / layout.TABLE
    if not table.is_file():
        return Offer(_label(folder.name), folder / layout.RECORD, edited=False)
    edited = True
    with suppress(UserError):
        edited = layout.is_edited(read_text(table))
    return Offer(_label(folder.name), folder / layout.RECORD, table, edited)


def _loose(path: Path, root: Path) -> Offer | None:
    name = path.name.lower()
    label = _label(
        path.name if path.parent in (root, root / layout.HOME) else f"{path.name}, {path.parent.name}"
    )
    if name.endswith(".jsonl") and path.is_file():
        return Offer(label, record=path, edited=False)
    if name.endswith(_TABLE_ENDINGS) and not name.startswith("hardware.") and path.is_file():
        return Offer(label, table=path)
    return None


def _label(name: str) -> str:
    return "".join(each if each.isprintable() else "?" for each in name)
