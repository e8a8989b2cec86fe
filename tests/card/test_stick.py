"""A campaign goes from one card to a new one on a USB stick, and sticks go wrong."""

import json
import shutil
from contextlib import closing
from itertools import takewhile

from rollbox_card.host import run

from firmware_py.campaign.shelf import Shelf
from firmware_py.config.settings import Settings
from firmware_py.config.setup import Setup
from firmware_py.dice.dealer import Dealer
from firmware_py.sim.rig import Rig
from firmware_py.sim.script import parse_keys
from firmware_py.verify import verify_file
from hw.keys import Key
from tests.card import disks
from tests.card.test_play import CHECK, TABLE, entries_in
from tests.seat import Seat
from tests.stick.test_old_fight import SAVED as SAVED_BY_0_3_0

SAVE, LOAD = "# 0 0 4", "# 0 0 5"
CY_ATTACKS_BO = "# 1 3 3 0 0 1 2 3 0 ROLL"
PAGE = "/media/rollbox/rollbox/self-test.txt"
SHEETS = ("# 8 3 1 ROLL", "# 8 3 2 ROLL")


def prints(pi, keys, words):
    """Press the keys, and wait for those words on the paper."""
    before = len(pi.paper)
    pi.press(keys)
    pi.wait(lambda: words in "\n".join(pi.paper[before:]), f"printing {words}")


def sheets(pi):
    """Without their headings, which have the entry's number."""
    printed = []
    for keys in SHEETS:
        prints(pi, keys, "SHEET")
        heading = max(number for number, line in enumerate(pi.paper) if "SHEET" in line)
        pi.wait(lambda at=heading: "" in pi.paper[at:], "the end of the sheet")
        printed += takewhile(bool, pi.paper[heading + 1 :])
    return printed


def list_in_simulator(stick, folder):
    (folder / "stick").mkdir()
    run("mcopy", "-s", "-i", stick, "::rollbox", folder / "stick")
    setup = Setup(folder / "twin", stick=folder / "stick")
    with closing(Rig(setup, Dealer(), Settings())) as twin:
        for key in parse_keys(LOAD):
            twin.press(key)
        twin.finish_stick()
        twin.advance(1)
        return twin.glass.frame


def await_stick(pi, there):
    pi.shell(f"until {'' if there else '!'} grep -q /media/rollbox /proc/$(box)/mounts; do sleep 0.2; done")


def put_in(pi, stick, *options):
    pi.put_in(stick, *options)
    await_stick(pi, there=True)


def pull_out(pi):
    pi.pull_out()
    await_stick(pi, there=False)


def test_a_saved_campaign_loads_on_a_new_card_with_the_same_sheets_and_last_hash(workshop, card, tmp_path):
    plain = disks.make_stick(tmp_path / "plain.img", "vfat", partitioned=False)
    parted = disks.make_stick(tmp_path / "parted.img", "exfat", partitioned=True)
    disks.put_setting(card, TABLE)
    with workshop.plugged_in(card) as pi:
        pi.start().press(CHECK)
        saved_sheets = sheets(pi)
        prints(pi, SAVE, "NO STICK")

        put_in(pi, plain)
        prints(pi, SAVE, "SAVED TO THE STICK")
        pull_out(pi)
        disks.check_stick(plain, "vfat", partitioned=False)

        put_in(pi, parted)
        mount = pi.shell("ls /proc/$(box)/root/media/rollbox/; grep exfat /proc/$(box)/mounts")
        assert {"noexec", "nosuid", "nodev"} <= set(mount.split()[3].split(","))
        prints(pi, SAVE, "SAVED TO THE STICK")
    disks.check_stick(parted, "exfat", partitioned=True)
    saved = entries_in(disks.copy_data(card, tmp_path / "old"))

    # The list's picture is the simulator's, given the same files.
    offers = list_in_simulator(plain, tmp_path)
    new_card = disks.flash(workshop.image, tmp_path / "new.img")
    with workshop.plugged_in(new_card) as pi:
        pi.put_in(parted)
        await_stick(pi.start(), there=True)
        pi.press(LOAD)
        pi.wait(lambda: pi.glass.frame == offers, "listing what is on the stick")
        prints(pi, "1 PUSH", "LOADED")
        assert sheets(pi) == saved_sheets
    assert all(words in " ".join(saved_sheets) for words in ("Kitt", "owed"))
    assert saved[-1]["hash"] in "".join(pi.paper)
    assert entries_in(disks.copy_data(new_card, tmp_path / "new"))[: len(saved)] == saved


