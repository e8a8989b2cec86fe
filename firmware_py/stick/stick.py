"""The stick as the box's one thread sees it: errands to start, and their endings to act on."""

import logging
import threading
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from firmware_py.errors import UserError
from firmware_py.long_work import listening
from firmware_py.stick.drive import Drive

log = logging.getLogger(__name__)

LOOK_SECONDS = 0.25
_NEWS_SECONDS = 60.0


@dataclass
class Errand:
    """`work` has a thread of its own, so that no press waits for it, and `then` is called on the box's.

    What `then` returns is shown on every page for a while. The outcome's only error is a UserError.
    """

    work: Callable[[], Any]
    then: Callable[[Future[Any]], str]
    wanted: Callable[[], bool] = lambda: True  # The work is stopped once this is false.
    saving: bool = False
    outcome: Future[Any] = field(default_factory=Future)
    percent: int = 0
    stopping: bool = False


class _Stopped(BaseException):
    """It passes through whatever the work does about its own errors."""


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
        if len(self._errands) == 1:
            self._start_next()

    def _start_next(self) -> None:
        if self.errand:  # A pool's threads are waited for at exit, and a stick can hang.
            threading.Thread(target=self._run, args=(self.errand,), name="stick", daemon=True).start()

    def _run(self, errand: Errand) -> None:
        def hear(share: float | None) -> None:
            if share is not None:
                errand.percent = int(share * 100)
            if not self._free.is_set():
                self._free.wait()
            if errand.stopping:
                raise _Stopped

        try:
            with listening(hear):
                errand.outcome.set_result(errand.work())
        except UserError as error:
            errand.outcome.set_exception(error)
        except _Stopped:
            errand.outcome.set_exception(UserError("It was stopped"))
        except Exception as error:
            log.error("A fault stopped the work on the stick", exc_info=error)
            errand.outcome.set_exception(UserError("A fault in the box stopped it"))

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
        if (errand := self.errand) is None:
            if stale := bool(self._news) and now >= self._news_until:
                self._news = ""
            return stale
        if not errand.wanted():
            errand.stopping = True
        if errand.outcome.done():
            self._errands.popleft()
            self._start_next()
            self._news, self._news_until = errand.then(errand.outcome), now + _NEWS_SECONDS
        return True

    def close(self) -> None:
        """A stick that has hung must not keep the box from stopping, so this does not wait for ever."""
        if self.errand:
            self.errand.stopping = True
            wait([self.errand.outcome], timeout=5)
        self._errands.clear()
