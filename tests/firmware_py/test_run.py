"""The real main loop and its threads, on mock pins, the virtual I2C bus and a pseudo-terminal."""

import os
import signal
import socket
import sqlite3
import subprocess
import sys
import threading
import time
from contextlib import closing, suppress
from tempfile import TemporaryDirectory

import pytest
import smbus2
from gpiozero import PinUnknownPi
from gpiozero.pins import local

from firmware_py import cli
from firmware_py.app.backlight import BLANK_SECONDS, DIM_SECONDS
from firmware_py.config.last_fault import last_fault
from firmware_py.pi import main_loop, run
from firmware_py.pi.run import Starts
from firmware_py.printing import spool
from firmware_py.printing.spool import Spool
from firmware_py.record.reader import FILE_NAME, Reader
from firmware_py.record.store import Store
from firmware_py.screen.frame import render
from firmware_py.sim.script import parse_keys
from hw import gpio, printer
from hw.errors import DeviceError
from hw.keys import Key
from hw.oled import BLANK, DIM_CONTRAST
from hw.panel import Panel
from hw.virtual.oled import VirtualOled
from hw.virtual.panel import VirtualPanel
from tests.firmware_py.test_selftest import lay_out_pi

PATIENCE = 20  # Only a failing test waits this long.


def wait_for(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.002)


class Pi:
    """The command has the main thread, as it must for its signals, and the story runs beside it."""

    def __init__(self, folder, monkeypatch, channel, wire):
        self.folder, self.data = folder, folder / "data"
        self.glass = VirtualOled()
        self.shown = []
        self._channel, self._wire = channel, wire
        self._told, self._printed = [], b""
        self._scanning, self._panel_idle = threading.Lock(), True
        step = Panel.step

        def step_alone(panel, *given):
            with self._scanning:  # The virtual wires are for one thread at a time.
                due = step(panel, *given)
                self._panel_idle = due is None
            return due

        def render_noted(view, alert=""):
            self.shown.append(repr(view))
            return render(view, alert)

        monkeypatch.setattr(Panel, "step", step_alone)
        for module in ("pi.run", "pages.page"):
            monkeypatch.setattr(f"firmware_py.{module}.render", render_noted)
        monkeypatch.setattr(local, "get_pi_revision", lambda: 0x902120)
        monkeypatch.setattr(gpio, "open_factory", lambda chip: self.wires.factory)
        monkeypatch.setattr(smbus2, "SMBus", {1: self.glass}.get)

    def start(self, story=lambda: None, command="run"):
        """Returns the exit status."""
        self.wires, failures, ended = VirtualPanel(gpio.Pins()), [], threading.Event()
        del self.told[:], self.shown[:]

        def tell():
            try:
                story()
                assert ended.wait(PATIENCE), "it never ended"
            except BaseException as error:
                failures.append(error)
                self.terminate()

        (thread := threading.Thread(target=tell)).start()
        status = cli.main([command, *(["--data", str(self.data)] if command == "run" else [])])
        ended.set()
        thread.join()
        if failures:
            raise failures[0]
        return status

    def ready(self):
        wait_for(lambda: "READY=1" in self.told)

    def terminate(self):
        os.kill(os.getpid(), signal.SIGTERM)

    def press(self, script):
        for key in parse_keys(script):
            wait_for(lambda: self._panel_idle)
            with self._scanning:
                self.wires.down(key)
            wait_for(lambda: not self._panel_idle)
            with self._scanning:
                self.wires.up(key)

    def see(self, words):
        wait_for(lambda: self.shown and words in self.shown[-1] and self.glass.frame != BLANK)

    def read(self, words):
        wait_for(lambda: words in self.paper)

    @property
    def told(self):
        with suppress(BlockingIOError):
            while True:
                self._told.append(self._channel.recv(100).decode())
        return self._told

    @property
    def paper(self):
        with suppress(BlockingIOError):
            self._printed += os.read(self._wire, 65536)
        return self._printed.decode("latin-1")

    @property
    def openings(self):
        with closing(Reader(self.data / FILE_NAME)) as reader:
            return [entry["data"] for entry in reader.entries() if entry["kind"] == "opening"]


