"""The gallery's key scripts. Each module's `SCREENS` maps a caption to the shot that leads there."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

EXAMPLE_TABLE = (Path(__file__).parents[2] / "docs/examples/table.toml").read_text(encoding="utf-8")


class Shot(NamedTuple):
    """`table` is the table file's text. The sheet's game is added to it, unless it names one."""

    keys: str
    dice: Sequence[int] = ()
    table: str = ""
    alert: str = ""
    edited: str = ""  # If given, the box is started again with this table file before the keys.
    played: str = ""  # These keys come before that.
    stick: bool = False  # Whether an empty stick is in.
