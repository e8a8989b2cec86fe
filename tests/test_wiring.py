"""The build guide's diagrams agree with the default settings and with the Pi's header."""

import re
from pathlib import Path
from xml.etree import ElementTree

import pytest
import yaml
from gpiozero.pins.pi import PiBoardInfo

from firmware_py.config.settings import Settings
from hw.gpio import Pins

BUILD = Path(__file__).parents[1] / "docs/build"
REVISIONS = {"Zero 2 W": 0x902120, "3B": 0xA02082, "4B": 0xC03111, "5": 0xC04170}


def load(name):
    return yaml.safe_load((BUILD / f"{name}.yml").read_text(encoding="utf-8"))


def wires(diagram):
    """Each wire as (part, pin), its cable, (part, pin)."""
    for connection in diagram["connections"]:
        columns = [[(name, pin) for pin in pins] for item in connection for name, pins in item.items()]
        for start, (cable, _), end in zip(*columns, strict=True):
            yield start, cable, end


SIGNALS, POWER = load("wiring"), load("power")
HEADER = dict(zip(*(SIGNALS["connectors"]["Pi"][key] for key in ("pins", "pinlabels")), strict=True))
# The header pin that plain wire joins each part's pin to.
JOINED = {
    end: HEADER[pin]
    for (part, pin), cable, end in wires(SIGNALS)
    if part == "Pi" and "type" not in SIGNALS["cables"][cable]
}


@pytest.mark.parametrize("model", REVISIONS)
def test_header_numbers_match_the_board(model):
    board = PiBoardInfo.from_revision(REVISIONS[model]).headers["J8"].pins
    assert {number: board[number].name for number in HEADER} == HEADER


def test_each_header_pin_takes_one_jumper():
    assert sorted(pin for (part, pin), _, _ in wires(SIGNALS) if part == "Pi") == sorted(HEADER)


def test_buttons_keypad_and_buzzer_are_on_the_default_pins():
    pins = Pins()
    keypad = SIGNALS["connectors"]["Keypad"]["pinlabels"]
    expected = {
        ("Buttons", "ROLL"): pins.roll,
        ("Buttons", "GIVE"): pins.give,
        ("Buttons", "PUSH"): pins.push,
        ("Buzzer", "plus"): pins.buzzer,
        **{("Keypad", keypad.index(f"row {n}") + 1): pin for n, pin in enumerate(pins.rows, 1)},
        **{("Keypad", keypad.index(f"column {n}") + 1): pin for n, pin in enumerate(pins.columns, 1)},
    }
    assert {end: JOINED[end] for end in expected} == {end: f"GPIO{pin}" for end, pin in expected.items()}
    assert JOINED["Buttons", "GND"] == JOINED["Buzzer", "minus"] == "GND"


def test_the_screen_is_on_the_default_bus_at_3_3_volts():
    assert Settings().display.bus == 1
    assert [JOINED["Screen", pin] for pin in ("VCC", "SDA", "SCL", "GND")] == ["3V3", "GPIO2", "GPIO3", "GND"]


def test_the_printer_is_on_the_default_port():
    assert Settings().printer.port == "/dev/ttyAMA0"
    assert (JOINED["Printer", "RX"], JOINED["Printer", "GND"]) == ("GPIO14", "GND")


def test_the_printers_5_volts_reach_the_pi_only_through_the_divider():
    [(joint, upper)] = [(start, cable) for start, cable, end in wires(SIGNALS) if end == ("Printer", "TX")]
    assert JOINED[joint] == "GPIO15"
    [(ground, lower)] = [
        (s[1], cable) for s, cable, end in wires(SIGNALS) if end == joint and cable != "Serial"
    ]
    assert HEADER[ground] == "GND"
    top, bottom = (int(re.match(r"(\d+) kΩ", SIGNALS["cables"][name]["type"])[1]) for name in (upper, lower))
    for supply in (4.75, 5.1):
        assert 2.5 < supply * bottom / (top + bottom) <= 3.3


def test_power_is_never_crossed():
    positive = {"centre", "5V", "VH", "plus"}
    ends = [(start[1] in positive, end[1] in positive) for start, _, end in wires(POWER)]
    assert ends == [(True, True), (False, False)] * 4


@pytest.mark.parametrize("name", ["wiring", "power"])
def test_the_pictures_were_redrawn_after_the_last_change(name):
    diagram = load(name)
    drawn = {text.strip() for text in ElementTree.parse(BUILD / f"{name}.svg").getroot().itertext()}

    def label(part, pin):
        connector = diagram["connectors"][part]
        if "pinlabels" not in connector:
            return f"{part}:{pin}"
        place = connector["pins"].index(pin) if "pins" in connector else pin - 1
        return f"{part}:{pin}:{connector['pinlabels'][place]}"

    ends = {end for start, _, stop in wires(diagram) for end in (start, stop) if end[0] != "Joint"}
    assert {label(*end) for end in ends} <= drawn
