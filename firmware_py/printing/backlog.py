"""What the spool prints, and in what order: a record's entries, copies of them, and notices."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from firmware_py.record.entry import Entry
from firmware_py.record.reader import Damaged, Reader, RecordError
from hw.printed_line import PrintedLine, Style

COPY = PrintedLine(Style.BOLD, "COPY")

Lines = tuple[PrintedLine, ...]


class Place(NamedTuple):
    """The next entry and the next notice to print. Later places compare as greater."""

    entry: int
    copy: int  # If that entry asks for a reprint, its copies go on from this entry.
    notice: int


@dataclass
class Notice:
    """Lines that are in no record."""

    lines: Lines
    after: int  # It prints after this entry, which was the newest when it was said.
    begun: bool = False


class Passage(NamedTuple):
    """Lines that go to the printer together, and the place that follows them."""

    lines: Lines
    then: Place
    starts_slip: bool = False
    feed: bool = False
    begins: int | Notice = 0  # Once this is sent, any repeat of that entry or notice is marked as a copy.


class _Printable(NamedTuple):
    n: int
    slip: int
    lines: Lines
    feed: bool = False
    reprints: range = range(0)


class Backlog:
    """One record's share of the printing. Making one does not touch the card."""

    def __init__(self, path: Path, count: int, name: str, notices: dict[int, Notice]) -> None:
        self.found = count
        self.announced = count
        self.name = name
        self.begun = 0
        self._path = path
        self._notices = notices
        self._reader: Reader | None = None
        self._counted_from = self._counted_to = self._counted_slip = self._slips = 0

    def learn_name(self) -> None:
        """A new record gets its name with its first entry."""
        if not self.name and self.announced:
            with suppress(RecordError):
                self.name = str(next(self._open().entries(1, 1), {}).get("hash", ""))

    def has_more(self, place: Place) -> bool:
        return place.entry <= self.announced or place.notice in self._notices

    def passages(self, start: Place, whole_up_to: float) -> Iterator[Passage | None]:
        """Everything from `start` on, and None whenever that is all for now.

        If `start` is inside a slip that goes on by entry `whole_up_to`, the slip is begun again.
        """
        place, slip = start, 0
        while True:
            notice = self._notices.get(place.notice)
            # Another thread may be adding both. Reading the notice first keeps it behind its entries.
            last = self.announced
            if notice and place.entry > (last := min(last, notice.after)):
                place = place._replace(notice=place.notice + 1)
                lines = (COPY, *notice.lines) if notice.begun else notice.lines
                yield Passage(lines, place, starts_slip=True, feed=True, begins=notice)
            elif place.entry > last:
                yield None
            else:
                for entry in self._entries(place.entry, last):
                    starts = bool(entry.lines) and entry.slip != slip
                    if starts:
                        slip = entry.slip
                        if slip < start.entry and entry.n <= whole_up_to:
                            for passage in self._copies(range(slip, entry.n), place):
                                starts = False
                                yield passage._replace(then=place)
                    yield from self._passages_of(entry, place, starts)
                    place = Place(entry.n + 1, 0, place.notice)
                if place.entry <= last:
                    place = Place(last + 1, 0, place.notice)
                    yield Passage((), place)

    def _passages_of(self, entry: _Printable, place: Place, starts: bool) -> Iterator[Passage]:
        after = Place(entry.n + 1, 0, place.notice)
        lines = (COPY, *entry.lines) if starts and entry.n <= self.begun else entry.lines
        passage = Passage(lines, after, starts, entry.feed, begins=entry.n if starts else 0)
        if not entry.reprints:
            yield passage
            return
        # A reprint may outlast a roll of paper, so it goes on from where it had got to.
        yield (passage := passage._replace(then=place, feed=False))
        for passage in self._copies(range(max(entry.reprints.start, place.copy), entry.reprints.stop), place):
            yield passage
        yield Passage((), after, feed=entry.feed and not passage.feed)

    def _copies(self, entries: range, place: Place) -> Iterator[Passage]:
        slip = 0
        for entry in self._entries(entries.start, entries.stop - 1):
            starts = bool(entry.lines) and entry.slip != slip
            if starts:
                slip = entry.slip
            if entry.lines or (entry.feed and slip):
                place = place._replace(copy=max(place.copy, entry.n + 1 if entry.feed else entry.slip))
                yield Passage((COPY, *entry.lines) if starts else entry.lines, place, starts, entry.feed)

    def slips_from(self, place: Place) -> int:
        """How many slips are waiting. The count is kept between calls, so each entry is read once."""
        if place.entry != self._counted_from:
            self._counted_from, self._counted_to = place.entry, place.entry - 1
            self._slips = self._counted_slip = 0
        with suppress(RecordError):
            for entry in self._entries(self._counted_to + 1, self.announced):
                if (entry.lines or entry.reprints) and entry.slip != self._counted_slip:
                    self._slips, self._counted_slip = self._slips + 1, entry.slip
                self._counted_to = entry.n
        return self._slips + sum(number >= place.notice for number in list(self._notices))

    def _entries(self, first: int, last: int) -> Iterator[_Printable]:
        """A damaged entry is named on paper and passed over, since waiting will not mend it."""
        damaged = excused = False
        while first <= last:
            reader = self._open()
            # After damage, entries are read singly, since a bad block fails every read that reaches it.
            upto = first if damaged else last
            try:
                for entry in reader.entries(first, upto):
                    yield (printable := _printable(entry))
                    first, excused = max(first, printable.n) + 1, False
                first = upto + 1
            except Damaged:
                if first == upto:
                    if not excused:
                        yield _Printable(
                            first, first, (PrintedLine(Style.BOLD, f"#{first:04} cannot be read"),)
                        )
                    first, excused = first + 1, True
                damaged = True

    def _open(self) -> Reader:
        if self._reader is None:
            self._reader = Reader(self._path)
        return self._reader

    def close(self) -> None:
        if self._reader is not None:
            self._reader.close()
            self._reader = None


def _printable(entry: Entry) -> _Printable:
    try:
        n, reprints = int(entry["n"]), range(0)
        if entry.get("kind") == "reprint":
            reprints = range(entry["data"]["first"], min(entry["data"]["last"] + 1, n))
        lines = tuple(PrintedLine(Style(style), str(text)) for style, text in entry["lines"])
        return _Printable(n, int(entry["slip"]), lines, bool(entry.get("feed")), reprints)
    except (KeyError, TypeError, ValueError) as error:
        raise Damaged("The record is damaged: an entry cannot be printed") from error
