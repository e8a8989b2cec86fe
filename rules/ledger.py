"""Typed keys to what a game remembers between rolls, such as the numbers to offer next time.

The record holds each as plain JSON, under its key's `name`. So a name and the shape of its value are part of
the record's format: a later release must still read what an earlier one stored.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

V = TypeVar("V")


def _as_stored(value: Any) -> Any:
    return value


@dataclass(frozen=True)
class LedgerKey(Generic[V]):
    """The name of one thing that a game remembers, and its `default` until something is stored.

    `load` and `dump` are needed only for a type that does not come back from JSON as it went in.
    """

    name: str
    default: V
    load: Callable[[Any], V] = _as_stored
    dump: Callable[[V], Any] = _as_stored
