"""The rig in real time. It is stepped for a key, or when it has asked to be, and at no other time."""

import asyncio
import signal
import time
from collections.abc import Callable
from math import inf

from textual import events
from textual.app import App, ComposeResult
from textual.containers import Grid
from textual.widgets import Static

from firmware_py.errors import UserError
from firmware_py.sim.rig import Rig
from firmware_py.sim.terminal.layout import SMALLEST, lay_out
from firmware_py.sim.terminal.widgets import Glass, KeyCap, Paper
from hw.keypad import LAYOUT
from hw.keys import BUTTONS, Key
from hw.oled import BLANK, DIM_CONTRAST

CUE_SECONDS = 0.8
_FRAME_SECONDS = 0.03

_KEYS = {
    **{key.value: key for key in Key if key.isdigit()},
    **dict.fromkeys(("enter", "space", "r"), Key.ROLL),
    **dict.fromkeys(("left", "g"), Key.GIVE),
    **dict.fromkeys(("right", "p"), Key.PUSH),
    **dict.fromkeys(("asterisk", "multiply", "backspace", "escape"), Key.BACK),
    **dict.fromkeys(("number_sign", "m"), Key.MENU),
}
_SCROLLS = {"up": -1, "down": 1, "pageup": -7, "pagedown": 7}
_HELP = """\
[b]ROLL[/]  Enter or r    [b]0-9[/]     digits
[b]GIVE[/]  \u2190 or g        [b]* back[/]  Backspace
[b]PUSH[/]  \u2192 or p        [b]# menu[/]  m
Or click the keys.
\u2191 \u2193 PgUp PgDn  scroll the paper
o  paper out or in    q  quit"""


class Simulator(App[UserError]):
    """It exits with an error for its caller to raise, or with None."""

    TITLE = "rollbox"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    CSS = """
    Screen { background: #23262b; overflow: hidden; }
    Screen > * { position: absolute; }
    #panel { grid-size: 3 5; grid-gutter: 0 1; padding: 0 1; }
    #panel.roomy { grid-gutter: 1; padding: 1 1 0 1; }
    KeyCap { height: 100%; content-align: center middle; background: #454b55; text-style: bold; }
    KeyCap:hover { tint: white 15%; }
    #ROLL { background: #2b5fa8; }
    #GIVE { background: #2c7440; }
    #PUSH { background: #a83232; }
    Paper { overflow: hidden scroll; scrollbar-size-vertical: 1; background: #30343b; }
    #help { grid-size: 1 2; grid-rows: 2 6; color: #b8bec8; }
    #status { color: #ffd75f; }
    #status.refused { background: #c02020; color: #ffffff; text-style: bold; }
    #cramped { background: #c02020; color: #ffffff; }
    """

    def __init__(
        self, rig: Rig, port: str | None = None, clock: Callable[[], float] = time.monotonic
    ) -> None:
        super().__init__()
        self._rig, self._port, self._clock = rig, port, clock
        self._followed_at = clock()
        self._alarm: asyncio.TimerHandle | None = None
        self._beeps = rig.wires.beeps
        self._cue_until = 0.0
        self._stopped = False
        self._glass, self._paper = Glass(), Paper(rig.printer.paper)
        caps = [KeyCap(key, self.follow) for row in (*LAYOUT, BUTTONS) for key in row]
        self._panel = Grid(*caps, id="panel")
        self._status, self._said = Static(id="status", markup=False), ""
        self._help = Grid(self._status, Static(_HELP), id="help")
        self._cramped = Static(f"Enlarge the terminal to {SMALLEST.width}x{SMALLEST.height}.", id="cramped")

    def compose(self) -> ComposeResult:
        yield from (self._glass, self._panel, self._paper, self._help, self._cramped)

    def on_mount(self) -> None:
        self._rig.on_trouble = lambda: self.call_later(self.follow)
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, self.exit)
        self.follow()

    def on_unmount(self) -> None:
        self._stopped = True
        self._rig.on_trouble = lambda: None

    def on_resize(self, event: events.Resize) -> None:
        layout = lay_out(event.size)
        for widget, region in zip((self._glass, self._panel, self._paper, self._help), layout, strict=True):
            widget.styles.offset = region.offset
            widget.styles.width, widget.styles.height = region.size
        self._panel.set_class(layout.panel.height >= 10, "roomy")
        self._cramped.display = event.size.width < SMALLEST.width or event.size.height < SMALLEST.height

    def on_key(self, event: events.Key) -> None:
        name = event.key.lower()
        if name in _KEYS:
            self.follow(_KEYS[name])
        elif name in _SCROLLS:
            self._paper.scroll_relative(y=_SCROLLS[name], animate=False)
        elif name == "o" and not self._port:
            self.follow()
            self._rig.printer.out_of_paper = not self._rig.printer.out_of_paper
            self.follow()
        elif name == "q":
            self.exit()

    def action_help_quit(self) -> None:
        """Textual's answer to Ctrl-C."""
        self.exit()

    def follow(self, key: Key | None = None) -> None:
        """Bring the rig up to the present, press a key if one is given, and show what it has come to."""
        if self._stopped:
            return
        rig, now = self._rig, self._clock()
        elapsed, self._followed_at = now - self._followed_at, now
        try:
            rig.advance(elapsed)
            if key:
                self._beeps, self._cue_until = rig.wires.beeps, 0.0
                rig.press(key, pace=0)
        except UserError as error:
            self._stopped = True
            self.exit(error)
            return
        if rig.wires.beeps >= self._beeps + 2:  # A click is one beep.
            self._beeps, self._cue_until = rig.wires.beeps, rig.now + CUE_SECONDS
        self._show()
        if rig.box.powering_off and not rig.box.printing:
            self.exit()
        self._set_alarm()

    def _show(self) -> None:
        rig = self._rig
        frame = rig.glass.frame
        self._glass.show(frame, dim=rig.glass.contrast <= DIM_CONTRAST)
        self._paper.catch_up()
        refused = rig.now < self._cue_until
        if refused:
            words = " BZZ BZZ" if rig.testing else " BZZ BZZ  That key does nothing just now."
        elif frame == BLANK:
            words = "The screen is off. Any key wakes it."
        elif rig.printer.out_of_paper:
            words = "The paper is out. Press o to load more."
        else:
            words = f"Slips go to {self._port}" if self._port else ""
        if words != self._said:
            self._said = words
            self._status.update(words)
            self._status.set_class(refused, "refused")

    def _set_alarm(self) -> None:
        rig = self._rig
        if self._alarm:
            self._alarm.cancel()
        due = min(rig.due, self._cue_until if self._cue_until > rig.now else inf)
        if rig.box.powering_off:
            due = rig.now  # A real port's thread does not say when it has finished.
        if due < inf:
            delay = max(due - rig.now, _FRAME_SECONDS)
            self._alarm = asyncio.get_running_loop().call_later(delay, self.call_later, self.follow)
