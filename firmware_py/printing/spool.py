"""Prints the record, in order, through whatever befalls the printer.

Three places follow one another through the record. Everything before `handed` has been written to
the port. The printer has had time to print everything before `assumed`. Everything before `confirmed`
was followed by an answer to a paper query, or went to a printer that cannot be asked.
"""

import itertools
import math
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from firmware_py.printing import states
from firmware_py.printing.backlog import COPY, Backlog, Notice, Passage, Place
from firmware_py.printing.marks import Marks, MarksFile
from firmware_py.printing.states import Move, State
from firmware_py.record.reader import FILE_NAME, RecordError
from hw.printed_line import PrintedLine
from hw.printer import PROMPT_SECONDS, Chunk, PortFault, Printer
from hw.printer_profiles import Paper

NO_PAPER = "No paper"
NO_PRINTER = "No printer"
NO_RECORD = "Read error"
_TROUBLES = {State.EMPTY: NO_PAPER, State.LOST: NO_PRINTER}

RETRY_SECONDS = 1.5  # A busy printer is also asked about its paper this often.
SILENCE_SECONDS = 3.0
HOLD_SECONDS = 30.0  # Slips are kept back this long from a printer that has stopped answering.
# A printer that falls silent whenever it prints would otherwise fill the roll with copies of one slip.
MOST_COPIES = 4


