"""Which paper query the printer has been known to answer. It belongs to the box, not to a campaign."""

from contextlib import suppress
from pathlib import Path

from firmware_py.config.memory import Memory
from hw.printer_profiles import Profile, Sensor

FILE_NAME = "printer.json"


def recall(folder: Path, profile: Profile) -> Sensor | None:
    name = (Memory(folder / FILE_NAME).load() or {}).get("answers")
    return next((sensor for sensor in profile.sensors if sensor.name == name), None)


def remember(folder: Path, sensor: Sensor | None) -> None:
    with suppress(OSError):  # The next start will find the same thing out again.
        Memory(folder / FILE_NAME).save({"answers": sensor and sensor.name})
