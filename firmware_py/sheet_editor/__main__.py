"""Prints the blank page: `python -m firmware_py.sheet_editor > docs/sheets-gm.html`."""

import sys

from firmware_py.sheet_editor.page import blank_page

sys.stdout.buffer.write(blank_page())
