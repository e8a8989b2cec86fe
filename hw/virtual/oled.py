"""An I2C bus with an OLED controller on it, which turns what luma sends into pixels."""

from __future__ import annotations

import errno
import os
from typing import TYPE_CHECKING

from luma.core.interface.serial import i2c
from smbus2 import i2c_msg

from hw.oled import BLANK, HEIGHT, WIDTH, Link
from hw.oled_windows import BANDS

if TYPE_CHECKING:
    from PIL.Image import Image

PIXELS = 0x40  # This control byte says that pixels follow.

# Each command takes this many arguments. A chip that lacks a command reads its arguments as commands.
_COMMON = dict.fromkeys((0x81, 0xA8, 0xD3, 0xD5, 0xD9, 0xDA, 0xDB), 1)
_WINDOWS = {0x20: 1, 0x21: 2, 0x22: 2}
ARGUMENTS = {
    "ssd1306": _COMMON | _WINDOWS | {0x8D: 1},
    "ssd1309": _COMMON | _WINDOWS | {0xFD: 1},
    "sh1106": _COMMON | {0xAD: 1},
}

_NOISE = bytes(index * 167 % 251 for index in range(132 * BANDS))


class _Chip:
    """A controller as it is at power-on: dark, held to one band, upside down and full of noise."""

    def __init__(self, name: str) -> None:
        self.arguments = ARGUMENTS[name]
        self.margin = 2 if name == "sh1106" else 0
        self.width = WIDTH + 2 * self.margin
        self.memory = bytearray(_NOISE[: self.width * BANDS])
        self.pending: list[int] = []
        self.on = self.columns_upright = self.rows_upright = False
        self.pumped = name != "ssd1306"  # The others have their high voltage from the start.
        self.contrast = 0x7F
        self.windowed = False
        self.column = self.band = 0
        self.left, self.right, self.top, self.bottom = 0, self.width - 1, 0, BANDS - 1

    def take_commands(self, codes: bytes) -> None:
        for code in codes:
            self.pending.append(code)
            if len(self.pending) > self.arguments.get(self.pending[0], 0):
                self._aim(self.pending)
                self._adjust(self.pending)
                self.pending = []

    def _aim(self, command: list[int]) -> None:
        """Obey the command if it says where the next pixels go. Page mode may not take a window."""
        match command:
            case [0x21, left, right] if self.windowed:
                self.column = self.left = left % WIDTH
                self.right = right % WIDTH
            case [0x22, top, bottom] if self.windowed:
                self.band = self.top = top % BANDS
                self.bottom = bottom % BANDS
            case [0x20, mode]:
                self.windowed = mode & 3 == 0
            case [code] if code < 0x10:
                self.column = self.column & 0xF0 | code
            case [code] if code < 0x20:
                self.column = self.column & 0x0F | (code & 0x0F) << 4
            case [code] if 0xB0 <= code < 0xB8:
                self.band = code - 0xB0

    def _adjust(self, command: list[int]) -> None:
        """Obey the command if it says how the memory is shown."""
        match command:
            case [0x81, contrast]:
                self.contrast = contrast
            case [0x8D, pump]:
                self.pumped = bool(pump & 4)
            case [0xA0 | 0xA1 as code]:
                self.columns_upright = code == 0xA1
            case [0xC0 | 0xC8 as code]:
                self.rows_upright = code == 0xC8
            case [0xAE | 0xAF as code]:
                self.on = code == 0xAF

    def take_pixels(self, pixels: bytes) -> None:
        while pixels:
            self.column %= self.width
            # Page mode may keep to the columns of the last window, though the data sheet gives it none.
            room = max(1, self.right + 1 - self.column)
            part, pixels = pixels[:room], pixels[room:]
            start = self.band * self.width + self.column
            self.memory[start : start + len(part)] = part
            self.column += len(part)
            if self.column > self.right:
                self.column = self.left
                if self.windowed:
                    self.band = self.top if self.band >= self.bottom else self.band + 1

    def glass(self) -> bytes:
        """The frame that can be seen. One that is the wrong way round is useless, and is given as noise."""
        if not (self.on and self.pumped):
            return BLANK
        memory = self.memory if self.columns_upright and self.rows_upright else _NOISE
        starts = range(self.margin, len(self.memory), self.width)
        return b"".join([memory[start : start + WIDTH] for start in starts])


class VirtualOled:
    """The bus and its display. Set `fail_commands` or `fail_pixels` to break such transfers halfway."""

    def __init__(self, controller: str = "ssd1309") -> None:
        self._controller = controller
        self._chip = _Chip(controller)
        self.wire_bytes = 0
        self.fail_commands = False
        self.fail_pixels = False

    def connect(self) -> Link:
        link = i2c(bus=self)
        # luma sends whole buffers only on a bus that it opened itself, as it does on the box.
        link._managed, link._i2c_msg_write = True, i2c_msg.write
        return link  # type: ignore[no-any-return]

    def lose_power(self) -> None:
        """The supply dips and returns, with no transfer failing."""
        self._chip = _Chip(self._controller)

    @property
    def frame(self) -> bytes:
        return self._chip.glass()

    @property
    def contrast(self) -> int:
        return self._chip.contrast

    def image(self) -> Image:
        from PIL import Image

        frame = self.frame
        columns = b"".join([frame[x::WIDTH] for x in range(WIDTH)])
        sideways = Image.frombytes("1", (HEIGHT, WIDTH), columns, "raw", "1;R")
        return sideways.transpose(Image.Transpose.TRANSPOSE)

    # The part of smbus2.SMBus that luma uses.

    def write_i2c_block_data(self, address: int, control: int, data: list[int]) -> None:
        self._transfer(control, bytes(data))

    def i2c_rdwr(self, message: i2c_msg) -> None:
        sent = bytes(message)
        self._transfer(sent[0], sent[1:])

    def close(self) -> None:
        pass

    def _transfer(self, control: int, payload: bytes) -> None:
        fails = self.fail_pixels if control == PIXELS else self.fail_commands
        if fails:
            payload = payload[: len(payload) // 2]
        self.wire_bytes += 2 + len(payload)
        if control == PIXELS:
            self._chip.take_pixels(payload)
        else:
            self._chip.take_commands(payload)
        if fails:
            raise OSError(errno.EIO, os.strerror(errno.EIO))
