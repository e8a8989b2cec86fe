"""Play a check on a serial port that never answers, and write the bytes that reached it."""

import os
import sys

from firmware_py.cli import main

far, near = os.openpty()
status = main(["sim", "--keys", "1 7 2 1 5 ROLL PUSH", "--dice", "3,6,2", "--printer", os.ttyname(near)])
# An Epson's ESC v has no argument, so an Epson interpreter reports the 00 that a CSN-A2 needs after it.
sys.stdout.buffer.write(os.read(far, 4096).replace(b"\x1bv\0", b"\x1bv"))
sys.exit(status)
