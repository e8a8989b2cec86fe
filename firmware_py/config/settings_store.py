"""The settings in force: the defaults, then what the self-test found, and then the settings file."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from firmware_py.config.settings import READERS, Given, Settings, refuse_shared_pins, settings_from
from firmware_py.config.toml_file import folded, parse, read_text, refuse_unknown
from firmware_py.errors import UserError
from firmware_py.memory import Memory

_MOST_COMPLAINTS = 3  # Each takes a slip.


class SettingsStore:
    """While the file has a mistake, the last good file supplies whatever this one does not.

    Keys are spelt as in "printer.baud". Without a `data` folder nothing is remembered.
    """

    def __init__(self, file: Path | None = None, data: Path | None = None) -> None:
        self._memory = data and Memory(data / "settings.json")
        kept = (self._memory and self._memory.load()) or {}
        self._found: Given = kept.get("found", {})
        self.in_file: Given = {}
        self.complaints: list[tuple[str, str]] = []
        if file:
            self._read(file, kept.get("last good", {}))

    @contextmanager
    def _noted(self, where: str = "") -> Iterator[None]:
        try:
            yield
        except UserError as error:
            words = f"{where}{error.sentence} The last good settings stand in."
            self.complaints.append(("Bad settings", words))
            del self.complaints[_MOST_COMPLAINTS:]

    def _read(self, file: Path, last_good: Given) -> None:
        with self._noted():
            for name, table in folded(parse(read_text(file)), "outside any table").items():
                with self._noted():
                    refuse_unknown(name, READERS, "outside any table")
                    for key, value in folded(table, f"[{name}]").items():
                        with self._noted(f"[{name}] {key}: " if key in READERS[name] else f"[{name}]: "):
                            refuse_unknown(key, READERS[name], "")
                            READERS[name][key](value)
                            self.in_file[f"{name}.{key}"] = value
        given = last_good | self.in_file if self.complaints else self.in_file
        # Pins go together, so the last good ones stay unless the new ones are all apart.
        self.in_file = {key: value for key, value in given.items() if not key.startswith("pins.")}
        self.in_file |= {key: value for key, value in last_good.items() if key.startswith("pins.")}
        with self._noted():
            refuse_shared_pins(given)
            self.in_file = given

    @property
    def settings(self) -> Settings:
        return settings_from(self._found | self.in_file)

    def keep(self, findings: Mapping[str, object]) -> Settings:
        """Remember what the self-test found, and the file's good values. None forgets. Raises OSError."""
        self._found = {key: each for key, each in {**self._found, **findings}.items() if each is not None}
        if self._memory:
            self._memory.save({"found": self._found, "last good": self.in_file})
        return self.settings
