"""The printer, borrowed from the spool and driven at whatever baud rate and profile are on trial."""

from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing
from functools import partial

from firmware_py.config.devices import Devices
from firmware_py.printing.spool import Spool
from hw.printed_line import PrintedLine
from hw.printer import PortFault, Printer
from hw.printer_profiles import Paper, Profile

_SLIPS_SECONDS = 15.0  # The spool has this long to finish, before it is interrupted.
_LOOK_SECONDS = 0.25
_REPLY_SECONDS = 1.0


class TrialPrinter:
    """A queue of jobs for the printer. Each job is a generator of the times that it must wait for."""

    def __init__(self, devices: Devices, spool: Spool, clock: Callable[[], float]) -> None:
        self.jobs: deque[Generator[float, None, None]] = deque()
        self.sent = True  # Every job has gone to the port, though the last may still be printing.
        self.fault: str | None = None
        self.paper = Paper.UNKNOWN  # What came of the last query.
        self._devices, self._spool, self._clock = devices, spool, clock
        self._due = 0.0
        self._borrowed = False

    def print(self, lines: Sequence[PrintedLine], baud: int, profile: Profile, pace: float | None) -> None:
        """Queue a job that prints these lines or, if there are none, asks about the paper."""
        connect = partial(self._devices.open_port, baud)
        self.jobs.append(self._job(Printer(connect, baud=baud, profile=profile, line_seconds=pace), lines))
        self.sent = False
        self.paper = Paper.UNKNOWN

    def drop(self, *, but: int = 0) -> None:
        """Give up all the jobs `but` that many of the first."""
        while len(self.jobs) > but:
            self.jobs.pop().close()

    def step(self, now: float) -> float | None:
        while self.jobs and self._due <= now:
            try:
                self._due = next(self.jobs[0])
            except StopIteration:
                self.jobs.popleft()
            except PortFault as error:
                self.fault = str(error)
                self.sent = True
                self.drop()
        return self._due if self.jobs else None

    def _job(self, printer: Printer, lines: Sequence[PrintedLine]) -> Generator[float, None, None]:
        clock = self._clock
        if not self._borrowed:
            yield from self._borrow(printer)
        with closing(printer):
            while (ready_at := printer.step(clock())) is not None:
                if printer.jammed:
                    break
                yield ready_at
            for number, chunk in enumerate(printer.chunks(lines, starts_slip=True, feed=bool(lines))):
                # The first chunk is allowed spare time, which would give a slow printer a start in a trial.
                yield printer.drained_at if number == 1 else printer.room_at(chunk)
                printer.send(chunk, clock())
            if printer.jammed:
                raise PortFault("the port takes no more data")
            if not lines:
                printer.ask(clock(), _REPLY_SECONDS)
            while (paper := printer.answer(clock())) is None:
                yield printer.listen_at(clock())
            self.fault = None
            self.sent = len(self.jobs) == 1
            self.paper = paper
            yield printer.drained_at

    def _borrow(self, printer: Printer) -> Iterator[float]:
        """Take the port from the spool, once that has finished or has had its time."""
        spool, clock = self._spool, self._clock
        deadline = clock() + _SLIPS_SECONDS
        while not (spool.idle or spool.trouble or spool.paused) and clock() < deadline:
            yield clock() + _LOOK_SECONDS
        if spool.busy or spool.paused:
            printer.allow_for_leftovers()
        spool.pause()
        self._borrowed = True
