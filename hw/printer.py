"""A serial thermal printer: the Pi's TX to its RX and, for paper sensing, its TX through a divider.

There is no flow control, so the driver keeps a cautious estimate of the printer's buffer. Where a paper
query waits behind the text, its answer is also a receipt for that text, and the estimate gives way to it.

The driver never waits: it is told the time, and says when to come back. To print, `step` until that
returns None, then `send` each of `chunks` no sooner than its `room_at`.
"""

import math
import os
import termios
from collections import deque
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

import serial

from hw.printed_line import COLUMNS, PrintedLine, Style
from hw.printer_profiles import Paper, Profile, Sensor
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
_LISTEN_SECONDS = 0.01
_NEXT_QUERY_SECONDS = 0.1  # A query that is unanswered for this long is followed by the profile's next one.
_RECEIPT_SECONDS = 0.025  # A reply that comes sooner than this did not wait for the text before it.
_STALL_SECONDS = 5.0  # A reply that is this late may have waited through a change of paper.

# A printer that loses power lets the divider pull RX low, which the port reads as this byte. Some printers
# also send it to say that all is well, so it counts as a reply only if the next query gets it too.
_BREAK = b"\0"
_RESET = b"\x1b@"
_MODE = b"\x1b!"
_MODE_BITS = {Style.BOLD: b"\x08", Style.TALL: b"\x18", Style.HUGE: b"\x38"}

# pyserial lets the last two through when a device vanishes, or refuses a baud rate, as it is set up.
_PORT_ERRORS = (OSError, termios.error, ValueError)


class Port(Protocol):
    def read(self, size: int) -> bytes: ...
    def write(self, data: bytes) -> int: ...
    def close(self) -> None: ...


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
    """One asking about the paper, which may go through several sensors before the printer replies."""

    tried: list[Sensor]
    untried: list[Sensor]
    patience: float  # The seconds after `due_at` at which the printer counts as silent.
    sent_at: float = 0.0
    arrives_at: float = 0.0  # When the query has crossed the wire.
    due_at: float = 0.0  # When the printer should have reached the query, behind any text.
    text_ends_at: float = 0.0  # The printer's `drained_at` when the query was sent.
    unanswered_at: float = 0.0  # The last time at which no reply had come.
    rechecks: "_Query | None" = None  # An earlier query, whose reply may have been a break.

    @property
    def late_at(self) -> float:
        return self.due_at + PROMPT_SECONDS

    @property
    def silent_at(self) -> float:
        return self.due_at + self.patience


def _meaning(reply: bytes, query: _Query, now: float) -> tuple[Sensor | None, Paper]:
    """The sensor that a reply is for, if that is clear, and what the reply says of the paper."""
    late = query.unanswered_at >= query.late_at
    if not reply or (late and now - query.arrives_at > _STALL_SECONDS):
        return None, Paper.SILENT
    if len(reply) == 1 and not late:
        for sensor in query.tried:
            if reply[0] in sensor.replies:
                return sensor, sensor.replies[reply[0]]
    return None, Paper.UNKNOWN


class _NeverWaitingSerial(serial.Serial):
    def write(self, data: Any) -> int:
        # pyserial's own `write` spins for ever on a full port, even with a write timeout of zero.
        try:
            return os.write(self.fileno(), data)
        except BlockingIOError:
            return 0


def serial_port(path: str | os.PathLike[str], baud: int) -> Callable[[], Port]:
    """A way to open a real port, whose reads and writes return at once."""
    return lambda: _NeverWaitingSerial(os.fspath(path), baud, timeout=0)