@pytest.fixture
def pi(tmp_path, monkeypatch):
    wire, port = os.openpty()
    os.set_blocking(wire, False)
    (tmp_path / "hardware.toml").write_text(f'[printer]\nport = "{os.ttyname(port)}"\nline_seconds = 0\n')
    monkeypatch.setattr(cli, "BOOT_FILES", tmp_path)
    monkeypatch.setattr(cli, "BOX_DATA", tmp_path / "data")
    monkeypatch.setattr(main_loop, "ROOT", lay_out_pi(tmp_path / "root", {os.ttyname(port)[1:]: ""}))
    monkeypatch.setattr(run, "CLOCK_IS_SET", tmp_path / "synchronized")
    monkeypatch.setattr(run, "START_FAULTS", tmp_path / "start-faults")
    monkeypatch.setenv("RUNTIME_DIRECTORY", str(tmp_path))
    monkeypatch.setattr("firmware_py.app.box.LOCKOUT_SECONDS", 0)
    monkeypatch.setattr(printer, "_POWER_ON_SECONDS", 0)
    # Nothing answers on this port, so there is no reply that a shorter wait could miss.
    monkeypatch.setattr(spool, "SILENCE_SECONDS", 0.01)
    monkeypatch.setattr(spool, "PROMPT_SECONDS", 0.01)
    monkeypatch.setattr(spool, "RETRY_SECONDS", 0.02)
    monkeypatch.setattr(printer, "_NEXT_QUERY_SECONDS", 0.01)
    monkeypatch.delenv("WATCHDOG_USEC", raising=False)
    before = signal.signal(signal.SIGTERM, lambda *_: None)
    # A socket's path must be short.
    with TemporaryDirectory() as short, socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as channel:
        channel.bind(f"{short}/notify")
        channel.setblocking(False)
        monkeypatch.setenv("NOTIFY_SOCKET", f"{short}/notify")
        yield Pi(tmp_path, monkeypatch, channel, wire)
    signal.signal(signal.SIGTERM, before)
    os.close(wire)
    os.close(port)


def start_and_stop(pi):
    return pi.start(lambda: (pi.ready(), pi.terminate()))


def break_driver(monkeypatch, driver):
    """Set the event, and the driver's next step raises."""
    broken, step = threading.Event(), driver.step
    monkeypatch.setattr(driver, "step", lambda *given: 1 / 0 if broken.is_set() else step(*given))
    return broken


def test_it_plays_feeds_the_watchdog_and_stops_cleanly(pi, monkeypatch):
    monkeypatch.setenv("WATCHDOG_USEC", "100000")

    def story():
        pi.ready()
        assert pi.glass.frame != BLANK
        wait_for(lambda: pi.told.count("WATCHDOG=1") >= 3)
        pi.press("1 7 2 3 0 ROLL PUSH")
        pi.read("GOAL WON")
        pi.terminate()

    assert pi.start(story) == 0
    assert pi.told[0] == "READY=1" and pi.told[-1] == "STOPPING=1"
    assert pi.glass.frame == BLANK
    assert not {"panel", "printer"} & {thread.name for thread in threading.enumerate()}


def test_power_off_says_so_and_lets_the_last_slips_out_first(pi, monkeypatch):
    going, step = threading.Event(), Spool.step
    monkeypatch.setattr(Spool, "step", lambda spool, now: step(spool, now) if going.is_set() else now + 0.01)

    def story():
        pi.ready()
        pi.press("1 9 2 1 0 ROLL # 0 8 PUSH")
        pi.see("POWERING OFF")
        pi.press("* 1 ROLL")
        assert "STOPPING=1" not in pi.told and not pi.paper
        going.set()

    assert pi.start(story) == 42
    assert pi.paper.count("CHECK") == 1 and pi.told[-1] == "STOPPING=1"
    pi.see("then unplug")


def test_power_off_can_be_told_not_to_wait_for_the_paper(pi, monkeypatch):
    monkeypatch.setattr(Spool, "step", lambda spool, now: None)
    assert pi.start(lambda: (pi.ready(), pi.press("# 0 8 PUSH GIVE"))) == 42
    pi.see("The rest prints next time")


