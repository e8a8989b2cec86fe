"""When the screen dims, goes dark and says to wait."""

from types import SimpleNamespace

import pytest

from firmware_py.app.backlight import Backlight
from firmware_py.app.please_wait import PleaseWait
from firmware_py.reporting.heartbeat import heartbeat
from hw.oled import Light


def backlight(may_go_dark):
    lights = []
    return Backlight(
        SimpleNamespace(light=lambda light, now: lights.append(light)), 10, lambda: may_go_dark
    ), lights


@pytest.mark.parametrize("may_go_dark", [True, False])
def test_it_dims_at_two_minutes_and_may_go_dark_at_fifteen(may_go_dark):
    light, lights = backlight(may_go_dark)
    assert (light.step(129.9), lights) == (130, [])
    assert (light.step(130), light.step(909.9), lights) == (910, 910, [Light.DIM])
    assert light.step(910) is None and light.step(5000) is None
    assert lights == ([Light.DIM, Light.OFF] if may_go_dark else [Light.DIM])
    assert light.wake(6000) is may_go_dark and lights[-1] is Light.FULL
    assert not light.wake(7000)
    assert (light.step(7000), light.step(7120)) == (7120, 7900)


def test_long_work_says_to_wait_once_and_feeds_the_watchdog_every_two_seconds():
    times, fed, shown = [10], [], []
    oled = SimpleNamespace(show=lambda bands, now: shown.append(now))
    wait = PleaseWait(oled, lambda: times[-1], lambda: fed.append(times[-1]))
    with wait.if_slow():
        for now in (11.9, 12, 13.9, 14):
            times.append(now)
            heartbeat()
    assert (fed, shown, wait.shown) == ([12, 14], [12], True)
    with wait.if_slow():
        assert not wait.shown


def test_a_long_rest_puts_a_result_away_and_the_next_key_only_lights_the_screen(sit):
    box = sit(9).press("1 7 0 1 0 ROLL")
    box.rig.advance(901)
    assert box.page.home and box.press("#").page.home
    assert not box.press("#").page.home


def test_a_question_never_goes_dark(sit):
    box = sit(1).press("1 7 0 1 0 ROLL")
    box.rig.advance(901)
    assert box.press("PUSH").facts("choice")
