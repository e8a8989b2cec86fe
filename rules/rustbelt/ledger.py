"""What is kept from play to play. The box tallies, and enforces nothing."""

from dataclasses import replace
from typing import Any, NamedTuple

from rules.edits import Address, Set, Sheets, items_of, put
from rules.groups import Labelled, Scores, Things, Words
from rules.ledger import LedgerKey
from rules.rustbelt.book.sides import Roller
from rules.rustbelt.table_sheet import EFFECTS, RUST, Effect
from rules.sheet import Edits
from rules.table import Sheet, Table

PRICE_PAID, DAMAGE_TAKEN, HARDEST = "Price paid", "Damage taken", "Hardest Challenge met"
INJURY, MANABURN = "Injury", "manaburn"
HARMS = ("Blood", "Sweat", "Tears", INJURY)  # A blow or a down-payment is one of these.
KINDS = (*HARMS, MANABURN, "other")
MOST = 999_999


def _amounts(key: str, *names: str, totals: bool = False) -> Scores:
    """A group of amounts that start at 0, and that play adds to in the open."""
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
HARM = _amounts("harm", "Blood", "Sweat", "Tears", "Manaburn", "Other", "Owed")
HARM = replace(HARM, always=HARM.names[:3], titles={"Owed": "Price owed"})
INJURIES = Labelled("injuries", (), range(1000), harm=True, unlabelled=INJURY)
PAID = _amounts("price", "Paid", "Tonight", totals=True)

# Each of these is a group and a name. A Price counts as paid once it is Pushed for, even while it is owed.
PRICE, TONIGHT, OWED = (PAID, "Paid"), (PAID, "Tonight"), (HARM, "Owed")
TAKEN = {kind: (HARM, kind.capitalize()) for kind in KINDS if kind != INJURY}

# The table's own sheet counts the scenes.
STORY = Scores("story", ("Scene",), range(1, MOST + 1), blank={"Scene": 1}, harm=True, by_hand=False)
SCENE = (STORY, "Scene")


class Remembered(NamedTuple):
    """What was typed for a roller, as it is kept to be offered again."""

    seat: int
    attribute_name: str
    attribute: int
    advantage: int
    holder: str = ""
    effect: int = 0


class Influence(NamedTuple):
    by: str  # The holder who has the Influence.
    value: int
    label: str = ""


def _remembered(stored: Any) -> Remembered:
    return Remembered(*stored)


INFLUENCES = Things(
    "influence", lambda stored: Influence(*stored), lambda each: ("Influence", str(each.value))
)
TRIED_BY = Things("tried by", str)  # These holders have tried to Influence the character.

# The table remembers the seat whose harm last changed, until the next roll.
LAST_BOOKED = LedgerKey[int | None]("last booked", None)

# These are remembered of each character.
LAST_ROLL = LedgerKey[Remembered | None]("last roll", None, _remembered)
LAST_CHECK = LedgerKey[Remembered | None]("last check", None, _remembered)
LAST_CHALLENGE = LedgerKey("last challenge", 10)
LAST_MAGIC = LedgerKey("last magic", 10)
LAST_TYPED_DAMAGE = LedgerKey[tuple[str, int | None]]("weapon", (HARMS[0], None), tuple)  # Kind and amount.
PLAYED = LedgerKey("played tonight", False)


def remembered(table: Table, roller: Roller) -> Remembered:
    typed = (roller.seat, roller.attribute_name, roller.attribute, roller.advantage)
    return Remembered(*typed, table.sheet(roller.seat).holder, roller.effect)


def injuries(sheet: Sheet) -> dict[str, int]:
    """The points of each Injury, by its label."""
    return sheet.values(INJURIES)


def has_harm_or_price(sheet: Sheet) -> bool:
    return bool(injuries(sheet)) or any(sheet.number(*each) for each in (PRICE, OWED, *TAKEN.values()))


def influences(sheet: Sheet) -> dict[str, Influence]:
    """The Influences that a character is under. None is a secret, since each was made in the open."""
    return sheet.with_secrets.values(INFLUENCES)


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
    """The Effects that are kept, by number, lowest first."""
    return {each.number: each for each in sorted(table.own.values(EFFECTS).values())}
