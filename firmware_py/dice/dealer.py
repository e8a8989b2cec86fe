"""Where the box gets its faces: the committed chain, or a list given to the simulator."""

import hashlib
import os
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from firmware_py.dice import scheme
from firmware_py.reporting.errors import UserError

RESERVE = 60  # No procedure throws this often. The most is 40 times, for a roll of 40 terms.


class GivenDiceError(UserError):
    """The faces that were given to the simulator do not fit its rolls."""


class Dealer:
    """Deals the faces of each throw. The dice keys that are still unused live here and nowhere else."""

    def __init__(
        self, given: Iterable[int] | None = None, entropy: Callable[[int], bytes] = os.urandom
    ) -> None:
        self._given = None if given is None else iter(given)
        self._entropy = entropy
        self._keys: list[bytes] = []

    def commit(self, publish: Callable[[bytes], None]) -> None:
        """Start a chain. It is used only if its key 0 was published."""
        self.discard()
        keys = scheme.chain(self._entropy(scheme.KEY_BYTES), scheme.CHAIN_LENGTH)
        publish(keys[0])
        self._keys = keys

    def salt(self) -> str:
        """A new salt, which keeps the private part of an entry from being guessed by its digest."""
        return hashlib.sha256(self._entropy(scheme.KEY_BYTES) + b"salt").hexdigest()[:32]

    def discard(self) -> None:
        self._keys = []

    @property
    def committed(self) -> bool:
        return bool(self._keys)

    def spent(self, position: int) -> bool:
        """Whether too few dice keys are left after this position to be sure of finishing a play."""
        return self.committed and position + RESERVE >= len(self._keys)

    def deal(self, sides: int, position: int, cut: str) -> tuple[Iterator[int], dict[str, Any]]:
        """Faces for one throw, and the fields that say in the record where they came from."""
        if self._given is not None:
            return self._checked(self._given, sides), {"typed": "given"}
        key = self._keys[position]
        return scheme.faces(key, cut, sides), {"position": position, "key": key.hex(), "cut": cut}

    @staticmethod
    def _checked(given: Iterator[int], sides: int) -> Iterator[int]:
        for face in given:
            if not 1 <= face <= sides:
                raise GivenDiceError(f"--dice: a d{sides} has no face {face}")
            yield face
        raise GivenDiceError("--dice: the faces ran out before the rolls did")
