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
from firmware_py.printing.states import Move, State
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
    """One thread may step it while one other does the rest. What a press calls never waits for a step.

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
        # The last of these is the open record. Any before it were left with slips still to print.
        self._records: tuple[Cursor, ...] = ()
        self._said: deque[Lines] = deque()
        self._fault: str | None = None
        self._state = State.UNTRIED
        self._retry_at = self._ask_at = 0.0
        self._memory = FilePair(folder / "printer.json")
        self._answers = (self._memory.load() or {}).get("answers")
        self.use(printer, answers=True)

    def attach(self, folder: Path, count: int, name: str) -> None:
        """Follow the record that is now open in a folder, once those left before it have been printed.

        It has `count` entries, and `name` is its first hash. Call this before adding to it, for the marks.
        """
        with self._stepping:
            self.release(folder)
            for record in self._records:
                record.backlog.left = True
            opened = Cursor(Backlog(folder, count, name, lambda: self.may_feed), self._printer)
            if not self._records and opened.backlog.begun and opened.backlog.has_more(opened.printed):
                self._printer.allow_for_leftovers()
            if self._printer.sensor and opened.confirmed < opened.assumed:
                self._state, _ = states.after(self._state, Paper.SILENT)
            self._records += (opened,)
        self._wake()

    def release(self, folder: Path) -> None:
        """Let go of a folder. Its marks keep its waiting slips, and its messages pass to the next."""
        with self._stepping:
            for record in (each for each in self._records if each.backlog.folder == folder):
                self._records = tuple(each for each in self._records if each is not record)
                self._said += record.close(printer_works=self.trouble is None)

    def announce(self, n: int) -> None:
        """The open record's entries up to `n` are on disk."""
        for record in self._records[-1:]:
            record.backlog.announced = max(record.backlog.announced, n)
        self._wake()

    def say(self, lines: Sequence[PrintedLine]) -> None:
        """Print lines that are in no record, after the entries announced so far."""
        self._said.append(tuple(lines))
        self._wake()

    def feed(self) -> None:
        """The table has paused, until `may_feed` is cleared."""
        self.may_feed = True
        self._wake()

    @property
    def reprinting(self) -> bool:
        """Whether the open record has a long reprint that is not finished."""
        with self._stepping:
            return any(record.backlog.survey(record.printed)[1] for record in self._records[-1:])

    def stop_reprint(self) -> None:
        """End a long reprint after the slip in hand."""
        for record in self._records[-1:]:
            record.backlog.stopped = record.backlog.announced

    @property
    def sent(self) -> bool:
        """Everything has been written to the port."""
        return all(not self._said and record.sent for record in self._records)

    @property
    def idle(self) -> bool:
        """Everything is printed, as far as can be known, though a long reprint may be going on."""
        return not any(self._said or record.backlog.has_news(record.printed) for record in self._records)

    @property
    def busy(self) -> bool:
        """Whether any paper is still to come out, a long reprint's included."""
        return any(self._said or not record.finished for record in self._records)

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
            known = (sensor for sensor in printer.profile.sensors if answers and sensor.name == self._answers)
            self._printer, printer.sensor = printer, next(known, None)
            self._state = State.READY if printer.sensor else State.UNTRIED
            self._must_ask_first, self._send_at = True, 0.0
            for record in self._records:
                record.rewind(record.printed if answers else record.assumed)
                record.printer, record.confirmed = printer, record.assumed

    def close(self) -> None:
        with self._stepping:
            for record in self._records:
                self.release(record.backlog.folder)
            self._printer.close()

    def step(self, now: float) -> float | None:
        with self._stepping:
            if self.paused or not self._records:
                return None
            while self._said:
                backlog = self._records[-1].backlog
                backlog.messages.append(Message(backlog.announced, self._said[0]))
                self._said.popleft()
            try:
                due = self._retry_at if now < self._retry_at else self._work(now)
            except (PortFault, RecordError) as error:
                self._give_way(error)
                due = self._retry_at = now + RETRY_SECONDS
            self._save()
            trouble = self._trouble()
            waiting = sum(each.backlog.survey(each.printed)[0] for each in self._records) if trouble else 0
            if (trouble, waiting) != (self.trouble, self.waiting):
                self.trouble, self.waiting = trouble, waiting
                self._on_change()
            return due

    def _work(self, now: float) -> float | None:
        printer = self._printer
        if not self._has_nothing_to_do() and printer.step(now) is None:
            if not printer.profile.sensors:
                self._in_hand.assume(now)
            elif printer.asking and (answer := printer.answer(now)):
                self._hear(answer, now)
        self._fault = None
        if (record := self._records[0]) is not self._records[-1] and record.finished:
            self.release(record.backlog.folder)
        if self._has_nothing_to_do():
            self._must_ask_first = True
            return None
        if (ready_at := printer.step(now)) is not None:
            return ready_at
        record = self._in_hand
        if not printer.profile.sensors:
            return min(record.send(now), record.out_at, now + RETRY_SECONDS)
        return self._ask_and_send(record, now)

    def _ask_and_send(self, record: Cursor, now: float) -> float:
        printer = self._printer
        if self._must_ask_first:
            self._must_ask_first, self._ask_at = False, now
            # A printer that answers well is waited for. Any other has only a moment to object.
            wait = math.inf if self._state is State.READY else PROMPT_SECONDS
            self._send_at = max(self._send_at, now + wait)
        if now >= self._ask_at and not printer.asking:
            printer.ask(now, RETRY_SECONDS if self._state is State.LOST else SILENCE_SECONDS)
            self._ask_at = now + RETRY_SECONDS
        due = record.send(now) if now >= self._send_at else self._send_at
        self._ask_at = min(self._ask_at, now if printer.wants_receipt else record.out_at)
        return min(due, printer.listen_at(now) if printer.asking else max(now, self._ask_at))

    @property
    def _in_hand(self) -> Cursor:
        return next((record for record in self._records if record.busy), self._records[-1])

    def _has_nothing_to_do(self) -> bool:
        return not self.busy and self._trouble() is None and not self._printer.asking

    def _hear(self, answer: Paper, now: float) -> None:
        self._state, move = states.after(self._state, answer)
        self._in_hand.assume(self._printer.answered_for)
        match move:
            case Move.CONFIRM:
                self._send_at = now
                for record in self._records:
                    record.confirmed = record.assumed
            case Move.ASSUME if self._send_at == math.inf:
                self._send_at = now
            case Move.HOLD:
                self._send_at = now + HOLD_SECONDS
            case Move.STOP:
                self._send_at = math.inf
                for record in self._records:
                    record.rewind(record.confirmed)
            case Move.GO_BACK:
                self._must_ask_first = True
                self._printer.start_afresh(now)
                for record in self._records:
                    record.go_back()

    def _give_way(self, error: Exception) -> None:
        if isinstance(error, PortFault):
            self._fault = NO_PRINTER
            self._lose_port()
        elif self._in_hand is not self._records[-1]:  # A record that was left must not hold up the open one.
            self.release(self._in_hand.backlog.folder)
        else:
            self._fault = NO_RECORD
            self._in_hand.backlog.close()

    def _lose_port(self) -> None:
        self._printer.close()
        self._must_ask_first = True
        for record in self._records:
            record.rewind(record.assumed)

    def _save(self) -> None:
        for record in self._records:
            record.save()
        if self._answers != (answers := self._printer.sensor and self._printer.sensor.name):
            self._answers = answers
            with suppress(OSError):  # The next start will find the same thing out again.
                self._memory.save({"answers": answers})

    def _trouble(self) -> str | None:
        return self._fault or (NO_PRINTER if self._printer.jammed else _TROUBLES.get(self._state))
