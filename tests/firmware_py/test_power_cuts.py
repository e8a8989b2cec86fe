"""A power cut after each write to the card in turn. A random kill seldom lands between two close ones."""

import random
import re
import shutil
from contextlib import closing

import pytest

from firmware_py.config.settings import Settings
from firmware_py.config.setup import Setup
from firmware_py.dice.dealer import Dealer
from firmware_py.printing.cursor import MARKS_FILE
from firmware_py.record.store import Store
from firmware_py.sim.rig import Rig
from firmware_py.sim.script import parse_keys
from firmware_py.state_files.in_place import InPlaceFile
from tests.seat import Seat
from tests.soak import Follower

EVENING = "1 1 0 9 9 ROLL PUSH # 0 6 PUSH 1 ROLL"
NO_MARKS = re.compile(r"The box has no note.*(\n[^#\n].*)*")
WRITES = [(Store, "_create"), (Store, "append"), (InPlaceFile, "save")]


def play(data, keys="", lines=None):
    """From power on to a clean stop. Returns the paper."""
    lines = [] if lines is None else lines
    dealer = Dealer(entropy=random.Random(keys).randbytes)
    with closing(Rig(Setup(data), dealer, Settings(), on_line=lambda line: lines.append(line.text))) as rig:
        for key in parse_keys(keys):
            rig.press(key)
        rig.finish_printing()
    return "\n".join(lines)


def cuts(data, keys):
    """The card and the paper as they stand after each write."""
    found, lines = [], []

    def watched(write):
        def write_and_copy(*arguments):
            result = write(*arguments)
            found.append((shutil.copytree(data, data.with_name(f"cut{len(found)}")), "\n".join(lines)))
            return result

        return write_and_copy

    with pytest.MonkeyPatch.context() as patch:
        for owner, name in WRITES:
            patch.setattr(owner, name, watched(getattr(owner, name)))
        play(data, keys, lines)
    assert len(found) > 3
    return found


def test_no_cut_parts_the_terms_of_a_roll_of_mixed_dice(tmp_path):
    (table := tmp_path / "table.toml").write_text(
        'game = "dice"\nrolls = { mixed = "2d%+4dF-3d6ro<=3+4d2!" }'
    )
    Seat(tmp_path / "data", table=table).close()
    earlier = play(tmp_path / "data")
    seen = set()
    for folder, paper in cuts(tmp_path / "data", "1 1 ROLL 1 ROLL ROLL # 1 1 2 ROLL 5 ROLL 6 ROLL"):
        follower = Follower(folder)
        follower.after_run(f"{earlier}\n{paper}", "")
        follower.after_run(play(folder), "")
        follower.at_end()
        seen.add(follower.seen["throw in dice"])
    assert seen == {0, 4, 8}


@pytest.mark.parametrize("card", ["new", "used", "with no marks"])
def test_no_cut_loses_a_slip_or_repeats_one_unmarked(tmp_path, card):
    data = tmp_path / "data"
    earlier = "" if card == "new" else play(data, "1 1 0 9 9 ROLL GIVE")
    if card == "with no marks":
        (data / MARKS_FILE).unlink()
    copies = 0
    for folder, paper in cuts(data, EVENING):
        follower = Follower(folder)
        later = play(folder)
        assert bool(NO_MARKS.search(paper + later)) == (card == "with no marks")
        follower.after_run(f"{earlier}\n{NO_MARKS.sub('', paper)}", "")
        follower.after_run(NO_MARKS.sub("", later), "")
        follower.at_end()
        copies += follower.seen["copy"]
    assert copies
