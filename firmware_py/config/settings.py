"""The hardware settings: the defaults, then what the self-test found, and then any key of a TOML file."""

from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from firmware_py.config import toml_file
from firmware_py.config.toml_file import folded, refuse_unknown, whole_number
from firmware_py.reporting.errors import UserError
from firmware_py.state_files.pair import FilePair
from hw.gpio import Pins
from hw.oled import CONTROLLERS
from hw.printer_profiles import PROFILES
from rules.reading import quoted, suggestion

BAUDS = (1200, 2400, 4800, 9600, 19200, 38400, 57600, 115200, 230400, 460800)
MAX_LINE_SECONDS = 5
_RESERVED_PINS = {
    "an add-on board's ID chip": (0, 1),
    "the display (I2C)": (2, 3),
    "the printer (UART)": (14, 15),
}
_MOST_COMPLAINTS = 3  # Each takes a slip.
Complaint = tuple[str, str]  # A title, and what is wrong.


@dataclass(frozen=True)
class DisplaySettings:
    controller: str = "ssd1309"
    bus: int = 1
    address: int = 0x3C


@dataclass(frozen=True)
class PrinterSettings:
    port: str = "/dev/ttyAMA0"
    baud: int = 19200
    profile: str = "auto"
    line_seconds: float | None = None


@dataclass(frozen=True)
class Settings:
    pins: Pins = field(default_factory=Pins)
    display: DisplaySettings = field(default_factory=DisplaySettings)
    printer: PrinterSettings = field(default_factory=PrinterSettings)


Given = dict[str, Any]  # Values as a file gave them, under names such as "printer.baud".


def settings_from(given: Given) -> Settings:
    """The settings with these values, and with the default for any that is missing or cannot be read."""
    values: dict[str, dict[str, Any]] = {name: {} for name in READERS}
    for dotted, value in given.items():
        name, _, key = dotted.partition(".")
        with suppress(KeyError, UserError):  # Another release may have remembered it.
            values[name][key] = READERS[name][key](value)
    return Settings(
        Pins(**values["pins"]), DisplaySettings(**values["display"]), PrinterSettings(**values["printer"])
    )


def refuse_shared_pins(given: Given) -> None:
    pins = settings_from(given).pins
    users: dict[int, str] = {}
    for key in ("roll", "give", "push", "rows", "columns", "buzzer"):
        value = getattr(pins, key)
        user = key if f"pins.{key}" in given else f"{key} (by default)"
        for number in value if isinstance(value, tuple) else (value,):
            if number in users:
                raise UserError(f"[pins]: GPIO {number} is used twice, for {users[number]} and for {user}")
            users[number] = user


def _word(value: object) -> str:
    return str(value).strip().lower()


def _pin(value: object) -> int:
    number = whole_number(value, 0, 27, advice=". Give the GPIO (BCM) number, not the place on the header")
    for user, numbers in _RESERVED_PINS.items():
        if number in numbers:
            raise UserError(f"GPIO {number} is reserved for {user}")
    return number


def _pin_list(count: int, value: object) -> tuple[int, ...]:
    if not isinstance(value, list) or len(value) != count:
        raise UserError(f"expected {count} pins in square brackets, but found {quoted(value)}")
    return tuple(map(_pin, value))


def _buzzer(value: object) -> int | None:
    try:
        return None if _word(value) == "none" else _pin(value)
    except UserError as error:
        raise UserError(f'{error}. For no buzzer, write "none"') from error


def _name(known: Collection[str], value: object) -> str:
    name = _word(value)
    if name not in known:
        raise UserError(f"unknown name {quoted(value)}. {suggestion(name, known)}")
    return name


def _port(value: object) -> str:
    port = str(value).strip()
    if not port.startswith("/") or not port.isprintable():
        raise UserError(f'{quoted(value)} is not the path of a device, such as "/dev/ttyAMA0"')
    return port


