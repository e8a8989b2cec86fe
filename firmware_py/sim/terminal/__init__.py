"""The simulator in a terminal. Nothing outside this package imports Textual."""

import logging
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from logging.handlers import BufferingHandler

from firmware_py.config.settings import Settings
from firmware_py.config.setup import Setup
from firmware_py.dice.dealer import Dealer
from firmware_py.errors import UserError
from firmware_py.sim.rig import Rig
from firmware_py.sim.terminal.app import Simulator

RATED_LINE_SECONDS = 0.063


def open_simulator(setup: Setup, dealer: Dealer, settings: Settings, port: str | None) -> int:
    """Returns the exit status."""
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise UserError('The simulator needs a terminal. Without one, try --keys "1 7 2 1 5 ROLL PUSH"')
    with closing(open_rig(setup, dealer, settings, port)) as rig, _log_held():
        app = Simulator(rig, port)
        app.run()
    if app.return_value:
        raise app.return_value
    return app.return_code or 0


def open_rig(setup: Setup, dealer: Dealer, settings: Settings, port: str | None) -> Rig:
    if not port and settings.printer.line_seconds is None:
        settings = replace(settings, printer=replace(settings.printer, line_seconds=RATED_LINE_SECONDS))
    rig = Rig(setup, dealer, settings, port=port)
    if refusal := rig.box.campaigns.refusal:
        rig.close()
        raise refusal
    return rig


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
