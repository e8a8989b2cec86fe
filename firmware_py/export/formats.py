"""`rollbox export`: the record as JSON lines, CSV or text, or as the campaign's page."""

import csv
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from importlib.resources import files
from io import StringIO
from itertools import count

from firmware_py.config.names import visible
from firmware_py.dice import scheme
from firmware_py.export.html_document import html_document
from firmware_py.export.span import Span, choose, lines_of
from firmware_py.long_work import heartbeat
from firmware_py.old_formats import players_copy, without_secrets
from firmware_py.record.entry import Entry, canonical
from firmware_py.record.reader import Reader, RecordError

_COLUMNS = ("n", "evening", "slip", "play", "kind", "text", "sides", "faces", "source", "key", "cut", "hash")
_BYTE_ORDER_MARK = "\ufeff"  # Without it, Excel garbles accents.
# Where the decimal mark is a comma, Excel also starts a new cell at each semicolon.
_FORMULA = re.compile(r"""(^|;)(?=[ "]*[-=+@\uff1d\uff0b\uff0d\uff20])""")


def _csv(span: Span) -> Iterator[str]:
    """An entry to a row, in cells that a spreadsheet will leave as they are."""
    yield _BYTE_ORDER_MARK + _csv_row(_COLUMNS)
    for entry in span:
        cells = _cells(entry)
        yield _csv_row(cells.get(column, "") for column in _COLUMNS)


def _csv_row(cells: Iterable[object]) -> str:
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


def _jsonl(span: Span) -> Iterator[str]:
    for entry in replace(span, withheld={}):
        yield canonical(entry if span.gm else players_copy(entry, span.withheld.get(entry["n"]))) + "\n"


def _text(span: Span) -> Iterator[str]:
    for entry in span:
        yield "\n" if span.first < entry["n"] == entry["slip"] else ""
        yield "".join(f"{line.text}\n" for line in lines_of(entry) if line.text)


_FORMATS = {"jsonl": _jsonl, "csv": _csv, "text": _text, "html": html_document}


def pieces(
    reader: Reader, format: str, evening: str | None = None, *, gm: bool = False, last: int = 0
) -> Iterator[bytes]:
    """An export in small pieces. `evening` is a number as typed, "last", or None for the whole record.

    It is the players' copy unless it is for the `gm`. It stops at entry `last`, if that is given.
    """
    write = _FORMATS[format]
    try:
        span, read = Span(reader, 1, last) if last else choose(reader, evening), count(1)
        if not gm:
            span = replace(span, withheld=without_secrets(reader.entries(1, span.last)))
        # The document's figures depend on all that came before.
        to_read = span.last - span.first + 1 + (span.last if write is html_document else 0)
        for piece in write(replace(span, gm=gm, on_read=lambda: heartbeat(next(read) / to_read))):
            yield piece.encode()
    except (AttributeError, LookupError, RecursionError, TypeError, ValueError) as error:
        raise RecordError("An entry is not as the box wrote it. Run rollbox verify to find it") from error


def checker() -> bytes:
    """docs/check.html. In a checkout the file here is a link to it, and in a wheel a copy."""
    return files("firmware_py.export").joinpath("check.html").read_bytes()
