"""The cause of the last fault, kept on the card. The system's log may be gone after a restart."""

import faulthandler
import logging
import re
import traceback
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from firmware_py.errors import UserError
from firmware_py.memory import Memory
from hw.errors import DeviceError

FILE_NAME = "last-fault.json"
_DUMP_NAME = "crash.txt"
_MOST_LETTERS = 300


def last_fault(folder: Path) -> str | None:
    return (Memory(folder / FILE_NAME).load() or {}).get("cause")


@contextmanager
def keeping_faults(folder: Path, today: Callable[[], str | None]) -> Iterator[None]:
    """Keep each error that is logged, and where the program stood if it is killed for a hang or a crash."""
    fault_log = _FaultLog(folder, today)
    with ExitStack() as closing:
        logging.getLogger().addHandler(fault_log)
        closing.callback(logging.getLogger().removeHandler, fault_log)
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            dump = closing.enter_context((folder / _DUMP_NAME).open("a+", errors="replace"))
            dump.seek(0)
            if text := dump.read():
                fault_log.keep(f"The box hung or crashed{_place_in(text)}.")
                dump.truncate(0)
            faulthandler.enable(dump, all_threads=False)
            closing.callback(faulthandler.disable)
        try:
            yield
        except (UserError, DeviceError):  # These are said plainly at every start, for as long as they last.
            raise
        except Exception as error:
            fault_log.keep("The box stopped.", error)
            raise


class _FaultLog(logging.Handler):
    def __init__(self, folder: Path, today: Callable[[], str | None]) -> None:
        super().__init__(logging.ERROR)
        self._memory, self._today = Memory(folder / FILE_NAME), today

    def emit(self, record: logging.LogRecord) -> None:
        self.keep(f"{record.getMessage().rstrip('.')}.", record.exc_info[1] if record.exc_info else None)

    def keep(self, words: str, error: BaseException | None = None) -> None:
        if error:
            frames = traceback.extract_tb(error.__traceback__)
            place = "".join(f" in {Path(last.filename).name}, line {last.lineno}" for last in frames[-1:])
            words += f" {type(error).__name__}{place}: {error}"
        if date := self._today():
            words = f"{date}: {words}"
        with suppress(OSError):  # The fault may be that the card is full.
            self._memory.save({"cause": " ".join(words.split())[:_MOST_LETTERS]})


def _place_in(dump: str) -> str:
    place = re.search(r'([^/"]+)", line (\d+)', dump)
    return f" in {place[1]}, line {place[2]}" if place else ""
