"""The glass, the paper and the keys. Text goes out as segments, so none of it can be taken for markup."""

from collections.abc import Callable, Sequence

from rich.segment import Segment
from rich.style import Style as Ink
from textual.geometry import Size
from textual.scroll_view import ScrollView
from textual.strip import Strip
from textual.widget import Widget
from textual.widgets import Static

from firmware_py.sim.terminal.layout import HALF_BLOCKS
from hw.keys import Key
from hw.oled import BLANK, WIDTH
from hw.printed_line import COLUMNS, PrintedLine, Style

_BRIGHT, _DIM = Ink(color="#d8f4ff", bgcolor="#000000"), Ink(color="#4d6068", bgcolor="#000000")
_HALVES = " \u2580\u2584\u2588"
# Braille numbers its dots down the left, down the right, and only then along the bottom.
_LEFT_DOTS = [column & 7 | (column & 8) << 3 for column in range(16)]
_RIGHT_DOTS = [(column & 7) << 3 | (column & 8) << 4 for column in range(16)]

_PLAIN = Ink(color="#303030", bgcolor="#f4f1e6")
_BOLD = _PLAIN + Ink(color="#000000", bold=True)
# A terminal has no tall letters, so they are white on black.
_INKS = {Style.PLAIN: _PLAIN, Style.BOLD: _BOLD} | dict.fromkeys(
    (Style.TALL, Style.HUGE), _BOLD + Ink(reverse=True)
)


class Glass(Widget):
    _frame, _dim = BLANK, False

    def show(self, frame: bytes, *, dim: bool) -> None:
        if (frame, dim) != (self._frame, self._dim):
            self._frame, self._dim = frame, dim
            self.refresh()

    def render_line(self, y: int) -> Strip:
        tall = 2 if self.size == HALF_BLOCKS else 4  # A row of the terminal holds this many pixels.
        band, shift = divmod(y * tall, 8)
        columns = [byte >> shift & (1 << tall) - 1 for byte in self._frame[band * WIDTH : (band + 1) * WIDTH]]
        if tall == 2:
            row = "".join(_HALVES[column] for column in columns)
        else:
            pairs = zip(columns[::2], columns[1::2], strict=True)
            row = "".join(chr(0x2800 + _LEFT_DOTS[left] + _RIGHT_DOTS[right]) for left, right in pairs)
        # Some fonts draw rings for a cell with no dots.
        return Strip([Segment(row.replace("\u2800", " "), _DIM if self._dim else _BRIGHT)])


class Paper(ScrollView, can_focus=False):
    """The newest line is at the bottom, where the paper leaves the printer."""

    def __init__(self, lines: Sequence[PrintedLine]) -> None:
        super().__init__()
        self._lines = lines
        self._count = 0

    def catch_up(self) -> None:
        count = len(self._lines)
        while count and not self._lines[count - 1].text:  # The feed would push the result out of view.
            count -= 1
        if count != self._count:
            self._count = count
            self.virtual_size = Size(COLUMNS + 2, count)
            self.scroll_end(animate=False)
            self.refresh()

    def on_resize(self) -> None:
        self.scroll_end(animate=False)

    def render_line(self, y: int) -> Strip:
        place = y + self.scroll_offset.y - max(0, self.size.height - self._count)
        if not 0 <= place < self._count:
            return Strip.blank(COLUMNS + 2, self.rich_style)
        style, text = self._lines[place]
        text = " ".join(text) if style is Style.HUGE else text
        segments = [Segment(" ", _PLAIN), Segment(text, _INKS[style])]
        return Strip(segments).adjust_cell_length(COLUMNS + 2, _PLAIN)


class KeyCap(Static):
    def __init__(self, key: Key, press: Callable[[Key], None]) -> None:
        super().__init__(key.value, id=key.name, markup=False)
        self._key, self._press = key, press

    def on_mouse_down(self) -> None:
        self._press(self._key)
