"""The dice that a play has had, and how they are dealt to it again. No die is ever thrown twice.

A correction can change the size of a hand. Dice are then set aside, or the forgotten ones are thrown.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from firmware_py.record.history import StoredHand
from rules.steps import Hand

Faces = tuple[int, ...]


class Mismatch(Exception):
    """The stored answers or dice are not the ones that the procedure asks for."""


class OtherDice(Mismatch):
    """A throw asks for another kind of die than the one that was thrown in its place."""


class Shape(NamedTuple):
    """A hand as it was first thrown."""

    first: int  # The index, among the play's hands, of the first hand of the same throw.
    asked: int  # How many dice were asked for.
    apart: int  # How many of those were special.


class Pile(NamedTuple):
    """Every die that has been thrown for a hand. The `extra` ones were forgotten, and thrown later.

    `faces` has the plain dice, then the special ones, and then any that those added by rolling again.
    """

    sides: int
    faces: Faces
    shape: Shape
    extra: Faces = ()

    def deal(self, hand: Hand) -> tuple[Faces, int]:
        """The hand's faces, and how many more dice it lacks.

        A smaller hand sets its last dice aside. A larger one takes those back before it takes extra ones.
        """
        _, asked, apart = self.shape
        if hand.count == asked and hand.apart == apart and not hand.needs(self.faces):
            return self.faces, 0
        plain = self.faces[: asked - apart]
        special = self.faces[asked - apart : asked]
        added = self.faces[asked:]
        plain_wanted = hand.count - hand.apart
        kept_plain, kept_special = plain[:plain_wanted], special[: hand.apart]
        set_aside = (*plain[plain_wanted:], *special[hand.apart :])
        lacking = hand.count - len(kept_plain) - len(kept_special)
        # Spare dice go between the plain and the special ones, where they count as whichever kind is short.
        spare = (*set_aside, *self.extra)
        faces = [*kept_plain, *spare[:lacking], *kept_special]
        if len(spare) < lacking:
            return tuple(faces), lacking - len(spare)
        # A die that rolls again takes those that were added before, and then the extra ones that are left.
        further = [*added, *spare[max(lacking, len(set_aside)) :]]
        while further and hand.needs(faces):
            faces.append(further.pop(0))
        return tuple(faces), hand.needs(faces)


def piles_of(hands: Iterable[StoredHand]) -> dict[int, Pile]:
    """A play's dice, by each hand's index in the play."""
    piles: dict[int, Pile] = {}
    for hand in hands:
        if hand.shape:
            piles[hand.hand_index] = Pile(hand.sides, tuple(hand.faces), Shape(*hand.shape))
        else:
            pile = piles[hand.hand_index]
            piles[hand.hand_index] = pile._replace(extra=(*pile.extra, *hand.faces))
    return piles


def draw(hand: Hand, stream: Iterator[int]) -> Faces:
    """Take new faces from the stream until the hand needs no more."""
    faces: list[int] = []
    while needed := hand.needs(faces):
        faces += [next(stream) for _ in range(needed)]
    return tuple(faces)
