"""What Vampire keeps between rolls."""

from collections.abc import Sequence
from typing import TypedDict

from rules.groups import Scores
from rules.ledger import LedgerKey
from rules.party import holders_of, seats_of
from rules.seating import LAST_SEAT
from rules.sheet import Edit
from rules.steps import Procedure
from rules.table import Sheet, Table
from rules.vampire.book import MAX_HUNGER, Harm, Pool, Track, Tracker, Turn, Weapon

MAX_BOXES = 20
HUNGER = "Hunger"
_USUAL_BOXES = {Track.HEALTH: 6, Track.WILLPOWER: 5}
# A kind of damage is typed and stored as its number here.
HARMS = dict(enumerate((Harm(track, aggravated) for track in Track for aggravated in (False, True)), 1))
KINDS = {harm: number for number, harm in HARMS.items()}
_StoredTurn = TypedDict(
    "_StoredTurn", {"number": int, "party": list[str], "to act": list[str], "defended": list[str]}
)


TRACKERS = Scores(
    "trackers",
    tuple(track.value for track in Track),
    range(1, MAX_BOXES + 1),
    blank={track.value: boxes for track, boxes in _USUAL_BOXES.items()},
)
_MARKS = {harm: f"{harm.track} {'aggravated' if harm.aggravated else 'superficial'}" for harm in KINDS}
MARKS = Scores(
    "marks",
    (HUNGER, *_MARKS.values()),
    range(MAX_BOXES + 1),
    blank=dict.fromkeys((HUNGER, *_MARKS.values()), 0),
    limits={HUNGER: range(MAX_HUNGER + 1)},
    harm=True,
)

POOL = LedgerKey("pool", 5)
DIFFICULTY = LedgerKey("difficulty", 2)
WEAPON = LedgerKey(
    "weapon",
    Weapon(0, HARMS[1]),
    load=lambda stored: Weapon(stored[0], HARMS[stored[1]]),
    dump=lambda weapon: [weapon.rating, KINDS[weapon.harm]],
)
TURN = LedgerKey[_StoredTurn | None]("turn", None)


def hunger(sheet: Sheet) -> int:
    return sheet.number(MARKS.key, HUNGER)


def set_hunger(sheet: Sheet, hunger: int) -> Procedure[Edit]:
    return sheet.set(MARKS.key, HUNGER, hunger)


def all_marks(sheet: Sheet, track: Track) -> Tracker:
    """This may hold more marks than boxes: those that a smaller size hides are back when it grows again."""
    marks = (sheet.number(MARKS.key, _MARKS[Harm(track, aggravated)]) for aggravated in (False, True))
    return Tracker(sheet.get(TRACKERS.key, track, _USUAL_BOXES[track]), *marks)


def tracker(sheet: Sheet, track: Track) -> Tracker:
    return all_marks(sheet, track).fitted


def keep_marks(sheet: Sheet, track: Track, marks: Tracker) -> Procedure[None]:
    """The slip draws the whole tracker, so its size is shown too."""
    if marks.boxes != all_marks(sheet, track).boxes:
        yield from sheet.set(TRACKERS.key, track.value, marks.boxes)
    yield from sheet.show(TRACKERS.key, track.value)
    for aggravated, marked in ((False, marks.superficial), (True, marks.aggravated)):
        yield from sheet.set(MARKS.key, _MARKS[Harm(track, aggravated)], marked or None)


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
    return bool(sheet.group(TRACKERS.key) or sheet.group(MARKS.key))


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
        yield from set_hunger(table.sheet(pool.seat), pool.hunger)
    for pool, weapon in zip(pools, weapons, strict=False):
        yield from table.sheet(pool.seat).write(WEAPON, weapon)
    yield from table.write(LAST_SEAT, pools[0].seat)
