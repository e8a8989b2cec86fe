"""The record as CSV, an entry to a row, in cells that a spreadsheet will leave as they are."""

import csv
import re
from collections.abc import Iterable, Iterator
from io import StringIO

from firmware_py.dice import scheme
from firmware_py.export.paper import lines_of, visible
from firmware_py.record.entry import Entry

_COLUMNS = ("n", "evening", "slip", "play", "kind", "text", "sides", "faces", "source", "key", "cut", "hash")
_BYTE_ORDER_MARK = "\ufeff"  # Without it, Excel garbles accents.
# Where the decimal mark is a comma, Excel also starts a new cell at each semicolon.
_FORMULA = re.compile(r"""(^|;)(?=[ "]*[-=+@\uff1d\uff0b\uff0d\uff20])""")


def spreadsheet(entries: Iterable[Entry]) -> Iterator[str]:
    yield _BYTE_ORDER_MARK + _line(_COLUMNS)
    for entry in entries:
        cells = _cells(entry)
        yield _line(cells.get(column, "") for column in _COLUMNS)


def _line(cells: Iterable[object]) -> str:
    line = StringIO()
    csv.writer(line).writerow(_FORMULA.sub(r"\1'", visible(str(cell))) for cell in cells)
    return line.getvalue()


def _cells(entry: Entry) -> dict[str, object]:
    """Faces, keys and cuts are spelt so that they cannot be taken for a date, or a number to round."""
    text = " | ".join(" ".join(line.text.split()) for line in lines_of(entry) if line.text)
    cells = {**entry, "text": f"'{text}" if text[:1].isdigit() else text}
    if entry["kind"] == "throw":
        cells["source"] = entry.get("typed", "box")
    if "key" in entry:
        cells["key"] = "key " + scheme.key_line(entry["position"], bytes.fromhex(entry["key"]))
    if cut := entry["data"]["cut"] if entry["kind"] == "cut" else entry.get("cut"):
        cells["cut"] = f"cut {cut}"
    return cells
