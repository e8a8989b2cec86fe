"""Where things are on a stick, and what they are called."""

import hashlib
import re
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from anyascii import anyascii

HOME = "rollbox"
RECORD, DOCUMENT, TABLE, CHECKER = "record.jsonl", "campaign.html", "table.toml", "check.html"

_LONGEST_NAME = 40
_RESERVED_BY_WINDOWS = re.compile(r"con|prn|aux|nul|com[0-9]|lpt[0-9]", re.IGNORECASE)
_STAMP = "# Edit this and load it with # 0 0 5. The box knows an edited file by this number: "


def folders_for(root: Path, title: str) -> Iterator[Path]:
    """The folders that a campaign may have, best first. No name can lead outside the box's own folder."""
    name = " ".join(re.findall(r"[A-Za-z0-9-]+", anyascii(title).replace("'", "")))[:_LONGEST_NAME].strip()
    if not name or _RESERVED_BY_WINDOWS.fullmatch(name):
        name = f"Campaign {name}".strip()
    yield root / HOME / name
    for number in count(2):
        yield root / HOME / f"{name} ({number})"


def stamped(table: str) -> str:
    """A table file whose first line shows whether the rest has been edited."""
    return f"{_STAMP}{_digest(table.splitlines())}\n{table}"


def is_edited(table: str) -> bool:
    first, *rest = table.splitlines() or [""]
    return first != _STAMP + _digest(rest)


def _digest(lines: list[str]) -> str:
    return hashlib.sha256("\n".join(lines).rstrip().encode()).hexdigest()[:8]
