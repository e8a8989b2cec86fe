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
        """None if nothing whole is kept."""
        for path in self._paths:
            with suppress(OSError):
                check, _, body = path.read_bytes().partition(b" ")
                if check == checksum(body):
                    return dict(json.loads(body))
        return None

    def save(self, value: dict[str, Any]) -> None:
        """Writes only a file that does not hold this already, so it also mends one. Raises OSError."""
        body = json.dumps(value, sort_keys=True).encode()
        content = checksum(body) + b" " + body
        for path in self._paths:
            with suppress(OSError):
                if path.read_bytes() == content:
                    continue
            path.parent.mkdir(parents=True, exist_ok=True)
            draft = path.with_name(f"{path.name}.new")
            draft.write_bytes(content)
            sync(draft)
            draft.replace(path)
            sync(path.parent)
