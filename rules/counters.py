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
    """A counter's value: its number `now`, and its maximum if it has one."""

    now: int
    most: int | None = None
    # The damage that the players have seen dealt to a secret counter. It is None once the GM sets the count.
    took: int | None = 0
    made_at: int | None = None  # The number that the counter was made with. It is None until play changes it.

    @property
    def as_made(self) -> "Count":
        """The count before play changed it."""
        return Count(self._within_limits(self.now if self.made_at is None else self.made_at), self.most)

    def _within_limits(self, number: int) -> int:
        return max(0, min(number, self.most or MAX_COUNT))

    def set_to(self, number: int) -> "Count":
        """The count after play has changed it. It stops at 0, and at its maximum."""
        return self._replace(now=self._within_limits(number), made_at=self.as_made.now)

    def limited_to(self, most: int | None) -> "Count":
        """The count with another maximum. If it was made full, it counts as made full at the new maximum."""
        was_made_full = self.made_at and self.made_at == self.most
        made_at = most if most and was_made_full else self.made_at
        return self._replace(now=min(self.now, most or MAX_COUNT), most=most, made_at=made_at)

    def plus(self, amount: int) -> "Count":
        return self.set_to(self.now + amount)

    def __str__(self) -> str:
        return str(self.now) if self.most is None else f"{self.now}/{self.most}"


class _CounterEdit(Edit):
    """An edit of a counter, which says in `counted` what becomes of the count."""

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
    """Set a counter's number. If it is set `anew`, as by a table file, it counts as made with this number."""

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


class Counters(Group[Count]):
    """Numbers under any names. The table may have them too."""

    for_table = True

    def load(self, stored: Any) -> Count:
        return Count(*stored)

    def for_a_copy(self, name: str, value: Count) -> Count:
        """The count as it was made, but with hit points full: a saved file may have them as a fight ended."""
        if value.most and name_key(name) == HP:
            return Count(value.most, value.most)
        return value.as_made

    def seen_of_a_secret(self, old: Count | None, new: Count | None) -> str:
        if old is None or new is None or new.took is None:
            return ""
        took_before = old.took or 0
        return "" if new.took == took_before else f"took {took_before} -> {new.took}"

    def setting(self, at: Address, old: Count, new: Count, *, shown: bool) -> list[Edit]:
        """An edit for the maximum and another for the number, so that changing one does not pin the other."""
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
