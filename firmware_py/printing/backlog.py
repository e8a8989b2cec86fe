"""What a record has to print, and in what order: its entries, any messages, and then a long reprint."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import groupby
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

from firmware_py.record.reader import FILE_NAME, Damaged, Reader, RecordError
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
    """The next entry, message and copy to print. Later places compare as greater."""

    entry: int
    message: int = 0
    reprint: Reprint = Reprint()


class Message(NamedTuple):
    """Lines that are in no record, and the entry that they follow."""

    after: int
    lines: Lines


class Passage(NamedTuple):
    """What goes to the printer together, as the lines of each slip in it, and the place that follows."""

    slips: Sequence[Lines]
    then: Place
    starts_slip: bool = True
    feed: bool = False


class _Printable(NamedTuple):
    n: int
    slip: int
    lines: Lines = ()
    ends_slip: bool = True
    torn_off: bool = False
    reprints: range = range(0)


class Backlog:
    """Making one does not touch the card. `may_feed` says whether the table has paused."""

    def __init__(self, folder: Path, count: int, name: str, may_feed: Callable[[], bool]) -> None:
        self.folder, self.announced, self.name, self._may_feed = folder, count, name, may_feed
        self.messages: list[Message] = []
        self.begun = count  # A slip that starts at or before this entry prints only as a copy.
        self.stopped = 0  # Long reprints that were asked for up to this entry have been stopped.
        self.left = False  # The box has gone on to another record, so a long reprint waits for its return.
        self.slip = 0  # This slip is the last thing on the paper, so its next entry can simply follow.
        self._reader: Reader | None = None
        self._between_slips, self._fed = True, True
        self._surveyed, self._slips, self._long_reprint = range(0), 0, 0

    def has_news(self, place: Place) -> bool:
        """Whether anything but a long reprint is still to print."""
        return place.entry <= self.announced or place.message < len(self.messages) or self._feed_due

    def has_more(self, place: Place) -> bool:
        """Copies wait while a slip is being played, so that they do not split it."""
        return self.has_news(place) or (self._between_slips and self._copying(place))

    @property
    def _feed_due(self) -> bool:
        return self._between_slips and not self._fed and self._may_feed()

    def _copying(self, place: Place) -> bool:
        entry, start, stop = place.reprint
        return start < stop and entry > self.stopped and not self.left

    def passage_at(self, place: Place) -> Passage | None:
        """What to send next. The caller must send it, or else forget `slip`."""
        messages = self.messages[place.message : place.message + 1]
        if messages and messages[0].after < place.entry:
            after, lines = messages[0]
            self.messages[place.message] = Message(after, lines if lines[0] == COPY else (COPY, *lines))
            passage = Passage([lines], place._replace(message=place.message + 1), feed=True)
        elif place.entry <= self.announced:
            passage = self._entry_at(place)
        elif self._between_slips and self._copying(place):
            _, start, stop = place.reprint
            lines, start = next(self._copies(range(start, stop)), ((), stop))
            then = place._replace(reprint=place.reprint._replace(start=start))
            passage, self.slip = Passage([lines], then, feed=start == stop), 0
        elif self._feed_due:
            passage = Passage([()], place, starts_slip=False, feed=True)
        else:
            return None
        self._fed = passage.feed or (self._fed and not any(passage.slips))
        return passage

    def _entry_at(self, place: Place) -> Passage:
        entry = self._read(place.entry)
        slips, then = [entry.lines], place._replace(entry=entry.n + 1)
        starts = bool(entry.lines) and entry.slip != self.slip
        if starts and (entry.slip < entry.n or entry.n <= self.begun):
            slips = [lines for lines, _ in self._copies(range(entry.slip, entry.n + 1))]
        if len(entry.reprints) > SHORT_REPRINT:
            then = then._replace(reprint=Reprint(entry.n, entry.reprints.start, entry.reprints.stop))
        else:
            slips += [lines for lines, _ in self._copies(entry.reprints)]
        self.slip = entry.slip if starts else self.slip
        self._between_slips = entry.ends_slip or (self._between_slips and not entry.lines)
        return Passage(slips, then, starts, feed=entry.torn_off or len(slips) > 1)

    def _copies(self, numbers: range) -> Iterator[tuple[Lines, int]]:
        """Each slip's lines under COPY, and the number of the entry after it."""
        for _, group in groupby(map(self._read, numbers), attrgetter("slip")):
            entries = list(group)
            if lines := [line for entry in entries for line in entry.lines]:
                yield (COPY, *lines), entries[-1].n + 1

    def survey(self, place: Place) -> tuple[int, bool]:
        """How many slips wait, and whether a long reprint does. Asked again, it reads only what is new."""
        if place.entry != self._surveyed.start:
            self._surveyed, self._slips, self._long_reprint = range(place.entry, place.entry), 0, 0
        with suppress(RecordError):
            for entry in map(self._read, range(self._surveyed.stop, self.announced + 1)):
                self._slips += entry.n in (entry.slip, place.entry)
                self._long_reprint = entry.n if len(entry.reprints) > SHORT_REPRINT else self._long_reprint
                self._surveyed = range(place.entry, entry.n + 1)
        slips = self._slips + len(self.messages) - place.message + self._copying(place)
        return slips, self._copying(place) or self._long_reprint > self.stopped

    def _read(self, n: int) -> _Printable:
        """A damaged entry is named on paper and passed over, since waiting will not mend it."""
        self._reader = self._reader or Reader(self.folder / FILE_NAME)
        try:
            [entry] = self._reader.entries(n, n)
            self.name = self.name or entry["hash"]  # A new record gets its name with its first entry.
            lines = tuple(PrintedLine(Style(style), str(text)) for style, text in entry["lines"])
            asked = entry["data"] if entry.get("kind") == "reprint" else {"first": 0, "last": -1}
            reprints = range(asked["first"], min(asked["last"] + 1, n))
            return _Printable(n, min(entry["slip"], n), lines, "feed" in entry, "tear" in entry, reprints)
        except (Damaged, KeyError, TypeError, ValueError):
            return _Printable(n, n, (PrintedLine(Style.BOLD, f"#{n:04} cannot be read"),))

    def close(self) -> None:
        if self._reader:
            self._reader.close()
        self._reader = None
