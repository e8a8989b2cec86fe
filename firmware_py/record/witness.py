"""What is known of a record from outside its entries, by which a lost end can be told from a short record."""

import hashlib
import json
from pathlib import Path
from typing import Any, NamedTuple

from firmware_py.record.files import copy_of, log_of
from firmware_py.record.reader import Reader
from firmware_py.record.snapshot import Snapshot

# Format 1's snapshot is sealed with its version and its fields' names.
_FORMAT_1_SEAL = (
    "1 ['n', 'hash', 'first_hash', 'evening', 'closed', 'slip', 'slip_owner', 'last_slip', 'position', "
    "'cut', 'ledgers', 'play', 'games', 'faces', 'voids', 'counts'] "
)


class Printed(NamedTuple):
    """How far the spool has got with the record whose first entry has this hash."""

    first_hash: str = ""
    n: int = 0

    def up_to(self, first_hash: str) -> int:
        """A record that has lost its first entry has no hash to give, and is taken to be the one."""
        return self.n if not first_hash or self.first_hash in (first_hash, "") else 0


class Seen(NamedTuple):
    """An entry that a snapshot has seen, and the ledgers as they stood after it."""

    n: int
    hash: str
    ledgers: dict[str, dict[str, Any]]


NOTHING_SEEN = Seen(0, "", {})


def seen_by_snapshot(reader: Reader) -> Seen:
    """The record can do without a snapshot, so one that makes no sense has seen nothing."""
    stored = reader.note("snapshot") or ""
    seal, _, body = stored.partition(" ")
    try:
        is_old = seal == hashlib.sha256((_FORMAT_1_SEAL + body).encode()).hexdigest()
        fields = json.loads(body) if is_old else vars(Snapshot.load(stored))
        seen = Seen(fields["n"], fields["hash"], fields["ledgers"])
    except (LookupError, TypeError, ValueError, RecursionError):
        return NOTHING_SEEN
    return seen if type(seen.n) is int else NOTHING_SEEN


def last_known(reader: Reader, record: Path) -> int:
    """The last entry that the snapshot has seen, or that is in the log of a record with no second copy.

    Ask this before the record's count, or a running box could have moved on in between.
    """
    seen = seen_by_snapshot(reader).n
    if copy_of(record).exists():
        return seen
    from firmware_py.record.scraps import in_log

    return max([seen, *(entry["n"] for entry, _ in in_log(log_of(record)))])
