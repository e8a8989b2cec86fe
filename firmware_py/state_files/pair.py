"""State that is replaced whole, and kept twice."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any

from hw.storage import checksum, sync


class FilePair:
    """A JSON object, kept with a checksum in two files, so that no one bad file loses it."""

    def __init__(self, path: Path) -> None:
        self._paths = (path, path.with_name(f"{path.name}.copy"))

    def load(self) -> dict[str, Any] | None:
        """The value in the first file that is whole, or None if neither is."""
        for path in self._paths:
            with suppress(OSError):
                check, _, body = path.read_bytes().partition(b" ")
                if check == checksum(body):
                    return dict(json.loads(body))
        return None

    def save(self, value: dict[str, Any]) -> None:
        """Write the value to each file that does not hold it, which also mends a bad one. Raises OSError."""
        body = json.dumps(value, sort_keys=True).encode()
        content = checksum(body) + b" " + body
        for path in self._paths:
            with suppress(OSError):
                if path.read_bytes() == content:
                    continue
            path.parent.mkdir(parents=True, exist_ok=True)
            new = path.with_name(f"{path.name}.new")
            new.write_bytes(content)
            sync(new)
            new.replace(path)
            sync(path.parent)
