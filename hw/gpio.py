"""The pin plan, and access to a Raspberry Pi's pins through gpiozero and lgpio."""

from __future__ import annotations

import os
import time
from contextlib import suppress
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from hw.errors import DeviceError

if TYPE_CHECKING:
    from gpiozero import Factory, GPIODevice, Pin

DEVICES = Path("/dev")
MODEL = Path("/proc/device-tree/model")
_PI_3B = 0xA02082
_LET_GO_TRIES, _LET_GO_SECONDS = 500, 0.01
INSTALL_LGPIO = "install python3-lgpio with apt, and make the venv with --system-site-packages"


@dataclass(frozen=True)
class Pins:
    """BCM numbers. Rows run from the top and columns from the left. With no chip, its label finds it."""

    roll: int = 17
    give: int = 27
    push: int = 22
    rows: tuple[int, ...] = (5, 6, 13, 19)
    columns: tuple[int, ...] = (16, 20, 21)
    buzzer: int | None = 12
    chip: int | None = None


class Claims:
    """The pins that one driver holds. Failing to get one gives back the others."""

    def __init__(self, factory: Factory) -> None:
        self._factory = factory
        self._devices: list[GPIODevice] = []

    def take(self, number: int, use: str) -> Pin:
        from gpiozero import GPIODevice

        try:
            device = GPIODevice(number, pin_factory=self._factory)
        except Exception as error:  # lgpio's own error class cannot be imported away from a Pi.
            self.release()
            raise DeviceError(
                f"GPIO {number} is not free for {use} ({error}). Stop the program that holds it, such as "
                "the rollbox service, or choose another pin under [pins] in the settings."
            ) from error
        self._devices.append(device)
        return device.pin

    def release(self) -> None:
        while self._devices:
            device = self._devices.pop()
            _stop_watching(device.pin)
            device.close()


def _stop_watching(pin: Pin) -> None:
    """Closing an lgpio pin would leave its callback in place.

    lgpio gives its watching thread only 2 ms to let go of the line, and then fails with "GPIO busy".
    """
    for _ in range(_LET_GO_TRIES):
        with suppress(Exception):  # lgpio's own error class cannot be imported away from a Pi.
            pin.when_changed = None
            return
        time.sleep(_LET_GO_SECONDS)
    pin.when_changed = None


def open_factory(chip: int | None) -> Factory:
    """Use lgpio or nothing: left to itself, gpiozero falls back to back ends that lose edges."""
    revision = require_pi()
    _require_lgpio()
    import lgpio
    from gpiozero.pins.lgpio import LGPIOFactory

    class HeaderFactory(LGPIOFactory):  # type: ignore[misc]
        def _get_revision(self) -> int:
            return revision

    try:
        return HeaderFactory(chip=_header_chip() if chip is None else chip)
    except lgpio.error as error:
        raise DeviceError(_chip_fault(chip)) from error


def _header_chip() -> int | None:
    """The header's chip changes its number from kernel to kernel, but its label always starts the same."""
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
    """Its revision. The firmware may leave none, and then any model with the same header will do."""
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
    if find_spec("lgpio") is None:
        raise DeviceError(f"The lgpio library is missing: {INSTALL_LGPIO}.")
    folder = Path(os.environ.get("LG_WD", ".")).absolute()
    no_pipe = DeviceError(
        f"lgpio cannot make its pipe in the working directory, {folder}. "
        "Start rollbox from a directory that it may write to."
    )
    # Asked first, because a failing import also writes a complaint of its own to the terminal.
    if not os.access(folder, os.W_OK):
        raise no_pipe
    try:
        import lgpio
    except OSError as error:
        raise no_pipe from error
    except ImportError as error:
        raise DeviceError(f"The lgpio library does not load ({error}): {INSTALL_LGPIO}.") from error
    if not hasattr(lgpio, "gpiochip_open"):
        raise DeviceError(
            f"The installed lgpio is an empty placeholder: run `pip uninstall lgpio`, {INSTALL_LGPIO}."
        )


def _chip_fault(chip: int | None) -> str:
    """lgpio gives one error for a chip that is absent and for one that is forbidden."""
    nodes = _chip_nodes()
    if not nodes:
        return f"There is no GPIO chip in {DEVICES}. Run on Raspberry Pi OS, with its devices in view."
    wanted = [node for number, node in sorted(nodes.items()) if chip in (None, number)]
    if wanted and not any(os.access(node, os.R_OK | os.W_OK) for node in wanted):
        return f"No permission to open {wanted[0]}. Add this user to the gpio group, and log in again."
    return (
        f"Cannot open {'the usual GPIO chip' if chip is None else f'GPIO chip {chip}'}. "
        f"The chips here are: {', '.join(map(str, sorted(nodes)))}. Set chip under [pins] in the "
        "settings to the one that `gpiodetect` labels pinctrl."
    )
