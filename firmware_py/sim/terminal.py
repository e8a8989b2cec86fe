"""The simulator in a terminal: the rig, in real time."""

import asyncio
import logging
import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from logging.handlers import BufferingHandler

from textual import events
from textual.app import App, ComposeResult
from textual.containers import Grid, Vertical
from textual.widgets import Static

from firmware_py.config.settings import Settings
from firmware_py.config.setup import Setup
from firmware_py.dice.dealer import Dealer
from firmware_py.reporting.errors import UserError
from firmware_py.sim.rig import Rig
from firmware_py.sim.widgets import Glass, Paper
from hw.keypad import LAYOUT
from hw.keys import BUTTONS, Key
from hw.oled import BLANK, DIM_CONTRAST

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


class Simulator(App[UserError]):
    """The terminal's application. It exits with an error for its caller to raise, or with None."""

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
        self._pressed_at = clock()
        self._beeps_before_press = rig.wires.beeps
        self._glass = Glass()
        self._paper = Paper()
        self._status = Static(id="status", markup=False)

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
        wide = event.size.width >= (179 if large else 115)
        self.screen.set_class(large, "large").set_class(wide, "wide")
        self._paper.scroll_end(animate=False)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        name = event.widget.id if event.widget else None
        if name and name in Key.__members__:
            self.follow(Key[name])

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
        rig = self._rig
        now = self._clock()
        elapsed = now - self._followed_at
        self._followed_at = now
        try:
            rig.advance(elapsed)
            if key:
                self._beeps_before_press = rig.wires.beeps
                self._pressed_at = now
                rig.press(key, pace=0)
        except UserError as error:
            self.exit(error)
        # A click is one beep, and a refusal two.
        beeps = rig.wires.beeps - self._beeps_before_press
        self._show(refused=beeps > 1 and now < self._pressed_at + CUE_SECONDS)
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
    """Run the simulator until it is quit or powered off, and return the exit status."""
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise UserError('The simulator needs a terminal. Without one, try --keys "1 7 2 1 5 ROLL PUSH"')
    with closing(open_rig(setup, dealer, settings, port)) as rig, _log_held():
        app = Simulator(rig, port)
        error = rig.box.campaigns.refusal or app.run()
        if error:
            raise error
    return app.return_code or 0


def open_rig(setup: Setup, dealer: Dealer, settings: Settings, port: str | None) -> Rig:
    """A rig whose virtual printer goes at its rated speed, unless the settings give another."""
    if not port and settings.printer.line_seconds is None:
        settings = replace(settings, printer=replace(settings.printer, line_seconds=RATED_LINE_SECONDS))
    return Rig(setup, dealer, settings, port=port)


@contextmanager
def _log_held() -> Iterator[None]:
    """Hold the log back until the terminal is given back, since a line would be written across the screen."""
    root = logging.getLogger()
    held = BufferingHandler(capacity=1000)
    handlers, root.handlers = root.handlers, [held]
    try:
        yield
    finally:
        root.handlers = handlers
        for record in held.buffer:
            root.handle(record)
