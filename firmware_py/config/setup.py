"""Where a box finds its files."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

Complaint = tuple[str, str]  # This is a title, and what is wrong.


@dataclass(frozen=True)
class Setup:
    data: Path
    table: Path | None = None
    complaints: Sequence[Complaint] = ()
    today: Callable[[], str | None] = lambda: None