class Printer:
    """The printer's driver. `step`, `send`, `ask` and `answer` raise PortFault."""

    def __init__(
        self,
        connect: Callable[[], Port],
        *,
        baud: int,
        profile: Profile,
        line_seconds: float | None = None,
    ) -> None:
        self.profile = profile
        self.drained_at = 0.0  # By this time, all that was sent should be on paper.
        self.sensor: Sensor | None = None  # A sensor that the printer has been known to answer.
        self.answered_for = 0.0  # The last answer speaks for the text that was due on paper by this time.
        self._connect = connect
        self._byte_seconds = _BITS_PER_BYTE / baud
        self._line_seconds = _LINE_SECONDS if line_seconds is None else line_seconds
        # A quick head does not make the motor any quicker at feeding blank paper.
        self._blank_seconds = max(_BLANK_LINE * self._line_seconds, min(self._line_seconds, _FEED_SECONDS))
        # Queries go out whatever the buffer holds, so room is kept for a few.
        self._capacity = BUFFER_BYTES - 3 * sum(len(sensor.query) for sensor in profile.sensors)
        self._port: Port | None = None
        self._unsent = b""
        self._reply = b""
        self._lost_power = False  # A break has come since the last answer.
        # Each chunk in the printer's buffer is here as the time at which it leaves, and its size.
        self._buffered: deque[tuple[float, int]] = deque()
        self._wire_free_at = 0.0
        self._paused_until = 0.0
        self._wake_commands: deque[tuple[bytes, float]] = deque()
        self._line_is_clean = False  # The printer is known to have no unfinished line, such as boot noise.
        self._query: _Query | None = None
        self._understood: Sensor | None = None  # The sensor of the last answer, if that was clear.
        self._silent = False  # The last query got no answer.
        self._sent_since_query = False
        self._had_paper_at = 0.0
        self._held_seconds = 0.0  # How long the printer may spend on text that it kept while it was stopped.

    @property
    def jammed(self) -> bool:
        """Whether the port is open but full. What it refused is kept for the next `step`."""
        return bool(self._unsent)

    def step(self, now: float) -> float | None:
        """Open the port and wake the printer. Returns when to come back, or None once it is ready."""
        if self._port is None:
            try:
                self._port = self._connect()
            except _PORT_ERRORS as error:
                raise PortFault(str(error)) from error
            self.start_afresh(now)
        self._exchange()
        while self._wake_commands and now >= self._paused_until and not self.jammed:
            data, pause = self._wake_commands.popleft()
            self._paused_until = self._transmit(data, now) + pause
        if self.jammed:
            return now + _JAM_RETRY_SECONDS
        return self._paused_until if now < self._paused_until else None

    def allow_for_leftovers(self) -> None:
        """Give the printer time to finish any text left in its buffer. Call this before the next `step`."""
        self._had_paper_at = -math.inf
        self._held_seconds = _FULL_BUFFER * self._line_seconds

    def start_afresh(self, now: float) -> None:
        """Wake a printer that has just come back, after it has had time to empty its buffer."""
        self._paused_until = max(now + max(_POWER_ON_SECONDS, self._held_seconds), self.drained_at)
        self._held_seconds = 0.0
        self._wake_commands = deque(self.profile.wake)
        self._line_is_clean = False

    def chunks(self, lines: Iterable[PrintedLine], *, starts_slip: bool, feed: bool) -> list[Chunk]:
        """The lines as bytes, a row to a chunk. With `feed`, the paper then goes on to the tear bar."""
        chunks = [chunk for line in lines for chunk in self._rows(line)]
        if feed:
            seconds = FEED_LINES * self._blank_seconds
            if self.profile.cut:
                seconds += _CUT * self._line_seconds
            chunks.append(Chunk(b"\n" * FEED_LINES + self.profile.cut, seconds))
        if chunks and (starts_slip or not self._line_is_clean):
            # The printer may have been switched off and on unseen, so every slip sets it up.
            chunks[0] = self._set_up().joined(chunks[0])
        return chunks

    def _set_up(self) -> Chunk:
        """A reset, after enough line ends to finish whatever the printer may be in the middle of."""
        reset = _RESET + self.profile.heat
        if self.sensor and self._silent:
            # A printer that has fallen silent may have overrun its buffer in the middle of a command, which
            # would take up to three bytes of the reset for its arguments.
            line_ends = 3
        elif not self._line_is_clean:
            line_ends = 1
        else:
            return Chunk(reset, 0)
        seconds = _TALL_LINE * self._line_seconds + (line_ends - 1) * self._blank_seconds
        return Chunk(b"\n" * line_ends + reset, seconds)

    def _rows(self, line: PrintedLine) -> Iterable[Chunk]:
        columns = COLUMNS // 2 if line.style == Style.HUGE else COLUMNS
        for row in encoded_rows(line.text, columns, accents=self.profile.accents):
            if not row:
                yield Chunk(b"\n", self._blank_seconds)
            elif line.style == Style.PLAIN:
                yield Chunk(row + b"\n", self._line_seconds)
            else:
                data = _MODE + _MODE_BITS[line.style] + row + b"\n" + _MODE + b"\0"
                height = 1 if line.style == Style.BOLD else _TALL_LINE
                yield Chunk(data, height * self._line_seconds)

    def room_at(self, chunk: Chunk) -> float:
        """The time from which the buffer can take this chunk, which may be in the past."""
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
        self._line_is_clean = self._sent_since_query = True

    @property
    def asking(self) -> bool:
        return self._query is not None

    @property
    def wants_receipt(self) -> bool:
        """Whether asking now would tell when the text just sent has been printed."""
        return self._sent_since_query and self._gives_receipts

    @property
    def _gives_receipts(self) -> bool:
        return bool(self._understood and self._understood.queued)

    def ask(self, now: float, patience: float) -> None:
        """Ask about the paper, if the profile can. `answer` gives up after `patience` seconds."""
        likeliest = self._understood or self.sensor
        sensors = sorted(self.profile.sensors, key=lambda sensor: sensor != likeliest)
        if sensors:
            self._exchange()
            if _BREAK in self._reply:
                self._lost_power = True
            self._reply = b""
            # After a silence this may be another printer, so the other queries are worth a try.
            if likeliest and not self._silent:
                sensors = sensors[:1]
            self._send_query(_Query([], sensors, patience), now)

    def _send_query(self, query: _Query, now: float) -> None:
        """Make this the query in hand, and send the next of its untried sensors."""
        self._query = query
        sensor = query.untried.pop(0)
        query.tried.append(sensor)
        query.sent_at = now
        query.text_ends_at = self.drained_at
        query.arrives_at = self._transmit(sensor.query, now)
        query.due_at = max(query.due_at, query.arrives_at, self.drained_at if sensor.queued else 0)
        self._sent_since_query = False

    def answer(self, now: float) -> Paper | None:
        """What came of `ask`, or None if that is not known yet. In that case, try again at `listen_at`."""
        query = self._query
        if query is None:
            return Paper.UNKNOWN
        self._exchange()
        if not self._reply and (query.untried or now < query.silent_at):
            query.unanswered_at = now
            if query.untried and now >= query.arrives_at + _NEXT_QUERY_SECONDS:
                self._send_query(query, now)
            return None
        reply, self._reply = self._reply, b""
        self._query = None
        if reply == _BREAK and not (query.rechecks or self._lost_power):
            self._send_query(_Query([], query.tried.copy(), query.patience, rechecks=query), now)
            return None
        # A printer that means the byte as a reply sends it for the recheck too.
        was_a_break = reply != _BREAK if query.rechecks else _BREAK in reply
        lost_power = self._lost_power or was_a_break
        self._lost_power = False
        query = query.rechecks or query
        sensor, paper = (None, Paper.SILENT) if lost_power else _meaning(reply, query, now)
        repeated = sensor == self._understood
        self._understood = sensor
        self._silent = paper is Paper.SILENT
        if sensor and not repeated and (paper is Paper.OUT or sensor != self.sensor):
            # Junk can look like this by chance, so it takes two well-formed replies running.
            self.ask(now, query.patience)
            return None
        self.sensor = sensor or self.sensor
        self._learn_from(query, paper, now)
        return paper

    def _learn_from(self, query: _Query, paper: Paper, now: float) -> None:
        """Work out from an answer how much text has been printed, and how much the printer may be holding."""
        self.answered_for = query.sent_at
        if paper is Paper.OUT or (paper is Paper.SILENT and self.sensor and self.sensor.queued):
            # Some printers keep what they could not print, queries too, and work through it after a refill.
            self._held_seconds = min(self.drained_at - self._had_paper_at, _FULL_BUFFER * self._line_seconds)
        elif paper is not Paper.SILENT:
            self._had_paper_at = query.sent_at
        waited_for_text = query.unanswered_at >= query.arrives_at + _RECEIPT_SECONDS
        if paper is Paper.SILENT:
            self.answered_for = max(query.sent_at, min(query.text_ends_at, query.due_at))
        elif paper is Paper.PRESENT and self._gives_receipts and waited_for_text:
            self.answered_for = max(query.sent_at, query.text_ends_at)
            while self._buffered and self._buffered[0][0] <= query.text_ends_at:
                self._buffered.popleft()
            if self.drained_at == query.text_ends_at:
                self.drained_at = min(self.drained_at, now)

    def listen_at(self, now: float) -> float:
        """When to look for the answer: soon at first, then less often, unless the paper is waiting for it."""
        query = self._query
        if query is None:
            return now
        if query.untried:
            limit = query.arrives_at + _NEXT_QUERY_SECONDS
        elif now < query.late_at:
            limit = query.late_at
        else:
            limit = query.silent_at
        awaits_receipt = self._gives_receipts and now < query.late_at
        waited = 0 if awaits_receipt else now - query.arrives_at
        pause = min(max(_LISTEN_SECONDS, 3 * waited), 1.0)
        return min(limit, max(now, query.arrives_at) + pause)

    def _transmit(self, data: bytes, now: float) -> float:
        """Write to the port, and return when the last byte will have crossed the wire."""
        self._unsent += data
        self._exchange(read=False)
        self._wire_free_at = max(self._wire_free_at, now) + len(data) * self._byte_seconds
        return self._wire_free_at

    def _exchange(self, *, read: bool = True) -> None:
        """Collect any reply from the port, and write as much of what is unsent as the port will take."""
        if self._port is None:
            raise PortFault("The port is not open")
        try:
            # Reading also finds a dead port before anything is lost to it.
            if read:
                self._reply = (self._reply + self._port.read(4096))[-4096:]
            if self._unsent:
                self._unsent = self._unsent[self._port.write(self._unsent) :]
        except _PORT_ERRORS as error:
            self.close()
            raise PortFault(str(error)) from error

    def close(self) -> None:
        port, self._port = self._port, None
        self._unsent = b""
        self._query = None
        if port is not None:
            with suppress(*_PORT_ERRORS):
                port.close()
