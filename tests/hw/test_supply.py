"""The Pi's warning of low voltage."""

import pytest

from hw.supply import Supply


@pytest.fixture
def alarm(tmp_path):
    for name, level in (("cpu_thermal", "1\n"), ("rpi_volt", "0\n")):
        (sensor := tmp_path / "sys/class/hwmon" / name).mkdir(parents=True)
        (sensor / "name").write_text(f"{name}\n")
        (sensor / "in0_lcrit_alarm").write_text(level)
    return sensor / "in0_lcrit_alarm"


@pytest.mark.parametrize(("at", "noticed"), [(10.9, False), (11, True), (14, True), (14.1, False)])
def test_it_is_read_once_a_second_until_just_after_the_printing(tmp_path, alarm, at, noticed):
    supply = Supply(tmp_path)
    assert supply.step(0, printing=False) is None
    assert supply.step(10, printing=True) == 11
    alarm.write_text("1\n")
    supply.step(at, printing=False)
    alarm.write_text("0\n")
    supply.look()
    assert supply.sagged == noticed


@pytest.mark.parametrize(("model", "sensed"), [("Raspberry Pi 4", True), ("Raspberry Pi Zero 2 W", False)])
def test_a_zero_cannot_sense_a_sag(tmp_path, alarm, model, sensed):
    (tmp_path / "proc/device-tree").mkdir(parents=True)
    (tmp_path / "proc/device-tree/model").write_text(model)
    assert Supply(tmp_path).sensed == sensed


def test_with_no_sensor_nothing_is_watched(tmp_path):
    assert not Supply(tmp_path).sensed and Supply(tmp_path).step(0, printing=True) is None
