"""Giving a loaded record its place among the box's campaigns. It replaces only one that it continues."""

import shutil
from contextlib import closing
from typing import NamedTuple

from firmware_py.campaign.shelf import SET_ASIDE, Shelf, Slot, has_entry
from firmware_py.config.names import same_name
from firmware_py.printing import marks
from firmware_py.record import swap
from firmware_py.record.entry import canonical
from firmware_py.record.keys import CAMPAIGN
from firmware_py.record.reader import FILE_NAME, CardFault, Reader, RecordError, explained
from firmware_py.record.snapshot import Snapshot
from firmware_py.stick.overlap import overlap
from hw.storage import sync


class Place(NamedTuple):
    number: int  # The campaign that the record is, catches up or becomes.
    name: str | None
    last: int
    whole: bool
    common: int = 0
    already_here: bool = False
    set_aside: int = 0  # The box's own record has this many idle entries past those in common.
    parted: bool = False  # It began as one with the campaign in use, and both have gone on.


def find_place(shelf: Shelf, loaded: Snapshot, players: set[str], *, whole: bool) -> Place:
    """It also leaves the incoming folder ready for that place. The shelf is only read."""
    name = loaded.settings.read(CAMPAIGN)
    place = Place(shelf.next_number, name, loaded.n, whole)
    # A campaign that has only been switched on, as on a new card, gives way to one that is meant for it.
    files_own = not shelf.file or not shelf.file.players or shelf.file.players & players
    namesake = shelf.find(name) if name else files_own and not shelf.name(shelf.in_use) and shelf.in_use
    for number in dict.fromkeys((shelf.in_use, *shelf.numbers)):
        if number != namesake and not has_entry(shelf.folder(number), 1, loaded.first_hash):
            continue
        try:
            with (
                closing(Reader(shelf.folder(number) / FILE_NAME)) as own,
                closing(Reader(shelf.incoming / FILE_NAME)) as theirs,
            ):
                found, count = overlap(own.entries(), theirs.entries(), shelf.file_key), own.count()
        except CardFault:
            raise
        except RecordError:  # A campaign that cannot be read is left as it is.
            continue
        is_behind = whole and found.they_differ and not found.our_news
        if found.common and not (found.their_news or is_behind):
            return place._replace(number=number, common=found.common, already_here=True, parted=False)
        if is_behind and not place.common:
            place = Place(number, name, loaded.n, whole, found.common, set_aside=count - found.common)
        elif found.common and number == shelf.in_use:
            place = place._replace(parted=True)
    with explained():
        _get_ready(shelf, place, loaded)
    return place


def _get_ready(shelf: Shelf, place: Place, loaded: Snapshot) -> None:
    """No entry is erased, and a slip that is still waiting here is not taken to be printed elsewhere."""
    folder, incoming = shelf.folder(place.number), shelf.incoming
    for name in filter(lambda name: (folder / name).exists(), (SET_ASIDE, marks.FILE_NAME)):
        shutil.copyfile(folder / name, incoming / name)
    if place.set_aside:
        with closing(Reader(folder / FILE_NAME)) as own, (incoming / SET_ASIDE).open("a") as file:
            file.writelines(canonical(entry) + "\n" for entry in own.entries(place.common + 1))
    marks.printed_elsewhere(incoming, loaded.first_hash, loaded.n, had=place.common)
    for path in (*incoming.iterdir(), incoming):
        sync(path)


def shelve(shelf: Shelf, place: Place) -> tuple[str, str]:
    """Returns what was done, in words. Nothing may have a folder open that this changes."""
    number, name, folder = place.number, place.name, shelf.folder(place.number)
    if place.already_here:
        shutil.rmtree(shelf.incoming, ignore_errors=True)
        if place.whole:
            shelf.slots[number].saved = max(shelf.slots[number].saved or 0, place.common)
        shelf.save()
        return "Already here", f"{shelf.title(number)} on this box has all that the stick's record has."
    file, slot = shelf.file, shelf.slots.get(number) or Slot(name and shelf.free_name(name))
    if not place.common and file and same_name(file.campaign or name or "", name or ""):
        slot.first_base = file  # What the card's file says now is no edit of this campaign.
    with explained():
        if number in shelf.slots:
            shelf.save()
            swap.commit(folder, shelf.incoming)
        else:
            folder.parent.mkdir(exist_ok=True)
            sync(folder.parent.parent)
            shelf.incoming.rename(folder)
            sync(folder.parent)
    shelf.slots[number], slot.saved = slot, place.last
    slot.name = name if name and not shelf.find(name) else slot.name
    shelf.save()
    if place.parted:
        return "Loaded beside", f"Each has play that the other lacks. # 0 0 2 has {shelf.title(number)}."
    return "Loaded", f"{shelf.title(number)} {'has caught up, and is' if place.common else 'is now'} in use."
