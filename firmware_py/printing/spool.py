"""Prints the record, in order, through whatever befalls the printer.

Three places follow one another through the record:

- `handed`: written to the port.
- `assumed`: the printer has had time to print it.
- `confirmed`: and then it answered a query, or its profile has no query.

A silent printer may be off, or may be printing with no way to answer. So the spool goes on sending
to it, but `confirmed` stays behind, and if the printer ever answers, printing goes back to there.
"""

import math
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from firmware_py.printing.backlog import COPY, Backlog, Notice, Passage, Place
from firmware_py.printing.marks import Marks, MarksFile
from firmware_py.record.reader import FILE_NAME, RecordError
from hw.printed_line import PrintedLine
from hw.printer import PROMPT_SECONDS, Chunk, PortFault, Printer
from hw.printer_profiles import Paper

NO_PAPER = "No paper"
NO_PRINTER = "No printer"
NO_RECORD = "Read error"

RETRY_SECONDS = 1.5  # also how often a busy printer is asked about its paper
SILENCE_SECONDS = 3.0
HOLD_SECONDS = 30.0  # how long slips are kept back from a printer that has stopped answering
# How often the printer may fall silent and come back with nothing more confirmed, before the spool
_WARY_AFTER = 3  # sends an entry at a time and asks only between them, for a unit that is deaf as it prints
_HEEDLESS_AFTER = 6  # stops heeding silence, for a unit whose answers come too late to match its queries


