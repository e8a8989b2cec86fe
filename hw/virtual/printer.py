"""A thermal printer at the far end of a serial port, with the faults that real ones have.

It shares no tables with the driver, so that it can disagree with it.
"""

import re
from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from hw.printed_line import PrintedLine, Style
from hw.printer import Port

_BUFFER_BYTES = 256
_LINE_DOTS = 384
_TALL_LINE = 54 / 30  # A line is 30 dots high, and a double-height one has 24 more.
_RATED_LINE_SECONDS = 0.0625  # The rated speed is 60 mm a second.

# These are bits of the print mode.
_BOLD, _DOUBLE_HEIGHT, _DOUBLE_WIDTH = 0x08, 0x10, 0x20

_TEXT = re.compile(rb"[\x20-\x7e\x80-\xfe]+")
_PREFIXES = b"\x1b\x1c\x1d"
_ROLL_QUERY = b"\x10\x04\x04"
_CODECS = {0: "cp437", 2: "cp850", 16: "cp1252", 18: "cp852", 19: "cp858"}
_GARBLED = bytes(0x80 | (byte * 37 + 11) % 127 for byte in range(256))

# These tables say how many arguments each command takes.
_COMMON = {b"\x1b@": 0, b"\x1b!": 1, b"\x1ba": 1}
_HEAT = {b"\x1b7": 3, b"\x12#": 1}
_CODE_PAGES = {b"\x1bt": 1, b"\x1c.": 0}


class _Model(NamedTuple):
    commands: dict[bytes, int]
    answers_at_once: bool = False
    reset_prints_line: bool = False


MODELS = {
    "csn-a2-old": _Model(_COMMON | _HEAT | {b"\x1dr": 1}),
    "csn-a2-2.68": _Model(_COMMON | _HEAT | _CODE_PAGES | {b"\x1b8": 2, b"\x1bv": 1}),
    "csn-a2-2.168": _Model(_COMMON | _CODE_PAGES, answers_at_once=True, reset_prints_line=True),
    "epson": _Model(_COMMON | _CODE_PAGES | {b"\x1dV": 1}, answers_at_once=True),
}


