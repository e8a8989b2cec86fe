"""The printer, borrowed from the spool and driven at whatever baud rate and profile are on trial."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from firmware_py.config.devices import Devices
from firmware_py.printing.spool import Spool
from hw.printed_line import PrintedLine
from hw.printer import PortFault, Printer
from hw.printer_profiles import Paper, Profile

_SLIPS_SECONDS = 15.0  # The spool has this long to finish, before it is interrupted.
_LOOK_SECONDS = 0.25
_REPLY_SECONDS = 1.0


class _Job(NamedTuple):
    baud: int
    profile: Profile
    lines: Sequence[PrintedLine]  # With none, the job is a paper query.
    line_seconds: float | None


class TrialPrinter:
    """The port is taken for the first job, and given back once `release` is called and all have printed."""

    def __init__(self, devices: Devices, spool: Spool | None, clock: Callable[[], float]) -> None:
        self.fault: str | None = None
        self.paper = Paper.UNKNOWN  # This is what came of the last query.
        self.usual_pace: float | None = None
        self._devices, self._spool, self._clock = devices, spool, clock
        self._jobs: deque[_Job] = deque()
        self._printer: Printer | None = None
        self._link: tuple[int, Profile, float | None] | None = None
        self._kept = False
        self._work: Iterator[float] | None = None
        self._due = 0.0

    @property
    def sent(self) -> bool:
        return not self._jobs

    @property
    def busy(self) -> bool:
        return bool(self._jobs or self._work)

    @property
    def wanted(self) -> bool:
        """Whether the spool must do without the port."""
        return self._kept or self.busy

    def print(
        self, lines: Sequence[PrintedLine], baud: int, profile: Profile, pace: float | None = None
    ) -> None:
        self._kept = True
        self._jobs.append(_Job(baud, profile, lines, pace or self.usual_pace))

    def ask(self, baud: int, profile: Profile) -> None:
        """Only the query is sent, since the rest of a wrong profile would print."""
        self.paper = Paper.UNKNOWN
        self.print((), baud, Profile(profile.name, sensors=profile.sensors))

    def forget(self) -> None:
        """Drop the jobs that have not been started."""
        while len(self._jobs) > 1:
            self._jobs.pop()

    def release(self) -> None:
        self._kept = False

    def step(self, now: float) -> float | None:
        if self._jobs and not self._work:
            self._work, self._due = self._run(), now
        try:
            while self._work and self._due <= now:
                self._due = next(self._work)
        except StopIteration:
            self._work = None
        except PortFault as error:
            self.fault = str(error)
            self._jobs.clear()
            self._work = None
            self.close()
        if not self.wanted:
            self.close()
            if self._spool and self._spool.paused:
                self._spool.resume()
        return self._due if self._work else None

    def close(self) -> None:
        if self._printer:
            self._printer.close()
            self._printer = None

    def _run(self) -> Iterator[float]:
        """Yields each time that it must wait for."""
        interrupted = False
        if (spool := self._spool) and not spool.paused:
            deadline = self._clock() + _SLIPS_SECONDS
            while not spool.idle and not spool.trouble and self._clock() < deadline:
                yield self._clock() + _LOOK_SECONDS
            interrupted = spool.busy
            spool.pause()
        while self._jobs:
            printer = self._printer_for(job := self._jobs[0])
            if interrupted:
                printer.allow_for_leftovers()
                interrupted = False
            while (ready_at := printer.step(self._clock())) is not None:
                _refuse_a_jam(printer)
                yield ready_at
            yield from self._print(printer, job.lines) if job.lines else self._ask(printer)
            self._jobs.popleft()
            self.fault = None
            yield printer.drained_at

    def _printer_for(self, job: _Job) -> Printer:
        link = (job.baud, job.profile, job.line_seconds)
        if not self._printer or link != self._link:
            self.close()
            self._link = link
            self._printer = Printer(
                partial(self._devices.open_port, job.baud),
                baud=job.baud,
                profile=job.profile,
                line_seconds=job.line_seconds,
            )
        return self._printer

    def _print(self, printer: Printer, lines: Sequence[PrintedLine]) -> Iterator[float]:
        for number, chunk in enumerate(printer.chunks(lines, starts_slip=True, feed=True)):
            # The first chunk is allowed spare time, which would give a slow printer a start in a trial.
            yield printer.drained_at if number == 1 else printer.room_at(chunk)
            printer.send(chunk, self._clock())
            _refuse_a_jam(printer)

    def _ask(self, printer: Printer) -> Iterator[float]:
        printer.ask(self._clock(), _REPLY_SECONDS)
        while (paper := printer.answer(self._clock())) is None:
            yield printer.listen_at(self._clock())
        self.paper = paper


def _refuse_a_jam(printer: Printer) -> None:
    if printer.jammed:
        raise PortFault("the port takes no more data")
