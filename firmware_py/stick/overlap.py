"""Whether one record has entries that another lacks."""

from collections.abc import Iterable, Iterator

from firmware_py.record.entry import Entry, Kind


def lacking_in(other: Iterable[Entry], entries: Iterable[Entry]) -> Iterator[Entry]:
    """Those of `entries` that `other` does not have. Both run from entry 1, and a stand-in is not missed."""
    others = iter(other)
    for entry in entries:
        if next(others, {}).get("hash", "") != entry.get("hash") and entry.get("kind") != Kind.MISSING:
            yield entry
