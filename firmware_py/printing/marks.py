"""How far a record's printing has got, kept beside it on the card."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from firmware_py.memory import InPlace

FILE_NAME = "spool.marks"


class Marks(NamedTuple):
    record: str  # This is the hash of its first entry, or empty just before that was written.
    begun: int  # No slip that starts after this entry has been sent, even in part.
    # Each of the two places is kept as its next entry, and how far a long reprint has got.
    confirmed_entry: int
    assumed_entry: int
    confirmed_reprint: Sequence[int] = (0, 0, 0)
    assumed_reprint: Sequence[int] = (0, 0, 0)
    stopped: int = 0  # Long reprints that were asked for up to this entry have been stopped.
    warning: str = ""  # The paper has yet to say this.


def load_marks(file: InPlace) -> Marks | None:
    kept = file.load()
    return Marks(**{name: kept[name] for name in Marks._fields if name in kept}) if kept else None


def printed_elsewhere(folder: Path, first_hash: str, count: int, had: int = 0) -> None:
    """Another box printed the entries after `had`. Any earlier ones that are waiting here print as copies."""
    marks = load_marks(file := InPlace(folder / FILE_NAME))
    waiting = (count, marks.confirmed_entry, had + 1) if marks else (0, 0, 0)
    file.save(Marks(first_hash, count, count + 1, count + 1, waiting, waiting)._asdict())
