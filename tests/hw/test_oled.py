import atexit
import errno
import random
from types import SimpleNamespace

import pytest
import smbus2
from luma.oled import device
from PIL import Image

from firmware_py.config.settings import DisplaySettings, Settings
from firmware_py.pi.main_loop import open_oled
from hw.oled import BLANK, CONTROLLERS, FULL_CONTRAST, SET_UPS, Light, Oled
from hw.virtual.oled import VirtualOled

PICTURE = random.Random(1).randbytes(1024)
OTHER = random.Random(2).randbytes(1024)


class CountedOled(VirtualOled):
    open_handles = 0

    def connect(self):
        self.open_handles += 1
        return super().connect()

    def close(self):
        self.open_handles -= 1


@pytest.fixture(params=CONTROLLERS)
def controller(request):
    return request.param


@pytest.fixture
def glass(controller):
    return CountedOled(controller)


@pytest.fixture
def oled(glass, controller):
    oled = Oled(glass.connect, controller)
    oled.show(PICTURE, 0)
    return oled


def changed(frame, *areas):
    """The frame with each (left, right, top band, bottom band) inverted."""
    result = bytearray(frame)
    for left, right, top, bottom in areas:
        for band in range(top, bottom):
            for x in range(left, right):
                result[band * 128 + x] ^= 0xFF
    return bytes(result)


def cost(glass, action, *arguments):
    before = glass.wire_bytes
    action(*arguments)
    return glass.wire_bytes - before


def test_the_glass_shows_what_luma_itself_draws(glass, controller):
    image = Image.frombytes("1", (128, 64), PICTURE)
    luma = getattr(device, controller)(glass.connect())
    assert cost(glass, luma.display, image) == (1080 if controller == "sh1106" else 1034)
    assert glass.image().tobytes() == image.tobytes()
    assert (glass.image().mode, glass.image().size) == ("1", (128, 64))


def test_the_lowest_bit_is_the_top_pixel_of_a_band(glass, oled):
    oled.show(bytes(2 * 128 + 5) + b"\x01" + bytes(1024 - 2 * 128 - 6), 0)
    assert glass.image().getbbox() == (5, 16, 6, 17)


def test_any_sequence_of_frames_reaches_the_glass_for_no_more_than_a_full_frame(glass, oled, controller):
    chance, frame = random.Random(controller), PICTURE
    for now in range(400):
        areas = []
        for _ in range(chance.choice([1, 2, 5, 20, 80])):
            left, top = chance.randrange(128), chance.randrange(8)
            right = min(128, left + chance.choice([1, 1, 6, 20, 128]))
            areas.append((left, right, top, min(8, top + chance.choice([1, 1, 2, 8]))))
        frame = changed(frame, *areas)
        assert cost(glass, oled.show, frame, now) <= (1080 if controller == "sh1106" else 1034)
        assert glass.frame == frame


def test_only_the_changes_are_sent(glass, oled, controller):
    digit = changed(PICTURE, (10, 20, 2, 5), (40, 50, 2, 5), (100, 124, 0, 2), (0, 60, 7, 8))
    overhead = 9 * 7 if controller == "sh1106" else 3 * 10 + 7  # Two windows have the same bands.
    assert cost(glass, oled.show, digit, 0) == 30 + 30 + 48 + 60 + overhead
    assert cost(glass, oled.show, digit, 0) == 0


def test_changes_that_lie_close_share_a_window(glass, oled, controller):
    dots = changed(PICTURE, (10, 11, 3, 4), (14, 15, 3, 4))
    assert cost(glass, oled.show, dots, 0) == 5 + (7 if controller == "sh1106" else 10)


def test_light_dims_goes_out_and_returns_with_the_latest_picture(glass, oled):
    full = glass.contrast
    oled.light(Light.DIM, 1)
    assert glass.frame == PICTURE and 0 < glass.contrast < full / 4
    oled.light(Light.OFF, 2)
    oled.show(OTHER, 3)
    assert (glass.frame, oled.step(3)) == (BLANK, None)
    oled.light(Light.FULL, 4)
    assert (glass.frame, glass.contrast) == (OTHER, full)
    assert cost(glass, oled.light, Light.FULL, 5) == 0


@pytest.mark.parametrize("switch", ["fail_commands", "fail_pixels"])
@pytest.mark.parametrize("loses_power", [False, True])
def test_a_bus_that_fails_and_recovers_gets_its_picture_and_light_back(
    glass, oled, switch, loses_power, monkeypatch
):
    hooks = []
    monkeypatch.setattr(atexit, "register", hooks.append)
    setattr(glass, switch, True)
    oled.show(changed(PICTURE, (0, 9, 0, 1)), 1)
    assert "does not answer" in oled.fault
    assert cost(glass, oled.show, OTHER, 1) == cost(glass, oled.light, Light.DIM, 1) == 0
    now = oled.step(1)
    for _ in range(20):
        now, before = oled.step(now), now
        assert oled.fault and 1 <= now - before <= 2
    if loses_power:
        glass.lose_power()
    setattr(glass, switch, False)
    assert oled.step(now) is None
    assert (oled.fault, glass.frame, glass.open_handles, hooks) == (None, OTHER, 1, [])
    assert glass.contrast < 32


