"""Typed keys to a game's working memory: its last rolls, its turn order and the like.

The record holds the ledger as plain JSON, under each key's `name`. So a name and the shape of its value are
part of the record's format: a later release must still read what an earlier one stored.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from rules.steps import Keep, Procedure

V = TypeVar("V")


def _as_stored(value: Any) -> Any:
    return value


@dataclass(frozen=True)
class LedgerKey(Generic[V]):
    """`load` and `dump` are needed only for a type that does not come back from JSON as it went in."""

    name: str
    default: V
    load: Callable[[Any], V] = _as_stored
    dump: Callable[[V], Any] = _as_stored


@dataclass(frozen=True)
class Ledger:
    """Stored values, read and written by key. It shows each write as soon as that is yielded."""

    stored: Mapping[str, Any]

    def place(self, key: LedgerKey[V]) -> str:
        """The name that the value is stored under."""
        return key.name

    def read(self, key: LedgerKey[V]) -> V:
        value = self.stored.get(self.place(key))
        return key.default if value is None else key.load(value)

    def has(self, key: LedgerKey[V]) -> bool:
        return self.place(key) in self.stored

    def write(self, key: LedgerKey[V], value: V) -> Procedure[None]:
        yield Keep(self.place(key), None if value is None else key.dump(value))

    def erase(self, key: LedgerKey[V]) -> Procedure[None]:
        yield Keep(self.place(key), None)
