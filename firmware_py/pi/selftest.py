"""`rollbox selftest`: the self-test with no record open, saying each step on standard output."""

from contextlib import ExitStack
from functools import partial

from firmware_py.config.settings import Settings
from firmware_py.config.setup import Setup
from firmware_py.pages.notice import NoticePage
from firmware_py.pi import main_loop
from firmware_py.pi.main_loop import MainLoop, open_oled
from firmware_py.selftest.mistakes import read_setup
from firmware_py.selftest.pages import FindingsPage
from hw import gpio

_say = partial(print, flush=True)


def selftest(setup: Setup, settings: Settings) -> int:
    gpio.require_pi()
    # The findings are said before any device is opened, since they may be why one does not open.
    findings = read_setup(setup, settings, main_loop.ROOT)
    _say("\n".join(map(str, findings)) or "The Pi's set-up shows no mistakes.")
    with ExitStack() as closing:
        # The pins come first. If the service has them, its screen and its printer are left alone.
        loop = MainLoop(settings.pins, closing)
        oled = open_oled(settings)
        closing.callback(oled.close)
        box = loop.assemble(setup, settings, oled)
        box.stack.reset(NoticePage("Self-test", "The test is over.", dict))
        box.self_test(_say)
        box.redraw()

        def finished() -> bool:
            """Whether only the report is left. It is on standard output, so nobody need leaf through it."""
            return bool(box.tester and isinstance(box.tester.page, FindingsPage | None) and not box.printing)

        try:
            loop.serve(finished)
        except SystemExit as stopped:
            return int(stopped.code or 130)
    return 0