class Spool:
    """One thread may step it while one other does the rest. `announce` and `say` never wait for a step."""

    def __init__(
        self, printer: Printer, folder: Path, *, on_change: Callable[[], None], wake: Callable[[], None]
    ) -> None:
        self.trouble: str | None = None
        self.waiting = 0  # counted only while there is trouble
        self.paused = False
        self._printer = printer
        self._folder = folder
        self._on_change = on_change
        self._wake = wake
        self._stepping = threading.RLock()
        self._closed = False

        self._backlog: Backlog | None = None
        self._notices: dict[int, Notice] = {}
        self._notices_said = 0
        self._marks_file = MarksFile(folder)
        self._marks: Marks | None = None

        self._handed = self._assumed = self._confirmed = Place(1, 0, 0)
        self._draining: deque[tuple[float, Place]] = deque()
        self._passages: Iterator[Passage | None] = iter(())
        self._passage: Passage | None = None
        self._chunks: deque[Chunk] = deque()

        self._fault: str | None = None
        self._retry_at = 0.0
        self._answers = False
        self._paper = Paper.UNKNOWN
        self._must_ask_first = True
        self._ask_at = self._send_at = 0.0
        self._sent_since_rewind = False
        self._fruitless_returns = 0

    def attach(self, count: int, name: str) -> None:
        """Follow the record that is now open. It has `count` entries, and `name` is the first one's hash.

        Call it before adding to the record. It writes the marks, and with none a record counts as printed.
        """
        with self._stepping:
            self._take_up(Backlog(self._folder / FILE_NAME, count, name, self._notices))
        self._wake()

    def announce(self, n: int) -> None:
        """Entries up to `n` are on disk."""
        if self._backlog:
            self._backlog.announced = max(self._backlog.announced, n)
        self._wake()

    def say(self, lines: Sequence[PrintedLine]) -> None:
        """Print lines that are in no record, after the entries announced so far."""
        after = self._backlog.announced if self._backlog else 0
        self._notices[self._notices_said] = Notice(tuple(lines), after)
        self._notices_said += 1
        self._wake()

    @property
    def sent(self) -> bool:
        """Everything announced has been written to the port."""
        return self._has_reached(self._handed)

    @property
    def idle(self) -> bool:
        """Everything announced is printed, as far as can be known."""
        return self._has_reached(self._printed)

    def _has_reached(self, place: Place) -> bool:
        return not (self._backlog and self._backlog.has_more(place))

    @property
    def _printed(self) -> Place:
        return self._confirmed if self._answers else self._assumed

    def step(self, now: float) -> float | None:
        with self._stepping:
            if self._closed or self.paused or (backlog := self._backlog) is None:
                return None
            if now < self._retry_at:
                due: float | None = self._retry_at
            else:
                try:
                    due = self._work(backlog, now)
                except (PortFault, RecordError) as error:
                    due = self._give_way(backlog, error, now)
            self._save(backlog)
            self._report(backlog)
            return due

    def pause(self) -> None:
        """Give up the port until `resume`. A slip that this interrupts is then begun again."""
        with self._stepping:
            self.paused = True
            self._printer.close()
            if self._backlog:
                self._rewind(self._backlog, self._assumed)

    def resume(self) -> None:
        with self._stepping:
            self.paused = False
            if self.trouble:
                self._printer.allow_for_leftovers()
        self._wake()

    def close(self) -> None:
        """For a clean stop. What a working printer has been handed, it will finish by itself."""
        with self._stepping:
            if not self._closed and (backlog := self._backlog):
                if self.trouble is None and self._printed == self._assumed:
                    self._confirmed = self._assumed = self._handed
                if not backlog.announced:
                    backlog.name = "empty"  # no name at all would match whatever record is found next
                self._marks = None  # written anew, in case the last write failed
                self._save(backlog)
                backlog.close()
            self._closed = True
            self._printer.close()

    # The marks

    def _take_up(self, backlog: Backlog) -> None:
        if self._backlog:
            self._backlog.close()
            if self._chunks:
                self._printer.close()  # so that the new record starts on a clean line
        self._marks = marks = self._marks_file.load()
        end = Place(backlog.found + 1, 0, self._printed.notice)
        self._confirmed = self._assumed = end
        same_printer = marks is not None and marks.profile == self._printer.profile.name
        if marks and same_printer and marks.answers and not self._answers:
            self._answers, self._paper = True, Paper.PRESENT
        # Marks with no name were written for a new record, just before its first entry.
        if marks and marks.record in (backlog.name, ""):
            backlog.begun = min(marks.begun, backlog.found)
            self._assumed = min(end, Place(marks.assumed_entry, marks.assumed_copy, end.notice))
            confirmed = Place(marks.confirmed_entry, marks.confirmed_copy, end.notice)
            self._confirmed = min(confirmed, self._assumed) if same_printer else self._assumed
        if self._confirmed < end:
            if backlog.begun:
                self._printer.allow_for_leftovers()
            self._marks = None  # written anew, to find out whether they can be
        if not self._save(backlog):
            # Then the last run may not have been able to note what it printed.
            backlog.begun = backlog.found
        self._rewind(backlog, self._assumed, whole_up_to=backlog.found)
        self._backlog = backlog

    def _save(self, backlog: Backlog) -> bool:
        backlog.learn_name()
        places = (*self._confirmed[:2], *self._assumed[:2])
        marks = Marks(backlog.name, self._printer.profile.name, self._answers, backlog.begun, *places)
        if marks == self._marks:
            return True
        self._marks = marks
        return self._marks_file.save(marks)

    # Sending

    def _work(self, backlog: Backlog, now: float) -> float | None:
        if self._at_rest():
            return None
        printer = self._printer
        ready_at = printer.step(now)
        if self._fault == NO_PRINTER:
            self._fault = None
        if ready_at is None:
            self._check_progress(backlog, now)
            ready_at = printer.step(now)
        if ready_at is not None:
            return ready_at
        if self._at_rest():
            self._must_ask_first = True
            return None
        if printer.profile.sensor is None:
            due = self._send(backlog, now)
            return min(due, self._draining[0][0]) if self._draining else min(due, now + RETRY_SECONDS)
        if self._must_ask_first:
            self._must_ask_first, self._ask_at = False, now
            if self._paper is Paper.PRESENT:
                self._send_at = math.inf
            elif self._trouble() is None:
                self._send_at = now + PROMPT_SECONDS
        self._ask_if_due(now)
        due = self._send(backlog, now) if now >= self._send_at else self._send_at
        if self._wary and (self._draining or self._chunks):
            self._ask_at = printer.drained_at + PROMPT_SECONDS
        elif self._draining and self.sent:
            self._ask_at = min(self._ask_at, self._draining[-1][0])
        return min(due, printer.listen_at(now) if printer.asking else max(now, self._ask_at))

    def _at_rest(self) -> bool:
        return self.idle and self._trouble() is None and not self._printer.asking

    def _send(self, backlog: Backlog, now: float) -> float:
        """Send all that fits, and return when more will."""
        printer = self._printer
        while not printer.jammed:
            if (passage := self._passage) is None:
                if self._wary and self._draining:
                    return math.inf
                passage = self._passage = next(self._passages)
                self._fault = None
                if passage is None:
                    return math.inf
                self._chunks += self._chunks_of(passage)
            if not self._chunks:
                self._passage, self._handed = None, passage.then
                if self._draining and self._draining[-1][0] >= printer.drained_at:
                    self._draining.pop()
                self._draining.append((max(now, printer.drained_at), passage.then))
            elif (room_at := printer.room_at(self._chunks[0])) > now:
                return room_at
            else:
                # Noted first: after a power cut a needless COPY is better than a missing one.
                if isinstance(passage.begins, Notice):
                    passage.begins.begun = True
                elif passage.begins > backlog.begun:
                    backlog.begun = passage.begins
                    self._save(backlog)
                self._sent_since_rewind = True
                printer.send(self._chunks.popleft(), now)
        return now + RETRY_SECONDS

    def _chunks_of(self, passage: Passage) -> list[Chunk]:
        chunks = self._printer.chunks(passage.lines, starts_slip=passage.starts_slip, feed=passage.feed)
        if passage.lines[:1] == (COPY,) and len(chunks) > 1:
            # Sent as one, or a printer switched on between the two would print an unmarked copy.
            chunks[:2] = [chunks[0].joined(chunks[1])]
        return chunks

    def _rewind(self, backlog: Backlog, place: Place, whole_up_to: float = math.inf) -> None:
        self._handed = self._assumed = place
        self._draining.clear()
        self._passages, self._passage = backlog.passages(place, whole_up_to), None
        self._chunks.clear()
        self._must_ask_first, self._sent_since_rewind = True, False

    def _give_way(self, backlog: Backlog, error: Exception, now: float) -> float:
        if isinstance(error, PortFault):
            self._fault = NO_PRINTER
            self._rewind(backlog, self._assumed)
        else:
            self._fault = NO_RECORD
            backlog.close()
            self._passages = backlog.passages(self._handed, math.inf)
        self._retry_at = now + RETRY_SECONDS
        return self._retry_at

    # Hearing from the printer

    def _ask_if_due(self, now: float) -> None:
        if now >= self._ask_at and not self._printer.asking:
            self._printer.ask(now, RETRY_SECONDS if self._gone_quiet else SILENCE_SECONDS)
            self._ask_at = now + RETRY_SECONDS

    @property
    def _gone_quiet(self) -> bool:
        return self._answers and self._paper is Paper.SILENT

    @property
    def _wary(self) -> bool:
        return _WARY_AFTER <= self._fruitless_returns < _HEEDLESS_AFTER

    def _check_progress(self, backlog: Backlog, now: float) -> None:
        if self._printer.profile.sensor is None:
            self._assume(now)
            self._confirm()
        elif self._printer.asking and (paper := self._printer.answer(now)):
            self._hear(backlog, paper, now)

    def _hear(self, backlog: Backlog, paper: Paper, now: float) -> None:
        if paper is Paper.SILENT and self._fruitless_returns >= _HEEDLESS_AFTER:
            paper = Paper.UNKNOWN  # or the roll would fill with copies
        before, self._paper = self._paper, paper
        self._answers |= paper in (Paper.PRESENT, Paper.OUT)
        if paper is Paper.OUT:
            self._send_at = math.inf
            if before is not Paper.OUT:
                self._rewind(backlog, self._confirmed)
        elif paper is Paper.SILENT:
            self._assume(self._printer.asked_at)
            if before is not Paper.SILENT:
                self._send_at = now + HOLD_SECONDS if self._answers else now
        elif before in (Paper.OUT, Paper.SILENT) or self._confirmed < self._assumed:
            self._fruitless_returns += self._sent_since_rewind
            self._rewind(backlog, self._confirmed)
            self._printer.start_afresh(now)
        else:
            self._send_at = now
            self._assume(self._printer.asked_at)
            self._confirm()

    def _assume(self, time: float) -> None:
        while self._draining and self._draining[0][0] <= time:
            _, self._assumed = self._draining.popleft()

    def _confirm(self) -> None:
        if self._confirmed < self._assumed and self._fruitless_returns < _HEEDLESS_AFTER:
            self._fruitless_returns = _WARY_AFTER if self._wary else 0
        for number in range(self._confirmed.notice, self._assumed.notice):
            del self._notices[number]
        self._confirmed = self._assumed

    def _trouble(self) -> str | None:
        if self._fault:
            return self._fault
        if self._printer.jammed or self._gone_quiet:
            return NO_PRINTER
        return NO_PAPER if self._paper is Paper.OUT else None

    def _report(self, backlog: Backlog) -> None:
        trouble = self._trouble()
        waiting = backlog.slips_from(self._printed) if trouble else 0
        if (trouble, waiting) != (self.trouble, self.waiting):
            self.trouble, self.waiting = trouble, waiting
            self._on_change()
