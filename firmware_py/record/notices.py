"""What has yet to be printed about a mend or a load."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from firmware_py.record.files import FILE_NAME, notices_of
from firmware_py.record.gaps import LOST as LOST


class Notice(NamedTuple):
    title: str
    text: str


def write_notices(folder: Path, notices: Iterable[Notice]) -> None:
    notices_of(folder / FILE_NAME).save({str(n): notice for n, notice in enumerate(notices)})
