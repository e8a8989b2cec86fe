"""The stick as the box's one thread sees it: errands to start, and their endings to act on."""

import threading
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from firmware_py.stick.drive import Drive
from firmware_py.stick.job import Job, Report

LOOK_SECONDS = 0.25
_NEWS_SECONDS = 60.0


@dataclass
class Errand:
    """`then` is called on the box's thread. What it returns is shown on every page for a while."""

    work: Callable[[Report], Any]
    then: Callable[[Job[Any]], str]
    wanted: Callable[[], bool] = lambda: True  # The work is stopped once this is false.
    saving: bool = False
    job: Job[Any] | None = None

    @property
    def percent(self) -> int:
        return int(self.job.share * 100) if self.job else 0


class Stick:
    """Errands are run one at a time, in order. A box with no `drive` never has a stick in."""

    def __init__(self, drive: Drive | None) -> None:
        self._drive = drive
        self._errands: deque[Errand] = deque()
        self._free = threading.Event()
        self._free.set()
        self._news, self._news_until = "", 0.0

    @property
    def drive(self) -> Drive | None:
        """None unless a stick is in."""
        return self._drive if self._drive and self._drive.present else None

    @property
    def errand(self) -> Errand | None:
        """The one in hand."""
        return self._errands[0] if self._errands else None

    @property
    def words(self) -> str:
        """These few show on every page, since play goes on during a save."""
        return (
            f"Saving to stick: {self.errand.percent}%" if self.errand and self.errand.saving else self._news
        )

    def start(self, errand: Errand) -> None:
        self._errands.append(errand)
        self._news = ""
        self._start_next()

    def _start_next(self) -> None:
        if self.errand and self.errand.job is None:
            self.errand.job = Job(self.errand.work, self._free)

    @contextmanager
    def standing_by(self) -> Iterator[None]:
        """The work pauses meanwhile, so that a press has the processor to itself."""
        self._free.clear()
        try:
            yield
        finally:
            self._free.set()

    def due(self, now: float) -> float | None:
        return now + LOOK_SECONDS if self._errands else self._news_until if self._news else None

    def step(self, now: float) -> bool:
        """Returns whether the screen may have changed."""
        if (errand := self.errand) is None or errand.job is None:
            if stale := bool(self._news) and now >= self._news_until:
                self._news = ""
            return stale
        if not errand.wanted():
            errand.job.stop()
        if errand.job.ended():
            self._errands.popleft()
            try:
                self._news, self._news_until = errand.then(errand.job), now + _NEWS_SECONDS
            finally:
                self._start_next()
        return True

    def close(self) -> None:
        """A stick that has hung must not keep the box from stopping, so this does not wait for ever."""
        if self.errand and (job := self.errand.job):
            job.stop()
            job.ended(within=5)
        self._errands.clear()
