import random
import tomllib
from dataclasses import replace

import pytest

from firmware_py.config.settings import DisplaySettings, PrinterSettings, Settings
from firmware_py.config.settings_store import SettingsStore
from firmware_py.config.setup import Setup
from firmware_py.dice.dealer import Dealer
from firmware_py.pages.bids import BidPage
from firmware_py.selftest.stages import Pattern, Report, Wait
from firmware_py.sim.rig import Rig
from firmware_py.sim.script import parse_keys
from hw.keys import Key
from hw.oled import CONTROLLERS
from hw.virtual.printer import MODELS
from rules.steps import Bids
from tests.seat import Seat

EVERY_KEY = " ".join(Key)
CMDLINE = "boot/firmware/cmdline.txt"
I2C_CLOCK = "sys/bus/i2c/devices/i2c-1/of_node/clock-frequency"
SERVICE = "sys/fs/cgroup/system.slice/rollbox.service"
SOUND_PI = {
    "proc/device-tree/model": "Raspberry Pi Zero 2 W Rev 1.0\0",
    CMDLINE: "console=tty1 root=/dev/mmcblk0p2 cgroup_enable=memory\n",
    "proc/cmdline": "console=tty1 root=/dev/mmcblk0p2\n",
    **dict.fromkeys(("dev/ttyAMA0", "dev/ttyS0", "dev/i2c-1", "dev/gpiochip0"), ""),
    "dev/serial0": "-> ttyAMA0",
    I2C_CLOCK: (400_000).to_bytes(4, "big"),
    "etc/group": "dialout:x:20:pi\ni2c:x:994:pi\ngpio:x:993:pi\n",
    "proc/self/status": "Uid:\t999\t999\t999\t999\nGroups:\t20 993 994 \n",
    "sys/devices/platform/soc/soc:firmware/get_throttled": "0\n",
    "sys/class/hwmon/hwmon1/name": "rpi_volt\n",
    "sys/class/hwmon/hwmon1/in0_lcrit_alarm": "0\n",
    "proc/swaps": "Filename Type Size Used Priority\n/var/swap file 524284 0 -2\n",
    "sys/fs/cgroup/cgroup.controllers": "cpu io memory pids\n",
    f"{SERVICE}/memory.swap.max": "0\n",
    "etc/systemd/system/rollbox.service": "[Service]\nMemorySwapMax=0\n",
}
PI_5 = {
    "proc/device-tree/model": "Raspberry Pi 5 Model B\0",
    "dev/ttyAMA10": "",
    "dev/serial0": "-> ttyAMA10",
}


def lay_out_pi(root, changes):
    for name, content in (SOUND_PI | changes).items():
        if content is None:
            continue
        path = root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, bytes):
            path.write_bytes(content)
        elif content.startswith("-> "):
            path.symlink_to(content[3:])
        else:
            path.write_text(content)
    return root


class Builder(Seat):
    """Waits for each question before answering it, and fails on a clipped screen."""

    def __init__(self, setup, settings, dice, **parts):
        self.data = setup.data
        self.rig = Rig(setup, Dealer(dice), settings, **parts)

    def answer(self, script):
        for key in parse_keys(script):
            self._await_question()
            self.rig.press(key)
        self._await_question()
        return self

    def _await_question(self):
        assert not self.rig.box.frame().clipped, self.screen
        while isinstance(self.stage, Wait):
            self.rig.advance(0.5)
            assert not self.rig.box.frame().clipped, self.screen

    @property
    def stage(self):
        return self.box.tester and self.box.tester.stage

    @property
    def report(self):
        """As printed."""
        assert "SELF-TEST" in self.paper
        return self.paper.rpartition("SELF-TEST")[2].strip()

    def read_sheets(self):
        """The report as the screen gives it, with no spaces, since a long word is broken."""
        words = ""
        while isinstance(self.stage, Report):
            words += self.screen
            self.answer("PUSH")
        return "".join(words.split())


@pytest.fixture
def build(tmp_path, caplog):
    builders = []

    def start(settings=None, *, pi=None, dice=None, table=None, complaints=(), **parts):
        root = None if pi is None else lay_out_pi(tmp_path / "root", pi)
        setup = Setup(tmp_path / f"box{len(builders)}", table, complaints)
        builders.append(Builder(setup, settings or Settings(), dice, root=root, **parts))
        return builders[-1]

    yield start
    for builder in builders:
        builder.close()
    assert not [record.exc_text for record in caplog.get_records("call") if record.exc_info]


def printer(**values):
    return Settings(printer=PrinterSettings(**values))


def to_set(builder):
    return builder.report.partition("Set in hardware.toml")[2]


