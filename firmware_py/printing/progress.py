"""How far one record has got on its way to the paper.

Three places follow one another through it. Everything before `handed` has been written to the port.
The printer has had time to print everything before `assumed`. Everything before `confirmed` was
followed by an answer to a paper query, or went to a printer that cannot be asked.
"""

import math
from collections import deque
from collections.abc import Iterator
from pathlib import Path

from firmware_py import slip
from firmware_py.printing.backlog import COPY, Backlog, Lines, Notice, Passage, Place, Reprint
from firmware_py.printing.marks import Marks, MarksFile
from firmware_py.record.reader import FILE_NAME
from hw.printer import Chunk, Printer
from rules.words import Text

# A printer that falls silent whenever it prints would otherwise fill the roll with copies of one slip.
MOST_COPIES = 4


class Progress:
    """Making one reads the folder's marks, and writes them if they were not this record's."""

    def __init__(self, folder: Path, count: int, name: str, printer: Printer) -> None:
        self.folder, self.printer = folder, printer
        self.backlog = backlog = Backlog(folder / FILE_NAME, count, name)
        self._draining: deque[tuple[float, Place]] = deque()  # Each place should be on paper by its time.
        self._passages: Iterator[Passage | None] = iter(())
        self._passage: Passage | None = None
        self._chunks: deque[Chunk] = deque()  # This is what remains to be sent of that passage.
        self._tries: list[Place] = []  # These are the furthest reaches of tries that met silence, in order.
        self._file = MarksFile(folder)
        self._saved = marks = self._file.load()
        self.confirmed = self.assumed = Place(count + 1)
        # Marks with no name were written for a new record, just before its first entry.
        if marks and marks.record in (name, ""):
            self._take_up(marks)
        else:
            self._lost = count
        if self._lost:
            lost = f"The box has no note of what it printed before entry {self._lost + 1}."
            backlog.notices.append(Notice(_laid_out(f"{lost} Reprint any slip that you lack: # 0 2"), 0))
        if backlog.has_news(self.confirmed):
            self._saved = None  # They are written anew, to find out whether the card takes them.
        if not self.save() or (marks and not self._file.whole):
            # The last run may have printed more than the marks say.
            backlog.begun = count
        self.rewind(self.assumed, whole_up_to=count)

    def _take_up(self, marks: Marks) -> None:
        backlog, end = self.backlog, self.backlog.found + 1
        backlog.begun, backlog.stopped = min(marks.begun, backlog.found), min(marks.stopped, backlog.found)
        self._lost = marks.lost
        self.assumed = Place(min(marks.assumed_entry, end), 0, Reprint(*marks.assumed_reprint))
        self.confirmed = Place(min(marks.confirmed_entry, end), 0, Reprint(*marks.confirmed_reprint))
        if marks.profile != self.printer.profile.name:
            self.confirmed = self.assumed
        elif not self.printer.sensor:
            self.assumed = self.confirmed  # The box has forgotten the printer whose answer it was awaiting.

    @property
    def printed(self) -> Place:
        """This much is on paper, as far as can be known."""
        return self.confirmed if self.printer.sensor else self.assumed

    @property
    def busy(self) -> bool:
        """Whether anything is still to be sent, or to come out."""
        return bool(self._draining or self._chunks) or self.backlog.has_more(self.handed)

    @property
    def unprinted_notices(self) -> list[Lines]:
        """The notice of lost marks is left out, since the marks keep that one."""
        return [notice.lines for notice in self.backlog.notices[max(self.printed.notice, bool(self._lost)) :]]

    def send(self, now: float) -> float:
        """Send all that fits, and return when more will."""
        printer = self.printer
        while not printer.jammed:
            if (passage := self._passage) is None:
                if (passage := next(self._passages)) is None:
                    break
                self._take_in_hand(passage)
            if not self._chunks:
                self._passage, self.handed = None, passage.then
                if self._draining and self._draining[-1][0] >= printer.drained_at:
                    self._draining.pop()
                self._draining.append((max(now, printer.drained_at), passage.then))
            elif (room_at := printer.room_at(self._chunks[0])) > now:
                return room_at
            else:
                # The marks come first, since after a power cut a needless COPY beats a missing one.
                if isinstance(passage.begins, Notice):
                    passage.begins.begun = True
                elif passage.begins > self.backlog.begun:
                    self.backlog.begun = passage.begins
                    self.save()
                self._reach = passage.then
                printer.send(self._chunks.popleft(), now)
        return math.inf

    def _take_in_hand(self, passage: Passage) -> None:
        chunks = self.printer.chunks(passage.lines, starts_slip=passage.starts_slip, feed=passage.feed)
        if passage.lines[:1] == (COPY,) and len(chunks) > 1:
            # A printer that was switched on between these two would print an unmarked copy.
            chunks[:2] = [chunks[0].joined(chunks[1])]
        self._passage, self._chunks = passage, deque(chunks)

    @property
    def next_out_at(self) -> float:
        return self._draining[0][0] if self._draining else math.inf

    @property
    def all_out_at(self) -> float:
        """When the last of it should be on paper, once there is nothing more to send."""
        return self._draining[-1][0] if self._draining and self._passage is None else math.inf

    def assume(self, time: float) -> None:
        while self.next_out_at <= time:
            self.assumed = self._draining.popleft()[1]

    def confirm(self) -> None:
        self.confirmed = self.assumed

    def rewind(self, place: Place, whole_up_to: float = math.inf) -> None:
        self.handed = self.assumed = place
        self._reach = place  # This is the end of the last passage of which any part was sent.
        self._draining.clear()
        self._chunks.clear()
        self._passages = self.backlog.passages(place, whole_up_to)
        self._passage = None

    def go_back(self) -> None:
        """Send again whatever is not confirmed, unless it has had its share of copies."""
        if len(self._tries) == MOST_COPIES and self._reach > self.confirmed:
            if self._reach <= self._tries[0]:
                return
            self.confirmed = max(self.confirmed, self._tries[0])
        self._tries = sorted([*self._tries, self._reach])[-MOST_COPIES:]
        self.rewind(self.confirmed)

    def read_again(self) -> None:
        """Open the record afresh, after the card has failed a read."""
        self.backlog.close()
        self._passages = self.backlog.passages(self.handed, math.inf)

    def save(self) -> bool:
        """Whether the marks are now on the card."""
        backlog, printed, assumed = self.backlog, self.printed, self.assumed
        backlog.learn_name()
        marks = Marks(
            backlog.name,
            self.printer.profile.name,
            backlog.begun,
            printed.entry,
            assumed.entry,
            list(printed.reprint),
            list(assumed.reprint),
            backlog.stopped,
            0 if printed.notice else self._lost,
        )
        if marks == self._saved:
            return True
        self._saved = marks
        return self._file.save(marks)

    def close(self, *, printer_works: bool) -> None:
        """A working printer will finish by itself what it has been handed."""
        if printer_works and self.printed == self.assumed:
            self.confirmed = self.assumed = self.handed
        if not self.backlog.announced:
            self.backlog.name = "empty"  # With no name, the marks would match whatever record comes next.
        self._saved = None  # They are written anew, in case the last write failed.
        self.save()
        self.backlog.close()


def _laid_out(words: str) -> Lines:
    return tuple(slip.lay_out([Text(words)]))