@pytest.mark.parametrize("driver", [Panel, Spool])
def test_a_dead_worker_ends_it_even_with_no_watchdog(pi, monkeypatch, caplog, driver):
    broken = break_driver(monkeypatch, driver)

    def story():
        pi.read("Key 0")
        broken.set()
        pi.wires.down(Key.ROLL)

    assert pi.start(story) == 1
    assert "driver has stopped" in caplog.text and "WATCHDOG=1" not in pi.told


def test_a_fault_at_every_start_stops_printing_openings_until_somebody_presses_a_key(pi, monkeypatch):
    (broken := break_driver(monkeypatch, Spool)).set()
    assert [pi.start() for _ in range(run.EARLY_ENDS)] == [1] * 3

    def try_again():
        pi.ready()
        pi.see("KEEPS STOPPING")
        pi.see("Last fault: The printer driver has stopped.")
        pi.press("5")

    assert pi.start(try_again) == 1
    assert len(pi.openings) == 4

    def mended():
        pi.see("KEEPS STOPPING")
        assert len(pi.openings) == 4
        broken.clear()
        try_again()
        pi.read("#0005")
        pi.press("1")
        wait_for(lambda: Starts(pi.data).ended_early == 0)
        pi.terminate()

    assert pi.start(mended) == 0


def test_unplugging_counts_against_a_start_only_until_its_opening_slip_is_out(pi, monkeypatch):
    """What is on the card at a moment is what a power cut at that moment would leave."""
    monkeypatch.setattr(run, "SETTLE_SECONDS", 0.01)
    going, step = threading.Event(), Spool.step
    monkeypatch.setattr(Spool, "step", lambda spool, now: step(spool, now) if going.is_set() else now + 0.01)

    def story():
        pi.ready()
        time.sleep(0.1)
        assert Starts(pi.data).ended_early == 1
        going.set()
        wait_for(lambda: Starts(pi.data).ended_early == 0)
        assert "Key 0" in pi.paper
        pi.terminate()

    assert pi.start(story) == 0


def test_a_fault_counts_however_late_it_comes_if_nobody_was_there(pi, monkeypatch):
    monkeypatch.setattr(run, "SETTLE_SECONDS", 0.01)
    broken = break_driver(monkeypatch, Panel)

    def story():
        pi.ready()
        wait_for(lambda: Starts(pi.data).ended_early == 0)
        broken.set()
        pi.wires.down(Key.ROLL)

    for number in (1, 2):
        broken.clear()
        assert (pi.start(story), Starts(pi.data).ended_early) == (1, number)


def test_the_cards_faults_are_shown_once_each_whether_they_come_before_the_box_or_after(pi):
    run.START_FAULTS.mkdir()
    (run.START_FAULTS / "early").write_text("NO SETTINGS\nRepair the\ncard.\n")

    def story():
        pi.ready()
        pi.see("Repair the card.")
        (run.START_FAULTS / "late").write_text("NO USB\nStart again.\n")
        signal.pthread_kill(threading.main_thread().ident, signal.SIGURG)
        pi.see("NO USB")
        pi.press("* * 1 9 2 1 0 ROLL")
        pi.read("CHECK")
        pi.terminate()

    assert pi.start(story) == 0
    assert last_fault(pi.data) == "NO USB: Start again."
    assert (pi.folder / "start-times").read_text().endswith(" ready\n")


def test_the_last_fault_can_be_read_in_the_self_test_after_a_restart(pi, monkeypatch):
    (broken := break_driver(monkeypatch, Spool)).set()
    assert pi.start() == 1
    broken.clear()

    def story():
        pi.ready()
        pi.press("# 0 7 *")
        pi.read("Last fault")
        wait_for(lambda: "test_run.py" in pi.paper)
        pi.terminate()

    assert pi.start(story) == 0


def test_clean_stops_are_not_held_against_it(pi):
    assert [start_and_stop(pi) for _ in range(5)] == [0] * 5
    assert len(pi.openings) == 5


def test_a_newer_record_is_said_on_the_screen_and_left_alone(pi, caplog):
    start_and_stop(pi)
    with closing(sqlite3.connect(pi.data / FILE_NAME)) as db:
        db.execute("PRAGMA user_version = 99")
    before = (pi.data / FILE_NAME).read_bytes()
    assert pi.start(lambda: (pi.ready(), pi.see("newer rollbox"), pi.terminate())) == 0
    assert (pi.data / FILE_NAME).read_bytes() == before and "newer rollbox" in caplog.text