class VirtualPrinter:
    """A printer that is also its own port. Step it again after a write.

    The attributes below are switches for its faults. Each takes effect as from the last step.
    """

    out_of_paper = False
    holds_text = True  # Text that arrives while it is out of paper is kept, and not lost.
    unplugged = False  # The port fails, and has to be opened again.
    off = False  # The port works, but nothing prints or answers. Going off sends a break.
    silent = False
    answer_delay = 0.0
    junk = b""  # If set, it is sent in place of every answer. Some printers say 00 when all is well.
    chinese_at_reset = False

    def __init__(
        self,
        clock: Callable[[], float],
        *,
        model: str = "csn-a2-2.168",
        baud: int = 19200,
        on_line: Callable[[PrintedLine], None] | None = None,
        line_seconds: float = _RATED_LINE_SECONDS,
    ) -> None:
        self.baud = baud
        self.paper: list[PrintedLine] = []
        self.received = bytearray()
        self.cuts: list[int] = []  # Each is the number of lines on the paper at a cut.
        self.dropped = 0  # This many bytes were lost to a full buffer.
        self._clock = clock
        self._model = MODELS[model]
        self._on_line = on_line
        self._line_seconds = line_seconds
        self._connected = False
        self._port_baud = baud
        self._time = 0.0
        self._wire: deque[tuple[float, bytes]] = deque()
        self._replies: deque[tuple[float, bytes]] = deque()
        self._buffer = bytearray()
        self._printing: PrintedLine | None = None
        self._printed_at = 0.0
        self._powered = True
        self._reset()

    def connect(self, baud: int | None = None) -> Port:
        """Open the port, at the printer's own baud rate unless given another."""
        if self.unplugged:
            raise OSError("could not open port: no such device")
        self._connected = True
        self._port_baud = baud or self.baud
        # Opening a port empties its input.
        self._replies = deque(reply for reply in self._replies if reply[0] > self._clock())
        return self

    def boot_noise(self, noise: bytes = b"\xf8\x80x\xe0~\x98f") -> None:
        """Receive what a booting Pi leaves on the line: rubbish with no line end."""
        self.step(self._clock())
        self._arrive(noise)

    def step(self, now: float) -> float | None:
        """Take in bytes and print lines, in order of time up to `now`, and return when the next is due."""
        self._feel_switches()
        stalled = self.out_of_paper and self.holds_text
        while True:
            self._decode()
            printed_at = self._printed_at if self._printing and not stalled else None
            arrives_at = self._wire[0][0] if self._wire else None
            if arrives_at is not None and arrives_at <= now and (not printed_at or arrives_at < printed_at):
                self._time, data = self._wire.popleft()
                self._arrive(data)
            elif printed_at is not None and printed_at <= now:
                self._time = printed_at
                self._finish_line()
            else:
                self._time = max(self._time, now)
                return printed_at or arrives_at

    def _feel_switches(self) -> None:
        self._printed_at = max(self._printed_at, self._time)
        if self.unplugged:
            self._connected = False
            self._wire.clear()
            self._replies.clear()
        if self.off and self._powered:
            self._replies = deque(reply for reply in self._replies if reply[0] <= self._time)
            if self._connected and not self.silent:
                # The printer's TX falls with its supply, and the Pi's port reads that as one 00.
                self._replies.append((self._time, b"\0"))
            self._buffer.clear()
            self._printing = None
            self._reset()
        self._powered = not self.off

    def write(self, data: bytes) -> int:
        now = self._use_port()
        self.received += data
        starts_at = max(now, self._wire[-1][0]) if self._wire else now
        heard = data if self._port_baud == self.baud else data.translate(_GARBLED)
        self._wire.append((starts_at + len(data) * 10 / self._port_baud, heard))
        return len(data)

    def read(self, size: int) -> bytes:
        """Return all that has come, whatever the `size`, since it is never much."""
        self.step(self._use_port())
        data = b""
        while self._replies and self._replies[0][0] <= self._time:
            data += self._replies.popleft()[1]
        return data

    def close(self) -> None:
        self._connected = False

    def _use_port(self) -> float:
        """Return the time, or raise as a port does if it is closed or gone."""
        if self.unplugged or not self._connected:
            raise OSError("device disconnected")
        return self._clock()

    def _arrive(self, data: bytes) -> None:
        if self.off:
            return
        if self._model.answers_at_once:
            for _ in range(data.count(_ROLL_QUERY)):
                self._answer(b"\x7e" if self.out_of_paper else b"\x12")
            data = data.replace(_ROLL_QUERY, b"")
        room = _BUFFER_BYTES - len(self._buffer)
        self._buffer += data[:room]
        self.dropped += len(data[room:])

    def _answer(self, status: bytes) -> None:
        if not (self.silent or self.unplugged):
            self._replies.append((self._time + self.answer_delay, self.junk or status))

    def _reset(self) -> None:
        self._text = ""
        self._mode = 0
        self._line_mode = 0
        self._codec = _CODECS[0]
        self._chinese_off = False

    def _decode(self) -> None:
        """Take from the buffer until a line is ready for the head."""
        buffer = self._buffer
        while buffer and self._printing is None:
            name = bytes(buffer[:2])
            if text := _TEXT.match(buffer):
                del buffer[: self._add_text(text[0])]
            elif buffer[0] == 0x0A:
                del buffer[0]
                self._start_line()
            elif name in self._model.commands:
                size = 2 + self._model.commands[name]
                if buffer.startswith(b"\x1dVB"):
                    size += 1  # This kind of cut is also given how far to feed first.
                if len(buffer) < size:
                    return
                self._obey(name, buffer[2:size])
                del buffer[:size]
            elif buffer[0] not in _PREFIXES:
                del buffer[0]
            elif len(buffer) > 1:
                del buffer[:2]  # The command is unknown, so its arguments will print.
            else:
                return

    def _add_text(self, data: bytes) -> int:
        """Add what fits to the line, or print it if it is full. Returns how many bytes the line took."""
        if not self._text:
            self._line_mode = self._mode
        letter_dots = 24 if self._line_mode & _DOUBLE_WIDTH else 12
        room = _LINE_DOTS // letter_dots - len(self._text)
        data = data[:room]
        if not data:
            self._start_line()
        chinese = self.chinese_at_reset and not self._chinese_off
        self._text += data.decode("gbk" if chinese else self._codec, "replace")
        return len(data)

    def _obey(self, name: bytes, arguments: bytearray) -> None:
        match name:
            case b"\x1b@":
                if self._text and self._model.reset_prints_line:
                    self._start_line()
                self._reset()
            case b"\x1b!":
                self._mode = arguments[0]
            case b"\x1bt":
                self._codec = _CODECS.get(arguments[0], "ascii")
            case b"\x1c.":
                self._chinese_off = True
            case b"\x1bv" | b"\x1dr":
                self._answer(b"\x05" if self.out_of_paper else b"\x01")
            case b"\x1dV":
                self.cuts.append(len(self.paper))

    def _start_line(self) -> None:
        mode = self._line_mode if self._text else 0
        self._printing = PrintedLine(_style(mode), self._text)
        # Blank paper feeds at the rated speed even when text is slow to burn.
        seconds = self._line_seconds if self._text else min(self._line_seconds, _RATED_LINE_SECONDS)
        if mode & _DOUBLE_HEIGHT:
            seconds *= _TALL_LINE
        self._printed_at = self._time + seconds
        self._text = ""

    def _finish_line(self) -> None:
        line, self._printing = self._printing, None
        if line and not self.out_of_paper:
            self.paper.append(line)
            if self._on_line:
                self._on_line(line)


def _style(mode: int) -> Style:
    if mode & _DOUBLE_HEIGHT:
        return Style.HUGE if mode & _DOUBLE_WIDTH else Style.TALL
    return Style.BOLD if mode & _BOLD else Style.PLAIN
