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


class Progress(NamedTuple):
    """How far printing has got: the next entry, message and copy to print. Further on compares as greater."""

    entry: int
    message: int = 0
    reprint: Reprint = Reprint()


class Message(NamedTuple):
    """Lines that are in no record, and the entry that they follow."""

    after: int
    lines: Lines


class Passage(NamedTuple):
    """What goes to the printer together, as the lines of each slip in it, and the progress that it makes."""

    slips: Sequence[Lines]
    then: Progress
    starts_slip: bool = True
    feed: bool = False


class _Printable(NamedTuple):
    """The parts of an entry that printing needs."""

    n: int
    slip: int
    lines: Lines = ()
    ends_slip: bool = True
    torn_off: bool = False
    reprints: range = range(0)


class Backlog:
    """One record's passages, read as they are needed. Making a backlog does not touch the card.

    The record has `count` entries so far, and `name` is its first hash. `may_feed` says whether the table
    has paused.
    """

    def __init__(self, folder: Path, count: int, name: str, may_feed: Callable[[], bool]) -> None:
        self.folder, self.name, self._may_feed = folder, name, may_feed
        self.announced = count  # The entries up to this one are on disk, and so may be printed.
        self.messages: list[Message] = []
        self.begun = count  # A slip that starts at or before this entry prints only as a copy.
        self.stopped = 0  # Long reprints that were asked for up to this entry have been stopped.
        self.superseded = False  # Another record is open, so a long reprint waits for the box to return.
        self.slip = 0  # This slip is the last thing on the paper, so its next entry can simply follow.
        self._reader: Reader | None = None
        self._between_slips = True
        self._fed = True  # Nothing has been printed since the paper was last fed to the tear bar.
        # `survey` has read these entries, and found this many slips and this latest long reprint in them.
        self._surveyed = range(0)
        self._surveyed_slips = self._surveyed_reprint = 0

    def has_news(self, progress: Progress) -> bool:
        """Whether anything but a long reprint is still to print."""
        return progress.entry <= self.announced or progress.message < len(self.messages) or self._feed_due

    def has_more(self, progress: Progress) -> bool:
        """Whether anything can be printed now. Copies wait while a slip is in play, so as not to split it."""
        return self.has_news(progress) or (self._between_slips and self._copying(progress))

    @property
    def _feed_due(self) -> bool:
        return self._between_slips and not self._fed and self._may_feed()

    def _copying(self, progress: Progress) -> bool:
        """Whether a long reprint is under way."""
        entry, start, stop = progress.reprint
        return start < stop and entry > self.stopped and not self.superseded

    def passage_at(self, progress: Progress) -> Passage | None:
        """What to send next, if anything. The caller must send it, or else set `slip` to 0."""
        message = self.messages[progress.message] if progress.message < len(self.messages) else None
        if message and message.after < progress.entry:
            after, lines = message
            if lines[0] != COPY:
                # Should the message have to be sent again, it will go as a copy.
                self.messages[progress.message] = Message(after, (COPY, *lines))
            passage = Passage([lines], progress._replace(message=progress.message + 1), feed=True)
        elif progress.entry <= self.announced:
            passage = self._entry_at(progress)
        elif self._between_slips and self._copying(progress):
            _, start, stop = progress.reprint
            lines, start = next(self._copies(range(start, stop)), ((), stop))
            then = progress._replace(reprint=progress.reprint._replace(start=start))
            passage = Passage([lines], then, feed=start == stop)
            self.slip = 0
        elif self._feed_due:
            passage = Passage([()], progress, starts_slip=False, feed=True)
        else:
            return None
        self._fed = passage.feed or (self._fed and not any(passage.slips))
        return passage

    def _entry_at(self, progress: Progress) -> Passage:
        """The next entry, with any short reprint that it asks for."""
        entry = self._read(progress.entry)
        slips = [entry.lines]
        then = progress._replace(entry=entry.n + 1)
        starts = bool(entry.lines) and entry.slip != self.slip
        # A slip that was broken into, or may be on paper already, starts again from its heading as a copy.
        if starts and (entry.slip < entry.n or entry.n <= self.begun):
            slips = [lines for lines, _ in self._copies(range(entry.slip, entry.n + 1))]
        if len(entry.reprints) > SHORT_REPRINT:
            then = then._replace(reprint=Reprint(entry.n, entry.reprints.start, entry.reprints.stop))
        else:
            slips += [lines for lines, _ in self._copies(entry.reprints)]
        if starts:
            self.slip = entry.slip
        self._between_slips = entry.ends_slip or (self._between_slips and not entry.lines)
        return Passage(slips, then, starts, feed=entry.torn_off or len(slips) > 1)

    def _copies(self, numbers: range) -> Iterator[tuple[Lines, int]]:
        """Each slip's lines under COPY, and the number of the entry after it."""
        for _, group in groupby(map(self._read, numbers), attrgetter("slip")):
            entries = list(group)
            if lines := [line for entry in entries for line in entry.lines]:
                yield (COPY, *lines), entries[-1].n + 1

    def survey(self, progress: Progress) -> tuple[int, bool]:
        """How many slips wait, and whether a long reprint does. Asked again, it reads only what is new."""
        if progress.entry != self._surveyed.start:
            self._surveyed = range(progress.entry, progress.entry)
            self._surveyed_slips = self._surveyed_reprint = 0
        with suppress(RecordError):
            for entry in map(self._read, range(self._surveyed.stop, self.announced + 1)):
                if entry.n in (entry.slip, progress.entry):
                    self._surveyed_slips += 1
                if len(entry.reprints) > SHORT_REPRINT:
                    self._surveyed_reprint = entry.n
                self._surveyed = range(progress.entry, entry.n + 1)
        slips = self._surveyed_slips + len(self.messages) - progress.message
        if self._copying(progress):
            return slips + 1, True
        return slips, self._surveyed_reprint > self.stopped

    def _read(self, n: int) -> _Printable:
        """Read an entry. A damaged one is named on paper and passed over, since waiting will not mend it."""
        self._reader = self._reader or Reader(self.folder / FILE_NAME)
        try:
            [entry] = self._reader.entries(n, n)
            self.name = self.name or entry["hash"]  # A new record gets its name with its first entry.
            lines = tuple(PrintedLine(Style(style), str(text)) for style, text in entry["lines"])
            reprints = range(0)
            if entry.get("kind") == "reprint":
                reprints = range(entry["data"]["first"], min(entry["data"]["last"] + 1, n))
            return _Printable(n, min(entry["slip"], n), lines, "feed" in entry, "tear" in entry, reprints)
        except (Damaged, KeyError, TypeError, ValueError):
            return _Printable(n, n, (PrintedLine(Style.BOLD, f"#{n:04} cannot be read"),))

    def close(self) -> None:
        if self._reader:
            self._reader.close()
        self._reader = None