def test_a_display_that_is_absent_at_the_start_is_picked_up_later(glass, controller):
    glass.fail_commands = True
    oled = Oled(glass.connect, controller)
    assert oled.fault
    oled.show(PICTURE, 100)
    due = oled.step(100)
    glass.fail_commands = False
    assert (oled.step(due), oled.fault, glass.frame) == (None, None, PICTURE)


def test_a_failure_while_going_dark_is_mended_in_the_dark(glass, oled):
    glass.fail_commands = True
    oled.light(Light.OFF, 1)
    glass.fail_commands = False
    assert glass.frame == PICTURE
    assert (oled.step(oled.step(1)), oled.fault, glass.frame) == (None, None, BLANK)


def test_a_panel_that_lost_power_unseen_heals_once_the_presses_end(glass, oled):
    glass.lose_power()
    for now in range(1, 6):
        oled.show(changed(OTHER, (now, 9, 0, 1)), now)
        assert cost(glass, oled.step, now + 0.9) == 0
    oled.show(OTHER, 6)
    assert (glass.frame, oled.fault, oled.step(6)) == (BLANK, None, 8)
    assert (oled.step(8), glass.frame) == (None, OTHER)
    oled.show(OTHER, 9)
    assert oled.step(9) is None


def test_a_panel_that_lost_power_in_the_dark_lights_up_whole(glass, oled):
    oled.light(Light.OFF, 1)
    glass.lose_power()
    oled.light(Light.FULL, 2)
    assert glass.frame == PICTURE


def test_the_refresh_never_disturbs_a_healthy_panel(glass, oled, monkeypatch):
    seen, transfer = set(), glass._transfer

    def byte_by_byte(control, payload):
        for byte in payload:
            transfer(control, bytes([byte]))
            seen.add((glass.frame, glass.contrast))

    oled.light(Light.DIM, 0)
    expected = {(PICTURE, glass.contrast)}
    monkeypatch.setattr(glass, "_transfer", byte_by_byte)
    oled.step(10)
    assert seen == expected


@pytest.mark.parametrize(("fitted", "driven_as"), [("sh1106", "ssd1306"), ("ssd1309", "sh1106")])
def test_the_wrong_controller_gives_a_wrong_picture_and_no_fault(fitted, driven_as):
    glass = VirtualOled(fitted)
    oled = Oled(glass.connect, driven_as)
    oled.show(PICTURE, 0)
    assert oled.fault is None
    assert glass.frame not in (PICTURE, BLANK)


@pytest.mark.parametrize("broken", [False, True])
def test_closing_blanks_it_and_closes_the_bus(glass, oled, broken):
    glass.fail_commands = broken
    oled.close()
    oled.show(OTHER, 1)
    assert (glass.open_handles, oled.step(10)) == (0, None)
    assert glass.frame == (PICTURE if broken else BLANK)


def test_the_real_bus_is_opened_by_its_number_and_written_at_its_address(glass, controller, monkeypatch):
    addresses, send = set(), glass.i2c_rdwr
    monkeypatch.setattr(smbus2, "SMBus", {3: glass}.get)
    monkeypatch.setattr(glass, "i2c_rdwr", lambda message: (addresses.add(message.addr), send(message)))
    open_oled(Settings(display=DisplaySettings(controller, 3, 0x3D))).show(PICTURE, 0)
    assert (glass.frame, addresses) == (PICTURE, {0x3D})


@pytest.mark.parametrize(
    ("code", "remedy"), [(errno.ENOENT, "raspi-config"), (errno.EACCES, "i2c group"), (errno.EBUSY, "bus")]
)
def test_a_bus_that_does_not_open_names_its_remedy(monkeypatch, code, remedy):
    def refuse(port):
        raise OSError(code, "refused", f"/dev/i2c-{port}")

    monkeypatch.setattr(smbus2, "SMBus", refuse)
    fault = open_oled(Settings()).fault
    assert "/dev/i2c-1" in fault and remedy in fault


@pytest.mark.parametrize("turn", [0xA0, 0xC0])
def test_the_virtual_controller_spoils_a_picture_that_is_the_wrong_way_round(glass, oled, turn):
    glass.connect().command(turn)
    assert glass.frame not in (PICTURE, BLANK)


@pytest.mark.parametrize("name", SET_UPS)
def test_the_set_up_commands_are_lumas(name):
    sent = []
    link = SimpleNamespace(command=lambda *codes: sent.append(bytes(codes)), data=len, cleanup=list)
    getattr(device, name)(link)
    commands, contrast = SET_UPS[name], FULL_CONTRAST[name]
    assert sent[:2] == [b"\xae" + commands, bytes([0x81, contrast])]
