"""Editing the firmware's config.txt.

Our settings are one marked block at the end, where they override earlier values. It covers every
model, so the card can move to another Pi. Lines that work against it are commented out with a mark.
"""

import re

from rollbox_install.machine import InstallError

BEGIN = "# rollbox: begin. The installer rewrites this block, so put your own lines outside it."
END = "# rollbox: end"
OFF = "#rollbox-off# "

# Bluetooth has the good UART on these models. The Pi 5 has one to spare.
_TAKE_UART = ["enable_uart=1", "dtoverlay=disable-bt"]
_BLOCK = [
    BEGIN,
    *["[all]", "dtparam=i2c_arm=on", "dtparam=i2c_arm_baudrate=400000"],
    *["[pi02]", *_TAKE_UART],
    *["[pi3]", *_TAKE_UART],
    *["[pi4]", *_TAKE_UART],
    *["[pi5]", "dtparam=uart0=on"],
    "[all]",
    END,
]

_CONTRADICTS = re.compile(
    r"""enable_uart\s*=\s*0
      | uart_2ndstage\s*=\s*1
      | dtparam\s*=\s*(i2c|i2c1|i2c_arm|uart0)=(off|no|false|0)
      | dtparam\s*=\s*(i2c|i2c1|i2c_arm)_baudrate=(?!400000\b)\d+
      | dtparam\s*=\s*uart0_console(=(on|yes|true|1))?
      | dtoverlay\s*=\s*((pi3-)?miniuart-bt|uart1)([,:].*)?""",
    re.VERBOSE,
)


def installed(text: str) -> str:
    """The text with our block at its end, and with the lines that contradict it commented out."""
    newline = "\r\n" if "\r\n" in text else "\n"
    lines = undone(text).split("\n")
    text = "\n".join(OFF + line if _CONTRADICTS.fullmatch(_setting(line)) else line for line in lines)
    if lines[-1]:  # The last line had no end.
        text += newline
    return text + newline.join(_BLOCK) + newline


def undone(text: str) -> str:
    """The text without our changes, but with any that its owner has made since."""
    before, begin, rest = text.replace(OFF, "").partition(BEGIN)
    _, end, after = rest.partition(END)
    if END in before + after or BEGIN in rest or (begin and not end):
        raise InstallError("The rollbox block in config.txt is damaged. Delete all of it and try again")
    line_end, _, after = after.partition("\n")
    filters = [setting for setting in map(_setting, before.split("\n")) if setting.startswith("[")]
    has_settings_after = any(map(_setting, after.split("\n")))
    if has_settings_after and filters and filters[-1] != "[all]":
        # Lines added below the block were for every model, and must stay so.
        before += f"[all]{line_end}\n"
    return before + after


def _setting(line: str) -> str:
    return line.partition("#")[0].strip()
