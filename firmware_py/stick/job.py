"""Work on the stick, which has a thread of its own so that no press waits for it."""

import logging
import threading
from collections.abc import Callable
from typing import Generic, TypeVar

from firmware_py.errors import UserError

log = logging.getLogger(__name__)

T = TypeVar("T")

Report = Callable[[float], None]  # Work calls this often, with the share of it that is done.


class _Stopped(Exception):
    pass


class Job(Generic[T]):
    """The work pauses while `free` is clear, since Python would otherwise share the processor with it."""

    def __init__(self, work: Callable[[Report], T], free: threading.Event) -> None:
        self.share = 0.0
        self._work, self._free = work, free
        self._stopping = False
        self._result: T
        self._error: UserError | None = None
        self._thread = threading.Thread(target=self._run, name="stick", daemon=True)
        self._thread.start()

    def ended(self, within: float | None = 0) -> bool:
        self._thread.join(within)
        return not self._thread.is_alive()

    def result(self) -> T:
        """What the work returned, once it has ended. Raises whatever stopped it."""
        if self._error:
            raise self._error
        return self._result

    def stop(self) -> None:
        self._stopping = True

    def _report(self, share: float) -> None:
        self.share = share
        if not self._free.is_set():
            self._free.wait()
        if self._stopping:
            raise _Stopped

    def _run(self) -> None:
        try:
            self._result = self._work(self._report)
        except UserError as error:
            self._error = error
        except _Stopped:
            self._error = UserError("It was stopped")
        except Exception as error:
            log.error("A fault stopped the work on the stick", exc_info=error)
            self._error = UserError("A fault in the box stopped it")


def part_of(report: Report, start: float, end: float) -> Report:
    """For one stage of some work."""
    return lambda share: report(start + (end - start) * share)
