"""What is typed in Vampire: pools, weapons, the dice to re-roll, and trackers."""

from rules.fields import mostly_one_digit
from rules.seating import seat_field
from rules.steps import Field, Procedure
from rules.table import Sheet, Table
from rules.vampire import ledger
from rules.vampire.book import MAX_HUNGER, Harm, Pool, Roll, Track, Tracker, Weapon

MAX_POOL = 30
ROUSE_DICE = Field("dice", "Dice", 1, (1, 2))


def hunger(sheet: Sheet, key: str = "") -> Field:
    now, allowed = sheet.read(ledger.HUNGER), range(MAX_HUNGER + 1)
    return Field(f"{key}hunger", "Hunger", now, allowed, short="Hun", correctable=True, caption=sheet.name)


def difficulty(table: Table) -> Field:
    return Field("difficulty", "Difficulty", table.read(ledger.DIFFICULTY), short="Diff", correctable=True)


def pool(table: Table, seat: int, key: str = "") -> Procedure[Pool]:
    sheet = table.sheet(seat)
    field = Field(f"{key}pool", "Pool", sheet.read(ledger.POOL), range(1, MAX_POOL + 1))
    return Pool(seat, sheet.name, (yield from mostly_one_digit(field)), (yield hunger(sheet, key)))


def _harm(key: str, default: int) -> Procedure[Harm]:
    words = {
        digit: ("Health" if harm.track is Track.HEALTH else "Willp.", "Agg" if harm.aggravated else "Sup")
        for digit, harm in ledger.HARMS.items()
    }
    legend = "Health: 1=Sup 2=Aggravated Willpower: 3=Sup 4=Aggr."
    kind = yield Field(
        f"{key}harm", "Kind", default, tuple(words), correctable=True, legend=legend, words=words
    )
    return ledger.HARMS[kind]


def sides(table: Table, armed: int) -> Procedure[tuple[list[Pool], list[Weapon]]]:
    pools: list[Pool] = []
    weapons: list[Weapon] = []
    for role in ("Attacker", "Defender") if armed == 1 else ("First", "Second"):
        seat = yield seat_field(f"{role} seat", taken=[each.seat for each in pools], caption=role)
        pools.append((yield from pool(table, seat, role)))
        if len(weapons) < armed:
            last, name = table.sheet(seat).read(ledger.WEAPON), table.name(seat)
            rating = yield Field(
                f"{role} weapon", "Weapon", last.rating, short="Wpn", correctable=True, caption=name
            )
            weapons.append(Weapon(rating, (yield from _harm(role, ledger.KINDS[last.harm]))))
    return pools, weapons


def rerolls(roll: Roll) -> Procedure[list[int]]:
    """The player picks dice by their faces."""
    picked: list[int] = []
    while faces := tuple(roll.rerollable(picked)):
        key, more = f"face {len(picked)}", bool(picked)
        face = yield Field(key, "Face", None, faces, zero_is_ten=True, optional=more, caption=roll.pool.name)
        if face is None:
            break
        picked.append(face)
    return picked


def damage(sheet: Sheet) -> Procedure[tuple[Harm, int]]:
    return (yield from _harm("", 1)), (yield Field("amount", "Damage", None, range(100), caption=sheet.name))


def tracker(sheet: Sheet, track: Track) -> Procedure[Tracker]:
    was = ledger.tracker(sheet, track)
    boxes = yield Field("boxes", "Boxes", was.boxes, range(1, ledger.MAX_BOXES + 1), caption=sheet.name)
    superficial = yield Field("superficial", "Superf.", min(was.superficial, boxes), range(boxes + 1))
    room = boxes - superficial
    aggravated = yield Field("aggravated", "Aggrav.", min(was.aggravated, room), range(room + 1))
    return Tracker(boxes, superficial, aggravated)
