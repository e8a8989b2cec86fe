"""The hardware settings: a TOML file in which every key is optional."""

from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from firmware_py.config.toml_file import fields, parse, read_text, shown, suggestion, whole_number
from firmware_py.errors import UserError
from hw.gpio import Pins
from hw.oled import CONTROLLERS
from hw.printer_profiles import PROFILES

BAUDS = (1200, 2400, 4800, 9600, 19200, 38400, 57600, 115200, 230400, 460800)
MAX_LINE_SECONDS = 5
RESERVED_PINS = {
    0: "an add-on board's ID chip",
    1: "an add-on board's ID chip",
    2: "the display (I2C)",
    3: "the display (I2C)",
    14: "the printer (UART)",
    15: "the printer (UART)",
}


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


def load_settings(path: Path) -> Settings:
    try:
        tables = fields(parse(read_text(path)), _READERS, "outside any table")
        values = {name: _read_table(name, tables.get(name, {})) for name in _READERS}
        pins = Pins(**values["pins"])
        _refuse_shared_pins(pins, given=values["pins"])
    except UserError as error:
        raise UserError(f"{path}: {error}") from error
    return Settings(pins, DisplaySettings(**values["display"]), PrinterSettings(**values["printer"]))


def _read_table(name: str, table: object) -> dict[str, Any]:
    readers = _READERS[name]
    given = fields(table, readers, f"[{name}]")
    return {key: readers[key](value, f"[{name}] {key}") for key, value in given.items()}


def _refuse_shared_pins(pins: Pins, given: Collection[str]) -> None:
    users: dict[int, str] = {}
    for key in ("roll", "give", "push", "rows", "columns", "buzzer"):
        value = getattr(pins, key)
        user = key if key in given else f"{key} (by default)"
        for number in value if isinstance(value, tuple) else (value,):
            if number in users:
                raise UserError(f"[pins]: GPIO {number} is used twice, for {users[number]} and for {user}")
            users[number] = user


def _word(value: object) -> str:
    return str(value).strip().lower()


def _pin(value: object, where: str) -> int:
    try:
        number = whole_number(value, 0, 27, where)
    except UserError as error:
        raise UserError(f"{error}. Give the GPIO (BCM) number, not the place on the header") from error
    if number in RESERVED_PINS:
        raise UserError(f"{where}: GPIO {number} is reserved for {RESERVED_PINS[number]}")
    return number


def _pin_list(count: int, value: object, where: str) -> tuple[int, ...]:
    if not isinstance(value, list) or len(value) != count:
        raise UserError(f"{where}: expected {count} pins in square brackets, but found {shown(value)}")
    return tuple(_pin(item, where) for item in value)


def _buzzer(value: object, where: str) -> int | None:
    if _word(value) == "none":
        return None
    try:
        return _pin(value, where)
    except UserError as error:
        raise UserError(f'{error}. For no buzzer, write "none"') from error


def _device_number(value: object, where: str) -> int:
    return whole_number(value, 0, 255, where)


def _address(value: object, where: str) -> int:
    try:
        return whole_number(value, 0x08, 0x77, where)
    except UserError as error:
        raise UserError(f"{error}. Most displays are at 0x3C (often marked 0x78) or 0x3D (0x7A)") from error


def _name(known: Collection[str], value: object, where: str) -> str:
    name = _word(value)
    if name not in known:
        raise UserError(f"{where}: unknown name {shown(value)}. {suggestion(name, known)}")
    return name


def _port(value: object, where: str) -> str:
    port = str(value).strip()
    if not port.startswith("/") or not port.isprintable():
        raise UserError(f'{where}: {shown(value)} is not the path of a device, such as "/dev/ttyAMA0"')
    return port


def _baud(value: object, where: str) -> int:
    with suppress(UserError):
        if (baud := whole_number(value, min(BAUDS), max(BAUDS), where)) in BAUDS:
            return baud
    raise UserError(f"{where}: {shown(value)} is not a baud rate. Use one of: {', '.join(map(str, BAUDS))}")


def _line_seconds(value: object, where: str) -> float:
    with suppress(ValueError):
        if 0 <= (seconds := float(str(value))) <= MAX_LINE_SECONDS:
            return seconds
    raise UserError(f"{where}: {shown(value)} is not a time from 0 to {MAX_LINE_SECONDS} seconds, like 0.25")


_READERS: Mapping[str, Mapping[str, Callable[[object, str], object]]] = {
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
