"""What the self-test has found out about the parts, and keeping it on the box."""

from collections.abc import Callable, Iterator, Mapping
from operator import attrgetter

from firmware_py.config.settings import Settings
from firmware_py.config.settings_store import SettingsStore
from firmware_py.selftest.mistakes import Finding

CONTROLLER = "display.controller"
BAUD = "printer.baud"
PROFILE = "printer.profile"
PACE = "printer.line_seconds"
_WORDS = {CONTROLLER: "Screen", BAUD: "Baud rate", PROFILE: "Printer", PACE: "Seconds a line"}

# It is given the new settings, and whether the printer may still be expected to answer.
Adopt = Callable[[Settings, bool], None]


class Discoveries:
    def __init__(self, store: SettingsStore, adopt: Adopt) -> None:
        self.found: dict[str, str | float | None] = {}  # None forgets what an earlier test found.
        self.printer_answers = True
        self._store, self._adopt = store, adopt
        self._kept = False

    def keep(self, settings: Settings) -> tuple[Settings, list[Finding]]:
        """Store them and put them to use. Returns the settings now in force, and any obstacles."""
        if not self.found:
            return settings, []
        try:
            settings = self._store.keep(self.found)
        except OSError as error:
            words = f"{error.strerror}. Put these lines in hardware.toml:\n{_as_toml(self.found)}"
            return settings, [Finding("Not kept", words)]
        self._kept = True
        self._adopt(settings, self.printer_answers)
        return settings, list(self._overridden(settings))

    def _overridden(self, settings: Settings) -> Iterator[Finding]:
        for key, value in self.found.items():
            if value is not None and (given := attrgetter(key)(settings)) != value:
                line = f"{key.partition('.')[2]} = {given}"
                yield Finding("Overridden", f"hardware.toml has {line}. Take it out, and {value} is used.")

    def listed(self) -> Iterator[Finding]:
        if lines := [f"{words}: {self.found[key]}" for key, words in _WORDS.items() if self.found.get(key)]:
            yield Finding("Kept on the box" if self._kept else "Found", "\n".join(lines))


def _as_toml(found: Mapping[str, object]) -> str:
    tables: dict[str, str] = {}
    for key, value in found.items():
        if value is not None:
            table, _, name = key.partition(".")
            tables[table] = tables.get(table, f"[{table}]") + f"\n{name} = {value!r}".replace("'", '"')
    return "\n".join(tables.values())
