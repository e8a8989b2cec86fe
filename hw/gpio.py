"""The pin plan, and access to a Raspberry Pi's pins through gpiozero and lgpio."""

from __future__ import annotations

import os
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from hw.errors import DeviceError

if TYPE_CHECKING:
    from gpiozero import Factory, Pin

DEVICES = Path("/dev")
MODEL = Path("/proc/device-tree/model")
_PI_3B = 0xA02082
_LET_GO_TRIES, _LET_GO_SECONDS = 500, 0.01


@dataclass(frozen=True)
class Pins:
    """The pins, by their BCM numbers. Rows run from the top and columns from the left.

    If `chip` is None, the header's GPIO chip is found by its label.
    """

    roll: int = 17
    give: int = 27
    push: int = 22
    rows: tuple[int, ...] = (5, 6, 13, 19)
    columns: tuple[int, ...] = (16, 20, 21)
    buzzer: int | None = 12
    chip: int | None = None


def take(factory: Factory, number: int, use: str) -> Pin:
    """Claim a pin for this `use`, or raise DeviceError. Closing the factory gives it back as an input."""
    try:
        return factory.pin(number)
    except Exception as error:  # lgpio's own error class cannot be imported away from a Pi.
        raise DeviceError(
            f"GPIO {number} is not free for {use} ({error}). Stop the program that holds it, such as "
            "the rollbox service, or choose another pin under [pins] in the settings."
        ) from error


def _stop_watching(pin: Pin) -> None:
    """Remove a pin's callback, which closing an lgpio pin would leave in place.

    lgpio gives its watching thread only 2 ms to let go of the line, and then fails with "GPIO busy". So this
    tries again, and lets only the last failure through.
    """
    for _ in range(_LET_GO_TRIES):
        with suppress(Exception):  # lgpio's own error class cannot be imported away from a Pi.
            pin.when_changed = None
            return
        time.sleep(_LET_GO_SECONDS)
    pin.when_changed = None


def open_factory(chip: int | None) -> Factory:
    """Open the header's pins through lgpio. Left to itself, gpiozero would try back ends that lose edges."""
    revision = require_pi()
    _require_lgpio()
    import lgpio
    from gpiozero.pins.lgpio import LGPIOFactory

    class HeaderFactory(LGPIOFactory):  # type: ignore[misc]
        def _get_revision(self) -> int:
            return revision

        def close(self) -> None:
            for pin in self.pins.values():
                _stop_watching(pin)
            super().close()

    try:
        return HeaderFactory(chip=_header_chip() if chip is None else chip)
    except lgpio.error as error:
        raise DeviceError(_chip_fault(chip)) from error


def _header_chip() -> int | None:
    """The number of the header's chip, found by its label, since the number changes from kernel to kernel."""
    import lgpio

    for number in sorted(_chip_nodes()):
        with suppress(lgpio.error):
            handle = lgpio.gpiochip_open(number)
            try:
                _status, _lines, _name, label = lgpio.gpio_get_chip_info(handle)
            finally:
                lgpio.gpiochip_close(handle)
            if label.startswith("pinctrl-"):
                return number
    return None


def _chip_nodes() -> dict[int, Path]:
    return {int(node.name.removeprefix("gpiochip")): node for node in DEVICES.glob("gpiochip[0-9]*")}


def require_pi() -> int:
    """Return this Pi's revision code, or raise DeviceError on any other computer.

    The Pi's firmware may leave no code, and then that of any model with the same header will do.
    """
    from gpiozero import PinUnknownPi
    from gpiozero.pins.local import get_pi_revision

    try:
        return int(get_pi_revision())
    except (PinUnknownPi, OSError, ValueError) as error:
        if MODEL.exists() and MODEL.read_bytes().startswith(b"Raspberry Pi"):
            return _PI_3B
        raise DeviceError(
            "This computer is not a Raspberry Pi, so it has no pins for the keys. "
            "To play without the hardware, run `rollbox sim`."
        ) from error


def _require_lgpio() -> None:
    try:
        from lgpio import gpiochip_open  # noqa: F401 - The empty wheel has the module, but not this.
    except OSError as error:
        raise DeviceError(
            f"lgpio cannot make its pipe in the working directory, {Path.cwd()}. "
            "Start rollbox from a directory that it may write to."
        ) from error
    except ImportError as error:
        raise DeviceError(
            "The lgpio library is missing or empty. Run the installer again, or `pip uninstall lgpio` and "
            f"use apt's python3-lgpio through --system-site-packages ({error})."
        ) from error


def _chip_fault(chip: int | None) -> str:
    """Say why a chip did not open. lgpio gives the same error whether the chip is absent or forbidden."""
    nodes = _chip_nodes()
    wanted = [node for number, node in sorted(nodes.items()) if chip in (None, number)]
    if wanted and not any(os.access(node, os.R_OK | os.W_OK) for node in wanted):
        return f"No permission to open {wanted[0]}. Add this user to the gpio group, and log in again."
    name = "the usual GPIO chip" if chip is None else f"GPIO chip {chip}"
    present = ", ".join(map(str, sorted(nodes))) or "none"
    return (
        f"Cannot open {name}. The chips here are: {present}. Set chip under [pins] in the "
        "settings to the one that `gpiodetect` labels pinctrl."
    )