def test_an_unusable_data_folder_is_said_on_the_screen_and_tried_again(pi):
    pi.data.touch()

    def story():
        pi.ready()
        pi.see("The card cannot be used")
        pi.data.unlink()
        pi.press("ROLL")
        pi.read("Key 0")
        pi.terminate()

    assert pi.start(story) == 0


def test_a_record_in_use_is_an_error_every_time(pi, capsys):
    with closing(Store(pi.data)):
        assert [pi.start() for _ in range(5)] == [1] * 5
    assert capsys.readouterr().err.count("already using") == 5 and pi.told == []


def test_pins_that_cannot_be_had_are_said_on_the_screen_and_print_nothing(pi, monkeypatch, capsys):
    def refuse(chip):
        raise DeviceError("The lgpio library is missing.")

    monkeypatch.setattr(gpio, "open_factory", refuse)
    assert pi.start() == 1
    pi.see("lgpio")
    assert capsys.readouterr().err == "rollbox: The lgpio library is missing.\n"
    assert not (pi.data / FILE_NAME).exists()


def test_a_bad_table_file_is_reported_and_the_box_runs(pi):
    (pi.folder / "table.toml").write_text("[[character]\n")

    def story():
        pi.see("BAD TABLE FILE")
        pi.read("BAD TABLE FILE")
        pi.press("1 9 2 1 0 ROLL")
        pi.read("CHECK")
        pi.terminate()

    assert pi.start(story) == 0


def test_bad_settings_are_reported_and_the_box_runs_on_the_defaults(pi, monkeypatch):
    port = (pi.folder / "hardware.toml").read_text().split('"')[1]
    opened = []
    monkeypatch.setattr(
        main_loop, "serial_port", lambda *asked: opened.append(asked) or printer.serial_port(port, 19200)
    )
    (pi.folder / "hardware.toml").write_text("[printer]\nbaud = 9601\n")

    def story():
        pi.see("BAD SETTINGS")
        pi.press("1 9 2 1 0 ROLL")
        pi.see("GOAL")
        pi.terminate()

    assert pi.start(story) == 0 and opened == [("/dev/ttyAMA0", 19200)]


def test_the_date_is_given_only_when_the_clock_has_been_set(pi):
    start_and_stop(pi)
    run.CLOCK_IS_SET.touch()
    days = [time.strftime("%Y-%m-%d")]
    start_and_stop(pi)
    unknown, known = pi.openings
    assert unknown["date"] is None and known["date"] in (*days, time.strftime("%Y-%m-%d"))


@pytest.mark.parametrize("command", ["run", "selftest"])
def test_with_no_pi_it_points_to_the_simulator(pi, monkeypatch, capsys, command):
    def no_pi():
        raise PinUnknownPi

    monkeypatch.setattr(local, "get_pi_revision", no_pi)
    assert pi.start(command=command) == 1
    [line] = "".join(capsys.readouterr()).splitlines()
    assert "not a Raspberry Pi" in line and "rollbox sim" in line and not pi.data.exists()


def test_start_up_loads_neither_the_self_test_nor_the_simulator():
    code = "import sys, firmware_py.cli, firmware_py.pi.run; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert "firmware_py.app.box" in loaded
    assert not any(name in loaded for name in ("firmware_py.selftest", "firmware_py.sim", "textual"))


def test_the_menu_s_self_test_borrows_the_real_port_and_gives_it_back(pi):
    def story():
        pi.ready()
        pi.press("# 0 7")
        pi.read("If you can read this")
        pi.press("* * * * 1 7 2 1 0 ROLL")
        pi.read("CHECK")
        pi.terminate()

    assert pi.start(story) == 0
    assert pi.paper.index("Faults found: none") < pi.paper.index("CHECK")


