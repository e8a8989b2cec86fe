"""Counters, such as hit points and gold: their limits, their edits and their words."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple

from rules.edits import Address, Edit, Held
from rules.groups import ANY_NAME, Group
from rules.inputs import Input, Inputs
from rules.reading import Unreadable, name_key, whole_number

MAX_COUNT = 9_999_999
HP = "hp"  # Damage comes off this counter, unless an attack names another.


class Count(NamedTuple):
    now: int
    most: int | None = None
    # The table has seen this much damage dealt to a secret one. It is None once the GM has set the count.
    took: int | None = 0
    made_at: int | None = None  # Once play has changed it, this is the number that it was made with.

    @property
    def as_made(self) -> "Count":
        return Count(self._within_limits(self.now if self.made_at is None else self.made_at), self.most)

    def _within_limits(self, number: int) -> int:
        return max(0, min(number, self.most or MAX_COUNT))

    def set_to(self, number: int) -> "Count":
        """The count after play has changed it. It stops at 0, and at its maximum."""
        return self._replace(now=self._within_limits(number), made_at=self.as_made.now)

    def limited_to(self, most: int | None) -> "Count":
        """With another maximum. One that was made full counts as made full still."""
        made_at = most if most and self.made_at and self.made_at == self.most else self.made_at
        return self._replace(now=min(self.now, most or MAX_COUNT), most=most, made_at=made_at)

    def plus(self, amount: int) -> "Count":
        return self.set_to(self.now + amount)

    def __str__(self) -> str:
        return str(self.now) if self.most is None else f"{self.now}/{self.most}"


@dataclass(frozen=True)
class _CounterEdit(Edit):
    def changed(self, held: Held) -> Held:
        return held._replace(value=list(self.counted(Count(*held.value))))

    def counted(self, count: Count) -> Count:
        raise NotImplementedError


@dataclass(frozen=True)
class AddToCount(_CounterEdit):
    amount: int

    def counted(self, count: Count) -> Count:
        return count.plus(self.amount)


@dataclass(frozen=True)
class Wound(_CounterEdit):
    """Take this much off a secret counter, in front of the table. An amount below 0 heals."""

    amount: int

    def counted(self, count: Count) -> Count:
        return count.plus(-self.amount)._replace(took=max(0, (count.took or 0) + self.amount))


@dataclass(frozen=True)
class SetCount(_CounterEdit):
    """A count that is set `anew`, as a table file's is, counts as made with this number."""

    now: int
    anew: bool = False

    def counted(self, count: Count) -> Count:
        changed = count.set_to(self.now)._replace(took=None)
        return changed._replace(made_at=None) if self.anew else changed


@dataclass(frozen=True)
class SetMaximum(_CounterEdit):
    most: int | None

    def counted(self, count: Count) -> Count:
        return count.limited_to(self.most)


@dataclass(frozen=True)
class Counters(Group[Count]):
    """Numbers under any names. The table may have them too."""

    for_table = True

    def load(self, stored: Any) -> Count:
        return Count(*stored)

    def for_a_copy(self, name: str, value: Count) -> Count:
        """Hit points are full, even if a saved file gave them as a fight had left them."""
        return Count(value.most, value.most) if value.most and name_key(name) == HP else value.as_made

    def seen_of_a_secret(self, old: Count | None, new: Count | None) -> str:
        if old is None or new is None or new.took in (None, old.took or 0):
            return ""
        return f"took {old.took or 0} -> {new.took}"

    def setting(self, at: Address, old: Count, new: Count, *, shown: bool) -> list[Edit]:
        """The number and its maximum are set apart, so that changing one does not fix the other."""
        edits: list[Edit] = []
        if new.most != old.most:
            edits.append(SetMaximum(at, new.most))
        if new.now != old.now:
            edits.append(SetCount(at, new.now, anew=new.made_at is None))
        return edits

    def adding(self, at: Address, name: str, amount: int, *, is_new: bool, shown: bool) -> Edit:
        return AddToCount(at, amount)

    def parse(self, name: str, given: object) -> Count:
        with suppress(Unreadable):
            parts = given.split("/") if isinstance(given, str) else [given]
            match [whole_number(part, 0, MAX_COUNT) for part in parts]:
                case [now]:
                    return Count(now)
                case [now, most] if max(1, now) <= most:
                    return Count(now, most)
        cause = f'{{}} is not a count from 0 to {MAX_COUNT}, or one within its maximum, as "18/24"'
        raise Unreadable(cause, given)

    def inputs(self) -> Inputs:
        count = Input("Count", "18/24", range(MAX_COUNT + 1), with_maximum=True)
        hint = f"Anything that is counted, such as {HP} or bullets. Type 6, or 18/24 to give it a maximum."
        return Inputs({}, ANY_NAME, (count,), hint=hint)

    def spelt(self, value: Count) -> int | str:
        return value.now if value.most is None else str(value)


COUNTERS = Counters("counters")
