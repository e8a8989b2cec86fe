"""One roller's part of a throw: how many dice it takes, and how they are marked once they are down."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field, replace

from rules.words import Dice

MOST_ADDED = 200  # Once a hand has added this many dice, it adds no more.


@dataclass(frozen=True)
class Hand:
    """One roller's dice."""

    seat: int
    count: int
    label: str
    hits: Collection[int] | None = ()  # These faces count. With None, the best die alone does.
    again: int | None = None  # Each die that shows this face adds one more.
    apart: int = 0  # This many of the last dice are special, as Hunger dice are.
    kind: str = ""  # The special dice go by this name.
    fudge: bool = False  # Real Fudge dice show minus, blank and plus.
    replaced: Collection[int] = ()  # Each of its own dice that shows one of these is thrown again, once.
    # Where a face alone does not say what becomes of a die, this function marks the dice instead of `hits`.
    drawn: Callable[[tuple[int, ...]], Dice] | None = field(default=None, compare=False)

    def needs(self, faces: Sequence[int]) -> int:
        """How many more dice there are to throw, after these faces."""
        added = min(MOST_ADDED, sum(face == self.again for face in faces))
        thrown_again = sum(face in self.replaced for face in faces[: self.count])
        return self.count + added + thrown_again - len(faces)

    def causes(self, faces: Sequence[int]) -> list[int]:
        """For each face after the hand's own dice, the index of the own die that led to it.

        The faces come die by die: all that the first die adds or is replaced by, then all for the second.
        While a face is still to come, the list ends with the cause of that face too.
        """
        causes: list[int] = []
        for die_index, face in enumerate(faces[: self.count]):
            another_follows = face in self.replaced or face == self.again
            while another_follows and len(causes) < MOST_ADDED:
                face_index = self.count + len(causes)
                causes.append(die_index)
                if face_index >= len(faces):
                    return causes
                another_follows = faces[face_index] == self.again
        return causes

    def dice(self, faces: tuple[int, ...], label: str = "") -> Dice:
        """The faces as one row, with those that count marked."""
        if self.drawn:
            return replace(self.drawn(faces), label=label)
        if self.hits is None:
            return Dice(faces, frozenset({faces.index(max(faces))}), label)
        return Dice(faces, frozenset(i for i, face in enumerate(faces) if face in self.hits), label)

    def split(self, faces: tuple[int, ...]) -> tuple[tuple[int, ...], tuple[int, ...]]:
        """The plain dice, and the special ones."""
        plain = len(faces) - self.apart
        return faces[:plain], faces[plain:]

    def rows(self, faces: tuple[int, ...]) -> tuple[Dice, ...]:
        """A row for the plain dice and a row for the special ones, leaving out either if it is empty."""
        rows = []
        for part, kind in zip(self.split(faces), ("", self.kind), strict=True):
            if part:
                special = range(len(part)) if kind else ()
                rows.append(replace(self.dice(part, kind), special=frozenset(special)))
        return tuple(rows)
