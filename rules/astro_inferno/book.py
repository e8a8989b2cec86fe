"""The rules of Astro Inferno: the d20 check, where low is good, and the verse with its troubles."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

DIE = 20
ALWAYS_FAILS = 17
STEP = 5  # A success earns one [+] for each full step under the goal.
SURPRISE_VERSE = 1  # Whoever fails a check against surprise loses their action in it, but still defends.
EXTRA_ACTION, ASPECT, TRUTH = range(3)  # Each [+] buys one of these.
PREVENTED, REDIRECTED, COME_TRUE = range(3)  # An end trouble resolves in one of these ways.


class Check(NamedTuple):
    goal: int  # A modifier has already moved it.
    die: int

    @property
    def result(self) -> Literal["perfect", "success", "failure", "botch"]:
        if self.die == 1:
            return "perfect"
        if self.die == DIE:
            return "botch"
        return "success" if self.die <= self.goal and self.die < ALWAYS_FAILS else "failure"

    @property
    def passed(self) -> bool:
        return self.result in ("perfect", "success")

    @property
    def plus(self) -> int:
        """The [+] that the check earns. A perfect die counts as 0, and doubles them."""
        if self.result == "perfect":
            return 2 * max(0, self.goal // STEP)
        return (self.goal - self.die) // STEP if self.passed else 0

    def setback(self, *, in_fight: bool) -> Literal["aspect", "truth", "trouble"] | None:
        """What this check brings as an action that fails. An aspect or a truth is a negative one."""
        if self.passed:
            return None
        if in_fight:
            return "trouble"
        return "truth" if self.result == "botch" else "aspect"

    @property
    def harm(self) -> Literal["none", "aspect", "damage", "through armour"]:
        """What this check comes to as a defense."""
        if self.passed:
            return "none" if self.plus else "aspect"
        return "through armour" if self.result == "botch" else "damage"


def after_acting(to_act: Sequence[str], actor: str) -> list[str]:
    """Who has yet to act, once the actor has. One check covers a whole turn, extra actions included."""
    left = list(to_act)
    if actor in left:
        left.remove(actor)
    return left


class Trouble(NamedTuple):
    """The trouble that a verse ends in, which was declared at its start or foretold before."""

    number: int
    words: str  # They are fixed when it is declared, and are empty if the GM says them.
    hinted: bool  # The words of a hinted trouble are a secret until it resolves.
    verse: int


def due(troubles: Sequence[Trouble], verse: int) -> list[Trouble]:
    return [trouble for trouble in troubles if trouble.verse == verse]
