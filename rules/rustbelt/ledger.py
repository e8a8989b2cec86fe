"""What is kept from play to play. The box tallies, and enforces nothing."""

from collections.abc import Mapping, Sequence
from itertools import chain
from typing import Any, NamedTuple

from rules.groups import Labelled, Scores, Words
from rules.ledger import LedgerKey
from rules.rustbelt.book.sides import Roller, Team
from rules.seating import LAST_SEAT
from rules.sheet import Edit
from rules.steps import Procedure
from rules.table import Sheet, Table

PRICE_PAID, DAMAGE_TAKEN, HARDEST = "Price paid", "Damage taken", "Hardest Challenge met"
INJURY, MANABURN = "Injury", "manaburn"
HARMS = ("Blood", "Sweat", "Tears", INJURY)  # A blow or a down-payment is one of these.
KINDS = (*HARMS, MANABURN, "other")
REMATCHES = 5
_MOST = 999_999


def _harm(key: str, *names: str, totals: bool = False) -> Scores:
    return Scores(
        key, names, range(_MOST + 1), blank=dict.fromkeys(names, 0), harm=True, running_totals=totals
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
INJURIES = Labelled("injuries", (), range(1, 1000), harm=True, unlabelled=INJURY)
PAID = _harm("price", "Paid", "Tonight", totals=True)

# Each of these is a group and a name.
PRICE, TONIGHT, OWED = (PAID.key, "Paid"), (PAID.key, "Tonight"), (HARM.key, "Owed")
TAKEN = {kind: (HARM.key, kind.capitalize()) for kind in KINDS if kind != INJURY}


class Remembered(NamedTuple):
    seat: int
    attribute_name: str
    attribute: int
    advantage: int
    holder: str = ""
    effect: int = 0


class Contest(NamedTuple):
    main: str  # A kind of conflict or, with interference, "check".
    hindrance: str | None  # The interference's kind of conflict.
    challenge: int
    teams: tuple[tuple[Remembered, ...], ...]


class Effect(NamedTuple):
    number: int
    value: int
    maker: str  # This is a holder.
    label: str = ""


class Influence(NamedTuple):
    value: int
    label: str = ""


def _influences(stored: Any) -> dict[str, Influence]:
    """One with no label may be stored as its value alone."""
    return {by: Influence(each) if isinstance(each, int) else Influence(*each) for by, each in stored.items()}


def _remembered(stored: Any) -> Remembered:
    return Remembered(*stored)


def _contest(stored: Any) -> Contest:
    return Contest(**stored)._replace(teams=tuple(tuple(map(_remembered, t)) for t in stored["teams"]))


# These belong to the table.
SCENE = LedgerKey("scene", 1)
RUST_LEVEL = LedgerKey("rust level", 0)
EFFECTS_MADE = LedgerKey("effects made", 0)
LAST_BOOKED = LedgerKey[int | None]("last booked", None)  # This seat's harm has changed since the roll.
CONTESTS = LedgerKey[Sequence[Contest]](
    "conflicts", (), lambda kept: [*map(_contest, kept)], lambda kept: [each._asdict() for each in kept]
)

# These are remembered of each character.
LAST_ROLL = LedgerKey[Remembered | None]("last roll", None, _remembered)
LAST_CHECK = LedgerKey[Remembered | None]("last check", None, _remembered)
LAST_CHALLENGE = LedgerKey("last challenge", 10)
LAST_MAGIC = LedgerKey("last magic", 10)
WEAPON = LedgerKey[tuple[str, int | None]]("weapon", (HARMS[0], None), tuple)  # It is a kind and an amount.
PLAYED = LedgerKey("played tonight", False)
INFLUENCES = LedgerKey[Mapping[str, Influence]]("influence", {}, _influences)  # Each is under who exerts it.
TRIED_BY = LedgerKey[Sequence[str]]("tried by", ())


def remembered(table: Table, roller: Roller) -> Remembered:
    typed = (roller.seat, roller.attribute_name, roller.attribute, roller.advantage)
    return Remembered(*typed, table.sheet(roller.seat).holder, roller.effect)


def remember(table: Table, teams: Sequence[Team]) -> Procedure[None]:
    """Each seat's numbers are offered again at its next roll."""
    for roller in chain(*teams):
        sheet = table.sheet(roller.seat)
        if not roller.effect:
            yield from sheet.write(LAST_ROLL, remembered(table, roller))
        yield from sheet.write(PLAYED, True)
        yield from sheet.show(ATTRIBUTES.key, roller.attribute_name)
    yield from table.write(LAST_SEAT, teams[0][0].seat)
    yield from table.erase(LAST_BOOKED)


def _reseated(table: Table, contest: Contest) -> Contest | None:
    """The contest with everyone where they sit now, or None if someone has no seat."""
    members = [each.holder for team in contest.teams for each in team]
    if len(seats := table.seats_of(members)) < len(members):
        return None
    now = iter(seats)
    teams = tuple(tuple(each._replace(seat=next(now)) for each in team) for team in contest.teams)
    return contest._replace(teams=teams)


def rematches(table: Table) -> list[Contest]:
    return [now for each in table.read(CONTESTS) if (now := _reseated(table, each))]


def remember_contest(table: Table, contest: Contest, replacing: Contest | None) -> Procedure[None]:
    earlier = [
        each for each in table.read(CONTESTS) if (_reseated(table, each) or each) not in (contest, replacing)
    ]
    yield from table.write(CONTESTS, [contest, *earlier][:REMATCHES])


def clear(table: Table, seat: int) -> Procedure[None]:
    """Whoever next has a sheet that was emptied has no rematch, and has tried to Influence nobody."""
    gone = table.sheet(seat).holder
    yield from table.clear(seat)
    if table.sheet_of(gone).named:
        return
    kept = [each for each in table.read(CONTESTS) if all(r.holder != gone for t in each.teams for r in t)]
    yield from table.write(CONTESTS, kept)
    for sheet in table.sheets():
        if gone in (tried := sheet.read(TRIED_BY)):
            yield from sheet.write(TRIED_BY, [holder for holder in tried if holder != gone])


def add(sheet: Sheet, line: tuple[str, str], amount: int) -> Procedure[Edit]:
    return sheet.set(*line, max(0, min(_MOST, sheet.number(*line) + amount)) or None)


def injuries(sheet: Sheet) -> dict[str, int]:
    return sheet.group(INJURIES.key)


def charge(sheet: Sheet, price: int, kind: str = "") -> Procedure[Edit]:
    """A Price of a known `kind` is taken at once, and any other is owed."""
    yield from add(sheet, PRICE, price)
    yield from add(sheet, TONIGHT, price)
    return (yield from add(sheet, TAKEN[kind] if kind else OWED, price))


def has_tally(sheet: Sheet) -> bool:
    return bool(injuries(sheet)) or any(sheet.number(*each) for each in (PRICE, OWED, *TAKEN.values()))


def set_influence(sheet: Sheet, by: str, influence: Influence | None) -> Procedure[None]:
    """A new Influence by the same character replaces their last."""
    standing = {source: each for source, each in sheet.read(INFLUENCES).items() if source != by}
    standing |= {by: influence} if influence else {}
    yield from sheet.write(INFLUENCES, standing) if standing else sheet.erase(INFLUENCES)


def effect_key(number: int) -> LedgerKey[Effect | None]:
    return LedgerKey(f"effect/{number}", None, lambda stored: Effect(*stored))


def effects(table: Table) -> dict[int, Effect]:
    return {n: each for n in range(1, table.read(EFFECTS_MADE) + 1) if (each := table.read(effect_key(n)))}
