"""An evening and a fight on a new card, beside the simulator playing the same keys and dice."""

import re
from contextlib import closing

from rollbox_card.host import run

from firmware_py.config.settings import Settings
from firmware_py.config.setup import Setup
from firmware_py.dice import scheme
from firmware_py.dice.dealer import Dealer
from firmware_py.record.reader import FILE_NAME, Reader
from firmware_py.sim.rig import Rig
from firmware_py.sim.script import parse_keys
from firmware_py.verify import verify_file
from hw.keys import Key
from tests.card import disks
from tests.systemd import REPO
from tests.systemd.test_signs import picture

TABLE = REPO / "docs/examples/table.toml"
# Whatever the dice, the check falls short and Zoë is behind in the conflict.
CHECK = "1 1 0 2 0 ROLL PUSH"
DEADLOCK = "# 1 1 GIVE GIVE 2 0 0 2 1 0 ROLL PUSH PUSH 7 ROLL 4 ROLL"
GOING_HOME = "# 0 6 PUSH # 0 8"

# Whatever the dice, the Thug is behind in both rounds. Zoë then hits him twice with her shotgun.
FIGHTERS = """
[[character]]
name = "Zoë"
seat = 1
attributes = { Slick = 12 }
weapons = { shotgun = "16" }

[[npc]]
name = "Thug"
attributes = { Slick = 1 }
"""
TWO_ROUNDS = "# 8 5 1 ROLL # 2 1 4 0 9 4 0 ROLL GIVE PUSH ROLL ROLL ROLL GIVE PUSH ROLL"
VOID_THE_FIRST, BOARD = "# 9 7 2 3 PUSH", "# GIVE"


class SameDice(Dealer):
    """Deals from the chain that a record shows, as far as the record used it, and repeats its salts."""

    def __init__(self, data):
        super().__init__()
        entries = entries_in(data)
        last = [entry for entry in entries if "key" in entry][-1]
        self._known = scheme.chain(bytes.fromhex(last["key"]), last["position"])
        salts = [entry.get("private", {}).get("salt") for entry in entries]
        self.salt = iter(salts).__next__

    def commit(self, publish):
        publish(self._known[0])
        self._keys = self._known + [b""] * (scheme.CHAIN_LENGTH + 1 - len(self._known))


def entries_in(folder):
    with closing(Reader(folder / FILE_NAME)) as reader:
        return list(reader.entries())


def play_and_power_off(pi, script):
    """Returns the screen before each key. The script ends at the question of Power off."""
    screens = [pi.glass.image()]
    for key in parse_keys(script):
        pi.press(key.value)
        screens.append(pi.glass.image())
    pi.tap(Key.PUSH)
    pi.wait_until_off()
    assert pi.process.returncode == 0
    assert pi.log[-1].endswith("reboot: Power down")
    return screens


def assert_same_as_the_simulator(pi, card, table, script, screens, folder):
    """Returns the card's entries."""
    data = disks.copy_data(card, folder / "data")
    assert verify_file(data).sound
    with closing(Rig(Setup(folder / "twin", table), SameDice(data), Settings())) as twin:
        for number, (screen, key) in enumerate(zip(screens, parse_keys(f"{script} PUSH"), strict=True)):
            twin.finish_printing()
            screen.save(folder / f"{number:02d}-pi.png")
            twin.glass.image().save(folder / f"{number:02d}-twin.png")
            assert screen.tobytes() == twin.glass.image().tobytes(), f"See {folder}/{number:02d}-*.png"
            twin.press(key)
        twin.finish_printing()
        twin.advance(1)
        assert twin.box.halted
        assert pi.glass.frame == twin.glass.frame, "The screen that says to unplug is not left lit"
        # The paper also feeds whenever there is a pause, which a slow emulator may make.
        assert [*filter(None, pi.paper)] == [line.text for line in twin.printer.paper if line.text]
    assert entries_in(data) == entries_in(folder / "twin")
    return entries_in(data)


def test_a_fight_with_a_repair_is_the_same_as_in_the_simulator(workshop, card, tmp_path):
    table, script = tmp_path / "table.toml", f"{TWO_ROUNDS} {VOID_THE_FIRST} {BOARD} {GOING_HOME}"
    table.write_text(FIGHTERS, encoding="utf-8")
    disks.put_setting(card, table)
    with workshop.plugged_in(card) as pi:
        screens = play_and_power_off(pi.start(), script)
    entries = assert_same_as_the_simulator(pi, card, table, script, screens, tmp_path)
    kinds = [entry["kind"] for entry in entries]
    assert (kinds.count("throw"), kinds.count("void")) == (2, 1)
    blood = re.findall(r"Thug:? Blood (\d+ -> \d+)", " ".join(" ".join(pi.paper).split()))
    assert blood == ["0 -> 16", "16 -> 32", "32 -> 16"]


def test_an_evening_is_the_same_as_in_the_simulator_and_ends_with_the_pi_off(workshop, card, tmp_path):
    script = f"{CHECK} {DEADLOCK} {GOING_HOME}"
    disks.put_setting(card, TABLE)
    with workshop.plugged_in(card) as pi:
        assert_locked_down(pi.start())
        screens = play_and_power_off(pi, script)
    assert pi.signs[0] == picture("starting")
    print(f"First pixels at {pi.first_pixels_at:.1f} s, and the first screen at {pi.first_screen_at:.1f} s.")
    entries = assert_same_as_the_simulator(pi, card, TABLE, script, screens, tmp_path)
    assert {"throw", "reveal", "closing"} <= {entry["kind"] for entry in entries}

    start, size = disks.partitions(card)[disks.DATA]
    assert start + size == disks.CARD_BYTES == start + disks.data_bytes(card)
    assert "needs_recovery" not in run("dumpe2fs", "-h", f"{card}?offset={start}")
    system = disks.partitions(card)[disks.SYSTEM]
    run("cmp", f"--ignore-initial={system[0]}", f"--bytes={system[1]}", workshop.image, card)


def assert_locked_down(pi):
    pi.wait_for_growth()
    options = {
        line.split()[1]: line.split()[3].split(",") for line in pi.on_card("cat /proc/mounts").splitlines()
    }
    assert [options[place][0] for place in ("/", "/boot/firmware", "/var/lib")] == ["ro", "ro", "rw"]
    assert pi.on_card("blockdev --getra /dev/mmcblk?") != "0"
    assert pi.on_card("ls /run/start-faults") == ""
    # If it were still waiting, it could draw STILL STARTING over the screen that says to unplug.
    assert pi.on_card("sleep 2; pidof watch; true") == ""
    assert pi.on_card("ls /sys/class/net") == "lo"
    assert pi.on_card("tail -n +2 /proc/swaps") == ""
    services = pi.on_card("cd /sys/fs/cgroup/system.slice && ls -d *.service").split()
    assert services == ["rollbox-usb.service", "rollbox.service"]
    assert pi.on_card("systemctl is-system-running") == "running"
    status = dict(line.split(":\t") for line in pi.shell("cat /proc/$(box)/status").splitlines())
    assert not status["Uid"].startswith("0")
    assert (int(status["CapBnd"], 16), status["NoNewPrivs"], status["Seccomp"]) == (0, "1", "2")
