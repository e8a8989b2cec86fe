import errno
import json
import random
import re
import tomllib
from dataclasses import replace

import pytest

from firmware_py.app.box import TURN_SECONDS
from firmware_py.config import last_fault
from firmware_py.config.settings import DisplaySettings, PrinterSettings, Settings, SettingsStore
from firmware_py.config.setup import Setup
from firmware_py.dice.dealer import Dealer
from firmware_py.pages.bids import BidPage
from firmware_py.selftest.pages import FindingsPage, Pattern, Wait
from firmware_py.selftest.trials import PACES, TRIAL_ROWS
from firmware_py.sim.rig import Rig
from firmware_py.sim.script import parse_keys
from firmware_py.state_files.pair import FilePair
from firmware_py.stick.drive import Drive
from hw.keys import Key
from hw.oled import CONTROLLERS
from hw.virtual.printer import MODELS
from rules.steps import Bids
from tests.seat import Seat

EVERY_KEY = " ".join(Key)
CHECK = "1 7 2 0 1 ROLL"
MODEL = "proc/device-tree/model"
ALARM = "sys/class/hwmon/hwmon1/in0_lcrit_alarm"
CMDLINE = "boot/firmware/cmdline.txt"
I2C_CLOCK = "sys/bus/i2c/devices/i2c-1/of_node/clock-frequency"
SERVICE = "sys/fs/cgroup/system.slice/rollbox.service"
SOUND_PI = {
    MODEL: "Raspberry Pi Zero 2 W Rev 1.0\0",
    CMDLINE: "console=tty1 root=/dev/mmcblk0p2 cgroup_enable=memory\n",
    "proc/cmdline": "console=tty1 root=/dev/mmcblk0p2\n",
    **dict.fromkeys(("dev/ttyAMA0", "dev/ttyS0", "dev/i2c-1", "dev/gpiochip0"), ""),
    "dev/serial0": "-> ttyAMA0",
    I2C_CLOCK: (400_000).to_bytes(4, "big"),
    "etc/group": "dialout:x:20:pi\ni2c:x:994:pi\ngpio:x:993:pi\n",
    "proc/self/status": "Uid:\t999\t999\t999\t999\nGroups:\t20 993 994 \n",
    "sys/class/hwmon/hwmon1/name": "rpi_volt\n",
    ALARM: "0\n",
    "proc/swaps": "Filename Type Size Used Priority\n/var/swap file 524284 0 -2\n",
    "sys/fs/cgroup/cgroup.controllers": "cpu io memory pids\n",
    f"{SERVICE}/memory.swap.max": "0\n",
    "etc/systemd/system/rollbox.service": "[Service]\nMemorySwapMax=0\n",
}
PI_5 = {
    MODEL: "Raspberry Pi 5 Model B\0",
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
        while isinstance(self.page, Wait):
            self.rig.advance(0.5)
            assert not self.rig.box.frame().clipped, self.screen

    @property
    def report(self):
        """As printed."""
        assert "SELF-TEST" in self.paper
        return self.paper.rpartition("SELF-TEST")[2].strip()

    def read_sheets(self):
        """The report as the screen gives it, with no spaces, since a long word is broken."""
        words = ""
        while isinstance(self.page, FindingsPage):
            words += self.screen
            self.answer("PUSH")
        return "".join(words.split())


@pytest.fixture
def build(tmp_path, caplog):
    builders = []

    def start(lines="", *, pi=None, dice=None, table=None, complaints=(), **parts):
        """`lines` are those of hardware.toml. A second call starts the same box again."""
        for builder in builders:
            builder.close()
        root = None if pi is None else lay_out_pi(tmp_path / "root", pi)
        (file := tmp_path / "hardware.toml").write_text(lines)
        store = SettingsStore(file, tmp_path / "box")
        store.complaints += complaints
        setup = Setup(tmp_path / "box", table, settings_store=store, stick=tmp_path / "stick")
        builders.append(Builder(setup, store.settings, dice, root=root, **parts))
        return builders[-1]

    yield start
    for builder in builders:
        builder.close()
    assert not [record.exc_text for record in caplog.get_records("call") if record.exc_info]


def printer(**values):
    return Settings(printer=PrinterSettings(**values))


def in_file(table="printer", **values):
    return "\n".join([f"[{table}]", *(f"{key} = {json.dumps(value)}" for key, value in values.items())])


def kept(builder):
    """The settings that the box will start with, if it has no file."""
    return SettingsStore(None, builder.data).settings


def test_a_sound_box_passes_and_adds_nothing_to_the_record(build):
    builder = build(pi={MODEL: "Raspberry Pi 4 Model B"})
    entries = builder.entries
    builder.answer(f"# 0 7 PUSH PUSH {EVERY_KEY} GIVE PUSH PUSH")
    assert builder.report.startswith("Result\nFaults found: none.\nKept on the box")
    assert "Faultsfound:none." in builder.read_sheets()
    assert not builder.rig.testing
    assert builder.entries == entries


@pytest.mark.parametrize("baud", [9600, 115200])
def test_the_baud_rate_is_found_with_the_builder_and_used_at_once_and_after_a_restart(build, baud):
    builder = build(fitted=printer(baud=baud)).answer("# 0 7")
    while "If you can read this" not in builder.paper:
        builder.answer("GIVE")
    builder.answer(f"PUSH PUSH {EVERY_KEY} GIVE PUSH PUSH")
    assert kept(builder) == printer(baud=baud, profile="csn-a2-2.168", line_seconds=PACES[0])
    assert f"Baudrate:{baud}" in builder.read_sheets()
    assert "CHECK" in builder.press(f"* * {CHECK}").slip
    assert "CHECK" in build(fitted=printer(baud=baud)).press(CHECK).slip


def test_a_wrong_yes_does_not_change_the_rate_of_a_printer_that_answers(build):
    assert kept(build().answer("# 0 7 GIVE PUSH *")).printer.baud == 19200


def test_the_file_overrides_a_finding_key_by_key_and_the_report_says_so(build):
    fitted = printer(baud=9600, profile="csn-a2-2.68")
    builder = build(in_file(profile="safe"), fitted=fitted).answer(f"# 0 7 0 2 1 {EVERY_KEY} 1")
    words = "hardware.toml has profile = safe. Take it out, and csn-a2-2.68 is used."
    assert words in " ".join(builder.report.split()) and "Faults found: 1." in builder.report
    builder.read_sheets()
    builder.rig.printer.received.clear()
    assert "CHECK" in builder.press(f"* * {CHECK}").slip
    assert b"\x1bv" not in builder.rig.printer.received
    assert kept(builder) == fitted


def test_a_card_that_cannot_keep_the_findings_gets_lines_for_the_file(build, monkeypatch):
    def refuse(*_):
        raise OSError(errno.EROFS, "Read-only file system")

    builder = build()
    monkeypatch.setattr(FilePair, "save", refuse)
    lines = builder.answer("# 0 7 1 1 * * * *").report.partition("hardware.toml:")[2].partition("Result")[0]
    assert tomllib.loads(lines) == {"display": {"controller": "ssd1309"}, "printer": {"baud": 19200}}
    assert "Kept on the box" not in builder.report


@pytest.mark.parametrize("line_seconds", [0.0625, 0.069, 0.08, 0.11, 0.2, 0.37, 0.6])
@pytest.mark.parametrize("silent", [False, True])
def test_a_printer_that_cannot_confirm_is_timed_and_then_prints_near_its_own_speed(
    build, line_seconds, silent
):
    builder = build()
    virtual = builder.rig.printer
    virtual._line_seconds, virtual.silent = line_seconds, silent
    builder.answer(f"# 0 7 1 1 {EVERY_KEY} {'' if silent else '0 1'}")
    trials = 0
    while "rows" in builder.screen:
        builder.rig.advance(20)
        trials += 1
        builder.answer("1" if virtual.paper[-23:-3] == TRIAL_ROWS else "0")
    assert 1 <= trials <= 5
    builder.read_sheets()
    builder.rig.finish_printing()
    builder.rig.advance(5)
    lines, virtual.dropped = TRIAL_ROWS * 5, 0
    virtual.paper.clear()
    builder.rig.spool.say(lines)
    builder.rig.advance(1.3 * len(lines) * line_seconds)
    assert [line for line in virtual.paper if line.text] == lines and virtual.dropped == 0


def test_a_printer_that_loses_text_at_every_pace_gets_none(build):
    builder = build().answer(f"# 0 7 1 1 {EVERY_KEY} 0 1 0 0 0 0 0")
    assert "Text goes missing" in builder.report and kept(builder).printer.line_seconds is None


def test_a_new_printer_that_confirms_forgets_the_old_one_s_pace(build):
    assert kept(build().answer(f"# 0 7 1 1 {EVERY_KEY} 0 1 1")).printer.line_seconds
    builder = build(fitted=printer(profile="csn-a2-2.68")).answer(f"# 0 7 1 1 {EVERY_KEY} 1")
    assert kept(builder) == printer(profile="csn-a2-2.68")


def test_it_ends_the_wait_for_a_printer_whose_wire_has_broken(build):
    builder = build()
    builder.rig.finish_printing()
    builder.rig.printer.silent = True
    builder.press(CHECK).rig.advance(60)
    assert builder.rig.spool.trouble == "No printer"
    builder.answer(f"# 0 7 1 1 {EVERY_KEY} 1").read_sheets()
    builder.press(f"* * {CHECK}").rig.advance(90)
    assert builder.rig.spool.trouble is None
    assert builder.paper.count("CHECK") == 2 and "COPY" not in builder.paper


def test_with_noise_on_both_the_screen_and_the_paper_waiting_is_enough(build):
    fitted = replace(printer(baud=9600), display=DisplaySettings("sh1106"))
    builder = build(fitted=fitted).press("# 0 7")
    builder.rig.advance(60)  # By now it has gone past the right rate.
    assert "Baud 9600\nIf you can read this on the\npaper, press 2." in builder.paper
    builder.answer("2")
    assert "Screen as ssd1309" in builder.paper
    builder.answer("0")
    assert "Screen as sh1106" in builder.paper
    builder.answer("1 * * * *").read_sheets()
    assert kept(builder) == fitted
    assert builder.frame == builder.box.frame().bands
    builder = build(fitted=fitted)
    assert builder.frame == builder.box.frame().bands


def test_a_printer_that_never_prints_is_reported_on_the_screen(build):
    builder = build()
    builder.rig.printer.off = True
    builder.answer(f"# 0 7 0 0 0 0 0 1 {EVERY_KEY}")
    sheets = builder.read_sheets()
    assert "Nobaudrate" in sheets and "pin8" in sheets and "Baudrate:" not in sheets


@pytest.mark.parametrize("fitted", CONTROLLERS)
@pytest.mark.parametrize("wanted", CONTROLLERS)
def test_the_right_controller_is_the_one_whose_pattern_reaches_the_glass(build, wanted, fitted):
    right = Settings(display=DisplaySettings(fitted))
    builder = build(in_file("display", controller=wanted), fitted=right).answer("# 0 7 PUSH")

    def looks_right():
        assert isinstance(builder.page, Pattern)
        return builder.frame == builder.box.frame().bands

    if not looks_right():
        beeps = builder.rig.wires.beeps
        builder.answer("GIVE")
        assert builder.rig.wires.beeps == beeps + 2
        assert looks_right()
    builder.answer("PUSH * * * *")
    assert (kept(builder).display.controller == "sh1106") == (fitted == "sh1106")
    assert ("Overridden" in builder.report) == ((wanted == "sh1106") != (fitted == "sh1106"))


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
    builder.answer("1" if model in ("csn-a2-old", "csn-a2-2.68") else "1 1")
    assert kept(builder).printer.profile == model
    assert builder.rig.printer.dropped == 0
    assert builder.paper.replace("Zoë", "").isascii()


@pytest.mark.parametrize(("switch", "value"), [("silent", True), ("junk", b"\xff\xff")])
def test_with_no_clear_answer_the_wire_is_named(build, switch, value):
    builder = build()
    setattr(builder.rig.printer, switch, value)
    builder.answer(f"# 0 7 1 1 {EVERY_KEY} #")
    assert kept(builder) == Settings()
    assert "pin 10" in " ".join(builder.report.split())


def test_a_profile_that_prints_stray_characters_is_not_kept_but_the_paper_is_still_sensed(build):
    builder = build().answer(f"# 0 7 1 1 {EVERY_KEY} 0 0 1")
    assert kept(builder).printer.profile == "auto" and "Faults found: none." in builder.report


@pytest.mark.parametrize(
    ("answer", "title", "profile"), [("0", "Nopaper", "auto"), ("1 #", "sensing", "safe")]
)
def test_an_empty_roll_is_named_and_a_wrong_sensor_is_not_asked_again(build, answer, title, profile):
    builder = build().answer("# 0 7 1 1")
    builder.rig.finish_printing()
    builder.rig.printer.junk = b"\x7e"
    assert title in builder.answer(f"{EVERY_KEY} {answer}").read_sheets()
    assert kept(builder).printer.profile == profile


def test_a_missing_port_is_named_and_the_rest_goes_on(build):
    builder = build()
    builder.rig.printer.unplugged = True
    sheets = builder.answer(f"# 0 7 1 {EVERY_KEY}").read_sheets()
    assert "Noprinter" in sheets and "Nottested:baudrate,profile" in sheets


def test_star_and_hash_are_keys_like_the_others_and_the_screen_lists_those_left(build):
    builder = build().answer("# 0 7 1 1 * # ROLL GIVE 0 1 2 3 4 5 6 7")
    assert builder.screen == "Press each key Got 7\nLeft: 8 9 PUSH\nTo skip, press one key 3 times."


@pytest.mark.parametrize("dead", Key)
def test_no_dead_key_traps_the_builder(build, dead):
    builder = build().answer("# 0 7")
    yes, no = ("PUSH", "GIVE") if dead.isdigit() else ("1", "0")
    others = [key for key in Key if key is not dead]
    builder.answer(f"{yes} {yes} {' '.join(others)} {others[-1]} {others[-1]} {no} {yes} {yes}")
    assert builder.report.startswith(f"Keys not heard\n{dead}\n")
    for _ in range(5):
        builder.answer(yes if builder.rig.testing else "")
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
        ({"dev/serial0": None, "etc/rollbox-card": ""}, None, "UART is off", "writethecardafresh"),
        ({"dev/serial0": None}, None, "UART is off", "enable_uart=1"),
        ({"dev/serial0": "-> ttyS0"}, None, "Wrong port", "dtoverlay=disable-bt"),
        ({}, "/dev/ttyS0", "Wrong port", 'port="/dev/ttyAMA0"'),
        (PI_5 | {"dev/ttyAMA0": None}, None, "UART is off", "dtparam=uart0=on"),
        (PI_5, "/dev/serial0", "Wrong port", 'port="/dev/ttyAMA0"'),
        ({}, "/dev/ttyUSB0", "No printer port", "/dev/ttyUSB0"),
        ({"proc/self/status": "Uid:\t1000\t1000\nGroups:\t20\n"}, None, "Missing groups", "-aGgpio,i2c"),
        ({"etc/group": "dialout:x:20:\ngpio:x:993:\n"}, None, "Missing groups", "nogroupi2c"),
        ({ALARM: "1\n"}, None, "Low voltage", "stronger"),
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
    builder = build(in_file(port=port) if port else "", pi=changes).answer("# 0 7 *")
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
    assert "Faults found: none." in build(in_file(port=port), pi=changes).answer("# 0 7 *").report


@pytest.mark.parametrize(
    ("changes", "sensed"),
    [({}, False), (PI_5, True), (PI_5 | {ALARM: None, "sys/class/hwmon/hwmon1/name": None}, False)],
)
def test_a_zero_or_a_kernel_with_no_sensor_leaves_the_supply_untested(build, changes, sensed):
    assert ("the supply" in " ".join(build(pi=changes).answer("# 0 7 *").report.split())) != sensed


@pytest.mark.parametrize("after", [0.3, 1.5, 3])
def test_a_sag_during_one_slip_is_reported_once_though_the_kernel_forgets_it(build, tmp_path, after):
    builder = build(in_file(line_seconds=0.15), pi=PI_5)
    builder.rig.advance(30)
    for _ in range(2):
        builder.press(CHECK, pace=0.1).rig.advance(after)
        (tmp_path / "root" / ALARM).write_text("1\n")
        builder.rig.advance(2)
        (tmp_path / "root" / ALARM).write_text("0\n")
        assert builder.paper.count("LOW VOLTAGE") == 1
    assert builder.answer("# 0 7 *").report.startswith("Low voltage")


def test_the_supply_is_not_watched_while_nothing_prints(build):
    builder = build(pi=PI_5)
    builder.rig.advance(30)
    assert builder.rig.due > builder.rig.now + 60


def test_bad_files_are_findings_however_long_their_messages(build, tmp_path):
    (table := tmp_path / "table.toml").write_text(f'[[character]]\nname = "{"W" * 40}"\n{"W" * 60} = 1\n')
    builder = build(table=table, complaints=[("Bad settings", "[printer] baud: no such rate.")])
    sheets = builder.answer("* # 0 7 *").read_sheets()
    assert "Faultsfound:2." in sheets and "nosuchrate" in sheets and "Badtablefile" in sheets


def test_a_finding_that_is_too_long_for_one_screen_can_be_read_to_its_end(build):
    builder = build(complaints=[("Bad settings", "A long story. " * 20)]).answer("* # 0 7 * PUSH")
    first = builder.frame
    builder.rig.advance(TURN_SECONDS)
    assert builder.frame != first and builder.screen.startswith("Bad settings")


def test_a_message_that_ends_in_a_question_gets_no_full_stop(build, tmp_path):
    (table := tmp_path / "table.toml").write_text('[[character]]\nname = "Kitt"\nseet = 1\n')
    assert "?Mendthefile" in build(table=table).answer("* # 0 7 *").read_sheets()


def test_a_waiting_question_comes_back(build):
    builder = build(dice=[3, 6, 2]).press("1 7 2 1 5 ROLL")
    question = builder.frame
    builder.answer("# 0 7 GIVE PUSH GIVE ROLL * * * * *").press("* *")  # It tries 9600 and an SH1106.
    assert builder.frame == question
    slip = builder.press("PUSH").slip
    assert "Performance 13" in slip and "PRICE 2" in slip


def test_sealed_bids_outlast_it(build):
    builder, revealed = build(), []
    show = builder.box.stack.reset
    show(BidPage(Bids("bids", ((1, "A"), (2, "B")), "Bids"), revealed.append, show))
    builder.press("7 3 ROLL 4").answer(f"# 0 7 1 1 {EVERY_KEY} 0 1 1 *").press("* * 2 ROLL")
    assert revealed == [[73, 42]]


@pytest.mark.parametrize("profile", ["safe", "csn-a2-2.68", "csn-a2-2.168"])
def test_a_backlog_that_it_interrupts_is_printed_whole(build, profile):
    builder = build(in_file(profile=profile, line_seconds=3))
    builder.press("1 7 2 0 1 ROLL " * 6, pace=0.6).answer("# 0 7 1 * *").press("* * 1 7 2 0 1 ROLL")
    builder.rig.finish_printing()
    paper = [line.text for line in builder.rig.printer.paper]
    assert paper.index("SELF-TEST") < max(place for place, text in enumerate(paper) if "CHECK" in text)
    for entry in builder.entries:
        lines = [text.rstrip() for _, text in entry["lines"]]
        assert any(paper[at : at + len(lines)] == lines for at in range(len(paper))), entry["n"]
    assert builder.rig.printer.dropped == 0


@pytest.mark.parametrize("seed", range(0, 40, 3))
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


def saved_page(builder):
    builder.rig.finish_stick()
    return (builder.data.parent / "stick/rollbox/self-test.txt").read_text()


def test_the_report_is_saved_to_a_stick_with_what_it_was_made_on(build, tmp_path, monkeypatch):
    (tmp_path / "stick").mkdir()
    monkeypatch.setattr(Drive, "present", True)
    files = {
        "proc/sys/kernel/osrelease": "6.12.1\n",
        "etc/rollbox-versions": "raspi-firmware 1.2025\n",
        "run/start-times": "3.10 picture\n",
        "run/rollbox/start-times": "9.40 ready\n",
        "dev/i2c-1": None,
    }
    builder = build(pi=files)
    before = builder.entries, sorted(path.name for path in builder.data.iterdir() if path.is_dir())
    page = saved_page(builder.answer("# 0 7 1 *"))
    for words in (
        "I2C is off",
        "Zero 2 W Rev 1.0\n",
        "6.12.1",
        "raspi-firmware 1.2025",
        "pyserial 3",
        "baud=19200",
    ):
        assert words in page
    assert "3.10 picture\n  9.40 ready" in page and re.search(r"\d ms at the median of 21", page)
    assert (builder.entries, sorted(path.name for path in builder.data.iterdir() if path.is_dir())) == before


def test_a_stick_can_be_put_in_at_the_report_s_last_screen(build, tmp_path):
    builder = build().answer("# 0 7 * PUSH")
    assert builder.hints["ROLL"] == "Save"
    assert builder.press("ROLL").box.stick.words == "Not saved: no stick"
    (tmp_path / "stick").mkdir()
    assert builder.press("ROLL").box.stick.words == "Saved. Pull the stick"
    assert "Board:\n  Not known" in saved_page(builder)


def test_neither_the_saved_page_nor_the_paper_has_a_secret(build, tmp_path):
    (tmp_path / "stick").mkdir()
    (table := tmp_path / "table.toml").write_text('[[npc]]\nname = "Foreman"\nattributes = { tough = "x" }\n')
    cause = "A fault stopped the play. KeyError in sheet.py, line 12: 'Foreman'"
    FilePair(tmp_path / "box" / last_fault.FILE_NAME).save({"cause": cause})
    builder = build(table=table).answer("* # 0 7 *")
    for words in (saved_page(builder), " ".join(builder.report.split())):
        assert "Bad table file" in words and "sheet.py, line 12" in words and "Foreman" not in words
    assert "Foreman" in builder.read_sheets()
