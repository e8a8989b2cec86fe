"""Where a box finds its files."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from firmware_py.config.settings_store import SettingsStore

Complaint = tuple[str, str]  # This is a title, and what is wrong.


@dataclass(frozen=True)
class Setup:
    data: Path
    table: Path | None = None
    complaints: Sequence[Complaint] = ()
    today: Callable[[], str | None] = lambda: None
    keep_alive: Callable[[], None] = lambda: None  # This tells a watchdog that long work is going well.
    stick: Path | None = None
    settings_store: SettingsStore = field(default_factory=SettingsStore)
