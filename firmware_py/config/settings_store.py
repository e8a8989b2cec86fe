"""The settings in force: the defaults, then what the self-test found, and then the settings file."""

from collections.abc import Collection, Mapping
from pathlib import Path

from firmware_py.config.settings import Given, Settings, read_settings, settings_from
from firmware_py.memory import Memory


class SettingsStore:
    """While the file has a mistake, the last good file supplies whatever this one does not.

    Keys are spelt as in "printer.baud". Without a `data` folder nothing is remembered.
    """

    def __init__(self, file: Path | None = None, data: Path | None = None) -> None:
        self._memory = data and Memory(data / "settings.json")
        kept = (self._memory and self._memory.load()) or {}
        self._found: Given = kept.get("found", {})
        self._given, mistakes = read_settings(file, kept.get("last good", {})) if file else ({}, [])
        self.complaints = [("Bad settings", words) for words in mistakes]
        self._kept = bool(kept)

    @property
    def settings(self) -> Settings:
        return settings_from(self._found | self._given)

    @property
    def in_file(self) -> Collection[str]:
        """The keys for which the file overrides any finding."""
        return self._given.keys()

    def keep(self, findings: Mapping[str, object]) -> Settings:
        """Remember what the self-test found. None forgets a finding. Raises OSError."""
        self._found = {
            key: value for key, value in (self._found | dict(findings)).items() if value is not None
        }
        self.save()
        return self.settings

    def save(self) -> None:
        """Remember the file's good values for a day when it is bad. Raises OSError."""
        if self._memory and (self._kept or self._found or self._given):
            self._kept = True
            self._memory.save({"found": self._found, "last good": self._given})
