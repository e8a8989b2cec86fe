"""gpiozero's own lgpio back end, over a stand-in for the lgpio module."""

import os
import sys
from importlib.machinery import ModuleSpec
from types import ModuleType, SimpleNamespace

import pytest
from gpiozero import Device, PinUnknownPi
from gpiozero.pins import local

from hw import gpio
from hw.buzzer import Buzzer
from hw.errors import DeviceError
from hw.gpio import open_factory
from hw.keypad import LAYOUT
from hw.keys import Key
from tests.hw.panel_rig import PINS, Rig

GROUND = "ground"
SWITCHES = {Key.ROLL: (GROUND, PINS.roll), Key.GIVE: (GROUND, PINS.give), Key.PUSH: (GROUND, PINS.push)} | {
    key: (row, column)
    for row, keys in zip(PINS.rows, LAYOUT, strict=True)
    for column, key in zip(PINS.columns, keys, strict=True)
}


class Lgpio(ModuleType):
    """Claiming a line for what it already is changes nothing. Edges wait until `deliver`."""

    RISING_EDGE, FALLING_EDGE, BOTH_EDGES = 1, 2, 3
    SET_PULL_UP, SET_PULL_DOWN, SET_PULL_NONE = 32, 64, 128
    OUTPUT = 2

    class error(Exception):  # lgpio's own name for it.
        pass

    def __init__(self):
        super().__init__("lgpio")
        self.__spec__ = ModuleSpec("lgpio", None)
        self.chips, self.labels, self.busy = {0}, {0: "pinctrl-bcm2835"}, set()
        self.lines, self.callbacks, self.last_use = {}, {}, {}
        self.closed, self.high_outputs, self.levels = set(), set(), {}
        self.edges, self.output_claims, self.nanoseconds = [], 0, 0

    def gpiochip_open(self, chip):
        if chip not in self.chips:
            raise self.error("can not open gpiochip")
        return chip << 16

    def gpio_get_chip_info(self, handle):
        chip = handle >> 16
        return [0, 54, f"gpiochip{chip}", self.labels.get(chip, "gpio-brcmstb@107d508500")]

    def gpiochip_close(self, handle):
        self.lines.clear()

    def gpio_claim_input(self, handle, line, flags=0):
        self._claim(line, "input", flags)

    def gpio_claim_output(self, handle, line):
        self.output_claims += 1
        self._claim(line, "output", self.OUTPUT)

    def gpio_claim_alert(self, handle, line, edges, flags):
        self._claim(line, "alert", flags)
        self.levels[line] = self.gpio_read(handle, line)

    def gpio_free(self, handle, line):
        del self.lines[line]

    def gpio_get_mode(self, handle, line):
        return self.lines[line][1]

    def gpio_write(self, handle, line, level):
        (self.high_outputs.add if level else self.high_outputs.discard)(line)

    def gpio_read(self, handle, line):
        low = {GROUND} | {other for other, (use, _) in self.lines.items() if use == "output"}
        pulled_down = any(end == line and start in low for start, end in self.closed)
        return int(bool(self.lines[line][1] & self.SET_PULL_UP) and not pulled_down)

    def callback(self, handle, line, edges, function):
        self.callbacks[line] = function
        return SimpleNamespace(cancel=lambda: self.callbacks.pop(line))

    def down(self, key):
        self.closed.add(SWITCHES[key])
        self._note_edges()

    def up(self, key):
        self.closed.discard(SWITCHES[key])
        self._note_edges()

    def deliver(self):
        edges, self.edges = self.edges, []
        for line, level, nanoseconds in edges:
            self.callbacks[line](0, line, level, nanoseconds)
        return len(edges)

    def _claim(self, line, use, flags):
        if line in self.busy:
            raise self.error("GPIO busy")
        if self.lines.get(line, (None,))[0] != use:
            self.lines[line], self.last_use[line] = (use, flags), use
        self._note_edges()

    def _note_edges(self):
        for line, level in self.levels.items():
            if self.lines[line][0] == "alert" and self.gpio_read(0, line) != level:
                self.levels[line] = 1 - level
                self.edges.append((line, 1 - level, self.nanoseconds))


@pytest.fixture
def pi(monkeypatch, tmp_path):
    """A Zero 2 W with one GPIO chip, and with no lgpio yet."""
    (tmp_path / "gpiochip0").touch()
    monkeypatch.setattr(gpio, "DEVICES", tmp_path)
    monkeypatch.setattr(local, "get_pi_revision", lambda: 0x902120)
    monkeypatch.setattr(local.LocalPiFactory, "pins", {})
    monkeypatch.delenv("LG_WD", raising=False)
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    yield tmp_path
    sys.modules.pop("lgpio", None)
    sys.modules.pop("gpiozero.pins.lgpio", None)
    assert Device.pin_factory is None, "gpiozero fell back to a back end of its own choosing"


@pytest.fixture
def lgpio(pi):
    sys.modules["lgpio"] = Lgpio()
    return sys.modules["lgpio"]


@pytest.fixture
def rig(lgpio):
    with open_factory(None) as lgpio.factory:
        rig = Rig(wires=lgpio)
        yield rig
    assert lgpio.callbacks == {}


def pass_time(rig, milliseconds):
    for _ in range(milliseconds):
        rig.wires.deliver()
        rig.wait(0.001)


