"""How far one record has got on its way to the paper.

Three measures of progress follow one another through it. Everything before `handed` has gone to the port,
at least in part. The printer has had time to print everything before `assumed`. Everything before
`confirmed` was followed by an answer to a paper query.
"""

import math
from collections import deque
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from firmware_py.paper import slip
from firmware_py.printing.backlog import COPY, Backlog, Lines, Message, Passage, Progress, Reprint
from firmware_py.state_files.in_place import InPlaceFile
from hw.printer import Chunk, Printer
from rules.words import Text

MARKS_FILE = "spool.marks"
# A printer that browns out whenever it prints would otherwise fill the roll with copies of one slip.
MOST_COPIES = 4
_NO_MARKS = "The box has no note of what it printed before entry {}. Reprint any slip that you lack: # 0 2"
_AHEAD = "Entry {} was printed before, but the record no longer has it or any after it."


class Marks(NamedTuple):
    """A cursor as it is kept beside its record on the card."""

    record: str  # The hash of the record's first entry, or empty just before that was written.
    begun: int  # No slip that starts after this entry has been sent, even in part.
    # Each of the two measures is kept as its next entry, and how far a long reprint has got.
    confirmed_entry: int
    assumed_entry: int
    confirmed_reprint: Sequence[int] = (0, 0, 0)
    assumed_reprint: Sequence[int] = (0, 0, 0)
    stopped: int = 0  # Long reprints that were asked for up to this entry have been stopped.
    warning: str = ""  # The paper has yet to say this.


def _load_marks(file: InPlaceFile) -> Marks | None:
    kept = file.load()
    return Marks(**{name: kept[name] for name in Marks._fields if name in kept}) if kept else None


def printed_elsewhere(folder: Path, first_hash: str, count: int, had: int = 0) -> None:
    """Write marks which say that another box printed a record's entries, from after `had` up to `count`.

    Any earlier entries that are still waiting here print as copies.
    """
    file = InPlaceFile(folder / MARKS_FILE)
    marks = _load_marks(file)
    waiting = Reprint(count, marks.confirmed_entry, had + 1) if marks else Reprint()
    file.save(Marks(first_hash, count, count + 1, count + 1, waiting, waiting)._asdict())


