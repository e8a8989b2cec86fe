"""What the screen says before the box runs: each of card/signs, drawn now as a script of I2C writes.

The settings cannot be read that early, so the writes are those that all three controllers take alike.
"""

import shutil
from pathlib import Path

from firmware_py.screen.font import BOLD, PLAIN, STRIDE, text
from rollbox_card import FILES
from rollbox_card.host import BuildError

# An SH1106 has 132 columns, with the glass in the middle. The others have 128, and wrap round to the first.
_COLUMNS, _MARGIN, _BANDS = 132, 4, 8
_COMMANDS, _PIXELS = b"\x00", b"\x40"
# Two commands that do nothing end any that a crash cut short, and the third switches off.
_OFF = bytes.fromhex("e3 e3 ae")
# The box leaves a small window set, which an SSD1306 may keep to even when it is sent a band at a time. An
# SH1106 has no window, and takes these arguments for a column and a start line, so both are set again later.
_WHOLE_WINDOW = bytes.fromhex("2000 21007f 220007")
# This sets the clock, 64 rows, the start line, the charge pump, a band at a time and the right way up.
_SET_UP = bytes.fromhex("d580 a83f d300 40 8d14 2002 a1 c8 da12 d9f1 db40 a4 a6 817f")
_FIRST_BAND, _FIRST_COLUMN, _SWITCH_ON = 0xB0, b"\x00\x10", b"\xaf"


def write(folder: Path) -> None:
    """Copy the signs to a folder, each with the script that draws it."""
    shutil.copytree(FILES / "signs", folder)
    for sign in list(folder.iterdir()):
        columns = _draw(sign.read_text().splitlines())
        messages = [_COMMANDS + _OFF + _WHOLE_WINDOW + _SET_UP]
        for band in range(_BANDS):
            messages += [_COMMANDS + bytes([_FIRST_BAND + band]) + _FIRST_COLUMN]
            messages += [_PIXELS + columns[band::_BANDS]]
        messages += [_COMMANDS + _SWITCH_ON]
        lines = (f"i2ctransfer -y 1 w{len(each)}@$address {' '.join(map(str, each))}\n" for each in messages)
        sign.with_suffix(".sh").write_text("".join(lines))


def _draw(lines: list[str]) -> bytes:
    """The pixels of a sign, column after column. The first line is a title, and all are centred."""
    bits = 0
    top = (STRIDE - PLAIN.pitch * len(lines)) // 2
    for index, words in enumerate(lines):
        is_title = index == 0
        line = text(BOLD if is_title else PLAIN, words)
        if line.width > _COLUMNS - 2 * _MARGIN:
            raise BuildError(f"This line of a sign is too wide for the screen: {words}")
        y = top + index * PLAIN.pitch + (-2 if is_title else 2)
        bits |= line.at((_COLUMNS - line.width) // 2, y)
    return bits.to_bytes(_COLUMNS * _BANDS, "little")
