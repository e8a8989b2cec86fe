"""The simulator with no terminal display: keys in, paper and pictures out."""

import logging
import select
import sys
from collections.abc import Iterable
from pathlib import Path

from firmware_py.sim.rig import Rig
from hw.keys import Key
from hw.printed_line import PrintedLine


def print_line(line: PrintedLine) -> None:
    print(line.text, flush=True)


def key_is_waiting() -> bool:
    return bool(select.select([sys.stdin], [], [], 0)[0])


def play(rig: Rig, keys: Iterable[Key], screens: Path | None, *, live: bool, wait_for_paper: bool) -> None:
    """`wait_for_paper` lets each key's lines out before the next key is asked for.

    Keys that are `live` on the standard input do not wait for a save, just as on a real box.
    """

    def settle(number: int) -> None:
        rig.finish_stick(lambda: live and key_is_waiting())
        if screens:
            rig.glass.image().save(screens / f"{number:04d}.png")
        if wait_for_paper:
            rig.finish_printing()

    if screens:
        screens.mkdir(parents=True, exist_ok=True)
    try:
        settle(0)
        if rig.box.campaigns.refusal:
            raise rig.box.campaigns.refusal
        for number, key in enumerate(keys, 1):
            rig.press(key)
            settle(number)
            if rig.box.powering_off:
                break
    finally:
        rig.finish_stick()
        rig.spool.feed()
        rig.finish_printing()
    if rig.spool.trouble:
        logging.getLogger(__name__).warning("%s: %d waiting to print", rig.spool.trouble, rig.spool.waiting)
