"""`rollbox export`."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from importlib.resources import files
from itertools import count

from firmware_py.export.html_document import html_document
from firmware_py.export.paper import lines_of
from firmware_py.export.span import Span, choose
from firmware_py.export.spreadsheet import spreadsheet
from firmware_py.long_work import heartbeat
from firmware_py.old_formats import without_secrets
from firmware_py.record.entry import canonical, public
from firmware_py.record.reader import Reader, RecordError


def _jsonl(entries: Span) -> Iterator[str]:
    return (canonical(entry if entries.gm else public(entry)) + "\n" for entry in entries)


def _text(entries: Span) -> Iterator[str]:
    for entry in entries:
        yield "\n" if entries.first < entry["n"] == entry["slip"] else ""
        yield "".join(f"{line.text}\n" for line in lines_of(entry) if line.text)


_Writer = Callable[[Span], Iterator[str]]
_FORMATS: dict[str, _Writer] = {"jsonl": _jsonl, "csv": spreadsheet, "text": _text, "html": html_document}


def pieces(
    reader: Reader, format: str, evening: str | None = None, *, gm: bool = False, last: int = 0
) -> Iterator[bytes]:
    """An export in small pieces. `evening` is a number as typed, "last", or None for the whole record.

    It is the players' copy unless it is for the `gm`. It stops at entry `last`, if that is given.
    """
    write = _FORMATS[format]
    try:
        span, read = Span(reader, 1, last) if last else choose(reader, evening), count(1)
        if not gm and write is not _jsonl:  # An entry that had its secrets taken out would not verify.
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