class Spool:
    """One thread may step it while one other does the rest. `announce` and `say` never wait for a step."""

    def __init__(
        self, printer: Printer, folder: Path, *, on_change: Callable[[], None], wake: Callable[[], None]
    ) -> None:
        self.trouble: str | None = None
        self.waiting = 0  # Slips are counted only while there is trouble.
        self.paused = False
        self._printer = printer
        self._folder = folder
        self._on_change = on_change
        self._wake = wake
        self._stepping = threading.RLock()
        self._closed = False

        self._backlog: Backlog | None = None
        self._notices: dict[int, Notice] = {}
        self._notice_numbers = itertools.count()
        self._marks_file = MarksFile(folder)
        self._marks: Marks | None = None

        self._handed = self._assumed = self._confirmed = Place(1, 0, 0)
        self._reach = self._handed  # This is the end of the last passage of which any part was sent.
        self._tries: list[Place] = []  # These are the furthest reaches of tries that met silence, in order.
        self._draining: deque[tuple[float, Place]] = deque()
        self._passages: Iterator[Passage | None] = iter(())
        self._passage: Passage | None = None
        self._chunks: deque[Chunk] = deque()

        self._fault: str | None = None
        self._retry_at = 0.0
        self._state = State.UNTRIED
        self._must_ask_first = True
        self._ask_at = self._send_at = 0.0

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
        self._notices[next(self._notice_numbers)] = Notice(tuple(lines), after)
        self._wake()

    @property
    def sent(self) -> bool:
        """Everything announced has been written to the port."""
        return not (self._backlog and self._backlog.has_more(self._handed))

    @property
    def idle(self) -> bool:
        """Everything announced is printed, as far as can be known."""
        return not (self._backlog and self._backlog.has_more(self._printed))

    @property
    def _printed(self) -> Place:
        return self._confirmed if self._state.answers else self._assumed

    def step(self, now: float) -> float | None:
        with self._stepping:
            if self._closed or self.paused or (backlog := self._backlog) is None:
                return None
            try:
                due = self._retry_at if now < self._retry_at else self._work(backlog, now)
            except (PortFault, RecordError) as error:
                self._give_way(backlog, error)
                due = self._retry_at = now + RETRY_SECONDS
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
        """Stop cleanly. A working printer will finish by itself what it has been handed."""
        with self._stepping:
            if not self._closed and (backlog := self._backlog):
                if self.trouble is None and self._printed == self._assumed:
                    self._confirmed = self._assumed = self._handed
                if not backlog.announced:
                    backlog.name = "empty"  # With no name, the marks would match whatever record comes next.
                self._marks = None  # They are written anew, in case the last write failed.
                self._save(backlog)
                backlog.close()
            self._closed = True
            self._printer.close()

    # The marks

    def _take_up(self, backlog: Backlog) -> None:
        if self._backlog:
            self._backlog.close()
            if self._chunks:
                self._printer.close()  # The new record then starts on a clean line.
        self._marks = marks = self._marks_file.load()
        end = Place(backlog.found + 1, 0, self._printed.notice)
        self._confirmed = self._assumed = end
        same_printer = marks is not None and marks.profile == self._printer.profile.name
        if marks and same_printer and marks.answers and not self._state.answers:
            self._state = State.READY
        # Marks with no name were written for a new record, just before its first entry.
        if marks and marks.record in (backlog.name, ""):
            backlog.begun = min(marks.begun, backlog.found)
            self._assumed = min(end, Place(marks.assumed_entry, marks.assumed_copy, end.notice))
            confirmed = Place(marks.confirmed_entry, marks.confirmed_copy, end.notice)
            self._confirmed = min(confirmed, self._assumed) if same_printer else self._assumed
        if self._confirmed < self._assumed:
            self._state, _ = states.after(self._state, Paper.SILENT)
        self._tries.clear()
        if self._confirmed < end:
            if backlog.begun:
                self._printer.allow_for_leftovers()
            self._marks = None  # They are written anew, to find out whether the card takes them.
        if not self._save(backlog):
            # Then the last run may not have been able to note what it printed.
            backlog.begun = backlog.found
        self._rewind(backlog, self._assumed, whole_up_to=backlog.found)
        self._backlog = backlog

    def _save(self, backlog: Backlog) -> bool:
        backlog.learn_name()
        places = (*self._confirmed[:2], *self._assumed[:2])
        marks = Marks(backlog.name, self._printer.profile.name, self._state.answers, backlog.begun, *places)
        if marks == self._marks:
            return True
        self._marks = marks
        return self._marks_file.save(marks)

    # Sending

    def _work(self, backlog: Backlog, now: float) -> float | None:
        if self._at_rest():
            return None
        printer = self._printer
        if printer.step(now) is None:
            if printer.profile.sensor is None:
                self._assume(now)
                self._confirm(self._assumed)
            elif printer.asking and (answer := printer.answer(now)):
                self._hear(backlog, answer, now)
        if self._fault == NO_PRINTER:
            self._fault = None
        if (ready_at := printer.step(now)) is not None:
            return ready_at
        if self._at_rest():
            self._must_ask_first = True
            return None
        if printer.profile.sensor is None:
            due = self._send(backlog, now)
            return min(due, self._draining[0][0]) if self._draining else min(due, now + RETRY_SECONDS)
        if self._must_ask_first:
            self._must_ask_first, self._ask_at = False, now
            # A printer that answers well is waited for. Any other has only a moment to object.
            wait = math.inf if self._state is State.READY else PROMPT_SECONDS
            self._send_at = max(self._send_at, now + wait)
        if now >= self._ask_at and not printer.asking:
            printer.ask(now, RETRY_SECONDS if self._state is State.LOST else SILENCE_SECONDS)
            self._ask_at = now + RETRY_SECONDS
        due = self._send(backlog, now) if now >= self._send_at else self._send_at
        if self._draining and self.sent:
            self._ask_at = min(self._ask_at, self._draining[-1][0])
        return min(due, printer.listen_at(now) if printer.asking else max(now, self._ask_at))

    def _at_rest(self) -> bool:
        return self.idle and self._trouble() is None and not self._printer.asking

    def _send(self, backlog: Backlog, now: float) -> float:
        """Send all that fits, and return when more will."""
        printer = self._printer
        while not printer.jammed:
            if (passage := self._passage) is None:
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
                # The marks come first, since after a power cut a needless COPY beats a missing one.
                if isinstance(passage.begins, Notice):
                    passage.begins.begun = True
                elif passage.begins > backlog.begun:
                    backlog.begun = passage.begins
                    self._save(backlog)
                self._reach = passage.then
                printer.send(self._chunks.popleft(), now)
        return now + RETRY_SECONDS

    def _chunks_of(self, passage: Passage) -> list[Chunk]:
        chunks = self._printer.chunks(passage.lines, starts_slip=passage.starts_slip, feed=passage.feed)
        if passage.lines[:1] == (COPY,) and len(chunks) > 1:
            # A printer that was switched on between these two would print an unmarked copy.
            chunks[:2] = [chunks[0].joined(chunks[1])]
        return chunks

    def _rewind(self, backlog: Backlog, place: Place, whole_up_to: float = math.inf) -> None:
        self._handed = self._assumed = self._reach = place
        self._draining.clear()
        self._passages, self._passage = backlog.passages(place, whole_up_to), None
        self._chunks.clear()
        self._must_ask_first = True

    def _give_way(self, backlog: Backlog, error: Exception) -> None:
        if isinstance(error, PortFault):
            self._fault = NO_PRINTER
            self._rewind(backlog, self._assumed)
        else:
            self._fault = NO_RECORD
            backlog.close()
            self._passages = backlog.passages(self._handed, math.inf)

    # Hearing from the printer

    def _hear(self, backlog: Backlog, answer: Paper, now: float) -> None:
        self._state, move = states.after(self._state, answer)
        self._assume(self._printer.asked_at)
        match move:
            case Move.CONFIRM:
                self._send_at = now
                self._confirm(self._assumed)
            case Move.HOLD:
                self._send_at = now + HOLD_SECONDS
            case Move.STOP:
                self._send_at = math.inf
                self._rewind(backlog, self._confirmed)
                self._must_ask_first = False
            case Move.GO_BACK:
                self._go_back(backlog, now)

    def _go_back(self, backlog: Backlog, now: float) -> None:
        """Send again whatever is not confirmed, unless it has had its share of copies."""
        if len(self._tries) == MOST_COPIES:
            if self._confirmed < self._reach <= self._tries[0]:
                return
            self._confirm(max(self._confirmed, self._tries[0]))
        self._tries = sorted([*self._tries, self._reach])[-MOST_COPIES:]
        self._rewind(backlog, self._confirmed)
        self._printer.start_afresh(now)

    def _assume(self, time: float) -> None:
        while self._draining and self._draining[0][0] <= time:
            self._assumed = max(self._assumed, self._draining.popleft()[1])

    def _confirm(self, place: Place) -> None:
        for number in range(self._confirmed.notice, place.notice):
            del self._notices[number]
        self._confirmed, self._assumed = place, max(place, self._assumed)

    def _trouble(self) -> str | None:
        return self._fault or (NO_PRINTER if self._printer.jammed else _TROUBLES.get(self._state))

    def _report(self, backlog: Backlog) -> None:
        trouble = self._trouble()
        waiting = backlog.slips_from(self._printed) if trouble else 0
        if (trouble, waiting) != (self.trouble, self.waiting):
            self.trouble, self.waiting = trouble, waiting
            self._on_change()
