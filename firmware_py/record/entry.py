"""An entry, the hash that chains it to the one before, and the part of it that is the GM's alone.

The hash covers a salted digest of the private part in place of that part, so the players' copy of a record
verifies without it.
"""

import hashlib
import json
from enum import StrEnum
from typing import Any, NamedTuple

from rules.ledger import LedgerKey, V

Entry = dict[str, Any]

FORMAT = 8
# A players' copy marks an older entry whose secrets it has cut out. A later opening vouches for all of those.
WITHHELD, VOUCHES = "withheld", "vouches"
NO_HASH = "0" * 64
_PRIVATE = ("start", "settings", "edits", "move")
_ENCODER = json.JSONEncoder(sort_keys=True, separators=(",", ":"), check_circular=False)
_PRIVATE_KEY, _SEALED_KEY = b',"private":', b',"sealed":'

# A campaign's settings.
CAMPAIGN: LedgerKey[str | None] = LedgerKey("campaign", None)  # The campaign's name.
GAME: LedgerKey[str | None] = LedgerKey("game", None)
REAL_DICE: LedgerKey[list[int]] = LedgerKey("real dice", [])  # The seats that roll their own dice.
CARD_FILE: LedgerKey[dict[str, Any]] = LedgerKey("card file", {})  # The card's table file, as last taken in.
WAITING_FILES: LedgerKey[list[str]] = LedgerKey("waiting files", [])  # A stick's, yet to be taken in.
LAST_LOADED = "last loaded "  # With a save's stamp after it, this names what its file said when last loaded.


class Settings(dict[str, Any]):
    """What a campaign keeps beside its sheets."""

    def change(self, changes: dict[str, Any]) -> None:
        """Apply an entry's changes. A value of None removes its setting."""
        self.update(changes)
        for name, value in changes.items():
            if value is None:
                del self[name]

    def read(self, key: LedgerKey[V]) -> V:
        return key.load(self[key.name]) if key.name in self else key.default


class Kind(StrEnum):
    """The box's own kinds of entry. A game's facts bring theirs."""

    OPENING = "opening"
    NOTICE = "notice"
    CUT = "cut"
    SETTING = "setting"
    THROW = "throw"
    ANSWER = "answer"
    TAKE_BACK = "take back"
    CORRECTION = "correction"
    CHARACTERS = "characters"
    SAME_DICE = "same dice"
    VOID = "void"
    VOID_BIDS = "void bids"
    REPRINT = "reprint"
    CLOSING = "closing"
    MISSING = "missing"
    CARRIED_ON = "carried on"


# An entry of one of these kinds heads a move that redoes earlier ones. Its word marks what it undid.
REDOING = {Kind.CORRECTION: "Corrected", Kind.TAKE_BACK: "Taken back", Kind.VOID_BIDS: "Bid again"}


def canonical(value: object) -> str:
    """The one spelling of a JSON value that is stored and hashed."""
    return _ENCODER.encode(value)


def digest_of(value: object) -> str:
    return hashlib.sha256(canonical(value).encode()).hexdigest()


def hash_of(entry: Entry) -> str:
    """An entry's hash. It covers every field but `hash` and `private`, and so `previous` and `sealed` too."""
    covered = public(entry)
    covered.pop("hash", None)
    return digest_of(covered)


def sealed(entry: Entry, salt: str) -> Entry:
    """The entry with the sheets and the workings of its play moved into a private part."""
    private = {name: entry[name] for name in _PRIVATE if name in entry}
    if not private:
        return entry
    private["salt"] = salt
    rest = {name: value for name, value in entry.items() if name not in _PRIVATE}
    return rest | {"private": private, "sealed": digest_of(private)}


def public(entry: Entry) -> Entry:
    """The players' copy of an entry, which lacks the private part."""
    copy = dict(entry)
    copy.pop("private", None)
    return copy


def is_players_copy(entry: Entry) -> bool:
    """Whether some of the entry has been left out, to keep it from the players."""
    return WITHHELD in entry or ("sealed" in entry and "private" not in entry)


def vouched(so_far: str, entry: Entry) -> str:
    """Add a withheld entry to the running digest of those before it, which starts as `NO_HASH`."""
    return digest_of([so_far, entry])


def whole(entry: Entry) -> Entry:
    """The entry with the fields of any private part beside the others. It is for reading, and not storing."""
    private: Entry | None = entry.get("private")
    return private | entry if private else entry


def is_sound(entry: Entry) -> bool:
    """Whether an entry is as it was written."""
    if type(entry.get("n")) is not int or entry.get("hash") != hash_of(entry):
        return False
    return "private" not in entry or entry.get("sealed") == digest_of(entry["private"])


class Stored(NamedTuple):
    """A sound entry, with its spelling and that of its players' copy."""

    entry: Entry
    body: bytes
    public_body: bytes


def as_stored(body: bytes) -> Stored | None:
    """Parse and check a stored body. None unless the entry that it spells is sound."""
    try:
        entry = json.loads(body.decode())
    except (ValueError, RecursionError):
        return None
    if not isinstance(entry, dict) or type(entry.get("n")) is not int:
        return None
    if public_body := _public_if_as_hashed(entry, body):
        return Stored(entry, body, public_body)
    if is_sound(entry):
        return Stored(entry, canonical(entry).encode(), canonical(public(entry)).encode())
    return None


def _public_if_as_hashed(entry: Entry, body: bytes) -> bytes | None:
    """The body of the players' copy, if cutting up this body's bytes shows that it is sound. Otherwise None.

    The box stores an entry as it spelt it for hashing, so this usually saves spelling it again.
    """
    if "private" in entry:
        before, _, rest = body.partition(_PRIVATE_KEY)
        private, _, after = rest.rpartition(_SEALED_KEY)
        if hashlib.sha256(private).hexdigest() != entry.get("sealed"):
            return None
        body = before + _SEALED_KEY + after
    claimed = entry.get("hash")
    covered = body.replace(f',"hash":"{claimed}"'.encode(errors="replace"), b"", 1)
    return body if hashlib.sha256(covered).hexdigest() == claimed else None


def sound_entry(body: bytes) -> Entry | None:
    """The entry in a row or in a line of the second copy, or None if it is not sound."""
    stored = as_stored(body.rstrip())
    return stored.entry if stored else None
