from math import inf

from hw.buzzer import Buzzer
from hw.gpio import Pins
from hw.virtual.panel import VirtualPanel


def build(pin=12):
    wires, wakes = VirtualPanel(Pins(buzzer=pin)), []
    return wires, Buzzer(pin and wires.factory.pin(pin), wake=lambda: wakes.append(True)), wakes


def buzzing(wires):
    return bool(wires.factory.pin(12).driven)


def listen(wires, buzzer, now=0.0):
    """The buzzer's state at each step, by milliseconds."""
    heard = {}
    while now < inf:
        due = buzzer.step(now)
        heard[round(now * 1000)] = buzzing(wires)
        now = due
    return heard


def test_a_click_is_one_short_beep_made_by_the_step():
    wires, buzzer, _ = build()
    buzzer.click()
    assert not buzzing(wires)
    assert listen(wires, buzzer) == {0: True, 12: False}
    assert wires.beeps == 1


def test_a_refusal_is_two_longer_beeps_and_takes_over_from_the_click():
    wires, buzzer, wakes = build()
    buzzer.click()
    buzzer.step(0)
    buzzer.refuse()
    assert listen(wires, buzzer, 0.002) == {2: True, 72: False, 122: True, 192: False}
    assert wakes


def test_an_early_step_does_not_shorten_a_sound():
    wires, buzzer, _ = build()
    buzzer.click()
    assert buzzer.step(0) == buzzer.step(0.001)
    assert buzzing(wires)


def test_with_no_pin_it_is_silent():
    wires, buzzer, _ = build(None)
    buzzer.click()
    buzzer.refuse()
    assert listen(wires, buzzer) == {0: False}
