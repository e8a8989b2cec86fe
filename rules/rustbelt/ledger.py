"""What is kept from play to play. The box tallies, and enforces nothing."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any, NamedTuple

from rules.edits import Address, Set, Sheets, items_of, put
from rules.fight import FATE
from rules.groups import Labelled, Scores, Things, Words
from rules.ledger import LedgerKey
from rules.rustbelt.book.sides import Roller, Team
from rules.rustbelt.table_sheet import EFFECTS, RUST, Effect
from rules.seating import LAST_SEAT
from rules.sheet import Edits
from rules.steps import Gist, Procedure
from rules.table import Sheet, Table

PRICE_PAID, DAMAGE_TAKEN, HARDEST = "Price paid", "Damage taken", "Hardest Challenge met"
INJURY, MANABURN = "Injury", "manaburn"
HARMS = ("Blood", "Sweat", "Tears", INJURY)  # A blow or a down-payment is one of these.
KINDS = (*HARMS, MANABURN, "other")
MOST = 999_999


def _harm(key: str, *names: str, totals: bool = False) -> Scores:
    return Scores(
        key, names, range(MOST + 1), blank=dict.fromkeys(names, 0), harm=True, running_totals=totals
    )


# These are the groups of a sheet.
CONCEPT = Words("concept")
ATTRIBUTES = Scores(
    "attributes",
    ("Tough", "Savvy", "Grizzled", "Slick", "Thorough", "Personable", "Cagey", "Uncanny"),
    house=True,
)
PSYCHE = Scores("psyche", ("Hunger", "Vice", "Faith", "Woe"), several=True)
HARM = _harm("harm", "Blood", "Sweat", "Tears", "Manaburn", "Other", "Owed")
HARM = replace(HARM, always=HARM.names[:3], titles={"Owed": "Price owed"})
INJURIES = Labelled("injuries", (), range(1000), harm=True, unlabelled=INJURY)
PAID = _harm("price", "Paid", "Tonight", totals=True)

# Each of these is a group and a name.
PRICE, TONIGHT, OWED = (PAID, "Paid"), (PAID, "Tonight"), (HARM, "Owed")
TAKEN = {kind: (HARM, kind.capitalize()) for kind in KINDS if kind != INJURY}

# This belongs to the table's sheet.
STORY = Scores("story", ("Scene",), range(1, MOST + 1), blank={"Scene": 1}, harm=True, by_hand=False)
SCENE = (STORY, "Scene")


class Remembered(NamedTuple):
    seat: int
    attribute_name: str
    attribute: int
    advantage: int
    holder: str = ""
    effect: int = 0


class Influence(NamedTuple):
    by: str  # This is a holder.
    value: int
    label: str = ""


def _remembered(stored: Any) -> Remembered:
    return Remembered(*stored)


INFLUENCES = Things("influence", lambda stored: Influence(*stored), lambda it: ("Influence", str(it.value)))
TRIED_BY = Things("tried by", str)  # These holders have tried to Influence the character.

# This is remembered of the table.
LAST_BOOKED = LedgerKey[int | None]("last booked", None)  # This seat's harm has changed since the roll.

# These are remembered of each character.
LAST_ROLL = LedgerKey[Remembered | None]("last roll", None, _remembered)
LAST_CHECK = LedgerKey[Remembered | None]("last check", None, _remembered)
LAST_CHALLENGE = LedgerKey("last challenge", 10)
LAST_MAGIC = LedgerKey("last magic", 10)
WEAPON = LedgerKey[tuple[str, int | None]]("weapon", (HARMS[0], None), tuple)  # It is a kind and an amount.
PLAYED = LedgerKey("played tonight", False)


def remembered(table: Table, roller: Roller) -> Remembered:
    typed = (roller.seat, roller.attribute_name, roller.attribute, roller.advantage)
    return Remembered(*typed, table.sheet(roller.seat).holder, roller.effect)


def remember(table: Table, teams: Sequence[Team]) -> Procedure[None]:
    """Each seat's numbers are offered again at its next roll. An NPC keeps an attribute that they lacked."""
    for roller in chain(*teams):
        sheet = table.sheet(roller.seat)
        if not roller.effect:
            yield from sheet.write(LAST_ROLL, remembered(table, roller))
        yield from sheet.write(PLAYED, True)
        if len(teams) > 1 and sheet.has(FATE):  # Whoever is in a conflict is back in the fight.
            yield from sheet.erase(FATE)
        if sheet.is_npc and roller.attribute_name in {*ATTRIBUTES.names} - sheet.items(ATTRIBUTES).keys():
            yield from sheet.set(ATTRIBUTES, roller.attribute_name, roller.attribute)
        yield from sheet.show(ATTRIBUTES, roller.attribute_name)
    yield from table.write(LAST_SEAT, teams[0][0].seat)
    yield from table.erase(LAST_BOOKED)
    first, *others = chain(*teams)
    if not others and first.attribute_name in table.sheet(first.seat).values(ATTRIBUTES):
        yield Gist(f"{first.name}, {first.attribute_name}")


def injuries(sheet: Sheet) -> dict[str, int]:
    return sheet.values(INJURIES)


def has_tally(sheet: Sheet) -> bool:
    return bool(injuries(sheet)) or any(sheet.number(*each) for each in (PRICE, OWED, *TAKEN.values()))


def influences(sheet: Sheet) -> dict[str, Influence]:
    """Each was made in the open, even on a player who has since become an NPC."""
    return sheet.with_secrets.values(INFLUENCES)


@dataclass(frozen=True)
class Exert(Set):
    """A new Influence, which replaces any other by the same character."""

    def act(self, sheets: Sheets) -> bool:
        for item, held in items_of(sheets, self.at.who, self.at.group).items():
            if Influence(*held.value).by == Influence(*self.value).by:
                put(sheets, self.at._replace(item=item), None)
        return super().act(sheets)


def exert(sheet: Sheet, name: str, influence: Influence) -> Edits:
    return [Exert(Address(sheet.holder, INFLUENCES.key, name), influence, shown=True)]


def rust_level(table: Table) -> int:
    return table.own.get(RUST) or 0


def effects(table: Table) -> dict[int, Effect]:
    """By number."""
    return {each.number: each for each in sorted(table.own.values(EFFECTS).values())}