def test_every_key_works_on_the_lgpio_back_end(rig, lgpio):
    for key in Key:
        lgpio.down(key)
        pass_time(rig, 1)
        assert rig.keys[-1] == key
        lgpio.up(key)
        pass_time(rig, 50)
    assert (rig.keys, rig.due, lgpio.edges, lgpio.high_outputs) == (list(Key), None, [], set())


@pytest.mark.parametrize(("nanoseconds", "keys"), [(50_000, []), (30_000_000, [Key.ROLL])])
def test_edges_that_come_late_are_judged_by_their_own_times(rig, lgpio, nanoseconds, keys):
    lgpio.down(Key.ROLL)
    lgpio.nanoseconds += nanoseconds
    lgpio.up(Key.ROLL)
    pass_time(rig, 50)
    assert rig.keys == keys


def test_the_late_edges_of_a_scan_cause_no_further_scan(rig, lgpio):
    lgpio.down(Key.D5)
    pass_time(rig, 1)
    claims = lgpio.output_claims
    assert lgpio.edges
    pass_time(rig, 10)
    assert (lgpio.output_claims, lgpio.edges, rig.keys) == (claims, [], [Key.D5])


def test_the_buzzer_works_on_the_lgpio_back_end(rig, lgpio):
    buzzer = Buzzer(gpio.take(lgpio.factory, 12, "the buzzer"), wake=lambda: None)
    buzzer.click()
    buzzer.step(0)
    assert lgpio.high_outputs == {12}
    lgpio.factory.close()
    assert lgpio.last_use[12] == "input"


def test_closing_waits_for_lgpio_s_thread_to_let_go_of_a_line(rig, lgpio, monkeypatch):
    lgpio.busy.add(PINS.give)
    monkeypatch.setattr(gpio.time, "sleep", lambda seconds: lgpio.busy.clear())
    lgpio.factory.close()
    assert set(lgpio.last_use.values()) == {"input"}


def test_a_pin_that_another_program_holds(lgpio):
    lgpio.busy.add(PINS.give)
    with open_factory(None) as lgpio.factory, pytest.raises(DeviceError, match=r"GPIO 27 .* GIVE .*busy"):
        Rig(wires=lgpio)


@pytest.mark.parametrize("error", [PinUnknownPi, FileNotFoundError])
def test_with_no_revision_a_pi_is_known_by_its_name_and_any_other_computer_is_sent_to_the_simulator(
    pi, lgpio, monkeypatch, error
):
    def no_revision():
        raise error

    monkeypatch.setattr(local, "get_pi_revision", no_revision)
    monkeypatch.setattr(gpio, "MODEL", pi / "model")
    gpio.MODEL.write_bytes(b"Raspberry Pi Zero 2 W\0")
    with open_factory(None) as lgpio.factory:
        rig = Rig(wires=lgpio)
        lgpio.down(Key.ROLL)
        pass_time(rig, 1)
    assert rig.keys == [Key.ROLL]

    gpio.MODEL.write_bytes(b"Pine64 RockPro64\0")
    with pytest.raises(DeviceError, match=r"not a Raspberry Pi"):
        open_factory(None)
    gpio.MODEL.unlink()
    with pytest.raises(DeviceError, match=r"not a Raspberry Pi.*rollbox sim"):
        open_factory(None)


def test_lgpio_missing(pi):
    sys.modules["lgpio"] = None
    with pytest.raises(DeviceError, match=r"missing or empty.*python3-lgpio"):
        open_factory(None)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("", r"empty.*pip uninstall lgpio"),
        ("import _no_such_extension", r"python3-lgpio.*_no_such_extension"),
        ("open('.lgd-nfy-3', 'rb')", r"pipe in the working directory"),
    ],
)
def test_lgpio_that_is_empty_or_fails_to_import(pi, source, message):
    (pi / "lgpio.py").write_text(source)
    with pytest.raises(DeviceError, match=message):
        open_factory(None)


@pytest.mark.parametrize("chip", [None, 0])
def test_no_permission(lgpio, monkeypatch, chip):
    lgpio.chips = set()
    monkeypatch.setattr(os, "access", lambda path, mode: path.name != "gpiochip0")
    with pytest.raises(DeviceError, match=r"No permission to open .*gpiochip0.* gpio group"):
        open_factory(chip)


@pytest.mark.parametrize("chip", [None, 3])
def test_a_chip_with_another_number_is_listed_and_can_be_set(pi, lgpio, chip):
    (pi / "gpiochip0").rename(pi / "gpiochip15")
    (pi / "gpiochip9").touch()
    lgpio.chips = {9, 15}
    with pytest.raises(DeviceError, match=r"here are: 9, 15\. Set chip under \[pins\]"):
        open_factory(chip)
    with open_factory(15) as factory:
        assert factory.chip == 15


def test_no_chip_at_all(pi, lgpio):
    (pi / "gpiochip0").unlink()
    lgpio.chips = set()
    with pytest.raises(DeviceError, match="chips here are: none"):
        open_factory(None)


@pytest.mark.parametrize("others", [{11, 12, 13, 14}, {0, 4, 16}])
def test_the_header_s_chip_is_found_by_its_label_whatever_its_number(pi, lgpio, others):
    (pi / "gpiochip0").unlink()
    lgpio.chips, lgpio.labels = {15, *others}, {15: "pinctrl-rp1"}
    for number in (*lgpio.chips, 2):  # Chip 2 is one that this user may not open.
        (pi / f"gpiochip{number}").touch()
    with open_factory(None) as factory:
        assert factory.chip == 15
    with open_factory(min(others)) as factory:
        assert factory.chip == min(others)
