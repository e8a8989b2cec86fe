"""Fail each read, write and sync in turn, through all that the box does: `python -m tests.card_faults`.

Afterwards no bug was logged, every record is sound and has all that it had, nothing is void that nobody
voided, and the sheets are the old ones or the new ones.
"""

import logging
import random
import shutil
import sqlite3
import tempfile
from collections.abc import Callable
from contextlib import closing, nullcontext
from pathlib import Path
from typing import NamedTuple

from firmware_py import old_formats
from firmware_py.campaign.shelf import FIRST, Shelf
from firmware_py.record.reader import FILE_NAME, Reader, copy_of
from firmware_py.record.snapshot import Snapshot
from firmware_py.verify import verify_file
from tests.damage import faults
from tests.failing_card import FailingCard
from tests.seat import Seat

TABLE = 'campaign = "{}"\n[[character]]\nname = "Kitt"\nseat = 1\nattributes = {{ tough = {} }}\n'
CHECK, BOOKING = "1 1 0 9 9 ROLL", "# 8 1 1 1 3 ROLL PUSH"
SAVE, LOAD, REPRINT = "# 0 0 4", "# 0 0 5 1 PUSH", "# 0 2 ROLL"


def sit(folder, seed=0):
    """The dice are all ones, so that a roll has one outcome."""
    entropy = random.Random(seed).randbytes
    return Seat(
        folder / "data", [1] * 9, table=folder / "table.toml", stick=folder / "stick", entropy=entropy
    )


def two_campaigns(folder):
    """Ash is in use, and Bone is longer. Ash has been saved to the stick."""
    (folder / "stick").mkdir(parents=True)
    for name, keys in (("Bone", f"{CHECK} PUSH" + " 1 ROLL ROLL PUSH" * 3), ("Ash", f"{CHECK} PUSH {SAVE}")):
        (folder / "table.toml").write_text(TABLE.format(name, 4))
        with closing(sit(folder, name)) as box:
            box.press(keys).rig.finish_printing()


def open_roll_and_edited_file(folder):
    with closing(sit(folder, "open")) as box:
        box.press(CHECK).rig.finish_printing()
    (folder / "table.toml").write_text(TABLE.format("Ash", 5))


def new_card(folder):
    shutil.rmtree(folder / "data")


def damaged_file(folder):
    path = Shelf(folder / "data").folder_of("Ash") / FILE_NAME
    path.write_bytes(path.read_bytes().replace(b'"kind":"throw"', b'"kind":"thraw"'))


def damage_to_both(folder):
    """The running box meets it at its next write."""
    path = Shelf(folder / "data").folder_of("Ash") / FILE_NAME
    with closing(sqlite3.connect(path)) as database:
        database.execute("CREATE TRIGGER bad BEFORE INSERT ON entry BEGIN SELECT RAISE(ABORT, ''); END")
    copy_of(path).unlink()


def old_card(folder):
    new_card(folder)
    (folder / "table.toml").write_text("")
    shelf = Shelf(folder / "data")
    shelf.slots[FIRST].name = "Ash"
    shelf.save()
    shutil.copy(Path(__file__).parent / "records/format-3.sqlite", folder / "data" / FILE_NAME)


def played_elsewhere(folder):
    """Another box has gone on from this one's record, and has saved it."""
    shutil.copytree(folder / "data", folder / "kept")
    with closing(sit(folder, "elsewhere")) as box:
        box.press(f"{CHECK} PUSH {SAVE}").rig.finish_printing()
    shutil.rmtree(folder / "data")
    (folder / "kept").rename(folder / "data")


def another_box(folder):
    new_card(folder)
    (folder / "table.toml").write_text("")
    [file] = (folder / "stick").rglob("table.toml")
    file.write_text(file.read_text().replace("tough = 4", "tough = 6"))


class Scene(NamedTuple):
    """The card may fail during the last of the `keys`, or during the start if there are none."""

    proof: str  # On a sound card the paper or the screen then says this.
    keys: str = ""
    before: Callable[[Path], None] = lambda folder: None
    before_last_key: Callable[[Path], None] = lambda folder: None


SCENES = {
    "a first start": Scene("A new record", before=new_card),
    "a start": Scene("RESTART", before=open_roll_and_edited_file),
    "a mend": Scene("MENDED", before=damaged_file),
    "a mend in play": Scene("MENDED", f"{CHECK} PUSH", before_last_key=damage_to_both),
    "a conversion": Scene("short by", before=old_card),
    "a roll": Scene("short by", CHECK),
    "a Push": Scene("PRICE", f"{CHECK} PUSH"),
    "a correction": Scene("CORRECT", f"{CHECK} PUSH {BOOKING} # 9 1 2 5 0 ROLL"),
    "a void": Scene("VOID", f"{CHECK} PUSH {BOOKING} # 9 6 PUSH"),
    "an evening's end": Scene("CLOSING", "# 0 6 PUSH"),
    "a switch": Scene("Bone", "# 0 0 2 1"),
    "a save": Scene("You can pull", f"{CHECK} PUSH {SAVE}"),
    "a load": Scene("You can pull", LOAD, another_box),
    "a load that catches up": Scene("You can pull", LOAD, played_elsewhere),
}


