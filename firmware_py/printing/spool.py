"""Prints the record, in order, through whatever befalls the printer.

The spool asks the printer about its paper, and acts on each answer by the table in `states.py`. What to
print, and how far that has got, is kept for each record by its `Progress`.
"""

import math
import threading
from collections.abc import Callable, Sequence
from pathlib import Path

from firmware_py.printing import learnt, states
from firmware_py.printing.backlog import Lines, Notice
from firmware_py.printing.progress import Progress
from firmware_py.printing.states import Move, State
from firmware_py.record.reader import RecordError
from hw.printed_line import PrintedLine
from hw.printer import PROMPT_SECONDS, PortFault, Printer
from hw.printer_profiles import Paper

NO_PAPER = "No paper"
NO_PRINTER = "No printer"
NO_RECORD = "Read error"
_TROUBLES = {State.EMPTY: NO_PAPER, State.LOST: NO_PRINTER}

RETRY_SECONDS = 1.5  # A busy printer is also asked about its paper this often.
SILENCE_SECONDS = 3.0
HOLD_SECONDS = 30.0  # Slips are kept back this long from a printer that has stopped answering.


class Spool:
    """One thread may step it while one other does the rest. `announce` and `say` never wait for a step.

    `folder` is the box's own, where what is learnt about the printer is kept.
    """

    def __init__(
        self, printer: Printer, folder: Path, *, on_change: Callable[[], None], wake: Callable[[], None]
    ) -> None:
        self.trouble: str | None = None
        self.waiting = 0  # Slips are counted only while there is trouble.
        self.paused = False
        self._printer, self._folder = printer, folder
        self._on_change, self._wake = on_change, wake
        self._stepping = threading.RLock()
        # The last of these is the open record. Any before it were left with slips still to print.
        self._records: tuple[Progress, ...] = ()
        self._early_notices: list[Lines] = []
        self._learnt = printer.sensor = learnt.recall(folder, printer.profile)
        self._state = State.READY if printer.sensor else State.UNTRIED
        self._fault: str | None = None
        self._must_ask_first = True
        self._retry_at = self._ask_at = self._send_at = 0.0

    def attach(self, folder: Path, count: int, name: str) -> None:
        """Follow the record that is now open in a folder, once those left before it have been printed.

        Its last entry is number `count`, and `name` tells it from other records. Call this before adding to
        the record, since it writes the marks.
        """
        with self._stepping:
            notices, self._early_notices = self._early_notices, []
            for record in self._records:
                record.backlog.left = True
                if record.folder == folder:
                    record.close(printer_works=self.trouble is None)
                    notices += record.unprinted_notices
            opened = Progress(folder, count, name, self._printer)
            if not self._records and opened.backlog.begun and opened.backlog.has_more(opened.confirmed):
                self._printer.allow_for_leftovers()
            if opened.confirmed < opened.assumed:
                self._state, _ = states.after(self._state, Paper.SILENT)
            self._records = (*(record for record in self._records if record.folder != folder), opened)
            for lines in notices:
                self.say(lines)
        self._wake()

    def announce(self, n: int) -> None:
        """The open record's entries up to `n` are on disk."""
        for record in self._records[-1:]:
            record.backlog.announced = max(record.backlog.announced, n)
        self._wake()

    def say(self, lines: Sequence[PrintedLine]) -> None:
        """Print lines that are in no record, after the entries announced so far."""
        if records := self._records:
            backlog = records[-1].backlog
            backlog.notices.append(Notice(tuple(lines), backlog.announced))
        else:
            self._early_notices.append(tuple(lines))
        self._wake()

    @property
    def reprinting(self) -> bool:
        """Whether the open record has a long reprint that is not finished."""
        return any(record.backlog.reprinting(record.printed) for record in self._records[-1:])

    def stop_reprint(self) -> None:
        """End a long reprint after the slip in hand."""
        for record in self._records[-1:]:
            record.backlog.stopped = record.backlog.announced
        self._wake()

    @property
    def sent(self) -> bool:
        """Everything announced has been written to the port."""
        return not any(record.backlog.has_more(record.handed) for record in self._records)

    @property
    def idle(self) -> bool:
        """Everything announced is printed, as far as can be known, though a long reprint may be going on."""
        return not any(record.backlog.has_news(record.printed) for record in self._records)

    @property
    def busy(self) -> bool:
        """Whether any paper is still to come out, a long reprint's included."""
        return any(record.busy or record.printed != record.handed for record in self._records)

    def step(self, now: float) -> float | None:
        with self._stepping:
            if self.paused or not self._records:
                return None
            try:
                due = self._retry_at if now < self._retry_at else self._work(now)
            except (PortFault, RecordError) as error:
                self._give_way(error)
                due = self._retry_at = now + RETRY_SECONDS
            self._save()
            self._report()
            return due

    def pause(self) -> None:
        """Give up the port until `resume`. A slip that this interrupts is then begun again."""
        with self._stepping:
            self.paused = True
            self._lose_port()

    def resume(self) -> None:
        with self._stepping:
            self.paused = False
            if self.trouble:
                self._printer.allow_for_leftovers()
        self._wake()

    def use(self, printer: Printer, *, answers: bool) -> None:
        """Go on with new printer settings. Unless it `answers`, stop waiting for it to confirm anything."""
        with self._stepping:
            self._lose_port()
            if answers and self._printer.sensor in printer.profile.sensors:
                printer.sensor = self._printer.sensor
            else:
                self._state, self._send_at = State.UNTRIED, 0.0
            for record in self._records:
                if answers and not printer.sensor:
                    record.rewind(record.printed)
                record.printer = printer
                if not printer.sensor:
                    record.confirm()
            self._printer = printer
        self._wake()

    def close(self) -> None:
        with self._stepping:
            for record in self._records:
                record.close(printer_works=self.trouble is None)
            self._records = ()
            self._printer.close()

    def _work(self, now: float) -> float | None:
        printer = self._printer
        if self._at_rest():
            printer.rest(now)
            return None
        if printer.step(now) is None:
            if not printer.profile.sensors:
                self._in_hand.assume(now)
                for record in self._records:
                    record.confirm()
            elif printer.asking and (answer := printer.answer(now)):
                self._hear(answer, now)
        if self._fault == NO_PRINTER:
            self._fault = None
        if (ready_at := printer.step(now)) is not None:
            return ready_at
        if self._at_rest():
            self._must_ask_first = True
            return None
        if not printer.profile.sensors:
            return min(self._send(now), self._in_hand.next_out_at, now + RETRY_SECONDS)
        return self._ask_and_send(now)

    def _ask_and_send(self, now: float) -> float:
        printer = self._printer
        if self._must_ask_first:
            self._must_ask_first, self._ask_at = False, now
            # A printer that answers well is waited for. Any other has only a moment to object.
            wait = math.inf if self._state is State.READY else PROMPT_SECONDS
            self._send_at = max(self._send_at, now + wait)
        if now >= self._ask_at and not printer.asking:
            printer.ask(now, RETRY_SECONDS if self._state is State.LOST else SILENCE_SECONDS)
            self._ask_at = now + RETRY_SECONDS
        due = self._send(now) if now >= self._send_at else self._send_at
        self._ask_at = min(self._ask_at, now if printer.wants_receipt else self._in_hand.all_out_at)
        return min(due, printer.listen_at(now) if printer.asking else max(now, self._ask_at))

    def _send(self, now: float) -> float:
        due = self._in_hand.send(now)
        self._fault = None
        return due

    @property
    def _in_hand(self) -> Progress:
        return next((record for record in self._records if record.busy), self._records[-1])

    def _at_rest(self) -> bool:
        return not self.busy and self._trouble() is None and not self._printer.asking

    def _hear(self, answer: Paper, now: float) -> None:
        self._state, move = states.after(self._state, answer)
        self._in_hand.assume(self._printer.answered_for)
        match move:
            case Move.CONFIRM:
                self._send_at = now
                for record in self._records:
                    record.confirm()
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
        elif (record := self._in_hand) is self._records[-1]:
            self._fault = NO_RECORD
            record.read_again()
        else:
            # A record that was left must not hold up the open one. Its marks keep its slips for its return.
            self._records = tuple(other for other in self._records if other is not record)
            record.close(printer_works=False)

    def _lose_port(self) -> None:
        self._printer.close()
        self._must_ask_first = True
        for record in self._records:
            record.rewind(record.assumed)

    def _save(self) -> None:
        if self._learnt != self._printer.sensor:
            self._learnt = self._printer.sensor
            learnt.remember(self._folder, self._learnt)
        for record in self._records:
            record.save()
        while len(self._records) > 1 and not (left := self._records[0]).busy and left.printed == left.handed:
            self._records = self._records[1:]
            left.close(printer_works=True)

    def _trouble(self) -> str | None:
        return self._fault or (NO_PRINTER if self._printer.jammed else _TROUBLES.get(self._state))

    def _report(self) -> None:
        opened = self._records[-1]
        opened.backlog.look_ahead(opened.printed)
        trouble = self._trouble()
        waiting = sum(record.backlog.slips_from(record.printed) for record in self._records) if trouble else 0
        if (trouble, waiting) != (self.trouble, self.waiting):
            self.trouble, self.waiting = trouble, waiting
            self._on_change()
