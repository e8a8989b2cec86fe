"""Counting starts that end early, so that a fault at each one cannot use up the roll."""

from pathlib import Path

from firmware_py.memory import InPlace


class Starts:
    """A start is counted in advance, since the fault may be a supply that fails whenever the printer runs."""

    def __init__(self, folder: Path) -> None:
        self._file = InPlace(folder / "starts")
        self.ended_early: int = (self._file.load() or {}).get("count", 0)  # in a row, before this one

    def count(self) -> None:
        self._file.save({"count": self.ended_early + 1})

    def forget(self) -> None:
        self._file.save({"count": 0})
