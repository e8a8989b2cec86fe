"""A serial thermal printer: the Pi's TX to its RX and, for paper sensing, its TX through a divider.

There is no flow control, so the driver keeps an estimate of the printer's buffer. It never waits:
it is told the time, and says when to come back. To print, `step` until that returns None, then
`send` each of `chunks` no sooner than its `room_at`.
"""

import math
import os
import termios
from collections import deque
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple

import serial

from hw.printed_line import COLUMNS, PrintedLine, Style
from hw.printer_profiles import Paper, Profile
from hw.printer_text import encoded_rows

BUFFER_BYTES = 256
FEED_LINES = 3
PROMPT_SECONDS = 0.3  # A reply that takes longer than this is late.

_BITS_PER_BYTE = 11
_LINE_SECONDS = 0.733
_FEED_SECONDS = 0.063
# These four times are measured in lines of text.
_BLANK_LINE = 63 / 733
_TALL_LINE = 1453 / 733
_CUT = 1.0
_FULL_BUFFER = 16
_POWER_ON_SECONDS = 0.5
_JAM_RETRY_SECONDS = 1.0
_STALL_SECONDS = 5.0  # A reply that is this late may have waited through a change of paper.

_RESET = b"\x1b@"
_MODE = b"\x1b!"
_MODE_BITS = {Style.BOLD: b"\x08", Style.TALL: b"\x18", Style.HUGE: b"\x38"}

# pyserial lets the last two through when a device vanishes, or refuses a baud rate, as it is set up.
_PORT_ERRORS = (OSError, termios.error, ValueError)


class PortFault(Exception):
    """The port is missing or has failed. The next `step` tries to open it again."""


class Chunk(NamedTuple):
    """Bytes that go out together, and how long the printer may spend on them."""

    data: bytes
    seconds: float

    def joined(self, other: "Chunk") -> "Chunk":
        return Chunk(self.data + other.data, self.seconds + other.seconds)


@dataclass
class _Query:
    arrives_at: float
    late_at: float
    silent_at: float
    overdue: bool = False


class _NeverWaitingSerial(serial.Serial):
    def write(self, data: Any) -> int:
        # pyserial's own spins for ever on a full port, even with a write timeout of zero.
        try:
            return os.write(self.fileno(), data)
        except BlockingIOError:
            return 0


def serial_port(path: str | os.PathLike[str], baud: int) -> Callable[[], serial.SerialBase]:
    """A way to open a real port, whose reads and writes return at once."""
    return lambda: _NeverWaitingSerial(os.fspath(path), baud, timeout=0)


