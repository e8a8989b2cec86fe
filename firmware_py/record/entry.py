"""An entry, the hash that chains it to the one before, and the part of it that is the GM's alone.

The hash covers a salted digest of the private part in place of that part, so the players' copy of a record
verifies without it.
"""

import hashlib
import json
from enum import StrEnum
from typing import Any

from rules.ledger import LedgerKey, V

Entry = dict[str, Any]

FORMAT = 8
# A players' copy marks an older entry whose secrets it has cut out. A later opening vouches for all of those.
WITHHELD, VOUCHES = "withheld", "vouches"
NO_HASH = "0" * 64
_PRIVATE = ("start", "settings", "edits", "move")

# These are the keys of a campaign's settings.
CAMPAIGN: LedgerKey[str | None] = LedgerKey("campaign", None)  # This is its name.
GAME: LedgerKey[str | None] = LedgerKey("game", None)
REAL_DICE: LedgerKey[list[int]] = LedgerKey("real dice", [])  # These seats roll their own dice.
CARD_FILE: LedgerKey[dict[str, Any]] = LedgerKey("card file", {})  # This is the file as it was last taken.
WAITING_FILES: LedgerKey[list[str]] = LedgerKey("waiting files", [])  # These are a stick's, yet to be taken.
LAST_LOADED = "last loaded "  # With a saved file's stamp after it, this keys what that file then said.


class Settings(dict[str, Any]):
    """What a campaign keeps beside its sheets."""

    def change(self, changes: dict[str, Any]) -> None:
        """None removes a key."""
        self.update(changes)
        for key in (key for key, value in changes.items() if value is None):
            del self[key]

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


# An entry of one of these kinds heads a play's move that takes the place of earlier ones.
REDOING = {Kind.CORRECTION: "Corrected", Kind.TAKE_BACK: "Taken back", Kind.VOID_BIDS: "Bid again"}


def canonical(value: object) -> str:
    """The one spelling of a JSON value that is stored and hashed."""
    return json.dumps(value, sort_keys=True, separators=(",", ":"))


def digest_of(value: object) -> str:
    return hashlib.sha256(canonical(value).encode()).hexdigest()


def hash_of(entry: Entry) -> str:
    """Covers every field but `hash` and `private`, so `previous` and `sealed` too."""
    return digest_of({name: value for name, value in entry.items() if name not in ("hash", "private")})


def sealed(entry: Entry, salt: str) -> Entry:
    """The entry with the sheets and the workings of its play moved into a private part."""
    private = {name: entry[name] for name in _PRIVATE if name in entry}
    if not private:
        return entry
    private["salt"] = salt
    rest = {name: value for name, value in entry.items() if name not in _PRIVATE}
    return rest | {"private": private, "sealed": digest_of(private)}


def public(entry: Entry) -> Entry:
    """The players' copy."""
    return {name: value for name, value in entry.items() if name != "private"}


def is_players_copy(entry: Entry) -> bool:
    return WITHHELD in entry or ("sealed" in entry and "private" not in entry)


def vouched(so_far: str, entry: Entry) -> str:
    """The digest of the withheld entries up to this one. That of none is `NO_HASH`."""
    return digest_of([so_far, entry])


def whole(entry: Entry) -> Entry:
    """For reading only: the fields of the private part, if it is there, stand beside the others."""
    private: Entry = entry.get("private", {})
    return private | entry


def is_sound(entry: Entry) -> bool:
    """Whether an entry is as it was written."""
    if type(entry.get("n")) is not int or entry.get("hash") != hash_of(entry):
        return False
    return "private" not in entry or entry.get("sealed") == digest_of(entry["private"])


def sound_entry(body: bytes) -> Entry | None:
    try:
        entry = json.loads(body)
    except (ValueError, RecursionError):
        return None
    return entry if isinstance(entry, dict) and is_sound(entry) else None
