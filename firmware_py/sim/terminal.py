"""The simulator in a terminal: the rig, in real time.

The glass and the paper are given rich's Text, so nothing is taken for markup.
"""

import asyncio
import logging
import signal
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from logging.handlers import BufferingHandler

from rich.text import Text
from textual import events
from textual.app import App, ComposeResult
from textual.containers import Grid, Vertical
from textual.reactive import reactive
from textual.widget import Widget
from textual.widgets import RichLog, Static

from firmware_py.config.settings import Settings
from firmware_py.config.setup import Setup
from firmware_py.dice.dealer import Dealer
from firmware_py.reporting.errors import UserError
from firmware_py.sim.rig import Rig
from hw.keypad import LAYOUT
from hw.keys import BUTTONS, Key
from hw.oled import BLANK, DIM_CONTRAST, HEIGHT, WIDTH
from hw.printed_line import COLUMNS, PrintedLine, Style

_HALVES = " \u2580\u2584\u2588"
# Braille numbers its dots down the left, down the right, and only then along the bottom.
_LEFT_DOTS = [column & 7 | (column & 8) << 3 for column in range(16)]
_RIGHT_DOTS = [(column & 7) << 3 | (column & 8) << 4 for column in range(16)]
# A terminal has no tall letters, so they are white on black.
_INKS = {Style.PLAIN: "", Style.BOLD: "bold", Style.TALL: "bold reverse", Style.HUGE: "bold reverse"}
RATED_LINE_SECONDS = 0.063
CUE_SECONDS = 0.8
FRAME_SECONDS = 0.1

_KEYS = {
    **{key.value: key for key in Key if key.isdigit()},
    **dict.fromkeys(("enter", "space", "r"), Key.ROLL),
    **dict.fromkeys(("left", "g"), Key.GIVE),
    **dict.fromkeys(("right", "p"), Key.PUSH),
    **dict.fromkeys(("asterisk", "multiply", "backspace", "escape"), Key.BACK),
    **dict.fromkeys(("number_sign", "m"), Key.MENU),
}
_HELP = """\
[b]ROLL[/]  Enter or r    [b]0-9[/]     digits
[b]GIVE[/]  \u2190 or g        [b]* back[/]  Backspace
[b]PUSH[/]  \u2192 or p        [b]# menu[/]  m
Or click the keys.
\u2191 \u2193 PgUp PgDn  scroll the paper
o  paper out or in    q  quit"""


class Glass(Widget):
    frame = reactive(BLANK)

    def render(self) -> Text:
        tall = 2 if self.size.width == WIDTH else 4  # A row of the terminal holds this many pixels.
        return Text("\n".join(self._row(top, tall) for top in range(0, HEIGHT, tall)), no_wrap=True)

    def _row(self, top: int, tall: int) -> str:
        band, shift = divmod(top, 8)
        columns = [byte >> shift & (1 << tall) - 1 for byte in self.frame[band * WIDTH : (band + 1) * WIDTH]]
        if tall == 2:
            return "".join(_HALVES[column] for column in columns)
        pairs = zip(columns[::2], columns[1::2], strict=True)
        row = "".join(chr(0x2800 + _LEFT_DOTS[left] + _RIGHT_DOTS[right]) for left, right in pairs)
        return row.replace("\u2800", " ")  # Some fonts draw rings for a cell with no dots.


class Paper(RichLog):
    """It has the focus, and so the keys that scroll."""

    def __init__(self) -> None:
        super().__init__(min_width=COLUMNS)
        self._count = 0

    def show(self, paper: Sequence[PrintedLine]) -> None:
        """Blank lines wait for the next text, since the feed would push the result out of view."""
        while any(line.text for line in paper[self._count :]):
            style, text = paper[self._count]
            self.write(Text.assemble((" ".join(text) if style is Style.HUGE else text, _INKS[style])))
            self._count += 1


