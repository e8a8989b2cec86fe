"""The stick as the box's one thread sees it: errands to start, and their endings to act on."""

import logging
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, InvalidStateError, wait
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import Any

from firmware_py.reporting.errors import UserError
from firmware_py.reporting.heartbeat import listening
from firmware_py.stick.drive import Drive, StickError, pulled_out

log = logging.getLogger(__name__)

LOOK_SECONDS = 0.25
_NEWS_SECONDS = 60.0
_SILENT_SECONDS = 15.0


@dataclass(eq=False)
class Errand:
    """A piece of work on the stick.

    `work` has a thread of its own, so that no press waits for it. `then` is called on the box's thread with
    the outcome, whose only error is a UserError. What `then` returns is shown on every page for a while.
    """

    work: Callable[[Drive], Any]
    then: Callable[[Future[Any]], str]
    wanted: Callable[[], bool] = lambda: True  # The work is stopped once this is false.
    saving: bool = False
    outcome: Future[Any] = field(default_factory=Future)
    percent: int = 0
    give_up_at: float | None = None  # This is set if the stick goes, and is cleared by any sign of life.

    def end(self, result: Any = None, error: UserError | None = None) -> None:
        """Give the outcome. The first counts, since work that was given up on may yet come back."""
        with suppress(InvalidStateError):
            if error:
                self.outcome.set_exception(error)
            else:
                self.outcome.set_result(result)


class Stick:
    """Runs errands one at a time, in order. A box with no `drive` never has a stick in."""

    def __init__(self, drive: Drive | None) -> None:
        self._drive = drive
        self._errands: list[Errand] = []
        self._free = threading.Event()
        self._free.set()
        self._news = ""
        self._news_until = 0.0

    @property
    def drive(self) -> Drive | None:
        """The drive, or None unless a stick is in."""
        return self._drive if self._drive and self._drive.present else None

    @property
    def errand(self) -> Errand | None:
        """The errand in hand, if there is one."""
        return self._errands[0] if self._errands else None

    @property
    def words(self) -> str:
        """A few words of progress or news. Every page shows them, since play goes on during a save."""
        if errand := self.errand:
            return f"{'Saving to' if errand.saving else 'Reading the'} stick: {errand.percent}%"
        return self._news

    def start(self, errand: Errand) -> None:
        earlier = [each.outcome for each in self._errands]
        self._errands.append(errand)
        # A pool's threads are waited for at exit, and a stick can hang.
        threading.Thread(target=self._run, args=(errand, earlier), name="stick", daemon=True).start()

    def _run(self, errand: Errand, earlier: list[Future[Any]]) -> None:
        def hear(share: float | None) -> None:
            errand.give_up_at = None
            if share is not None:
                errand.percent = int(share * 100)
            self._free.wait()
            if errand not in self._errands or not errand.wanted():
                raise UserError("It was stopped")

        wait(earlier)
        try:
            drive = self.drive
            if drive is None:
                raise StickError("No stick", "Put in a USB stick, FAT32 or exFAT, and try again.")
            with listening(hear), drive.explained():
                errand.end(errand.work(drive))
        except UserError as error:
            errand.end(error=error)
        except Exception as error:
            log.error("A fault stopped the work on the stick", exc_info=error)
            errand.end(error=UserError("A fault in the box stopped it"))

    @contextmanager
    def standing_by(self) -> Iterator[None]:
        """Pause the errand meanwhile, so that a press has the processor to itself."""
        self._free.clear()
        try:
            yield
        finally:
            self._free.set()

    def due(self, now: float) -> float | None:
        """When `step` should next be called, if ever."""
        if self._errands:
            return now + LOOK_SECONDS
        return self._news_until if self._news else None

    def step(self, now: float) -> bool:
        """Act on an errand that has ended, or drop old news. Returns whether the screen may have changed."""
        was = self.words
        if self.errand:
            self._give_up_if_stranded(self.errand, now)
        if self._errands and self._errands[0].outcome.done():
            errand = self._errands.pop(0)
            self._news = errand.then(errand.outcome)
            self._news_until = now + _NEWS_SECONDS
        elif now >= self._news_until:
            self._news = ""
        return self.words != was or bool(self._errands)

    def _give_up_if_stranded(self, errand: Errand, now: float) -> None:
        """End an errand that has been silent since its stick was pulled.

        A thread that looks in the stick's folder just as systemd takes it away is left waiting for ever.
        """
        if (deadline := errand.give_up_at) is None:
            errand.give_up_at = None if self.drive else now + _SILENT_SECONDS
        elif now >= deadline:
            errand.end(error=pulled_out())

    def close(self) -> None:
        """Stop the errands. The wait is limited, since a hung stick must not keep the box running."""
        stopped, self._errands = self._errands, []
        wait([each.outcome for each in stopped], timeout=5)
