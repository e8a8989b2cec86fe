"""The lines of a sheet that can be changed at the panel, and the order in which they are listed."""

from typing import Any, NamedTuple

from rules.counters import COUNTERS
from rules.edits import Address
from rules.groups import MAX_IN_GROUP, Gear, Group, Scores, Words
from rules.sheet import Edits
from rules.steps import Fix
from rules.table import Sheet, Table


class SheetLine(NamedTuple):
    """One value of a sheet. With no name, it stands for a value that is yet to be made."""

    sheet: Sheet
    group: Group[Any]
    name: str = ""

    @property
    def value(self) -> Any:
        return self.sheet.get(self.group, self.name)

    @property
    def address(self) -> Address:
        return self.sheet.address(self.group, self.name)

    @property
    def label(self) -> tuple[str, str]:
        """Its name and its value, as a list shows them."""
        name = self.name or f"New {self.group.singular}"
        words = "" if self.value is None else self.group.words(self.value)
        if isinstance(self.group, Scores):
            name = self.group.titles.get(name, name)
            words += f" {self.group.unit}"
        if not self.sheet.holder:
            name = f"Table: {name}"
        return name, words.strip()

    @property
    def is_listed(self) -> bool:
        """Whether the sheet page lists it: the sheet has the value, or its group always lists the name."""
        always = self.group.always if isinstance(self.group, Scores) else ()
        return bool(self.name) and self.name in (*always, *self.sheet.values(self.group))

    @property
    def fix(self) -> Fix | None:
        """How a number typed for it may be corrected. A secret's may not be, as a correction prints it."""
        return None if self.sheet.is_secret(self.group, self.name) else Fix.NUMBER

    def set_to(self, value: Any) -> Edits:
        """The edits that give it this value. There are none if it has that value already."""
        return [] if value == self.value else self.sheet.set(self.group, self.name, value)


def editable_groups(table: Table) -> list[Group[Any]]:
    """The groups that the panel can change, scores first. Running totals only follow from other changes."""
    by_hand = [each for each in table.groups if each.by_hand and each.for_characters]
    scores = [each for each in by_hand if isinstance(each, Scores) and not each.running_totals]
    others = [each for each in by_hand if each is COUNTERS or isinstance(each, Words | Gear)]
    return [*scores, *others]


def lines_of(table: Table, sheet: Sheet) -> list[SheetLine]:
    """The numbers that the page lists for a sheet, along with the table's counters.

    Those that change in play come first, so that each has a key of its own: counters, and then harm.
    """
    groups = [each for each in editable_groups(table) if not isinstance(each, Gear)]
    groups.sort(key=lambda each: (not each.harm, isinstance(each, Scores) and each.house))
    possible = (SheetLine(sheet, group, name) for group in groups for name in names_in(sheet, group))
    own = [line for line in possible if line.is_listed] if sheet.holder else []
    shared = [SheetLine(table.own, COUNTERS, name) for name in table.own.values(COUNTERS)]
    return sorted(own + shared, key=lambda line: line.group is not COUNTERS)


def names_in(sheet: Sheet, group: Group[Any]) -> list[str]:
    """The names that can be picked in a group.

    Where the game names the scores, they come in its order whether or not the sheet has them. Any other
    group has the sheet's own names, and then an empty name for a new value if there is room for one.
    """
    had = list(sheet.values(group))
    if not (isinstance(group, Scores) and group.names):
        return [*had, ""][:MAX_IN_GROUP]
    in_order = []
    for stem in group.names:
        in_order += [name for name in had if name.partition(":")[0] == stem] or [stem]
    # A name that has been labelled, as "Faith: luck", is offered bare again at the end, to add another.
    return list(dict.fromkeys((*in_order, *had, *group.names)))