def _baud(value: object) -> int:
    with suppress(UserError):
        baud = whole_number(value, min(BAUDS), max(BAUDS))
        if baud in BAUDS:
            return baud
    raise UserError(f"{quoted(value)} is not a baud rate. Use one of: {', '.join(map(str, BAUDS))}")


def _line_seconds(value: object) -> float:
    with suppress(ValueError):
        seconds = float(str(value))
        if 0 <= seconds <= MAX_LINE_SECONDS:
            return seconds
    raise UserError(f"{quoted(value)} is not a time from 0 to {MAX_LINE_SECONDS} seconds, like 0.25")


_device_number = partial(whole_number, low=0, high=255)
_USUAL_ADDRESSES = ". Most displays are at 0x3C (often marked 0x78) or 0x3D (0x7A)"
_address = partial(whole_number, low=0x08, high=0x77, advice=_USUAL_ADDRESSES)

READERS: Mapping[str, Mapping[str, Callable[[object], object]]] = {
    "pins": {
        "roll": _pin,
        "give": _pin,
        "push": _pin,
        "rows": partial(_pin_list, 4),
        "columns": partial(_pin_list, 3),
        "buzzer": _buzzer,
        "chip": _device_number,
    },
    "display": {"controller": partial(_name, CONTROLLERS), "bus": _device_number, "address": _address},
    "printer": {
        "port": _port,
        "baud": _baud,
        "profile": partial(_name, PROFILES),
        "line_seconds": _line_seconds,
    },
}


class SettingsStore:
    """Reads the settings file, and remembers its last good values and what the self-test found.

    While the file has a mistake, the last good file supplies whatever this one does not. Settings are named
    as in "printer.baud". Without a `data` folder nothing is remembered.
    """

    def __init__(self, file: Path | None = None, data: Path | None = None) -> None:
        self._memory = None
        kept = {}
        if data:
            self._memory = FilePair(data / "settings.json")
            kept = self._memory.load() or {}
        self._found: Given = kept.get("found", {})
        self.in_file: Given = {}
        self.complaints: list[Complaint] = []
        if file:
            self._read(file, kept.get("last good", {}))

    @contextmanager
    def _complaining(self, where: str = "") -> Iterator[None]:
        """Turn a mistake in the block into a complaint, and carry on after the block."""
        try:
            yield
        except UserError as error:
            words = f"{where}{error.sentence} The last good settings stand in."
            self.complaints.append(("Bad settings", words))
            del self.complaints[_MOST_COMPLAINTS:]

    def _read(self, file: Path, last_good: Given) -> None:
        with self._complaining():
            document = toml_file.parse(toml_file.read_text(file))
            for name, table in folded(document, "outside any table").items():
                with self._complaining():
                    refuse_unknown(name, READERS, "outside any table")
                    self._read_section(name, table)
        given = last_good | self.in_file if self.complaints else self.in_file
        # Pins go together, so the last good ones stay unless the new ones are all apart.
        self.in_file = {key: value for key, value in given.items() if not key.startswith("pins.")}
        self.in_file |= {key: value for key, value in last_good.items() if key.startswith("pins.")}
        with self._complaining():
            refuse_shared_pins(given)
            self.in_file = given

    def _read_section(self, name: str, table: object) -> None:
        """Keep each good value under one heading, such as [printer], and complain of the others."""
        readers = READERS[name]
        for key, value in folded(table, f"[{name}]").items():
            with self._complaining(f"[{name}] {key}: " if key in readers else f"[{name}]: "):
                refuse_unknown(key, readers, "")
                readers[key](value)
                self.in_file[f"{name}.{key}"] = value

    @property
    def settings(self) -> Settings:
        return settings_from(self._found | self.in_file)

    def keep(self, findings: Mapping[str, object]) -> Settings:
        """Remember what the self-test found, and the file's good values. None forgets. Raises OSError."""
        self._found = {key: each for key, each in {**self._found, **findings}.items() if each is not None}
        if self._memory:
            self._memory.save({"found": self._found, "last good": self.in_file})
        return self.settings
