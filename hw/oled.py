"""A 128x64 OLED on I2C, driven through luma and sent only what has changed.

A frame is 1024 bytes: `frame[band * 128 + x]` is eight pixels of column x, with the lowest bit on top.
A band is eight rows of pixels, which the controllers' data sheets call a page.

A panel that loses power for a moment comes back dark, and no write fails to say so. So once a burst of
changes has ended, the set-up and the frame are sent again. The panel is neither switched off nor
cleared for that, so a healthy one shows nothing of it.
"""

from collections.abc import Callable
from contextlib import suppress
from enum import Enum, auto
from typing import Protocol

from luma.core.error import DevicePermissionError, Error

from hw.oled_windows import BANDS, boxes
from hw.oled_windows import WIDTH as WIDTH

HEIGHT = BANDS * 8
BLANK = bytes(WIDTH * BANDS)
# luma.oled's set-up commands for each controller, and its contrast. A test holds them to luma's. Its own
# devices would blank the glass each time, and would load Pillow, which is slow.
_SSD130X = bytes.fromhex("d580 a83f d300 40 8d14 2000 a1 c8 da12 d9f1 db40 a4 a6")
_SH1106 = bytes.fromhex("2010 b0 c8 00 10 40 a1 a6 a83f a4 d300 d5f0 d922 da12 db20 8d14")
SET_UPS = {"ssd1306": _SSD130X, "sh1106": _SH1106, "ssd1309": _SSD130X}
FULL_CONTRAST = {"ssd1306": 0xCF, "sh1106": 0x7F, "ssd1309": 0xCF}
CONTROLLERS = tuple(SET_UPS)

REFRESH_SECONDS = 2.0  # A bus that has failed is also tried this often.
DIM_CONTRAST = 4
SH1106_MARGIN = 2  # An SH1106's memory is 132 columns wide, with the glass in the middle.

LOW_COLUMN, HIGH_COLUMN, COLUMN_RANGE, BAND_RANGE, BAND = 0x00, 0x10, 0x21, 0x22, 0xB0
CONTRAST, DISPLAY_OFF, DISPLAY_ON, NO_OPERATION = 0x81, 0xAE, 0xAF, 0xE3


class Light(Enum):
    FULL = auto()
    DIM = auto()
    OFF = auto()


class Link(Protocol):
    """The bus to the display, which luma calls a serial interface."""

    def command(self, *codes: int) -> None: ...
    def data(self, data: bytes) -> None: ...
    def cleanup(self) -> None: ...


class Oled:
    """The display's driver, for one thread only.

    A bus fault never raises: it sets `fault`, and `step` retries.
    `show` and `light` change the time of the next step, so call `step` after them to learn it.
    """

    def __init__(self, connect: Callable[[], Link], controller: str) -> None:
        self.fault: str | None = None
        self._connect = connect
        self._controller = controller
        self._link: Link | None = None
        self._frame = BLANK
        self._light = Light.FULL
        self._due: float | None = 0.0
        self.step(0.0)

    def show(self, frame: bytes, now: float) -> None:
        old, self._frame = self._frame, bytes(frame)
        if frame != old and self._link and self._light is not Light.OFF:
            self._attempt(lambda link: self._send_frame(link, old), now)

    def light(self, level: Light, now: float) -> None:
        old, self._light = self._light, level
        if level is old or not self._link:
            return
        # Frames are not sent while the display is off, so it may be out of date when it is lit again.
        self._attempt(self._send_everything if old is Light.OFF else self._send_light, now)

    def drive_as(self, controller: str, now: float) -> None:
        """Start again with another controller's commands, to find out which the panel has."""
        self._controller = controller
        self._attempt(self._send_everything, now)

    def step(self, now: float) -> float | None:
        """Send the set-up and the frame again if that is due, and return when it next will be."""
        if self._due is not None and now >= self._due:
            self._attempt(self._send_everything, now)
            if not self.fault:
                self._due = None
        return self._due

    def close(self) -> None:
        self.light(Light.OFF, 0.0)
        self._due = None
        self._disconnect()

    def _attempt(self, send: Callable[[Link], None], now: float) -> None:
        """Call `send` on an open link, note any fault, and set the time of the next refresh or retry."""
        try:
            self._link = self._link or self._connect()
            send(self._link)
        except (OSError, Error) as error:  # luma wraps some faults, and lets others through.
            self.fault = _explain(error, connected=self._link is not None)
            self._disconnect()
        else:
            self.fault = None
        self._due = now + REFRESH_SECONDS if self.fault or self._light is not Light.OFF else None

    def _disconnect(self) -> None:
        if self._link:
            with suppress(OSError):
                self._link.cleanup()
            self._link = None

    def _send_everything(self, link: Link) -> None:
        # A command that a fault cut short may still be waiting for up to two arguments.
        link.command(NO_OPERATION, NO_OPERATION, *SET_UPS[self._controller])
        self._send_frame(link, bytes(~byte & 0xFF for byte in self._frame))  # Any pixel may be wrong.
        self._send_light(link)

    def _send_frame(self, link: Link, old: bytes) -> None:
        """Send the parts of the frame that differ from the `old` one."""
        band_at_a_time = self._controller == "sh1106"
        last_bands = None
        for window in boxes(old, self._frame, tall=not band_at_a_time):
            left, right, top, bottom = window
            if band_at_a_time:
                high, low = divmod(left + SH1106_MARGIN, 16)
                link.command(BAND | top, LOW_COLUMN | low, HIGH_COLUMN | high)
            else:
                # A window that has been filled is back at its top band, so the same bands need no command.
                aim = () if last_bands == (top, bottom) else (BAND_RANGE, top, bottom - 1)
                link.command(COLUMN_RANGE, left, right - 1, *aim)
                last_bands = top, bottom
            link.data(window.pixels(self._frame))

    def _send_light(self, link: Link) -> None:
        if self._light is Light.OFF:
            link.command(DISPLAY_OFF)
        else:
            contrast = DIM_CONTRAST if self._light is Light.DIM else FULL_CONTRAST[self._controller]
            link.command(CONTRAST, contrast, DISPLAY_ON)


def _explain(error: Exception, *, connected: bool) -> str:
    if connected:
        remedy = "Check its four wires, and address under [display] in the settings"
        return f"The display does not answer ({error}). {remedy}."
    if isinstance(error, DevicePermissionError):
        remedy = "Add this user to the i2c group"
    else:
        remedy = "Switch I2C on with raspi-config, and check bus under [display] in the settings"
    return f"The display's bus does not open ({error}). {remedy}."