def test_a_stick_that_release_0_3_0_saved_in_a_fight_loads_plays_on_and_is_saved_over(
    workshop, card, tmp_path
):
    stick = disks.make_stick(tmp_path / "stick.img", "vfat", partitioned=False)
    shutil.copytree(SAVED_BY_0_3_0, tmp_path / "rollbox/Yard")
    run("mcopy", "-s", "-i", stick, tmp_path / "rollbox", "::")
    with closing(Seat(tmp_path / "twin", stick=tmp_path)) as twin:
        steps = [(keys, twin.press(keys).frame) for keys in (LOAD, "1", "PUSH", "* *")]
        assert twin.screen == "Who acts? round 1\n1 Kitt done\n2 Bo\n3 Cy"

    with workshop.plugged_in(card) as pi:
        put_in(pi.start(), stick)
        for keys, frame in steps:
            pi.press(keys)
            pi.wait(lambda wanted=frame: pi.glass.frame == wanted, f"the simulator's screen after {keys}")
        prints(pi, CY_ATTACKS_BO, "Defending again")
        prints(pi, SAVE, "SAVED TO THE STICK")
    disks.check_stick(stick, "vfat", partitioned=False)

    old = (SAVED_BY_0_3_0 / "record-gm.jsonl").read_text().splitlines()
    on_card = entries_in(Shelf(disks.copy_data(card, tmp_path / "data")).folder_of("Yard"))
    assert on_card[: len(old)] == [*map(json.loads, old)]
    run("mcopy", "-i", stick, "::rollbox/Yard/record-gm.jsonl", tmp_path)
    assert verify_file(tmp_path / "record-gm.jsonl").sound
    assert [*map(json.loads, (tmp_path / "record-gm.jsonl").read_text().splitlines())] == on_card


def test_locked_pulled_and_damaged_sticks_are_told_apart_and_a_card_reader_works(workshop, card, tmp_path):
    stick = disks.make_stick(tmp_path / "stick.img", "vfat", partitioned=False)
    parted = disks.make_stick(tmp_path / "parted.img", "exfat", partitioned=True)
    with workshop.plugged_in(card) as pi:
        put_in(pi.start(), stick, "readonly=on")
        prints(pi, SAVE, "STICK READ-ONLY")
        pull_out(pi)

        # At one write a second a save takes most of a minute, so this is pulled well before its end.
        slow = shutil.copy(stick, tmp_path / "slow.img")
        put_in(pi, slow, "throttling.iops-write=1")
        pi.press("# 0 0")
        pi.touch(Key("4"))
        for _ in range(3):
            written = slow.stat().st_mtime_ns
            pi.wait(lambda at=written: slow.stat().st_mtime_ns > at, "writing to the stick")
        pull_out(pi)
        pi.wait(lambda: "STICK PULLED OUT" in "\n".join(pi.paper), "noticing that the stick has gone")

        pi.put_in(None)
        pi.shell("until [ -b /dev/sda ]; do sleep 0.2; done")
        pi.on_card("udevadm settle")
        for each in (parted, stick):
            pi.change_card_in_reader(each)
            await_stick(pi, there=True)
            prints(pi, SAVE, "SAVED TO THE STICK")
            pi.change_card_in_reader(None)
            await_stick(pi, there=False)
        pi.pull_out()
        pi.shell("while [ -b /dev/sda ]; do sleep 0.2; done")

        page_stick = shutil.copy(stick, tmp_path / "sound.img")
        disks.damage_stick(stick)
        put_in(pi, stick)
        prints(pi, SAVE, "STICK DAMAGED")
        pull_out(pi)

        put_in(pi, page_stick)
        pi.press("# 0 7 *")
        page = pi.shell(f"until cat /proc/$(box)/root{PAGE} 2>/dev/null | grep -A99 Board; do sleep 3; done")
    assert all(words in page for words in ("Raspberry Pi 3 Model B", "raspi-firmware", "picture", "ready"))
