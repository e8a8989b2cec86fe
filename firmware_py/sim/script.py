"""The simulator with no terminal display: a script of keys and faces in, and paper and pictures out."""

import logging
import select
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TextIO

from firmware_py.reporting.errors import UserError
from firmware_py.sim.rig import Rig
from hw.keys import Key
from rules.reading import quoted

_LONGEST_WORD = 40


def parse_keys(script: str) -> list[Key]:
    """The keys that a script names, in either case and with spaces between."""
    for word in script.split():
        if word.upper() not in list(Key):
            raise UserError(
                f"There is no key {quoted(word)}. Use 0 to 9, *, #, ROLL, GIVE and PUSH, with spaces between."
            )
    return [Key(word) for word in script.upper().split()]


def read_keys(stream: TextIO) -> Iterator[Key]:
    """Each key as soon as the space or line end after it arrives."""
    word = ""
    while character := stream.read(1):
        if not character.isspace() and len(word) <= _LONGEST_WORD:
            word += character
        else:
            yield from parse_keys(word)
            word = ""
    yield from parse_keys(word)


def parse_faces(listed: str) -> list[int]:
    words = listed.replace(",", " ").split()
    for word in words:
        if not (word.isascii() and word.isdigit() and len(word) <= 3 and int(word) > 0):
            raise UserError(f"--dice: no die has the face {quoted(word)}. Give faces from 1 up, like 3,10,2")
    return [int(word) for word in words]


def key_is_waiting() -> bool:
    return bool(select.select([sys.stdin], [], [], 0)[0])


def press_keys(
    rig: Rig, keys: Iterable[Key], screens: Path | None, *, live: bool, wait_for_paper: bool
) -> None:
    """Press the keys in turn, saving the screen after each in the folder `screens` if there is one.

    `wait_for_paper` lets each key's lines out before the next key is asked for. Keys that are `live` on the
    standard input do not wait for a save, just as on a real box.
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
