"""The box's screen and its paper, drawn in a terminal.

Both are given rich's Text, so nothing that they show is taken for markup.
"""

from collections.abc import Sequence

from rich.text import Text
from textual.reactive import reactive
from textual.widget import Widget
from textual.widgets import RichLog

from hw.oled import BLANK, HEIGHT, WIDTH
from hw.printed_line import COLUMNS, PrintedLine, Style

_HALVES = " \u2580\u2584\u2588"
# Braille numbers its dots down the left, down the right, and only then along the bottom.
_LEFT_DOTS = [column & 7 | (column & 8) << 3 for column in range(16)]
_RIGHT_DOTS = [(column & 7) << 3 | (column & 8) << 4 for column in range(16)]
# A terminal has no tall letters, so they are white on black.
_INKS = {Style.PLAIN: "", Style.BOLD: "bold", Style.TALL: "bold reverse", Style.HUGE: "bold reverse"}


class Glass(Widget):
    """The screen: in half blocks if there is a cell for each column of pixels, and otherwise in braille."""

    frame = reactive(BLANK)

    def render(self) -> Text:
        tall = 2 if self.size.width == WIDTH else 4  # A row of the terminal holds this many pixels.
        return Text("\n".join(self._row(top, tall) for top in range(0, HEIGHT, tall)), no_wrap=True)

    def _row(self, top: int, tall: int) -> str:
        band, shift = divmod(top, 8)
        mask = (1 << tall) - 1
        columns = [byte >> shift & mask for byte in self.frame[band * WIDTH : (band + 1) * WIDTH]]
        if tall == 2:
            return "".join(_HALVES[column] for column in columns)
        pairs = zip(columns[::2], columns[1::2], strict=True)
        row = "".join(chr(0x2800 + _LEFT_DOTS[left] + _RIGHT_DOTS[right]) for left, right in pairs)
        return row.replace("\u2800", " ")  # Some fonts draw rings for a cell with no dots.


class Paper(RichLog):
    """The printed slips. This widget has the focus, and so gets the keys that scroll."""

    def __init__(self) -> None:
        super().__init__(min_width=COLUMNS)
        self._lines_shown = 0

    def show(self, paper: Sequence[PrintedLine]) -> None:
        """Add the new lines. Blank ones wait for more text, or the feed would push the result out of view."""
        while any(line.text for line in paper[self._lines_shown :]):
            style, text = paper[self._lines_shown]
            if style is Style.HUGE:
                text = " ".join(text)
            self.write(Text.assemble((text, _INKS[style])))
            self._lines_shown += 1
