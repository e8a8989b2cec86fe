"""`rollbox export`: the record as JSON lines, CSV or text, or as the campaign's HTML document."""

import csv
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from importlib.resources import files
from io import StringIO
from tempfile import TemporaryFile
from typing import IO

from firmware_py.config.names import visible
from firmware_py.dice import scheme
from firmware_py.export.html_document import Document
from firmware_py.export.span import Span, choose, lines_of
from firmware_py.record.entry import Entry
from firmware_py.record.reader import Reader, RecordError

_COLUMNS = ("n", "evening", "slip", "play", "kind", "text", "sides", "faces", "source", "key", "cut", "hash")
_BYTE_ORDER_MARK = "\ufeff"  # Without it, Excel garbles accents.
# Where the decimal mark is a comma, Excel also starts a new cell at each semicolon.
_FORMULA = re.compile(r"""(^|;)(?=[ "]*[-=+@\uff1d\uff0b\uff0d\uff20])""")


def _csv(span: Span) -> Iterator[bytes]:
    """An entry to a row, in cells that a spreadsheet will leave as they are."""
    yield (_BYTE_ORDER_MARK + _csv_row(_COLUMNS)).encode()
    for exported in span.read():
        cells = _cells(exported.entry)
        yield _csv_row(cells.get(column, "") for column in _COLUMNS).encode()


def _csv_row(cells: Iterable[object]) -> str:
    line = StringIO()
    csv.writer(line).writerow(_FORMULA.sub(r"\1'", visible(str(cell))) for cell in cells)
    return line.getvalue()


def _cells(entry: Entry) -> dict[str, object]:
    """An entry's cells, by column.

    Faces, keys and cuts are spelt so that they cannot be taken for a date, or a number to round.
    """
    text = " | ".join(" ".join(visible(text).split()) for _, text in lines_of(entry))
    cells = {**entry, "text": f"'{text}" if text[:1].isdigit() else text}
    if entry["kind"] == "throw":
        cells["source"] = entry.get("typed", "box")
    if "key" in entry:
        cells["key"] = "key " + scheme.key_line(entry["position"], bytes.fromhex(entry["key"]))
    cut = entry["data"]["cut"] if entry["kind"] == "cut" else entry.get("cut")
    if cut:
        cells["cut"] = f"cut {cut}"
    return cells


def _jsonl(span: Span) -> Iterator[bytes]:
    return (each.jsonl(gm=span.gm) for each in span.read())


def _text(span: Span) -> Iterator[bytes]:
    for exported in span.read():
        entry = exported.entry
        if entry["n"] == entry["slip"] and entry["n"] > span.first:
            yield b"\n"  # A blank line parts each slip from the one before.
        yield "".join(f"{visible(text)}\n" for _, text in lines_of(entry)).encode()


def _html(span: Span) -> Iterator[bytes]:
    with TemporaryFile() as scratch:
        document = Document(span, scratch)
        # The document's sheets depend on all that came before the span.
        for exported in span._replace(first=1).read():
            document.add(exported.entry)
        yield from document.pieces()


_FORMATS = {"jsonl": _jsonl, "csv": _csv, "text": _text, "html": _html}


@contextmanager
def _malformed_entries_explained() -> Iterator[None]:
    try:
        yield
    except (AttributeError, LookupError, RecursionError, TypeError, ValueError) as error:
        raise RecordError("An entry is not as the box wrote it. Run rollbox verify to find it") from error


def pieces(reader: Reader, format: str, evening: str | None = None, *, gm: bool = False) -> Iterator[bytes]:
    """An export in small pieces. `evening` is a number as typed, "last", or None for the whole record.

    It is the players' copy unless it is for the `gm`.
    """
    write = _FORMATS[format]
    with _malformed_entries_explained():
        yield from write(choose(reader, evening)._replace(gm=gm))


def write_together(
    reader: Reader, last: int, *, gms: IO[bytes], players: IO[bytes], html: IO[bytes], scratch: IO[bytes]
) -> None:
    """Write both copies of the record and the players' document, in one reading up to entry `last`."""
    span = Span(reader, 1, last)
    with _malformed_entries_explained():
        document = Document(span, scratch)
        for exported in span.read():
            gms.write(exported.jsonl(gm=True))
            players.write(exported.jsonl(gm=False))
            document.add(exported.entry)
        html.writelines(document.pieces())


def checker() -> bytes:
    """The bytes of docs/check.html. In a checkout the file here is a link to it, and in a wheel a copy."""
    return files("firmware_py.export").joinpath("check.html").read_bytes()
