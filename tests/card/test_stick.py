"""A campaign goes from one card to a new one on a USB stick."""

from contextlib import closing

from rollbox_card.host import run

from firmware_py.config.settings import Settings
from firmware_py.config.setup import Setup
from firmware_py.dice.dealer import Dealer
from firmware_py.sim.rig import Rig
from firmware_py.sim.script import parse_keys
from hw.keys import Key
from tests.card import disks
from tests.card.test_play import CHECK, TABLE, entries_in

SAVE, LOAD = "# 0 0 4", "# 0 0 5"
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
        pi.wait_for_paper()
        before = len(pi.paper)
        prints(pi, keys, "SHEET")
        pi.wait_for_paper()
        printed += pi.paper[before + 1 :]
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

        pi.put_in(plain)
        await_stick(pi, there=True)
        prints(pi, SAVE, "SAVED TO THE STICK")
        pull_out(pi)
        disks.check_stick(plain, "vfat", partitioned=False)

        # The same stick again, pulled as soon as the box begins to write to it.
        pi.put_in(plain)
        await_stick(pi, there=True)
        pi.press("# 0 0")
        untouched = plain.stat().st_mtime_ns
        pi.touch(Key("4"))
        pi.wait(lambda: plain.stat().st_mtime_ns > untouched, "writing to the stick")
        pull_out(pi)
        pi.wait(lambda: "STICK PULLED OUT" in "\n".join(pi.paper), "noticing that the stick has gone")

        pi.put_in(parted)
        await_stick(pi, there=True)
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
    assert entries_in(disks.copy_data(new_card, tmp_path / "new") / "campaigns/2")[: len(saved)] == saved
