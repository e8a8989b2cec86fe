"""An entry, and the hash that chains it to the one before."""

import hashlib
import json
from enum import StrEnum
from typing import Any, NotRequired, TypedDict

Entry = dict[str, Any]

FORMAT = 3  # There is no format 2, which one flipped bit would turn into the next one.
NO_HASH = "0" * 64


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
    REPLAYED = "replayed"
    CHARACTERS = "characters"
    SAME_DICE = "same dice"
    VOID = "void"
    VOID_BIDS = "void bids"
    REPRINT = "reprint"
    CLOSING = "closing"
    MISSING = "missing"
    CARRIED_ON = "carried on"


class Progress(TypedDict):
    """How far a play has got. Its answers are the first `kept` of those recorded before, and then these."""

    game: str
    action: str
    title: NotRequired[str]
    kept: int
    answers: list[Any]
    done: bool
    digest: str
    tallies: list[Any]
    incidental: NotRequired[bool]
    picked: NotRequired[list[str]]
    secret: NotRequired[str]


class Replayed(TypedDict):
    """How a play stands once it, or one before it, has been put right with later plays on record."""

    id: int
    before: dict[str, Any]
    digest: str
    tallies: list[Any]


def canonical(value: object) -> str:
    """The one spelling of a JSON value that is stored and hashed."""
    return json.dumps(value, sort_keys=True, separators=(",", ":"))


def hash_of(entry: Entry) -> str:
    """Covers every field but `hash`, so `previous` too."""
    return hashlib.sha256(canonical({k: v for k, v in entry.items() if k != "hash"}).encode()).hexdigest()


def is_sound(entry: Entry, body: bytes) -> bool:
    """Whether an entry, which was read from `body`, is as it was written."""
    found = entry.get("hash")
    if type(entry.get("n")) is not int or not (isinstance(found, str) and found.isascii()):
        return False
    # A stored body is spelt as it was hashed, so it is seldom necessary to spell it again.
    unsealed = body.replace(f'"hash":"{found}",'.encode(), b"", 1)
    return found == hashlib.sha256(unsealed).hexdigest() or found == hash_of(entry)


def parsed(body: bytes) -> Entry | None:
    try:
        entry = json.loads(body)
    except (ValueError, RecursionError):
        return None
    return entry if isinstance(entry, dict) else None


def sound_entry(body: bytes) -> Entry | None:
    entry = parsed(body)
    return entry if entry and is_sound(entry, body.rstrip()) else None


def follows(entry: Entry, before: Entry) -> bool:
    """The entry after a gap carries the hash of one that is lost, so it cannot be held to the stand-in."""
    return before.get("kind") == Kind.MISSING or entry.get("previous") == before["hash"]
