"""The cause of the last fault, kept on the card. The system's log may be gone after a restart."""

import faulthandler
import logging
import re
import traceback
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from firmware_py.reporting.errors import UserError
from firmware_py.state_files.pair import FilePair
from hw.errors import DeviceError

FILE_NAME = "last-fault.json"
_DUMP_NAME = "crash.txt"
_MOST_LETTERS = 300


def last_fault(folder: Path) -> str | None:
    return (FilePair(folder / FILE_NAME).load() or {}).get("cause")


@contextmanager
def keeping_faults(folder: Path, today: Callable[[], str | None]) -> Iterator[None]:
    """Keep each error that is logged, and where the program stood if it is killed for a hang or a crash."""
    with ExitStack() as closing:
        fault_log = _FaultLog(folder, today)
        logging.root.addHandler(fault_log)
        closing.callback(logging.root.removeHandler, fault_log)
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            dump = closing.enter_context((folder / _DUMP_NAME).open("a+", errors="replace"))
            dump.seek(0)
            if text := dump.read():
                logging.error("The box hung or crashed%s", _file_and_line(text))
                dump.truncate(0)
            faulthandler.enable(dump, all_threads=False)
            closing.callback(faulthandler.disable)
        try:
            yield
        except (UserError, DeviceError):  # These are said plainly at every start, for as long as they last.
            raise
        except Exception:
            logging.exception("The box stopped")
            raise


class _FaultLog(logging.Handler):
    """Saves each logged error over the one before."""

    def __init__(self, folder: Path, today: Callable[[], str | None]) -> None:
        super().__init__(logging.ERROR)
        self._memory = FilePair(folder / FILE_NAME)
        self._today = today

    def emit(self, record: logging.LogRecord) -> None:
        words = f"{record.getMessage().rstrip('.')}."
        error = record.exc_info[1] if record.exc_info else None
        if error:
            last_frame = "".join(traceback.format_tb(error.__traceback__, limit=-1))
            words += f" {type(error).__name__}{_file_and_line(last_frame)}: {error}"
        if date := self._today():
            words = f"{date}: {words}"
        with suppress(OSError):  # The fault may be that the card is full.
            self._memory.save({"cause": " ".join(words.split())[:_MOST_LETTERS]})


def _file_and_line(traceback_text: str) -> str:
    """Words such as " in box.py, line 7", for the first frame of a traceback. Empty if it has none."""
    found = re.search(r'([^/"]+)", line (\d+)', traceback_text)
    return f" in {found[1]}, line {found[2]}" if found else ""