class Cursor:
    """Sends one backlog to the printer, and keeps its progress.

    Making a cursor reads the folder's marks, and writes them if they were not this record's.
    """

    def __init__(self, backlog: Backlog, printer: Printer) -> None:
        self.backlog, self.printer = backlog, printer
        count, name = backlog.announced, backlog.name
        self._chunks: deque[Chunk] = deque()  # What remains to be sent of the passage in hand.
        # Each passage that has been sent is here as the time it should be on paper, and the progress then.
        self._draining: deque[tuple[float, Progress]] = deque()
        self._attempts: list[Progress] = []  # How far the furthest attempts got before silence, in order.
        self._file = InPlaceFile(backlog.folder / MARKS_FILE)
        self._saved = kept = _load_marks(self._file)
        self.confirmed = self.assumed = self.handed = Progress(count + 1)
        if kept and max(kept.begun, kept.assumed_entry - 1) > count:
            self._warning = _AHEAD.format(count + 1)
        elif kept is None or kept.record not in (name, ""):
            self._warning = _NO_MARKS.format(count + 1) if count else ""
        else:
            self._warning = kept.warning
            backlog.begun, backlog.stopped = kept.begun, kept.stopped
            self.confirmed = Progress(kept.confirmed_entry, 0, Reprint(*kept.confirmed_reprint))
            self.assumed = Progress(kept.assumed_entry, 0, Reprint(*kept.assumed_reprint))
        if self._warning:
            backlog.messages.append(Message(0, tuple(slip.lay_out([Text(self._warning)]))))
        # If the box has forgotten the printer whose answer it was awaiting, no answer will bring copies.
        forgotten = printer.profile.sensors and not printer.sensor
        self.rewind(self.confirmed if forgotten else self.assumed)
        saved = self.save(anew=backlog.has_news(self.confirmed))
        if not (saved and self._file.whole):
            backlog.begun = count  # Before this start, the box may have printed more than the marks say.

    @property
    def printed(self) -> Progress:
        """How much is on paper, as far as can be known."""
        return self.confirmed if self.printer.sensor else self.assumed

    @property
    def sent(self) -> bool:
        return not self._chunks and not self.backlog.has_more(self.handed)

    @property
    def busy(self) -> bool:
        """Whether anything is still to be sent, or to come out."""
        return bool(self._draining) or not self.sent

    @property
    def finished(self) -> bool:
        return not self.busy and self.printed == self.handed

    @property
    def out_at(self) -> float:
        """When the last of it should be on paper, once there is nothing more to send."""
        return self._draining[-1][0] if self._draining and not self._chunks else math.inf

    def send(self, now: float) -> float:
        """Send all that fits, and return when more will."""
        printer, backlog = self.printer, self.backlog
        while not printer.jammed:
            if not self._chunks:
                passage = backlog.passage_at(self.handed)
                if passage is None:
                    break
                self._passage = passage
                self._chunks = deque(_chunks_of(passage, printer))
            if self._chunks:
                room_at = printer.room_at(self._chunks[0])
                if room_at > now:
                    return room_at
                # The marks come first, since after a power cut a needless COPY beats a missing one.
                if self._passage.starts_slip and backlog.begun < self._passage.then.entry - 1:
                    backlog.begun = self._passage.then.entry - 1
                    self.save()
                printer.send(self._chunks.popleft(), now)
            self.handed = self._passage.then
            if not self._chunks:
                self._draining.append((max(now, printer.drained_at), self.handed))
        return math.inf

    def assume(self, time: float) -> None:
        """Take everything that was due on paper by this time to be there."""
        while self._draining and self._draining[0][0] <= time:
            self.assumed = self._draining.popleft()[1]

    def rewind(self, progress: Progress) -> None:
        """Go on from an earlier point. A slip that this breaks into is begun again."""
        self.handed = self.assumed = progress
        self.backlog.slip = 0
        self._draining.clear()
        self._chunks.clear()

    def go_back(self) -> None:
        """Send again whatever is not confirmed, unless it has had its share of copies."""
        self._attempts = sorted([*self._attempts, self.handed])[-MOST_COPIES - 1 :]
        if len(self._attempts) > MOST_COPIES:
            self.confirmed = max(self.confirmed, self._attempts[0])
        self.rewind(self.confirmed)

    def save(self, *, anew: bool = False) -> bool:
        """Write the marks if they have changed, or anyway if `anew`. Returns False if the write failed."""
        backlog, printed, assumed = self.backlog, self.printed, self.assumed
        # Any warning is the first message, so it is on paper once any message is.
        warning = "" if printed.message else self._warning
        was = None if anew else self._saved
        self._saved = Marks(
            backlog.name,
            backlog.begun,
            printed.entry,
            assumed.entry,
            list(printed.reprint),
            list(assumed.reprint),
            backlog.stopped,
            warning,
        )
        return self._saved == was or self._file.save(self._saved._asdict())

    def close(self, *, printer_works: bool) -> list[Lines]:
        """Save the marks, and return the unprinted messages, which only memory holds.

        A working printer is trusted to finish what it has been handed.
        """
        if printer_works and self.printed == self.assumed:
            self.assume(math.inf)
            self.confirmed = self.assumed
        self.save(anew=True)
        self.backlog.close()
        first = self.printed.message
        if self._warning:
            first = max(first, 1)  # The marks keep the warning, which is the first message.
        return [message.lines for message in self.backlog.messages[first:]]


def _chunks_of(passage: Passage, printer: Printer) -> Iterator[Chunk]:
    for number, lines in enumerate(passage.slips, 1):
        feed = passage.feed and number == len(passage.slips)
        chunks = printer.chunks(lines, starts_slip=passage.starts_slip, feed=feed)
        if lines[:1] == (COPY,):
            # A printer that was switched on between COPY and the next row would print an unmarked copy.
            chunks[:2] = [chunks[0].joined(chunks[1])]
        yield from chunks
