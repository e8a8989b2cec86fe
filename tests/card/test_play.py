"""An evening on a new card, beside the simulator playing the same keys and dice."""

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


def test_an_evening_is_the_same_as_in_the_simulator_and_ends_with_the_pi_off(workshop, card, tmp_path):
    disks.put_setting(card, TABLE)
    keys = parse_keys(f"{CHECK} {DEADLOCK} {GOING_HOME}")
    with workshop.plugged_in(card) as pi:
        screens = [pi.start().glass.image()]
        assert_locked_down(pi)
        for key in keys:
            pi.press(key.value)
            screens.append(pi.glass.image())
        pi.tap(Key.PUSH)
        pi.wait_until_off()
    assert pi.process.returncode == 0
    assert pi.log[-1].endswith("reboot: Power down")
    assert pi.signs[0] == picture("starting")
    print(f"First pixels at {pi.first_pixels_at:.1f} s, and the first screen at {pi.first_screen_at:.1f} s.")

    data = disks.copy_data(card, tmp_path / "data")
    assert verify_file(data).sound
    with closing(Rig(Setup(tmp_path / "twin", TABLE), SameDice(data), Settings())) as twin:
        for number, screen in enumerate(screens):
            twin.finish_printing()
            screen.save(tmp_path / f"{number:02d}-pi.png")
            twin.glass.image().save(tmp_path / f"{number:02d}-twin.png")
            assert screen.tobytes() == twin.glass.image().tobytes(), f"See {tmp_path}/{number:02d}-*.png"
            twin.press([*keys, Key.PUSH][number])
        twin.finish_printing()
        twin.advance(1)
        assert twin.box.halted
        assert pi.glass.frame == twin.glass.frame, "The screen that says to unplug is not left lit"
        # The paper also feeds whenever there is a pause, which a slow emulator may make.
        assert [*filter(None, pi.paper)] == [line.text for line in twin.printer.paper if line.text]
    assert entries_in(data) == entries_in(tmp_path / "twin")
    assert {"throw", "reveal", "closing"} <= {entry["kind"] for entry in entries_in(data)}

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
    assert pi.on_card("ls /sys/class/net") == "lo"
    assert pi.on_card("tail -n +2 /proc/swaps") == ""
    services = pi.on_card("cd /sys/fs/cgroup/system.slice && ls -d *.service").split()
    assert services == ["rollbox-usb.service", "rollbox.service"]
    assert pi.on_card("systemctl is-system-running") == "running"
    status = dict(line.split(":\t") for line in pi.shell("cat /proc/$(box)/status").splitlines())
    assert not status["Uid"].startswith("0")
    assert (int(status["CapBnd"], 16), status["NoNewPrivs"], status["Seccomp"]) == (0, "1", "2")
