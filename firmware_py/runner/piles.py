"""Fitting dice that were thrown to a hand whose size has been corrected. No die is ever thrown twice."""

from collections.abc import Iterable
from typing import NamedTuple

from firmware_py.record.history import StoredHand
from rules.steps import Hand

Faces = tuple[int, ...]


class Mismatch(Exception):
    """The stored answers or dice are not the ones that the procedure asks for."""


class OtherDice(Mismatch):
    """A throw asks for another kind of die than the one that was thrown in its place."""


class Shape(NamedTuple):
    """A hand as it was first thrown. `first` is the place of its throw's first hand."""

    first: int
    asked: int
    apart: int


class Pile(NamedTuple):
    """Every die that has been thrown for a hand. The `extra` ones were forgotten, and thrown later."""

    sides: int
    faces: Faces
    shape: Shape
    extra: Faces = ()

    def deal(self, hand: Hand) -> tuple[Faces, int]:
        """The hand's faces, and how many more dice it lacks.

        A smaller hand sets its last dice aside. A larger one takes those back before it takes extra ones.
        """
        if (hand.count, hand.apart) == self.shape[1:] and not hand.needs(self.faces):
            return self.faces, 0
        _, asked, apart = self.shape
        plain, special, added = (
            self.faces[: asked - apart],
            self.faces[asked - apart : asked],
            self.faces[asked:],
        )
        plain_wanted = hand.count - hand.apart
        own_plain, own_special = plain[:plain_wanted], special[: hand.apart]
        aside = (*plain[plain_wanted:], *special[hand.apart :])
        lacking = hand.count - len(own_plain) - len(own_special)
        # What makes up the numbers goes between the two kinds, where it counts as whichever is short.
        spare = (*aside, *self.extra)
        faces = [*own_plain, *spare[:lacking], *own_special]
        if len(spare) < lacking:
            return tuple(faces), lacking - len(spare)
        further = [*added, *spare[max(lacking, len(aside)) :]]
        while further and hand.needs(faces):
            faces.append(further.pop(0))
        return tuple(faces), hand.needs(faces)


def piles_of(hands: Iterable[StoredHand]) -> dict[int, Pile]:
    """They go by their place in the play."""
    piles: dict[int, Pile] = {}
    for hand in hands:
        if hand.shape:
            piles[hand.place] = Pile(hand.sides, tuple(hand.faces), Shape(*hand.shape))
        else:
            piles[hand.place] = piles[hand.place]._replace(extra=(*piles[hand.place].extra, *hand.faces))
    return piles
