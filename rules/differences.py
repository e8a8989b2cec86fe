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
    """A change to one value of one sheet. `old` or `new` is None where that side lacks the value."""

    at: Address
    group: Group[Any]
    old_name: str
    name: str
    old: Any
    new: Any
    secret: bool

    @property
    def words(self) -> str:
        """The change in words, even if it is a secret. For the players, use `open_words`."""
        change = self.group.old_and_new(self.name, self.old, self.new)
        if not change and self.old_name != self.name:
            return f"{self.old_name} is now {self.name}"
        return change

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
    """The changes between two tables that can be put in words, a sheet at a time."""
    found = []
    for at in differing(was.stored, now.stored):
        if at.group in (WHO, MEMORY, SEATED):
            continue
        if group := group_called(at.group):
            found.append(difference_at(at, group, was, now))
    return [each for each in found if each.words or each.open_words]


def difference_at(at: Address, group: Group[Any], was: Table, now: Table) -> Difference:
    """The change at one address. It is a secret if the value is a secret on either side."""
    names, values = [], []
    secret = False
    for table in (was, now):
        held = find(table.stored, at)
        values.append(group.load(held.value) if held else None)
        sheet = table.sheet_of(at.who)
        for name, item in sheet.items(group).items():
            if item == at.item:
                names.append(name)
                secret = secret or sheet.is_secret(group, name)
    names = names or [at.item]
    old, new = values
    return Difference(at, group, names[0], names[-1], old, new, secret)


def in_words(found: Iterable[Difference], *, mention_secrets: bool) -> str:
    """One sheet's changes, as the players may know them, and perhaps a mention that a secret has changed."""
    parts = (each.open_words or A_SECRET for each in found if mention_secrets or each.open_words)
    return ",  ".join(dict.fromkeys(parts))


def in_sentences(
    was: Table, now: Table, found: Iterable[Difference], *, mention_secrets: bool = False
) -> Lines:
    """The changes in a line or two for each character. Those who come or go are only named."""
    sentences: list[str] = []
    for holder in dict.fromkeys(at.who for at in differing(was.stored, now.stored) if at.group == WHO):
        sentences += _comings_and_goings(was.sheet_of(holder), now.sheet_of(holder))
    sentences += _npc_seat_changes(was, now)
    for holder, changes in groupby(found, lambda each: each.at.who):
        before, after = was.sheet_of(holder), now.sheet_of(holder)
        if before.named != after.named:
            continue
        if words := in_words(changes, mention_secrets=mention_secrets):
            # A void can take back the meeting with an NPC, but the paper has the name already.
            name = after.name if after.met else before.name
            sentences.append(f"{name}:  {words}")
    return tuple(map(Text, sentences))


def _comings_and_goings(was: Sheet, now: Sheet) -> Iterator[str]:
    """Sentences on one character's joining, leaving, new name or new seat."""
    if was.named and not now.named:
        yield f"{was.name} and their sheet are gone."
    if not (now.named and now.met):
        return
    where = "as an NPC" if now.is_npc else f"in seat {now.own_seat}"
    if not was.named:
        yield f"{now.name} joins {where}."
        return
    if was.met and was.name != now.name:
        yield f"{was.name} is now called {now.name}."
    if was.away != now.away:
        yield f"{now.name} leaves. The sheet is kept." if now.away else f"{now.name} is back, {where}."
    elif was.own_seat != now.own_seat:
        yield f"{now.name} leaves seat {was.own_seat}." if now.is_npc else f"{now.name} is now {where}."


def _npc_seat_changes(was: Table, now: Table) -> Iterator[str]:
    for seat in SEATS:
        before, after = was.sheet(seat), now.sheet(seat)
        if before.holder == after.holder:
            continue
        leaver = now.sheet_of(before.holder)
        if before.is_npc and leaver.is_npc and not leaver.away:
            yield f"{before.name} leaves seat {seat}."
        if after.is_npc:
            yield f"{after.name} is in seat {seat}."
