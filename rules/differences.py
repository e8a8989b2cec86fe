"""What the screen and the paper say of a change to the sheets: each value, old and new, but for secrets."""

from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from typing import Any, NamedTuple

from rules.edits import SEATED, SEATS, Address, differing, find
from rules.groups import Group, Scores
from rules.sheet import MEMORY, WHO, Sheet
from rules.table import Table
from rules.words import Lines, Text

A_SECRET = "a secret is changed"
GroupCalled = Callable[[str], Group[Any] | None]


class Difference(NamedTuple):
    """One value of one sheet. A side that lacks it has None."""

    at: Address
    group: Group[Any]
    old_name: str
    name: str
    old: Any
    new: Any
    secret: bool

    @property
    def words(self) -> str:
        """These are the same for a secret, so look at that first."""
        change = self.group.old_and_new(self.name, self.old, self.new)
        return change or (f"{self.old_name} is now {self.name}" if self.old_name != self.name else "")

    @property
    def open_words(self) -> str:
        """As much of the change as the players may know."""
        return self.group.seen_of_a_secret(self.old, self.new) if self.secret else self.words

    @property
    def subject(self) -> str:
        return self.group.subject(self.name, self.old if self.new is None else self.new)

    @property
    def is_running_total(self) -> bool:
        return isinstance(self.group, Scores) and self.group.running_totals


def differences(was: Table, now: Table, group_called: GroupCalled) -> list[Difference]:
    """Those that have any words, a sheet at a time."""
    found = []
    for at in differing(was.stored, now.stored):
        if at.group not in (WHO, MEMORY, SEATED) and (group := group_called(at.group)):
            found.append(difference_at(at, group, was, now))
    return [each for each in found if each.words or each.open_words]


def difference_at(at: Address, group: Group[Any], was: Table, now: Table) -> Difference:
    names, values, secret = [], [], False
    for table in (was, now):
        sheet, held = table.sheet_of(at.who), find(table.stored, at)
        values.append(group.load(held.value) if held else None)
        for name in (name for name, item in sheet.items(group).items() if item == at.item):
            names.append(name)
            secret = secret or sheet.is_secret(group, name)
    old_name, name = (names[0], names[-1]) if names else (at.item, at.item)
    return Difference(at, group, old_name, name, values[0], values[1], secret)


def in_words(found: Iterable[Difference], *, owning_up: bool) -> str:
    """The changes to one sheet. If it is `owning_up`, it says that there are secrets among them."""
    parts = (each.open_words or A_SECRET for each in found if owning_up or each.open_words)
    return ",  ".join(dict.fromkeys(parts))


def in_sentences(was: Table, now: Table, found: Iterable[Difference], *, owning_up: bool = False) -> Lines:
    """A line or two for each character. Those who come or go are only named."""
    holders = dict.fromkeys(at.who for at in differing(was.stored, now.stored) if at.group == WHO)
    sentences = [each for who in holders for each in _of_who(was.sheet_of(who), now.sheet_of(who))]
    sentences += _of_npc_seats(was, now)
    for holder, own in groupby(found, lambda each: each.at.who):
        before, after = was.sheet_of(holder), now.sheet_of(holder)
        if before.named == after.named and (words := in_words(own, owning_up=owning_up)):
            # A void can take back the meeting with an NPC, but the paper has the name already.
            sentences.append(f"{(after if after.met else before).name}:  {words}")
    return tuple(map(Text, sentences))


def _of_who(was: Sheet, now: Sheet) -> Iterator[str]:
    if was.named and not now.named:
        yield f"{was.name} and their sheet are gone."
    if not (now.named and now.met):
        return
    place = "as an NPC" if now.is_npc else f"in seat {now.own_seat}"
    if not was.named:
        yield f"{now.name} joins {place}."
        return
    if was.met and was.name != now.name:
        yield f"{was.name} is now called {now.name}."
    if was.away != now.away:
        yield f"{now.name} leaves. The sheet is kept." if now.away else f"{now.name} is back, {place}."
    elif was.own_seat != now.own_seat:
        yield f"{now.name} leaves seat {was.own_seat}." if now.is_npc else f"{now.name} is now {place}."


def _of_npc_seats(was: Table, now: Table) -> Iterator[str]:
    for seat in SEATS:
        before, after = was.sheet(seat), now.sheet(seat)
        if before.holder == after.holder:
            continue
        still = now.sheet_of(before.holder)
        if before.is_npc and still.is_npc and not still.away:
            yield f"{before.name} leaves seat {seat}."
        if after.is_npc:
            yield f"{after.name} is in seat {seat}."