def test_a_sound_box_passes_and_adds_nothing_to_the_record(build):
    builder = build(printer(profile="csn-a2-2.168"), pi={})
    entries = builder.entries
    builder.answer(f"# 0 7 PUSH PUSH {EVERY_KEY} GIVE PUSH")
    assert builder.report.startswith("Result\nFaults found: none.\nAlready set")
    assert "Faultsfound:none." in builder.read_sheets()
    assert not builder.rig.testing
    assert builder.entries == entries


@pytest.mark.parametrize("baud", [9600, 115200])
def test_the_baud_rate_is_found_with_the_builder(build, tmp_path, baud):
    builder = build(fitted=printer(baud=baud)).answer("# 0 7")
    while "If you can read this" not in builder.paper:
        builder.answer("GIVE")
    builder.answer(f"PUSH PUSH {EVERY_KEY} GIVE PUSH")
    (file := tmp_path / "hardware.toml").write_text(to_set(builder))
    assert SettingsStore(file).settings == printer(baud=baud, profile="csn-a2-2.168")
    assert f"baud={baud}" in builder.read_sheets()


def test_with_noise_on_both_the_screen_and_the_paper_waiting_is_enough(build):
    builder = build(fitted=replace(printer(baud=9600), display=DisplaySettings("sh1106"))).press("# 0 7")
    builder.rig.advance(60)  # By now it has gone past the right rate.
    assert "Baud 9600\nIf you can read this on the\npaper, press 2." in builder.paper
    builder.answer("2")
    assert "Screen as ssd1309" in builder.paper
    builder.answer("0")
    assert "Screen as sh1106" in builder.paper
    builder.answer("1 * * * *")
    expected = {"display": {"controller": "sh1106"}, "printer": {"baud": 9600}}
    assert tomllib.loads(to_set(builder)) == expected


def test_a_printer_that_never_prints_is_reported_on_the_screen(build):
    builder = build()
    builder.rig.printer.off = True
    builder.answer(f"# 0 7 0 0 0 0 0 1 {EVERY_KEY}")
    sheets = builder.read_sheets()
    assert "Nobaudrate" in sheets and "pin8" in sheets and "baud=" not in sheets


@pytest.mark.parametrize("fitted", CONTROLLERS)
@pytest.mark.parametrize("wanted", CONTROLLERS)
def test_the_right_controller_is_the_one_whose_pattern_reaches_the_glass(build, wanted, fitted):
    right = Settings(display=DisplaySettings(fitted))
    builder = build(Settings(display=DisplaySettings(wanted)), fitted=right).answer("# 0 7 PUSH")

    def looks_right():
        assert isinstance(builder.stage, Pattern)
        return builder.frame == builder.box.frame().bands

    if not looks_right():
        beeps = builder.rig.wires.beeps
        builder.answer("GIVE")
        assert builder.rig.wires.beeps == beeps + 2
        assert looks_right()
    builder.answer("PUSH * * * *")
    named = tomllib.loads(builder.report[builder.report.index("[display]") :])["display"]["controller"]
    assert (named == "sh1106") == (fitted == "sh1106")
    assert ("Set in hardware.toml" in builder.report) == ((wanted == "sh1106") != (fitted == "sh1106"))


def test_a_dead_screen_is_reported_on_paper(build):
    builder = build()
    builder.rig.glass.fail_commands = True
    builder.answer("# 0 7 PUSH * * * *")
    assert builder.report.startswith("No display\nThe display does not answer")


@pytest.mark.parametrize("model", MODELS)
def test_each_family_of_printer_gets_its_profile_with_no_stray_characters(build, model):
    builder = build(fitted=printer(profile=model)).answer(f"# 0 7 1 1 {EVERY_KEY}")
    if "cutter" in builder.screen:
        builder.answer("1" if model == "epson" else "0")
    assert f"\n\n{model}\nIs this slip free of stray\n" in builder.paper
    builder.answer("1")
    assert tomllib.loads(to_set(builder))["printer"]["profile"] == model
    assert builder.rig.printer.dropped == 0
    assert builder.paper.replace("Zoë", "").isascii()


@pytest.mark.parametrize(
    ("switch", "value", "answers", "cause"),
    [
        ("silent", True, "", "pin 10"),
        ("junk", b"\xff\xff", "", "pin 10"),
        ("silent", False, "0 0", "cleanly"),
    ],
)
def test_with_no_answer_or_stray_characters_the_profile_is_safe(build, switch, value, answers, cause):
    builder = build(printer(profile="csn-a2-2.168"))
    setattr(builder.rig.printer, switch, value)
    builder.answer(f"# 0 7 1 1 {EVERY_KEY} {answers}")
    assert 'profile = "safe"' in to_set(builder)
    assert cause in " ".join(builder.report.split())