def test_the_shell_s_self_test_says_it_all_with_a_dead_screen_and_makes_no_record(pi, capsys):
    pi.glass.fail_commands = True
    (pi.folder / "table.toml").write_text("[[character]\n")

    def story():
        pi.read("press 1.\n\n\n\n")
        pi.press("1 2 3 4 5 6 7 8 9 0 # ROLL GIVE * * * *")

    assert pi.start(story, "selftest") == 0
    said = capsys.readouterr().out
    steps = ("Bad table file", "Baud 19200", "No display", "Pressed 2", "Keys not heard", "rate: 19200")
    assert sorted(steps, key=said.index) == list(steps)
    assert "Baud rate: 19200" in pi.paper and not (pi.data / FILE_NAME).exists()


def test_the_shell_s_self_test_names_mistakes_before_it_finds_the_pins_taken(pi, monkeypatch, capsys):
    def refuse(chip):
        raise DeviceError("GPIO 12 is not free.")

    monkeypatch.setattr(gpio, "open_factory", refuse)
    (main_loop.ROOT / "dev/i2c-1").unlink()
    assert pi.start(command="selftest") == 1
    said = capsys.readouterr()
    assert "I2C is off" in said.out and "not free" in said.err and pi.glass.wire_bytes == 0


# The box, in virtual time.


def shows_alert(seat, words):
    return seat.frame == seat.page.frame(words).bands != seat.page.frame("").bands


def test_it_dims_and_blanks_at_home_and_the_waking_press_does_nothing_else(sit):
    seat = sit()
    home, bright = seat.frame, seat.rig.glass.contrast
    seat.rig.advance(DIM_SECONDS)
    assert (seat.frame, seat.rig.glass.contrast) == (home, DIM_CONTRAST)
    seat.rig.advance(BLANK_SECONDS)
    assert seat.frame == BLANK and seat.rig.due == float("inf")
    seat.press("ROLL")
    assert (seat.frame, seat.rig.glass.contrast, seat.facts("throw")) == (home, bright, [])
    assert seat.press("ROLL").frame != home and seat.press("ROLL").facts("throw")


def test_an_old_result_gives_way_to_home(sit):
    seat = sit(3, 6, 2).press("1 7 2 1 5 ROLL PUSH")
    seat.rig.advance(BLANK_SECONDS)
    assert seat.frame == BLANK
    assert "ROLL" in seat.press("5").hints and "GOAL WON" not in seat.screen


@pytest.mark.parametrize(("keys", "then"), [("1 7 2 1 5 ROLL", "PUSH"), ("#", "0")])
def test_elsewhere_it_only_dims_and_the_next_press_counts(sit, keys, then):
    seat = sit(3, 6, 2).press(keys)
    waiting = seat.frame
    seat.rig.advance(10 * BLANK_SECONDS)
    assert (seat.frame, seat.rig.glass.contrast) == (waiting, DIM_CONTRAST)
    assert seat.press(then).frame != waiting


def test_a_stuck_key_and_printer_trouble_show_and_clear(sit):
    seat = sit(3, 6, 2)
    seat.rig.finish_printing()
    seat.rig.wires.down(Key.GIVE)
    seat.rig.advance(6)
    assert shows_alert(seat, "Key GIVE is stuck")
    seat.rig.printer.unplugged = True
    assert shows_alert(seat.press("* 1 9 2 1 0 ROLL"), "No printer: 1. Stuck key")
    assert not seat.rig.box.frame().clipped
    seat.rig.wires.up(Key.GIVE)
    seat.rig.advance(1)
    assert shows_alert(seat, "No printer: 1 waiting")
    seat.rig.printer.unplugged = False
    seat.rig.advance(10)
    assert seat.frame == seat.page.frame("").bands and "CHECK" in seat.slip


@pytest.mark.parametrize("fault", ["fail_commands", "fail_pixels"])
def test_play_goes_on_while_the_display_is_away_and_the_picture_comes_back(sit, fault):
    seat = sit(3, 6, 2)
    setattr(seat.rig.glass, fault, True)
    assert "PRICE 2" in seat.press("1 7 2 1 5 ROLL PUSH").slip
    assert seat.paper.count("NO DISPLAY") == 1 and seat.frame != seat.page.frame("").bands
    setattr(seat.rig.glass, fault, False)
    seat.rig.advance(3)
    assert seat.frame == seat.page.frame("").bands