class Simulator(App[UserError]):
    """It exits with an error for its caller to raise, or with None."""

    TITLE = "rollbox"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    CSS = """
    Screen { background: #23262b; layout: grid; grid-size: 3; grid-columns: 35 29 16; grid-rows: 16 1fr; }
    Screen.large { grid-columns: 35 93 16; grid-rows: 32 1fr; }
    Glass { column-span: 2; height: 100%; color: #d8f4ff; background: #000000; }
    Glass.dim { color: #4d6068; }
    #panel { grid-size: 3 5; grid-gutter: 1; padding: 1; height: 16; }
    #panel Static { height: 100%; content-align: center middle; background: #454b55; text-style: bold; }
    #panel Static:hover { tint: white 15%; }
    #panel #ROLL { background: #2b5fa8; }
    #panel #GIVE { background: #2c7440; }
    #panel #PUSH { background: #a83232; }
    Paper { width: 35; height: 100%; padding: 0 1; scrollbar-size: 0 1; color: #202020; background: #f4f1e6; }
    .wide Paper { dock: right; }
    #help { column-span: 2; padding-left: 1; color: #b8bec8; }
    #status { height: 2; color: #ffd75f; }
    #status.refused { background: #c02020; color: #ffffff; text-style: bold; }
    """

    def __init__(
        self, rig: Rig, port: str | None = None, clock: Callable[[], float] = time.monotonic
    ) -> None:
        super().__init__()
        self._rig, self._port, self._clock = rig, port, clock
        self._followed_at = clock()
        self._beeps, self._pressed_at = rig.wires.beeps, clock()  # These are as at the last key.
        self._glass, self._paper, self._status = Glass(), Paper(), Static(id="status", markup=False)

    def compose(self) -> ComposeResult:
        yield self._glass
        yield Grid(*(Static(key.value, id=key.name) for row in (*LAYOUT, BUTTONS) for key in row), id="panel")
        yield self._paper
        yield Vertical(self._status, Static(_HELP), id="help")

    def on_mount(self) -> None:
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, self.exit)
        self.set_interval(FRAME_SECONDS, self.follow)

    def on_resize(self, event: events.Resize) -> None:
        """The paper runs down the side if there is room, and otherwise under the screen."""
        large = event.size.width >= 144 and event.size.height >= 40
        self.screen.set_class(large, "large").set_class(event.size.width >= (179 if large else 115), "wide")
        self._paper.scroll_end(animate=False)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if event.widget and (key := Key.__members__.get(event.widget.id or "")):
            self.follow(key)

    def on_key(self, event: events.Key) -> None:
        name = event.key.lower()
        if name == "o" and not self._port:
            self._rig.printer.out_of_paper = not self._rig.printer.out_of_paper
        elif name in ("q", "ctrl+c"):
            self.exit()
        self.follow(_KEYS.get(name))

    def follow(self, key: Key | None = None) -> None:
        """Bring the rig up to the present, press a key if one is given, and show what it has come to."""
        if self.return_code is not None:
            return
        rig, now = self._rig, self._clock()
        elapsed, self._followed_at = now - self._followed_at, now
        try:
            rig.advance(elapsed)
            if key:
                self._beeps, self._pressed_at = rig.wires.beeps, now
                rig.press(key, pace=0)
        except UserError as error:
            self.exit(error)
        # A click is one beep, and a refusal two.
        self._show(refused=rig.wires.beeps > self._beeps + 1 and now < self._pressed_at + CUE_SECONDS)
        if rig.box.powering_off and not rig.box.printing:
            self.exit()

    def _show(self, *, refused: bool) -> None:
        rig = self._rig
        self._glass.frame = rig.glass.frame
        self._glass.set_class(rig.glass.contrast <= DIM_CONTRAST, "dim")
        self._paper.show(rig.printer.paper)
        if refused:
            words = " BZZ BZZ" if rig.testing else " BZZ BZZ  That key does nothing just now."
        elif self.size.width < 80 or self.size.height < 24:
            words = "Enlarge the terminal to 80x24."
        elif rig.glass.frame == BLANK:
            words = "The screen is off. Any key wakes it."
        elif rig.printer.out_of_paper:
            words = "The paper is out. Press o to load more."
        else:
            words = f"Slips go to {self._port}" if self._port else ""
        if words != self._status.content:
            self._status.set_class(refused, "refused").update(words)


def open_simulator(setup: Setup, dealer: Dealer, settings: Settings, port: str | None) -> int:
    """Returns the exit status."""
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise UserError('The simulator needs a terminal. Without one, try --keys "1 7 2 1 5 ROLL PUSH"')
    with closing(open_rig(setup, dealer, settings, port)) as rig, _log_held():
        app = Simulator(rig, port)
        if error := rig.box.campaigns.refusal or app.run():
            raise error
    return app.return_code or 0


def open_rig(setup: Setup, dealer: Dealer, settings: Settings, port: str | None) -> Rig:
    if not port and settings.printer.line_seconds is None:
        settings = replace(settings, printer=replace(settings.printer, line_seconds=RATED_LINE_SECONDS))
    return Rig(setup, dealer, settings, port=port)


@contextmanager
def _log_held() -> Iterator[None]:
    """Until the terminal is given back, since a log line would be written across the picture."""
    root, held = logging.getLogger(), BufferingHandler(capacity=1000)
    handlers, root.handlers = root.handlers, [held]
    try:
        yield
    finally:
        root.handlers = handlers
        for record in held.buffer:
            root.handle(record)
