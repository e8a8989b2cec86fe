"""Prints the record, in order, through whatever befalls the printer.

The spool asks the printer about its paper, and acts on each answer by the table in `states.py`.
"""

import math
import threading
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from firmware_py.printing import states
from firmware_py.printing.backlog import Backlog, Lines, Message
from firmware_py.printing.cursor import Cursor
from firmware_py.printing.states import Reaction, State
from firmware_py.record.reader import RecordError
from firmware_py.state_files.pair import FilePair
from hw.printed_line import PrintedLine
from hw.printer import PROMPT_SECONDS, PortFault, Printer
from hw.printer_profiles import Paper

NO_PAPER, NO_PRINTER, NO_RECORD = "No paper", "No printer", "Read error"
_TROUBLES = {State.EMPTY: NO_PAPER, State.LOST: NO_PRINTER}

RETRY_SECONDS = 1.5  # A busy printer is also asked about its paper this often.
SILENCE_SECONDS = 3.0
HOLD_SECONDS = 30.0  # Slips are kept back this long from a printer that has stopped answering.


class Spool:
    """Feeds one printer from the open record, and from any that were left with slips still to print.

    One thread may step the spool while one other does the rest. What a press calls never waits for a step.
    `folder` is the box's own, where it remembers which paper query the printer answers.
    """

    def __init__(
        self, printer: Printer, folder: Path, *, on_change: Callable[[], None], wake: Callable[[], None]
    ) -> None:
        self.trouble: str | None = None
        self.waiting = 0  # Slips are counted only while there is trouble.
        self.paused = False
        self.may_feed = False  # The paper feeds to the tear bar whenever it has caught up.
        self._on_change, self._wake = on_change, wake
        self._stepping = threading.RLock()
        # The last cursor is the open record's. Any before it are of records left with slips still to print.
        self._cursors: tuple[Cursor, ...] = ()
        self._new_messages: deque[Lines] = deque()
        self._fault: str | None = None
        self._state = State.UNTRIED
        self._retry_at = self._ask_at = 0.0
        self._send_at = 0.0  # No text is sent before this time.
        self._must_ask_first = True  # The printer is asked about its paper before it is sent more text.
        self._memory = FilePair(folder / "printer.json")
        self._sensor_name = (self._memory.load() or {}).get("answers")
        self.use(printer, answers=True)

    def attach(self, folder: Path, count: int, name: str) -> None:
        """Follow the record that is now open in a folder, once those left before it have been printed.

        It has `count` entries, and `name` is its first hash. Call this before adding to it, for the marks.
        """
        with self._stepping:
            self.release(folder)
            for cursor in self._cursors:
                cursor.backlog.superseded = True
            opened = Cursor(Backlog(folder, count, name, lambda: self.may_feed), self._printer)
            if not self._cursors and opened.backlog.begun and opened.backlog.has_more(opened.printed):
                self._printer.allow_for_leftovers()
            if self._printer.sensor and opened.confirmed < opened.assumed:
                self._state, _ = states.after(self._state, Paper.SILENT)
            self._cursors += (opened,)
        self._wake()

    def release(self, folder: Path) -> None:
        """Let go of a folder. Its marks keep its waiting slips, and its messages pass to the next."""
        with self._stepping:
            for cursor in self._cursors:
                if cursor.backlog.folder == folder:
                    self._cursors = tuple(each for each in self._cursors if each is not cursor)
                    self._new_messages += cursor.close(printer_works=self.trouble is None)

    def announce(self, n: int) -> None:
        """Let the open record's entries up to `n` be printed, now that they are on disk."""
        if backlog := self._open_backlog:
            backlog.announced = max(backlog.announced, n)
        self._wake()

    def say(self, lines: Sequence[PrintedLine]) -> None:
        """Print lines that are in no record, after the entries announced so far."""
        self._new_messages.append(tuple(lines))
        self._wake()

    def feed(self) -> None:
        """Have the paper fed to the tear bar whenever it has caught up, until `may_feed` is cleared."""
        self.may_feed = True
        self._wake()

    @property
    def reprinting(self) -> bool:
        """Whether the open record has a long reprint that is not finished."""
        with self._stepping:
            if not self._cursors:
                return False
            cursor = self._cursors[-1]
            _, reprinting = cursor.backlog.survey(cursor.printed)
            return reprinting

    def stop_reprint(self) -> None:
        """End a long reprint after the slip in hand."""
        if backlog := self._open_backlog:
            backlog.stopped = backlog.announced

    @property
    def _open_backlog(self) -> Backlog | None:
        cursors = self._cursors  # They are read only once, since the other thread may replace them.
        return cursors[-1].backlog if cursors else None

    @property
    def sent(self) -> bool:
        """Whether everything has been written to the port."""
        return all(not self._new_messages and cursor.sent for cursor in self._cursors)

    @property
    def idle(self) -> bool:
        """Whether everything is printed, as far as can be known, though a long reprint may be going on."""
        return not any(
            self._new_messages or cursor.backlog.has_news(cursor.printed) for cursor in self._cursors
        )

    @property
    def busy(self) -> bool:
        """Whether any paper is still to come out, a long reprint's included."""
        return any(self._new_messages or not cursor.finished for cursor in self._cursors)

    def pause(self) -> None:
        """Give up the port until `resume`. A slip that this interrupts is then begun again."""
        with self._stepping:
            self.paused = True
            self._lose_port()

    def resume(self) -> None:
        if self.trouble:
            self._printer.allow_for_leftovers()
        self.paused = False
        self._wake()

    def use(self, printer: Printer, *, answers: bool) -> None:
        """Go on with this printer, while the port is shut. Unless it `answers`, await nothing from it."""
        with self._stepping:
            self._printer = printer
            known = (sensor for sensor in printer.profile.sensors if sensor.name == self._sensor_name)
            printer.sensor = next(known, None) if answers else None
            self._state = State.READY if printer.sensor else State.UNTRIED
            self._must_ask_first = True
            self._send_at = 0.0
            for cursor in self._cursors:
                cursor.rewind(cursor.printed if answers else cursor.assumed)
                cursor.confirmed = cursor.assumed
                cursor.printer = printer

    def close(self) -> None:
        with self._stepping:
            for cursor in self._cursors:
                self.release(cursor.backlog.folder)
            self._printer.close()

    def step(self, now: float) -> float | None:
        """Print what can be printed, bring `trouble` and `waiting` up to date, and say when to come back."""
        with self._stepping:
            if self.paused or not self._cursors:
                return None
            while self._new_messages:
                backlog = self._cursors[-1].backlog
                backlog.messages.append(Message(backlog.announced, self._new_messages[0]))
                self._new_messages.popleft()
            try:
                due = self._retry_at if now < self._retry_at else self._work(now)
            except (PortFault, RecordError) as error:
                self._give_way(error)
                due = self._retry_at = now + RETRY_SECONDS
            self._save()
            trouble = self._trouble()
            waiting = sum(each.backlog.survey(each.printed)[0] for each in self._cursors) if trouble else 0
            if (trouble, waiting) != (self.trouble, self.waiting):
                self.trouble, self.waiting = trouble, waiting
                self._on_change()
            return due

    def _work(self, now: float) -> float | None:
        """Act on any answer from the printer, and then send. Returns when to come back."""
        printer = self._printer
        if not self._has_nothing_to_do() and printer.step(now) is None:
            if not printer.profile.sensors:
                self._in_hand.assume(now)
            elif printer.asking:
                answer = printer.answer(now)
                if answer:
                    self._hear(answer, now)
        self._fault = None
        earliest = self._cursors[0]
        if earliest is not self._cursors[-1] and earliest.finished:
            self.release(earliest.backlog.folder)
        if self._has_nothing_to_do():
            self._must_ask_first = True
            return None
        ready_at = printer.step(now)
        if ready_at is not None:
            return ready_at
        cursor = self._in_hand
        if not printer.profile.sensors:
            return min(cursor.send(now), cursor.out_at, now + RETRY_SECONDS)
        return self._ask_and_send(cursor, now)

    def _ask_and_send(self, cursor: Cursor, now: float) -> float:
        printer = self._printer
        if self._must_ask_first:
            self._must_ask_first = False
            self._ask_at = now
            # A printer that answers well is waited for. Any other has only a moment to object.
            wait = math.inf if self._state is State.READY else PROMPT_SECONDS
            self._send_at = max(self._send_at, now + wait)
        if now >= self._ask_at and not printer.asking:
            printer.ask(now, RETRY_SECONDS if self._state is State.LOST else SILENCE_SECONDS)
            self._ask_at = now + RETRY_SECONDS
        due = cursor.send(now) if now >= self._send_at else self._send_at
        self._ask_at = min(self._ask_at, now if printer.wants_receipt else cursor.out_at)
        query_due = printer.listen_at(now) if printer.asking else max(now, self._ask_at)
        return min(due, query_due)

    @property
    def _in_hand(self) -> Cursor:
        """The cursor of the earliest record that is still printing, or else of the open one."""
        return next((cursor for cursor in self._cursors if cursor.busy), self._cursors[-1])

    def _has_nothing_to_do(self) -> bool:
        return not self.busy and self._trouble() is None and not self._printer.asking

    def _hear(self, answer: Paper, now: float) -> None:
        """Do what the table in `states.py` says for this answer."""
        self._state, reaction = states.after(self._state, answer)
        self._in_hand.assume(self._printer.answered_for)
        match reaction:
            case Reaction.CONFIRM:
                self._send_at = now
                for cursor in self._cursors:
                    cursor.confirmed = cursor.assumed
            case Reaction.ASSUME if self._send_at == math.inf:
                self._send_at = now
            case Reaction.HOLD:
                self._send_at = now + HOLD_SECONDS
            case Reaction.STOP:
                self._send_at = math.inf
                for cursor in self._cursors:
                    cursor.rewind(cursor.confirmed)
            case Reaction.GO_BACK:
                self._must_ask_first = True
                self._printer.start_afresh(now)
                for cursor in self._cursors:
                    cursor.go_back()

    def _give_way(self, error: Exception) -> None:
        """Close whichever has failed, the port or a record, so that the next attempt opens it afresh."""
        if isinstance(error, PortFault):
            self._fault = NO_PRINTER
            self._lose_port()
        elif self._in_hand is not self._cursors[-1]:  # A record that was left must not hold up the open one.
            self.release(self._in_hand.backlog.folder)
        else:
            self._fault = NO_RECORD
            self._in_hand.backlog.close()

    def _lose_port(self) -> None:
        self._printer.close()
        self._must_ask_first = True
        for cursor in self._cursors:
            cursor.rewind(cursor.assumed)

    def _save(self) -> None:
        for cursor in self._cursors:
            cursor.save()
        sensor_name = self._printer.sensor.name if self._printer.sensor else None
        if sensor_name != self._sensor_name:
            self._sensor_name = sensor_name
            with suppress(OSError):  # The next start will find the same thing out again.
                self._memory.save({"answers": sensor_name})

    def _trouble(self) -> str | None:
        if self._fault:
            return self._fault
        return NO_PRINTER if self._printer.jammed else _TROUBLES.get(self._state)
