"""The simulator with no terminal display: keys in, paper and pictures out."""

import logging
from collections.abc import Iterable
from pathlib import Path

from firmware_py.sim.rig import Rig
from hw.keys import Key
from hw.printed_line import PrintedLine


def print_line(line: PrintedLine) -> None:
    print(line.text, flush=True)


def play(rig: Rig, keys: Iterable[Key], screens: Path | None, *, wait_for_paper: bool) -> None:
    """`wait_for_paper` lets each key's lines out before the next key is asked for."""

    def settle(number: int) -> None:
        if screens:
            rig.glass.image().save(screens / f"{number:04d}.png")
        if wait_for_paper:
            rig.finish_printing()

    if screens:
        screens.mkdir(parents=True, exist_ok=True)
    try:
        settle(0)
        if rig.box.keeper.refusal:
            raise rig.box.keeper.refusal
        for number, key in enumerate(keys, 1):
            rig.press(key)
            settle(number)
            if rig.box.powering_off:
                break
    finally:
        rig.finish_printing()
    if rig.spool.trouble:
        logging.getLogger(__name__).warning("%s: %d waiting to print", rig.spool.trouble, rig.spool.waiting)
