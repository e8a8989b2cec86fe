"""Counters, such as hit points and gold: their limits, their edits and their words."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple

from rules.edits import Address, Edit, Held
from rules.groups import Group
from rules.reading import Unreadable, whole_number

MAX_COUNT = 9_999_999


class Count(NamedTuple):
    now: int
    most: int | None = None

    def set_to(self, number: int) -> "Count":
        """It stops at 0, and at its maximum."""
        return self._replace(now=max(0, min(number, self.most or MAX_COUNT)))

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
class SetCount(_CounterEdit):
    now: int

    def counted(self, count: Count) -> Count:
        return count.set_to(self.now)


@dataclass(frozen=True)
class SetMaximum(_CounterEdit):
    most: int | None

    def counted(self, count: Count) -> Count:
        return count._replace(most=self.most).set_to(count.now)


@dataclass(frozen=True)
class Counters(Group[Count]):
    """Numbers under any names. The table may have them too."""

    for_table = True

    def load(self, stored: Any) -> Count:
        return Count(*stored)

    def setting(self, at: Address, old: Count, new: Count, *, shown: bool) -> list[Edit]:
        """The number and its maximum are set apart, so that changing one does not fix the other."""
        edits: list[Edit] = []
        if new.most != old.most:
            edits.append(SetMaximum(at, new.most))
        if new.now != old.now:
            edits.append(SetCount(at, new.now))
        return edits

    def adding(self, at: Address, name: str, amount: int, *, is_new: bool, shown: bool) -> Edit:
        return AddToCount(at, amount)

    def parse(self, name: str, given: object) -> Count:
        with suppress(Unreadable, TypeError):
            parts = given.split("/") if isinstance(given, str) else [given]
            count = Count(*(whole_number(part, 0, MAX_COUNT) for part in parts))
            if count.most is None or max(1, count.now) <= count.most:
                return count
        cause = f'{{}} is not a count from 0 to {MAX_COUNT}, or one within its maximum, as "18/24"'
        raise Unreadable(cause, given)

    def spelt(self, value: Count) -> int | str:
        return value.now if value.most is None else str(value)


COUNTERS = Counters("counters")
