"""What Vampire keeps between rolls."""

from collections.abc import Sequence
from typing import NamedTuple, TypedDict

from rules.edits import file_or_panel
from rules.ledger import Key
from rules.party import Member, holders_of, seats_of
from rules.seating import LAST_SEAT
from rules.steps import Procedure
from rules.table import Sheet, Table
from rules.vampire.book import Harm, Pool, Track, Tracker, Turn, Weapon

MAX_BOXES = 20
_USUAL_BOXES = {Track.HEALTH: 6, Track.WILLPOWER: 5}
# A kind of damage is typed and stored as its number here.
HARMS = dict(enumerate((Harm(track, aggravated) for track in Track for aggravated in (False, True)), 1))
KINDS = {harm: number for number, harm in HARMS.items()}
_Members = list[Member]
_StoredTurn = TypedDict(
    "_StoredTurn", {"number": int, "party": _Members, "to act": _Members, "defended": _Members}
)


class _Marks(NamedTuple):
    was_in_file: int | None
    boxes: int
    superficial: int
    aggravated: int


POOL = Key("pool", 5)
HUNGER = Key("hunger", 0)
DIFFICULTY = Key("difficulty", 2)
WEAPON = Key(
    "weapon",
    Weapon(0, HARMS[1]),
    load=lambda stored: Weapon(stored[0], HARMS[stored[1]]),
    dump=lambda weapon: [weapon.rating, KINDS[weapon.harm]],
)
TURN = Key[_StoredTurn | None]("turn", None)
_MARKS = {track: Key[_Marks | None](track, None, _Marks._make) for track in Track}


def all_marks(sheet: Sheet, track: Track) -> Tracker:
    """This may hold more marks than boxes: those that a smaller size hides are back when it grows again."""
    in_file = sheet.scores("trackers").get(track)
    if (marks := sheet.read(_MARKS[track])) is None:
        return Tracker(in_file or _USUAL_BOXES[track])
    boxes = file_or_panel(in_file=in_file, was_in_file=marks.was_in_file, at_panel=marks.boxes)
    return Tracker(boxes, marks.superficial, marks.aggravated)


def tracker(sheet: Sheet, track: Track) -> Tracker:
    return all_marks(sheet, track).fitted


def keep_marks(sheet: Sheet, track: Track, marks: Tracker) -> Procedure[None]:
    earlier = sheet.read(_MARKS[track])
    in_file = sheet.scores("trackers").get(track, earlier.was_in_file if earlier else None)
    yield from sheet.write(_MARKS[track], _Marks(in_file, *marks))


def set_tracker(sheet: Sheet, track: Track, typed: Tracker) -> Procedure[None]:
    """A new size by itself changes no mark."""
    resized = all_marks(sheet, track)._replace(boxes=typed.boxes)
    yield from keep_marks(sheet, track, resized if resized.fitted == typed else typed)


def mark(sheet: Sheet, harm: Harm, points: int) -> Procedure[Tracker]:
    """Mark points that are already halved."""
    marks = all_marks(sheet, harm.track)
    before = marks.fitted
    after = before.marked(points, aggravated=harm.aggravated)
    superficial = marks.superficial + after.superficial - before.superficial
    aggravated = marks.aggravated + after.aggravated - before.aggravated
    yield from keep_marks(sheet, harm.track, Tracker(marks.boxes, superficial, aggravated))
    return after


def has_trackers(sheet: Sheet) -> bool:
    return bool(sheet.scores("trackers")) or any(map(sheet.has, _MARKS.values()))


def turn(table: Table) -> Turn | None:
    """The turn, among those who have a seat now. If all who had yet to act have left, the next has begun."""
    if not (stored := table.read(TURN)) or not (party := seats_of(table, stored["party"])):
        return None
    to_act, defended = seats_of(table, stored["to act"]), seats_of(table, stored["defended"])
    return Turn(stored["number"], party, to_act, defended).after((), ())


def keep_turn(table: Table, turn: Turn) -> Procedure[None]:
    party, to_act, defended = (holders_of(table, seats) for seats in (turn.party, turn.to_act, turn.defended))
    stored: _StoredTurn | None = {
        "number": turn.number,
        "party": party,
        "to act": to_act,
        "defended": defended,
    }
    yield from table.write(TURN, stored)


def remember(table: Table, pools: Sequence[Pool], weapons: Sequence[Weapon] = ()) -> Procedure[None]:
    for pool in pools:
        yield from table.sheet(pool.seat).write(POOL, pool.size)
        yield from table.sheet(pool.seat).write(HUNGER, pool.hunger)
    for pool, weapon in zip(pools, weapons, strict=False):
        yield from table.sheet(pool.seat).write(WEAPON, weapon)
    yield from table.write(LAST_SEAT, pools[0].seat)
