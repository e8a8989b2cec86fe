"""Where a box finds its files."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from firmware_py.config.settings import SettingsStore


@dataclass(frozen=True)
class Setup:
    data: Path
    table: Path | None = None
    today: Callable[[], str | None] = lambda: None
    keep_alive: Callable[[], None] = lambda: None  # It tells a watchdog that long work is going well.
    stick: Path | None = None
    settings_store: SettingsStore = field(default_factory=SettingsStore)
