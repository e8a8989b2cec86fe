"""An entry, and the hash that chains it to the one before."""

import hashlib
import json
from enum import StrEnum
from typing import Any, NotRequired, TypedDict

Entry = dict[str, Any]

FORMAT = 1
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
    SAME_DICE = "same dice"
    VOID = "void"
    VOID_BIDS = "void bids"
    REPRINT = "reprint"
    CLOSING = "closing"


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


def canonical(value: object) -> str:
    """The one spelling of a JSON value that is stored and hashed."""
    return json.dumps(value, sort_keys=True, separators=(",", ":"))


def hash_of(entry: Entry) -> str:
    """Covers every field but `hash`, so `previous` too."""
    return hashlib.sha256(canonical({k: v for k, v in entry.items() if k != "hash"}).encode()).hexdigest()
