"""Through any edits of the file and at the panel, each amount is on its own character's sheet alone."""

import random
from dataclasses import dataclass, field
from itertools import count

import pytest

from tests.campaign.table import book, edit, sheet, spell, table

SEATS = range(1, 6)


@dataclass(eq=False)
class Person:
    """`seat` is None while they are out of the file."""

    name: str
    filed_name: str
    seat: int | None
    filed_seat: int | None
    blood: int = 0


@dataclass
class Group:
    name: str
    people: list[Person] = field(default_factory=list)

    @property
    def here(self):
        return sorted((each for each in self.people if each.seat), key=lambda each: each.seat)

    @property
    def free(self):
        return [seat for seat in SEATS if all(seat not in (p.seat, p.filed_seat) for p in self.here)]


class Story:
    """It keeps its own account of who is who, and knows of the box only its keys and its paper."""

    def __init__(self, sit, seed):
        self.chance = random.Random(seed)
        self._names = (chr(97 + n % 26) + chr(97 + (n * 7 + n // 26) % 26) for n in count(seed))
        self.groups = [Group(name, [Person("Kitt", "Kitt", 1, 1)]) for name in ("Rust", "Friday")]
        self.group = self.filed = self.groups[1]
        self.box = sit(table=table(campaign="Rust", Kitt=1))
        self.save()

    def name(self):
        return next(self._names).capitalize()

    def save(self, answer=""):
        self.filed = self.group
        seats = {each.filed_name: each.filed_seat for each in self.group.here}
        edit(self.box, table(campaign=self.group.name, **seats))
        assert self.box.screen.startswith("The same character?") == bool(answer), self.box.screen
        self.box.press(answer)

    def open_list(self, person):
        return self.box.press(f"# 0 0 1 3 {self.group.here.index(person) + 1}")

    def book(self, person):
        person.blood += (amount := self.chance.randint(1, 9))
        book(self.box, person.seat, amount)

    def rename_in_file(self, person):
        person.name = person.filed_name = self.name()
        self.save("PUSH")

    def rename_at_panel(self, person):
        erase, person.name = "GIVE " * len(person.name), self.name()
        self.open_list(person).press(f"1 {erase} {spell(person.name)} ROLL")

    def replace_in_file(self, person):
        if person.seat == person.filed_seat:
            self.group.people.append(Person(name := self.name(), name, person.seat, person.seat))
            person.seat = None
            self.save("GIVE")

    def swap_in_file(self, person):
        other = self.chance.choice(self.group.here)
        person.filed_seat, other.filed_seat = other.filed_seat, person.filed_seat
        if other is not person and {person.seat, other.seat} == {person.filed_seat, other.filed_seat}:
            person.seat, other.seat = person.filed_seat, other.filed_seat
            self.save()
        else:
            person.filed_seat, other.filed_seat = other.filed_seat, person.filed_seat

    def swap_at_panel(self, person):
        other = self.chance.choice(self.group.here)
        self.open_list(person).press(f"3 {other.seat}")
        person.seat, other.seat = other.seat, person.seat

    def retire_and_bring_back(self, person):
        self.open_list(person).press("4 PUSH")
        assert sheet(self.box, person.seat) == (f"Seat {person.seat}", 0)
        place = self.box.press("# 0 0 1 3").screen.split(f" {person.name} away")[0][-1]
        self.box.press(f"{place} 4")

    def remove(self, person):
        if len(self.group.here) > 1:
            person.seat = None
            self.save()

    def arrive_or_return(self, person):
        if self.group.free and len(self.group.people) < 9:
            absent = [each for each in self.group.people if not each.seat]
            if not absent or self.chance.random() < 0.3:
                self.group.people += (absent := [Person(name := self.name(), name, None, None)])
            arrival = self.chance.choice(absent)
            arrival.seat = arrival.filed_seat = self.chance.choice(self.group.free)
            self.save()

    def break_play_and_mend(self, person):
        edit(self.box, "[[character]\n")
        self.book(person)
        self.save()

    def switch(self, person):
        self.group = self.groups[self.group is self.groups[0]]
        if self.filed is not self.group and self.chance.random() < 0.5:
            self.save()
        else:
            self.box.press(f"# 0 0 2 {self.groups.index(self.group) + 1}")

    def check(self):
        seated = {each.seat: (each.name, each.blood) for each in self.group.here}
        for seat in SEATS:
            assert sheet(self.box, seat) == seated.get(seat, (f"Seat {seat}", 0))


@pytest.mark.parametrize("seed", range(3))
def test_every_amount_is_on_its_own_sheet_and_on_no_other(sit, seed):
    story = Story(sit, seed)
    edits = [
        story.rename_in_file,
        story.rename_at_panel,
        story.swap_in_file,
        story.swap_at_panel,
        story.remove,
    ]
    edits += [
        story.retire_and_bring_back,
        story.break_play_and_mend,
        story.switch,
        *[story.arrive_or_return] * 3,
    ]
    for step in range(30):
        story.book(story.chance.choice(story.group.here))
        crowded = len(story.group.people) >= 9
        story.chance.choice(edits + [story.replace_in_file] * (not crowded))(
            story.chance.choice(story.group.here)
        )
        if step % 5 == 4:
            story.check()
    story.switch(None)
    story.check()
