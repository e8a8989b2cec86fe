"""The hardware settings: a TOML file in which every key is optional."""

from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from firmware_py.config.toml_file import (
    folded,
    parse,
    read_text,
    refuse_unknown,
    shown,
    suggestion,
    whole_number,
)
from firmware_py.errors import UserError
from hw.gpio import Pins
from hw.oled import CONTROLLERS
from hw.printer_profiles import PROFILES

BAUDS = (1200, 2400, 4800, 9600, 19200, 38400, 57600, 115200, 230400, 460800)
MAX_LINE_SECONDS = 5
MAX_MISTAKES = 3  # Each one that is told takes a slip.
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


Given = dict[str, Any]  # These are values as a file gave them, under keys such as "printer.baud".


def read_settings(path: Path, last_good: Given) -> tuple[Given, list[str]]:
    """The file's good values, and its mistakes. If it has any, `last_good` supplies what it does not."""
    given: Given = {}
    mistakes = []

    @contextmanager
    def noted() -> Iterator[None]:
        try:
            yield
        except UserError as error:
            mistakes.append(error.sentence)

    with noted():
        for name, table in folded(parse(read_text(path)), "outside any table").items():
            with noted():
                refuse_unknown(name, _READERS, "outside any table")
                for key, value in folded(table, f"[{name}]").items():
                    with noted():
                        refuse_unknown(key, _READERS[name], f"[{name}]")
                        _READERS[name][key](value, f"[{name}] {key}")
                        given[f"{name}.{key}"] = value
    given = last_good | given if mistakes else given
    try:
        _refuse_shared_pins(settings_from(given).pins, given)
    except UserError as error:
        mistakes.append(error.sentence)
        given = {key: value for key, value in given.items() if not key.startswith("pins.")}
        given |= {key: value for key, value in last_good.items() if key.startswith("pins.")}
    return given, [f"{words} The last good settings stand in." for words in mistakes[:MAX_MISTAKES]]


def settings_from(given: Given) -> Settings:
    values: dict[str, dict[str, Any]] = {name: {} for name in _READERS}
    for dotted, value in given.items():
        name, _, key = dotted.partition(".")
        with suppress(KeyError, UserError):  # Another release may have remembered it.
            values[name][key] = _READERS[name][key](value, dotted)
    return Settings(
        Pins(**values["pins"]), DisplaySettings(**values["display"]), PrinterSettings(**values["printer"])
    )


def _refuse_shared_pins(pins: Pins, given: Collection[str]) -> None:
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