def test_an_empty_roll_is_named(build):
    builder = build().answer("# 0 7 1 1")
    builder.rig.finish_printing()
    builder.rig.printer.out_of_paper = True
    assert "Nopaper" in builder.answer(EVERY_KEY).read_sheets()


def test_a_missing_port_is_named_and_the_rest_goes_on(build):
    builder = build()
    builder.rig.printer.unplugged = True
    sheets = builder.answer(f"# 0 7 1 {EVERY_KEY}").read_sheets()
    assert "Noprinter" in sheets and "Nottested:baudrate,profile" in sheets


def test_star_and_hash_are_keys_like_the_others_and_the_screen_lists_those_left(build):
    builder = build().answer("# 0 7 1 1 * # ROLL GIVE 0 1 2 3 4 5 6 7")
    assert builder.screen == "Press each key got 7\n8 9 PUSH"


@pytest.mark.parametrize("dead", Key)
def test_no_dead_key_traps_the_builder(build, dead):
    builder = build().answer("# 0 7")
    yes, no = ("PUSH", "GIVE") if dead.isdigit() else ("1", "0")
    others = [key for key in Key if key is not dead]
    builder.answer(f"{yes} {yes} {' '.join(others)} {others[-1]} {others[-1]} {no} {yes}")
    assert builder.report.startswith(f"Keys not heard\n{dead}\n")
    builder.answer(f"{yes} " * 3)
    assert not builder.rig.testing


def test_a_dead_row_names_its_wire_and_a_stuck_key_is_named(build):
    builder = build().answer("# 0 7 1 1")
    builder.rig.wires.down(Key.GIVE)
    builder.rig.advance(6)
    assert "Stuck: GIVE" in builder.screen
    builder.answer("1 2 3 7 8 9 * 0 # ROLL PUSH")
    builder.rig.advance(30)
    builder.answer("*")
    assert builder.report.startswith("Keys not heard\n4 5 6\nCheck the wire to GPIO 6.\nStuck keys\nGIVE\n")


def test_left_alone_it_ends_by_itself(build):
    builder = build().press("# 0 7")
    builder.rig.advance(1000)
    assert not builder.rig.testing and not builder.rig.spool.paused
    assert "Not tested: baud rate, screen" in builder.report


@pytest.mark.parametrize(
    ("changes", "port", "title", "remedy"),
    [
        (
            {CMDLINE: "console=serial0,115200 console=tty1\n"},
            None,
            "Serial console",
            "console=serial0,115200",
        ),
        ({"proc/cmdline": "console=ttyAMA0,115200 console=tty1"}, None, "Serial console", "reboot"),
        ({"dev/i2c-1": None, I2C_CLOCK: None}, None, "I2C is off", "dtparam=i2c_arm=on"),
        ({I2C_CLOCK: (100_000).to_bytes(4, "big")}, None, "I2C is slow", "dtparam=i2c_arm_baudrate=400000"),
        ({"dev/serial0": None}, None, "UART is off", "enable_uart=1"),
        ({"dev/serial0": "-> ttyS0"}, None, "Wrong port", "dtoverlay=disable-bt"),
        ({}, "/dev/ttyS0", "Wrong port", 'port="/dev/ttyAMA0"'),
        (PI_5 | {"dev/ttyAMA0": None}, None, "UART is off", "dtparam=uart0=on"),
        (PI_5, "/dev/serial0", "Wrong port", 'port="/dev/ttyAMA0"'),
        ({}, "/dev/ttyUSB0", "No printer port", "/dev/ttyUSB0"),
        ({"dev/gpiochip0": None}, None, "No GPIO chip", "RaspberryPiOS"),
        ({"proc/self/status": "Uid:\t1000\t1000\nGroups:\t20\n"}, None, "Missing groups", "-aGgpio,i2c"),
        ({"etc/group": "dialout:x:20:\ngpio:x:993:\n"}, None, "Missing groups", "nogroupi2c"),
        ({"sys/devices/platform/soc/soc:firmware/get_throttled": "50000\n"}, None, "Low voltage", "stronger"),
        ({"sys/class/hwmon/hwmon1/in0_lcrit_alarm": "1\n"}, None, "Low voltage", "stronger"),
        ({f"{SERVICE}/memory.swap.max": "max\n"}, None, "Swap is allowed", "MemorySwapMax=0"),
        (
            {f"{SERVICE}/memory.swap.max": None, "sys/fs/cgroup/cgroup.controllers": "cpu io\n"},
            None,
            "Swap is allowed",
            "cgroup_enable=memory",
        ),
        ({"boot/firmware/rollbox/table.toml.txt": ""}, None, "Misnamed file", "Renameittable.toml."),
    ],
)
def test_each_mistake_is_named_alone_with_its_remedy(build, changes, port, title, remedy):
    builder = build(printer(port=port) if port else None, pi=changes).answer("# 0 7 *")
    assert builder.report.startswith(f"{title}\n") and "Faults found: 1." in builder.report
    assert remedy in "".join(builder.report.split())
    assert remedy in builder.read_sheets()