class Printer:
    """`step`, `send`, `ask` and `answer` raise PortFault."""

    def __init__(
        self,
        connect: Callable[[], serial.SerialBase],
        *,
        baud: int,
        profile: Profile,
        line_seconds: float | None = None,
    ) -> None:
        self.profile = profile
        self.drained_at = 0.0  # By this time, all that was sent should be on paper.
        self.asked_at = 0.0
        self._connect = connect
        self._byte_seconds = _BITS_PER_BYTE / baud
        self._line_seconds = _LINE_SECONDS if line_seconds is None else line_seconds
        # A quick head does not make the motor any quicker at feeding blank paper.
        self._blank_seconds = max(_BLANK_LINE * self._line_seconds, min(self._line_seconds, _FEED_SECONDS))
        # Queries go out whatever the buffer holds, so room is kept for a few.
        self._capacity = BUFFER_BYTES - (3 * len(profile.sensor.query) if profile.sensor else 0)
        self._port: serial.SerialBase | None = None
        self._refused = b""
        self._reply = b""
        # For each chunk in the buffer, this holds the time at which it leaves and its size.
        self._buffered: deque[tuple[float, int]] = deque()
        self._wire_free_at = 0.0
        self._paused_until = 0.0
        self._wake: deque[tuple[bytes, float]] = deque()
        self._line_is_clean = False
        self._query: _Query | None = None
        self._made_sense = False
        self._had_paper_at = 0.0
        self._held_seconds = 0.0

    @property
    def jammed(self) -> bool:
        """The port is open but full. What it refused is kept for the next `step`."""
        return bool(self._refused)

    def step(self, now: float) -> float | None:
        """Open the port and wake the printer. None means that it is ready."""
        if self._port is None:
            try:
                self._port = self._connect()
            except _PORT_ERRORS as error:
                raise PortFault(str(error)) from error
            self.start_afresh(now)
        self._exchange()
        while self._wake and now >= self._paused_until and not self.jammed:
            data, pause = self._wake.popleft()
            self._paused_until = self._transmit(data, now) + pause
        if self.jammed:
            return now + _JAM_RETRY_SECONDS
        return self._paused_until if now < self._paused_until else None

    def allow_for_leftovers(self) -> None:
        """Call before the first `step` if an earlier run may have left text in the buffer."""
        self._had_paper_at = -math.inf
        self._held_seconds = _FULL_BUFFER * self._line_seconds

    def start_afresh(self, now: float) -> None:
        """Wake a printer that has just come back, after it has had time to empty its buffer."""
        self._paused_until = max(now + max(_POWER_ON_SECONDS, self._held_seconds), self.drained_at)
        self._held_seconds = 0.0
        self._wake = deque(self.profile.wake)
        self._line_is_clean = False

    def chunks(self, lines: Iterable[PrintedLine], *, starts_slip: bool, feed: bool) -> list[Chunk]:
        chunks = [chunk for line in lines for chunk in self._rows(line)]
        if feed:
            seconds = (
                FEED_LINES * self._blank_seconds + (_CUT if self.profile.cut else 0) * self._line_seconds
            )
            chunks.append(Chunk(b"\n" * FEED_LINES + self.profile.cut, seconds))
        if chunks and (starts_slip or not self._line_is_clean):
            # The printer may have been switched off and on unseen, so every slip sets it up.
            chunks[0] = Chunk(_RESET + self.profile.heat, 0).joined(chunks[0])
            if not self._line_is_clean:
                chunks[0] = Chunk(b"\n", _TALL_LINE * self._line_seconds).joined(chunks[0])
        return chunks

    def _rows(self, line: PrintedLine) -> Iterable[Chunk]:
        columns = COLUMNS // 2 if line.style == Style.HUGE else COLUMNS
        for row in encoded_rows(line.text, columns, self.profile.code_pages):
            if not row:
                yield Chunk(b"\n", self._blank_seconds)
            elif line.style == Style.PLAIN:
                yield Chunk(row + b"\n", self._line_seconds)
            else:
                data = _MODE + _MODE_BITS[line.style] + row + b"\n" + _MODE + b"\0"
                yield Chunk(data, (1 if line.style == Style.BOLD else _TALL_LINE) * self._line_seconds)

    def room_at(self, chunk: Chunk) -> float:
        """When the buffer can take this, which may be in the past."""
        size = len(chunk.data)
        for leaves_at, ahead in reversed(self._buffered):
            size += ahead
            if size > self._capacity:
                return leaves_at
        return 0.0

    def send(self, chunk: Chunk, now: float) -> None:
        while self._buffered and self._buffered[0][0] <= now:
            self._buffered.popleft()
        self.drained_at = max(self.drained_at, self._transmit(chunk.data, now)) + chunk.seconds
        self._buffered.append((self.drained_at, len(chunk.data)))
        self._line_is_clean = True

    @property
    def asking(self) -> bool:
        return self._query is not None

    def ask(self, now: float, patience: float) -> None:
        """Ask about the paper, if the profile can. `answer` gives up after `patience` seconds."""
        if (sensor := self.profile.sensor) is None:
            return
        self._exchange()
        self._reply = b""
        arrives_at = self._transmit(sensor.query, now)
        due = max(arrives_at, self.drained_at) if sensor.queued else arrives_at
        self.asked_at = now
        self._query = _Query(arrives_at, late_at=due + PROMPT_SECONDS, silent_at=due + patience)

    def answer(self, now: float) -> Paper | None:
        """What came of `ask`. None means not yet: try again at `listen_at`."""
        query, sensor = self._query, self.profile.sensor
        if query is None or sensor is None:
            return Paper.UNKNOWN
        self._exchange()
        if not self._reply and now < query.silent_at:
            query.overdue = now >= query.late_at
            return None
        self._query = None
        if len(self._reply) == 1 and not query.overdue:
            paper = sensor.meaning(self._reply[0])
        elif not self._reply or (query.overdue and now - query.arrives_at > _STALL_SECONDS):
            paper = Paper.SILENT
        else:
            paper = Paper.UNKNOWN
        made_sense, self._made_sense = self._made_sense, paper in (Paper.PRESENT, Paper.OUT)
        if paper is Paper.OUT and not made_sense:
            # Junk can look like this by chance, so it takes two well-formed replies running.
            self.ask(now, query.silent_at - query.late_at + PROMPT_SECONDS)
            return None
        if paper is Paper.OUT or (paper is Paper.SILENT and sensor.queued):
            # Some printers keep what they could not print, queries too, and work through it after a refill.
            self._held_seconds = min(self.drained_at - self._had_paper_at, _FULL_BUFFER * self._line_seconds)
        elif paper is not Paper.SILENT:
            self._had_paper_at = self.asked_at
        return paper

    def listen_at(self, now: float) -> float:
        """When to look for the answer: soon at first, then less often."""
        if (query := self._query) is None:
            return now
        soon = max(now, query.arrives_at) + min(max(0.03, 3 * (now - query.arrives_at)), 1.0)
        return min(soon, query.late_at if now < query.late_at else query.silent_at)

    def _transmit(self, data: bytes, now: float) -> float:
        """Returns when the last byte will have crossed the wire."""
        self._refused += data
        self._exchange(read=False)
        self._wire_free_at = max(self._wire_free_at, now) + len(data) * self._byte_seconds
        return self._wire_free_at

    def _exchange(self, *, read: bool = True) -> None:
        if self._port is None:
            raise PortFault("The port is not open")
        try:
            # Reading also finds a dead port before anything is lost to it.
            if read:
                self._reply = (self._reply + self._port.read(4096))[:2]
            if self._refused:
                self._refused = self._refused[self._port.write(self._refused) :]
        except _PORT_ERRORS as error:
            self.close()
            raise PortFault(str(error)) from error

    def close(self) -> None:
        port, self._port = self._port, None
        self._refused, self._query = b"", None
        if port is not None:
            with suppress(*_PORT_ERRORS):
                port.close()
