"""Which entries to export, and their lines as they are shown away from the printer."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field

from firmware_py.config.names import visible
from firmware_py.errors import UserError
from firmware_py.record.entry import Entry
from firmware_py.record.reader import Reader
from hw.printed_line import PrintedLine, Style
from rules.reading import quoted


@dataclass(frozen=True)
class Span:
    """A run of entries, which is the same each time it is read, though the box may be adding more."""

    reader: Reader
    first: int
    last: int
    gm: bool = False  # It is for the GM, so nothing is kept back.
    withheld: Mapping[int, list[list[str]]] = field(default_factory=dict)  # These entries show other lines.
    on_read: Callable[[], None] = lambda: None

    def __iter__(self) -> Iterator[Entry]:
        for entry in self.reader.entries(self.first, self.last):
            self.on_read()
            yield entry | {"lines": self.withheld[entry["n"]]} if entry["n"] in self.withheld else entry


def choose(reader: Reader, evening: str | None) -> Span:
    count = reader.count()
    if evening is None:
        return Span(reader, 1, count)

    def evening_of(n: int) -> int:
        return int(next(reader.entries(n, n))["evening"])

    def span_of(number: int) -> Span:
        start, stop = (
            bisect_left(range(count + 1), each, lo=1, key=evening_of) for each in (number, number + 1)
        )
        return Span(reader, start, stop - 1)

    evenings = evening_of(count) if count else 0
    if evening.lower() == "last":
        # Switching the box on opens an evening, and that is not the one that anyone means.
        for span in map(span_of, range(evenings, 0, -1)):
            if any(entry["kind"] == "throw" for entry in span):
                return span
        raise UserError("--evening last: nothing has been rolled yet")
    if evening.isdecimal() and len(evening) < 20 and 1 <= int(evening) <= evenings:
        return span_of(int(evening))
    advice = f'Give a number from 1 to {evenings}, or "last"' if evenings else "The record is empty"
    raise UserError(f"--evening: there is no evening {quoted(evening)}. {advice}")


def lines_of(entry: Entry) -> list[PrintedLine]:
    """A reprint names what it copied, so that no roll appears twice."""
    lines = [PrintedLine(Style(style), visible(text)) for style, text in entry["lines"]]
    if entry["kind"] == "reprint":
        first, last = entry["data"]["first"], entry["data"]["last"]
        lines.append(PrintedLine(Style.PLAIN, f"(copy of #{first:04d} to #{last:04d})"))
    return lines