class State(NamedTuple):
    sheets: dict  # Every value, by its campaign, holder and group.
    voids: int
    hashes: set
    rolls: set

    def apart_from(self, other):
        return {key: each for key, each in self.sheets.items() if other.sheets.get(key) != each}, self.voids


def state_of(data):
    """Every record must be sound, in both copies."""
    shelf, sheets, voids, hashes, rolls = Shelf(data), {}, 0, set(), set()
    for number in shelf.numbers:
        if not (path := shelf.folder(number) / FILE_NAME).exists():
            continue
        verdict, snapshot = verify_file(path), Snapshot()
        assert verdict.sound and "second copy" not in verdict.report, verdict.report
        with closing(Reader(path)) as reader:
            for entry in reader.entries():
                snapshot.fold(entry)
                voids += entry["kind"] == "void"
                hashes.add(entry["hash"])
                rolls.add(entry["kind"] == "throw" and entry["hash"])
            old_formats.bring_up_to_date(snapshot, reader)
        for who, groups in snapshot.history.sheets.items():
            sheets |= {(shelf.title(number), who, key): each for key, each in groups.items()}
    return State(sheets, voids, hashes, rolls)


def play(start, folder, scene, card, *, last_key=True, proof=""):
    """Play a scene on a copy of `start`, and start again on a card that works. Returns what is then on it."""
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(start, folder)
    first, _, last = scene.keys.rpartition(" ")
    with card.fitted(), faults() as logged:
        with nullcontext() if scene.keys else card.armed():
            box = sit(folder, "scene")
        with closing(box):
            box.press(first, pace=0.6)
            scene.before_last_key(folder)
            with card.armed():
                box.press(last * last_key, pace=0.6)
            assert not proof or proof in box.screen + box.paper, f"the scene has gone astray: {box.screen}"
            # With the card well again, the same box must be able to add an entry that lasts.
            for _ in range(2):  # A notice may cover the page that offers to try again.
                box.press("" if box.navigator else "ROLL", pace=0.6)
            mended = set(box.folder.glob("damaged-*"))
            box.press(REPRINT, pace=0.6)
            if set(box.folder.glob("damaged-*")) != mended:  # A press that meets damage must be repeated.
                box.press(REPRINT, pace=0.6)
            assert box.facts("reprint"), f"the box will not go on: {box.screen}"
            shown = box.campaign.journal.snapshot.hash
    with faults() as logged_later, closing(sit(folder, "after")) as box:
        assert box.navigator, f"the box will not roll: {box.screen}"
    bugs = [each for each in logged if each.exc_info] + logged_later
    assert not bugs, logging.Formatter().format(bugs[0])
    for saved in (folder / "stick").rglob("*.jsonl"):
        assert verify_file(saved).sound, f"{saved.name} on the stick is spoilt"
    state = state_of(folder / "data")
    assert shown in state.hashes, "an entry that was shown is lost"
    return state


def sweep(folder, name, *, quick=False):
    """Returns how many were tried. A `quick` sweep fails one read and one write for each line that asks."""
    scene = SCENES[name]
    start, work = folder / "start", folder / "work"
    two_campaigns(start)
    scene.before(start)
    old = play(start, work, scene, FailingCard(work), last_key=False)
    new = play(start, work, scene, sound := FailingCard(work), proof=scene.proof)
    trials = [(at, False) for at in range(len(sound.done))]
    if quick:
        trials = list(
            {(writes, caller): trials[at] for at, (_, writes, caller) in enumerate(sound.done)}.values()
        )
    else:
        trials += [(at, True) for at, (_, writes, _) in enumerate(sound.done) if writes]
    for at, stays_full in trials:
        card = FailingCard(work, at, stays_full=stays_full)
        try:
            found = play(start, work, scene, card)
            assert found[:2] in (old[:2], new[:2]), f"{found.apart_from(old)} is not {new.apart_from(old)}"
            assert old.rolls & new.rolls <= found.rolls, "an earlier roll is lost"
        except Exception as error:
            error.add_note(f"In {name}, at {card.done[at:][:1]}{', and then full' * stays_full}")
            raise
    return len(trials)


def main():
    logging.getLogger().addHandler(logging.NullHandler())  # Every fault would be logged.
    for name in SCENES:
        with tempfile.TemporaryDirectory(prefix="rollbox-faults-") as folder:
            print(f"{sweep(Path(folder), name):5} faults in {name}", flush=True)
    print("None spoilt a record or a sheet.")


if __name__ == "__main__":
    main()
