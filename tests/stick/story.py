"""The keys and files that the stick's tests share."""

import threading
from contextlib import contextmanager

import pytest

from firmware_py.reporting.heartbeat import listening
from firmware_py.sim.script import parse_keys
from firmware_py.stick import stick

TABLE = 'campaign = "Ash"\n[[character]]\nname = "Kitt"\nseat = 1\nattributes = { tough = 4 }\n'
CHECK, SAVE, LOAD = "1 1 0 9 9 ROLL PUSH", "# 0 0 4", "# 0 0 5 1 PUSH"


def edit(path, old, new):
    """As Notepad saves it."""
    text = path.read_text("utf-8-sig")
    assert old in text
    path.write_text(text.replace(old, new), newline="\r\n", encoding="utf-8-sig")


def files(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def titles(box):
    shelf = box.box.campaigns.shelf
    return [shelf.title(number) + "*" * (number == shelf.in_use) for number in shelf.numbers]


def hurry(box, keys):
    """Press keys without waiting for the stick."""
    for key in parse_keys(keys):
        box.rig.press(key)
    return box


@contextmanager
def held_at(share):
    """The stick hangs once this share of the work is done. Gives an event that is set when it does."""
    reached, released = threading.Event(), threading.Event()

    def listening_slowly(hear):
        def slowly(done):
            hear(done)
            if (done or 0) >= share:
                reached.set()
                assert released.wait(60)

        return listening(slowly)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(stick, "listening", listening_slowly)
        try:
            yield reached
        finally:
            released.set()
