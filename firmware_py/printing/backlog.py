"""What the spool prints, and in what order: a record's entries, copies of them, and notices."""

import math
from collections.abc import Generator, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

from firmware_py.record.entry import Entry
from firmware_py.record.reader import Damaged, Reader, RecordError
from hw.printed_line import PrintedLine, Style

COPY = PrintedLine(Style.BOLD, "COPY")
# A reprint of more entries than this is a long one, which gives way to new slips and can be stopped.
SHORT_REPRINT = 20

Lines = tuple[PrintedLine, ...]


class Reprint(NamedTuple):
    """A long reprint: the entry that asked for it, and the range of entries that it has yet to copy."""

    entry: int = 0
    start: int = 0
    stop: int = 0


class Place(NamedTuple):
    """The next entry, notice and copy to print. Later places compare as greater."""

    entry: int
    notice: int = 0
    reprint: Reprint = Reprint()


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

    def __init__(self, path: Path, count: int, name: str) -> None:
        self.found = count
        self.announced = count
        self.name = name
        self.notices: list[Notice] = []
        self.begun = 0
        self.stopped = 0
        self.left = False  # The box has gone on to another record, so a long reprint waits for its return.
        self._path = path
        self._reader: Reader | None = None
        self._slip_is_open = False
        self._counted_from = self._counted_to = self._counted_slip = self._slips = 0
        self._looked_to = self._newest_reprint = 0

    def learn_name(self) -> None:
        """A new record gets its name with its first entry."""
        if not self.name and self.announced:
            with suppress(RecordError):
                self.name = str(next(self._open().entries(1, 1), {}).get("hash", ""))

    def has_news(self, place: Place) -> bool:
        """Whether anything but a long reprint is still to print."""
        return place.entry <= self.announced or place.notice < len(self.notices)

    def has_more(self, place: Place) -> bool:
        return self.has_news(place) or self._may_copy(place)

    def reprinting(self, place: Place) -> bool:
        """Whether a long reprint is under way, or is still waiting its turn."""
        return self._under_way(place.reprint) or self._newest_reprint >= max(place.entry, self.stopped + 1)

    def look_ahead(self, place: Place) -> None:
        """Find any long reprint among the waiting entries, so that it can be stopped before it starts."""
        with suppress(RecordError):
            for entry in self._entries(max(place.entry, self._looked_to + 1), self.announced):
                self._looked_to = entry.n
                if len(entry.reprints) > SHORT_REPRINT:
                    self._newest_reprint = entry.n

    def _under_way(self, reprint: Reprint) -> bool:
        return reprint.start < reprint.stop and reprint.entry > self.stopped and not self.left

    def _may_copy(self, place: Place) -> bool:
        """Copies wait while a slip is being played, so that they do not split it."""
        return self._under_way(place.reprint) and not self._slip_is_open and not self.has_news(place)

    def passages(self, start: Place, whole_up_to: float) -> Iterator[Passage | None]:
        """Everything from `start` on, and None whenever that is all for now.

        If `start` is inside a slip that goes on by entry `whole_up_to`, the slip is begun again.
        """
        place, slip, broken_at = start, 0, start.entry
        while True:
            notice = self.notices[place.notice] if place.notice < len(self.notices) else None
            # Another thread may be adding both. Reading the notice first keeps it behind its entries.
            last = self.announced
            if notice and place.entry > (last := min(last, notice.after)):
                place = place._replace(notice=place.notice + 1)
                lines = (COPY, *notice.lines) if notice.begun else notice.lines
                yield Passage(lines, place, starts_slip=True, feed=True, begins=notice)
            elif place.entry <= last:
                for entry in self._entries(place.entry, last):
                    starts = bool(entry.lines) and entry.slip != slip
                    if starts:
                        slip = entry.slip
                        if slip < broken_at and entry.n <= whole_up_to:
                            for earlier in self._slips_in(range(slip, entry.n)):
                                starts = False
                                yield Passage((COPY, *earlier.lines), place, starts_slip=True)
                    place = yield from self._passages_of(entry, place, starts)
                if place.entry <= last:
                    place = place._replace(entry=last + 1)
                    yield Passage((), place)
            elif self._may_copy(place):
                slip, broken_at, whole_up_to = 0, place.entry, math.inf
                place = yield from self._long_reprint(place)
            else:
                yield None

    def _passages_of(self, entry: _Printable, place: Place, starts: bool) -> Generator[Passage, None, Place]:
        after = place._replace(entry=entry.n + 1)
        lines = (COPY, *entry.lines) if starts and entry.n <= self.begun else entry.lines
        passage = Passage(lines, after, starts, entry.feed, begins=entry.n if starts else 0)
        self._slip_is_open = not entry.feed and (self._slip_is_open or bool(lines))
        if len(entry.reprints) > SHORT_REPRINT:
            after = after._replace(reprint=Reprint(entry.n, entry.reprints.start, entry.reprints.stop))
        else:
            for copy in self._slips_in(entry.reprints):
                # The reprint's own heading shares its paper with the first copy.
                yield passage._replace(then=place, feed=passage.feed and not passage.begins)
                passage = Passage((COPY, *copy.lines), after, starts_slip=True, feed=True)
        yield passage._replace(then=after)
        return after

    def _long_reprint(self, place: Place) -> Generator[Passage, None, Place]:
        """Copies, a slip at a time, for as long as nothing else wants the printer."""
        reprint = place.reprint
        for copy in self._slips_in(range(reprint.start, reprint.stop)):
            if not self._may_copy(place):
                return place
            place = place._replace(reprint=reprint._replace(start=copy.n + 1))
            yield Passage((COPY, *copy.lines), place, starts_slip=True, feed=True)
        place = place._replace(reprint=reprint._replace(start=reprint.stop))
        yield Passage((), place)
        return place

    def _slips_in(self, numbers: range) -> Iterator[_Printable]:
        """Each slip's entries are joined into one, which has the number of the last."""
        for slip, group in groupby(self._entries(numbers.start, numbers.stop - 1), attrgetter("slip")):
            entries = list(group)
            if lines := tuple(line for entry in entries for line in entry.lines):
                yield _Printable(entries[-1].n, slip, lines)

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
        return self._slips + len(self.notices) - place.notice + self._under_way(place.reprint)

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
