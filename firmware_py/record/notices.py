"""What has yet to be printed about a mend or a load. It waits in a file, so that no power cut can hide it."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from hw.storage import sync

NOTICES_FILE = "record.notices"
MENDED, LOST = "Record mended", "Entries lost"


class Notice(NamedTuple):
    title: str
    text: str


def read_notices(folder: Path) -> list[Notice]:
    path = folder / NOTICES_FILE
    lines = path.read_text("ascii", errors="replace").splitlines() if path.exists() else []
    return [Notice(*line.partition(": ")[::2]) for line in lines]


def write_notices(folder: Path, notices: Iterable[Notice]) -> None:
    path = folder / NOTICES_FILE
    path.write_text("".join(f"{title}: {text}\n" for title, text in notices), "ascii", errors="replace")
    sync(path)