@pytest.mark.parametrize(
    ("changes", "port"),
    [
        (PI_5, "/dev/ttyAMA0"),
        ({}, "/dev/serial0"),
        ({"dev/ttyUSB0": "", CMDLINE: "console=serial0,115200"}, "/dev/ttyUSB0"),
        ({"proc/self/status": "Uid:\t0\t0\t0\t0\nGroups:\t\n"}, "/dev/ttyAMA0"),
        ({f"{SERVICE}/memory.swap.max": None}, "/dev/ttyAMA0"),
        ({f"{SERVICE}/memory.swap.max": "max", "proc/swaps": "Filename Type\n"}, "/dev/ttyAMA0"),
    ],
)
def test_other_sound_set_ups_pass(build, changes, port):
    assert "Faults found: none." in build(printer(port=port), pi=changes).answer("# 0 7 *").report


def test_bad_files_are_findings_however_long_their_messages(build, tmp_path):
    (table := tmp_path / "table.toml").write_text(f'[[character]]\nname = "{"W" * 40}"\n{"W" * 60} = 1\n')
    builder = build(table=table, complaints=[("Bad settings", "[printer] baud: no such rate.")])
    sheets = builder.answer("* # 0 7 *").read_sheets()
    assert "Faultsfound:2." in sheets and "nosuchrate" in sheets and "Badtablefile" in sheets


def test_a_message_that_ends_in_a_question_gets_no_full_stop(build, tmp_path):
    (table := tmp_path / "table.toml").write_text('[[character]]\nname = "Kitt"\nseet = 1\n')
    assert "?Mendthefile" in build(table=table).answer("* # 0 7 *").read_sheets()


def test_a_waiting_question_and_the_box_s_own_settings_come_back(build):
    builder = build(dice=[3, 6, 2]).press("1 7 2 1 5 ROLL")
    question = builder.frame
    builder.answer("# 0 7 GIVE PUSH GIVE PUSH * * * * *").press("* *")  # Wrongly says 9600 and SH1106.
    assert builder.frame == question
    slip = builder.press("PUSH").slip
    assert "Performance 13" in slip and "PRICE 2" in slip


def test_sealed_bids_outlast_it(build):
    builder, revealed = build(), []
    show = builder.box.stack.reset
    show(BidPage(Bids("bids", ((1, "A"), (2, "B")), "Bids"), revealed.append, show))
    builder.press("7 3 ROLL 4").answer(f"# 0 7 1 1 {EVERY_KEY} 0 1 *").press("* * 2 ROLL")
    assert revealed == [[73, 42]]


@pytest.mark.parametrize("profile", ["safe", "csn-a2-2.68", "csn-a2-2.168"])
def test_a_backlog_that_it_interrupts_is_printed_whole(build, profile):
    builder = build(printer(profile=profile, line_seconds=3))
    builder.press("1 7 2 0 1 ROLL " * 6, pace=0.6).answer("# 0 7 1 * *").press("* * 1 7 2 0 1 ROLL")
    builder.rig.finish_printing()
    paper = [line.text for line in builder.rig.printer.paper]
    assert paper.index("SELF-TEST") < max(place for place, text in enumerate(paper) if "CHECK" in text)
    for entry in builder.entries:
        lines = [text.rstrip() for _, text in entry["lines"]]
        assert any(paper[at : at + len(lines)] == lines for at in range(len(paper))), entry["n"]
    assert builder.rig.printer.dropped == 0


@pytest.mark.parametrize("seed", range(40))
def test_after_any_keys_five_stars_lead_out(build, seed):
    chance = random.Random(seed)
    builder = build().press("# 0")
    menu = builder.page
    builder.press("7")
    for _ in range(seed):
        if builder.rig.testing:
            builder.rig.press(
                chance.choice([key for key in Key if key is not Key.BACK]), chance.choice([0.1, 9])
            )
            assert not builder.box.frame().clipped
    for _ in range(5):
        if builder.rig.testing:
            builder.press("*")
    assert builder.page is menu
    assert "CHECK" in builder.press("* * 1 7 2 0 1 ROLL").slip
