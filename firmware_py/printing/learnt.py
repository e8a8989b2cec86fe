"""Which paper query the printer has been known to answer. It belongs to the box, not to a campaign."""

import os
from contextlib import suppress
from pathlib import Path

from firmware_py.printing.marks import sync_folder
from hw.printer_profiles import Profile, Sensor

FILE_NAME = "printer.learnt"


def recall(folder: Path, profile: Profile) -> Sensor | None:
    """If the file is lost, the next slip finds the same thing out again."""
    try:
        name = (folder / FILE_NAME).read_bytes()
    except OSError:
        return None
    return next((sensor for sensor in profile.sensors if sensor.name.encode() == name), None)


def remember(folder: Path, sensor: Sensor | None) -> None:
    with suppress(OSError), (folder / FILE_NAME).open("wb", buffering=0) as file:
        file.write(sensor.name.encode() if sensor else b"")
        os.fsync(file.fileno())
        sync_folder(folder)
