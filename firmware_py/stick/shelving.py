"""Giving a loaded record its place among the box's campaigns. It goes beside them, and never over one."""

import shutil
from itertools import count
from typing import NamedTuple

from firmware_py.campaign.shelf import Shelf
from firmware_py.config.names import MAX_NAME
from firmware_py.record.reader import explained
from firmware_py.stick.load import Arrival
from hw.storage import sync


class Shelved(NamedTuple):
    number: int
    title: str  # This and the message say what was done.
    message: str
    switch: bool = True


def shelve(shelf: Shelf, arrival: Arrival) -> Shelved:
    assert arrival.folder
    standings = arrival.standings
    if holders := [number for number, each in standings.items() if each.has_it_all]:
        shutil.rmtree(arrival.folder, ignore_errors=True)
        number = shelf.in_use if shelf.in_use in holders else holders[-1]
        words = f"{shelf.title(number)} on this box has all that the stick's record has."
        return Shelved(number, "Already here", words)
    forks = [number for number, each in standings.items() if each.related and each.has_other_play]
    namesake = shelf.find(arrival.name) if arrival.name else None
    number = shelf.add()
    with explained():
        folder = shelf.folder(number)
        folder.parent.mkdir(exist_ok=True)
        arrival.folder.rename(folder)
        sync(folder.parent)
        sync(folder.parent.parent)
    name, remark = arrival.name, ""
    if name and namesake and standings[namesake].has_other_play:
        name = _free_name(shelf, name, "stick")
    elif name and namesake:
        # Only being switched on gives a record an entry that the stick's lacks, so this is the usual case.
        shelf.hand_over(namesake, _free_name(shelf, name, "old"), number)
        remark = f" The box's own is now {shelf.title(namesake)}."
    shelf.rename(number, name)
    shelf.save()
    if shelf.in_use in forks:
        words = (
            f"This box has rolls that the stick lacks, so it keeps both. For {shelf.title(number)}: # 0 0 2"
        )
        return Shelved(number, "Loaded beside", words, switch=False)
    return Shelved(number, "Loaded", f"{shelf.title(number)} is now in use.{remark}")


def _free_name(shelf: Shelf, name: str, word: str) -> str:
    tails = (f" ({word})" if n == 1 else f" ({word} {n})" for n in count(1))
    return next(each for tail in tails if not shelf.find(each := name[: MAX_NAME - len(tail)] + tail))
