import pytest

from firmware_py.config.settings import DisplaySettings, PrinterSettings, Settings, SettingsStore
from firmware_py.reporting.errors import UserError
from hw.gpio import Pins
from hw.printer_profiles import PROFILES

CLEAN = """\
[pins]
roll = 4
give = 17
push = 27
rows = [19, 13, 6, 5]
columns = [21, 20, 16]
buzzer = "none"
chip = 4

[display]
controller = "sh1106"
bus = 3
address = 0x3D

[printer]
port = "/dev/ttyUSB0"
baud = 9600
profile = "safe"
line_seconds = 0.25
"""

UNTIDY = """\ufeff\
[Printer]
PORT = " /dev/ttyUSB0 "
Baud = "9600"
Profile = "SAFE"
Line_Seconds = "0.25"
[PINS]
Roll = "4"
Give = " 17"
Push = 27.0
Rows = ["19", "13", 6, "05"]
Columns = [21, 20, 16]
Buzzer = "None"
Chip = "4"
[Display]
Controller = "SH1106"
Bus = "3"
Address = "0X3d"
""".replace("\n", "\r\n")


@pytest.fixture
def load(tmp_path):
    def load(text):
        path = tmp_path / "settings.toml"
        path.write_bytes(text.encode())
        store = SettingsStore(path)
        if store.complaints:
            raise UserError(store.complaints[0][1])
        return store.settings

    return load


def test_an_empty_file_gives_the_pin_plan(load):
    assert load("") == Settings()
    assert Settings() == Settings(
        Pins(17, 27, 22, (5, 6, 13, 19), (16, 20, 21), 12, None),
        DisplaySettings("ssd1309", 1, 0x3C),
        PrinterSettings("/dev/ttyAMA0", 19200, "auto", None),
    )


@pytest.mark.parametrize("text", [CLEAN, UNTIDY], ids=["clean", "untidy"])
def test_every_setting_is_read(load, text):
    assert load(text) == Settings(
        Pins(4, 17, 27, (19, 13, 6, 5), (21, 20, 16), None, 4),
        DisplaySettings("sh1106", 3, 0x3D),
        PrinterSettings("/dev/ttyUSB0", 9600, "safe", 0.25),
    )


@pytest.mark.parametrize("profile", PROFILES)
def test_every_profile_can_be_chosen(load, profile):
    assert load(f'printer.profile = "{profile.upper()}"').printer == PrinterSettings(profile=profile)


def test_the_buzzers_pin_is_free_when_there_is_no_buzzer(load):
    assert load('[pins]\nroll = 12\nbuzzer = "none"').pins == Pins(roll=12, buzzer=None)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[pin]", 'Did you mean "pins"?'),
        ("baud = 9600", 'outside any table: unknown key "baud"'),
        ("pins = 3", "[pins]: expected keys"),
        ("printer.buad = 9600", '[printer]: unknown key "buad". Did you mean "baud"?'),
        ("[pins]\nroll = 4\nROLL = 7", '"roll" is given twice'),
        ("pins.roll = 5", "GPIO 5 is used twice, for roll and for rows (by default)"),
        ("pins.columns = [16, 16, 21]", "GPIO 16 is used twice, for columns and for columns"),
        ("pins.give = 3", "[pins] give: GPIO 3 is reserved for the display (I2C)"),
        ("pins.rows = [5, 6, 13, 14]", "[pins] rows: GPIO 14 is reserved for the printer (UART)"),
        ("pins.push = 36", '[pins] push: "36" is not a whole number from 0 to 27. Give the GPIO (BCM)'),
        ("pins.push = true", '[pins] push: "True" is not a whole number'),
        ("pins.rows = [5, 6, 13]", "[pins] rows: expected 4 pins"),
        ('pins.columns = "789"', "[pins] columns: expected 3 pins"),
        ("pins.buzzer = false", 'For no buzzer, write "none"'),
        ("pins.chip = -1", "[pins] chip"),
        ('display.controller = "sh1160"', 'controller: unknown name "sh1160". Did you mean "sh1106"?'),
        ("display.address = 0x78", "0x3C (often marked 0x78)"),
        ('printer.profile = "zzz"', '[printer] profile: unknown name "zzz". Use one of: '),
        ("printer.baud = 1920", '[printer] baud: "1920" is not a baud rate'),
        ("printer.baud = 19.200", "[printer] baud"),
        ("printer.baud = 0", "[printer] baud"),
        ('printer.port = "ttyAMA0"', '[printer] port: "ttyAMA0" is not the path of a device'),
        ('printer.port = "/dev/\\u0000"', "[printer] port"),
        ("printer.line_seconds = nan", "[printer] line_seconds"),
        ("printer.line_seconds = -1", "[printer] line_seconds"),
        ("printer.line_seconds = true", "[printer] line_seconds"),
        ("printer.line_seconds = 733", "from 0 to 5 seconds"),
        ("[pins", "not valid TOML"),
    ],
)
def test_a_mistake_names_the_key_and_the_cause(load, text, message):
    with pytest.raises(UserError) as caught:
        load(text)
    assert message in str(caught.value)


def test_a_missing_file(tmp_path):
    assert "cannot read it" in SettingsStore(tmp_path / "absent.toml").complaints[0][1]


def start(folder, text):
    (folder / "hardware.toml").write_bytes(text)
    (store := SettingsStore(folder / "hardware.toml", folder)).keep({})
    return store


GOOD = b"[display]\naddress = 0x3D\n[printer]\nbaud = 9600\n"


@pytest.mark.parametrize(
    "mistake", [b"profile = 7", b"buad = 1", b"[pritner]\nbaud = 1", b"[pins]\nroll = 5\ngive = 5"]
)
def test_one_bad_key_keeps_the_others(tmp_path, mistake):
    store = start(tmp_path, GOOD + mistake)
    assert store.settings == Settings(
        display=DisplaySettings(address=0x3D), printer=PrinterSettings(baud=9600)
    )
    assert len(store.complaints) == 1


@pytest.mark.parametrize("broken", [b"[display", b"\xff\xfe", GOOD.replace(b"9600", b"960")])
def test_the_last_good_settings_stand_in_for_what_cannot_be_read(tmp_path, broken):
    good = start(tmp_path, GOOD).settings
    (tmp_path / "settings.json").write_bytes(b"damaged")
    assert [start(tmp_path, broken).settings for _ in range(2)] == [good, good]
    assert start(tmp_path, b"").settings == Settings()


def test_the_file_overrides_what_the_self_test_found(tmp_path):
    start(tmp_path, b"").keep({"printer.baud": 4800, "display.controller": "sh1106"})
    settings = start(tmp_path, GOOD).settings
    assert (settings.printer.baud, settings.display.controller) == (9600, "sh1106")
